"""Where lines stand on the page.

QPlainTextEdit lays out only the rows in view, which keeps a whole divan quick, but it has no
line spacing. This layout adds it without formatting the text, so undo never sees it.
"""

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import (
    QTextBlock,
    QTextCharFormat,
    QTextDocument,
    QTextLayout,
)
from PySide6.QtWidgets import QPlainTextDocumentLayout

from poetstudio.gui.common.fonts import typeface_for
from poetstudio.gui.common.positions import utf16_length
from poetstudio.gui.common.preferences import Preferences
from poetstudio.gui.verse.geometry import EDGE, RowGeometry, set_lines, verse_option
from poetstudio.notebook.manuscript import Manuscript, halves

_COLUMN = 17.5  # ems: a long hemistich
_MARGIN = 250  # pixels wanted left of the column, for the meter


class VerseLayout(QPlainTextDocumentLayout):
    def __init__(self, document: QTextDocument, manuscript: Manuscript) -> None:
        super().__init__(document)
        self.preferences = Preferences()
        self.width = 800
        self._manuscript = manuscript
        # Told at once, the editor would ask for more rows from inside `blockBoundingRect`.
        self._resized = QTimer(self, singleShot=True, interval=0)
        self._resized.timeout.connect(self.announce_size)

    def announce_size(self) -> None:
        self.documentSizeChanged.emit(self.documentSize())

    def column(self) -> tuple[int, int]:
        """The left and right of the verse: centred, or moved aside to leave the meter room."""
        size = self.preferences.size
        width = _COLUMN * size
        right = min(max((self.width + width) / 2, _MARGIN + width), self.width - 2.2 * size)
        return round(right - width), max(round(right), EDGE + 2 * size)

    def geometry(self, number: int) -> RowGeometry:
        lang = self._manuscript.poem_for_caret(number).lang
        typeface = typeface_for(lang, self.preferences.script, self.preferences.size)
        return RowGeometry(typeface, self.column()[1], 0 if number else typeface.size)

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        if not block.isValid():
            return QRectF()
        # In the middle of an edit the manuscript has not yet heard of new rows.
        number = min(block.blockNumber(), len(self._manuscript.rows) - 1)
        geometry, layout = self.geometry(number), block.layout()
        stamp = hash(geometry) & 0x7FFFFFFF
        # After an edit Qt has laid the row out in its own way, from the very edge.
        if block.userState() != stamp or not layout.lineCount() or layout.lineAt(0).x() != EDGE:
            self._set(block, geometry)
            block.setUserState(stamp)
        height = geometry.top + layout.lineCount() * geometry.typeface.pitch
        poem = self._manuscript.poem_at(number)
        if poem.lines and poem.slots(number).stop % 2 == 0:
            height += round(0.75 * geometry.typeface.size)  # after a couplet
        return QRectF(0, 0, self.width, height)

    def _set(self, block: QTextBlock, geometry: RowGeometry) -> None:
        text, layout = block.text(), block.layout()
        font = geometry.typeface.font
        worn = [(span.length, span.format.font().key()) for span in layout.formats()]
        # Setting formats makes Qt forget this row's lines at the next edit, so it is done seldom.
        # An input method's own formats must stay.
        if worn != [(block.length(), font.key())] and not layout.preeditAreaText():
            whole = QTextLayout.FormatRange()
            whole.start, whole.length, whole.format = 0, block.length(), QTextCharFormat()
            whole.format.setFont(font)
            layout.setFormats([whole])
        layout.setTextOption(verse_option())
        set_lines(layout, geometry, [utf16_length(text[:start]) for start, _ in halves(text)[1:]])
        if block.lineCount() != layout.lineCount():
            block.setLineCount(layout.lineCount())
            self._resized.start()
