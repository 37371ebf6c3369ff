"""A counter whose value is the position of a block.

Three guns fire a salvo of three gliders every 120 generations. The salvo wrecks the block, and the
wreckage settles into a block one cell further down the diagonal. The next salvo has that much
further to fly, so the count goes up every 124 generations, for ever.

    python examples/sliding_block_counter.py FOLDER       writes the counter there
"""

import sys
import textwrap
from pathlib import Path

import hashlife
from hashlife import Pattern

BLOCK = hashlife.load("block")  # at (0, 0), which reads as zero
GLIDER = hashlife.load("glider")  # flies down and to the right
GUN = hashlife.load("simkin-glider-gun").rotate(2)  # fires the same way
GUN_PERIOD = 120
NOTCH = GUN_PERIOD + 4  # a glider takes four generations to go one more cell

# This salvo came from a search among those whose paths are at least ten cells apart, which is how
# close a stream can pass to the side of a gun.
LEFT = GLIDER.advance(3).shift(-24, -10)
MIDDLE = GLIDER.shift(-12, -8)
RIGHT = GLIDER.advance(3).shift(-13, -20)

DESCRIPTION = (
    "A memory that can hold any number. Three guns fire salvos of three gliders, and each salvo "
    "pushes the lone block one cell down the diagonal. The block starts at (0, 0), and moves "
    f"every {NOTCH} generations: its position is the count."
)


def mirrored(pattern: Pattern) -> Pattern:
    """Swap x and y. A gun then fires the same way as before, from the other side of its stream."""
    return pattern.rotate(1).flip_x()


def aimed(gun: Pattern, glider: Pattern, distance: int) -> Pattern:
    """`gun`, run and moved so that its first shot is `glider`, about `distance` cells away."""
    target = glider.bounds
    for age in range(GUN_PERIOD + 4 * distance, GUN_PERIOD + 4 * distance + 4):
        running = gun.advance(age)
        first_shot = running - gun.advance(age - GUN_PERIOD)
        assert target and first_shot.bounds
        dx, dy = target.x - first_shot.bounds.x, target.y - first_shot.bounds.y
        if first_shot.shift(dx, dy) == glider:
            return running.shift(dx, dy)
    raise ValueError("this gun's gliders fly in another direction")


def counter() -> Pattern:
    # The outer guns turn their backs on the middle stream, and the middle gun stands behind them.
    guns = aimed(mirrored(GUN), LEFT, 15) | aimed(GUN, RIGHT, 15) | aimed(GUN, MIDDLE, 55)
    return (BLOCK | guns).replace(
        name="Sliding block counter", comments=textwrap.wrap(DESCRIPTION, 67)
    )


def read(counter: Pattern) -> int:
    """The count, at a generation that is a multiple of NOTCH: the block is then at rest."""
    assert counter.bounds
    count = counter.bounds.right - 2
    if counter.crop((count - 2, count - 2, 6, 6)) != BLOCK.shift(count, count):
        raise ValueError(f"the block is on the move: read it at a multiple of {NOTCH} generations")
    return count


if __name__ == "__main__":
    counter().save(Path(sys.argv[1] if len(sys.argv) > 1 else ".") / "sliding-block-counter.rle")
