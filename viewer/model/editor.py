"""The edits. Each works on the tree, and so at any coordinate and size."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from hashlife import HashLifeError, LimitError, Pattern, Rect
from hashlife._numbers import abbreviate

from .document import Document
from .events import Event
from .shapes import Cell, Turn
from .worker import Crew, Job

MOST_RANDOM_CELLS = 8192**2
_MOST_CELLS_AS_RLE = 10**7
_WIDEST_RLE = 2**31 - 1  # Golly's run counts overflow beyond it


@dataclass(frozen=True)
class Ghost:
    """Cells that float at the pointer until they are dropped, and the `box` that they lie in."""

    cells: Pattern
    box: Rect

    def offset(self, pointer: Cell) -> Cell:
        """The shift that puts the middle of the box under the pointer."""
        box = self.box
        return pointer[0] - box.x - box.width // 2, pointer[1] - box.y - box.height // 2


class Stroke:
    """One drag of the pencil. It erases if it starts on a live cell, and otherwise draws."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._erases: bool | None = None

    def cover(self, cells: list[Cell]) -> None:
        def change(pattern: Pattern, _: Job) -> Pattern:
            if self._erases is None:
                self._erases = cells[0] in pattern
            return pattern - Pattern(cells) if self._erases else pattern | Pattern(cells)

        self._document.edit("draw", change, gesture=self)


class Editor:
    def __init__(self, crew: Crew, document: Document) -> None:
        self.ghost: Ghost | None = None
        self.random = np.random.default_rng()
        self.changed = Event[()]()
        self.copied = Event[str]()
        self._crew, self._document = crew, document
        document.replaced.connect(self.dismiss_ghost)

    def select_all(self) -> None:
        document = self._document
        document.worker.then(lambda: document.select(document.state.bounds))

    def clear_inside(self) -> None:
        self._edit_selection("clear", lambda pattern, rect: pattern - pattern.crop(rect))

    def clear_outside(self) -> None:
        self._edit_selection("clear outside", lambda pattern, rect: pattern.crop(rect))

    def fill_randomly(self) -> None:
        def fill(pattern: Pattern, rect: Rect) -> Pattern:
            if (area := rect.width * rect.height) > MOST_RANDOM_CELLS:
                raise LimitError(
                    f"the selection has {abbreviate(area)} cells, and random cells cannot be "
                    "compressed: select at most 8,192 × 8,192"
                )
            soup = self.random.integers(2, size=(rect.height, rect.width), dtype=np.bool_)
            return pattern - pattern.crop(rect) | Pattern.from_array(soup, rect.x, rect.y)

        self._edit_selection("fill at random", fill)

    def move(self, dx: int, dy: int) -> None:
        if (rect := self._document.selection) and (dx or dy):
            target = rect._replace(x=rect.x + dx, y=rect.y + dy)
            self._relocate("move", lambda cells: cells.shift(dx, dy), target)

    def turn(self, turn: Turn) -> None:
        """Flip or rotate the ghost, or else the selection."""

        def turn_ghost(_: Job) -> Ghost | None:
            if not (ghost := self.ghost):
                return None
            box = turn.footprint(ghost.box)
            return Ghost(turn.carry(ghost.cells, ghost.box, box), box)

        if self.ghost:
            self._document.worker.submit(
                turn.label, turn_ghost, lambda ghost: self._float(self.ghost and ghost)
            )
        elif rect := self._document.selection:
            target = turn.footprint(rect)
            self._relocate(turn.label, lambda cells: turn.carry(cells, rect, target), target)

    def copy(self, *, cut: bool = False) -> None:
        def take(pattern: Pattern, rect: Rect) -> Pattern:
            cells = pattern.crop(rect)
            text = _clipboard_text(cells)
            self._crew.loop.call_soon_threadsafe(lambda: self.copied.emit(text))
            return pattern - cells if cut else pattern

        self._edit_selection("cut" if cut else "copy", take)

    def paste(self, read: Callable[[], Pattern]) -> None:
        """Float the pattern that `read` gives, which is called on the worker."""

        def lift(_: Job) -> Ghost:
            cells = read()
            if not (bounds := cells.bounds):
                raise HashLifeError("the pattern has no live cells")
            return Ghost(cells, bounds)

        def show(ghost: Ghost) -> None:
            self._float(ghost)
            state = self._document.state
            if state.population and ghost.cells.rule != state.pattern.rule:
                self._crew.messages.notice.emit(
                    f"These cells were made for {ghost.cells.rule}, "
                    f"and will run here under {state.pattern.rule}."
                )

        self._document.worker.submit("paste", lift, show)

    def drop_ghost(self, pointer: Cell) -> None:
        def drop(pattern: Pattern, _: Job) -> Pattern:
            if not (ghost := self.ghost):
                return pattern
            if not pattern and ghost.cells.rule != Pattern().rule:
                pattern = pattern.with_rule(ghost.cells.rule)
            return pattern | ghost.cells.shift(*ghost.offset(pointer))

        if self._document.edit("paste", drop):
            self._document.worker.submit("paste", lambda _: None, self._float)

    def dismiss_ghost(self) -> None:
        self._float(None)

    def set_rule(self, rule: str) -> None:
        self._document.edit("change the rule", lambda pattern, _: pattern.with_rule(rule))

    def describe(self, name: str, comments: str) -> None:
        lines = tuple(comments.rstrip().splitlines())
        self._document.edit(
            "change the description",
            lambda pattern, _: pattern.replace(name=name.strip(), comments=lines),
        )

    def _float(self, ghost: Ghost | None) -> None:
        self.ghost = ghost
        self.changed.emit()

    def _edit_selection(self, label: str, change: Callable[[Pattern, Rect], Pattern]) -> bool:
        rect = self._document.selection
        return rect is not None and self._document.edit(label, lambda p, _: change(p, rect))

    def _relocate(self, label: str, carry: Callable[[Pattern], Pattern], target: Rect) -> None:
        def change(pattern: Pattern, rect: Rect) -> Pattern:
            cells = pattern.crop(rect)
            return pattern - cells | carry(cells)

        if self._edit_selection(label, change):
            self._document.select(target)


def fits_rle(population: int, bounds: Rect | None) -> bool:
    """Whether RLE of these cells is of a sensible size, and one that Golly reads correctly."""
    edges = (bounds.x, bounds.y, bounds.right, bounds.bottom, *bounds[2:]) if bounds else (0,)
    return population <= _MOST_CELLS_AS_RLE and max(map(abs, edges)) <= _WIDEST_RLE


def _clipboard_text(cells: Pattern) -> str:
    """RLE, or macrocell for what RLE cannot hold. Golly pastes both."""
    x, y, _, _ = cells.bounds or Rect(0, 0, 0, 0)
    bare = cells.shift(-x, -y).replace(name="", comments=(), generation=0)
    return bare.dumps("rle" if fits_rle(bare.population, bare.bounds) else "macrocell")
