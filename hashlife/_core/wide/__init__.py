"""Larger than Life: hashed where that pays, and otherwise stepped directly.

    stepper     one generation of a tile of bytes
    grid        the tiles of a pattern

A rule of two states and a range up to 16 also has a base case for the ordinary recursion. Which is
faster cannot be known beforehand, so the two take ever longer turns. Hashing gets a share of the
time that direct steps would need. That is large if there are so few steps that copying the cells
would be most of their work, and otherwise small if the pattern may be chaos. On a board, only cells
that are far from every edge are hashed.
"""

from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter

from ..._errors import MemoryLimitError
from ..._rules import Board
from ..._rules.wide import WideStep
from ..._util.progress import OutOfTime, ProgressToken
from ..cells import Cells
from ..codegen.wide_kernel import has_base_case, steps_in_a_generation
from ..evolve import driver
from ..evolve.rules import engine_rule
from ..tree import Tree
from .grid import Grid

_FIRST_TURN, _SHORTEST_TURN, _SLICE = 0.1, 0.001, 0.025  # seconds
# For hashing, of the time that direct steps would need.
_SHARE, _SHARE_IN_CHAOS, _SHARE_IF_SHORT = 1 / 2, 1 / 64, 4
_SHARE_IF_HOPELESS = 1 / 32  # of a turn, for direct steps that are far from the end
_WORTH_COMPILING = 0.01  # seconds of work under a rule, in one run or many
# First guesses at a direct generation, and at the copying for it in generations.
_SECONDS_A_CELL, _CELLS_ROUND_A_CELL, _LEAST_SECONDS, _COPYING = 6e-10, 60, 4e-6, 8
_ENDLESS = 1 << 60  # generations, or cells
_MAX_SLICE = 1 << 16  # generations
_STRIDE, _SHORTEST_WATCHED = 240, 1 << 13  # generations between looks for a repeat on a board
_FEW_TILES = 32


def advance(
    cells: Cells,
    steps: tuple[WideStep, ...],
    board: Board | None,
    generations: int,
    token: ProgressToken,
) -> Cells:
    """The steps are those from the present generation on. The cells must lie on the board."""
    run = _Run(cells, steps, board, generations, token)
    if board:
        run.on_board()
    elif has_base_case(steps):
        run.in_turns()
    else:
        run.directly(generations)
    return run.cells


def speed_in_recursion(steps: tuple[WideStep, ...]) -> int | None:
    """How many of the recursion's steps make a generation. None if it cannot run this rule."""
    return steps_in_a_generation(steps[0]) if has_base_case(steps) else None


@dataclass
class _Use:
    seconds: float = 0.0


@lru_cache(maxsize=128)
def _use_of(steps: tuple[WideStep, ...]) -> _Use:
    return _Use()


