"""The memory behind one `Table`: its records, and an index that is rebuilt when it grows."""

import time

import numpy as np

from .budget import FULLEST_INDEX, OVERSHOOT
from .hashing import index_records
from .layout import BUCKET, INDEX_BITS, SLOTS, Records, Table
from .memory import Reservation
from .pace import Pace
from .threads import Crew, uninterrupted

_SMALL_INDEX = 1 << 20  # records. In a larger one, each of the first few lands on a new page.
_WORTH_A_THREAD = 1 << 15


class Pool:
    """Squares of one kind. Record 0 is the empty square."""

    def __init__(self, kind: int, dtype: np.dtype[np.void]) -> None:
        self._records = Reservation(1, dtype)
        self._indexed = self._to_index = 0
        self.table = Table(self._records.array, np.zeros(0, BUCKET), np.ones(1, np.int64), 0, kind)

    @property
    def top(self) -> int:
        """The number of records handed out, garbage included."""
        return int(self.table.top[0])

    def move_to(self, records: Reservation) -> None:
        records.array[: self.top] = self.table.records[: self.top]
        self._records, self.table = records, self.table._replace(records=records.array)

    def truncate(self, top: int) -> None:
        self._records.clear(top, self.top)
        self.table.top[0] = top

    def resize(self, capacity: int, threads: int) -> None:
        """Start an empty index, which `index_some` must then fill. Capacity 0 is no index."""
        slack = threads * OVERSHOOT[self.table.kind]
        capacity = min(capacity, INDEX_BITS - slack)
        if capacity != self.table.capacity:
            count = int((capacity + slack) / SLOTS / FULLEST_INDEX) + 1
            buckets = Reservation(count, BUCKET, huge_pages=True).array
            self._indexed, self._to_index = 1, self.top if capacity else 0
            self._pace = Pace(_SMALL_INDEX if capacity <= _SMALL_INDEX else 16, threads << 21)
            self.table = self.table._replace(buckets=buckets, capacity=capacity)

    def index_some(self, crew: Crew, desks: Records) -> bool:
        """Do a short stint of indexing, if any is left to do; return whether any was."""
        left = self._to_index - self._indexed
        if left <= 0:
            return False
        start, size, started = self._indexed, min(left, self._pace.amount), time.perf_counter()
        threads = min(len(desks), 1 + left // _WORTH_A_THREAD)
        ends = [start + size * thread // threads for thread in range(threads + 1)]
        with uninterrupted():
            crew.run(threads, lambda t: index_records(self.table, ends[t], ends[t + 1], desks, t))
            self._indexed += size
        self._pace.adjust(started)
        return True
