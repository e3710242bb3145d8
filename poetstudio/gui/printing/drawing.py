"""Drawing a page: for the screen, a picture or a printer."""

from collections.abc import Sequence
from functools import cache
from typing import IO

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QImageWriter, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtPrintSupport import QPrinter

from poetstudio.documents.printing.page import Page, Stroke
from poetstudio.documents.printing.shaping import outline
from poetstudio.errors import InputError
from poetstudio.translation import tr

_UNITS = 1000  # to the em; Qt flattens the curves of a tiny path coarsely


def draw(painter: QPainter, page: Page, room: QRectF) -> None:
    """As large as fits, in the middle."""
    size = QSizeF(page.width, page.height).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(room.center() - QPointF(size.width(), size.height()) / 2)
    painter.scale(size.width() / page.width, size.width() / page.width)
    painter.fillRect(QRectF(0, 0, page.width, page.height), QColor(page.colour))
    for top, band in page.bands:
        for stroke in band.strokes:
            _draw_stroke(painter, stroke, top)
    for baseline, line in page.lines():
        for word in line.words:
            for glyph in word.shape.glyphs:
                painter.save()
                painter.translate(word.left + glyph.x * word.size, baseline - glyph.y * word.size)
                painter.scale(word.size / _UNITS, -word.size / _UNITS)
                painter.fillPath(_path(glyph.family, glyph.number), QColor(line.colour))
                painter.restore()
    painter.restore()


def image_of(page: Page) -> QImage:
    image = QImage(round(page.width), round(page.height), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        draw(painter, page, QRectF(image.rect()))
    return image


def write_png(page: Page, stream: IO[bytes]) -> None:
    buffer = QBuffer()  # Qt does not say why a write fails, so it is given no file
    QImageWriter(buffer, b"png").write(image_of(page))
    stream.write(buffer.data().data())


def print_pages(pages: Sequence[Page], printer: QPrinter) -> None:
    """Those of the printer's range. They bring their own margins."""
    ranges = printer.pageRanges()
    wanted = [page for at, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(at)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        wanted.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    printer.setFullPage(True)
    painter = QPainter()
    if not painter.begin(printer):
        raise InputError(tr("The printer or file cannot be written to."))
    for at, page in enumerate(wanted * copies):
        if at:
            printer.newPage()
        draw(painter, page, QRectF(painter.viewport()))
    painter.end()


def _draw_stroke(painter: QPainter, stroke: Stroke, top: float) -> None:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, top + y) for x, y in stroke.points]))
    if stroke.width:
        pen = QPen(QColor(stroke.colour), stroke.width)
        pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        painter.strokePath(path, pen)
    else:
        painter.fillPath(path, QColor(stroke.colour))


@cache
def _path(family: str, number: int) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for segment in outline(family, number):
        values = [value * _UNITS for value in segment]
        (path.moveTo if len(values) == 2 else path.cubicTo)(*values)
    return path
