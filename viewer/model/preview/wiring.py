"""The lanes that are on show, and snapping the floating cells to one of them."""

import threading
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from psygnal import Signal

from hashlife import HashLifeError, Lane, LimitError, Pattern, Rect, RuleError, Snap, lanes, snap

from ...notation import abbreviate
from ..document.document import Document
from ..document.placing import Placing, Snapped
from ..document.playback import Playback
from ..jobs import Job, Kind, WorkerRegistry
from ..settings import SettingsFile
from ..view.tools import Pointer
from ..view.view import Views
from .preview import Placement

_REACH_PIXELS, _MIN_REACH, _MAX_REACH = 12, 3, 64  # the last two in cells
_WHOLE_POPULATION = 30_000  # beyond it, only the ships round the view are followed
_MARGIN = 512  # cells


class ShownLane(NamedTuple):
    lane: Lane
    title: str

    @classmethod
    def of(cls, lane: Lane) -> "ShownLane":
        """Call it on a worker. After that, painting the lane does not wait for the engine."""
        lane.place(0)
        return cls(lane, f"{lane.name}, lane {abbreviate(lane.number)}")


_Result = tuple[list[ShownLane], Snapped | None]


class Wiring:
    """While cells float, the lanes are those of the rest of the pattern."""

    changed = Signal()

    def __init__(
        self,
        workers: WorkerRegistry,
        document: Document,
        playback: Playback,
        views: Views,
        placing: Placing,
        pointer: Pointer,
        settings: SettingsFile,
    ) -> None:
        self.lanes: list[ShownLane] = []
        self._worker, self._messages = workers.create(), workers.messages
        self._document, self._playback, self._views = document, playback, views
        self._placing, self._pointer, self._settings = placing, pointer, settings
        self._key: object = None
        self._is_hidden = False
        self._last_notice = ""  # why there are no lanes
        self._placement: Placement | None = None  # which keeps the key valid
        self._area: Rect | None = None
        self._known: tuple[object, list[Lane]] = None, []
        self._finding = threading.Lock()  # the document's worker also snaps, as it puts cells down
        placing.snap = self._snapped_piece
        for part in document, playback, views, placing, pointer, settings:
            part.changed.connect(self._update)

    def set_hidden(self, hidden: bool) -> None:
        """A hidden tab does not look for lanes."""
        self._is_hidden = hidden
        self._update()

    def _update(self) -> None:
        state, settings, held = self._document.state, self._settings.current, self._pointer.held
        shows = settings.lanes and not self._is_hidden
        is_placing = bool(held and settings.snapping) and not self._playback.running
        if not shows:
            self._last_notice = ""
        if self._document.rule.is_larger_than_life:
            if shows:
                self._notify_once("There are no lanes under Larger than Life.")
            shows = is_placing = False
        self._follow_view()
        placement = None
        if is_placing:
            placement = Placement.now(self._document, self._placing, self._pointer, snapped=False)
        snaps = is_placing and self._pointer.snaps
        when = self._playback.running or state.generation  # the lanes stay as a run goes on
        key = (shows or is_placing) and (
            state.cell_revision,
            when,
            self._area,
            placement and placement.key,
            snaps and self._reach,
        )
        if key == self._key:
            return
        self._key, self._placement = key, placement
        if not snaps:
            self._placing.show_snap(None)
        if not key:
            self._worker.cancel(Kind.LONG)
            self._known = None, []
            self._show(key, ([], None))
            return

        def work(_: Job) -> _Result:
            piece, target = placement.piece_and_target() if placement else (None, state.pattern)
            found = self._snap(piece, target) if piece and snaps else None
            shown = _rerouted(self._lanes_of(target), found) if found else self._lanes_of(target)
            last = self._placing.snapped
            is_unmoved = found and last and found.piece == last.piece
            return list(map(ShownLane.of, shown)), last if is_unmoved else found and Snapped(found)

        show, failed = partial(self._show, key), partial(self._fail, key)
        self._worker.submit_latest("find the lanes", work, show, failed, interrupt=not placement)

    def _follow_view(self) -> None:
        visible = self._views.active.camera.visible
        if self._document.state.population <= _WHOLE_POPULATION:
            self._area = None
        elif not (self._area and self._area.contains(visible)) or (
            self._area.width > 4 * (visible.width + _MARGIN)
        ):
            self._area = visible.grow(max(visible.width // 2, _MARGIN))

    @property
    def _reach(self) -> int:
        cells = int(_REACH_PIXELS * self._views.active.camera.cells_a_pixel)
        return min(max(cells, _MIN_REACH), _MAX_REACH)

    def _lanes_of(self, target: Pattern) -> list[Lane]:
        with self._finding:
            area = self._area
            key = target.crop(area) if area else target, target.generation
            if key != self._known[0]:
                horizon = area and 4 * max(area.width, area.height)
                self._known = key, lanes(target, horizon, within=area)
            return self._known[1]

    def _snap(self, piece: Pattern, target: Pattern) -> Snap | None:
        return snap(piece, target, self._reach, known=self._lanes_of(target))

    def _snapped_piece(self, piece: Pattern, target: Pattern) -> Pattern:
        try:
            found = self._snap(piece, target) if self._settings.current.snapping else None
        except (LimitError, RuleError):
            return piece
        return found.piece if found else piece

    def _show(self, key: object, result: _Result) -> None:
        if self._key or not key:
            self.lanes, found = result
            self._placing.show_snap(found if self._pointer.snaps else None)
            self.changed.emit()

    def _fail(self, key: object, error: BaseException) -> None:
        self._show(key, ([], None))
        if not isinstance(error, HashLifeError):
            self._messages.problem.emit("Could not find the lanes", error)
        elif isinstance(error, LimitError) and self._key and not self._placement:
            self._notify_once("There are too many cells here for lanes. Zoom in.")

    def _notify_once(self, notice: str) -> None:
        """Do not repeat the same notice at every step and edit."""
        if notice != self._last_notice:
            self._last_notice = notice
            self._messages.notice.emit(notice)


def _rerouted(known: list[Lane], found: Snap) -> list[Lane]:
    """The lane that the piece is on now ends there, and its outputs take over."""
    taken = found.reaction.input
    cut = [replace(lane, end=taken.end) if lane.lag(taken) == 0 else lane for lane in known]
    return cut if found.lap else cut + list(found.reaction.outputs)
