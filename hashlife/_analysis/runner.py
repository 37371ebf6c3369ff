"""The one place where a search advances patterns, so that all of it can be watched and stopped."""

from __future__ import annotations

import math
from collections.abc import Callable
from threading import Event
from typing import TYPE_CHECKING

from .._errors import Cancelled

if TYPE_CHECKING:
    from .._pattern import Pattern


class Runner:
    """`run(pattern, n)` advances a pattern, for a search that may go on to generation `last`."""

    def __init__(
        self,
        last: int,
        progress: Callable[[float], object] | None,
        cancel: Event | Callable[[], bool] | None,
    ) -> None:
        self._last = last
        self._progress = progress
        self._cancelled = cancel if cancel is None or callable(cancel) else cancel.is_set
        self._percent = -1

    def __call__(self, pattern: Pattern, generations: int) -> Pattern:
        if self._cancelled and self._cancelled():
            raise Cancelled("the analysis was cancelled")
        later = pattern.advance(generations, cancel=self._cancelled)
        # The search multiplies its reach as it goes, so progress is on a logarithmic scale.
        self._report(min(99, int(100 * math.log(later.generation + 1, self._last + 2))))
        return later

    def finish(self) -> None:
        self._report(100)

    def _report(self, percent: int) -> None:
        if self._progress and percent > self._percent:
            self._percent = percent
            self._progress(percent / 100)
