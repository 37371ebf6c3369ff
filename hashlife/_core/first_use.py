"""Compile the whole engine at once, so that the one long pause comes with an explanation."""

import sys
from contextlib import suppress

from .._geometry import Rect
from . import text_kernels
from .compiler import CACHE_FOLDER
from .store import STORE
from .tree import Tree
from .watch import Watch


def compile_if_needed() -> None:
    finished = CACHE_FOLDER / "finished"
    with suppress(OSError):
        if finished.exists():
            return
    print("hashlife: compiling for this processor; this happens once...", file=sys.stderr)
    sample = Tree.filled(Rect(0, 0, 100, 100))
    sample.render(0, 0, 1, 1, 6)
    with STORE.writing.turn():
        STORE.collect(keep_results=False)
    sample.advance(1, (0,), Watch())
    text_kernels.warm_up()
    with suppress(OSError):  # Numba then keeps its cache elsewhere, and only the notice repeats
        finished.touch()
