"""The whole pattern in a corner, with the part on show marked. A click goes there."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ..model.camera import Camera
from ..model.events import Throttle
from ..model.frames import Renderer
from ..model.session import Session
from . import painting
from .canvas import pixel_at, use_real_pixels
from .look import Look


class Minimap(QWidget):
    def __init__(self, session: Session, look: Look) -> None:
        super().__init__()
        self.camera = Camera()
        self._session, self._look = session, look
        self._renderer = Renderer[QImage](session.crew, "minimap")
        self.setFixedSize(176, 124)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip("The whole pattern. Click or drag to go there.")
        refresh = Throttle(session.crew.loop, 0.1, self._refresh)
        for event in session.document.changed, session.settings.changed, look.changed:
            event.connect(refresh)
        session.view.changed.connect(self.update)
        self._renderer.changed.connect(self.update)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._session.view.visit(self.camera, *pixel_at(self, event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() and QRectF(self.rect()).contains(event.position()):
            self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, camera = self._look.theme, self.camera
        inside = QRect(0, 0, camera.width - 1, camera.height - 1)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.canvas))
            use_real_pixels(painter, self)
            painting.paint_frame(painter, camera, self._renderer.frame)
            view, bounds = self._session.view.camera, self._session.document.state.bounds
            if bounds and not view.shows(bounds):
                shown = painting.clipped(camera, view.visible)
                painting.paint_box(painter, shown.adjusted(-2, -2, 1, 1), theme.accent, 0.15)
            painting.paint_box(painter, inside, theme.border, 0.2)

    def _refresh(self) -> None:
        state = self._session.document.state
        self.setVisible(self._session.settings.current.minimap and state.bounds is not None)
        if state.bounds and not self.isHidden():
            ratio = self.devicePixelRatioF()
            blank = Camera(width=round(self.width() * ratio), height=round(self.height() * ratio))
            fitted = blank.fitted(state.bounds)
            steady = self.camera.shows(state.bounds) and (
                (self.camera.scale, self.camera.width) == (fitted.scale, fitted.width)
            )
            self.camera = self.camera if steady else fitted
            self._renderer.request(state.pattern, self.camera, self._look.cells)
