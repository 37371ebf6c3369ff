"""Pictures with a character a cell: plaintext (.cells), dblife (with counts) and bare text."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np

from .._core.text_kernels import Bytes
from .._core.tree import Tree
from .._errors import LimitError
from .._geometry import Rect
from .._numbers import abbreviate
from .canvas import Canvas
from .contents import Contents, Notes
from .limits import MAX_TEXT
from .losses import require_life, warn_of_losses
from .pen import SPACES, Pen, alphabet
from .runs import check_population, steps_of
from .text import Text

_DEAD, _LIVE = ".,_-", "Oo*Xx#@+%&A"
_FOREIGN_DEAD, _FOREIGN_LIVE = "·∙□○░⬜", "•■●█▓⬛"
# Word processors turn three dots into one character, and Golly's pictures have $ for ten.
_LONGHAND = str.maketrans(
    dict.fromkeys(_FOREIGN_DEAD, ".")
    | dict.fromkeys(_FOREIGN_LIVE, "O")
    | {"…": "...", "$": "." * 10}
)
_FARTHEST_MARGIN = 1000  # of dead rows and columns that are written to keep the position

_ROW = re.compile(rf"(?:[{_LIVE}\s{_DEAD}]|[0-9]++[.Oo*])++|[01\s.,]++")
HASH_ROW = r"[^\S\n]*+#[#.,_ \t-]*+$"  # drawn with #, and so no comment


class Style(NamedTuple):
    meanings: Bytes
    margin: int  # columns of indentation, where spaces are cells


def style_of(sample: list[str], declared: bool, titled: bool) -> Style | None:
    """What a picture's digits and spaces mean, by its first lines; None if they are no picture.

    Unless a "!" comment has `declared` it, a stray "...", "100" or "*" in a letter is none.
    """
    sample = [line.translate(_LONGHAND).rstrip() for line in sample]
    if not _ROW.fullmatch(sample[0]):
        return None
    rows = [line for line in sample if _ROW.fullmatch(line)]
    cells = "".join(rows)
    dead, live = _DEAD, _LIVE
    has_symbols = any(symbol in cells for symbol in _LIVE)
    binary = (
        not has_symbols and len(rows) > 1 and bool(re.fullmatch(r"[01\s.,]*[01][\s.,]*", cells))
    )
    alone = not titled and bool(re.fullmatch(r"[Oo*\s]+", cells))
    if binary:
        dead, live = (".0", "1") if "1" in cells else (".", "0")
    elif not declared and not (has_symbols and (len(rows) > 1 or "." in cells or alone)):
        return None
    # Where something else stands for a dead cell, spaces only indent the rows or spread them out.
    dotted = declared or any(symbol in cells for symbol in dead)
    gaps, packed = (any(re.search(pair, row) for row in rows) for pair in (r"\S\s", r"\S\S"))
    margin = 0
    if not binary and (not dotted or (gaps and packed)):
        dead, margin = dead + SPACES, min(len(row) - len(row.lstrip()) for row in rows)
    return Style(alphabet(dead, live, ignored=SPACES + ",", counts=not binary), margin)


def parse(text: Text, notes: Notes, style: Style) -> Tree:
    def on_comment(line: str) -> None:
        if line.startswith("!"):
            notes.add_comment(line[1:])
        else:
            notes.add_tagged(line)

    canvas = Canvas(-style.margin, 0)
    pen = Pen(canvas, text)
    for rows in text.data("!#", on_comment, unless=HASH_ROW):
        if "$" in rows or not rows.isascii():
            rows = rows.translate(_LONGHAND)
        pen.draw(rows, style.meanings, "a row of . and O")
    return canvas.finish()


def write(contents: Contents) -> Iterator[bytes]:
    require_life(contents, "plaintext")
    check_population(contents.tree, "plaintext")
    frame = contents.tree.bounds or Rect(0, 0, 0, 0)
    in_place = 0 <= frame.x <= _FARTHEST_MARGIN and 0 <= frame.y <= _FARTHEST_MARGIN
    if in_place:
        frame = Rect(0, 0, frame.right, frame.bottom)
    if (frame.width + 1) * frame.height > MAX_TEXT:
        raise LimitError(
            f"{abbreviate(frame.width)} by {abbreviate(frame.height)} cells are too many for "
            "plaintext (the limit is 2 GiB); use RLE (.rle) or macrocell (.mc)"
        )
    warn_of_losses(contents, "plaintext", position=not in_place)
    comments = "".join(
        re.sub(r"^! (?!\s)", "!", line) for line in contents.comment_lines("!Name:", "!")
    )
    header = (comments or "!\n").encode(errors="replace")  # without one, Golly reads another format
    return chain([header], _write_rows(contents.tree, frame))


def _write_rows(tree: Tree, frame: Rect) -> Iterator[bytes]:
    """A dead row is written as a dot, since mail and editors drop empty lines."""
    if tree.bounds is None or tree.bounds.y > frame.y:
        yield b"."
    for steps in steps_of(tree, frame.x, frame.y):
        sizes = np.cumsum(steps.sum(axis=1))
        for part in np.split(steps, np.flatnonzero(np.diff(sizes >> 22)) + 1):
            symbols = np.tile(np.frombuffer(b"\n.O", np.uint8), len(part))
            rows = np.repeat(symbols, part.reshape(-1)).tobytes()
            yield rows.replace(b"\n\n", b"\n.\n").replace(b"\n\n", b"\n.\n")
    yield b"\n"
