"""Run the compiled recursion in short stints.

Between two stints anything may happen: a collection, a report of progress, a cancellation, or
another thread's turn with the store.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from .compiler import kernel
from .frames import FINISH, FRAME, SIGNALS, STOP, Plan, Stacks
from .framing import LOWEST_ROOT, padded, trimmed
from .layout import BATCH, RESULT_BITS, Ids, Record
from .memory import Reservation
from .rule_compiler import RuleKernel, compile_rule
from .stepping import run
from .store import STORE, Root
from .threads import YIELD_PROCESSOR
from .watch import Watch

BASE_GENERATIONS = 16  # the most that one base case can do

# Work between returns to Python, in units of about 50 ns. A jump that ends within the first
# quota is not worth waking other threads for.
FIRST_QUOTA = 20_000
QUOTA = 300_000

_USUAL_HEIGHTS = 128  # taller trees get one thread: looking for offers would cost too much

_claims = count(-1, -1)  # negative, unlike any tagged result
_tags: dict[tuple[int, int], int] = {}
_spare_stacks: list[Stacks] = []  # making them anew would double the cost of a small step


def advance(
    root: Root, generations: int, tables: tuple[int, ...], walled: bool, watch: Watch
) -> Root:
    """Split `generations` in binary, and jump. Small jumps go first, while the pattern is small."""
    done = 0
    while done < generations and root.id:
        left = generations - done
        step = left % BASE_GENERATIONS or left & -left
        turn = done % len(tables)
        rule = compile_rule(tables[turn:] + tables[:turn], walled)
        root = _jump(root, rule, step, watch.part(done, step, generations))
        done += step
    return root


def _jump(root: Root, rule: RuleKernel, generations: int, watch: Watch) -> Root:
    watch.report(0.0)
    work = STORE.write(lambda: _Jump(root, rule, generations))
    try:
        while not work.take_turn(watch):
            watch.report(work.fraction_done())
        return STORE.write(work.finish)
    finally:
        STORE.holders.discard(work)


def _tag(rule: RuleKernel, generations: int) -> int:
    """A small number for a rule and a step. Step 0 is "as far as the node's size allows"."""
    step = min(generations, BASE_GENERATIONS + generations.bit_length())
    return _tags.setdefault((rule.serial, step), len(_tags) + 1)


def _stacks_for(threads: int, heights: int) -> Stacks:
    shape = (threads, _USUAL_HEIGHTS) if heights <= _USUAL_HEIGHTS else (1, heights)
    if _spare_stacks and _spare_stacks[0].offers.shape == shape:
        return _spare_stacks.pop()
    frames = Reservation(shape[0] * shape[1], FRAME).array.reshape(shape)
    paused_at, offers = np.zeros(shape[0], np.int64), np.zeros(shape, np.int64)
    return Stacks(frames, paused_at, offers, np.zeros(SIGNALS, np.int64))


@kernel
def begin(stacks: Stacks, summit: int, square: int) -> None:
    """Put every thread at the summit, with the first one waiting for the result of `square`."""
    for thread in range(len(stacks.frames)):
        stacks.heights[thread] = summit
        for height in range(summit + 1):
            stacks.offers[thread, height] = 0
        frame = stacks.frames[thread, summit]
        frame.size = frame.received = frame.offered = frame.places[0] = frame.squares[0] = 0
        frame.square_count = frame.pending_count = thread == 0
        frame.pending[0] = square


class _Jump:
    """One jump, of up to 16 generations or any power of two."""

    def __init__(self, root: Root, rule: RuleKernel, generations: int) -> None:
        # The result is the middle half of the square. It has to hold the pattern, and all that
        # the pattern can reach at the speed of light.
        self._level = max(root.level + 2, (generations - 1).bit_length() + 3 + rule.walled)
        summit = self._level - LOWEST_ROOT - rule.walled + 1
        self.stack_bytes = max(0, summit - _USUAL_HEIGHTS) * FRAME.itemsize
        STORE.make_room(stack_bytes=self.stack_bytes)
        self._plan = Plan(
            summit=summit,
            full_height=generations.bit_length() - BASE_GENERATIONS.bit_length(),
            full_tag=_tag(rule, 0),
            partial_tag=_tag(rule, generations),
            claim=next(_claims),
            generations=min(generations, BASE_GENERATIONS),
            kernel=rule.address,
            kernel_cost=rule.cost,
            walled=int(rule.walled),
            yield_processor=YIELD_PROCESSOR,
        )
        self._begin(padded(root, self._level))
        STORE.holders.add(self)

    def _begin(self, square: int) -> None:
        self._stacks = _stacks_for(len(STORE.heap.desks), self._plan.summit + 1)
        self._quota, self._threads = FIRST_QUOTA, 1
        begin(self._stacks, self._plan.summit, square)

    def take_turn(self, watch: Watch) -> bool:
        """Make room if need be, and do one stint; return whether the jump is done."""
        with STORE.writing.turn():
            if len(self._stacks.frames) > len(STORE.heap.desks):  # `configure` took threads away
                self._plan = self._plan._replace(claim=next(_claims))
                self._begin(int(self._summit["pending"][0]))
            if not STORE.grow():
                STORE.reclaim(watch.check)
            while STORE.index_some():
                watch.check()
            heap, plan, stacks, quota = STORE.heap, self._plan, self._stacks, self._quota
            stacks.signals[STOP] = 0
            done = STORE.crew.run(self._threads, lambda t: run(heap, plan, stacks, t, quota))
            self._quota, self._threads = QUOTA, len(stacks.frames)
            return done

    def finish(self) -> Root:
        result = trimmed(int(self._summit["squares"][0]), self._level - 1)
        STORE.holders.discard(self)
        if not self.stack_bytes:
            _spare_stacks[:] = [self._stacks]
        return result

    def held_ids(self) -> Iterator[Ids]:
        for thread in range(len(self._stacks.frames)):
            for _, frame in self._frames_of(thread):
                pending = frame["pending"][: frame["pending_count"]]
                memos = STORE.heap.nodes.records["memo"][pending, 0]
                yield frame["batch"][: frame["size"]]
                yield frame["squares"][: frame["square_count"]]
                yield pending
                yield (memos[memos > 0] & RESULT_BITS).astype(np.uint32)  # not yet received

    def fraction_done(self) -> float:
        """A guess from the first thread's frames, which takes equal times for equal work."""
        done = 0.0
        for height, frame in islice(self._frames_of(0), _USUAL_HEIGHTS):
            pending, received = max(1, int(frame["pending_count"])), int(frame["received"])
            done = (received + done * min(BATCH, pending - received)) / pending
            if height <= self._plan.full_height:
                done = (done + int(frame["phase"] == FINISH)) / 2
        return done if self._plan.summit < _USUAL_HEIGHTS else 0.0

    @property
    def _summit(self) -> Record:
        return self._stacks.frames[0, self._plan.summit]

    def _frames_of(self, thread: int) -> Iterator[tuple[int, Record]]:
        """The frames in use, with their heights, from the lowest up."""
        height = int(self._stacks.heights[thread])
        while height < self._plan.summit:
            frame = self._stacks.frames[thread, height]
            yield height, frame
            height = int(frame["caller"])
        yield height, self._stacks.frames[thread, height]
