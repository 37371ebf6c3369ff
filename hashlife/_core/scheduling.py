"""Who evolves which node: once each, in batches, on whichever thread is free.

A frame *offers* the squares that still lack a result. Its own thread takes batches from the front
of the offer, and threads with nothing to do take them from the back. Whoever takes a node
*claims* it in its memo, so that everyone else who needs that node waits rather than repeats it.

A waiting thread helps out, but only below the height at which it waits. Whatever it waits for is
lower than that too, so no threads can wait for each other in a circle.
"""

from .compiler import helper
from .frames import FIRST_HALF, IDLE, Plan, Stacks, tag_at
from .intrinsics import atomic_add, atomic_load, atomic_store, call_address, compare_and_swap
from .layout import BATCH, RESULT_BITS, TAG_SHIFT, Heap, Record, Records

# An offer is the range start << _START | stop, in one word so that taking from it is one swap.
_START = 32
_STOP_BITS = (1 << _START) - 1
_SMALLEST_SHARE = 16  # of the smallest nodes; less work than that is not worth handing over


@helper
def ask_for_results(nodes: Records, plan: Plan, stacks: Stacks, thread: int, height: int) -> None:
    """Replace the frame's squares by the results already known, and list the rest as pending."""
    frame, tag = stacks.frames[thread, height], tag_at(plan, height - 1)
    count = 0
    for place in range(frame.square_count):  # branch-free, like the lookups
        square = frame.squares[place]
        memo = atomic_load(nodes[square].memo, 0)
        atomic_store(frame.pending, count, square)
        frame.places[count] = place
        frame.squares[place] = memo & RESULT_BITS if memo >> TAG_SHIFT == tag else 0
        count += (memo >> TAG_SHIFT != tag) & (square != 0)
    frame.pending_count, frame.received, frame.offered = count, 0, False


@helper
def receive_results(nodes: Records, frame: Record, tag: int) -> bool:
    """Fill in pending results, up to the first that is missing. Return whether all are in."""
    while frame.received < frame.pending_count:
        memo = atomic_load(nodes[frame.pending[frame.received]].memo, 0)
        if memo >> TAG_SHIFT != tag:
            return False
        frame.squares[frame.places[frame.received]] = memo & RESULT_BITS
        frame.received += 1
    return True


@helper
def claim(
    heap: Heap, plan: Plan, source: Record, start: int, stop: int, target: Record, tag: int
) -> int:
    """Make a batch of the pending squares that nobody has evolved or claimed; return its size."""
    size = 0
    for i in range(start, stop):
        node = atomic_load(source.pending, i)
        memo = heap.nodes.records[node].memo
        old = atomic_load(memo, 0)
        if old >> TAG_SHIFT == tag or old == plan.claim or node == 0:
            continue
        if not compare_and_swap(memo, 0, old, plan.claim):
            continue
        if old > 0:  # a result for another step size or rule, which may be wanted again
            earlier, heap.earlier[node] = heap.earlier[node], old
            if earlier >> TAG_SHIFT == tag:
                atomic_store(memo, 0, earlier)
                continue
        target.batch[size] = node
        size += 1
    target.size, target.phase = size, FIRST_HALF
    target.square_count = target.pending_count = target.received = 0
    return size


@helper
def share_of(available: int, height: int, sharing: bool) -> int:
    """How many of a frame's squares to take: all that fit, or half if others want some."""
    if sharing and available >= 2 * max(1, _SMALLEST_SHARE >> 2 * min(height - 1, 8)):
        available = (available + 1) // 2
    return min(available, BATCH)


@helper
def take_own(
    nodes: Records, plan: Plan, stacks: Stacks, thread: int, height: int
) -> tuple[int, int]:
    """A range of this frame's pending squares, from the front."""
    frame, offers = stacks.frames[thread, height], stacks.offers[thread]
    sharing = atomic_load(stacks.signals, IDLE) > 0
    if not frame.offered:  # most frames take all at once, and never disturb the other threads
        frame.offered = True
        stop = frame.received + share_of(frame.pending_count - frame.received, height, sharing)
        if stop < frame.pending_count:
            atomic_store(offers, height, stop << _START | frame.pending_count)
        return frame.received, stop
    offer = atomic_load(offers, height)
    while offer:
        start, stop = offer >> _START, offer & _STOP_BITS
        split = start + share_of(stop - start, height, sharing)
        if compare_and_swap(offers, height, offer, split << _START | stop if split < stop else 0):
            return start, split
        offer = atomic_load(offers, height)
    if frame.received < frame.pending_count:
        # A collection or another jump may have wiped the claim that this frame is waiting on.
        if atomic_load(nodes[frame.pending[frame.received]].memo, 0) != plan.claim:
            return frame.received, min(frame.received + BATCH, frame.pending_count)
    return 0, 0


@helper
def take_from_others(stacks: Stacks, thread: int, ceiling: int) -> tuple[int, int, int, int]:
    """The thread, height and range of the tallest offer not above `ceiling`, from the back."""
    threads = len(stacks.offers)
    for height in range(ceiling, 0, -1):
        for distance in range(1, threads):
            owner = (thread + distance) % threads
            offer = atomic_load(stacks.offers[owner], height)
            if offer:
                start, stop = offer >> _START, offer & _STOP_BITS
                split = max(start, stop - BATCH)
                rest = start << _START | split if start < split else 0
                if compare_and_swap(stacks.offers[owner], height, offer, rest):
                    return owner, height, split, stop
    return thread, ceiling, 0, 0


@helper
def find_work(heap: Heap, plan: Plan, stacks: Stacks, thread: int, height: int) -> int:
    """Start a lower frame for a thread that waits at `height`. Return the height to go on at.

    The owner of an offer may move on before the taker has read it. That is harmless: whatever is
    in `pending` by then is still a node of the right height.
    """
    owner, source_height = thread, height
    start, stop = take_own(heap.nodes.records, plan, stacks, thread, height)
    if start == stop:
        owner, source_height, start, stop = take_from_others(stacks, thread, height)
    if start == stop:
        call_address(plan.yield_processor, (0,))
        return height
    below = source_height - 1
    source, target = stacks.frames[owner, source_height], stacks.frames[thread, below]
    target.caller = height
    return below if claim(heap, plan, source, start, stop, target, tag_at(plan, below)) else height


@helper
def withdraw_offer(stacks: Stacks, thread: int, height: int) -> None:
    """An offer may outlast the need for it, when other frames evolved the same squares."""
    if atomic_load(stacks.offers[thread], height):
        atomic_store(stacks.offers[thread], height, 0)


@helper
def set_idle(stacks: Stacks, was_idle: bool, idle: bool) -> bool:
    """Keep count of the threads that want work."""
    if idle != was_idle:
        atomic_add(stacks.signals, IDLE, 1 if idle else -1)
    return idle
