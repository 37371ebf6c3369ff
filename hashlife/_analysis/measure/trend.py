"""How a population grows in the long run: as a power, as a logarithm, or in teeth.

All of this is inferred from samples. The pattern is followed for as long as its tree stays small.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..._pattern import Pattern
from ..growth import Growth, Law
from ..marks import live_cells
from .engines import describe_linear

_SAMPLES = 8  # in each doubling of the age
_FIRST_AGE = 64
_SETTLED_DOUBLINGS = 12  # after which the early ones no longer disturb an exponent
_MAX_NODES = 3000  # in a tree that is cheap to follow
_LONGEST_REPLICATION, _LARGEST_REPLICATOR = 256, 1000
_LAW_AGE, _LAW_STRIDE = 2**14, 64
_SHORTEST_WATCH = 2**18  # generations, before a rise that is slow or uneven counts as growth
_PHASES = 120  # the least population of so many in a row varies little with the starting phase


class _Sample(NamedTuple):
    age: int
    population: int
    pattern: Pattern


def describe_growth(start: Pattern, searched: int, limit: int) -> tuple[Growth, int]:
    """How a pattern grows that was seen to for `searched` generations, and how far it was run."""
    if period := _replication(start):
        return Growth(kind="replicator", period=period), searched
    samples = list(_watch(start, searched, limit))
    seen = max(searched, samples[-1].age)
    if low := _sawtooth_floor(samples):
        return Growth(kind="sawtooth", low_population=low), seen
    # Ships in step make the population swing widely, so add up the samples of each doubling.
    populations = [sample.population for sample in reversed(samples[1:])]
    totals = [sum(populations[n : n + _SAMPLES]) for n in range(0, len(populations), _SAMPLES)]
    apart = 2 if len(totals) > _SETTLED_DOUBLINGS else 1
    exponent = _exponent(totals[2 * apart :: -apart], 2**apart)
    if exponent and 0.5 < exponent < 1.5 and (found := _by_law(samples, limit)):
        return found, seen
    return Growth(kind="power", exponent=exponent), seen


def slow_growth(start: Pattern, limit: int) -> Growth | None:
    """The growth of a pattern that neither settled nor grew steadily, if it seems unbounded."""
    if limit < _SHORTEST_WATCH:
        return None
    if period := _replication(start):
        return Growth(kind="replicator", period=period)
    samples = list(_watch(start, limit, limit))
    if low := _sawtooth_floor(samples):
        return Growth(kind="sawtooth", low_population=low)
    floors = [_least_nearby(sample.pattern) for sample in samples[:: -2 * _SAMPLES][4::-1]]
    if not all(before < after for before, after in pairwise(floors)):
        return None
    # A logarithm gains the same each time that the age is multiplied, which is an exponent of 0.
    exponent = _exponent(floors[::2], 16)
    if exponent is None or exponent < -0.2:
        return None
    return Growth(kind="logarithmic") if exponent < 0.2 else Growth(kind="power", exponent=exponent)


def _watch(start: Pattern, least: int, most: int) -> Iterator[_Sample]:
    """Samples to a power of two: at least up to `least`, and on to `most` while that is cheap."""
    least = max(least, 8 * _SAMPLES)  # for three doublings
    age = min(_FIRST_AGE, 1 << least.bit_length() >> 4)
    now, nodes = start.advance(age), 0
    yield _sample(now, age)
    while 2 * age <= max(least, most):
        before, nodes = nodes, _nodes(now) if 4 * age > least else 0
        # The tree of chaos grows with its population, and that of a machine far more slowly.
        if 2 * age > least and (2 * nodes > 3 * before or nodes > _MAX_NODES):
            return
        for n in range(1, _SAMPLES + 1):
            now = now.advance(age // _SAMPLES)
            yield _sample(now, age + n * age // _SAMPLES)
        age *= 2


def _sample(pattern: Pattern, age: int) -> _Sample:
    return _Sample(age, live_cells(pattern).population, pattern)


def _nodes(pattern: Pattern) -> int:
    leaves, levels = pattern._tree.bits.levels()
    return len(leaves) + sum(map(len, levels))


def _exponent(populations: list[int], factor: int) -> float | None:
    """From populations at three ages, each `factor` times the last. A constant term drops out."""
    first, second, third = populations
    if not first < second < third:
        return None
    exponent = (math.log(third - second) - math.log(second - first)) / math.log(factor)
    # Area grows at most quadratically, so a higher exponent cannot last.
    return min(round(exponent, 1) + 0.0, 2.0)


def _by_law(samples: list[_Sample], limit: int) -> Growth | None:
    """Linear growth, if the population obeys a law. It may start late, and have a long period."""
    early, last = next((each for each in samples if each.age >= _LAW_AGE), samples[-1]), samples[-1]
    tries = [(early, 96), (early, 768)]
    if 2 * last.age > limit and _nodes(last.pattern) <= _MAX_NODES:
        tries.append((last, 3072))
    for (_, _, old), steps in tries:
        now, populations = old, [old.population]
        for _ in range(min(steps, limit // _LAW_STRIDE)):
            populations.append((now := now.advance(_LAW_STRIDE)).population)
        law = _law_in_each_phase(populations)
        if law and law.holds(old, limit):
            return describe_linear(old, law.lag)
    return None


def _law_in_each_phase(populations: list[int]) -> Law | None:
    """Unlike `linear_law`, the gain may depend on the phase, as when all ships are in step."""
    for lag in range(1, len(populations) // 3 + 1):
        gain = populations[lag] - populations[0]
        threes = zip(populations, populations[lag:], populations[2 * lag :], strict=False)
        if gain > 0 and all(second - first == third - second for first, second, third in threes):
            return Law(lag * _LAW_STRIDE, gain)
    return None


def _replication(start: Pattern) -> int | None:
    """The first age at which there are only copies of it, if so again at each of six doublings."""
    seed = live_cells(start)
    if seed.population > _LARGEST_REPLICATOR:
        return None

    def is_copied(later: Pattern) -> bool:
        cells = live_cells(later)
        if cells.population <= seed.population or cells.population % seed.population:
            return False
        copies = cells.find(seed, margin=0)
        return copies.pattern == cells and copies.count * seed.population == cells.population

    now = start
    for age in range(1, _LONGEST_REPLICATION + 1):
        if (now := now.advance(1)).population > 16 * _LARGEST_REPLICATOR:
            break
        is_few = now.population <= 9 * start.population
        if is_few and is_copied(now) and all(is_copied(start.advance(age << n)) for n in range(7)):
            return age
    return None


def _sawtooth_floor(samples: list[_Sample]) -> int | None:
    """The least population between the last teeth, if they rise while the troughs do not."""
    ages, populations = [each.age for each in samples], [each.population for each in samples]
    troughs, peak = [], 0
    for n in range(1, len(samples) - 1):
        before, population, after = populations[n - 1 : n + 2]
        peak = max(peak, before)
        if before > population <= after and 3 * population < 2 * peak:
            troughs.append(n)
            peak = 0
    if not troughs or 64 * ages[troughs[-1]] < ages[-1]:
        return None
    # Teeth may be far apart or close together, so compare two that differ enough in age.
    recent = (n for n in troughs if 4 * ages[n] >= ages[troughs[-1]])
    late = min(recent, key=populations.__getitem__)
    if not (early := max((n for n in troughs if 4 * ages[n] <= ages[late]), default=0)):
        return None
    old_peak, new_peak = max(populations[:early]), max(populations[:late])
    old_low, low = (_lowest_between(samples[n - 1], samples[n + 1]) for n in (early, late))
    is_sawtooth = 2 * new_peak > 3 * old_peak and 4 * low < new_peak and 2 * low < 3 * old_low
    return low if is_sawtooth else None


def _lowest_between(first: _Sample, last: _Sample) -> int:
    """Close in on the bottom of a trough."""
    while True:
        step, samples = 1 << max(0, (last.age - first.age).bit_length() - 5), [first]
        while (latest := samples[-1]).age < last.age:
            samples.append(_sample(latest.pattern.advance(step), latest.age + step))
        n = min(range(len(samples)), key=lambda n: samples[n].population)
        if step == 1:
            return samples[n].population
        first, last = samples[max(n - 1, 0)], samples[min(n + 1, len(samples) - 1)]


def _least_nearby(pattern: Pattern) -> int:
    return min(live_cells(pattern := pattern.advance(1)).population for _ in range(_PHASES))
