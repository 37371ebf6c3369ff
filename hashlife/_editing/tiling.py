"""Many copies of some cells: in a row, or at each of a set of points."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product

from .._core.cells import Cells
from .._core.objects.magnify import SMALLEST_BLOCK, Magnifier, spread
from .._core.objects.stamps import stamp
from .._core.tree import Tree
from .._geometry import Rect
from .._rules import Rule
from .._util.progress import check_cancelled
from .states import for_rule, from_layers, layers_of

_MAX_BLOCKS = 64


def repeated(
    cells: Cells, copies: int, dx: int, dy: int, union: Callable[[Cells, Cells], Cells]
) -> Cells:
    """One or more copies, each (dx, dy) from the last. `union` gets the earlier copies first.

    `run` doubles for each binary digit of `copies`, and joins `tail` where that digit is 1. A shift
    by 2^k steps thus moves at most 2^k copies, and rebuilds only the top few levels of their tree.
    """
    run, tail = cells, cells - cells
    while copies > 1:
        check_cancelled()
        if copies & 1:
            tail = union(run, tail.shift(dx, dy))
        run = union(run, run.shift(dx, dy))
        copies, dx, dy = copies >> 1, 2 * dx, 2 * dy
    return union(run, tail.shift(dx, dy))


def stamped(points: Tree, cells: Cells) -> Cells:
    """The cells shifted to each point."""
    return from_layers({n: stamp(points, layer) for n, layer in layers_of(cells).items()}, cells)


def stamped_all(tiles: list[tuple[Tree, Cells]], dx: int, dy: int, rule: Rule) -> Cells:
    """Each tile shifted by (x·dx, y·dy) for each of its points.

    Where they overlap, the lowest state is kept; but a mark on a dead cell hides no live cell.
    """
    layers = defaultdict[int, Tree](Tree.empty)
    for points, tile in tiles:
        for state, shape in layers_of(tile).items() if points else ():
            layers[state] |= _stamped(points, shape, dx, dy)
    empty = for_rule(Tree.empty(), rule)
    live = {state: layers.pop(state) for state in list(layers) if state % 2 or not rule.marks}
    return from_layers(live, empty) | from_layers(layers, empty)


def _stamped(points: Tree, shape: Tree, dx: int, dy: int) -> Tree:
    side = (dx | dy) & -(dx | dy)  # the largest power of two that divides both
    box = shape.bounds
    assert box
    columns, rows = box.x // side, box.y // side
    across, down = -(-box.right // side) - columns, -(-box.bottom // side) - rows
    if side < SMALLEST_BLOCK or across * down > _MAX_BLOCKS:
        return stamp(spread(points, dx, dy), shape)
    # Blocks of the shape that lie on the quadtree's grid can take the place of cells directly.
    cells, result = Magnifier(spread(points, dx // side, dy // side)), Tree.empty()
    for x, y in product(range(columns, columns + across), range(rows, rows + down)):
        check_cancelled()
        if block := shape.crop(Rect(x * side, y * side, side, side)).shift(-x * side, -y * side):
            result |= cells.each_as(block, side).shift(x * side, y * side)
    return result
