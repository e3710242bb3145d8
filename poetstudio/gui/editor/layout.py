"""Where lines stand on the page.

QPlainTextEdit lays out only the rows in view, which keeps a whole divan quick, but it has no
line spacing. This layout adds it without formatting the text, so undo never sees it.
"""

from typing import NamedTuple

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import (
    QTextBlock,
    QTextCharFormat,
    QTextDocument,
    QTextLayout,
)
from PySide6.QtWidgets import QPlainTextDocumentLayout

from poetstudio.documents.outline.roles import Role, is_in_another_script
from poetstudio.gui.common.fonts import other_typeface, typeface_for
from poetstudio.gui.common.positions import utf16_length
from poetstudio.gui.common.preferences import Preferences
from poetstudio.gui.verse.geometry import EDGE, RowGeometry, set_lines
from poetstudio.notebook.manuscript import Manuscript
from poetstudio.script.scripts import script_of

_COLUMN = 17.5  # ems: a long hemistich
_MARGIN = 250  # pixels wanted left of the column, for the meter
_SCALES: dict[Role, float] = {"title": 1.2}
_ASIDE = 0.72  # the scale of the other roles


class _Plan(NamedTuple):
    geometry: RowGeometry
    breaks: tuple[int, ...]
    gap: int  # under the row
    stamp: int  # differs where the row must be laid out anew


class VerseLayout(QPlainTextDocumentLayout):
    def __init__(self, document: QTextDocument, manuscript: Manuscript) -> None:
        super().__init__(document)
        self.preferences = Preferences()
        self.width = 800
        self._manuscript = manuscript
        self._plans: dict[int, _Plan] = {}
        self._planned_for: object = None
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
        return self._plan(number).geometry

    def breaks(self, number: int) -> tuple[int, ...]:
        """Where a row's later hemistichs begin."""
        return self._plan(number).breaks

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        if not block.isValid():
            return QRectF()
        # In the middle of an edit the manuscript has not yet heard of new rows.
        number = min(block.blockNumber(), len(self._manuscript.rows) - 1)
        (geometry, breaks, gap, stamp), layout = self._plan(number), block.layout()
        # After an edit Qt has laid the row out in its own way, from the very edge.
        if (
            block.userState() != stamp
            or not layout.lineCount()
            or layout.lineAt(0).x() != (geometry.left or EDGE)
        ):
            self._set(block, geometry, breaks)
            block.setUserState(stamp)
        height = geometry.top + layout.lineCount() * geometry.typeface.pitch + gap
        return QRectF(0, 0, self.width, height)

    def _plan(self, number: int) -> _Plan:
        """Qt asks for the same rows a hundred times at each key."""
        state = self._manuscript.revision, self.width, self.preferences
        if state != self._planned_for:
            self._plans, self._planned_for = {}, state
        if number not in self._plans:
            geometry = self._geometry(number)
            breaks = tuple(start for start, _ in self._manuscript.rows[number].halves[1:])
            gap = round(0.75 * self.preferences.size) if self._ends_stanza(number) else 0
            stamp = hash((geometry, breaks)) & 0x7FFFFFFF
            self._plans[number] = _Plan(geometry, breaks, gap, stamp)
        return self._plans[number]

    def _geometry(self, number: int) -> RowGeometry:
        row, poem = self._manuscript.rows[number], self._manuscript.poem_for_caret(number)
        em, is_verse = self.preferences.size, row.role == "verse"
        size = em if is_verse else round(em * _SCALES.get(row.role, _ASIDE))
        written, top = script_of(row.text) or poem.script, 0 if number else em
        if written != "arabic" and (is_verse or poem.script != "arabic"):
            left = max(self.column()[0], EDGE + 2 * em)
            right = max(self.width - EDGE, left + 2 * em)
            geometry = RowGeometry(other_typeface(written, size), right, top, True, left)
        else:
            is_latin = is_in_another_script(row.text)
            typeface = typeface_for(
                poem.lang, "naskh" if is_latin else self.preferences.script, size
            )
            geometry = RowGeometry(typeface, self.column()[1], top, is_latin)
        if is_verse:
            return geometry
        typeface = geometry.typeface  # it needs no room for marks
        pitch = typeface.above + typeface.drop + size // 4
        return geometry._replace(typeface=typeface._replace(pitch=pitch))

    def _ends_stanza(self, number: int) -> bool:
        """A translation stays with its couplet, and a blank row is room enough."""
        poem, rows = self._manuscript.poem_at(number), self._manuscript.rows
        if poem.stanza == 1 or not (rows[number].halves or rows[number].role == "translation"):
            return False
        below = rows[number + 1 : number + 2]
        if any(
            row.role == "translation" or (row.is_blank and number + 1 in poem.numbers)
            for row in below
        ):
            return False
        slots = poem.slots(number).stop
        return slots > 0 and slots % poem.stanza == 0

    def _set(self, block: QTextBlock, geometry: RowGeometry, breaks: tuple[int, ...]) -> None:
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
        layout.setTextOption(geometry.option)
        set_lines(layout, geometry, [utf16_length(text[:start]) for start in breaks])
        if block.lineCount() != layout.lineCount():
            block.setLineCount(layout.lineCount())
            self._resized.start()
