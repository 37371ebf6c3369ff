"""The engine's dealings with threads: a fair lock, a crew of helpers, and Ctrl-C."""

from __future__ import annotations

import ctypes
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

Outcome = TypeVar("Outcome")

MOST_THREADS = 256

if sys.platform == "win32":
    _yield = ctypes.windll.kernel32.SwitchToThread
else:
    _yield = ctypes.CDLL(None).sched_yield
YIELD_PROCESSOR = ctypes.cast(_yield, ctypes.c_void_p).value or 0


def processor_count() -> int:
    """The processors that this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class FairLock:
    """A lock that a busy thread cannot retake at once while another is waiting for it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._turnstile = threading.Lock()

    def turn(self) -> threading.Lock:
        """Use as `with lock.turn():`. It is a plain lock, which even Ctrl-C cannot leave held."""
        with self._turnstile, self._lock:
            return self._lock


class Crew:
    """Threads that join the calling one in compiled code.

    An executor would refuse work once the main thread has ended, though others may go on.
    """

    def __init__(self) -> None:
        self._errands: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._size = 0

    def run(self, count: int, job: Callable[[int], Outcome]) -> list[Outcome]:
        """Call job(0) here and job(1), job(2), ... elsewhere, and wait for them all."""
        if count == 1:
            return [job(0)]
        outcomes: list[Future[Outcome]] = [Future() for _ in range(count)]

        def errand(thread: int) -> None:
            try:
                outcomes[thread].set_result(job(thread))
            except Exception as error:
                outcomes[thread].set_exception(error)

        with uninterrupted():
            while self._size < count - 1:
                threading.Thread(target=self._serve, name="hashlife", daemon=True).start()
                self._size += 1
            for thread in range(1, count):
                self._errands.put(partial(errand, thread))
            errand(0)
            wait(outcomes)
        return [outcome.result() for outcome in outcomes]

    def _serve(self) -> None:
        while True:
            self._errands.get()()


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back Ctrl-C until the store is whole again."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda *arguments: pressed.append(arguments))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if pressed:
            handler(*pressed[0])
