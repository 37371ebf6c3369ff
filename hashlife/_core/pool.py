"""The memory behind one `Table`: its records, and an index that is rebuilt when it grows."""

import numpy as np

from .hashing import CHUNK, index_records
from .layout import BUCKET, INDEX_BITS, SLOTS, Records, Table
from .memory import Reservation
from .threads import Crew, uninterrupted

_FULLEST_INDEX = 0.7
_INDEXED_AT_A_TIME = 1 << 21  # by each thread, between chances to cancel
_WORTH_A_THREAD = 1 << 15


class Pool:
    """Squares of one kind. Record 0 is the empty square."""

    def __init__(self, kind: int, dtype: np.dtype[np.void], side_bytes: int, burst: int) -> None:
        """A record needs `side_bytes` elsewhere; a thread adds up to `burst` between checks."""
        self.cost = dtype.itemsize + side_bytes + BUCKET.itemsize / SLOTS / _FULLEST_INDEX
        self.overshoot = burst + CHUNK  # past the capacity, by each thread
        self._records = Reservation(1, dtype)
        self._slack = 0
        self._indexed = self._to_index = 0
        self.table = Table(self._records.array, np.zeros(0, BUCKET), np.ones(1, np.int64), 0, kind)

    @property
    def top(self) -> int:
        """The number of records handed out, garbage included."""
        return int(self.table.top[0])

    def move_to(self, records: Reservation, threads: int) -> None:
        """Copy the records into another reservation."""
        records.array[: self.top] = self.table.records[: self.top]
        self._records, self._slack = records, threads * self.overshoot
        self.table = self.table._replace(records=records.array)
        self.drop_index()

    def drop_index(self) -> None:
        self.table = self.table._replace(buckets=np.zeros(0, BUCKET), capacity=0)

    def truncate(self, top: int) -> None:
        self._records.clear(top, self.top)
        self.table.top[0] = top

    def resize(self, capacity: int) -> None:
        """Start an empty index of this capacity, which `index_some` must then fill."""
        capacity = min(capacity, INDEX_BITS - self._slack)
        if capacity != self.table.capacity:
            count = int((capacity + self._slack) / SLOTS / _FULLEST_INDEX) + 1
            buckets = Reservation(count, BUCKET, huge_pages=True).array
            self._indexed, self._to_index = 1, self.top
            self.table = self.table._replace(buckets=buckets, capacity=capacity)

    def index_some(self, crew: Crew, desks: Records) -> bool:
        """Do a short stint of indexing, if any is left to do; return whether any was."""
        left = self._to_index - self._indexed
        if left <= 0:
            return False
        threads = min(len(desks), 1 + left // _WORTH_A_THREAD)
        start, size = self._indexed, min(left, threads * _INDEXED_AT_A_TIME)
        ends = [start + size * thread // threads for thread in range(threads + 1)]
        with uninterrupted():
            crew.run(threads, lambda t: index_records(self.table, ends[t], ends[t + 1], desks, t))
            self._indexed += size
        return True
