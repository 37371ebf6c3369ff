"""HashLife: find a node's result from the results of smaller nodes.

A node is 4×4 grandchildren. Each 2×2 of those is a square half the node's size, and the nine
results of these squares tile the node's middle, half the time ahead. Each 2×2 of the nine is such
a square again, and their four results are the quarters of the answer:

    a b c d
    e f g h   first half    A B C   second half    P Q   finish
    i j k l   ---------->   D E F   ----------->   R S   ------>   the result
    m n o p                 G H I

    A = result(a b e f)             P = result(A B D E)

A node too large for the jump skips the first half: A is then the centre of (a b e f) as it is now.
Since equal squares are one node, and a node keeps its result, no square is evolved twice.

Each arrow is taken for a whole batch of nodes at once, which lets the lookups overlap.
"""

from .base_case import evolve_windows
from .compiler import helper, kernel
from .frames import FINISH, FIRST_HALF, SECOND_HALF, STOP, Plan, Stacks, tag_at
from .hashing import intern
from .intrinsics import atomic_load, atomic_store, prefetch
from .layout import END, NE, NW, SE, SW, TAG_SHIFT, Heap, Ids, Record, Records
from .scheduling import ask_for_results, find_work, receive_results, set_idle, withdraw_offer


@helper
def grandchild(nodes: Records, node: int, row: int, column: int) -> int:
    child = nodes[node].children[(row & 2) + (column >> 1)]
    found: int = nodes[child].children[2 * (row & 1) + (column & 1)]
    return found


@helper
def spread_grandchildren(nodes: Records, frame: Record, grids: Ids) -> None:
    """Lay out each node of the batch as a 4×4 grid, row by row."""
    for i in range(frame.size):
        for quarter in range(4):
            prefetch(nodes, nodes[frame.batch[i]].children[quarter])
    for i in range(frame.size):
        for row in range(4):
            for column in range(4):
                grids[i, 4 * row + column] = grandchild(nodes, frame.batch[i], row, column)


@helper
def group(grid: Ids, corner: int, width: int, square: Record) -> None:
    """Make a square of the 2×2 at `corner` in a grid `width` wide."""
    square.children[NW], square.children[NE] = grid[corner], grid[corner + 1]
    square.children[SW], square.children[SE] = grid[corner + width], grid[corner + width + 1]


@helper
def nine_squares(heap: Heap, frame: Record, desk: Record) -> None:
    """The four corners are the node's own children, so only five need looking up."""
    for i in range(frame.size):
        for k, corner in enumerate((1, 4, 5, 6, 9)):
            group(desk.grids[i], corner, 4, desk.nodes[5 * i + k])
    intern(heap.nodes, desk.nodes[:], 5 * frame.size, desk.ids[:], desk)
    for i in range(frame.size):
        for k, place in enumerate((1, 3, 4, 5, 7)):
            frame.squares[9 * i + place] = desk.ids[5 * i + k]
        for quarter, place in enumerate((0, 2, 6, 8)):
            frame.squares[9 * i + place] = heap.nodes.records[frame.batch[i]].children[quarter]


