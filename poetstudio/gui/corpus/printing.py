"""Poems on paper and in PDF."""

import os
from collections.abc import Iterable
from typing import IO

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextOption,
)

from poetstudio.documents.typesetting import Sheet
from poetstudio.errors import InputError
from poetstudio.gui.common.fonts import load_fonts, typeface_for
from poetstudio.gui.common.theme import LIGHT
from poetstudio.gui.corpus.two_columns import TwoColumns
from poetstudio.translation import tr

_WIDTH, _SIZE = 1100, 30  # of the page and of verse, in the same units: 13 points on A4
_INK = LIGHT._replace(ink="#000000", accent="#333333", foot="#efefef", muted="#555555")


def write_pdf(sheets: Iterable[Sheet], stream: IO[bytes], paper: QPageLayout | None = None) -> None:
    if QGuiApplication.instance() is None:
        # Only X11 and Wayland need a screen to start, and PDF needs none.
        platform = [] if os.name == "nt" else ["-platform", "offscreen"]
        QGuiApplication(["poetstudio", *platform])
    buffer = QBuffer()  # Qt does not report a write that fails, so it is given no file
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Poet Studio")
    if paper is None:
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(18, 20, 18, 20), QPageLayout.Unit.Millimeter)
    else:
        writer.setPageLayout(paper)
    print_sheets(sheets, writer)
    stream.write(buffer.data().data())


def print_sheets(sheets: Iterable[Sheet], device: QPagedPaintDevice) -> None:
    load_fonts()
    painter = QPainter()
    if not painter.begin(device):
        raise InputError(tr("The printer or file cannot be written to."))
    try:
        pages = _Pages(painter, device)
        for sheet in sheets:
            pages.add(sheet)
    finally:
        painter.end()


class _Pages:
    def __init__(self, painter: QPainter, device: QPagedPaintDevice) -> None:
        self._painter, self._device = painter, device
        scale = device.width() / _WIDTH
        self._height = device.height() / scale
        self._y = 0.0
        painter.scale(scale, scale)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def add(self, sheet: Sheet) -> None:
        columns = TwoColumns(sheet, _WIDTH, _SIZE)
        pitch = columns.typeface.pitch
        self._make_room(
            2.6 * pitch + columns.tops[min(2, len(sheet.rows))]
        )  # no heading stands alone
        self._heading(sheet, sheet.byline, 0.72, _INK.muted)
        self._heading(sheet, sheet.title, 1.15, _INK.ink)
        self._y += 0.3 * pitch
        for row in range(len(sheet.rows)):
            cells = list(columns.cells(row))
            lines = max(cell.letters.lines for cell in cells)
            done = 0
            while done < lines:  # a paragraph of prose may run over pages
                self._make_room(pitch)
                fitting = min(lines - done, max(1, int((self._height - self._y) // pitch)))
                self._painter.save()
                self._painter.translate(0, self._y - done * pitch)
                if fitting < lines:
                    self._painter.setClipRect(
                        QRectF(-_WIDTH, done * pitch, 3 * _WIDTH, fitting * pitch)
                    )
                for cell in cells:
                    columns.draw(self._painter, cell, _INK)
                self._painter.restore()
                done += fitting
                self._y += fitting * pitch
        self._y += pitch

    def _heading(self, sheet: Sheet, text: str, scale: float, colour: str) -> None:
        if not text:
            return
        script = "nastaliq" if sheet.nastaliq else "naskh"
        self._painter.setFont(typeface_for(sheet.lang, script, round(scale * _SIZE)).font)
        self._painter.setPen(QColor(colour))
        option = QTextOption(Qt.AlignmentFlag.AlignHCenter)
        option.setTextDirection(Qt.LayoutDirection.RightToLeft)
        box = QRectF(0, self._y, _WIDTH, self._height)
        self._painter.drawText(box, text, option)
        self._y += self._painter.boundingRect(box, text, option).height()

    def _make_room(self, height: float) -> None:
        if self._y and self._y + min(height, self._height / 3) > self._height:
            self._device.newPage()
            self._y = 0.0
