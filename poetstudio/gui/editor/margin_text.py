"""A message set in the room beside one line of verse."""

from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QTextLayout, QTextOption

from poetstudio.gui.common.fonts import INTERFACE, pixel_font

_LEADING = 1.3  # ems; the font's own would leave room for too few lines
_SMALLEST = 11  # pixels


@lru_cache(maxsize=128)
def fitted(
    text: str, width: int, height: int, size: int, direction: Qt.LayoutDirection
) -> QTextLayout:
    """Flush right and centred on y = 0. What does not fit is set smaller, and then cut short."""
    words = text.split(" ")
    while True:
        layout = _wrapped(text, width, size, direction)
        if layout.lineCount() <= max(1, height // (_LEADING * size)) or len(words) == 1:
            return layout
        if size > _SMALLEST:
            size -= 1
        else:
            words.pop()
            text = " ".join(words) + "…"


def _wrapped(text: str, width: int, size: int, direction: Qt.LayoutDirection) -> QTextLayout:
    option = QTextOption(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
    option.setTextDirection(direction)
    layout = QTextLayout(text, pixel_font(INTERFACE, size))
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, line.lineNumber() * _LEADING * size - line.height() / 2))
    layout.endLayout()
    layout.setPosition(QPointF(0, -(layout.lineCount() - 1) * _LEADING * size / 2))
    return layout
