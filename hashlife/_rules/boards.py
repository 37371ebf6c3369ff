"""The suffix that puts a rule on a finite board, such as :T100,100."""

import re
from typing import NamedTuple

from .._errors import RuleError
from .._numbers import digits, from_limited_digits

_TWISTED = {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere", "T": "a shifted torus"}
_SUPPORTED = "use :Tw,h for a torus or :Pw,h for a walled plane"


class Board(NamedTuple):
    """A torus if it `wraps`, else a walled plane. x runs from -(width // 2), and y likewise.

    A size of 0 leaves that axis infinite.
    """

    width: int
    height: int
    wraps: bool


def parse_board(suffix: str) -> Board | None:
    """Read what follows the colon. None is the unbounded plane."""
    suffix = suffix.upper()
    if not suffix:
        return None
    if match := re.fullmatch(r"([TP])([0-9]*)(?:[,X×]([0-9]*))?", suffix):
        width = from_limited_digits(match[2] or "0")
        height = from_limited_digits(match[3]) if match[3] else width
        return Board(width, height, wraps=match[1] == "T") if width or height else None
    if re.fullmatch(r"[KCS][-+*,0-9]*|T[0-9]+(,[0-9]+)?[-+][-+,0-9]+", suffix):
        raise RuleError(f"is on {_TWISTED[suffix[0]]}, which is not supported; {_SUPPORTED}")
    raise RuleError(f"has an unknown grid suffix; {_SUPPORTED}")


def spell_board(board: Board | None) -> str:
    if board is None:
        return ""
    return f":{'T' if board.wraps else 'P'}{digits(board.width)},{digits(board.height)}"
