"""The bottom of the recursion: cut 64×64 windows out of leaves, and run the rule's kernel on them.

On a walled board a leaf's place in the tree is taken by a *pair*: a node whose first two children
are a leaf of cells and a leaf of walls. The walls then travel through the recursion like any
other still life, and only this module knows of them.
"""

import numpy as np

from .compiler import helper, subroutine
from .hashing import intern
from .intrinsics import call_address, prefetch
from .layout import INDEX_BITS, LEAF_SIDE, WINDOWS, Heap, Ids, Record, Records
from .tasks import Plan

CELLS, WALLS = range(2)  # the children of a pair

_HALF, _WHOLE, _ONE_AND_A_HALF = np.uint64(16), np.uint64(32), np.uint64(48)


@helper
def cut_from_four(leaves: Records, sources: Ids, window: Records) -> None:
    """The window is exactly 2×2 leaves."""
    for half in range(2):
        west = leaves[sources[2 * half] & INDEX_BITS].rows
        east = leaves[sources[2 * half + 1] & INDEX_BITS].rows
        for row in range(LEAF_SIDE):
            window[LEAF_SIDE * half + row] = np.uint64(west[row]) | np.uint64(east[row]) << _WHOLE


@helper
def cut_from_nine(leaves: Records, sources: Ids, window: Records) -> None:
    """The window is the middle one of 3×3 leaves, with half a leaf all round."""
    for quarter in range(4):
        band, top = (quarter + 1) // 2, 16 * ((quarter + 1) % 2)
        west = leaves[sources[3 * band] & INDEX_BITS].rows
        middle = leaves[sources[3 * band + 1] & INDEX_BITS].rows
        east = leaves[sources[3 * band + 2] & INDEX_BITS].rows
        for row in range(16):
            window[16 * quarter + row] = (
                np.uint64(west[top + row]) >> _HALF
                | np.uint64(middle[top + row]) << _HALF
                | np.uint64(east[top + row]) << _ONE_AND_A_HALF
            )


@subroutine
def cut(leaves: Records, sources: Ids, span: int, count: int, windows: Records) -> None:
    for i in range(count):
        if span == 4:
            cut_from_four(leaves, sources[i], windows[i])
        else:
            cut_from_nine(leaves, sources[i], windows[i])


@helper
def evolve_windows(heap: Heap, plan: Plan, desk: Record, count: int) -> None:
    """Set `desk.ids[i]` to the future of the middle of `desk.sources[i]`."""
    nodes, leaves, ids = heap.nodes.records, heap.leaves.records, desk.ids
    span = np.int64(9 if plan.base_height else 4)
    for i in range(count):
        for k in range(span):
            if plan.walled:
                pair = nodes[desk.sources[i, k]].children
                desk.sources[i, k], desk.wall_sources[i, k] = pair[CELLS], pair[WALLS]
            prefetch(leaves, desk.sources[i, k] & INDEX_BITS)

    for first in range(0, count, WINDOWS):
        size = min(WINDOWS, count - first)
        cut(leaves, desk.sources[first:], span, size, desk.cells)
        if plan.walled:
            cut(leaves, desk.wall_sources[first:], span, size, desk.walls)
            call_address(
                plan.kernel, (desk.walls, desk.walls, desk.leaves[count + first :], size, 0)
            )
        call_address(
            plan.kernel, (desk.cells, desk.walls, desk.leaves[first:], size, plan.generations)
        )
    intern(heap.leaves, desk.leaves[:], count * (1 + plan.walled), ids[:], desk)

    if plan.walled:
        for i in range(count):
            pair = desk.nodes[i].children
            pair[CELLS], pair[WALLS], pair[2], pair[3] = ids[i], ids[count + i], 0, 0
        intern(heap.nodes, desk.nodes[:], count, ids[:], desk)
