"""Cells that float until they are put down: a paste, or a selection that has been moved."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from psygnal import Signal

from hashlife import (
    HashLifeError,
    Orientation,
    Pattern,
    Rect,
    RewindError,
    Rule,
    Snap,
    loop,
)

from ..jobs import Job
from ..messages import Messages
from .conversion import (
    PasteMode,
    adopts_rule,
    beyond_walls,
    convert_with_notice,
    on_the_plane,
    prepare_paste,
)
from .document import Document, Edited
from .phases import rephased, why_not
from .selection import Carry, Cell, Piece, Selection


@dataclass(frozen=True)
class Transform:
    """A turn is a quarter of a circle on squares, and a sixth on hexagons."""

    label: str
    orientation: Callable[..., Orientation]  # given `hexagonal`

    def apply(self, cells: Pattern, box: Rect, hexagonal: bool) -> tuple[Pattern, Rect]:
        """Transform the cells about the middle of `box`. Return them and their new box."""
        orientation = self.orientation(hexagonal=hexagonal)
        if hexagonal:
            x, y = box.centre
            turned = cells.shift(-x, -y).transform(orientation).shift(x, y)
            return turned, turned.bounds or box
        image = Rect.around([orientation(box.x, box.y), orientation(box.right - 1, box.bottom - 1)])
        # An odd excess is rounded towards zero, so that four turns restore the box.
        excess = box.width - image.width
        offset = excess // 2 if excess > 0 else -(-excess // 2)
        target = image._replace(x=box.x + offset, y=box.y - offset)
        return cells.transform(orientation).shift(target.x - image.x, target.y - image.y), target

    def symmetry_notice(self, rule: Rule) -> str:
        """A sentence if the rule is not known to have this symmetry, or ""."""
        if self.orientation(hexagonal=rule.is_hexagonal) in rule.orientations:
            return ""
        if rule.family == "JvN":
            return "The cells have moved, but their arrows still point the same way."
        return f"Under this rule, cells may run differently once you {self.label} them."


FLIP_X = Transform("flip", Orientation.flip_x)
FLIP_Y = Transform("flip", Orientation.flip_y)
CLOCKWISE = Transform("rotate", partial(Orientation.turn, 1))
ANTICLOCKWISE = Transform("rotate", partial(Orientation.turn, -1))


@dataclass(frozen=True)
class FloatingCells:
    """Cells that float at the pointer until they are dropped, and the `box` that they lie in.

    If they are pinned, `anchor` is used in place of the pointer. `first` is for `rephased`.
    """

    cells: Pattern
    box: Rect
    nudge: Cell = (0, 0)
    anchor: Cell | None = None
    first: Pattern | None = None

    @property
    def is_loose(self) -> bool:
        """Whether the user has left its exact place and phase open, so that it may snap."""
        return not (self.anchor or any(self.nudge) or self.first)

    def offset(self, pointer: Cell) -> Cell:
        """The shift that puts the middle of the box under the pointer, or `nudge` from it."""
        (x, y), (middle_x, middle_y) = self.anchor or pointer, self.box.centre
        return x + self.nudge[0] - middle_x, y + self.nudge[1] - middle_y

    def nudged(self, dx: int, dy: int) -> "FloatingCells":
        return replace(self, nudge=(self.nudge[0] + dx, self.nudge[1] + dy))

    def become(self, cells: Pattern, first: Pattern) -> "FloatingCells":
        """Replace the cells but keep their offset, even if the middle of their box differs."""
        box = cells.bounds or self.box
        (x, y), (old_x, old_y) = box.centre, self.box.centre
        return replace(self, cells=cells, box=box, first=first).nudged(x - old_x, y - old_y)


class Snapped:
    """Floating cells on a lane. Made on a worker."""

    def __init__(self, found: Snap) -> None:
        self.piece, self.lap, self.next_lap = found.piece, found.lap, found.next_lap
        self.floating = _pinned(found.piece)


@dataclass(eq=False)
class _Paste:
    """A paste receives keys as soon as it is requested. `floating` is set once it is read."""

    floating: FloatingCells | None = None
    rule: Rule | None = None  # the pasted pattern's own rule, with its board
    mode: PasteMode = PasteMode.OR


class Placing:
    changed = Signal()

    def __init__(self, messages: Messages, document: Document) -> None:
        self._messages, self._document = messages, document
        self._paste: _Paste | None = None
        self.snapped: Snapped | None = None  # where the cells at the pointer are shown
        #: Takes a piece and its target to the piece on a lane, if one is near. For workers.
        self.snap: Callable[[Pattern, Pattern], Pattern] = lambda piece, _: piece
        document.replaced.connect(self.end_paste)

    @property
    def pasting(self) -> bool:
        return self._paste is not None

    @property
    def floating_paste(self) -> FloatingCells | None:
        return self._paste.floating if self._paste else None

    @property
    def mode(self) -> PasteMode:
        """Each paste starts in Or mode, which erases nothing."""
        return self._paste.mode if self._paste else PasteMode.OR

    @property
    def paste_rule(self) -> Rule | None:
        return self._paste.rule if self._paste else None

    def set_mode(self, mode: PasteMode) -> None:
        if self._paste:
            self._paste.mode = mode
            self.changed.emit()

    def show_snap(self, found: Snapped | None) -> None:
        if found is not self.snapped:
            self.snapped = found
            self.changed.emit()

    def move(self, dx: int, dy: int, *, snaps: bool = False) -> None:
        """Move the paste, or else the selection, which `snaps` if it was dragged."""
        if self._paste:
            self._keep_snap()
            self._change_paste("move", lambda floating: floating.nudged(dx, dy))
        elif dx or dy:
            self._relocate(
                "move", lambda cells, box: (cells.shift(dx, dy), box.shift(dx, dy)), snaps=snaps
            )

    def transform(self, transform: Transform) -> None:
        """Flip or rotate the paste, or else the selection."""

        def apply(cells: Pattern, box: Rect) -> tuple[Pattern, Rect]:
            if notice := transform.symmetry_notice(cells.rule):
                self._messages.post_notice(notice)
            return transform.apply(cells, box, self._document.rule.is_hexagonal)

        def turn(floating: FloatingCells) -> FloatingCells:
            cells, box = apply(floating.cells, floating.box)
            first = floating.first and apply(floating.first, floating.box)[0]
            return replace(floating, cells=cells, box=box, first=first)

        if self._paste:
            self._change_paste(transform.label, turn)
        else:
            self._relocate(transform.label, apply, reshapes=self._document.rule.is_hexagonal)

    def rephase(self, steps: int) -> None:
        """Run only the paste, or else the selection. The document's generation is unchanged."""

        def rephase_paste(floating: FloatingCells) -> FloatingCells:
            cells, _ = prepare_paste(floating.cells, pattern := self._document.pattern)
            if floating.first is None:
                cells = cells.replace(generation=pattern.generation)
            return floating.become(*self._rephased(cells, floating.first, steps))

        def rephase_selection(pattern: Pattern, selection: Selection) -> Edited:
            cells, rest = selection.cells(pattern), selection.rest(pattern)
            first = selection.piece.first if selection.piece else None
            if selection.piece:  # its generation says how far it is from `first`
                cells = cells.replace(generation=selection.piece.cells.generation)
            return _floated(*self._rephased(cells, first, steps), rest, selection)

        if self._paste:
            self._keep_snap()
            self._change_paste("advance the paste", rephase_paste)
        else:
            self._document.edit_selection("advance the selection", rephase_selection)

    def pin(self, anchor: Cell | None) -> None:
        """Hold the paste as if the pointer were at `anchor`. With None, it follows the pointer."""
        if anchor and self.snapped:
            self._keep_snap()
        else:
            self._change_paste("move", lambda floating: replace(floating, anchor=anchor))

    def make_loop(self, period: int) -> None:
        """Replace a reflector, which is the paste or else the selection, with a loop of copies."""

        def change_paste(floating: FloatingCells) -> FloatingCells:
            cells = loop(floating.cells, period)
            return FloatingCells(cells, cells.bounds or floating.box)

        def change(pattern: Pattern, selection: Selection) -> Edited:
            cells = loop(selection.floating(pattern), period)
            return _floated(cells, None, selection.rest(pattern), Selection())

        if self._paste:
            self._change_paste("make a loop", change_paste)
        else:
            self._document.edit_selection("make a loop", change)

    def replace_with(self, cells: Pattern) -> None:
        """Float these cells, at their own position, in place of the paste or else the selection."""

        def change(pattern: Pattern, selection: Selection) -> Edited:
            return _floated(cells, None, selection.rest(pattern), Selection())

        if self._paste:
            self._change_paste("move", lambda _: _pinned(cells))
        else:
            self._document.edit_selection("move", change)

    def paste(self, read: Callable[[], Pattern]) -> None:
        """Float the pattern that `read` returns. It is called on the worker."""
        paste = _Paste()

        def load(_: Job) -> tuple[FloatingCells, str]:
            cells = read()
            paste.rule = cells.rule
            cells, notice = prepare_paste(cells, self._document.pattern)
            if not (bounds := cells.bounds):
                raise HashLifeError(notice or "the pattern has no live cells")
            return FloatingCells(cells, bounds), notice

        def show(loaded: tuple[FloatingCells, str]) -> None:
            floating, notice = loaded
            self._float(paste, floating)
            if notice:
                self._messages.warning.emit(notice)

        def fail(error: BaseException) -> None:
            if self._paste is paste:
                self.end_paste()
            self._messages.problem.emit("Could not paste", error)

        self._document.put_down()
        self._document.worker.submit("paste", load, show, fail)
        self._paste = paste
        self.changed.emit()

    def put_down(self, pointer: Cell) -> None:
        """Drop the paste and select it, or else drop the floating piece."""
        if not (paste := self._paste):
            self._document.put_down()
            return
        mode = paste.mode

        def drop(pattern: Pattern, selection: Selection) -> Edited:
            if not (floating := paste.floating):
                return pattern, selection
            cells = floating.cells.shift(*floating.offset(pointer))
            if paste.rule and adopts_rule(paste.rule, pattern):
                pattern = pattern.with_rule(paste.rule)
            if floating.is_loose:
                cells = self.snap(cells, pattern)
            # The rule may have changed while the cells were floating.
            on_board = convert_with_notice(cells, pattern.rule, self._messages)
            pattern = pattern.paste(cells, mode.key, clip=True)
            return pattern, Selection.around(on_board, pattern)

        if self._document.edit_and_select("paste", drop):
            self.end_paste()

    def end_paste(self) -> None:
        self._paste = None
        self.changed.emit()

    def _keep_snap(self) -> None:
        """Further changes start from where the paste is shown."""
        if self.snapped:
            self.replace_with(self.snapped.piece)

    def _rephased(
        self, cells: Pattern, first: Pattern | None, steps: int
    ) -> tuple[Pattern, Pattern]:
        try:
            return rephased(cells, first, steps)
        except RewindError as error:
            self._messages.post_notice(why_not(error))
            return cells, cells

    def _change_paste(self, label: str, change: Callable[[FloatingCells], FloatingCells]) -> None:
        if paste := self._paste:
            self._document.worker.submit(
                label,
                lambda _: paste.floating and change(paste.floating),
                partial(self._float, paste),
            )

    def _float(self, paste: _Paste, floating: FloatingCells | None) -> None:
        paste.floating = floating
        self.changed.emit()

    def _relocate(
        self, label: str, apply: Carry, *, reshapes: bool = False, snaps: bool = False
    ) -> None:
        """Move the selected cells. If `apply` `reshapes` rectangles, select around them anew."""

        def change(pattern: Pattern, selection: Selection) -> Edited:
            assert selection.rect
            rect, rest = selection.rect, selection.rest(pattern)
            cells, target = apply(selection.floating(pattern), rect)
            if snaps and (on_lane := self.snap(cells, rest)) is not cells:
                return _floated(on_lane, None, rest, Selection())
            first = selection.piece.first if selection.piece else None
            first = first and apply(on_the_plane(first), rect)[0]
            if reshapes:  # keep the middle in place, or six turns would not lead back
                dx, dy = (old - new for old, new in zip(rect.centre, target.centre, strict=True))
                cells, first = cells.shift(dx, dy), first and first.shift(dx, dy)
            piece = Piece.over(rest, cells, first)
            if loss := beyond_walls(cells, rest.rule):
                self._messages.post_notice(f"{loss} Move the selection back to keep them.")
            if reshapes and cells:
                return _floated(cells, first, rest, Selection())
            return rest.paste(cells, clip=True), selection.carried(target, piece, apply)

        self._document.edit_selection(label, change)


def _pinned(cells: Pattern) -> FloatingCells:
    box = cells.bounds or Rect(0, 0, 1, 1)
    return FloatingCells(cells, box, anchor=box.centre)


def _floated(cells: Pattern, first: Pattern | None, rest: Pattern, before: Selection) -> Edited:
    """Float `cells` over `rest`. A rectangular selection that still holds them is kept."""
    pattern = rest.paste(cells, clip=True)
    stays = before.rect and not before.shape and before.rect.contains(cells.bounds)
    after = before if stays or not cells else Selection.around(cells, pattern)
    return pattern, replace(after, piece=Piece.over(rest, cells, first))
