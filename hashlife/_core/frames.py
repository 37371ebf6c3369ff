"""The recursion of HashLife, laid out as data so that it can pause, and be shared by threads.

Each thread has a *frame* for each *height*: 0 for the smallest nodes, 1 for their parents, and so
on. A frame evolves a batch of nodes, and waits for results from the height below.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiler import helper
from .layout import BATCH, LOOKUPS, Records

# What a frame does once its results are in.
FIRST_HALF, SECOND_HALF, FINISH = range(3)

FRAME = np.dtype(
    [
        ("phase", "i4"),
        ("caller", "i4"),  # the height to go back to
        ("size", "i4"),  # how many of `batch` are in use
        ("square_count", "i4"),
        ("pending_count", "i4"),
        ("received", "i4"),  # pending squares whose result has been written into `squares`
        ("offered", "i4"),  # whether other threads have been told of them
        ("batch", "u4", BATCH),
        ("squares", "u4", LOOKUPS),  # the squares asked for; each is replaced by its result
        ("pending", "u4", LOOKUPS),  # those that had no result yet...
        ("places", "u2", LOOKUPS),  # ...and where they stand in `squares`
    ],
    align=True,
)

# Indexes into `Stacks.signals`, a cache line apart.
STOP, IDLE, SIGNALS = 0, 8, 16


class Stacks(NamedTuple):
    """A jump in progress."""

    frames: Records  # [thread, height]
    heights: NDArray[np.int64]  # where each thread paused
    offers: NDArray[np.int64]  # [thread, height]: the range of `pending` that nobody has taken
    signals: NDArray[np.int64]  # whether to stop, and how many threads want work


class Plan(NamedTuple):
    """What a jump is to do."""

    summit: int  # the height of the frame that asks for the root
    full_height: int  # up to here, nodes go as far ahead as their size allows
    full_tag: int  # for the results of those nodes...
    partial_tag: int  # ...and of larger ones, which go only as far as the jump does
    claim: int  # the memo of a node that this jump is working on
    generations: int  # in one base case
    kernel: int  # the address of the rule's machine code
    kernel_cost: int
    walled: int
    yield_processor: int  # the address of the system's call for that


@helper
def tag_at(plan: Plan, height: int) -> int:
    return plan.full_tag if height <= plan.full_height else plan.partial_tag
