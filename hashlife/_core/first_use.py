"""Compile the whole engine at once, so that the one long pause comes with an explanation."""

import subprocess
import sys
from pathlib import Path

from .._geometry import Rect
from . import text_kernels
from .compiler import CACHE_FOLDER, CACHING
from .store import STORE
from .tree import Tree
from .watch import Watch

_SAMPLE = Rect(0, 0, 100, 100)


def compile_if_needed() -> None:
    finished = CACHE_FOLDER / "finished"
    if not CACHING:
        advice = "set NUMBA_CACHE_DIR to a folder that can be, or every start will compile"
        print(f"hashlife: {CACHE_FOLDER} cannot be written; {advice}", file=sys.stderr)
        return
    if finished.exists():
        return
    print("hashlife: compiling for this processor; this happens once...", file=sys.stderr)
    sample = Tree.filled(_SAMPLE)

    # Numba compiles on one core, so another process fills the cache with the second half. Should
    # it fail, this one does that half itself.
    command = [sys.executable, "-m", __name__]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=quiet, stderr=quiet):
        sample.advance(1, (0,), Watch())
    _use_all_but_stepping()
    finished.touch()


def _use_all_but_stepping() -> None:
    sample = Tree.filled(_SAMPLE)
    with STORE.writing.turn():
        STORE.collect(keep_results=False)
    sample.shift(1, 0).render(0, 0, 1, 1, 6)
    text_kernels.warm_up()


if __name__ == "__main__":
    _use_all_but_stepping()
