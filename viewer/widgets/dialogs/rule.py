"""The rule dialog. The text field defines the rule; the other controls show it and rewrite it.

A name may be that of a rule file, which takes a while to read, so a worker reads the text.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from hashlife import ArgumentError, Board, HashLifeError, Pattern, Rule
from hashlife.support.numbers import digits, parse_number

from ...model.jobs import Kind
from ...model.session import Session
from ...notation import capitalised
from ..parts import label, row
from .base import Form
from .conditions import Conditions
from .file_chooser import choose_file
from .range_fields import RangeFields

# For each `Rule.neighbourhood`: its label, and its suffix in a rule.
_NEIGHBOURHOODS = {
    "Moore": ("Moore", ""),
    "von Neumann": ("von Neumann", "V"),
    "hexagonal": ("Hexagonal", "H"),
}
# Each kind of board: whether its edges are joined, and its twist.
_SURFACES: dict[str, tuple[bool, Literal["", "x", "xy", "diagonal"]]] = {
    "Walled plane": (False, ""),
    "Torus": (True, ""),
    "Klein bottle": (True, "x"),
    "Cross-surface": (True, "xy"),
    "Sphere": (True, "diagonal"),
}
_FAMILIES = "two-state", "History", "Super", "Investigator", "Generations"
_LONGEST_RULE = 1 << 22  # characters. A weighted neighbourhood may have two million


def edit_rule(parent: QWidget, session: Session) -> None:
    RuleDialog(parent, session).open()


class BoardFields:
    """The fields for the board, in two rows. `edited` is called for the user's changes only."""

    def __init__(self, edited: Callable[[], object]) -> None:
        self.surface, self.seam = QComboBox(), QComboBox()
        self.surface.addItems(["Infinite", *_SURFACES])
        self.seam.addItems(["Top and bottom", "Left and right"])
        self.sizes, self.shift = (QLineEdit("100"), QLineEdit("100")), QLineEdit("0")
        fields = {"Width": self.sizes[0], "Height": self.sizes[1], "Shift": self.shift}
        for name, field in fields.items():
            field.setAccessibleName(name)
            field.textEdited.connect(lambda: edited())
        for choice in self.surface, self.seam:
            choice.activated.connect(lambda: edited())
        self._joined = label()
        self.size_row = row(self.surface, self.sizes[0], label("×"), self.sizes[1])
        self.seam_row = row(self.seam, self._joined, self.shift)

    def suffix(self) -> str:
        """The board as a rule spells it. Raises an error if an enabled field cannot be read."""
        if not (surface := _SURFACES.get(self.surface.currentText())):
            return ""
        width, height, shift = (
            parse_number(field.text()) if field.isEnabled() else 0
            for field in (*self.sizes, self.shift)
        )
        if min(width, height) < 0 or not (width or height):
            raise ArgumentError("A board needs a positive width or height.")
        board = Board(width, height, *surface, shift=(shift, 0))
        if self.seam.currentIndex():
            twist = "y" if board.twist == "x" else board.twist
            board = Board(width, height, board.wraps, twist, (0, shift))
        return f":{board}"

    def show(self, board: Board | None) -> None:
        self.surface.setCurrentText(capitalised(board.kind) if board else "Infinite")
        if board and (any(board.shift) or board.twist in ("x", "y")):  # else either pair will do
            self.seam.setCurrentIndex(board.twist == "y" or board.shift[1] != 0)
        numbers = (sum(board.shift), board.width, board.height) if board else (0,)
        for field, number in zip((self.shift, *self.sizes), numbers, strict=False):
            if not field.hasFocus():
                field.setText(digits(number))
        self.enable()

    def enable(self) -> None:
        surface = self.surface.currentText()
        self.sizes[0].setEnabled(surface != "Infinite")
        self.sizes[1].setEnabled(surface not in ("Infinite", "Sphere"))
        for field in self.seam, self._joined, self.shift:
            field.setEnabled(surface in ("Torus", "Klein bottle"))
        twisted = surface == "Klein bottle"
        self._joined.setText("are reversed, and shifted by" if twisted else "are shifted by")


