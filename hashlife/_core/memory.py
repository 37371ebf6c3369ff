"""Arrays that take memory from the system only as they are written, and never move."""

import mmap
import sys
from contextlib import suppress

import numpy as np
import psutil
from numpy.typing import DTypeLike

from .._errors import MemoryLimitError
from .layout import Records

MACHINE_MEMORY: int = psutil.virtual_memory().total

_HUGE_PAGE = 2 << 20


def reserving_is_free(size: int) -> bool:
    """Whether addresses cost nothing until used. Windows counts them, and so does `ulimit -v`."""
    if sys.platform == "win32":
        return False
    import resource

    unlimited = resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY
    return unlimited and size <= MACHINE_MEMORY


class Reservation:
    """A zeroed `array` of `count` items. Huge pages suit one that is filled densely."""

    def __init__(self, count: int, dtype: DTypeLike, *, huge_pages: bool = False) -> None:
        size = count * np.dtype(dtype).itemsize
        try:
            if sys.platform == "win32":
                self._pages = mmap.mmap(-1, size)
            else:  # private, or a forked process would write into its parent's nodes
                self._pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
        except (OSError, OverflowError) as error:
            raise MemoryLimitError(
                f"the system would not reserve {size >> 20:,} MB; set a lower memory limit"
            ) from error
        if sys.platform == "linux" and huge_pages and size > _HUGE_PAGE:
            with suppress(OSError):  # not every kernel has them
                self._pages.madvise(mmap.MADV_HUGEPAGE)
        self.array: Records = np.frombuffer(self._pages, dtype)

    def clear(self, start: int, stop: int) -> None:
        """Zero the items from `start` on, none past `stop` being in use, and give back pages."""
        raw = self.array.view(np.uint8)
        start, stop = start * self.array.itemsize, stop * self.array.itemsize
        whole_pages = -(-start // mmap.PAGESIZE) * mmap.PAGESIZE
        if sys.platform == "linux" and whole_pages < len(raw):
            self._pages.madvise(mmap.MADV_DONTNEED, whole_pages)
            stop = whole_pages
        raw[start:stop] = 0
