"""Everything that the viewer knows and does, with no toolkit in it.

The model lives on one thread, that of its `Loop`. Whatever touches the engine may have to wait
for it, and so goes through a `Worker`.
"""
