"""The memory behind one `Table`: its records, and an index that is rebuilt when it grows."""

import numpy as np

from .budget import FULLEST_INDEX, OVERSHOOT
from .hashing import index_records
from .layout import BUCKET, INDEX_BITS, SLOTS, Records, Table
from .memory import Reservation
from .threads import Crew, uninterrupted

_INDEXED_AT_A_TIME = 1 << 21  # by each thread, between chances to cancel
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
