"""The rule as a value."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .._errors import ArgumentError, ArgumentTypeError, RuleError, warn
from .._geometry import SQUARE, Cell, Orientation
from .._util.arguments import file_name, wrong_type
from . import tables
from .appearance import Appearance
from .boards import Board, parse_board
from .diagram import CaseList, Diagram
from .families import history
from .families.counts import named_shapes
from .families.investigator import Investigator
from .families.larger_than_life import LargerThanLife, with_finite_sides
from .families.von_neumann import Machine
from .family import Family, Tables, Transition
from .files.finding import Place, chosen_folders
from .files.reading import appearance_of_built_in
from .files.source import BadRuleFile, as_name
from .lookup import look_up, rule_at, rule_in
from .names import NAMED_RULES
from .parsing import parse_family, respelt
from .wide import LETTERS, Neighbourhood, merged

_COUNTS = re.compile(r"B(?P<birth>[0-8]*)/S(?P<survival>[0-8]*)[HV]?")
_SHAPES = re.compile(r"B[-0-8a-z]*/S[-0-8a-z]*[HV]?")


class _RuleTypeError(RuleError, ArgumentTypeError):
    """A rule that is not a string."""


class Rule(str):
    """A rule and its board. It takes any spelling, and is a string in Golly's canonical one.

    A name that is not built in refers to a rule file, which the rule then holds. Two rules with the
    same name are equal only if their files define the same rule.

    >>> Rule("23/36"), Rule("HighLife:t100"), Rule("Star Wars")
    ('B36/S23', 'B36/S23:T100,100', '345/2/4')
    """

    _transition: Transition
    _board: Board | None
    _tables: Tables  # see `without_birth_on_zero`
    _wide: LargerThanLife | None

    def __new__(cls, text: str = "B3/S23") -> "Rule":
        return text if isinstance(text, Rule) else parse_rule(text)

    @staticmethod
    def presets() -> dict[str, str]:
        """The best-known rules: each name with its canonical spelling."""
        return dict(NAMED_RULES)

    @staticmethod
    def neighbourhoods() -> dict[str, str]:
        """Those of Larger than Life: each name with the letter that follows N in a rule."""
        return dict(LETTERS)

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> "Rule":
        """The rule in a `.rule`, `.table` or `.tree` file, with its colours, names and icons.

        >>> with open("Fade.rule", "w") as file:
        ...     print("@RULE Fade", "@TABLE", "n_states:3", "neighborhood:oneDimensional",
        ...           "symmetries:none", "0,1,0,1", "1,0,0,2", sep="\\n", file=file)
        >>> Pattern([(0, 0)], Rule.from_file("Fade.rule")).advance(1).to_states().tolist()
        [[2, 1]]
        """
        return _on_board(_with_warnings(rule_at(Path(file_name(path)))), "")

    @property
    def states(self) -> int:
        """How many states a cell may have.

        >>> Rule("Life").states, Rule("WireWorld").states
        (2, 4)
        """
        return self._transition.states

    @property
    def board(self) -> Board | None:
        """The finite board, or None on the unbounded plane.

        >>> Rule("B3/S23:T80,50").board
        Board(width=80, height=50, wraps=True, twist='', shift=(0, 0))
        """
        return self._board

    @property
    def family(self) -> str:
        """The kind of rule.

        It is "two-state", "Generations", "History", "Super", "Investigator", "JvN",
        "Larger than Life" or "file".
        """
        if self._transition.file:
            return "file"
        if isinstance(family := self._transition.family, Investigator | Machine):
            return "JvN" if isinstance(family, Machine) else "Investigator"
        if self._wide:
            return "Larger than Life"
        return self.marks or ("Generations" if self.states > 2 else "two-state")

    @property
    def range(self) -> int:
        """How many cells away, in x or y, a cell can have an effect in one generation.

        >>> Rule("Life").range, Rule("Bosco's Rule").range
        (1, 5)
        """
        return self._wide.neighbourhood.range if self._wide else 1

    @property
    def is_larger_than_life(self) -> bool:
        """Whether it is of that family, under which marks, signals and lanes are refused."""
        return bool(self._wide)

    @property
    def is_triangular(self) -> bool:
        """Whether the cells are triangles. A shift by an odd dx + dy turns them over."""
        return bool(self._wide and self._wide.neighbourhood.is_triangular)

    @property
    def hrot(self) -> str | None:
        """The rule in HROT's notation, without its board. None if positions or marks matter.

        >>> Rule("Bosco's Rule").hrot, Rule("Star Wars").hrot
        ('R5,C2,S33-57,B34-45,NM', 'R1,C4,S3-5,B2,NM')
        """
        if self._wide:
            return self._wide.hrot
        birth, survival = self.birth, self.survival
        if birth is None or survival is None or self.family not in ("two-state", "Generations"):
            return None
        cells = Neighbourhood(1, LETTERS[self.neighbourhood])
        born, kept = (merged((count, count) for count in side) for side in (birth, survival))
        return LargerThanLife(cells, self.states, born, kept).hrot

    @property
    def marks(self) -> str | None:
        """Either "History" or "Super", if the further states only mark the cells of `base`."""
        return self._transition.marks

    @property
    def base(self) -> "Rule":
        """The two-state rule that a History, Super, Investigator or Generations rule adds to.

        Any other rule is its own base. The board stays the same.

        >>> Rule("LifeHistory").base, Rule("Star Wars").base
        ('B3/S23', 'B2/S345')
        """
        if self.family == "Generations":
            plain = re.sub(r"/[0-9]+(?=[HV]?$)", "", self._transition.spelling)
            return Rule(plain).with_board(self._board)
        if isinstance(family := self._transition.family, Investigator):
            return _on_board(respelt(family.base, False), _split(self)[1])
        return self.with_marks(None)

    @property
    def birth(self) -> frozenset[int] | None:
        """The numbers of live neighbours that give birth. None if positions or weights matter too.

        >>> sorted(Rule("HighLife").birth), Rule("B2-a/S12").birth
        ([3, 6], None)
        """
        return self._counts("birth")

    @property
    def survival(self) -> frozenset[int] | None:
        """The numbers of live neighbours with which a cell survives. See `birth`."""
        return self._counts("survival")

    @property
    def shapes(self) -> dict[str, list[Cell]]:
        """Each shape that the live neighbours of cell (0, 0) can have, by its count and letter.

        Larger than Life has none.

        >>> Rule("Life").shapes["2i"], len(Rule("Life").shapes)
        ([(0, -1), (0, 1)], 51)
        """
        if self._wide:
            return {}
        places = {bit: (n % 3 - 1, n // 3 - 1) for n, bit in enumerate(tables.ROW_BY_ROW)}
        return {
            name: [cell for bit, cell in places.items() if live & bit]
            for name, live in named_shapes(self._transition.cells).items()
        }

    @property
    def birth_shapes(self) -> frozenset[str] | None:
        """The `shapes` that give birth. None if the rule is not written with counts and letters.

        >>> sorted(Rule("B2-aei/S12").birth_shapes)
        ['2c', '2k', '2n']
        """
        return self._shapes_around(0)

    @property
    def survival_shapes(self) -> frozenset[str] | None:
        """The `shapes` with which a cell survives. See `birth_shapes`."""
        return self._shapes_around(tables.CENTRE)

    @property
    def neighbourhood(self) -> str:
        """One of "Moore", "hexagonal" and "von Neumann", or another of `neighbourhoods`."""
        if self._wide:
            return self._wide.neighbourhood.name
        names = {tables.HEXAGONAL: "hexagonal", tables.VON_NEUMANN: "von Neumann"}
        return names.get(self._transition.cells, "Moore")

    @property
    def is_hexagonal(self) -> bool:
        """Whether the cells are hexagons. Each row then lies half a cell left of the one above."""
        return self._transition.cells == tables.HEXAGONAL

    @property
    def orientations(self) -> tuple[Orientation, ...]:
        """The turns and reflections that leave the rule unchanged. The identity comes first.

        >>> [len(Rule(text).orientations) for text in ("Life", "B2/S34H", "W110")]
        [8, 12, 1]
        """
        if self.family == "JvN":
            return SQUARE[:1]  # turning a pattern does not turn its arrows
        if self._wide:
            return self._wide.orientations
        if not (file := self._transition.file) or file.states == 2:
            return tables.symmetries(self._transition.table, self.is_hexagonal)
        return SQUARE if self._is_square_isotropic else _symmetries_of(file, self.is_hexagonal)

    @property
    def background_period(self) -> int:
        """2 if empty space flashes on and off, else 1. Every period is a multiple of this."""
        return len(self._tables)

    @property
    def appearance(self) -> Appearance:
        """The `colours`, `names` and `icons` of the states. It is the same object each time.

        >>> Rule("LifeHistory").appearance.names[6]
        'wall'
        """
        if file := self._transition.any_file:
            return file.appearance
        spelling, family = self._transition.spelling, self._transition.family
        return appearance_of_built_in(spelling, family, chosen_folders())

    @property
    def definition(self) -> str | None:
        """The text of the rule file that defines the rule, if one does."""
        return file.text if (file := self._transition.file) else None

    def next_state(self, cells: Sequence[Sequence[int]]) -> int:
        """What the middle cell of a square of states becomes. Its side is twice the range, plus 1.

        >>> Rule("Life").next_state([[1, 1, 1], [0, 0, 0], [0, 0, 0]])
        1
        """
        square, side, last = np.asarray(cells), 2 * self.range + 1, self.states - 1
        if square.shape != (side, side) or not np.isin(square, range(self.states)).all():
            raise ArgumentError(f"the cells must be {side} rows of {side} states from 0 to {last}")
        if self._wide:
            return self._wide.next_state(square.astype(np.int64))
        states = dict(zip(tables.ROW_BY_ROW, map(int, square.flat), strict=True))
        if self.states > 2 and (family := self._transition.family):
            return int(_diagram_of(family).outcome(states.__getitem__))
        return self._transition.table >> sum(bit for bit in states if states[bit]) & 1

    def with_marks(self, marks: str | None) -> "Rule":
        """The same rule and board with "History" or "Super" marks, or with none.

        >>> Rule("Life").with_marks("History")
        'LifeHistory'
        """
        if marks not in (None, "History", "Super"):
            raise wrong_type(marks, "the marks", "'History', 'Super' or None")
        if self.marks == marks:
            return self
        family = self._transition.family
        base = family.base if isinstance(family, history.Marked) else self._transition
        base = respelt(base, bool(marks))
        with _named_in_errors(self):
            return _on_board(history.with_marks(base, marks) if marks else base, _split(self)[1])

    def with_board(self, board: Board | None) -> "Rule":
        """The same rule on another board, or on the unbounded plane.

        Under Larger than Life, each side grows to at least twice the range.
        """
        if board == self._board:
            return self
        with _named_in_errors(self):
            return _on_board(self._transition, str(board or ""))

    @property
    def _is_square_isotropic(self) -> bool:
        """Whether the rule is known to be the same under all eight symmetries of the square."""
        known = self._transition.is_isotropic
        return tables.is_isotropic(self._transition.table) if known is None else known

    def _allows_shift(self, dx: int, dy: int) -> bool:
        """Whether cells on the plane have the same future after this shift."""
        return not (self._wide and (dx + dy) & 1 and self.is_triangular)

    @property
    def shift_to_plane(self) -> int:
        """The dx that keeps triangles the same way up when cells leave the board for the plane.

        A board counts them from its corner, and the plane from (0, 0).
        """
        board = self._board
        return int(bool(board and not self._allows_shift(board.width // 2, board.height // 2)))

    def _counts(self, side: str) -> frozenset[int] | None:
        if wide := self._wide:
            counts = (
                count for first, last in getattr(wide, side) for count in range(first, last + 1)
            )
            return None if wide.neighbourhood.is_weighted else frozenset(counts)
        match = None if self._transition.file else _COUNTS.fullmatch(self.base._transition.spelling)
        return frozenset(map(int, match[side])) if match else None

    def _shapes_around(self, centre: int) -> frozenset[str] | None:
        if self._transition.file or not _SHAPES.fullmatch((base := self.base._transition).spelling):
            return None
        shapes = named_shapes(base.cells).items()
        return frozenset(name for name, live in shapes if base.table >> (live | centre) & 1)

    def _tables_from(self, generation: int) -> Tables:
        """The tables to apply in turn from `generation`. None has birth on 0."""
        return self._tables[::-1] if generation & 1 else self._tables

    def __eq__(self, other: object) -> bool:
        same_text = str.__eq__(self, other)
        if same_text is True and isinstance(other, Rule):
            return self._transition.family == other._transition.family
        return same_text

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__

    def __reduce__(self) -> tuple[Callable[..., "Rule"], tuple[Any, ...]]:
        if file := self._transition.any_file:
            return rule_of_text, (file.text, self.partition(":")[2])
        return Rule, (str(self),)


def check_nearest_neighbours(rule: Rule, purpose: str) -> None:
    """Refuse Larger than Life, for work that knows only the 3×3 neighbourhood."""
    if rule._wide:
        raise RuleError(f"{purpose} needs a rule of the 3×3 neighbourhood, not Larger than Life")


@lru_cache(maxsize=4)
def _diagram_of(family: Family) -> Diagram | CaseList:
    return family.diagram()


@lru_cache(maxsize=32)
def _symmetries_of(family: Family, hexagonal: bool) -> tuple[Orientation, ...]:
    diagram = _diagram_of(family)
    return diagram.symmetries(hexagonal) if isinstance(diagram, Diagram) else SQUARE[:1]


def rule_of_text(text: str, suffix: str = "") -> Rule:
    """A rule from its file's text and a board suffix. Stored pickles name this function."""
    return _on_board(rule_in(text), suffix)


