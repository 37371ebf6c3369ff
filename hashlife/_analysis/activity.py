"""Where a pattern is active, and which way it travels."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .._errors import ArgumentError
from .._geometry import Cell, Orientation, Rect
from .._light_cone import light_cone
from .._pattern import Pattern, area_of
from .._periods.cycles import Cycle, first_repeat, spread_over
from .._periods.guesses import local_period
from .._rules import Rule
from .._util.arguments import count, instance, integer, rectangle
from .._util.progress import NO_TOKEN
from .._velocity import Velocity
from .census.clusters import clusters_over
from .marks import bare

_GLIDER = (1, 0), (2, 1), (0, 2), (1, 2), (2, 2)
_LWSS = (1, 0), (4, 0), (0, 1), (0, 2), (4, 2), (0, 3), (1, 3), (2, 3), (3, 3)
_WIDEST_SHIP, _LONGEST_SHIP_PERIOD, _MAX_VELOCITIES = 64, 128, 24
_REACTION_RADIUS = 3
_PICTURE_BITS = 8
_COMMON_MULTIPLE = 120  # of every period up to 6, and of the usual 8, 15, 30 and 60
_MAX_IDLE_PERIOD, _MAX_TRIALS = 512, 4
_BUSY_RADIUS, _BUSY_AGES = 16, (240, 256)

_SAMPLE_SIDE = 512
# A velocity is written in lowest terms, so the true period may be a multiple: 270 for 17c/45.
_MAX_MULTIPLES, _LONGEST_MULTIPLE = 12, 2048
_MIN_MOVING_CELLS = 3


def idle_period(pattern: Pattern) -> int:
    """The period of the pattern's idle machinery, up to 512, judged by samples.

    That is the period of its oscillators and guns, apart from those that have few of the changing
    cells and would make it long. It is 1 if there are only still lifes, ships and reactions.

    >>> idle_period(load("gosper-glider-gun") | load("r-pentomino").shift(500, 0))
    30
    """
    period = instance(pattern, Pattern, "the pattern").rule.background_period
    start = bare(pattern).advance(_COMMON_MULTIPLE)  # a file often omits sparks and first gliders
    working = start & active_cells(start, period)

    @cache
    def restless(period: int) -> Pattern:
        return _changed(working, start.advance(period))

    def calms_many(longer: int, cells: Pattern) -> bool:
        """Some cells are the same after any time, by chance. The next multiple shows how many."""
        usual = min(cells.population, restless(longer + period).population)
        calmed = usual - restless(longer).population
        return 8 * calmed >= cells.population and 64 * calmed >= working.population

    while (reach := _MAX_IDLE_PERIOD // period) > 1 and (cells := restless(period)):
        places = [cell for cell in _samples(cells) if _stays_busy(start, cell)]
        found = (local_period(start, cell, period, reach, NO_TOKEN) for cell in places)
        votes = Counter(each for each in found if each and period < each <= _MAX_IDLE_PERIOD)
        trials = sorted(each for each, _ in votes.most_common(_MAX_TRIALS))
        common = next((each for each in trials if _COMMON_MULTIPLE % each == 0), None)
        if not (longer := next((each for each in trials if calms_many(each, cells)), common)):
            break
        period = longer
    return period


def _stays_busy(pattern: Pattern, cell: Cell) -> bool:
    """Whether something still changes near a cell much later, as it does in machinery."""
    window, step = Rect(*cell, 1, 1).grow(_BUSY_RADIUS), pattern.rule.background_period
    return any(
        pattern.advance(age, within=window) != pattern.advance(age + step, within=window)
        for age in _BUSY_AGES
    )


def _samples(cells: Pattern) -> list[Cell]:
    """Live cells from all over each quarter of the bounds."""
    x, y, width, height = cells.bounds or Rect(0, 0, 0, 0)
    quarter = Rect(x, y, width - width // 2, height - height // 2)
    quarters = (quarter.shift(dx, dy) for dx in (0, width // 2) for dy in (0, height // 2))
    found: list[Cell] = []
    for cell in (cell for each in quarters for cell in spread_over(cells.crop(each))):
        if not any(Rect(*other, 1, 1).grow(_BUSY_RADIUS).contains(cell) for other in found):
            found.append(cell)
    return found


def active_cells(
    pattern: Pattern,
    period: int | None = None,
    *,
    ships: bool = False,
    within: Pattern | tuple[int, int, int, int] | None = None,
) -> Pattern:
    """The area of the live cells that are not the same `period` generations later.

    By default that is the whole pattern's `idle_period`. Spaceships in free flight count only if
    `ships` is true. With a rectangle or an area `within`, only its surroundings are compared.

    >>> active_cells(load("pulsar") | load("r-pentomino").shift(500, 0)).population
    2
    """
    instance(pattern, Pattern, "the pattern")
    if period is None:
        period = idle_period(pattern)
    elif (period := integer(period, "the period")) < 1:
        raise ArgumentError("the period must be at least 1 generation")
    # Ships need time to get clear of a reaction, and a whole number of their own periods.
    usual = 12 if pattern.rule._wide else 4  # Bosco's commonest bug has period 6
    flight = _COMMON_MULTIPLE if _COMMON_MULTIPLE % period == 0 else math.lcm(period, usual)
    if within is not None:
        area, reach = area_of(within), 2 * (period if ships else flight) + _REACTION_RADIUS
        near = light_cone(pattern, area.bounds or Rect(0, 0, 0, 0), reach)
        return active_cells(near, period, ships=ships) & area
    return _active_cells(pattern, period, flight, ships).shift(-pattern.rule.shift_to_plane, 0)


def _active_cells(pattern: Pattern, period: int, flight: int, ships: bool) -> Pattern:
    """They are found on the plane."""
    reach = pattern.rule.range
    now, later = (each.without_marks()._off_board() for each in (pattern, pattern.advance(period)))
    if not (changed := _changed(now, later)):
        return now.mask() & (later - now).dilate(reach)  # cells may still be born near these
    if ships:
        return changed.mask()
    moved = changed
    if flight != period:
        later = pattern.advance(flight).without_marks()._off_board()
        moved |= _changed(now, later)
    # Some cells of a reaction happen to have a live cell just where a ship would have gone.
    reacting = _without_ships(moved, now, later, flight)
    return changed.mask() & reacting.dilate(_REACTION_RADIUS * reach)


def _changed(cells: Pattern, other: Pattern) -> Pattern:
    """The cells that have another state in `other`."""
    if cells.rule.states == 2:
        return cells - other
    return cells & cells._with(cells._tree.changed_in(other._tree))


def _without_ships(cells: Pattern, now: Pattern, later: Pattern, period: int) -> Pattern:
    """Take out the cells that are found again where a ship of the pattern would carry them."""
    is_as_large = now != later and now.population == later.population
    if is_as_large and now._near_origin() == later._near_origin():
        return cells - cells  # it is all one ship, of any size
    tried: set[Cell] = set()
    while cells and len(tried) < _MAX_VELOCITIES:
        # Sampled ships come first: they are likely the commonest, and leave little to shift.
        sampled = (_move(each, period) for each in _clusters_among(cells, now))
        moves = dict.fromkeys([*sampled, *_common_moves(now.rule, period)])
        if not (new := [move for move in moves if move and move not in tried]):
            break
        x = y = 0
        for dx, dy in new:
            cells, x, y = _changed(cells.shift(dx - x, dy - y), later), dx, dy
        cells = cells.shift(-x, -y)
        tried.update(new)
    return cells


def _clusters_among(cells: Pattern, pattern: Pattern) -> Iterator[Pattern]:
    for cell in spread_over(cells):
        window = Rect(*cell, 1, 1).grow(_WIDEST_SHIP * pattern.rule.range)
        yield clusters_over(pattern.crop(window), 4).at(cell)


def _move(ship: Pattern, period: int) -> Cell | None:
    """How far a cluster moves in `period`, if it is a ship whose own period divides that."""
    found = first_repeat(ship, min(period, _LONGEST_SHIP_PERIOD))
    cycle: Cycle | None = found and found[0]
    if not (cycle and cycle.moves) or period % cycle.period:
        return None
    dx, dy = (cells * (period // cycle.period) for cells in cycle.displacement)
    return dx, dy


@lru_cache(maxsize=8)
def _common_moves(rule: Rule, period: int) -> list[Cell | None]:
    """The moves of gliders and c/2 ships, if the rule has them. Samples would miss a lone one."""
    ships = [Pattern(cells, rule) for cells in (_GLIDER, _LWSS) if not rule._wide]
    turns = [Orientation.turn(quarters) for quarters in range(4)]
    return [_move(ship.transform(turn), period) for ship in ships for turn in turns]


def busiest_places(pattern: Pattern, radius: int = 2048) -> Iterator[Rect]:
    """Squares that together hold all the live cells, lazily, the densest spot first.

    Each reaches `radius` from its spot. Pass it `active_cells` to visit each reaction in turn.

    >>> places = busiest_places(load("block") | load("blinker").shift(10**9, 0))
    >>> len(list(places))
    2
    """
    rest, radius = instance(pattern, Pattern, "the pattern").mask(), count(radius, "the radius")
    while rest:
        yield (place := _densest_spot(rest, max(radius // 8, 1)).grow(radius))
        rest -= rest.crop(place)


def _densest_spot(cells: Pattern, side: int) -> Rect:
    """Narrow down to the densest pixel of ever closer pictures, as there may be 10^30 cells."""
    while True:
        box = cells.bounds
        assert box
        scale = max(0, max(box.width, box.height).bit_length() - _PICTURE_BITS)
        image = cells.render(*box[:2], (box.width >> scale) + 2, (box.height >> scale) + 2, scale)
        row, column = map(int, np.unravel_index(image.argmax(), image.shape))
        x, y = (box.x >> scale) + column << scale, (box.y >> scale) + row << scale
        spot = Rect(x, y, 1 << scale, 1 << scale)
        if spot.width <= side:
            return spot
        cells = cells.crop(spot)


def find_velocity(
    pattern: Pattern, speed: str, *, within: tuple[int, int, int, int] | None = None
) -> Velocity | None:
    """Which way most cells travel at a known speed, judged by a few small samples, or None.

    It is quick on a pattern too large to identify, and works on a puffer too.

    >>> print(find_velocity(load("glider").flip_x(), "c/4"))
    c/4 southwest
    """
    start = bare(instance(pattern, Pattern, "the pattern"))
    candidates = Velocity.parse(speed, hexagonal=start.rule.is_hexagonal, fastest=start.rule.range)
    rect = (start.bounds or Rect(0, 0, 0, 0)) if within is None else rectangle(within)
    samples: list[Rect | None] = [rect]
    if max(rect.width, rect.height) > _SAMPLE_SIDE:  # a puffer has its engine at an edge
        cells = spread_over(start.crop(rect))
        samples = [Rect(*cell, 0, 0).grow(_SAMPLE_SIDE // 2) & rect for cell in cells]
    for sample in filter(None, samples):
        [(velocity, votes)] = _votes(start, sample, candidates).most_common(1)
        if votes >= _MIN_MOVING_CELLS:
            return velocity
    return None


def _votes(pattern: Pattern, sample: Rect, candidates: list[Velocity]) -> Counter[Velocity]:
    """How often a live cell of the sample is found again, with its neighbours, at each velocity."""
    period = candidates[0].period
    multiples = min(max(_LONGEST_MULTIPLE // period, 1), _MAX_MULTIPLES)
    later = light_cone(pattern, sample, 2 * multiples * period)
    window, votes = sample.grow(1), Counter[Velocity]()
    before = pattern.to_states(window)

    def recurring(dx: int, dy: int) -> NDArray[np.bool_]:
        same = before == later.to_states(window.shift(dx, dy))
        return np.asarray(sliding_window_view(same, (3, 3)).all(axis=(2, 3)))

    for multiple in range(1, multiples + 1):
        later = later.advance(period)
        moving = (before[1:-1, 1:-1] > 0) & ~recurring(0, 0)
        for each in candidates:
            votes[each] += int((moving & recurring(each.dx * multiple, each.dy * multiple)).sum())
    return votes
