"""MCell's format: settings such as #RULE and #BOARD, and #L lines of RLE-like cells."""

import re
from itertools import chain

from .._core.tree import Tree
from .._errors import FormatError, RuleError
from .._numbers import excerpt
from .canvas import Canvas
from .contents import Notes
from .pen import SPACES, STATE_LETTERS, Pen, alphabet
from .text import Text

_GAMES = ("life", "generations", "larger than life")  # whose rules say for themselves what they are
_PREFIXES = "abcdefghij"


def parse(text: Text, notes: Notes) -> Tree:
    settings: dict[str, tuple[str, int]] = {}

    def on_comment(line: str) -> None:
        tag, value = re.split(r"\s|$", line, maxsplit=1)
        if tag in ("#D", "#N"):
            notes.add_tagged(line)
        else:
            settings.setdefault(tag.upper(), (value.strip(), text.line))

    stretches = text.data("#", on_comment, unless=r"#L\b")
    first = next((stretch for stretch in stretches if stretch.strip()), "")
    line = text.line
    _set_rule(settings, text, notes)
    text.line = line
    letters = STATE_LETTERS[: notes.states - 1]
    meanings = alphabet("." + letters[1::2], letters[::2], ignored=SPACES + "\n", row="$")
    canvas = Canvas()
    pen = Pen(canvas, text)
    for stretch in chain([first], stretches):
        pen.draw_states(stretch.replace("#L", "  "), meanings, notes, _PREFIXES)
    if pen.in_count or not first:
        raise FormatError("the file is cut off: its #L lines stop short; fetch it again")
    _set_rule(settings, text, notes)  # again, in case a setting came below the cells
    text.line = 0
    tree = canvas.finish()
    if (board := notes.rule.board) and (bounds := tree.bounds):
        return tree.shift(
            _centred(bounds.width, board.width), _centred(bounds.height, board.height)
        )
    return tree


def _set_rule(settings: dict[str, tuple[str, int]], text: Text, notes: Notes) -> None:
    game, text.line = settings.get("#GAME", ("Life", 0))
    if game.lower() not in _GAMES and "#GOLLY" not in settings:
        raise RuleError(f"MCell's game {excerpt(game)} is not supported; only its Life is")
    rule, text.line = settings.get("#GOLLY") or settings.get("#RULE", ("Life", 0))
    notes.set_rule(rule)
    if "#BOARD" in settings and not notes.rule.board:
        size, text.line = settings["#BOARD"]
        wraps = settings.get("#WRAP", ("0", 0))[0] != "0"
        notes.set_rule(f"{rule}:{'T' if wraps else 'P'}{size}")


def _centred(size: int, room: int) -> int:
    return -(room // 2) + (room + 1 - size) // 2 if room else 0
