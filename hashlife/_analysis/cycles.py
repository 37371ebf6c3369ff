"""Exact repeats: finding a period of up to n generations in about 2√n steps."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from .._geometry import Rect
from .runner import Runner

if TYPE_CHECKING:
    from .._pattern import Pattern


@dataclass(frozen=True)
class Cycle:
    """`phase` comes back every `period` generations and no sooner, moved by `displacement`."""

    phase: Pattern
    period: int
    displacement: tuple[int, int]

    @property
    def moves(self) -> bool:
        return any(self.displacement)

    def at(self, generation: int, run: Runner) -> Pattern:
        """The cells at any generation, even an earlier one, had the cycle always been running."""
        laps, rest = divmod(generation - self.phase.generation, self.period)
        dx, dy = self.displacement
        pattern = run(self.phase, rest)
        return pattern.shift(laps * dx, laps * dy) if laps and self.moves else pattern


def open_axes(pattern: Pattern) -> tuple[bool, bool]:
    """Whether the board goes on for ever along x, and along y. Nothing can travel on the others."""
    board = pattern.rule.board
    return (True, True) if board is None else (board.width == 0, board.height == 0)


def beat(pattern: Pattern) -> int:
    """2 under a rule whose background flashes, else 1. Every period is a multiple of this."""
    return len(pattern.rule._tables(0))


def cycle_between(earlier: Pattern, later: Pattern, run: Runner) -> Cycle | None:
    """The cycle of `earlier`, if `later` happens to be a repeat of it."""
    return _Repeats(run, None).cycle_between(earlier, later)


def find_cycle(
    pattern: Pattern, reach: int, run: Runner, window: Rect | None = None
) -> tuple[Cycle | None, list[int]]:
    """The cycle that `pattern` is in, if its period is at most `reach`.

    With a `window`, only the cells inside it count, and they must repeat in place. Also returns the
    populations seen on the way, which are `stride_for(reach)` generations apart.

    This is Shanks's method. Take `stride` baby steps of one generation, then giant steps of
    `stride`: every lag is the distance from some baby step to some giant step.

        generation   0 1 2 3 4 . . . 8 . . . 12 . . . 16      a period of 10 shows as 12 = 2
                     b b b b G       G       G        G
    """
    repeats = _Repeats(run, window)
    stride = stride_for(reach)
    # Holding on to the baby steps would fill the memory, so each is known by its outline, and is
    # only made again, to be hashed, when a later step has the same outline.
    babies: defaultdict[Hashable, list[int]] = defaultdict(list)
    baby_hash = cache(lambda age: hash(repeats.shape(run(pattern, age))))
    populations = []
    for age, now in _walk(pattern, stride, reach, run):
        outline = repeats.outline(now)
        if alike := babies.get(outline):
            wanted = hash(repeats.shape(now))
            for twin in (baby for baby in reversed(alike) if baby_hash(baby) == wanted):
                if cycle := repeats.cycle_between(run(pattern, twin), now):
                    return cycle, populations
        if age < stride:
            babies[outline].append(age)
        if age % stride == 0:
            populations.append(now.population)
    return None, populations


def stride_for(reach: int) -> int:
    """The length of a giant step: a power of two, which is the engine's cheapest jump."""
    return 1 << math.isqrt(reach - 1).bit_length()


def _walk(pattern: Pattern, stride: int, reach: int, run: Runner) -> Iterator[tuple[int, Pattern]]:
    age = 0
    yield age, pattern
    while age < reach:
        step = 1 if age < stride else stride
        age, pattern = age + step, run(pattern, step)
        yield age, pattern


@dataclass(frozen=True)
class _Repeats:
    """What counts as a repeat: the same cells on the same background, wherever they have gone."""

    run: Runner
    window: Rect | None

    def outline(self, pattern: Pattern) -> Hashable:
        """A cheap summary on which repeats agree."""
        seen = self._seen(pattern)
        size = seen.bounds[2:] if seen.bounds else None
        return seen.population, size, pattern.generation % beat(pattern)

    def shape(self, pattern: Pattern) -> Pattern:
        """A pattern that is equal for repeats, and only for them if their outlines agree."""
        x, y = self._corner(pattern)
        return self._seen(pattern).shift(-x, -y)

    def cycle_between(self, earlier: Pattern, later: Pattern) -> Cycle | None:
        if not self._match(earlier, later):
            return None
        # The least period divides the lag, so take out every prime factor that can be spared.
        period = later.generation - earlier.generation
        for prime in _prime_factors(period):
            while period % prime == 0:
                sooner = self.run(earlier, period // prime)
                if not self._match(earlier, sooner):
                    break
                period, later = period // prime, sooner
        (x0, y0), (x1, y1) = self._corner(earlier), self._corner(later)
        return Cycle(earlier, period, (x1 - x0, y1 - y0))

    def _match(self, one: Pattern, other: Pattern) -> bool:
        return self.outline(one) == self.outline(other) and self.shape(one) == self.shape(other)

    def _seen(self, pattern: Pattern) -> Pattern:
        return pattern.crop(self.window) if self.window else pattern

    def _corner(self, pattern: Pattern) -> tuple[int, int]:
        """Where the pattern is, along the axes on which it is free to move."""
        box = pattern.bounds
        if self.window or box is None:
            return 0, 0
        along_x, along_y = open_axes(pattern)
        return box.x if along_x else 0, box.y if along_y else 0


def _prime_factors(number: int) -> Iterator[int]:
    prime = 2
    while prime * prime <= number:
        if number % prime == 0:
            yield prime
            while number % prime == 0:
                number //= prime
        prime += 1
    if number > 1:
        yield number
