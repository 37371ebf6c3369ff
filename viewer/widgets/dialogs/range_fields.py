"""The rule dialog's fields for Larger than Life: the range, the neighbourhood and the counts."""

import re
from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QLineEdit, QSpinBox

from hashlife import Rule

from ...notation import capitalised

_HROT = re.compile(r"R(\d+),C\d+,S(.*?),B(.*?),N(.*)")
_MAX_RANGE = 500
_WITH_DIGITS = "@W"  # neighbourhoods that list their cells, and so have to be typed


class RangeFields:
    """Only `range` shows under other rules. `edited` is called for the user's changes only."""

    def __init__(self, edited: Callable[[], object]) -> None:
        self.range = QSpinBox(minimum=1, maximum=_MAX_RANGE)
        self.range.setKeyboardTracking(False)
        self.neighbourhood = QComboBox(maxVisibleItems=20)
        self.birth, self.survival = QLineEdit(), QLineEdit()
        self.range.setAccessibleName("Range")
        self.neighbourhood.setAccessibleName("Neighbourhood")
        for name, field in ("Birth", self.birth), ("Survival", self.survival):
            field.setAccessibleName(f"{name} counts")
            field.setPlaceholderText("Counts of neighbours, such as 6-9,12")
            field.textEdited.connect(lambda: edited())
        self.range.valueChanged.connect(lambda: edited())
        self.neighbourhood.activated.connect(lambda: edited())

    def spelling(self, states: int) -> str:
        birth, survival = (field.text().strip(", ") for field in (self.birth, self.survival))
        letters = self.neighbourhood.currentData()
        return f"R{self.range.value()},C{states},S{survival},B{birth},N{letters}"

    def show(self, rule: Rule) -> None:
        found = _HROT.fullmatch(rule.hrot or "")
        radius, survival, birth, letters = found.groups() if found else ("1", "", "", "M")
        with QSignalBlocker(self.range):
            self.range.setValue(int(radius))
        self.range.setEnabled(bool(found) and letters[0] not in _WITH_DIGITS)
        for field, text in (self.birth, birth), (self.survival, survival):
            if not field.hasFocus():
                field.setText(text)
        self.neighbourhood.clear()
        for name, letter in Rule.neighbourhoods().items():
            if letter == letters[0]:
                self.neighbourhood.addItem(_label(name), letters)
                self.neighbourhood.setCurrentIndex(self.neighbourhood.count() - 1)
            elif letter not in _WITH_DIGITS:
                self.neighbourhood.addItem(_label(name), letter)
        for widget in self.birth, self.survival, self.neighbourhood:
            widget.setVisible(rule.is_larger_than_life)


def _label(name: str) -> str:
    return name if name == "von Neumann" else capitalised(name)
