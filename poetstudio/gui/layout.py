"""Where lines stand on the page.

QPlainTextEdit lays out only the rows in view, which keeps a whole divan quick, but it has no
line spacing. This layout adds it without formatting the text, so undo never sees it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import (
    QTextBlock,
    QTextCharFormat,
    QTextDocument,
    QTextLayout,
    QTextLine,
    QTextOption,
)
from PySide6.QtWidgets import QPlainTextDocumentLayout

from poetstudio.gui.fonts import Hand, hand_for
from poetstudio.gui.manuscript import Manuscript, halves
from poetstudio.gui.preferences import Preferences

EDGE = 16  # pixels kept clear at the left
_COLUMN = 17.5  # ems: a long hemistich
_MARGIN = 250  # pixels wanted left of the column, for the meter


class Setting(NamedTuple):
    """How one row is set."""

    hand: Hand
    right: int  # where its lines begin
    top: int  # room above its first line

    def baseline(self, line: int) -> int:
        return self.top + self.hand.above + line * self.hand.pitch


def utf16_length(text: str) -> int:
    """Qt counts UTF-16 units where Python counts code points."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def code_points(text: str, units: int) -> int:
    """The offset into `text` of Qt's position `units`."""
    encoded = text.encode("utf-16-le", "surrogatepass")
    return len(encoded[: 2 * units].decode("utf-16-le", "surrogatepass"))


def verse_option() -> QTextOption:
    # Without AlignAbsolute, "right" is mirrored in right-to-left text.
    option = QTextOption(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute)
    option.setTextDirection(Qt.LayoutDirection.RightToLeft)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    option.setTabStopDistance(24)
    return option


def set_lines(layout: QTextLayout, setting: Setting, breaks: Sequence[int]) -> None:
    """Lays out a row, starting a new line at each of `breaks`: its later hemistichs."""
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        _fill(line, setting.right - EDGE, next((at for at in breaks if at > line.textStart()), 0))
        line.setPosition(QPointF(EDGE, setting.baseline(line.lineNumber()) - line.ascent()))
    layout.endLayout()


def _fill(line: QTextLine, width: int, stop: int) -> None:
    def end_with(columns: int) -> int:
        line.setNumColumns(columns, width)
        return line.textStart() + line.textLength()

    line.setLineWidth(width)
    if 0 < stop < line.textStart() + line.textLength():
        # Qt's columns are clusters of glyphs, not characters, so the count is searched for.
        end_with(bisect_left(range(stop), stop, lo=1, key=end_with))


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

    def setting(self, number: int) -> Setting:
        lang = self._manuscript.poem_for_caret(number).lang
        hand = hand_for(lang, self.preferences.script, self.preferences.size)
        return Setting(hand, self.column()[1], 0 if number else hand.size)

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        if not block.isValid():
            return QRectF()
        # In the middle of an edit the manuscript has not yet heard of new rows.
        number = min(block.blockNumber(), len(self._manuscript.rows) - 1)
        setting, layout = self.setting(number), block.layout()
        stamp = hash(setting) & 0x7FFFFFFF
        # After an edit Qt has laid the row out in its own way, from the very edge.
        if block.userState() != stamp or not layout.lineCount() or layout.lineAt(0).x() != EDGE:
            self._set(block, setting)
            block.setUserState(stamp)
        height = setting.top + layout.lineCount() * setting.hand.pitch
        poem = self._manuscript.poem_at(number)
        if poem.lines and poem.seats(number).stop % 2 == 0:
            height += round(0.75 * setting.hand.size)  # after a couplet
        return QRectF(0, 0, self.width, height)

    def _set(self, block: QTextBlock, setting: Setting) -> None:
        text, layout = block.text(), block.layout()
        font = setting.hand.font
        worn = [(span.length, span.format.font().key()) for span in layout.formats()]
        # Setting formats makes Qt forget this row's lines at the next edit, so it is done seldom.
        # An input method's own formats must stay.
        if worn != [(block.length(), font.key())] and not layout.preeditAreaText():
            whole = QTextLayout.FormatRange()
            whole.start, whole.length, whole.format = 0, block.length(), QTextCharFormat()
            whole.format.setFont(font)
            layout.setFormats([whole])
        layout.setTextOption(verse_option())
        set_lines(layout, setting, [utf16_length(text[:start]) for start, _ in halves(text)[1:]])
        if block.lineCount() != layout.lineCount():
            block.setLineCount(layout.lineCount())
            self._resized.start()
