"""Trying a piece in the places, phases and orientations near its own."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from ..._pattern import Pattern
from ..._util.arguments import count, generation_limit, instance
from ..._util.progress import Progress, ProgressToken
from ..._velocity import Velocity
from ..census.clusters import small_parts
from ..identify import identify
from .outcome import Outcome, judge
from .trial import Trial

_MAX_PLACEMENTS, _FARTHEST = 1500, 5  # by default
_LONGEST_PERIOD = 160  # with which the eight places around can still be tried in every phase
_GROWTH_AGES = 30, 64  # these tell one period from another, and from a gun
_MAX_GAINED, _MAX_DEBRIS = 80, 40  # cells: during a clean reaction, and after it


def placements(
    piece: Pattern, radius: int | None = None, *, orientations: bool | None = None
) -> Iterator[Pattern]:
    """The piece in each phase, and shifted by up to `radius` in x and y. The nearest come first.

    A piece has phases if it has a period of up to 160. By default, only a still life or an
    oscillator is also turned and reflected, since a ship or a gun has been aimed. The default
    radius is up to 5, and gives at most 1,500 placements.

    >>> len(list(placements(load("glider"), 1)))
    36
    """
    rule = instance(piece, Pattern, "the piece").rule
    free = piece._off_board()
    found = identify(free, _LONGEST_PERIOD)
    period = 1 if found.kind == "methuselah" else found.period or 1
    shapes = [free.advance(age) for age in range(0, period, rule.background_period)]
    if orientations is None:
        stays = found.kind in ("still life", "oscillator")
        orientations = stays and len(rule.orientations) * len(shapes) <= _LONGEST_PERIOD
    if orientations and (box := free.bounds):
        shapes = _in_every_orientation(shapes, *box.centre)
    if radius is None:
        radii = range(_FARTHEST, 0, -1)
        radius = next((r for r in radii if (2 * r + 1) ** 2 * len(shapes) <= _MAX_PLACEMENTS), 1)
    shifts = range(-count(radius, "the radius"), radius + 1)
    allowed = (shift for shift in product(shifts, repeat=2) if rule._allows_shift(*shift))
    nearest_first = sorted(allowed, key=lambda d: d[0] ** 2 + d[1] ** 2)
    for (dx, dy), shape in product(nearest_first, shapes):
        yield shape.shift(dx - rule.shift_to_plane, dy).replace(generation=piece.generation)


def _in_every_orientation(shapes: list[Pattern], x: int, y: int) -> list[Pattern]:
    """The distinct orientations of the shapes. The turned ones are centred on (x, y)."""
    distinct: dict[Pattern, Pattern] = {}
    for shape in shapes:
        distinct.setdefault(shape._near_origin(), shape)
    for turned in (each for shape in shapes for each in shape.orientations()):
        if box := turned.bounds:
            dx, dy = x - box.width // 2, y - box.height // 2
            dx -= not turned.rule._allows_shift(dx, dy)
            distinct.setdefault(turned, turned.shift(dx, dy))
    return list(distinct.values())


class _Signature(NamedTuple):
    """Trials with equal signatures are assumed to end alike. An outcome takes 20 times longer."""

    survives: bool
    cells_left: int
    shapes: frozenset[tuple[Pattern, int]]
    growth: tuple[int, ...]
    ships: tuple[Velocity, ...]


def clean_outcomes(
    pieces: Iterable[Pattern],
    target: Pattern,
    max_generations: int | None = None,
    *,
    mode: str = "or",
    progress: Progress | None = None,
) -> list[Outcome]:
    """The distinct outcomes in which a piece meets the target and leaves little, the tidiest first.

    Each is that of the first piece to give it. If the piece survives in any, only those are kept.
    This is a quick survey, which skips trials that look alike. `collide` judges each in full.

    >>> [best, *_] = clean_outcomes(placements(load("eater-1").shift(9, 9)), load("glider"))
    >>> best.survives, best.counts
    (True, {'xs7_178c': 1})
    """
    pieces, token = list(pieces), ProgressToken(progress)
    instance(target, Pattern, "the target")
    if not pieces:
        return []
    horizon = generation_limit(max_generations, Trial(pieces[0], target, mode).horizon)
    distinct: dict[_Signature, Trial] = {}
    for number, piece in enumerate(pieces):
        token.report(number / len(pieces) / 2)
        if signature := _signature(trial := Trial(piece, target, mode), horizon):
            distinct.setdefault(signature, trial)

    wanted = [each for each in distinct if each.survives] or [*distinct]
    found: dict[object, Outcome] = {}
    for number, signature in enumerate(sorted(wanted, key=lambda each: each.cells_left)):
        token.report((1 + number / len(wanted)) / 2)
        if _is_clean(outcome := judge(distinct[signature], horizon)):
            found.setdefault(_essentials(outcome), outcome)
    token.finish()
    return sorted(found.values(), key=_untidiness)


def _signature(trial: Trial, horizon: int) -> _Signature | None:
    """None if the piece misses the target, or leaves too much debris."""
    ages = (1 << power for power in range(6, horizon.bit_length()))
    if trial.piece & trial.target or any(trial.cells_gained(age) > _MAX_GAINED for age in ages):
        return None
    effect = trial.effect(horizon)
    if not effect.touches:
        return None
    ships, ash = effect.ships_and_ash
    if ash.population > _MAX_DEBRIS:
        return None
    shapes = Counter(part.canonical() for part in small_parts(ash, ash.rule.range))
    gain = trial.cells_gained(horizon)
    growth = tuple(trial.cells_gained(horizon + later) - gain for later in _GROWTH_AGES)
    return _Signature(
        effect.survives, effect.debris.population, frozenset(shapes.items()), growth, ships
    )


def _is_clean(outcome: Outcome) -> bool:
    if outcome.kind == "large":
        return not outcome.debris or bool(outcome.new)
    return outcome.is_final


def _essentials(outcome: Outcome) -> object:
    objects = outcome.counts if outcome.kind == "settled" else outcome.new
    left = outcome.population if objects is None else frozenset(objects.items())
    lost = outcome.lost if outcome.kind == "large" else 0
    return outcome.kind, outcome.period, left, lost, outcome.survives, outcome.ships


def _untidiness(outcome: Outcome) -> tuple[bool, int, int]:
    return outcome.kind == "gun", outcome.debris.population, outcome.period or 0