@helper
def nine_centres(heap: Heap, frame: Record, desk: Record) -> None:
    """The centres of the nine squares: their results after no time at all."""
    for i in range(frame.size):
        for place in range(9):
            centre = desk.nodes[9 * i + place]
            group(desk.grids[i], place + place // 3, 4, centre)
            for quarter in range(4):
                outer = heap.nodes.records[centre.children[quarter]]
                centre.children[quarter] = outer.children[SE - quarter]
    intern(heap.nodes, desk.nodes[:], 9 * frame.size, frame.squares[:], desk)


@helper
def four_squares(heap: Heap, frame: Record, desk: Record) -> None:
    for i in range(frame.size):
        for quarter, corner in enumerate((0, 1, 3, 4)):
            group(frame.squares, 9 * i + corner, 3, desk.nodes[4 * i + quarter])
    intern(heap.nodes, desk.nodes[:], 4 * frame.size, frame.squares[:], desk)


@helper
def join_quarters(heap: Heap, frame: Record, desk: Record) -> None:
    for i in range(frame.size):
        group(frame.squares, 4 * i, 2, desk.nodes[i])
    intern(heap.nodes, desk.nodes[:], frame.size, frame.squares[:], desk)


@helper
def by_brute_force(heap: Heap, plan: Plan, frame: Record, desk: Record, height: int) -> int:
    """Hand the smallest nodes to the rule's kernel; return the number of windows that took.

    A node of 2×2 leaves gives one leaf. A short jump already stops at 4×4 leaves, and gets the
    four quarters of the result: it has no use for the squares in between.
    """
    if height == 0:
        for i in range(frame.size):
            for quarter in range(4):
                desk.sources[i, quarter] = heap.nodes.records[frame.batch[i]].children[quarter]
    else:
        for i in range(frame.size):
            for quarter, corner in enumerate((0, 1, 4, 5)):
                for k in range(9):
                    desk.sources[4 * i + quarter, k] = desk.grids[i, corner + k + k // 3]
    count: int = frame.size * (4 if height else 1)
    evolve_windows(heap, plan, desk, 9 if height else 4, count, frame.squares)
    return count


@helper
def advance_frame(heap: Heap, plan: Plan, frame: Record, desk: Record, height: int) -> int:
    """Take the frame's next arrow, and leave squares in it to evolve. Return the work done."""
    nodes = heap.nodes.records
    work: int = frame.size
    if frame.phase == FIRST_HALF:
        if height > 0:
            spread_grandchildren(nodes, frame, desk.grids)
        if height == 0 or (height == 1 and plan.full_height < 1):
            work += plan.kernel_cost * by_brute_force(heap, plan, frame, desk, height)
            frame.phase = FINISH
        elif height <= plan.full_height:
            nine_squares(heap, frame, desk)
            frame.square_count, frame.phase = 9 * frame.size, SECOND_HALF
            return work
        else:
            nine_centres(heap, frame, desk)
            frame.phase = SECOND_HALF

    if frame.phase == SECOND_HALF:
        four_squares(heap, frame, desk)
        frame.square_count, frame.phase = 4 * frame.size, FINISH
        return work

    if height > 0:
        join_quarters(heap, frame, desk)
    for i in range(frame.size):
        memo = tag_at(plan, height) << TAG_SHIFT | frame.squares[i]
        atomic_store(nodes[frame.batch[i]].memo, 0, memo)
    frame.size = frame.square_count = 0
    return work


@kernel
def run(heap: Heap, plan: Plan, stacks: Stacks, thread: int, quota: int) -> bool:
    """Work until the jump is done (return True), the quota is spent, or a table is full."""
    nodes, desk, height = heap.nodes.records, heap.desks[thread], stacks.heights[thread]
    done = idle = False
    while quota > 0 and not atomic_load(stacks.signals, STOP):
        if desk.chunks[0, END] > heap.nodes.capacity or desk.chunks[1, END] > heap.leaves.capacity:
            break
        frame = stacks.frames[thread, height]
        ready = receive_results(nodes, frame, tag_at(plan, height - 1))
        if ready and height < plan.summit:
            idle = set_idle(stacks, idle, False)
            withdraw_offer(stacks, thread, height)
            quota -= 4 + advance_frame(heap, plan, frame, desk, height)
            if frame.size:
                ask_for_results(nodes, plan, stacks, thread, height)
            else:
                height = frame.caller
        elif ready and thread == 0:
            done = True
            break
        else:
            below = find_work(heap, plan, stacks, thread, height)
            idle = set_idle(stacks, idle, below == height)
            height = below
            quota -= 1
    set_idle(stacks, idle, False)
    atomic_store(stacks.signals, STOP, 1)
    stacks.heights[thread] = height
    return done
