"""Run-length encoding: a header, then items such as 3o (live), 2b (dead) and $ (next row)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, takewhile

from .._core import text_kernels as kernels
from .._core.text_kernels import Bytes, exactly
from .._core.tree import Tree
from .._errors import FormatError
from .._geometry import Rect
from .._numbers import check_limit, digits, excerpt, from_limited_digits
from .canvas import Canvas
from .contents import Contents, Notes
from .losses import warn_if_beyond_golly
from .pen import SPACES, STATE_LETTERS, Pen, alphabet
from .runs import check_population, room_for, steps_of
from .text import Text

HEADER = re.compile(r"x\s*=\s*[0-9]+\s*,\s*y\s*=\s*[0-9]", re.IGNORECASE)
PARTIAL_HEADER = re.compile(r"\s*(?:(?:[xy]|rule)\s*=|rule:\s*+[^\s/]*+/\S*\s*$)", re.IGNORECASE)

_CELLS = re.compile(r"(?:[0-9boxyz$\s]*+|[0-9BO$\s]*+|[0-9.A$\s]*+)(?:!|\Z)")
_FIELD = re.compile(r"[\s,;]*([a-z]{2,12}|[xyhv])\s*[=:][^\S\n]*", re.IGNORECASE)
_NUMBER = re.compile(r"\s*[-+]?[0-9]+")
_VALUE = re.compile(r"[^\s,;]*")
# A rule may hold spaces and commas. It ends with its line, or at a remark, a field or the cells.
_END_OF_RULE = re.compile(
    r"\n|$|[#(]|\[\[|[,;\s](?:[a-z]{1,12} ?=(?!=))"
    r"|(?<=[^=:]\s)(?:(?=[^\s$!]*[$!])|(?-i:[0-9b]*+o[0-9bo]*+|[0-9]++b[0-9b]*+)(?!\S))",
    re.IGNORECASE,
)
_PREFIXES = "pqrstuvwxy"
_MOST_AFTERWORD_LINES = 10_000
_LONGEST_RULE = 25_000  # with a board whose sides are at the limit on numbers


@dataclass
class _Header:
    width: int = 0
    height: int = 0
    position: tuple[int, int] | None = None


def is_headerless(sample: str) -> bool:
    """Whether a text is RLE's cells alone. Without a count, $ or !, it is a word or a picture."""
    cells = _CELLS.match(sample)
    return bool(cells and re.search("[oOA]", cells[0]) and re.search("[$!]|[0-9][bo]", cells[0]))


def parse(text: Text, notes: Notes) -> Tree:
    header, ended = _Header(), False
    afterword: list[str] = []

    def on_comment(line: str) -> None:
        if ended:
            afterword.append(line)
        else:
            _read_comment(line, header, notes)

    stretches = text.data("#", on_comment)
    first = _read_header(stretches, text, header, notes)
    meanings = None
    x, y = header.position or _default_corner(header, notes)
    canvas = Canvas(x, y)
    pen = Pen(canvas, text)
    for stretch in chain([first], stretches):
        cells, bang, rest = stretch.partition("!")
        if cells.strip():
            meanings = _alphabet(cells, notes) if meanings is None else meanings
            pen.draw_states(cells, meanings, notes, _PREFIXES)
        if bang:
            ended = True
            _keep_afterword(chain([rest], stretches), afterword, notes)
            break
    else:
        _check_whole(pen, header)
    return _fit_board(canvas.finish(), x, y, header, notes)


def _read_comment(line: str, header: _Header, notes: Notes) -> None:
    if line[:6].upper() == "#CXRLE":
        for key, value in re.findall(
            r"(pos|gen)\s*=\s*(\S*(?:(?<=,)\s+\S+)?)", line, re.IGNORECASE
        ):
            if key.lower() == "gen":
                notes.set_generation(value)
            else:
                x, _, y = value.rstrip(",").replace("−", "-").partition(",")
                header.position = from_limited_digits(x), from_limited_digits(y)
    elif re.fullmatch(r"#[PR]\s*(?:[-+]?[0-9]+\s+[-+]?[0-9]+)?", line):
        pass  # a position for older programs, which Golly ignores too
    elif re.match(r"#r\s|#R\s++\S++$", line):
        notes.set_rule(line[2:])
    else:
        notes.add_tagged(line)


