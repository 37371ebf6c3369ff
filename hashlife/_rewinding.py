"""Running separate still lifes, oscillators and spaceships backward.

The pattern is cut at its widest gaps, and then at narrower ones, until each piece repeats when it
is alone. Each piece then has a past. Running the union of those pasts forward is the proof.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import product
from operator import or_
from typing import TYPE_CHECKING, NamedTuple

from ._core.objects.parts import Parts
from ._core.objects.ranks import each_cell, first_cell
from ._core.objects.stamps import dilate, stamp
from ._core.tree import Tree
from ._editing.placing import even_cells
from ._errors import ArgumentError, RewindError
from ._geometry import Cell, Orientation, Rect
from ._periods.cycles import Cycle, first_repeat, has_outgrown, search_for_cycle
from ._periods.recurrence import cycle_by_guessing, longest_period_of
from ._util.progress import NO_TOKEN
from .support.numbers import abbreviate

if TYPE_CHECKING:
    from ._pattern import Pattern

_SHORT_PERIOD, _USUAL_PERIOD, _LONG_PERIOD = 4, 2**10, 2**16
_HUGE_POPULATION = 5000
_RECOVERY = 64  # generations, in which objects that brush each other may be whole again
_MAX_NAMED = 4
_HERE = Rect(0, 0, 1, 1)

_Reach = Callable[["Pattern"], int]  # the longest period to look for in some cells


class _Copies(NamedTuple):
    """An object, shifted by each cell of `places`. Both count in the tree's bits."""

    cycle: Cycle
    places: Tree

    def at(self, generation: int) -> Tree:
        return stamp(self.places, self.cycle.at(generation)._tree.bits)


def rewound(pattern: Pattern, n: int) -> Pattern:
    if n % pattern.rule.background_period:
        raise ArgumentError(
            f"under {pattern.rule} the background flashes, so rewind by an even number"
        )
    if not (n and pattern.without_marks()):
        return pattern
    return _rewound(pattern, n, _usual_reach)


def _usual_reach(_: Pattern) -> int:
    return _USUAL_PERIOD


def _patient_reach(cells: Pattern) -> int:
    size = max((cells.bounds or _HERE)[2:])
    return min(max(_LONG_PERIOD, 64 * size), longest_period_of(cells))


def _rewound(pattern: Pattern, n: int, reach: _Reach) -> Pattern:
    """If that fails, the objects may belong to a slow one, as a glider does to its loop."""
    now, live = pattern.generation, pattern.without_marks()

    def proved(cells: Pattern, age: int) -> Pattern | None:
        past = _with_marks(pattern, cells)
        later = past.replace(generation=(now - age) % live.rule.background_period).advance(age)
        return past if later.without_marks()._tree == live._tree else None

    cycle = _cycle_of(live, reach) if live.rule.board else None
    if cycle and (past := proved(cycle.at(now - n), n)):
        return past
    dx, dy = _away_from_edges(live)
    plane = live.shift(dx, dy)._off_board()
    dx += live.rule.shift_to_plane
    objects, culprit = _objects(plane, Tree.filled(_HERE), None, reach)
    may_be_slow = reach is _usual_reach and (culprit or not all(x.cycle.moves for x in objects))
    if culprit and may_be_slow:
        return _rewound(pattern, n, _patient_reach)
    if culprit:
        culprit = culprit.shift(-dx, -dy)
        subject = _described(culprit, f"{abbreviate(culprit.population)}-cell object")
        raise RewindError(f"{subject} is not a still life, an oscillator or a spaceship", [culprit])

    def earlier(age: int) -> Pattern | None:
        """The pattern at that age in the past, if it leads to the present one."""
        parts = [each.at(now - age) for each in objects]
        bits = reduce(or_, parts, Tree.empty())
        if bits.population != sum(part.population for part in parts):
            return None  # states that overlap would make no state at all
        return proved(_of_bits(plane, bits).shift(-dx, -dy).with_rule(live.rule, clip=True), age)

    # Near ages come first, so that a crash is found without being run for long.
    is_one_object = objects[0].cycle.phase is plane and not live.rule.board
    good, age = 0, n if is_one_object else min(_RECOVERY, n)
    while not (past := earlier(age)) or age < n:
        if not past and (age == n or not earlier(min(age + _RECOVERY, n))):
            if may_be_slow:
                return _rewound(pattern, n, _patient_reach)
            raise _obstruction(plane, objects, _first_failure(earlier, good, age), (-dx, -dy))
        good, age = age if past else good, min(age << max(2, age.bit_length() - 40), n)
    return past


def _with_marks(pattern: Pattern, live: Pattern) -> Pattern:
    """The pattern with these live cells. Its marks and walls stay where they are."""
    if not pattern.rule.marks:
        return pattern._with(live._tree)
    old = pattern.without_marks()
    return (pattern - (old - live)).paste((live - old).with_rule(pattern.rule))


