"""Conway's Game of Life on an unbounded plane, exact at any scale.

>>> import hashlife
>>> hashlife.load("gosper-glider-gun").advance(10**6).population
166713
"""

import lazy_loader as _lazy_loader

# The public names are listed in __init__.pyi and imported on first use, as Numba is slow to import.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
