"""Life 1.05, which places blocks of rows, and Life 1.06, which lists each cell as "x y"."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np

from .._core.tree import Tree
from .._errors import FormatError
from .._geometry import Rect
from .._numbers import check_limit, digits, excerpt, from_limited_digits
from .canvas import Canvas
from .contents import LIFE, Contents, Notes
from .limits import MAX_TEXT, too_much_text
from .losses import require_life, warn_if_beyond_golly, warn_of_losses
from .pen import SPACES, Pen, alphabet
from .runs import as_lines, check_population, runs_of
from .text import Text, as_ascii

_PAIR = r"([-+−]?[0-9]++)(?:[^\S\n]*+[,;][^\S\n]*+|[^\S\n]++)([-+−]?[0-9]++)"
PAIR = re.compile(rf"\s*{_PAIR}\s*")
_PAIRS = re.compile(rf"(?:\s*+{_PAIR.replace('([', '(?:[')}[^\S\n]*+\n)*+\s*+")
_SEPARATORS = str.maketrans(",;\x1c\x1d\x1e\x1f−", "      -")
_ROWS = alphabet(".", "*Oo", ignored=SPACES)
_BATCH = 2**16


def parse_blocks(text: Text, notes: Notes) -> Tree:
    canvas = Canvas()
    pen = Pen(canvas, text)

    def on_comment(line: str) -> None:
        nonlocal pen
        if not re.match(r"#P(?![A-Za-z])", line):
            _read_comment(line, notes)
        elif corner := PAIR.fullmatch(line[2:].translate(_SEPARATORS) or "0 0"):
            pen = Pen(canvas, text, *map(from_limited_digits, corner.groups()))
        else:
            raise FormatError(f"{excerpt(line)} needs two numbers, as in #P -1 -1")

    for rows in text.data("#", on_comment):
        rows = rows.replace("…", "...")
        # An empty line is no row. Without its line break, it would throw the line numbers out.
        for part in re.finditer(r"^(?:[^\S\n]*+\S.*\n?)+", rows, re.MULTILINE):
            stop = pen.draw_while_known(part[0], _ROWS)
            if stop < len(part[0]):
                raise pen.unexpected(rows, part.start() + stop, "a row of . and *")
    return canvas.finish()


def parse_pairs(text: Text, notes: Notes) -> Tree:
    canvas = Canvas()
    for lines in text.data("#", lambda line: _read_comment(line, notes)):
        if (sound := next(_PAIRS.finditer(lines)).end()) < len(lines):
            line = text.point_at(lines, sound)
            raise FormatError(f"{excerpt(line)} is not a cell's two numbers, x and y")
        numbers = as_ascii(lines.translate(_SEPARATORS)).strip()
        pairs = np.fromstring(numbers, np.int64, sep=" ")  # which clamps a number that is too large
        if len(pairs) and not -(2**60) < pairs.min() <= pairs.max() < 2**60:
            pairs = np.array([from_limited_digits(n) for n in numbers.decode().split()], object)
        canvas.paint(np.insert(pairs.reshape(-1, 2), 2, 1, axis=1))
    return canvas.finish()


def _read_comment(line: str, notes: Notes) -> None:
    if line == "#N":  # for "normal rules"
        notes.rule = LIFE
    elif re.match(r"#[Rr]\b", line):
        notes.set_rule(line[2:])
    else:
        notes.add_tagged(line)


def write_pairs(contents: Contents) -> Iterator[bytes]:
    require_life(contents, "Life 1.06")
    check_population(contents.tree, "Life 1.06")
    bounds = contents.tree.bounds or Rect(0, 0, 0, 0)
    reach = max(map(abs, (bounds.x, bounds.y, bounds.right - 1, bounds.bottom - 1)))
    check_limit(reach, "a coordinate")
    if contents.tree.population * 2 * (len(digits(reach)) + 2) > MAX_TEXT:
        raise too_much_text()
    warn_of_losses(contents, "Life 1.06")
    warn_if_beyond_golly(bounds, "Life 1.06")
    header = "#Life 1.06\n" + "".join(contents.comment_lines("#D Name:", "#D"))
    return chain([header.encode(errors="replace")], _write_cells(contents.tree))


def _write_cells(tree: Tree) -> Iterator[bytes]:
    for runs in runs_of(tree, 0, 0):
        ends = np.cumsum(runs[:, 2].astype(np.int64))
        for start in range(0, ends[-1], _BATCH):
            cells = np.arange(start, min(start + _BATCH, ends[-1]))
            run = np.searchsorted(ends, cells, side="right")
            xs = runs[run, 0] + runs[run, 2] + (cells - ends[run]).astype(runs.dtype)
            yield as_lines(np.column_stack((xs, runs[run, 1])))