def parse_rule(text: str, like: Rule | None = None, own: Sequence[Place] = ()) -> Rule:
    """Parse any spelling or name.

    If the text names the rule `like`, that rule's file is reused. For `own`, see `look_up`.
    """
    if not isinstance(text, str):
        raise _RuleTypeError(f"a rule is a string such as 'B3/S23', not {type(text).__name__}")
    spelt = spelt_rule(text)
    if spelt and not (like or own) and ("/" in text or text == spelt):
        return spelt  # no file can override it
    name, suffix = _split(text)
    with _named_in_errors(text):
        transition = like._transition if like else None
        if transition and transition.any_file and transition.spelling == as_name(name):
            return _on_board(transition, suffix)
        transition = _with_warnings(look_up(name, own))
        return spelt if spelt and not transition.any_file else _on_board(transition, suffix)


def for_saving(rule: Rule, own: Sequence[Place] = ()) -> Rule:
    """The rule with its file embedded, unless a pattern in `own` would find the file by name."""
    transition, (name, suffix) = rule._transition, _split(rule)
    if not (file := transition.file) or file.is_embedded:
        return rule
    with suppress(RuleError):
        if look_up(name, own).file == file:
            return rule
    return _on_board(transition._replace(family=replace(file, is_embedded=True)), suffix)


