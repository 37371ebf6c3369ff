"""`Pattern`: live cells under a rule at a generation, as an immutable value."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import and_, index, or_, sub, xor
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import bounded, wide
from ._core.cells import Cells
from ._core.convert.runs import cells_of, tree_of_cells
from ._core.objects import stamps
from ._core.states import StateTree
from ._core.tree import Tree
from ._editing import flooding, shapes, tiling
from ._editing.placing import canonical, near_origin, oriented, placed, turn_of, turned
from ._editing.states import (
    checked_table,
    combined,
    common_rule,
    for_rule,
    in_state,
    mapped,
    states_array,
)
from ._errors import ArgumentError, ArgumentTypeError, LimitError, warn
from ._geometry import HEXAGONAL, SQUARE, Cell, Orientation, Rect
from ._guide import Comments, anchored, edited, guide_of
from ._guide.anchor import Anchor
from ._guide.annotations import Annotation
from ._guide.guide import Guide
from ._guide.views import Bookmark
from ._io import files, pickling
from ._io.formats import rle
from ._io.text.metadata import Contents
from ._io.text.pasting import pasted
from ._light_cone import advanced_around
from ._matching.components import Components
from ._matching.matches import Matches
from ._matching.unfolding import joined_board, unwrapped
from ._periods import recurrence
from ._periods.cycles import phases_of
from ._render import windows
from ._render.palette import Palette
from ._render.picture import Picture, make_picture
from ._rewinding import rewound
from ._rules import Rule, parse_rule, wide_steps
from ._util.arguments import cell, count, instance, integer, rectangle, wrong_type
from ._util.progress import NO_TOKEN, Cancel, Progress, ProgressToken, run_cancellable
from ._velocity import Velocity
from ._warmup import compile_if_needed
from .support.numbers import abbreviate

compile_if_needed()

_new = object.__new__
_LIFE = Rule()
_LINE_BREAK = re.compile(r"\r\n|\r|\n")


class Pattern:
    """A set of live cells, given as (x, y) pairs or an n×2 array. x grows rightward, y downward.

    No method changes a pattern, and all are safe from any thread. It is stored as a quadtree in
    which equal parts are one node. So the time that most methods take depends on the number of
    distinct nodes, not of cells: a gun after 10^30 generations has a few thousand nodes.

    Under a rule of more than two states, "live" means any state but 0, and cells are given state 1.

    On a board whose edges are joined, cells wrap round them. A cell beyond a wall is an error.

    >>> print(Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]))
    .O.
    ..O
    OOO
    """

    __slots__ = ("__weakref__", "_comments", "_generation", "_name", "_rule", "_tree")

    _tree: Cells  # a `StateTree` if and only if the rule has more than two states
    _rule: Rule
    _generation: int
    _name: str
    _comments: tuple[str, ...]

    def __init__(
        self, cells: Iterable[tuple[int, int]] = (), rule: str = "B3/S23", generation: int = 0
    ) -> None:
        self._rule, self._generation = Rule(rule), count(generation, "a generation")
        self._name, self._comments = "", ()
        self._tree = for_rule(placed(tree_of_cells(_coordinates(cells)), self._rule), self._rule)

    @classmethod
    def from_array(
        cls,
        array: ArrayLike,
        x: int | None = None,
        y: int | None = None,
        *,
        rule: str = "B3/S23",
        generation: int = 0,
    ) -> Pattern:
        """The cells (x + column, y + row) where `array[row, column]` is not zero.

        Without `x` and `y`, the array starts at (0, 0), or is centred if the rule has a board.

        >>> Pattern.from_array([[1, 1, 1]], x=10).bounds
        Rect(x=10, y=0, width=3, height=1)
        """
        grid, empty = _grid(array), cls((), rule, generation)
        tree = Tree.from_array(grid, *_corner(grid, x, y, empty._rule))
        return empty._with(for_rule(placed(tree, empty._rule), empty._rule))

    @classmethod
    def from_states(
        cls,
        array: ArrayLike,
        x: int | None = None,
        y: int | None = None,
        *,
        rule: str = "B3/S23",
        generation: int = 0,
    ) -> Pattern:
        """Cell (x + column, y + row) has the state `array[row, column]`. See `from_array`.

        >>> wire = Pattern.from_states([[2, 1, 3, 3]], rule="WireWorld")
        >>> wire.advance(1).to_states().tolist()
        [[3, 2, 1, 3]]
        """
        grid, empty = _grid(array), cls((), rule, generation)
        build = Tree.from_array if empty._rule.states == 2 else StateTree.from_states
        tree = build(states_array(grid, empty._rule), *_corner(grid, x, y, empty._rule))
        return empty._with(placed(tree, empty._rule))

    @classmethod
    def filled(cls, rect: tuple[int, int, int, int]) -> Pattern:
        """Every cell of a rectangle, of any size.

        >>> Pattern.filled((0, 0, 10**9, 10**9)).population
        1000000000000000000
        """
        return cls()._with(Tree.filled(rectangle(rect)))

    @classmethod
    def line(cls, start: Cell, end: Cell, *, hexagonal: bool = False) -> Pattern:
        """A straight line, of any length, in which each cell touches the next.

        >>> print(Pattern.line((0, 0), (3, 1)))
        OO..
        ..OO
        """
        return cls()._with(shapes.line(cell(start), cell(end), hexagonal))

    @classmethod
    def polygon(cls, corners: Iterable[Cell], *, scale: int = 0) -> Pattern:
        """The cells on and inside a closed path.

        It is made of square blocks 2^`scale` cells wide, or wider if it would be over 4,096 across.

        >>> Pattern.polygon([(0, 0), (3, 0), (0, 3)]).population
        10
        """
        if not (path := [cell(corner) for corner in corners]):
            raise ArgumentError("a polygon needs at least one corner")
        return cls()._with(shapes.polygon(path, count(scale, "the scale")))

    @classmethod
    def _of(
        cls, tree: Cells, rule: Rule, generation: int, name: str, comments: tuple[str, ...]
    ) -> Pattern:
        pattern = cls.__new__(cls)
        pattern._tree, pattern._rule, pattern._generation = tree, rule, generation
        pattern._name, pattern._comments = name, comments
        return pattern

    def _with(self, tree: Cells) -> Pattern:
        pattern = _new(type(self))  # calling `_of` would make small operations a tenth slower
        pattern._tree, pattern._rule, pattern._generation = tree, self._rule, self._generation
        pattern._name, pattern._comments = self._name, self._comments
        return pattern

    def _contents(self) -> Contents:
        return Contents(self._tree, self._rule, self._generation, self._name, self._comments)

    # Properties.

    @property
    def population(self) -> int:
        """The number of live cells."""
        return self._tree.population

    @property
    def populations(self) -> dict[int, int]:
        """The number of cells in each state that occurs, except 0.

        >>> loads("x = 4, y = 1, rule = WireWorld\\nBA2C!").populations
        {1: 1, 2: 1, 3: 2}
        """
        return self._tree.populations

    @property
    def generation(self) -> int:
        """How far the pattern has been advanced."""
        return self._generation

    @property
    def rule(self) -> Rule:
        """The rule, with its board if it has one."""
        return self._rule

    @property
    def bounds(self) -> Rect | None:
        """The smallest rectangle that holds every live cell, or None if there are none.

        >>> Pattern([(0, 0), (9, -4)]).bounds
        Rect(x=0, y=-4, width=10, height=5)
        """
        return self._tree.bounds

    @property
    def name(self) -> str:
        """The title that its file gave it, or ""."""
        return self._name

    @property
    def comments(self) -> tuple[str, ...]:
        """Its file's comments, one item a line."""
        return self._comments

    @property
    def guide(self) -> Guide:
        """The labels, bookmarks and tour of the LifeViewer script in its comments."""
        return guide_of(self._comments)

    # Time.

    def advance(
        self,
        n: int,
        *,
        within: tuple[int, int, int, int] | None = None,
        progress: Progress | None = None,
        cancel: Cancel | None = None,
    ) -> Pattern:
        """The pattern `n` generations later.

        With a rectangle `within`, the result is `advance(n).crop(within)`, but only the cells that
        can affect that rectangle are computed.

        `progress` is called now and then with an estimate of the fraction done, and at the end
        with 1. `cancel` is a `threading.Event`, or a function: once it is set or returns true,
        `Cancelled` is raised.

        The time grows about as log(n) for a regular pattern, and as area times n for chaos.

        >>> load("gosper-glider-gun").advance(10**12).population
        166666666713
        """
        if cancel is not None:
            return run_cancellable(
                cancel, lambda: self.advance(n, within=within, progress=progress)
            )
        is_plain = within is None and progress is None and type(n) is int
        if is_plain and 0 <= n < recurrence.SHORTEST_SKIP:
            return self._jumped(n, NO_TOKEN)  # as below, but small steps must be quick
        n = count(n, "the number of generations")
        token = NO_TOKEN if progress is None else ProgressToken(progress)
        if within is None:
            later = self._advanced(n, token)
        else:
            later = self._advanced_within(n, rectangle(within), token)
        token.finish()
        return later

    def _advanced(self, n: int, token: ProgressToken) -> Pattern:
        return recurrence.advanced(self, n, token)

    def _played(self, n: int, token: ProgressToken) -> Pattern:
        """Like `_advanced`, with the cells that its script pastes on the way."""
        now, end = self, self._generation + n
        for generation, paste in self.guide._pastes_after(self._generation):
            if generation > end:
                break
            token.report((now._generation - self._generation) / n)
            now = now._advanced(generation - now._generation, token.part(0, 0, 1))
            now = now._with(pasted(now._tree, now._rule, paste, generation, warn))
        done = now._generation - self._generation
        return now._advanced(n - done, token.part(done, n - done, n) if done else token)

    def _advanced_within(self, n: int, window: Rect, token: ProgressToken) -> Pattern:
        start = self._with(placed(self._tree, self._rule)) if n else self
        return advanced_around(start, n, window, token).crop(window)

    def _near(self, rect: Rect) -> Pattern:
        """A pattern with the same cells in the rectangle. A `LazyPattern` computes no others."""
        return self

    def _jumped(self, n: int, token: ProgressToken) -> Pattern:
        rule = self._rule
        tables = rule._tables_from(self._generation)
        if rule._wide:
            cells = placed(self._tree, rule) if n else self._tree
            tree = wide.advance(cells, wide_steps(tables), rule._board, n, token)
        elif rule._board is None:
            tree = self._tree.advance(n, tables, token)
        else:
            # A file or a pickle may have cells off its board.
            cells = placed(self._tree, rule) if n else self._tree
            tree = bounded.advance(cells, rule, tables, n, token)
        later = self._with(tree)
        later._generation += n
        return later

    def rewind(self, n: int) -> Pattern:
        """The pattern that becomes this one after `n` generations. The generation number stays.

        It must be separate still lifes, oscillators and spaceships, which may be about to collide.
        The result is proved by running it forward. Otherwise a `RewindError` says which objects
        are in the way. History's marks and walls stay where they are.

        >>> load("glider").rewind(4 * 10**9).bounds
        Rect(x=-1000000000, y=-1000000000, width=3, height=3)
        """
        return rewound(self, count(n, "the number of generations"))

    def phases(self) -> list[Pattern]:
        """Each generation of one period, of up to 4,096. It is an error if there is no such period.

        >>> [phase.population for phase in load("beacon").phases()]
        [6, 8]
        """
        return phases_of(self, "phases()", "this pattern")

    # Reading cells.

    def cells(self) -> Iterator[tuple[int, int]]:
        """Every live cell, lazily and in no set order.

        >>> sorted(loads("3o!").cells())
        [(0, 0), (1, 0), (2, 0)]
        """
        for batch in cells_of(self._tree.occupied):
            yield from zip(*batch.T.tolist(), strict=True)

    def coordinates(self) -> NDArray[Any]:
        """The live cells as an array with rows of (x, y), top row first and each from the left.

        It holds `int64`, or Python integers if any is too large for that. `Pattern` takes it back.

        >>> loads("2bo$o!").coordinates().tolist()
        [[2, 0], [0, 1]]
        """
        if self.population > windows.MAX_ITEMS // 2:
            raise LimitError(
                f"the coordinates of {abbreviate(self.population)} cells are over 2^32 items; "
                "crop the pattern first"
            )
        x, y, width, height = self.bounds or (0, 0, 0, 0)
        fits = min(x, y) >= -(2**63) and max(x + width, y + height) <= 2**63
        array, done = np.empty((self.population, 2), np.int64 if fits else object), 0
        for batch in cells_of(self._tree.occupied):
            array[done : done + len(batch)] = batch
            done += len(batch)
        return array

    def __contains__(self, place: Cell) -> bool:
        """Whether a cell is alive."""
        return bool(self._tree.render(*cell(place), 1, 1, 0)[0, 0])

    def __iter__(self) -> Iterator[Cell]:
        return self.cells()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        """`to_array()`, or `to_states()` if the rule has more than two states.

        >>> import numpy as np
        >>> np.asarray(load("glider")).shape
        (3, 3)
        """
        if copy is False:
            raise ArgumentError("a pattern is not stored as an array, so a copy is needed")
        return np.asarray(self.to_array() if self._rule.states == 2 else self.to_states(), dtype)

    def state(self, x: int, y: int) -> int:
        """The state of one cell."""
        return int(self.to_states((x, y, 1, 1))[0, 0])

    def __bool__(self) -> bool:
        return bool(self._tree)

    def nearest(self, x: int, y: int) -> tuple[int, int] | None:
        """The live cell nearest to (x, y), or None if there are none.

        >>> loads("3o!").nearest(10**20, 5)
        (2, 0)
        """
        return self._tree.nearest(*cell((x, y)))

    def to_array(self, rect: tuple[int, int, int, int] | None = None) -> NDArray[np.bool_]:
        """The cells of a rectangle, by default the bounds, as `array[row, column]`.

        >>> loads("obo!").to_array().tolist()
        [[True, False, True]]
        """
        x, y, width, height = rectangle(rect if rect is not None else self.bounds or (0, 0, 0, 0))
        return self.render(x, y, width, height, 0) > 0

    def to_states(self, rect: tuple[int, int, int, int] | None = None) -> NDArray[np.uint8]:
        """The states in a rectangle, by default the bounds, as `array[row, column]`.

        >>> loads("x = 3, y = 1, rule = /2/3\\nB.A!").to_states().tolist()
        [[2, 0, 1]]
        """
        window = rectangle(rect if rect is not None else self.bounds or (0, 0, 0, 0))
        return windows.states_and_shades(self._tree, window, 0)[0]

    def render(self, x: int, y: int, width: int, height: int, scale: int = 0) -> NDArray[np.uint8]:
        """An image of `width` by `height` pixels, each 2^scale cells wide.

        The top-left pixel holds cell (x, y); pixels begin at multiples of 2^scale. A pixel is 0
        where nothing lives, and otherwise from 64 to 255 by density. A negative scale magnifies.

        The time depends on the number of pixels, not of cells.

        >>> loads("2o$2o!").render(0, 0, 2, 1, scale=1).tolist()
        [[255, 0]]
        """
        window = rectangle((x, y, width, height))
        return windows.shades(self._tree, window, integer(scale, "the scale"))

    # Moving and editing.

    def shift(self, dx: int, dy: int) -> Pattern:
        """Take (x, y) to (x + dx, y + dy).

        A shift by a multiple of a large power of two is the fastest.

        >>> list(Pattern([(1, 2)]).shift(10**20, -2).cells())
        [(100000000000000000001, 0)]
        """
        tree = self._tree.shift(integer(dx, "dx"), integer(dy, "dy"))
        return self._with(placed(tree, self._rule))

    def at_origin(self) -> Pattern:
        """Shifted so that the top-left corner of its bounds is (0, 0).

        >>> load("glider").advance(400).at_origin() == load("glider")
        True
        """
        return self._with(placed(self._tree.at_origin(), self._rule))

    def _near_origin(self) -> Pattern:
        """Like `at_origin`, on the plane, but with the same future even on triangles."""
        return self._with(near_origin(self._tree, self._rule))

    def _off_board(self) -> Pattern:
        """On the plane, and shifted by the rule's `shift_to_plane`."""
        plane, dx = self.with_rule(self._rule.with_board(None)), self._rule.shift_to_plane
        return plane.shift(dx, 0) if dx else plane

    def canonical(self) -> Pattern:
        """At the origin, and turned or flipped so that patterns of the same shape become equal.

        Only turns, flips and shifts that the rule and its board allow are used. So patterns whose
        canonical forms are equal behave alike.

        >>> load("glider").rotate().shift(7, 9).canonical() == load("glider").canonical()
        True
        """
        return self._with(canonical(self._tree, self._rule))

    def rotate(self, quarter_turns: int | None = None, *, sixths: int | None = None) -> Pattern:
        """Turn clockwise about cell (0, 0): by a quarter, or under a hexagonal rule by a sixth.

        A quarter turn takes (x, y) to (-y, x). On a finite board, turns and flips of squares are
        about the middle of the board.

        >>> list(Pattern([(1, 2)]).rotate()), list(Pattern([(1, 0)], "B2/S34H").rotate())
        ([(-2, 1)], [(1, 1)])
        """
        return self.transform(turn_of(self._rule, quarter_turns, sixths))

    def flip_x(self) -> Pattern:
        """Swap left and right. On squares, that takes (x, y) to (-x, y)."""
        return self.transform(Orientation.flip_x(hexagonal=self._rule.is_hexagonal))

    def flip_y(self) -> Pattern:
        """Swap top and bottom. On squares, that takes (x, y) to (x, -y)."""
        return self.transform(Orientation.flip_y(hexagonal=self._rule.is_hexagonal))

    def transform(self, orientation: tuple[int, int, int, int]) -> Pattern:
        """Turn or reflect by any `Orientation` of the square or the hexagonal grid.

        >>> list(Pattern([(1, 2)]).transform((0, 1, 1, 0)))
        [(2, 1)]
        """
        if orientation not in SQUARE and orientation not in HEXAGONAL:
            raise ArgumentError(f"{orientation!r} is not a turn or a reflection of the grid")
        return self._with(turned(self._tree, self._rule, Orientation(*orientation)))

    def orientations(self) -> list[Pattern]:
        """Its distinct shapes under the turns and reflections that the rule allows, at the origin.

        The first is the pattern's own shape. Triangles may have to start at x = 1.

        >>> len(load("beehive").orientations())
        2
        """
        rule = self._rule
        forms = (near_origin(oriented(self._tree, way), rule) for way in rule.orientations)
        return [self._with(placed(form, rule)) for form in dict.fromkeys(forms)]

    def crop(self, rect: tuple[int, int, int, int]) -> Pattern:
        """Only the cells inside a rectangle, where they are.

        >>> loads("9o!").crop((2, 0, 3, 1)).population
        3
        """
        return self._with(self._tree.crop(rectangle(rect)))

    def paste(self, other: Pattern, mode: str = "or", *, clip: bool = False) -> Pattern:
        """With the cells of `other` put on top, in their places and under this pattern's rule.

        The modes are Golly's. "or" adds the cells, "xor" flips the cells beneath them, and "copy"
        first clears their bounds. `clip` is as for `with_rule`.

        >>> print(loads("5o!").paste(loads("obo!"), "copy"))
        O.OOO
        """
        top = instance(other, Pattern, "the paste").with_rule(self._rule, clip=clip)
        if mode == "xor":
            return self._combined(xor, top)
        if mode not in ("or", "copy"):
            raise ArgumentError(f"the paste mode is 'or', 'xor' or 'copy', not {mode!r}")
        if mode == "copy" and other.bounds:
            self = self.paint(Pattern.filled(other.bounds), 0, clip=True)
        return self._with(top._tree | self._tree)

    def paint(self, area: Pattern, state: int = 1, *, clip: bool = False) -> Pattern:
        """With this state wherever `area` has a live cell. `clip` is as for `with_rule`.

        >>> print(Pattern(rule="WireWorld").paint(Pattern.line((0, 0), (4, 0)), 3))
        CCCCC
        """
        state = checked_table([0, state], self._rule)[1]
        places = placed(instance(area, Pattern, "the area")._tree.occupied, self._rule, clip)
        cells = in_state(places, state or 1, like=self._tree)
        return self._with(cells | self._tree if state else self._tree - cells)

    def invert(self, area: Pattern) -> Pattern:
        """With live and dead swapped in `area`. Of n states, s becomes n - 1 - s, as in Golly.

        Under History or Super, the marks in the area are dropped instead.

        >>> print(loads("o2bo!").invert(Pattern.filled((1, 0, 4, 1))))
        OOO.O
        """
        area = instance(area, Pattern, "the area").mask()
        if (board := self._rule.board) and area.bounds:
            area = area.crop(board.clip(area.bounds))
        if self._rule.marks:
            return self.paint(area, 0).paint(area - self.without_marks())
        last, inside = self._rule.states - 1, self & area
        swapped = inside.map_states({state: last - state for state in range(1, last + 1)})
        return (self - area).paint(area - inside, last) | swapped

    def tile(
        self, columns: int, rows: int, dx: int | None = None, dy: int | None = None
    ) -> Pattern:
        """A grid of copies, `dx` and `dy` apart, of which the first is this pattern.

        By default their bounds touch. Where they overlap, the first in reading order wins. The cost
        grows with the logarithm of their number, but in proportion to the odd parts of `dx` and
        `dy`, as each way in which a copy can lie on the quadtree's grid needs its own nodes.

        >>> load("block").tile(10**6, 10**6, 3, 3).population
        4000000000000
        """
        columns, rows = count(columns, "the number of columns"), count(rows, "the number of rows")
        box = self.bounds or Rect(0, 0, 0, 0)
        dx = box.width if dx is None else integer(dx, "dx")
        dy = box.height if dy is None else integer(dy, "dy")
        if not (self and columns and rows):
            return self - self

        def union(first: Cells, second: Cells) -> Cells:
            return self._with(first)._combined(or_, self._with(second))._tree

        row = tiling.repeated(self._tree, columns, dx, 0, union)
        return self._with(placed(tiling.repeated(row, rows, 0, dy, union), self._rule))

    def stamp(
        self,
        tiles: Pattern | Mapping[int, Pattern],
        dx: int = 1,
        dy: int | None = None,
        *,
        within: Pattern | tuple[int, int, int, int] | None = None,
    ) -> Pattern:
        """A tile in place of each cell: the one for (x, y) is shifted by (x·dx, y·dy).

        `tiles` is one pattern for all live cells, or one for each state, which makes metacells.
        That of state 0 goes to the dead cells `within` a rectangle or area, by default the bounds.
        `dy` is by default `dx`. Tiles may overlap, and the lowest live state then wins. The
        result has the tiles' rule and generation. A large power of two is the fastest pitch.

        >>> print(loads("obo!").stamp({1: load("block"), 0: loads("o!")}, 3))
        OO.O..OO
        OO....OO
        >>> Pattern.filled((0, 0, 10**6, 10**6)).stamp(load("glider"), 8).population
        5000000000000
        """
        dx = integer(dx, "dx")
        dy = dx if dy is None else integer(dy, "dy")
        if min(dx, dy) < 1:
            raise ArgumentError(f"the pitch must be at least 1, not {abbreviate(min(dx, dy))}")
        kept = self if within is None else self & area_of(within)
        if isinstance(tiles, Pattern):
            jobs = [(kept.mask(), tiles)]
        elif isinstance(tiles, Mapping):
            if missing := kept.populations.keys() - tiles.keys():
                raise ArgumentError(
                    f"there is no tile for state {min(missing)}; to leave it out, give Pattern()"
                )
            dead = area_of(self.bounds or (0, 0, 0, 0) if within is None else within) - self
            jobs = [
                (kept.mask(state) if count(state, "a state") else dead, tile)
                for state, tile in tiles.items()
            ]
        else:
            raise wrong_type(tiles, "the tiles", "a Pattern, or a dict of them by state")
        given = [instance(tile, Pattern, "a tile") for _, tile in jobs]
        given = [tile for tile in given if tile or tile._rule != _LIFE] or [Pattern()]
        rule = reduce(common_rule, (tile._rule for tile in given))
        copies = [(places._tree.occupied, tile._tree) for places, tile in jobs]
        cells = placed(tiling.stamped_all(copies, dx, dy, rule), rule)
        return self._of(cells, rule, given[0]._generation, "", ())

    # Areas. Each is a pattern under the default rule, to use with `&`, `-` and `paint`.

    def mask(self, state: int | None = None) -> Pattern:
        """The area of the live cells, or of those in one state.

        >>> loads("x = 4, y = 1, rule = WireWorld\\nBA2C!").mask(3).population
        2
        """
        if state is not None and count(state, "a state") == 0:
            raise ArgumentError(
                "the area of state 0 is infinite; use Pattern.filled(rect) - pattern"
            )
        return _area(self._tree.occupied if state is None else self._tree.in_state(state))

    def dilate(self, radius: int = 1) -> Pattern:
        """The area within `radius` of a live cell, in x and in y.

        >>> Pattern([(0, 0)]).dilate(2).population
        25
        """
        return _area(stamps.within(self._tree.occupied, count(radius, "the radius")))

    def flood(self, x: int, y: int, *, within: Pattern | None = None) -> Pattern | None:
        """The area that is joined to cell (x, y) by cells in the same state, or None if it is open.

        Live cells are joined at their corners too, and empty space only along sides. The flood
        stays `within` an area if one is given, or otherwise within a finite board.

        >>> load("beehive").flood(1, 1).population, load("beehive").flood(0, 0)
        (2, None)
        """
        start, board, hexagonal = cell((x, y)), self._rule.board, self._rule.is_hexagonal
        if within is None and board and board.width and board.height:
            within = Pattern.filled(board.clip(Rect(0, 0, 0, 0).grow(max(board[:2]))))
        if within is None:
            reached = flooding.flood(self._tree, start, hexagonal)
            return None if reached is None else _area(reached)
        limit = instance(within, Pattern, "the area")._tree.occupied
        return _area(flooding.flood_within(self._tree, start, limit, hexagonal))

    # Rules and states.

    def with_rule(self, rule: str, *, clip: bool = False) -> Pattern:
        """The same cells under another rule, in any spelling.

        A cell in a state that the rule lacks, or beyond a wall of its board, is an error. With
        `clip`, such cells are dropped. Going from History or Super to two states drops the marks.

        >>> load("glider").with_rule("HighLife").rule
        'B36/S23'
        """
        new = rule if isinstance(rule, Rule) else parse_rule(rule, like=self._rule)
        tree = for_rule(self._tree, new, self._rule, clip)
        if new.board != self._rule.board:
            tree = placed(tree, new, clip)
        return self._of(tree, new, self._generation, self._name, self._comments)

    def without_marks(self) -> Pattern:
        """The live cells of a History or Super pattern, under the base rule. Walls are dropped too.

        >>> load("glider").with_rule("LifeHistory").advance(40).without_marks().population
        5
        """
        return self.with_rule(self._rule.base) if self._rule.marks else self

    def map_states(
        self, table: Mapping[int, int] | Sequence[int], rule: str | None = None
    ) -> Pattern:
        """With each state s changed to `table[s]`, if the table has it, and perhaps a new rule.

        >>> print(loads("x = 4, y = 1, rule = WireWorld\\nBA2C!").map_states({1: 3, 2: 3}))
        CCCC
        """
        new = self._rule if rule is None else Rule(rule)
        cells = for_rule(mapped(self._tree, checked_table(table, new)), new)
        return self._of(placed(cells, new), new, self._generation, self._name, self._comments)

    def replace(
        self,
        *,
        name: str | None = None,
        comments: str | Iterable[str] | None = None,
        generation: int | None = None,
    ) -> Pattern:
        """The same cells and rule, with another name, comments or generation.

        Comments are split into lines.

        >>> load("glider").replace(name="Scout", generation=8)
        <Pattern 'Scout': population 5, generation 8, rule B3/S23>
        """
        return self._of(
            self._tree,
            self._rule,
            self._generation if generation is None else count(generation, "a generation"),
            self._name if name is None else _LINE_BREAK.sub(" ", instance(name, str, "a name")),
            self._comments if comments is None else self._as_comments(comments),
        )

    def annotate(
        self, *added: Annotation | Bookmark, remove: Iterable[Annotation | Bookmark] = ()
    ) -> Pattern:
        """With more labels, arrows, polygons and bookmarks in its `guide`, and without some.

        They are written in the comments. The first ones added take the places of those removed.
        Moving the cells does not move them.

        >>> load("glider").replace(comments="").annotate(Label("Nose", 2, 4)).comments
        ('[[ LABEL 2 4 8 "Nose" ]]',)
        """
        removed = list(remove)
        for each in *added, *removed:
            if not isinstance(each, Annotation | Bookmark):
                raise wrong_type(each, "an annotation", "a Label, Arrow, Polygon or Bookmark")
        comments = edited(self._comments, self._anchor(), added, removed)
        return self._of(self._tree, self._rule, self._generation, self._name, comments)

    def _as_comments(self, comments: str | Iterable[str]) -> tuple[str, ...]:
        return (
            comments if isinstance(comments, Comments) else anchored(_lines(comments), self._anchor)
        )

    def _anchor(self) -> Anchor:
        if isinstance(self._comments, Comments):
            return self._comments.anchor
        return Anchor.of(self._tree, self._rule, self._generation)

    # Components and matches.

    def components(self, distance: int = 1) -> Components:
        """The connected parts, in their places. Cells up to `distance` apart in x and y are joined.

        The result is lazy. It can be iterated, indexed and sliced, and its `count` is exact where
        `len` would overflow. Larger parts come first, and those of one shape are together, in
        reading order. Cells are joined across the joined edges of a board too.

        >>> [part.population for part in load("gosper-glider-gun").components(2)]
        [16, 12, 4, 4]
        >>> load("gosper-glider-gun").advance(30 * 10**20).components(2).count
        100000000000000000004
        """
        return Components(self, distance)

    def find(
        self, target: Pattern, *, orientations: bool = True, phases: bool = False, margin: int = 1
    ) -> Matches:
        """Every copy of `target`, state for state, with no other live cell within `margin` of it.

        Under History or Super, a target without marks is sought among the live (odd) cells.

        With a margin of 0 no cell need be dead. `orientations` tries each turn and reflection under
        which this pattern's rule is the same, and `phases` each generation of the target's period.

        The result is lazy, with an exact `count`, and all the matched cells as a `pattern`.
        Iterating gives each copy once, in reading order: its own `pattern`, the `x` and `y` of its
        bounds, and its `phase` and `orientation`. That is (a, b, c, d), if the copy is the target
        advanced by `phase`, with each (x, y) taken to (ax + by, cx + dy), and then shifted.

        A copy may lie across the joined edges of a board. Its `x` and `y` are then those of its
        bounds before it was wrapped.

        >>> gun = load("gosper-glider-gun")
        >>> [(match.x, match.y) for match in gun.find(load("block"))]
        [(34, 2), (0, 4)]
        >>> gun.advance(30 * 10**20).find(load("glider"), phases=True).count
        100000000000000000000
        """
        if self._sees_through_marks(target):
            self = self.without_marks()
        [cells] = self._adopted(instance(target, Pattern, "the target"))
        return Matches(self, cells, orientations, phases, margin)

    def substitute(
        self,
        old: Pattern,
        new: Pattern,
        *,
        orientations: bool = True,
        phases: bool = False,
        margin: int = 1,
    ) -> Pattern:
        """With `new` in place of every copy of `old` that `find` finds.

        `new` is advanced, turned and shifted just as `old` was to make that copy. If `old` is
        symmetric, that is the earliest phase that fits, and unturned if that fits. All copies are
        removed, overlapping or not, and then all the new cells are put on top.

        >>> print(loads("2o3b2o$2o3b2o!").substitute(load("block"), loads("3o!")))
        OOO..OOO
        """
        if self._sees_through_marks(old) and self._sees_through_marks(new):
            live = self.without_marks()
            after = live.substitute(
                old, new, orientations=orientations, phases=phases, margin=margin
            )
            return self - (live - after) | after - live
        old_cells, new_cells = self._adopted(
            instance(old, Pattern, "the target"), instance(new, Pattern, "the replacement")
        )
        matches = Matches(self, old_cells, orientations, phases, margin)
        return self._with(placed(matches._replaced_by(new_cells), self._rule))

    def _sees_through_marks(self, other: Pattern) -> bool:
        marks = self._rule.marks
        return bool(marks) and isinstance(other, Pattern) and other.populations.keys() <= {1}

    def _adopted(self, *others: Pattern) -> tuple[Cells, ...]:
        """The others' cells under this rule, each unwrapped if it lies across a board's edge.

        Triangles are the same way up as they would be on the plane.
        """
        if len({other._rule.board for other in others}) > 1:
            return tuple(self._adopted(other)[0] for other in others)
        cells = (for_rule(other._tree, self._rule, other._rule) for other in others)
        whole = unwrapped(joined_board(others[0]._rule), *cells)
        dx = others[0]._rule.shift_to_plane
        return tuple(each.shift(dx, 0) for each in whole) if dx else whole

    # Set algebra. The name, comments and generation come from the left side.

    def __or__(self, other: Pattern) -> Pattern:
        """The cells of either. `&`, `-` and `^` also work as they do on sets.

        A cell keeps its state, which is that on the left if both have the cell. Under History
        or Super, a live cell wins over a dead cell's mark.

        `|` and `^` refuse two different rules, but the result takes the board or the marks that
        only one side has. An empty pattern under the default rule takes the other's rule.

        >>> print(loads("o!") | loads("2bo!"))
        O.O
        """
        return self._merged(or_, other)

    def __and__(self, other: Pattern) -> Pattern:
        return self._combined(and_, other)

    def __sub__(self, other: Pattern) -> Pattern:
        return self._combined(sub, other)

    def __xor__(self, other: Pattern) -> Pattern:
        return self._merged(xor, other)

    def __le__(self, other: Pattern) -> bool:
        """Whether `other` has every cell of this one, in the same state. `<` is as for sets too.

        >>> load("block").shift(0, 4) <= load("gosper-glider-gun")
        True
        """
        if not isinstance(other, Pattern):
            return NotImplemented
        kind = max(self._tree, other._tree, key=lambda cells: cells.side)
        return not kind.of(self._tree).bits - kind.of(other._tree).bits

    def __lt__(self, other: Pattern) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self.population < other.population and self <= other

    def _merged(self, operator: Callable[[Any, Any], Cells], other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return cast(Pattern, NotImplemented)
        if (self._rule is other._rule or self._rule == other._rule) and self._tree:
            if self._tree.side == 1:  # as `_combined` would find, but small unions must be quick
                return self._with(operator(self._tree, other._tree))
            return self._combined(operator, other)
        if not other and other._rule == _LIFE:
            return self
        rule = (
            other._rule
            if not self and self._rule == _LIFE
            else common_rule(self._rule, other._rule)
        )
        if not self and rule.background_period > 1:  # its cells need their background
            self = self.replace(generation=other._generation)
        return self.with_rule(rule)._combined(operator, other.with_rule(rule))

    def _combined(self, operator: Callable[[Any, Any], Cells], other: Pattern) -> Pattern:
        if not isinstance(other, Pattern):
            return cast(Pattern, NotImplemented)
        if self._tree.side == other._tree.side == 1:
            return self._with(operator(self._tree, other._tree))
        return self._with(combined(operator, self._tree, other._tree, self._rule))

    def __eq__(self, other: object) -> bool:
        """The same cells in the same place under the same rule, and so with the same future.

        The generation counts only where the background flashes: there odd differs from even.

        >>> load("glider").advance(4) == load("glider").shift(1, 1)
        True
        """
        if not isinstance(other, Pattern):
            return NotImplemented
        if self._tree != other._tree or not (
            self._rule is other._rule or self._rule == other._rule
        ):
            return False
        return (self._generation - other._generation) % self._rule.background_period == 0

    def __hash__(self) -> int:
        return hash((self._tree, self._rule))

    # Files, pictures and pickles.

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file in the format that its suffix names. A failure leaves the old file whole.

        >>> load("glider").save("glider.mc.gz")
        >>> load("glider.mc.gz").population
        5
        """
        files.write_file([self._contents()], path)

    def dumps(self, format: str = "rle", *, frame: tuple[int, int, int, int] | None = None) -> str:
        """The text of a file: "rle", "macrocell", "plaintext" or "life106".

        Only macrocell suits a huge pattern: the others list every live cell, or the whole area.
        With a `frame`, RLE has just that rectangle, empty borders included, and no position.

        >>> Pattern([(0, 0), (1, 0), (2, 0)]).dumps().split()[-1]
        '3o!'
        """
        if frame is None:
            return files.write_text([self._contents()], format)
        if format != "rle":
            raise ArgumentError(f"only RLE can have a frame, and not {format!r}")
        return b"".join(rle.write(self.crop(frame)._contents(), rectangle(frame))).decode()

    def picture(
        self,
        region: tuple[int, int, int, int] | None = None,
        *,
        size: int | tuple[int, int] | None = None,
        palette: str | Palette | None = None,
        grid: bool = True,
        labels: bool = True,
        frames: int = 1,
        step: int = 1,
        delay: int = 100,
        velocity: Velocity | None = None,
        progress: Progress | None = None,
    ) -> Picture:
        """A still or an animation, which shows in a notebook and can `save` as an image file.

        It shows a `region` of cells, by default all that any frame has, in a "dark" or "light"
        `palette`, or by default the dark one with any colours of its `guide`. `size` is in pixels:
        (width, height), one number for a square, or by default what suits the region. `grid` draws
        lines where cells are large enough, and `labels` the guide's annotations. The `frames` are
        `step` generations and `delay` milliseconds apart, and loop. The camera moves at `velocity`.

        >>> load("pulsar").picture(frames=3, palette="light")
        <Picture: 272×272 pixels, 3 frames>
        >>> load("glider").picture((-1, -1, 8, 8)).save("glider.svg")
        """
        options = size, palette, grid, labels, frames, step, delay, velocity
        return make_picture(self, region, *options, ProgressToken(progress))

    def __reduce__(self) -> tuple[Callable[..., Pattern], tuple[Any, ...]]:
        rule = self._rule if self._rule._transition.any_file else str(self._rule)
        metadata = rule, self._generation, self._name, tuple(self._comments)
        anchor = [tuple(self._anchor())] if isinstance(self._comments, Comments) else []
        return _unpickle, (pickling.to_bytes(self._tree), *metadata, *anchor)

    def __copy__(self) -> Pattern:
        return self

    def __deepcopy__(self, _: object) -> Pattern:
        return self

    def __repr__(self) -> str:
        name = f" {self._name!r}" if self._name else ""
        return (
            f"<Pattern{name}: population {abbreviate(self.population)}, "
            f"generation {abbreviate(self._generation)}, rule {self._rule}>"
        )

    def __str__(self) -> str:
        return windows.as_text(self._tree, self._rule.states) or repr(self)

    def _repr_png_(self) -> bytes:
        return self.picture()._repr_png_()


def _unpickle(
    cells: bytes,
    rule: str,
    generation: int,
    name: str,
    comments: tuple[str, ...],
    anchor: tuple[Any, ...] = (),
) -> Pattern:
    """Stored pickles name this function and its arguments, so neither may change."""
    pattern = Pattern._of(pickling.from_bytes(cells), Rule(rule), generation, name, ())
    pattern._comments = anchored(comments, lambda: Anchor(*anchor) if anchor else pattern._anchor())
    return pattern


def area_of(place: Pattern | tuple[int, int, int, int]) -> Pattern:
    """An argument that may be a rectangle or a pattern, as an area."""
    return place.mask() if isinstance(place, Pattern) else Pattern.filled(place)


def _area(cells: Tree) -> Pattern:
    return Pattern._of(cells, _LIFE, 0, "", ())


def _grid(array: ArrayLike) -> NDArray[Any]:
    try:
        grid = np.asarray(array)
    except (TypeError, ValueError) as error:
        raise ArgumentTypeError(f"this is not a rectangular array: {error}") from error
    if grid.ndim != 2 or grid.dtype.kind not in "biuf":
        raise ArgumentError("the array must have two dimensions, and hold numbers or booleans")
    return grid


def _coordinates(cells: Iterable[tuple[int, int]]) -> NDArray[Any]:
    if type(cells) is np.ndarray and cells.dtype.kind in "iu" and cells.shape[1:] == (2,):
        return cells
    try:
        pairs = [(index(x), index(y)) for x, y in cells]
    except (TypeError, ValueError) as error:
        raise ArgumentTypeError(f"cells must be (x, y) pairs of whole numbers: {error}") from error
    return np.array(pairs, object).reshape(-1, 2)


def _corner(grid: NDArray[Any], x: int | None, y: int | None, rule: Rule) -> tuple[int, int]:
    height, width = grid.shape if rule.board else (0, 0)
    return cell((-(width // 2) if x is None else x, -(height // 2) if y is None else y))


def _lines(comments: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(comments, str):
        comments = [comments] if comments else []
    try:
        return tuple(line for comment in comments for line in _LINE_BREAK.split(comment))
    except TypeError:
        raise wrong_type(comments, "comments", "a string, or strings") from None
