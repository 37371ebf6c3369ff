"""A rule as the boxes of a form, and back."""

import re
from dataclasses import dataclass

from hashlife import Rule
from hashlife._rules.boards import Board, spell_board

# By name: the suffix of a rule's spelling, and how many neighbours a cell has.
NEIGHBOURHOODS = {"Moore": ("", 8), "von Neumann": ("V", 4), "Hexagonal": ("H", 6)}


@dataclass(frozen=True)
class Counts:
    """A rule that only counts neighbours."""

    birth: frozenset[int]
    survival: frozenset[int]
    neighbourhood: str

    @classmethod
    def of(cls, rule: Rule) -> "Counts | None":
        """None if the rule looks at where the neighbours are."""
        if not (match := re.fullmatch(r"B([0-8]*)/S([0-8]*)([VH]?)", family(rule))):
            return None
        name = next(name for name, (suffix, _) in NEIGHBOURHOODS.items() if suffix == match[3])
        return cls(frozenset(map(int, match[1])), frozenset(map(int, match[2])), name)

    def __str__(self) -> str:
        suffix, most = NEIGHBOURHOODS[self.neighbourhood]
        birth, survival = (
            "".join(str(count) for count in sorted(counts) if count <= most)
            for counts in (self.birth, self.survival)
        )
        return f"B{birth}/S{survival}{suffix}"


def family(rule: str) -> str:
    """The rule without its board."""
    return rule.partition(":")[0]


def on_board(rule: str, board: Board | None) -> str:
    return family(rule) + spell_board(board)