class _Run:
    def __init__(
        self,
        cells: Cells,
        steps: tuple[WideStep, ...],
        board: Board | None,
        generations: int,
        token: ProgressToken,
    ) -> None:
        self.cells, self._left, self._total = cells, generations, generations
        self._first_steps, self._board, self._token = steps, board, token
        box = cells.bounds
        ground = min(_CELLS_ROUND_A_CELL * cells.population, box.width * box.height if box else 0)
        self._seconds = min(ground, _ENDLESS) * _SECONDS_A_CELL + _LEAST_SECONDS

    @property
    def _steps(self) -> tuple[WideStep, ...]:
        return self._first_steps[:: -1 if (self._total - self._left) & 1 else 1]

    def in_turns(self) -> None:
        """Hashing always starts from the beginning, where the engine has its earlier work."""
        start, turn, hashed = self.cells.bits, _FIRST_TURN, 0.0
        part = _SHARE_IN_CHAOS if start.looks_like_chaos(self._first_steps) else _SHARE
        if self._total <= 2 * _COPYING:
            part = _SHARE_IF_SHORT
        use = _use_of(self._first_steps)
        while self._left and self.cells:
            direct = (min(self._left, _ENDLESS) + _COPYING) * self._seconds
            is_worth_it = use.seconds + direct > _WORTH_COMPILING
            share = (max(part * direct, _SHORTEST_TURN) - hashed) * is_worth_it
            if share >= _SHORTEST_TURN:
                use.seconds = _WORTH_COMPILING
                hashed += min(share, turn)
                try:
                    self.hash(start, min(share, turn))
                    break
                except OutOfTime:
                    self._token.check()  # the time that is up may be the caller's
                except MemoryLimitError:
                    part = 0
            seconds = turn * _SHARE_IF_HOPELESS if share > turn else turn
            if _COPYING * self._seconds < seconds or share <= turn:
                started = perf_counter()
                try:
                    self.directly(self._left, seconds)
                    use.seconds += perf_counter() - started
                except MemoryLimitError:
                    if not part:
                        raise
                    self.hash(start, _ENDLESS)
            turn *= 2

    def hash(self, start: Tree, seconds: float) -> None:
        steps, root, done = self._first_steps, start.root, 0
        engine_rule(steps, False)  # compiling is not part of the turn
        token = self._token.for_at_most(seconds, silent=False)
        # One call of the recursion cannot change the phase of a rule that alternates.
        for jump in (odd := self._total % len(steps), self._total - odd):
            part = token.part(done, jump, self._total)
            root = driver.advance(root, jump * steps_in_a_generation(steps[0]), steps, part)
            steps, done = steps[:: -1 if jump & 1 else 1], jump
        self.cells, self._left = Tree(root), 0

    def directly(self, generations: int, seconds: float = _ENDLESS) -> None:
        """Take up to so many steps, for about so long."""
        end, deadline = self._left - generations, perf_counter() + seconds
        while self._left > end and self.cells and perf_counter() < deadline:
            with Grid(self._steps, self._board) as grid:
                grid.load(self.cells, self._token)
                left = self._step(grid, end, deadline)
                self.cells, self._left = grid.cells(), left
        if not self.cells:
            self._left = 0

    def _step(self, grid: Grid, end: int, deadline: float) -> int:
        """Return the generations left. Ships leave empty tiles, so stop if the tiles multiply."""
        left, most_tiles = self._left, 4 * grid.tile_count + _FEW_TILES
        wanted = max(int(min(_SLICE, deadline - perf_counter()) / self._seconds) // 8, 1)
        while left > end and grid.tile_count < most_tiles:
            self._token.report((self._total - left) / self._total)
            started = perf_counter()
            done = grid.run(min(wanted, left - end), self._token)
            left, now = left - done, perf_counter()
            self._seconds = min((now - started) / done, 4 * self._seconds)
            wanted = min(int(_SLICE / self._seconds) + 1, 4 * wanted, _MAX_SLICE)
            if not grid.changing_cells and grid.age > 1:
                left = end + (left - end) % 2
            if now > deadline:
                break
        return left

    def on_board(self) -> None:
        """Skip whole periods, by Brent's method: compare with a state saved ever more rarely."""
        saved, saved_at, strides = self.cells, self._left, 0
        while self._left and self.cells:
            if (clear := self._clear_of_edges()) > _SHORTEST_WATCHED:
                self._as_on_the_plane(min(1 << clear.bit_length() - 1, self._left))
            elif self._left > _SHORTEST_WATCHED:
                self.directly(_STRIDE)
            else:
                break
            strides += 1
            if self.cells == saved:
                self._left %= saved_at - self._left
            if strides.bit_count() == 1:
                saved, saved_at = self.cells, self._left
        self.directly(self._left)

    def _clear_of_edges(self) -> int:
        """For how many generations the cells can be hashed as if there were no board."""
        board, box, neighbourhood = self._board, self.cells.bounds, self._steps[0].neighbourhood
        assert board and box
        x, y = box.x + board.width // 2, box.y + board.height // 2
        # A board counts triangles from its corner, so on the plane they may be the other way up.
        turns_over = neighbourhood.is_triangular and (board.width // 2 + board.height // 2) & 1
        if turns_over or not has_base_case(self._steps):
            return 0
        margin = min(x, y, board.width - x - box.width, board.height - y - box.height)
        return margin // neighbourhood.range

    def _as_on_the_plane(self, generations: int) -> None:
        token = self._token.part(self._total - self._left, generations, self._total)
        self.cells = advance(self.cells, self._steps, None, generations, token)
        self._left -= generations
