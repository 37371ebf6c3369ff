"""Riding with a signal. Its track is worked out ahead of the run, so the camera never lags."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from psygnal import Signal

from hashlife import Camera, Rect, Track, track_signal

from ...notation import spell
from ..document.document import Document
from ..document.playback import Playback
from ..document.selection import Cell
from ..document.state import Measured, State
from ..jobs import Job, Kind, WorkerRegistry
from .view import Leader, View, Views

# In generations.
_SMOOTHING, _MIN_LEAD = 96, 1024
_SECOND_LOOKS = 64, 128, 256
_EDIT_RADIUS = 4  # cells
_EASING = Fraction(7, 8)  # of the signal's distance from the middle, that is left after a step
_MAX_OFFSET = Fraction(2, 5)  # of the window


Place = tuple[Fraction | int, Fraction | int]


class Ride(Leader):
    """A signal that is being followed. It has a track from each edit that it has been through."""

    def __init__(self, edit: Measured, track: Track) -> None:
        self.edit, self.tracks = edit, {edit: track}
        # Where it was last shown: on the camera's smooth path, and exactly.
        self.generation, self.cell = track.start, track.at(track.start)
        self.place: Place | None = self.cell
        self.has_split = False

    @property
    def track(self) -> Track:
        return self.tracks[self.edit]


class Rider:
    changed = Signal()

    def __init__(
        self, workers: WorkerRegistry, document: Document, playback: Playback, views: Views
    ) -> None:
        self.is_behind = False  # whether the next frame has to wait for a track
        self._document, self._playback, self._views = document, playback, views
        self._messages, self._worker = workers.messages, workers.create()
        self._goal = 0  # of the running job
        self._rides: list[Ride] = []
        for signal in document.changed, playback.changed, self._worker.went_idle:
            signal.connect(self._update)
        views.changed.connect(self._drop_unwanted_work)

    @property
    def slow_job(self) -> Job | None:
        return self._worker.slow_job if self.is_behind else None

    @property
    def cell(self) -> Cell | None:
        """Where the signal of the active view is, if that is known."""
        ride = self._views.active.following
        return ride.cell if isinstance(ride, Ride) else None

    def follow(
        self, state: State, cell: Cell, radius: int, otherwise: Callable[[], object]
    ) -> None:
        """Have the active view follow the signal that was near a cell in `state`."""
        view, history = self._views.active, self._document.history
        if state.pattern.rule.is_larger_than_life:
            otherwise()
            return

        def start(track: Track | None) -> None:
            if history is not self._document.history:
                return  # another document has been opened
            if not track:
                otherwise()
                return
            view.follow(Ride(_last_edit(state), track))
            self._messages.notice.emit("Following this signal. To stop, pan or press Esc.")
            self._update()

        view.search_worker.submit_latest(
            "find the signal",
            lambda _: track_signal(state.pattern, *cell, radius=radius),
            start,
            interrupt=True,
        )

    def follow_nearest(self, cell: Cell) -> None:
        visible, why = self._views.active.camera.visible, "No signal was found near the pointer."
        if self._document.rule.is_larger_than_life:
            why = "Under Larger than Life, select a spaceship and follow it with {Shift+T}."
        tell = partial(self._messages.notice.emit, self._messages.keys.spell(why))
        self.follow(self._document.state, cell, max(visible[2:]) // 2, tell)

    @property
    def _followed(self) -> list[Ride]:
        rides = (view.following for view in self._views.shown)
        return list(dict.fromkeys(ride for ride in rides if isinstance(ride, Ride)))

    def _drop_unwanted_work(self) -> None:
        if any(ride not in self._followed for ride in self._rides):
            self._worker.cancel(Kind.LONG)
            self._update()

    def _update(self) -> None:
        self._rides = self._followed
        if self._rides or self.is_behind:
            self.is_behind = False in [self._keep_up(ride) for ride in self._rides]
            self.changed.emit()

    def _keep_up(self, ride: Ride) -> bool:
        """Move the cameras if the track is known so far. Return whether the run may go on."""
        state = self._document.state
        edit, now = _last_edit(state), state.generation
        if now < ride.track.start and ride.edit in state.edits and edit not in ride.tracks:
            edit = ride.edit  # the camera waits where the signal was picked up
        if edit not in ride.tracks:
            if self._worker.idle:
                work = partial(_found_again, ride.track, edit, state)
                self._submit(now, work, partial(self._take_track, ride, edit))
            return False
        ride.edit, track = edit, ride.tracks[edit]
        if _is_known(track, now + _SMOOTHING):
            self._move(ride, now)
        step = self._playback.speed.step * self._playback.running
        needed, lead = now + step + _SMOOTHING, max(step, _MIN_LEAD)
        if self._goal > needed + 4 * lead:
            self._worker.cancel(Kind.LONG)
        if self._worker.idle and not _is_known(track, needed + lead // 2):
            goal = needed + lead * _is_known(track, needed)
            self._submit(goal, partial(track.extend, goal, state.pattern), lambda _: None)
        return _is_known(track, needed)

    def _submit(
        self, goal: int, work: Callable[[], Track | None], done: Callable[[Track | None], object]
    ) -> None:
        self._goal = goal
        self._worker.submit("follow the signal", lambda _: work(), done, self._fail, Kind.LONG)

    def _take_track(self, ride: Ride, edit: Measured, track: Track | None) -> None:
        if track:
            ride.tracks[edit] = track
        else:
            self._stop(ride, "The signal is gone after the edit.")

    def _move(self, ride: Ride, now: int) -> None:
        track = ride.track
        place = track.average(now, _SMOOTHING)
        before, ride.place = ride.place, place
        has_moved, ride.generation = ride.generation != now, now
        ride.cell = track.at(min(max(now, track.start), track.known_until))
        if has_moved and before and ride.cell:
            # Over a board's joined edge, the smooth path wraps at another time than the signal.
            board = self._document.rule.board
            exact = place if board and board.wraps else ride.cell
            for view in self._riding(ride):
                view.carry(_eased(view.camera, before, place, exact))
        if track.end is not None and now > track.end:
            self._stop(ride, f"The signal was used up at generation {spell(track.end)}.")
        elif not ride.has_split and track.splits and track.splits[0].generation <= now:
            ride.has_split = True
            self._messages.notice.emit("The signal has split. Click another branch to follow that.")

    def _riding(self, ride: Ride) -> list[View]:
        return [view for view in self._views.shown if view.following is ride]

    def _stop(self, ride: Ride, notice: str) -> None:
        for view in self._riding(ride):
            view.follow(None)
        self._messages.notice.emit(notice)

    def _fail(self, error: BaseException) -> None:
        for ride in self._followed:
            for view in self._riding(ride):
                view.follow(None)
        self._messages.problem.emit("Could not follow the signal", error)


def _last_edit(state: State) -> Measured:
    """The edit that the generation on show comes from."""
    return next(edit for edit in reversed(state.edits) if edit.generation <= state.generation)


def _is_known(track: Track, generation: int) -> bool:
    return track.end is not None or generation <= track.known_until


def _found_again(old: Track, edit: Measured, state: State) -> Track | None:
    """The signal in an edited pattern. Amid machinery, it may be recognised only once it leaves."""
    pattern = edit.pattern if edit.generation >= old.start else state.pattern
    for age in 0, *_SECOND_LOOKS:
        if not (cell := old.at(pattern.generation + age)):
            break
        if track := track_signal(pattern.advance(age), *cell, radius=_EDIT_RADIUS):
            return track
        if not (age or pattern.crop(Rect(*cell, 1, 1).grow(_EDIT_RADIUS))):
            break
    return None


def _eased(camera: Camera, before: Place, place: Place, exact: Place) -> Camera:
    """The camera moved along the smooth path, and nearer to it. The `exact` place stays in view."""
    size = min(camera.width, camera.height) * camera.cells_a_pixel
    most, grain = size * _MAX_OFFSET, camera.cells_a_pixel / 4
    is_leap = any(not -most < new - old < most for old, new in zip(before, place, strict=True))
    moves = []
    for middle, old, new, signal in zip((camera.x, camera.y), before, place, exact, strict=True):
        offset = 0 if is_leap else int((middle - old) * _EASING / grain) * grain
        moves.append(min(max(new + offset, signal - most), signal + most) - middle)
    return camera.moved(*moves)