class RuleDialog(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._tab, self._worker = session.tab, session.rule_worker
        self._rule = self._like = session.tab.document.rule  # `_like` keeps a rule file's table
        self.text, self.file = QLineEdit(maxLength=_LONGEST_RULE), QPushButton("File…")
        self.text.setText(self._rule)
        self.file.setAutoDefault(False)
        self.preset = QComboBox(placeholderText="Custom", maxVisibleItems=16)
        self.preset.addItems(list(Rule.presets()))
        self.conditions = conditions = Conditions(self._write_boxes)
        self.neighbourhoods = {label: QRadioButton(label) for label, _ in _NEIGHBOURHOODS.values()}
        self.families = {name: QRadioButton(name.replace("two-state", "Two")) for name in _FAMILIES}
        self.states = QSpinBox(minimum=3, maximum=256)
        self.states.setAccessibleName("Number of states")
        self.wide = wide = RangeFields(self._write_wide)
        self.board = BoardFields(lambda: self._write(self.text.text()))
        super().__init__(
            parent,
            "Rule",
            {
                "Rule": row(self.text, self.file),
                "Preset": self.preset,
                "Birth": row(*conditions.birth, wide.birth),
                "Survival": row(*conditions.survival, wide.survival),
                "Letters": conditions.letters_row,
                "Neighbours": row(
                    *self.neighbourhoods.values(),
                    wide.neighbourhood,
                    None,
                    label("Range"),
                    wide.range,
                ),
                "States": row(*self.families.values(), self.states, None),
                "Board": self.board.size_row,
                "Edges": self.board.seam_row,
            },
            lambda: self._tab.editor.set_rule(self._rule),
            "Type any rule: 23/36; HighLife; B2-a/S12; R2,C2,S6-9,B7-8; or a rule file’s name.\n"
            "On a walled plane or a torus, a side of 0 is infinite, except under Larger than Life.",
        )
        self._family_group = QButtonGroup(self)
        groups = (QButtonGroup(self), self.neighbourhoods), (self._family_group, self.families)
        for group, choices in groups:
            group.buttonClicked.connect(self._write_boxes)
            for choice in choices.values():
                group.addButton(choice)

        self.text.textEdited.connect(lambda: self._read_text())
        self.file.clicked.connect(self._choose_file)
        self.preset.textActivated.connect(lambda name: self._write(Rule.presets()[name]))
        self.states.valueChanged.connect(self._write_boxes)
        self.finished.connect(lambda: self._worker.cancel(Kind.LONG))
        self.text.selectAll()
        self._show_rule(self._rule)

    def accept(self) -> None:
        try:
            self.board.suffix()  # a size that cannot be read has not reached the text
        except HashLifeError as error:
            self.show_error(str(error))
        else:
            self._read_text(super().accept)

    def _choose_file(self) -> None:
        def read(path: Path) -> None:
            self._read(partial(Rule.from_file, path), adopt)

        def adopt(rule: Rule) -> None:
            self._like = rule
            self._write(rule)

        start = (self._tab.document.path or Path("here").absolute()).parent
        kinds = {"Rule files": "*.rule *.table *.tree", "All files": "*"}
        mode = QFileDialog.FileMode.ExistingFile
        choose_file(self, "Choose a Rule File", start, kinds, read, mode)

    def _write_wide(self) -> None:
        has_states = self.families["Generations"].isChecked()
        self._write(self.wide.spelling(self.states.value() if has_states else 2))

    def _write_boxes(self) -> None:
        if self._rule.is_larger_than_life:
            self._write_wide()
            return
        plain: str = self._rule.base.with_board(None)
        for name, suffix in _NEIGHBOURHOODS.values():
            if self.neighbourhoods[name].isChecked() and self._rule.birth_shapes is not None:
                plain = self.conditions.spelling(suffix)
        family = next(name for name, choice in self.families.items() if choice.isChecked())
        if family == "Generations":
            counts = plain if plain.startswith("MAP") else plain.rstrip("HV")
            self._write(f"{counts}/{self.states.value()}{plain.removeprefix(counts)}")
        else:
            self._write(plain if family == "two-state" else plain + family)

    def _write(self, rule: str) -> None:
        """Put this rule in the text field, with the board from the board fields."""
        self.board.enable()
        try:
            self.text.setText(rule.partition(":")[0] + self.board.suffix())
        except HashLifeError as error:
            self._worker.cancel(Kind.LONG)
            self.show_error(str(error))
        else:
            self._read_text()

    def _read_text(self, then: Callable[[], object] = lambda: None) -> None:
        def show(rule: Rule) -> None:
            self._show_rule(rule)
            then()

        text, like = self.text.text(), self._like
        self._read(lambda: Pattern(rule=like).with_rule(text).rule, show)

    def _read(self, read: Callable[[], Rule], done: Callable[[Rule], object]) -> None:
        def fail(error: BaseException) -> None:
            if not isinstance(error, HashLifeError):
                raise error
            self.show_error(str(error))

        self._worker.submit_latest("read the rule", lambda _: read(), done, fail, interrupt=True)

    def _show_rule(self, rule: Rule) -> None:
        self._rule = rule
        self.show_error("")
        presets, spelling = list(Rule.presets().values()), str(rule.with_board(None))
        self.preset.setCurrentIndex(presets.index(spelling) if spelling in presets else -1)

        has_counts = rule.birth_shapes is not None  # or else the boxes cannot express the rule
        for choice in self.neighbourhoods.values():
            choice.setEnabled(has_counts)
        label, _ = _NEIGHBOURHOODS.get(rule.neighbourhood, _NEIGHBOURHOODS["Moore"])
        self.neighbourhoods[label].setChecked(True)
        for box in *self.conditions.birth, *self.conditions.survival, *self.neighbourhoods.values():
            box.setHidden(rule.is_larger_than_life)
        self.form.setRowVisible(self.conditions.letters_row, not rule.is_larger_than_life)
        self.conditions.show(rule)
        self.wide.show(rule)
        self._show_family(rule)
        self.board.show(rule.board)

    def _show_family(self, rule: Rule) -> None:
        family = rule.family
        offered: tuple[str, ...] = _FAMILIES if family in _FAMILIES else ()
        if rule.is_larger_than_life:
            offered = "two-state", "Generations"
            family = offered[rule.states > 2]
        self._family_group.setExclusive(False)  # so that a file's rule can leave none checked
        for name, choice in self.families.items():
            choice.setEnabled(name in offered)
            choice.setChecked(name == family)
        self._family_group.setExclusive(True)
        self.states.setEnabled(family == "Generations")
        if family == "Generations" and rule.states != self.states.value():
            with QSignalBlocker(self.states):
                self.states.setValue(rule.states)
