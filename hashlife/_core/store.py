"""The one store of squares that all patterns share, and its memory limit.

Two locks guard it. `writing` is for adding squares, and `reading` for counting or drawing them,
so a pattern can be drawn during a jump. A collection changes every id and takes both: an id is
good only until its holder lets go of the lock, unless it is in a `Root` or a `Holder`.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import psutil

from .._errors import MemoryLimitError
from .collector import find_in_use, slide
from .hashing import intern_all
from .layout import BATCH, DESK, LEAF, NODE, Heap, Ids, Records, Rows
from .memory import Reservation
from .pool import Pool
from .threads import Crew, FairLock, processor_count, uninterrupted

Outcome = TypeVar("Outcome")

SMALLEST_LIMIT = 1 << 20
_MEMORY_PER_THREAD = 1 << 20  # at least; about half goes on its desk and its overshoot
_FIRST_CAPACITY = 1 << 14
_FULL = 0.85  # of the limit; growing by less than the rest would not repay a new index
_ROOMY = 0.5  # a collection that leaves more than this in use has to drop the results too


class Root:
    """A square that outlives collections. Equal squares of one level share a Root."""

    __slots__ = ("__weakref__", "id", "level")

    def __init__(self, square: int, level: int) -> None:
        self.id, self.level = square, level


class Holder(Protocol):
    """Paused work, whose ids a collection must keep and renumber."""

    stack_bytes: int

    def held_ids(self) -> list[Ids]: ...


class _OutOfRoom(Exception):
    """An operation needs a collection, which would spoil the ids that it is working with."""


class Store:
    def __init__(self) -> None:
        self._start_afresh_after_fork()
        self.holders: set[Holder] = set()
        self.collections = 0
        self._roots: WeakValueDictionary[tuple[int, int], Root] = WeakValueDictionary()
        # Beside its record, a node may come to need an earlier memo, a census and a queue entry.
        self._pools = (Pool(0, NODE, 8 + 8 + 4, 9 * BATCH), Pool(1, LEAF, 0, 8 * BATCH))
        self._wanted_threads = processor_count()
        self._reserve(psutil.virtual_memory().total // 2)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._lock_for_fork,
                after_in_parent=self._unlock_after_fork,
                after_in_child=self._start_afresh_after_fork,
            )

    def root(self, square: int, level: int) -> Root:
        """Keep a square. Call it under `writing`."""
        return self._roots.setdefault((square, level), Root(square, level))

    def used(self) -> int:
        """Bytes that count against the limit, garbage included."""
        return self._overhead + int(self._cost([pool.top for pool in self._pools]))

    def configure(self, limit: int | None, threads: int | None) -> None:
        with self.writing.turn():
            self._wanted_threads = threads or self._wanted_threads
            limit = limit or self.limit
            room = _FULL * (limit - self._overhead_for(self._threads_within(limit)))
            for keep_results in (True, False):
                if self.used() - self._overhead > room:
                    self.collect(keep_results)
            if self.used() - self._overhead > room:
                raise self._too_small(limit)
            with self.reading, uninterrupted():
                self._reserve(limit)

    # Adding squares from Python.

    def write(self, operation: Callable[[], Outcome]) -> Outcome:
        """Run an operation that adds squares. If they don't fit, collect and run it again."""
        with self.writing.turn():
            for keep_results in (True, False, None):
                try:
                    return operation()
                except _OutOfRoom:
                    if keep_results is not None:
                        self.collect(keep_results)
            raise self._too_small(self.limit)

    def make_room(self, nodes: int = 0) -> None:
        """See that this much can be added. For use inside `write`."""
        if not self.grow(nodes):
            raise _OutOfRoom
        while self.index_some():
            pass

    def join(self, children: Ids) -> Ids:
        """The nodes with these children, given in fours. For use inside `write`."""
        squares = np.zeros(children.size // 4, NODE)
        squares["children"] = children.reshape(-1, 4)
        return self._intern(self._pools[0], squares)

    def add_leaves(self, rows: Rows) -> Ids:
        """The leaves with these rows. For use inside `write`."""
        return self._intern(
            self._pools[1], np.ascontiguousarray(rows, np.uint32).view(LEAF).ravel()
        )

    def _intern(self, pool: Pool, squares: Records) -> Ids:
        ids, done = np.empty(len(squares), np.uint32), 0
        while done < len(squares):
            self.make_room()
            done += intern_all(pool.table, squares[done:], ids[done:], self.heap.desks)
        return ids

    # Growing and collecting, all under `writing`.

    def grow(self, nodes: int = 0) -> bool:
        """Fit the capacities to what is stored and this much more; False if the limit is too low."""
        sizes = [self._pools[0].top + nodes, self._pools[1].top]
        capacities = [self.heap.nodes.capacity, self.heap.leaves.capacity]
        if sizes[0] <= capacities[0] and sizes[1] <= capacities[1]:
            return True
        budget = self._budget()
        if self._cost(sizes) > _FULL * budget:
            return False
        wanted = [
            capacity if size <= capacity else max(2 * size, _FIRST_CAPACITY)
            for size, capacity in zip(sizes, capacities, strict=True)
        ]
        self._resize(wanted if self._cost(wanted) <= budget else self._fill(budget, sizes, sizes))
        return (
            self._pools[0].table.capacity >= sizes[0] and self._pools[1].table.capacity >= sizes[1]
        )

    def budget_changed(self) -> None:
        """A holder has grown. If the capacities no longer fit, they will be planned again."""
        if self._cost([pool.table.capacity for pool in self._pools]) > self._budget():
            self._drop_indexes()

    def reclaim(self, check: Callable[[], None]) -> None:
        """Collect for a jump that has filled the store."""
        appetite = [pool.top for pool in self._pools]
        self.collect(None, check)
        sizes = [pool.top for pool in self._pools]
        if self._cost(sizes) > _FULL * self._budget():
            raise self._too_small(self.limit)
        self._resize(self._fill(self._budget(), sizes, appetite))

    def index_some(self) -> bool:
        """Do a short stint of indexing. Nothing may be looked up until this returns False."""
        nodes, leaves = self._pools
        return nodes.index_some(self.crew, self.heap.desks) or leaves.index_some(
            self.crew, self.heap.desks
        )

    def collect(self, keep_results: bool | None, check: Callable[[], None] = lambda: None) -> None:
        """Free every square not in use. None keeps the results if that leaves enough room."""
        self._drop_indexes()  # which leaves memory to mark with
        roots = list(self._roots.values())
        held = [np.array([root.id for root in roots], np.uint32)]
        held += [ids for holder in self.holders.copy() for ids in holder.held_ids()]
        ids = np.concatenate(held, axis=None)
        marks = find_in_use(self.heap, ids, keep_results is not False, check)
        if (
            keep_results is None
            and self._cost([marks.count(0), marks.count(1)]) > _ROOMY * self._budget()
        ):
            marks = find_in_use(self.heap, ids, False, check)

        with self.reading, uninterrupted():
            slide(self.heap.nodes.records, self.heap.leaves.records, marks, ids)
            for view, renumbered in zip(
                held, np.split(ids, np.cumsum([v.size for v in held[:-1]], dtype=int)), strict=True
            ):
                view[:] = renumbered.reshape(view.shape)
            for root, square in zip(roots, held[0].tolist(), strict=True):
                root.id = square
            self._roots = WeakValueDictionary({(root.id, root.level): root for root in roots})
            for side in self._sides:
                side.clear(0, self._pools[0].top)
            for kind, pool in enumerate(self._pools):
                pool.truncate(marks.count(kind))
            self.heap.desks["chunks"] = 0
            self.collections += 1

    def _budget(self) -> int:
        """The bytes that squares may take."""
        return (
            self.limit - self._overhead - sum(holder.stack_bytes for holder in self.holders.copy())
        )

    def _cost(self, sizes: Sequence[int]) -> float:
        return sizes[0] * self._pools[0].cost + sizes[1] * self._pools[1].cost

    def _fill(self, budget: int, sizes: Sequence[int], appetite: Sequence[int]) -> list[int]:
        """Capacities that use the whole budget, sharing what is free in proportion to appetite."""
        shares = [want + sum(appetite) // 32 + 1 for want in appetite]
        scale = (budget - self._cost(sizes)) / self._cost(shares)
        return [size + int(share * scale) for size, share in zip(sizes, shares, strict=True)]

    def _resize(self, capacities: Sequence[int]) -> None:
        with uninterrupted():
            for pool, capacity in zip(self._pools, capacities, strict=True):
                pool.resize(capacity)
            self._publish()

    def _drop_indexes(self) -> None:
        with uninterrupted():
            for pool in self._pools:
                pool.drop_index()
            self._publish()

    def _publish(self) -> None:
        self.heap = self.heap._replace(nodes=self._pools[0].table, leaves=self._pools[1].table)

    def _threads_within(self, limit: int) -> int:
        return min(self._wanted_threads, limit // _MEMORY_PER_THREAD)

    def _overhead_for(self, threads: int) -> int:
        return threads * int(DESK.itemsize + self._cost([p.overshoot for p in self._pools]))

    def _reserve(self, limit: int) -> None:
        """Set aside addresses for the most squares of each kind that the limit allows."""
        threads = self._threads_within(limit)
        counts = [int(limit / pool.cost) for pool in self._pools]
        records = [
            Reservation(count, dtype, huge_pages=limit >= 32 << 20)
            for count, dtype in zip(counts, (NODE, LEAF), strict=True)
        ]
        self._sides = [Reservation(counts[0], dtype) for dtype in (np.int64, np.int64, np.uint32)]
        earlier, self.census, self.queue = (side.array for side in self._sides)
        for pool, reservation in zip(self._pools, records, strict=True):
            pool.move_to(reservation, threads)
        nodes, leaves = (pool.table for pool in self._pools)
        self.heap: Heap = Heap(nodes, leaves, earlier, Reservation(threads, DESK).array)
        self.children: Ids = nodes.records["children"]
        self.rows: Rows = leaves.records["rows"]
        self.limit: int = limit
        self._overhead: int = self._overhead_for(threads)

    @staticmethod
    def _too_small(limit: int) -> MemoryLimitError:
        return MemoryLimitError(
            f"the patterns in use and the work in hand need more than the memory limit of "
            f"{limit >> 20:,} MB; raise the limit, or keep fewer patterns"
        )

    # A forked child gets a whole store, and none of its parent's threads.

    def _lock_for_fork(self) -> None:
        self._held_for_fork = self.writing.turn()
        self._held_for_fork.acquire()
        self.reading.acquire()

    def _unlock_after_fork(self) -> None:
        self.reading.release()
        self._held_for_fork.release()

    def _start_afresh_after_fork(self) -> None:
        self.writing, self.reading, self.crew = FairLock(), threading.Lock(), Crew()


STORE = Store()