def _read_header(stretches: Iterator[str], text: Text, header: _Header, notes: Notes) -> str:
    """Read the header, if there is one, and return the rest of its stretch."""
    stretch = next((stretch for stretch in stretches if stretch.strip()), "")
    first_line, at = text.line, 0
    while field := _FIELD.match(stretch, at):
        key, at = field[1].lower(), field.end()
        text.line = first_line + stretch.count("\n", 0, at)
        if key.startswith("rule"):
            wrapped = re.compile(r"\n\s*(?=[^\s$!/]*/[^\s$!]*\s)").match(stretch, at)
            start = wrapped.end() if wrapped else at
            at = next(_END_OF_RULE.finditer(stretch, start, start + _LONGEST_RULE)).start()
            if rule := stretch[start:at].strip().strip(",;\"'"):
                notes.set_rule(rule)
        elif key in ("x", "y"):
            if not (number := _NUMBER.match(stretch, at)):
                raise FormatError(f"the header needs a number after {key} =, as in x = 3, y = 3")
            size, at = from_limited_digits(number[0]), number.end()
            header.width, header.height = (
                (size, header.height) if key == "x" else (header.width, size)
            )
        else:
            at = next(_VALUE.finditer(stretch, at)).end()
    if at:
        at = next(re.compile(r"[,; ]*(?:(?:[#(]|\[\[).*)?").finditer(stretch, at)).end()
        if "=" in (rest := stretch[at:].partition("\n")[0].partition("!")[0]):
            raise FormatError(
                f"cannot read {excerpt(rest)}; a header is x = 3, y = 3, rule = B3/S23"
            )
    text.line = first_line + stretch.count("\n", 0, at)
    return stretch[at:]


def _alphabet(cells: str, notes: Notes) -> Bytes:
    """The meanings of the letters, given the first of the cells."""
    letters = STATE_LETTERS[: notes.states - 1]
    dead, live = "b." + letters[1::2], "oz" + _PREFIXES + letters[::2]
    if not notes.overlay and "O" in cells and not re.search(r"[^0-9BO$\s]", cells):
        dead, live = "B", "O"  # the whole file was put in upper case
    return alphabet(dead, live, ignored=SPACES + "\n", row="$")


def _default_corner(header: _Header, notes: Notes) -> tuple[int, int]:
    """Without a position the cells start at (0, 0), but are centred on a finite board."""
    board = notes.rule.board
    if board is None:
        return 0, 0
    sizes = (header.width, board.width), (header.height, board.height)
    if all(0 < size <= (room or size) for size, room in sizes):
        return -(header.width // 2), -(header.height // 2)
    return -(board.width // 2), -(board.height // 2)


def _fit_board(tree: Tree, x: int, y: int, header: _Header, notes: Notes) -> Tree:
    """Drop the columns and rows that a board has no room for, unless they were placed there."""
    board, bounds = notes.rule.board, None
    if board is None or header.position or (bounds := tree.bounds) is None:
        return tree
    kept = tree.crop(Rect(x, y, board.width or bounds.right - x, board.height or bounds.bottom - y))
    if dropped := tree.population - kept.population:
        notes.warnings.append(f"dropped {dropped:,} cells that do not fit on the board")
    return kept


def _check_whole(pen: Pen, header: _Header) -> None:
    """The closing ! is optional, but without it the cells must fill the header's size."""
    if pen.in_count or pen.right < header.width or pen.bottom < header.height:
        raise FormatError(
            "the file is cut off: the cells stop short of the header's size, with no closing !; "
            "fetch it again, or add the ! if it is whole"
        )


def _keep_afterword(stretches: Iterator[str], lines: list[str], notes: Notes) -> None:
    """What follows the ! is comment, up to another pattern or a rule table."""
    for stretch in stretches:
        remarks, *more = re.split(r"[xX]\s*=\s*[0-9]+\s*,\s*[yY]\s*=|@RULE", stretch, maxsplit=1)
        lines += filter(re.compile(r"\w").search, remarks.split("\n"))
        if more or len(lines) > _MOST_AFTERWORD_LINES:
            break
    for line in takewhile(lambda line: not line.startswith(("#N ", "#CXRLE")), lines):
        notes.add_comment(re.sub(r"^#[CcD]\b|^#", "", line))


def write(contents: Contents) -> Iterator[bytes]:
    tree, generation = contents.tree, contents.generation
    check_population(tree, "RLE")
    bounds = tree.bounds or Rect(0, 0, 0, 0)
    check_limit(max(map(abs, bounds)), "the pattern's position or size")
    warn_if_beyond_golly(bounds, "RLE")
    lines = []
    if bounds.x or bounds.y or generation or contents.rule.board:
        # Golly heeds this line only at the very top.
        gen = f" Gen={digits(generation)}" if generation else ""
        lines.append(f"#CXRLE Pos={digits(bounds.x)},{digits(bounds.y)}{gen}\n")
    lines += (
        re.sub(r"^#C Author: (?=\S)", "#O ", line) for line in contents.comment_lines("#N", "#C")
    )
    lines.append(
        f"x = {digits(bounds.width)}, y = {digits(bounds.height)}, rule = {contents.rule}\n"
    )
    return chain(["".join(lines).encode(errors="replace")], _write_cells(tree, bounds))


def _write_cells(tree: Tree, bounds: Rect) -> Iterator[bytes]:
    column = 0
    for steps in steps_of(tree, bounds.x, bounds.y):
        out = room_for(steps)
        size, column = exactly(kernels.print_counts, steps.dtype == object)(steps, column, out)
        yield out[:size].tobytes()
    yield b"!\n" if column < 70 else b"\n!\n"
