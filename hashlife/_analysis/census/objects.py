"""From clusters to objects, with their apgcodes and places."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial, reduce
from operator import sub
from typing import NamedTuple

import numpy as np

from ..._core.cells import Cells
from ..._core.convert.runs import tree_of_cells
from ..._core.tree import Tree
from ..._editing.states import for_rule
from ..._geometry import Cell, Rect
from ..._io.formats.apgcode import cells_of_code
from ..._pattern import Pattern
from ..._periods.cycles import Cycle, first_repeat
from ..._rules import Rule
from ..._util.arguments import cell, instance
from ..apgcode import census_code
from ..small import Settled
from .clusters import (
    LONGEST_WINDOW,
    SHORT_PERIOD,
    Clusters,
    clusters_amid_activity,
    clusters_of_cycle,
    ships_in,
)
from .separation import MAX_VOLUME, Member, Separator, independent_parts

_REACH, _HORIZON = 256, 64  # how far round a cell `object_at` runs the pattern, and for how long
_MAX_CELLS_RUN = 100_000  # of an object under Larger than Life


class Copies(NamedTuple):
    """Objects that are `cells` shifted by each cell of `shifts()`, which is seldom needed."""

    apgcode: str
    number: int
    cells: Cells
    shifts: Callable[[], Tree]


def one_of(code: str, pattern: Pattern) -> Copies:
    return Copies(code, 1, pattern._tree, partial(Tree.filled, Rect(0, 0, 1, 1)))


def drawn_by(code: str, rule: Rule) -> Pattern | None:
    """The object on the plane, if its code holds its cells."""
    if not code.startswith("x"):
        return None
    plain = rule.with_board(None)
    return Pattern(rule=plain)._with(for_rule(cells_of_code(code, plain), plain))


def objects_of_ash(settled: Settled, members: Callable[[bytes], list[Member]]) -> list[Copies]:
    corners = defaultdict[bytes, list[Cell]](list)
    places = settled.ash.corners[["left", "top"]].tolist()
    for cluster, (x, y) in zip(settled.ash.clusters.split(), places, strict=True):
        corners[cluster].append((settled.x + x, settled.y + y))
    copies = []
    for cluster, cells in corners.items():
        shifts = cache(partial(tree_of_cells, np.array(cells, object)))
        for member in members(cluster):
            shape = Tree.from_array(member.to_array())
            copies.append(Copies(member.apgcode, len(cells), shape, shifts))
    return copies


def objects_of_cycle(cycle: Cycle, separator: Separator) -> Iterator[Copies]:
    if clusters := clusters_of_cycle(cycle):
        yield from objects_of_clusters(clusters, separator)
    else:
        yield one_of(census_code(cycle), cycle.phase)


def objects_of_clusters(clusters: Clusters, separator: Separator) -> Iterator[Copies]:
    """The objects of the clusters that repeat."""
    for shape, cycle in clusters.repeating():
        shifts = cache(partial(clusters.corners, shape))
        for code, cells in separated(cycle, separator):
            yield Copies(code, clusters.parts.counts[shape], cells, shifts)


def separated(cycle: Cycle, separator: Separator) -> Iterator[tuple[str, Cells]]:
    frame = cycle.phase.bounds
    assert frame
    if cycle.phase.rule._wide:
        yield from ((census_code(each), each.phase._tree) for each in independent_parts(cycle))
        return

    def is_small(box: Rect) -> bool:
        return (
            cycle.period <= LONGEST_WINDOW and box.width * box.height * cycle.period <= MAX_VOLUME
        )

    if is_small(frame):
        frame = Rect.around(phase.bounds for phase in cycle._phases())
    if is_small(frame):
        yield from separator.objects_of(cycle, frame)
    else:
        yield census_code(cycle), cycle.phase._tree


def object_at(pattern: Pattern, x: int, y: int) -> Pattern:
    """The object that has the live cell (x, y), in its place. It is empty if the cell is dead.

    An object is what `census` would count as one. Parts that act on each other stay together, so a
    gun comes with its blocks, but without the gliders that have left it. Only the surroundings are
    run, so the pattern may be of any size. Marks are ignored.

    >>> gun = load("gosper-glider-gun")
    >>> object_at(gun.advance(3000), 0, 4) == gun
    True
    """
    start, live = cell((x, y)), instance(pattern, Pattern, "the pattern").without_marks()
    if start not in live:
        return live - live
    if live.rule._wide:
        return _object_at_any_range(live, start)
    window = Rect(*start, 1, 1).grow(_REACH)
    near = live.crop(window).with_rule(live.rule.with_board(None))
    found = clusters_amid_activity(near, _HORIZON).at(start)
    if not window.grow(-_HORIZON).contains(found.bounds):  # it may go on beyond what was run
        return _large_part_with(live, start)
    if not (repeat := first_repeat(found, _HORIZON)):
        found = next(part for part in _split_off_ships(found) if start in part)
    elif found.rule.states == 2 or found.rule.family == "Generations":
        members = separated(repeat[0], Separator(found.rule, found.generation))
        found = next(each for _, cells in members if start in (each := found._with(cells)))
    return live & found


def _object_at_any_range(pattern: Pattern, start: Cell) -> Pattern:
    """The cells that are linked by common neighbours, or less if that repeats and falls apart."""
    dx, part = pattern.rule.shift_to_plane, _large_part_with(pattern, start)
    if part.population > _MAX_CELLS_RUN or not (
        repeat := first_repeat(part._off_board(), _HORIZON)
    ):
        return part
    members = (each.phase.shift(-dx, 0) for each in independent_parts(repeat[0]))
    return part & next(each for each in members if start in each)


def _split_off_ships(cluster: Pattern) -> list[Pattern]:
    """The spaceships that have left a cluster, and then the rest of it."""
    later = cluster.advance(_HORIZON)
    ships = [
        ship
        for ship in (cycle.phase for cycle in ships_in(cluster, SHORT_PERIOD))
        if ship.advance(_HORIZON) ^ (cluster - ship).advance(_HORIZON) == later
    ]
    core = reduce(sub, ships, cluster).bounds
    outside = [ship for ship in ships if not (core and core.contains(ship.bounds))]
    return [*outside, reduce(sub, outside, cluster)]


def _large_part_with(pattern: Pattern, start: Cell) -> Pattern:
    """The component of a cell. The window grows until the component lies well inside it."""
    distance = 2 * pattern.rule.range
    reach = _REACH + distance
    while True:
        window = Rect(*start, 1, 1).grow(reach)
        part = next(part for part in pattern.crop(window).components(distance) if start in part)
        if window.grow(-distance).contains(part.bounds):
            return part
        reach <<= reach.bit_length() // 4