@lru_cache(maxsize=256)
def spelt_rule(text: str) -> Rule | None:
    """The built-in rule with this spelling or name, or None. No file is read."""
    name, suffix = _split(text)
    with suppress(RuleError):
        if transition := parse_family(name):
            return _on_board(transition, suffix)
    return None


def with_family(rule: Rule, family: Family) -> Rule:
    """A rule on the same board, for internal use. Its text cannot be parsed."""
    name, suffix = _split(rule)
    name, is_isotropic = f"{name} {type(family).__name__}", rule._is_square_isotropic
    return _on_board(Transition(name, 0, family=family, is_isotropic=is_isotropic), suffix)


def _with_warnings(transition: Transition) -> Transition:
    for warning in transition.file.warnings if transition.file else ():
        warn(warning)
    return transition


def _split(text: str) -> tuple[str, str]:
    name, _, suffix = " ".join(text.split()).partition(":")
    return name.strip(), with_finite_sides(name, suffix)


@contextmanager
def _named_in_errors(text: str) -> Iterator[None]:
    try:
        yield
    except BadRuleFile:
        raise
    except RuleError as error:
        shown = "".join(c if c.isprintable() else " " for c in text[:120]).strip() or "''"
        raise RuleError(f"rule {shown} {error}") from None


def _on_board(transition: Transition, suffix: str) -> Rule:
    board, family = parse_board(suffix), transition.family
    wide = family if isinstance(family, LargerThanLife) else None
    board = wide.fitted(board) if wide and board else board
    rule = str.__new__(Rule, f"{transition.spelling}:{board}" if board else transition.spelling)
    rule._transition, rule._board, rule._wide = transition, board, wide
    if wide:
        rule._tables = wide.steps
    elif family and family.states > 2:
        rule._tables = (family,)
    else:
        rule._tables = tables.without_birth_on_zero(transition.table)
    return rule