def _away_from_edges(cells: Pattern) -> Cell:
    """A shift after which the fewest cells lie at the joined edges of a torus."""
    board = cells.rule.board
    if not (board and board.wraps) or board.twist:
        return 0, 0

    def at_edges(shift: Cell) -> int:
        moved = cells.shift(*shift)
        inner = board.clip((moved.bounds or _HERE).grow(max(board[:2]))).grow(-3 * cells.rule.range)
        return moved.population - (min(inner[2:]) > 0 and moved.crop(inner).population)

    across, down = ([side * n // 4 for n in range(4)] for side in board[:2])
    shifts = (shift for shift in product(across, down) if cells.rule._allows_shift(*shift))
    return min(shifts, key=at_edges)


def _of_bits(like: Pattern, bits: Tree) -> Pattern:
    return like._with(like._tree.of_bits(bits))


def _cycle_of(cells: Pattern, reach: _Reach) -> Cycle | None:
    if found := first_repeat(cells, _SHORT_PERIOD):
        return found[0]
    cycle, period = None, _SHORT_PERIOD
    if cells.population > _HUGE_POPULATION and not cells.rule.board:
        cycle = cycle_by_guessing(cells, reach(cells), NO_TOKEN)
    while not cycle and period < min(reach(cells), _longest_search(cells)):
        period = min(8 * period, reach(cells))
        cycle, populations = search_for_cycle(cells, period)
        if not cycle and has_outgrown(cells, max(populations)):
            return None
    if not cycle or cycle.at(cells.generation) != cells:
        return None
    return Cycle(cells, cycle.period, cycle.displacement)


def _longest_search(cells: Pattern) -> int:
    return _USUAL_PERIOD if cells.population > _HUGE_POPULATION else 2**22


def _objects(
    cells: Pattern, places: Tree, gap: int | None, reach: _Reach
) -> tuple[list[_Copies], Pattern | None]:
    """The objects of some cells that no gap wider than `gap` divides, and a part that is none."""
    if cycle := _cycle_of(cells, reach):
        return [_Copies(cycle, places)], None
    gap, parts = _cut(cells, gap)
    found, culprit = list[_Copies](), None
    for shape, corners in _shapes_of(parts, cells) if gap else ():
        more, part = _objects(shape, stamp(places, corners), gap, reach)
        found, culprit = found + more, culprit or part
        if culprit and cells.population > _HUGE_POPULATION:
            break
    if gap > 1 and not culprit:
        return found, None
    # A ship may be nearer to an oscillator than the oscillator's parts are to each other.
    ships, (x, y) = [each for each in found if each.cycle.moves], first_cell(places)
    flying = reduce(or_, (each.at(cells.generation) for each in ships), Tree.empty())
    rest = _of_bits(cells, cells._tree.bits - flying.shift(-x, -y))
    if rest and ships and (cycle := _cycle_of(rest, reach)):
        return [*ships, _Copies(cycle, places)], None
    if gap > 1 or (gap and not culprit):
        return found, culprit
    return found, _of_bits(cells, rest._tree.bits.shift(x, y))


def _shapes_of(parts: Parts, like: Pattern) -> Iterator[tuple[Pattern, Tree]]:
    """Each shape, with the shifts of its copies. On triangles, each way up is another shape."""
    side = like._tree.side
    for number, bits in enumerate(parts.shapes):
        shape, corners = _of_bits(like, bits), parts.corners(number)
        if like.rule.is_triangular and corners.bounds:
            if odd := corners - even_cells(corners.bounds, side):
                yield shape.shift(1, 0), odd.shift(-side, 0)
            corners -= odd
        if corners:
            yield shape, corners


def _cut(cells: Pattern, gap: int | None) -> tuple[int, Parts]:
    """The parts at the next narrower gap that gives several. The gap is 0 if none does."""
    tree, gap = cells._tree, gap or max((cells.bounds or _HERE)[2:])
    while True:
        gap = gap // 4 if gap > 64 else gap // 2 if gap > 4 else gap - 1
        parts = Parts(tree.bits, tree.of(dilate(tree.occupied, *[max(gap, 1)] * 2)).every_bit())
        if not gap or sum(parts.counts) > 1:
            return gap, parts


def _first_failure(earlier: Callable[[int], Pattern | None], good: int, bad: int) -> int:
    while bad - good > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if earlier(middle) else (good, middle)
    return bad


def _obstruction(plane: Pattern, objects: list[_Copies], age: int, shift: Cell) -> RewindError:
    """Name the objects whose pasts first disagree with the rule, `age` generations ago."""
    now, like = plane.generation, partial(_of_bits, plane)
    then = now - age
    before, after = (
        reduce(or_, (like(each.at(generation)) for each in objects))
        for generation in (then, then + 1)
    )
    wrong = before.replace(generation=then % 2).advance(1)._tree ^ after._tree
    culprits, names = [], []
    for each in objects if wrong else ():
        place = Rect(*first_cell(wrong.occupied), 1, 1)
        near = plane._tree.of(Tree.filled(place.grow(plane.rule.range)))
        reversed_cells = each.cycle.at(then)._tree.bits.transform(Orientation.turn(2))
        for x, y in each_cell(stamp(near.every_bit(), reversed_cells) & each.places):
            culprits.append(like(each.cycle.phase._tree.bits.shift(x, y)).shift(*shift))
            names.append(_described(culprits[-1], _kind(each.cycle)))
    if len(names) > 1:
        meeting = f"{', '.join(names[:-1][:_MAX_NAMED])} and {names[-1]} would have met"
    else:
        meeting = "an object would have met a wall, or another object across an edge,"
    ago = f"{abbreviate(age)} generation{'s' * (age != 1)} ago"
    return RewindError(f"{meeting} {ago}", culprits, age - 1)


def _kind(cycle: Cycle) -> str:
    if cycle.moves:
        return f"{cycle.velocity} spaceship"
    if cycle.period > 1:
        return f"period-{abbreviate(cycle.period)} oscillator"
    return f"{abbreviate(cycle.phase.population)}-cell still life"


def _described(cells: Pattern, kind: str) -> str:
    x, y = map(abbreviate, (cells.bounds or _HERE)[:2])
    return f"the {kind} at ({x}, {y})"
