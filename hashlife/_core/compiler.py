"""How Numba compiles the engine, and where it keeps the result."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Without its runtime (`_nrt`) Numba cannot allocate, but neither does it count references to
# every array that it passes, which would cost an atomic write that all threads fight over.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def _cache_folder() -> Path:
    """A folder named after all the sources, since Numba notices edits to one file only."""
    settings = (numba.config.BOUNDSCHECK, numba.config.CPU_NAME, numba.config.CPU_FEATURES)
    digest = hashlib.sha256(repr((numba.__version__, settings, __file__)).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    base = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("hashlife", False)
    return Path(base, digest.hexdigest()[:16])


def _can_write(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


CACHE_FOLDER = _cache_folder()
CACHING = _can_write(CACHE_FOLDER)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk, and releases the GIL."""
    elsewhere, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(CACHE_FOLDER)
    try:
        return cast(Function, numba.njit(cache=CACHING, nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = elsewhere


def helper(function: Function) -> Function:
    """Let compiled code call a function, and inline it there.

    `njit` would do too, but it compiles anew for each constant that the function is given.
    """
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """For a long function with many callers, which `helper` would compile more than once."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))
