"""The one store of squares that all patterns share, and its memory limit.

Two locks guard it. `writing` is for adding squares, and `reading` for counting or drawing them,
so a pattern can be drawn during a jump. A collection changes every id and takes both: an id is
good only until its holder lets go of the lock, unless it is in a `Root` or a `Holder`.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from typing import Protocol, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from .._errors import MemoryLimitError
from .budget import Budget, Counts
from .collector import compact, find_in_use
from .hashing import intern_all
from .layout import DESK, LEAF, NODE, Heap, Ids, Records, Rows
from .memory import MACHINE_MEMORY, Reservation
from .pool import Pool
from .threads import Crew, FairLock, processor_count, uninterrupted

Outcome = TypeVar("Outcome")

_WORTH_HUGE_PAGES = 32 << 20  # under a lower limit, rounding up to them would show


class Root:
    """A square that outlives collections. Equal squares of one level share a Root."""

    __slots__ = ("__weakref__", "id", "level")

    def __init__(self, square: int, level: int) -> None:
        self.id, self.level = square, level


class Holder(Protocol):
    """Paused work, whose ids a collection must keep and renumber."""

    @property
    def task_bytes(self) -> int: ...

    def held_ids(self) -> list[Ids]: ...


class _OutOfRoom(Exception):
    """An operation needs a collection, which would spoil the ids that it is working with."""


class Store:
    heap: Heap
    children: Ids  # [node, quarter]
    rows: Rows  # [leaf, row]

    def __init__(self) -> None:
        self._start_afresh_after_fork()
        self.holders: set[Holder] = set()
        self.collections = 0
        self._roots: WeakValueDictionary[tuple[int, int], Root] = WeakValueDictionary()
        self._nodes, self._leaves = self._pools = Pool(0, NODE), Pool(1, LEAF)
        self._reserve(Budget(MACHINE_MEMORY // 2, processor_count()), self._stored())
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._lock_for_fork,
                after_in_parent=self._unlock_after_fork,
                after_in_child=self._start_afresh_after_fork,
            )

    def budget(self) -> Budget:
        task_bytes = sum(holder.task_bytes for holder in self.holders.copy())
        return self._settings._replace(task_bytes=task_bytes)

    def used(self) -> int:
        """Bytes taken by squares, garbage included, and by desks."""
        return int(self._settings.overhead + self._stored().cost)

    def configure(self, limit: int | None, threads: int | None) -> None:
        with self.writing.turn():
            old = self.budget()
            new = Budget(limit or old.limit, threads or old.wanted_threads, old.task_bytes)
            if new != old:
                self._collect_within(new, lambda: None)  # so that less has to be moved
                with self.reading, uninterrupted():
                    self._reserve(new, self._stored())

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
            raise _too_small(self._settings)

    def root(self, square: int, level: int) -> Root:
        """Keep a square. For use inside `write`, as are the next three."""
        return self._roots.setdefault((square, level), Root(square, level))

    def make_room(self, nodes: int = 0) -> None:
        if not self.grow(nodes):
            raise _OutOfRoom
        while self.index_some():
            pass

    def join(self, children: Ids) -> Ids:
        """The nodes with these children, given in fours."""
        squares = np.zeros(children.size // 4, NODE)
        squares["children"] = children.reshape(-1, 4)
        return self._intern(self._nodes, squares)

    def add_leaves(self, rows: Rows) -> Ids:
        return self._intern(self._leaves, np.ascontiguousarray(rows, np.uint32).view(LEAF).ravel())

    def _intern(self, pool: Pool, squares: Records) -> Ids:
        ids, done = np.empty(len(squares), np.uint32), 0
        while done < len(squares):
            self.make_room()
            done += intern_all(pool.table, squares[done:], ids[done:], self.heap.desks)
        return ids

    # Growing and collecting, all under `writing`.

    def grow(self, more_nodes: int = 0) -> bool:
        """Raise the capacities if they are too low; return False if the limit is."""
        nodes, leaves = self._nodes.top + more_nodes, self._leaves.top
        if nodes <= self.heap.nodes.capacity and leaves <= self.heap.leaves.capacity:
            return True
        budget, needed = self.budget(), Counts(nodes, leaves)
        if budget.fits(needed):
            self._resize(budget.grown(self._capacities(), needed))
        return nodes <= self.heap.nodes.capacity and leaves <= self.heap.leaves.capacity

    def budget_changed(self) -> None:
        """A holder has grown. If the capacities no longer fit, they will be planned again."""
        if self._capacities().cost > self.budget().room:
            self._resize(Counts(0, 0))

    def index_some(self) -> bool:
        """Do a short stint of indexing. Nothing may be looked up until this returns False."""
        crew, desks = self.crew, self.heap.desks
        return self._nodes.index_some(crew, desks) or self._leaves.index_some(crew, desks)

    def reclaim(self, check: Callable[[], None]) -> None:
        """Collect for a jump that has filled the store. `check` may raise to call it off."""
        budget, appetite = self.budget(), self._stored()
        self._collect_within(budget, check)
        self._resize(budget.filled(self._stored(), appetite))

    def _collect_within(self, budget: Budget, check: Callable[[], None]) -> None:
        self.collect(True, check)
        if not budget.fits_easily(self._stored()):
            self.collect(False, check)
        if not budget.fits(self._stored()):
            raise _too_small(budget)

    def collect(self, keep_results: bool, check: Callable[[], None] = lambda: None) -> None:
        """Free every square that is not in use, nor, if asked, the result of one that is."""
        self._resize(Counts(0, 0))  # dropping the indexes leaves memory to mark with
        roots = list(self._roots.values())
        root_ids = np.array([root.id for root in roots], np.uint32)
        held = [root_ids, *(ids for holder in self.holders.copy() for ids in holder.held_ids())]
        marks = find_in_use(self.heap, held, keep_results, check)

        with self.reading, uninterrupted():
            compact(self.heap, marks, held)
            for root, square in zip(roots, root_ids.tolist(), strict=True):
                root.id = square
            self._roots = WeakValueDictionary({(root.id, root.level): root for root in roots})
            for side in self._sides:
                side.clear(0, self._nodes.top)
            for pool in self._pools:
                pool.truncate(marks.count(pool.table.kind))
            self.heap.desks["chunks"] = 0
            self.collections += 1

    def _stored(self) -> Counts:
        return Counts(self._nodes.top, self._leaves.top)

    def _capacities(self) -> Counts:
        return Counts(self.heap.nodes.capacity, self.heap.leaves.capacity)

    def _resize(self, capacities: Counts) -> None:
        with uninterrupted():
            if self._settings.addresses_for(capacities).nodes > len(self.children):
                with self.reading:
                    self._reserve(self._settings, capacities)
            for pool, capacity in zip(self._pools, capacities, strict=True):
                pool.resize(capacity, self._settings.threads)
                self.heap = self.heap._replace(nodes=self._nodes.table, leaves=self._leaves.table)

    def _reserve(self, budget: Budget, squares: Counts) -> None:
        most, huge_pages = budget.addresses_for(squares), budget.limit >= _WORTH_HUGE_PAGES
        nodes = Reservation(most.nodes, NODE, huge_pages=huge_pages)
        leaves = Reservation(most.leaves, LEAF, huge_pages=huge_pages)
        desks = Reservation(budget.threads, DESK).array
        self._sides = [Reservation(most.nodes, kind) for kind in (np.int64, np.int64, np.uint32)]
        earlier, self.census, self.queue = (side.array for side in self._sides)
        self._nodes.move_to(nodes)
        self._leaves.move_to(leaves)
        self.heap = Heap(self._nodes.table, self._leaves.table, earlier, desks)
        self.children, self.rows = nodes.array["children"], leaves.array["rows"]
        self._settings = budget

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


def _too_small(budget: Budget) -> MemoryLimitError:
    return MemoryLimitError(
        f"the patterns in use and the work in hand need more than the memory limit of "
        f"{budget.limit >> 20:,} MB; raise the limit, or keep fewer patterns"
    )


STORE = Store()
