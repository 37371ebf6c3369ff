"""Identifying a pattern and taking its census in the background, and following a spaceship."""

from dataclasses import dataclass, replace

from psygnal import Signal

import hashlife
from hashlife import Analysis, HashLifeError, LimitError, Pattern, Rect, Velocity

from ...notation import capitalised
from ..document.document import Document
from ..document.selection import Selection
from ..document.state import State
from ..jobs import Job, Kind, WorkerRegistry
from ..view.view import Views
from .census_table import CensusTable
from .period_map import PeriodMap

_COUNTING = "Counting…"
# Population times period. Statistics that are quick come with the verdict, and slower ones later.
_QUICK_WORK, _MAX_WORK = 10**5, 10**8
_CELLS_PER_STEP = 100  # a step costs at least as much as this many


@dataclass(frozen=True)
class Identification:
    """The analysis of the cells in `rect`, or of all cells, at `generation`."""

    analysis: Analysis
    generation: int
    rect: Rect | None
    bounds: Rect | None
    revision: object
    sentence: str
    facts: dict[str, str]
    periods: PeriodMap | None = None
    final_velocity: Velocity | None = None  # if it only later becomes a spaceship

    def measured(self, *, hexagonal: bool) -> "Identification":
        """With the statistics of a periodic object."""
        analysis = self.analysis
        areas = analysis.cell_periods if analysis.kind == "oscillator" else None
        periods = PeriodMap.of(areas, hexagonal=hexagonal) if areas else None
        return replace(self, facts=analysis.facts(), periods=periods)


class Inspector:
    changed = Signal()

    def __init__(self, workers: WorkerRegistry, document: Document, views: Views) -> None:
        self.worker = workers.create_lookup()
        self.result: Identification | None = None
        self.census: CensusTable | None = None
        self.census_status = ""  # why there is no census, once one has been asked for
        self._document, self._views, self._messages = document, views, workers.messages
        self._revision = document.state.cell_revision
        self._identified = Selection()
        self.worker.went_idle.connect(self._stopped)
        document.replaced.connect(self._forget)
        document.changed.connect(self._check_for_edits)

    @property
    def current_census(self) -> CensusTable | None:
        """The census, unless the pattern has been edited since."""
        return self.census if self.census and self.census.revision is self._revision else None

    @property
    def is_stale(self) -> bool:
        return any(it and it.revision is not self._revision for it in (self.result, self.census))

    def identify(self, *, follow: bool = False) -> None:
        """Identify the selection, or else the whole pattern; then follow it, or take its census."""
        self._document.worker.call_after_short_jobs(lambda: self._identify(follow))

    def cancel(self) -> None:
        self.worker.cancel(Kind.LONG)

    def set_following(self, on: bool) -> None:
        result, document = self.result, self._document
        if not on:
            self._views.active.follow(None)
        elif (
            result
            and result.analysis.velocity
            and result.revision is document.state.cell_revision
            and self._identified.is_same_as(document.selected)
        ):
            self._follow(result)
        else:
            self.identify(follow=True)

    def _identify(self, follow: bool) -> None:
        state, selection = self._document.state, self._document.selected
        self._identified, rect = selection, selection.rect

        hexagonal = state.pattern.rule.is_hexagonal

        def work(job: Job) -> tuple[Identification, bool]:
            """The result, and whether its statistics are still to come."""
            cells = _subject(state, selection)
            analysis, live = hashlife.identify(cells, progress=job.report), cells.without_marks()
            sentence = str(replace(analysis, apgcode=None))  # which has a row of its own
            place = state.generation, rect, live.bounds, state.cell_revision
            result = Identification(analysis, *place, sentence, analysis.facts(statistics=False))
            if follow and analysis.lifespan and analysis.final_population and not analysis.period:
                settled = hashlife.identify(cells.advance(analysis.lifespan), progress=job.report)
                result = replace(result, final_velocity=settled.velocity)
            cost = max(live.population, _CELLS_PER_STEP) * (analysis.period or 1)
            if analysis.displacement and cost <= _QUICK_WORK:
                return result.measured(hexagonal=hexagonal), False
            return result, bool(analysis.displacement) and cost <= _MAX_WORK

        def done(found: tuple[Identification, bool]) -> None:
            result, is_measured_later = found
            self._show(result)
            if follow:
                self._follow(result)
            elif is_measured_later:
                self._measure(result, hexagonal)

        self.cancel()
        self.result = None
        self.worker.submit("identify the pattern", work, done, kind=Kind.LONG)
        if not follow:
            self._take_census(state, selection)
        self.changed.emit()

    def _show(self, result: Identification) -> None:
        self.result = result
        self.changed.emit()

    def _measure(self, result: Identification, hexagonal: bool) -> None:
        def work(job: Job) -> Identification:
            try:
                return result.measured(hexagonal=hexagonal)
            except LimitError:  # the period is too long, and the verdict is enough
                return result

        self.worker.submit("measure the object", work, self._show, kind=Kind.LONG)

    def _take_census(self, state: State, selection: Selection) -> None:
        def work(job: Job) -> CensusTable:
            return CensusTable.of(
                _subject(state, selection), selection.rect, state.cell_revision, job
            )

        def done(table: CensusTable) -> None:
            self.census, self.census_status = table, ""

        def failed(error: BaseException) -> None:
            if isinstance(error, HashLifeError):
                self.census_status = f"{capitalised(str(error))}."
            else:
                self._messages.problem.emit("Could not take the census", error)

        self.census, self.census_status = None, _COUNTING
        self.worker.submit("take the census", work, done, failed, Kind.LONG)

    def _stopped(self) -> None:
        if self.census_status == _COUNTING:
            self.census_status = "Stopped before the census was finished." if self.result else ""
        self.changed.emit()

    def _check_for_edits(self) -> None:
        if self._revision is not self._document.state.cell_revision:
            self._revision = self._document.state.cell_revision
            self.changed.emit()

    def _follow(self, result: Identification) -> None:
        if (growth := result.analysis.growth) and growth.velocity:
            # Do not centre the view: the middle of a puffer's bounds is in its trail.
            self._views.active.follow(growth.velocity)
            return
        velocity = result.analysis.velocity or result.final_velocity
        if not velocity or not (box := result.bounds):
            self._messages.notice.emit(
                f"Select a spaceship to follow. This is not one. {result.sentence}"
            )
            return
        elapsed = self._document.state.generation - result.generation
        dx, dy = (cells * elapsed // velocity.period for cells in velocity[:2])
        view, box = self._views.active, box.shift(dx, dy)
        seen = view.camera.visible
        if not (seen & box and (box.width > seen.width or box.height > seen.height)):
            view.centre_on(*box.centre)  # but a close view of part of a huge ship stays
        view.follow(velocity)

    def _forget(self) -> None:
        self.cancel()
        self.result, self.census, self.census_status = None, None, ""
        self._identified = Selection()
        self.changed.emit()


def _subject(state: State, selection: Selection) -> Pattern:
    return selection.cells(state.pattern) if selection.rect else state.pattern
