"""The one bar above the canvas. It shows the current task, and never changes its height."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QToolButton, QWidget

from ...model import formatting
from ...model.formatting import Reading
from ...model.session import Session
from ...model.tab import Tab
from ...model.tasks import Task
from ...model.view.figures import travel_caption
from ...model.view.tools import Tool
from ..actions import Actions
from ..parts import OneLine, fill, strip, wired
from ..theme import icons
from ..theme.appearance import Appearance
from .activity import ActivityControls
from .bar import Bar
from .palette import Palette
from .readouts import Readout

_ADVICE = {
    Tool.PAN: "Pan: drag to move, and scroll to zoom.",
    Tool.DRAW: "Draw: click or drag. Start on a live cell to erase.",
    Tool.PICK: "Pick: click a cell to draw with its state.",
    Tool.SELECT: "Select: drag, or double-click an object.",
    Tool.LASSO: "Lasso: drag around the cells to select.",
    Tool.LINE: "Line: drag. Shift keeps it horizontal, vertical or diagonal.",
    Tool.RECTANGLE: "Rectangle: drag. Shift keeps it square.",
    Tool.FILL: "Fill: click inside an enclosed area.",
    Tool.RULER: "Ruler: drag, or click one end and then the other.",
    Tool.LABEL: "Label: click to add one. Drag one to move it, or click it to edit it.",
    Tool.ARROW: "Arrow: drag to add one. Drag one or its end, or click it to edit it.",
}
_TOOLS = "line", "rectangle", "fill", "lasso", "ruler", "label", "arrow"
_TURNS = "flip-x", "flip-y", "rotate-left", "rotate-right"


class TaskBar(Bar):
    """Any other task that is open has a button at the right, which brings it back."""

    def __init__(
        self, session: Session, appearance: Appearance, actions: Actions, canvas: QWidget
    ) -> None:
        super().__init__("task")
        self._session, self._appearance = session, appearance
        self._readouts: list[Readout] = []
        self.advice = OneLine(style="caption")
        self.activity = ActivityControls(session, appearance, actions, canvas)
        self.states = Palette(session, appearance, actions, canvas)
        self.others = {task: self._button_for(task) for task in Task}
        self._tools = tools = strip(*map(actions.tool_button, _TOOLS), gap=0)
        turns = strip(*map(actions.tool_button, _TURNS), gap=0)
        placing = strip(actions.tool_button("try-nearby"), actions.tool_button("put-down"))
        self._corner = corner = self._readout("At", formatting.selection_position)
        selection = strip(
            self._readout("Spans", formatting.selection_size),
            self._readout("Cells", formatting.selection_population),
            None,
        )
        ruler = strip(
            self._readout("dx", formatting.dx),
            self._readout("dy", formatting.dy),
            self._readout(
                lambda: travel_caption(session.tab.document.rule), formatting.travel_time
            ),
            None,
        )
        self._shown_for: dict[Task, list[QWidget]] = {
            Task.TOOLS: [tools, self.advice],
            Task.STATES: [tools, self.states],
            Task.SELECTION: [tools, corner, selection],
            Task.RULER: [tools, ruler],
            Task.ACTIVITY: [self.activity],
            Task.PLACING: [turns, placing, corner, self.advice],
        }
        self._parts = tools, turns, placing, corner, selection, ruler, self.states, self.activity
        body = QWidget()
        body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        body.setMinimumWidth(1)  # no task may widen the window
        body.setFixedHeight(max(icons.SIZE, self.fontMetrics().height()) + 14)
        parts = *self._parts, self.advice, *self.others.values()
        fill(QHBoxLayout(body), *parts, margins=(0, 0, 0, 0), gap=2)
        self.addWidget(body)
        session.tabs.follow(
            lambda tab: [
                part.changed
                for part in (tab.tasks, tab.document, tab.pointer, tab.placing, tab.selection_count)
            ],
            self._refresh,
        )
        session.messages.keys.changed.connect(self._refresh)

    def _readout(self, caption: str | Callable[[], str], reading: Reading) -> Readout:
        self._readouts.append(Readout(self._session, self._appearance, caption, reading))
        return self._readouts[-1]

    def _button_for(self, task: Task) -> QToolButton:
        button = QToolButton()
        button.setText(task.value)
        button.setObjectName("other-task")
        return wired(button, "Show this in the bar", partial(self._choose, task))

    def _choose(self, task: Task) -> None:
        self._session.tab.tasks.choose(task)

    def _refresh(self) -> None:
        tab = self._session.tab
        shown = set(self._shown_for[current := tab.tasks.current])
        if current is Task.PLACING and tab.placing.pasting:
            shown.remove(self._corner)  # which is the selection's
        for part in *self._parts, self.advice:
            part.setVisible(part in shown)
        for task, button in self.others.items():
            is_in_sight = task is current or (task is Task.TOOLS and self._tools in shown)
            button.setVisible(task in tab.tasks.open and not is_in_sight)
        self.advice.setText(tab.messages.keys.spell(_advice(tab)))
        for readout in self._readouts:
            readout.refresh()


def _advice(tab: Tab) -> str:
    rule, tool = tab.document.rule, tab.pointer.tool
    if tab.tasks.current is not Task.PLACING:
        rides = tool is Tool.PAN and not rule.is_larger_than_life
        return _ADVICE[tool] + (" Click a glider to ride with it." if rides else "")
    caution = "A move of one cell turns its triangles over. " if rule.is_triangular else ""
    if tab.placing.pasting:
        return caution + (
            "Click or {Enter} puts it down. {X} {Y} flip, {<} {>} rotate, {Space} advances, "
            "Esc cancels."
        )
    return caution + "The selection is floating. {Space} advances it, and {Enter} puts it down."
