"""Selecting, drawing, filling and clearing. Each edit works at any coordinate and size."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from psygnal import Signal

from hashlife import (
    ArgumentError,
    Board,
    HashLifeError,
    Orientation,
    Pattern,
    Rect,
    Rule,
    object_at,
    soup,
)

from ...notation import counted
from ..jobs import Job
from ..messages import Messages
from .conversion import board_area, convert_with_notice, on_the_plane, prepare_paste
from .document import Document, Edited
from .selection import Cell, Selection
from .sources import Clipboard

_SYMMETRIES = {
    "C1": "None",
    "C2": "180° rotation",
    "C4": "90° rotation",
    "D2_|": "Left and right mirrored",
    "D2_+": "Top and bottom mirrored",
    "D2_x": "Mirrored in a diagonal",
    "D4_+": "Mirrored both ways",
    "D4_x": "Mirrored in both diagonals",
    "D8": "All rotations and reflections",
}


class Editor:
    def __init__(self, messages: Messages, document: Document, clipboard: Clipboard) -> None:
        self.random = Random()
        self.pen = Pen(messages, document)
        self._messages, self._document, self._clipboard = messages, document, clipboard

    def select_all(self) -> None:
        document = self._document

        def select() -> None:
            if document.state.lags:
                document.select_by("select all", lambda pattern: Selection(pattern.bounds))
            else:
                document.select(document.state.bounds)

        document.worker.call_after_short_jobs(select)

    def select_object(self, cell: Cell, reach: int) -> None:
        """Select the object that has a live cell within `reach` of `cell`."""

        def find(pattern: Pattern) -> Selection:
            pattern = pattern.without_marks()
            near = pattern.crop(Rect(*cell, 1, 1).grow(reach))
            if not (nearest := near.nearest(*cell)):
                self._messages.post_notice("There is no object here. Double-click on live cells.")
                return Selection()
            return Selection.around(object_at(pattern, *nearest), pattern)

        self._document.select_by("select the object", find)

    def select_within(self, path: Sequence[Cell], scale: int) -> None:
        """Select the inside of a lasso's path, to the nearest pixel at `scale`."""
        self._document.select_by(
            "select", lambda _: Selection.of_mask(Pattern.polygon(path, scale=scale))
        )

    def shrink_selection(self) -> None:
        def shrink(pattern: Pattern, selection: Selection) -> Edited:
            if bounds := selection.cells(pattern).bounds:
                return pattern, selection.narrowed_to(bounds)
            self._messages.post_notice("The selection has no live cells to shrink to.")
            return pattern, selection

        self._document.edit_selection("shrink the selection", shrink)

    def clear_inside(self) -> None:
        self._rewrite("clear", lambda pattern, selection: selection.rest(pattern))

    def clear_outside(self) -> None:
        self._rewrite("clear outside", lambda pattern, selection: selection.crop(pattern))

    def fill(self) -> None:
        """Put every selected cell in the pen's state."""
        state = self.pen.state

        def fill(pattern: Pattern, selection: Selection) -> Pattern:
            return pattern.paint(selection.area(), state, clip=True)

        self._rewrite("fill the selection", fill)

    def invert(self) -> None:
        self._rewrite("invert", lambda pattern, selection: pattern.invert(selection.area()))

    def tile(self) -> None:
        """Fill the selection with copies of the cells in it, whose bounds touch."""

        def tile(pattern: Pattern, selection: Selection) -> Pattern:
            cells, rect = on_the_plane(selection.crop(pattern)), selection.rect
            if not (rect and (box := cells.bounds)):
                self._messages.post_notice("The selection has no live cells to tile it with.")
                return pattern
            left, up = (rect.x - box.x) // box.width, (rect.y - box.y) // box.height
            columns, rows = rect.width // box.width + 2, rect.height // box.height + 2
            tiled = cells.shift(left * box.width, up * box.height).tile(columns, rows)
            if board := pattern.rule.board:
                tiled = tiled.crop(board.clip(rect))
            return pattern.paste(selection.crop(tiled))

        self._rewrite("tile the selection", tile)

    def stamp(self, read: Callable[[], Pattern]) -> None:
        """Replace each selected live cell with the pattern that `read` returns, on the worker."""

        def stamp(pattern: Pattern, selection: Selection) -> Pattern:
            if not (places := selection.crop(pattern)):
                self._messages.post_notice("The selection has no live cells to paste at.")
                return pattern
            cells, notice = prepare_paste(read(), pattern)
            if not cells:
                raise HashLifeError(notice or "the pattern has no live cells")
            if notice:
                self._messages.post_warning(notice)
            return selection.rest(pattern).paste(places.stamp(cells.at_origin()), clip=True)

        self._rewrite("paste at each cell", stamp)

    def make_torus(self) -> None:
        """Keep only the selected cells, on a torus of the selection's size."""

        def change(pattern: Pattern, selection: Selection) -> Edited:
            rect = selection.rect
            assert rect
            rule = pattern.rule.with_board(board := Board(rect.width, rect.height, wraps=True))
            place = rect._replace(x=-(rect.width // 2), y=-(rect.height // 2))
            cells = on_the_plane(selection.crop(pattern))
            if lost := pattern.population - cells.population:
                self._messages.post_warning(
                    f"Dropped {counted(lost, 'cell')} outside the selection. Undo reverses this."
                )
            if rule.board != board:
                self._messages.post_notice(
                    "The torus is larger than the selection: its sides must be twice the range."
                )
            dx, dy = place.x - rect.x, place.y - rect.y
            if rule.is_triangular:  # keep each triangle the same way up
                dx += (dx + dy + rule.shift_to_plane + pattern.rule.shift_to_plane) % 2
            return cells.shift(dx, dy).with_rule(rule), Selection(place)

        self._document.edit_selection("make a torus", change)

    def fill_randomly(self, percent: int = 50, symmetry: str = "C1") -> None:
        """Put `percent` of the selected cells in the pen's state, and clear the others."""
        state, seed = self.pen.state or 1, self.random.randbytes(8).hex()
        if symmetry not in symmetries_of(self._document.rule):
            self._messages.notice.emit(f"This grid has no {symmetry} symmetry, so none was used.")
            symmetry = "C1"

        def fill(pattern: Pattern, selection: Selection) -> Pattern:
            plane = pattern.rule.with_board(None)
            cells = soup(seed, symmetry, rule=plane, area=selection.area(), density=percent / 100)
            return selection.rest(pattern).paint(cells, state, clip=True)

        self._rewrite("fill the selection at random", fill)

    def copy(self, *, cut: bool = False) -> None:
        def take(pattern: Pattern, selection: Selection) -> Edited:
            cells, rest = selection.cells(pattern), selection.rest(pattern)
            self._clipboard.put(cells, is_whole=not rest)
            return (rest, selection.without_piece()) if cut else (pattern, selection)

        self._document.edit_selection("cut" if cut else "copy", take)

    def set_rule(self, rule: Rule) -> None:
        self._document.edit(
            "change the rule", lambda pattern, _: convert_with_notice(pattern, rule, self._messages)
        )

    def toggle_marks(self) -> None:
        """Switch from a two-state rule to its History rule, or from History or Super back."""

        def change(pattern: Pattern, _: Job) -> Pattern:
            marks = None if pattern.rule.marks else "History"
            return convert_with_notice(pattern, pattern.rule.with_marks(marks), self._messages)

        self._document.edit("change the rule", change)

    def describe(self, name: str, comments: str) -> None:
        name, lines = name.strip(), comments.rstrip().splitlines()
        self._document.describe(
            "change the description", lambda pattern: pattern.replace(name=name, comments=lines)
        )

    def _rewrite(self, label: str, change: Callable[[Pattern, Selection], Pattern]) -> None:
        """An edit that keeps the selection, and puts down any floating piece."""
        self._document.edit_selection(
            label, lambda pattern, selected: (change(pattern, selected), selected.without_piece())
        )


class Pen:
    chosen = Signal()

    def __init__(self, messages: Messages, document: Document) -> None:
        self._messages, self._document = messages, document
        self._state = 1
        document.replaced.connect(self._restart)

    @property
    def state(self) -> int:
        """The state to draw with. It is 1 if the rule has two states, or lacks the chosen one."""
        states = self._document.rule.states
        return self._state if states > max(2, self._state) else 1

    def choose(self, state: int) -> None:
        self._state = state
        self.chosen.emit()

    def step(self, direction: int) -> None:
        self.choose((self.state + direction) % self._document.rule.states)

    def pick(self, cell: Cell) -> None:
        """Draw with the state of `cell` from now on."""
        document = self._document
        document.worker.submit(
            "pick the state", lambda _: document.pattern.state(*cell), self.choose
        )

    def stroke(self) -> Callable[[list[Cell]], object]:
        """Start a stroke. Each call of the result draws more cells, and all undo as one."""
        chosen, state = self.state, None

        def draw(cells: list[Cell], pattern: Pattern, _: Job) -> Pattern:
            nonlocal state
            if state is None:
                state = _state_from(pattern, cells[0], chosen)
            return pattern.paint(Pattern(cells), state, clip=True)

        return lambda cells: self._document.edit("draw", partial(draw, cells), undo_group=draw)

    def paint(self, label: str, area: Callable[[], Pattern]) -> None:
        """Fill the cells that `area` returns. It is called on the worker."""
        state = self.state
        self._document.edit(label, lambda pattern, _: pattern.paint(area(), state, clip=True))

    def flood(self, cell: Cell, view: Rect) -> None:
        """Fill the cells connected to `cell`, within the selection or the board around it."""
        selection, state = self._document.selected, self.state
        board = board_area(self._document.rule, view)

        def change(pattern: Pattern, _: Job) -> Pattern:
            if cell in (selected := selection.area()):
                area = pattern.flood(*cell, within=selected)
            elif board and not board.contains(cell):
                self._messages.post_notice("That cell is outside the board.")
                return pattern
            else:
                area = pattern.flood(*cell, within=board and Pattern.filled(board))
            if area is None:
                self._messages.post_notice(
                    "That area is not enclosed, so it was filled only to the edge of the view."
                )
                area = pattern.flood(*cell, within=Pattern.filled(view)) or Pattern()
            return pattern.paint(area, _state_from(pattern, cell, state), clip=True)

        self._document.edit("fill", change)

    def _restart(self) -> None:
        self._state = 1


def _state_from(pattern: Pattern, start: Cell, chosen: int) -> int:
    """The pen erases if it starts on a cell that already has the chosen state."""
    return 0 if pattern.state(*start) == chosen else chosen


def symmetries_of(rule: Rule) -> dict[str, str]:
    """The symmetries that a random fill can have on the rule's grid, each with its label."""
    found = {}
    for name, label in _SYMMETRIES.items():
        with suppress(ArgumentError):  # hexagons lack some
            Orientation.group(name, hexagonal=rule.is_hexagonal)
            found[name] = label
    return found
