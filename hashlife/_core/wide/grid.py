"""`Grid`: cells as tiles of bytes, on the plane or a board, with tiles added as they are needed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial, reduce
from itertools import product
from operator import or_
from typing import Any, NamedTuple

import numpy as np

from ..._errors import MemoryLimitError
from ..._geometry import Cell, Rect
from ..._rules import Board
from ..._rules.wide import Spans, WideStep
from ..._util.progress import ProgressToken
from ..cells import Cells
from ..codegen.stencils import cheapest_stencil
from ..jit.decorators import Numbers
from ..jit.intrinsics import SUMMED_LANES
from ..machine import usable_processors
from ..states import StateTree
from ..store.store import STORE, Allocation
from ..threads import YIELD_PROCESSOR, in_background, in_parallel
from ..tree import Tree
from .stepper import (
    ABANDONED,
    BOTTOM,
    FINISHED,
    LAST_TICKET,
    LEFT,
    MISSING,
    PAD,
    PLAN,
    RIGHT,
    SIGNALS,
    TAPS_AT_ONCE,
    TILE,
    TOP,
    WALL,
    Bytes,
    step_tiles,
)

_SMALLEST_TILE, _LARGEST_TILE, _TILE_TO_RANGE = 256, 1024, 4
_LOOK_AHEAD = 16  # cells. Tiles are added a little before they are needed.
_FEW_TILES = 16
_WORK_FOR_A_THREAD = 40_000  # changing cells
_LONG_GENERATION = 1 << 28  # cells times taps. A longer one can be cancelled midway.
_UNCOUNTED_SHARE = 1 / 64  # of the memory limit. Telling the store takes a lock.


class _Axis(NamedTuple):
    """Cuts the plane into tiles of one side, or a board into equal ones of at most that side."""

    side: int
    length: int  # 0 on the plane
    wraps: bool

    @property
    def tiles(self) -> int:
        return -(-self.length // self.side)

    def start(self, index: int) -> int:
        if not self.length:
            return index * self.side
        return -(-index * self.length // self.tiles) - self.length // 2

    def tile_at(self, place: int) -> int:
        if not self.length:
            return place // self.side
        return (place + self.length // 2) * self.tiles // self.length

    def beside(self, index: int, step: int) -> int | None:
        """None beyond a wall."""
        if not self.length or 0 <= index + step < self.tiles:
            return index + step
        return (index + step) % self.tiles if self.wraps else None


class _Program(NamedTuple):
    """A rule as `step_tiles` takes it."""

    plans: Numbers
    values: Numbers  # empty if only state 1 counts
    directions: Numbers
    taps: Numbers
    spans: Numbers


def tile_side(step: WideStep) -> int:
    wanted = 1 << (_TILE_TO_RANGE * step.neighbourhood.range - 1).bit_length()
    return min(max(wanted, _SMALLEST_TILE), _LARGEST_TILE)


def _pitch(step: WideStep) -> int:
    return tile_side(step) + 2 * (step.neighbourhood.range + PAD) + SUMMED_LANES


@lru_cache(maxsize=16)
def _program(steps: tuple[WideStep, ...]) -> _Program:
    step, (least, most) = steps[0], steps[0].counts
    kind = np.uint16 if most - least < 0xFFFF else np.uint32
    directions, tap_lists = cheapest_stencil(step.neighbourhood)
    longest = -(-max(map(len, tap_lists)) // TAPS_AT_ONCE) * TAPS_AT_ONCE
    taps = np.zeros((len(tap_lists), longest, 2), np.int64)
    for own, (dx, dy, factor) in zip(taps, (each.T for each in tap_lists), strict=True):
        own[: len(dx)] = np.column_stack((dy * _pitch(step) + dx, factor))

    def possible(spans: Spans) -> list[tuple[int, int]]:
        clipped = ((max(first, least), min(last, most)) for first, last in spans)
        return [(a, b - a) for a, b in clipped if a <= b] or [(most + 1, 0)]

    lists = [possible(spans) for each in steps for spans in (each.birth, each.survival)]
    longest = max(map(len, lists))
    spans = np.array([each + each[-1:] * (longest - len(each)) for each in lists])
    is_plain = step.values[1] == 1 and not any(step.values[2:])
    return _Program(
        np.array([(step.neighbourhood.range, len(step.values), YIELD_PROCESSOR)], PLAN),
        np.array(() if is_plain else step.values, np.int64).astype(kind),
        np.array(directions, np.int64),
        taps,
        spans.astype(kind).reshape(len(steps), 2, longest, 2),
    )


class Grid(Allocation):
    """Use it in a `with`, since its memory counts against the limit."""

    def __init__(self, steps: tuple[WideStep, ...], board: Board | None) -> None:
        self.age = 0
        self._step, self._program, self._side = steps[0], _program(steps), tile_side(steps[0])
        width, height, wraps = board[:3] if board else (0, 0, False)
        self._across, self._down = (_Axis(self._side, each, wraps) for each in (width, height))
        self._numbers: dict[Cell, int] = {}  # by column and row
        self._places: list[Cell] = [(0, 0)]
        self._tiles = np.zeros(1, TILE)
        self._buffers = np.zeros((2, 1, self._side, self._side), np.uint8)
        self._scratches: list[tuple[Numbers, Numbers, Bytes]] = []

    @property
    def tile_count(self) -> int:
        return len(self._numbers)

    @property
    def changing_cells(self) -> int:
        """About how many. With none, every second generation is the same."""
        boxes = self._changed
        return int(((boxes[:, RIGHT] - boxes[:, LEFT]) * (boxes[:, BOTTOM] - boxes[:, TOP])).sum())

    @property
    def _changed(self) -> Numbers:
        return self._tiles["changed"][: len(self._places), self.age & 1]

    def load(self, cells: Cells, token: ProgressToken) -> None:
        self._make_room(cells.population // self._side**2, token)
        for place, part in self._parts(cells):
            token.check()
            box, area, number = part.bounds, self._area(place), self._add(place, token)
            assert box
            x, y = box.x - area.x, box.y - area.y
            states = part.render_states(*box, 0)[0]
            self._buffers[0, number, y : y + box.height, x : x + box.width] = states
            self._tiles["changed"][number, 0] = x, y, x + box.width, y + box.height

    def run(self, generations: int, token: ProgressToken) -> int:
        """Take up to so many steps, until the cells need more tiles. Return the number taken.

        After an exception, the grid is of no further use.
        """
        self._add_tiles_near_changes(token)
        count, signals = self.tile_count, np.zeros(SIGNALS, np.int64)
        signals[LAST_TICKET] = generations * count
        wanted = 1 + self.changing_cells // _WORK_FOR_A_THREAD
        threads = min(wanted, count, len(STORE.heap.scratches), _processors())
        while len(self._scratches) < threads:
            self._scratches.append(self._new_scratch())
        shared = self._buffers, self._tiles[: count + 1], self.age, signals, *self._program
        work = partial(in_parallel, threads, lambda n: step_tiles(*shared, *self._scratches[n]))
        if count * self._side**2 * self._program.taps.shape[1] < _LONG_GENERATION:
            work()
        else:
            try:
                in_background(work, token.check)
            finally:
                signals[ABANDONED] = 1
        self.age += (done := int(signals[FINISHED]) // count)
        return done

    def cells(self) -> Cells:
        kind: Any = Tree if len(self._step.values) == 2 else StateTree
        make = kind.from_array if kind is Tree else kind.from_states
        parts = [kind.of_bits(Tree.empty())]
        for place, number in self._numbers.items():
            states, (x, y, _, _) = self._buffers[self.age & 1, number], self._area(place)
            if len(rows := np.flatnonzero(states.max(axis=1))):
                states = states[rows[0] : rows[-1] + 1]
                columns = np.flatnonzero(states.max(axis=0))
                states = states[:, columns[0] : columns[-1] + 1]
                parts.append(make(states, x + int(columns[0]), y + int(rows[0])))
        whole: Cells = reduce(or_, parts)
        return whole

    def _area(self, place: Cell) -> Rect:
        (column, row), across, down = place, self._across.start, self._down.start
        return Rect(across(column), down(row), 0, 0)._replace(
            width=across(column + 1) - across(column), height=down(row + 1) - down(row)
        )

    def _parts(self, cells: Cells) -> Iterator[tuple[Cell, Cells]]:
        """The cells of each tile that has any, by cutting the pattern in halves."""
        waiting = [cells]
        while waiting:
            if not (box := (part := waiting.pop()).bounds):
                continue
            left, right = self._across.tile_at(box.x), self._across.tile_at(box.right - 1)
            top, bottom = self._down.tile_at(box.y), self._down.tile_at(box.bottom - 1)
            if (left, top) == (right, bottom):
                yield (left, top), part
            elif right - left >= bottom - top:
                cut = self._across.start((left + right + 1) // 2)
                waiting += (
                    part.crop(box._replace(width=cut - box.x)),
                    part.crop(box._replace(x=cut)),
                )
            else:
                cut = self._down.start((top + bottom + 1) // 2)
                waiting += (
                    part.crop(box._replace(height=cut - box.y)),
                    part.crop(box._replace(y=cut)),
                )

    def _add(self, place: Cell, token: ProgressToken) -> int:
        self._make_room(number := len(self._places), token)
        self._numbers[place] = number
        self._places.append(place)
        x, y, width, height = self._area(place)
        x, y = x - self._across.start(0), y - self._down.start(0)  # as in Golly, from the corner
        tile, neighbours = self._tiles[number], self._tiles["neighbours"]
        tile["width"], tile["height"], tile["parity"] = width, height, (x + y) & 1
        for row, column in product(range(3), repeat=2):
            beside = self._beside(place, row, column)
            other = self._numbers.get(beside, MISSING) if beside else WALL
            neighbours[number, row, column] = other
            if other > 0:
                neighbours[other, 2 - row, 2 - column] = number
        return number

    def _beside(self, place: Cell, row: int, column: int) -> Cell | None:
        x, y = self._across.beside(place[0], column - 1), self._down.beside(place[1], row - 1)
        return None if x is None or y is None else (x, y)

    def _add_tiles_near_changes(self, token: ProgressToken) -> None:
        boxes, tiles = self._changed, self._tiles[: len(self._places)]
        reach, changes = self._step.neighbourhood.range + _LOOK_AHEAD, boxes[:, BOTTOM] > 0
        rows = boxes[:, TOP] < reach, changes, boxes[:, BOTTOM] + reach > tiles["height"]
        columns = boxes[:, LEFT] < reach, changes, boxes[:, RIGHT] + reach > tiles["width"]
        near = (np.array(rows) & changes).T[:, :, None] & np.array(columns).T[:, None, :]
        for number, row, column in np.argwhere(near & (tiles["neighbours"] == MISSING)).tolist():
            place = self._beside(self._places[number], row, column)
            if place and place not in self._numbers:
                self._add(place, token)

    def _make_room(self, last: int, token: ProgressToken) -> None:
        if last < (room := len(self._tiles)):
            return
        more = max(_FEW_TILES, last + last // 2 + 1)
        size = 2 * (more + room) * self._side**2
        if size > STORE.limit:
            raise MemoryLimitError(
                f"the cells cover too much ground for the memory limit of {STORE.limit >> 20:,} MB"
            )
        if size > _UNCOUNTED_SHARE * STORE.limit:
            STORE.write(partial(STORE.allocate, self, size), token.check)
        tiles, buffers = np.zeros(more, TILE), np.zeros((2, more, self._side, self._side), np.uint8)
        tiles[:room], buffers[:, 1 : len(self._places)] = (
            self._tiles,
            self._buffers[:, 1 : len(self._places)],
        )
        self._tiles, self._buffers = tiles, buffers

    def _new_scratch(self) -> tuple[Numbers, Numbers, Bytes]:
        pitch, kind = _pitch(self._step), self._program.spans.dtype
        rows = np.empty((len(self._program.directions) + 1, 3, pitch), kind)
        return np.empty(pitch * pitch, kind), rows, np.empty((2, pitch), np.uint8)


_processors = lru_cache(maxsize=1)(usable_processors)
