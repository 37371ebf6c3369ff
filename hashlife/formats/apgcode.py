"""Catagolue's apgcodes, such as xq4_153: strips five cells high, a character for each column."""

import re

import numpy as np

from .._core.tree import Tree
from .._errors import FormatError
from .._numbers import excerpt
from .contents import Notes
from .text import Text

# The code alone, or the address of its page, which also gives the rule.
CODE = re.compile(
    r"(?:https?://\S+/object/)?(?P<code>(?:x[spq][0-9]+|yl[0-9]+|ov|zz)_\w*)(?:/(?P<rule>\S*))?",
    re.ASCII,
)
_STRIPS = re.compile(r"(?:[0-9a-xz]|y[0-9a-z])++")


def parse(text: Text, notes: Notes) -> Tree:
    stretches = text.data("#!", notes.add_tagged)
    lines = next(stretch for stretch in stretches if stretch.strip())
    line = text.point_at(lines, len(lines) - len(lines.lstrip()))
    match = next(CODE.finditer(line))
    code = match["code"]
    prefix, _, strips = code.partition("_")
    if not prefix.startswith("x"):
        raise FormatError(f"apgcode {excerpt(code)} holds no cells: only xs, xp and xq codes do")
    if not _STRIPS.fullmatch(strips):
        raise FormatError(f"apgcode {excerpt(code)} is damaged, or has more than two states")
    if match["rule"]:
        notes.set_rule(match["rule"].rstrip("/"))
    tree = _draw(strips)
    if prefix.startswith("xs") and prefix[2:] != str(tree.population):
        raise FormatError(f"apgcode {excerpt(code)} is damaged: it draws {tree.population} cells")
    return tree


def _draw(strips: str) -> Tree:
    cells = []
    x = top = 0
    for item in re.findall(r"y.|.", strips):
        value = int(item[-1], 36)
        if item == "z":
            x, top = 0, top + 5
        elif item in ("w", "x"):
            x += 2 if item == "w" else 3
        elif item[0] == "y":
            x += 4 + value
        else:
            cells += [(x, top + bit) for bit in range(5) if value >> bit & 1]
            x += 1
    return Tree.from_cells(*np.array(cells, np.int64).reshape(-1, 2).T)
