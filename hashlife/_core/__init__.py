"""The engine: the only code that knows node ids, Numba or LLVM.

Read `layout`, then `stepping`; docs/architecture.md maps the rest.
"""
