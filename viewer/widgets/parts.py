"""Small pieces that many widgets are made of."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLabel, QLayout, QPushButton, QWidget


def label(text: str = "", style: str = "", *, wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup. `style` is a name in style.qss."""
    result = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    result.setObjectName(style)
    return result


def fill(layout: QBoxLayout, *parts: QWidget | QLayout | None) -> QBoxLayout:
    """Add the parts in order; None is empty space that stretches."""
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: QWidget | QLayout | None) -> QBoxLayout:
    return fill(QHBoxLayout(), *parts)


def button_for(action: QAction, text: str) -> QPushButton:
    """A button that does what a menu item does, and leaves the keys with the canvas."""
    button = QPushButton(text)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.setCheckable(action.isCheckable())
    button.setToolTip(action.toolTip())

    def trigger() -> None:
        action.trigger()
        button.setChecked(action.isChecked())

    button.clicked.connect(trigger)
    action.toggled.connect(button.setChecked)
    button.setChecked(action.isChecked())
    return button
