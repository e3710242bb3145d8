"""One page at a time, as large as fits."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QWheelEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QSpinBox, QWidget

from poetstudio.documents.printing.page import Page
from poetstudio.gui.printing.drawing import draw
from poetstudio.translation import tr


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Preview"))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(240, 240)
        self.pages: list[Page] = []
        self.number = QSpinBox(minimum=1, maximum=1)  # the owner gives it a place
        self.number.setAccessibleName(tr("Page"))
        self.number.valueChanged.connect(lambda: self.update())

    def show_pages(self, pages: list[Page]) -> None:
        self.pages = pages
        self.number.setMaximum(max(len(pages), 1))
        self.number.setSuffix(f" / {len(pages)}")
        self.number.setVisible(len(pages) > 1)
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Down is onward, as in any reader."""
        delta = -event.angleDelta()
        turned = QWheelEvent(
            event.position(), event.globalPosition(), event.pixelDelta(), delta,
            event.buttons(), event.modifiers(), event.phase(), event.inverted(),
        )  # fmt: skip
        QApplication.sendEvent(self.number, turned)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().color(QPalette.ColorRole.Mid))
            if self.pages:
                room = QRectF(self.rect()).adjusted(12, 12, -12, -12)
                draw(painter, self.pages[self.number.value() - 1], room)
