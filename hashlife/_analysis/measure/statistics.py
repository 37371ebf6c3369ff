"""The figures that LifeWiki lists for a periodic object. Each is worked out when first read.

All the work is on the tree, one phase at a time, so an object may be of any size.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ..._core.tree import Tree
from ..._errors import LimitError
from ..._geometry import Rect
from ..._pattern import Pattern
from ..._periods.cycles import prime_factors, shortest_repeat
from ..._rules import Rule
from ..._util.progress import check_cancelled
from ..._velocity import Velocity
from ...support.numbers import abbreviate
from ..marks import bare, has_walls, live_cells, nears_a_wall
from .rule_range import has_rule_range, rule_range
from .symmetry import symmetry_of

_LONGEST_PERIOD = 2**20  # for the figures that need every phase


class Survey(NamedTuple):
    """What one pass through the phases shows."""

    heat: Fraction
    population_range: tuple[int, int]
    bounding_box: tuple[int, int]
    ground: Rect  # which holds every phase, where it is
    changing: Pattern


class Statistics:
    def __init__(self, pattern: Pattern, period: int, moves: bool) -> None:
        start = bare(pattern)
        if has_walls(start) and (moves or not nears_a_wall(start, period)):
            start = live_cells(start)
        self._start, self.period, self.moves = start, period, moves

    @cached_property
    def mod(self) -> int | None:
        if self._start.rule.is_triangular:  # `Orientation` lacks most turns and flips of triangles
            return None
        shape = self._start.canonical()

        def holds(shorter: Velocity) -> bool:
            return self._start.advance(shorter.period).canonical() == shape

        return shortest_repeat(Velocity(0, 0, self.period), holds).period

    @cached_property
    def survey(self) -> Survey:
        changes, changing, populations, boxes = 0, Tree.empty(), set(), set()
        for now, later in self._pairs(1):
            changed = _changes(now, later)
            changes += changed.population
            if not self.moves:
                changing |= changed
            populations.add(now.population)
            boxes.add(now.bounds)
        ground = Rect.around(boxes)
        # A ship's phases are in different places, so its box is the least that each would fit.
        box = Rect.around(Rect(0, 0, *box[2:]) for box in boxes if box) if self.moves else ground
        extremes = min(populations), max(populations)
        rotor = Pattern()._with(changing)
        return Survey(Fraction(changes, self.period), extremes, box[2:], ground, rotor)

    @cached_property
    def stator(self) -> Pattern:
        return Pattern()._with(live_cells(self._start)._tree.occupied) - self.survey.changing

    @cached_property
    def cell_periods(self) -> dict[int, Pattern]:
        """A cell's period is found one prime at a time, by how often that can be divided out."""
        areas = {self.period: self.survey.changing}
        for prime in prime_factors(self.period):
            lag, repeating = self.period, self.survey.changing
            while repeating and lag % prime == 0 and lag > prime:
                lag //= prime
                repeating = self._repeating(repeating, lag)
                shorter = {period // prime: area & repeating for period, area in areas.items()}
                areas = {period: area - repeating for period, area in areas.items()}
                areas |= {period: area for period, area in shorter.items() if area}
        areas[1] = self.stator
        return {period: areas[period] for period in sorted(areas) if areas[period]}

    @cached_property
    def symmetry(self) -> str | None:
        free = self._on_the_plane
        return symmetry_of(free) if free and not free.rule.is_triangular else None

    @cached_property
    def rule_range(self) -> tuple[Rule, Rule] | None:
        if not (has_rule_range(self._start.rule) and (free := self._on_the_plane)):
            return None
        return rule_range(free.rule, self._phases(free))

    @property
    def _on_the_plane(self) -> Pattern | None:
        """The object without its board, unless it comes next to an edge or a wall."""
        rule = self._start.rule
        if has_walls(self._start):
            return None
        if rule.board and rule.board.clip(reach := self.survey.ground.grow(rule.range)) != reach:
            return None
        return self._start._off_board()

    def _repeating(self, area: Pattern, lag: int) -> Pattern:
        """The cells of the area that repeat after `lag` generations."""
        cells = area._tree.occupied
        for now, later in self._pairs(lag):
            if not (cells := cells - _changes(now, later)):
                break
        return area._with(cells)

    def _pairs(self, lag: int) -> Iterator[tuple[Pattern, Pattern]]:
        """The live cells of each phase, and of the one `lag` generations on."""
        runs = (map(live_cells, self._phases(self._start.advance(age))) for age in (0, lag))
        return zip(*runs, strict=True)

    def _phases(self, phase: Pattern) -> Iterator[Pattern]:
        if self.period > _LONGEST_PERIOD:
            raise LimitError(
                "this figure needs every phase, so the period may be up to 2^20, "
                f"not {abbreviate(self.period)}"
            )
        for age in range(self.period):
            check_cancelled()
            yield (phase := phase.advance(1) if age else phase)


def _changes(one: Pattern, other: Pattern) -> Tree:
    return one._tree.changed_in(other._tree) | other._tree.changed_in(one._tree)
