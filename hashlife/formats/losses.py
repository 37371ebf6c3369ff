"""Saying, before anything is written, what a format cannot hold."""

import warnings

from .._errors import FormatError, HashLifeWarning
from .._geometry import Rect
from .._numbers import abbreviate
from .contents import LIFE, Contents
from .limits import USE_MACROCELL


def warn(message: str) -> None:
    warnings.warn(message, HashLifeWarning, stacklevel=2)


def require_life(contents: Contents, format_name: str) -> None:
    """Refuse rather than warn, as the file would open without complaint and evolve wrongly."""
    if contents.rule != LIFE:
        raise FormatError(
            f"{format_name} cannot hold a rule, so {contents.rule} would reopen as Life; "
            "use RLE (.rle) or macrocell (.mc)"
        )


def warn_of_losses(contents: Contents, format_name: str, *, position: bool = False) -> None:
    lost = ["the position"] if position else []
    lost += [f"the generation ({abbreviate(contents.generation)})"] if contents.generation else []
    if lost:
        warn(f"{format_name} cannot hold {' or '.join(lost)}; use RLE (.rle) or macrocell (.mc)")


def warn_if_beyond_golly(bounds: Rect, format_name: str) -> None:
    if max(*map(abs, bounds), abs(bounds.right), abs(bounds.bottom)) >= 2**31:
        warn(f"Golly misplaces cells beyond ±2^31 in {format_name}; for Golly, {USE_MACROCELL}")
