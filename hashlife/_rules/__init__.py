"""Rules: from any spelling to the canonical one, and to the truth tables that the engine runs."""

from .boards import Board
from .names import NAMED_RULES
from .rule import Rule

__all__ = ["NAMED_RULES", "Board", "Rule"]
