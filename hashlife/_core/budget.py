"""The arithmetic of the memory limit: how many nodes and leaves there is room for."""

from __future__ import annotations

from typing import NamedTuple

from .hashing import CHUNK
from .layout import BATCH, BUCKET, DESK, LEAF, LOOKUPS, NODE, SLOTS
from .memory import reserving_is_free

SMALLEST_LIMIT = 1 << 20
FULLEST_INDEX = 0.75

_INDEX_BYTES = BUCKET.itemsize / SLOTS / FULLEST_INDEX
_SIDE_BYTES = 8 + 8 + 4  # a node may come to need an earlier memo, a census and a queue entry
_MEMORY_A_THREAD = 2 << 20  # at least; nearly half can go on its desk, tasks and overshoot
_FIRST_CAPACITY = 1 << 14
_SMALL_TABLE = 1 << 17
_FIRST_STAGE = 32 << 20
_FULL = 0.85  # growing by less than the rest would not repay building a new index
_ROOMY = 0.8


class Counts(NamedTuple):
    nodes: int
    leaves: int

    @property
    def cost(self) -> float:
        """In bytes, with all that goes with each square."""
        node, leaf = NODE.itemsize + _SIDE_BYTES + _INDEX_BYTES, LEAF.itemsize + _INDEX_BYTES
        return self.nodes * node + self.leaves * leaf


# How far past the capacities a thread can go before it notices.
OVERSHOOT = Counts(LOOKUPS + CHUNK, 8 * BATCH + CHUNK)


def _next_capacity(need: int) -> int:
    """Small steps keep the index small, at the price of building it more often."""
    return max(_FIRST_CAPACITY, 3 * need if need < _SMALL_TABLE else 3 * need // 2)


class Budget(NamedTuple):
    limit: int
    wanted_threads: int
    task_bytes: int = 0  # taken by jumps in progress

    @property
    def threads(self) -> int:
        return max(1, min(self.wanted_threads, self.limit // _MEMORY_A_THREAD))

    @property
    def overhead(self) -> int:
        return self.threads * DESK.itemsize

    @property
    def room(self) -> float:
        """The bytes left for squares."""
        return self.limit - self.overhead - self.task_bytes - self.threads * OVERSHOOT.cost

    def addresses_for(self, squares: Counts) -> Counts:
        """How many records of each kind to reserve: enough for either to fill the limit alone.

        Where reserving has a price, the limit is approached in stages, each of which is a copy.
        """
        size, needed = self.limit, squares.cost + self.threads * OVERSHOOT.cost
        while not reserving_is_free(size) and size // 4 >= max(needed, _FIRST_STAGE):
            size //= 4
        return Counts(int(size / Counts(1, 0).cost), int(size / Counts(0, 1).cost))

    def fits(self, squares: Counts) -> bool:
        return squares.cost <= _FULL * self.room

    def fits_easily(self, squares: Counts) -> bool:
        """Whether enough would be free for work to go on until the next collection."""
        return squares.cost <= _ROOMY * self.room

    def grown(self, capacities: Counts, squares: Counts) -> Counts:
        """Capacities for squares that fit: raised where too low, or else all the room."""
        pairs = zip(capacities, squares, strict=True)
        raised = Counts(*(have if need <= have else _next_capacity(need) for have, need in pairs))
        return raised if raised.cost <= self.room else self.filled(squares, squares)

    def filled(self, squares: Counts, appetite: Counts) -> Counts:
        """Capacities that take all the room, sharing what is free in proportion to appetite."""
        shares = Counts(*(want + sum(appetite) // 32 + 1 for want in appetite))
        scale = (self.room - squares.cost) / shares.cost
        return Counts(
            *(have + int(share * scale) for have, share in zip(squares, shares, strict=True))
        )
