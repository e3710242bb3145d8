"""Pointing at a word of the poem adds its reading, meaning and a couplet to the tooltip."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip

from poetstudio.compose.finder.query import word_spans
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import typeface_for
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.words.entries import as_html, look_up
from poetstudio.script.letters import Lang

if TYPE_CHECKING:
    from poetstudio.corpus.word_entries import WordEntry

_TOPIC = "word"
_JOIN = "<!-- word -->"  # parts the editor's own tooltip from this one
_SIZE = 16  # pixels
_LONGEST_ROW = 1000  # characters


class Pointing(QObject):
    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__(editor)
        self._context, self._editor = context, editor
        self._worker = context.worker(self)
        editor.viewport().installEventFilter(self)
        editor.cursorPositionChanged.connect(lambda: self._worker.drop(_TOPIC))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The editor goes on to show its own tooltip, which this one joins when it is ready."""
        if event.type() in (QEvent.Type.ToolTip, QEvent.Type.Leave):
            self._worker.drop(_TOPIC)
        pointed = isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip
        if pointed and isinstance(event, QHelpEvent) and (found := self._word_at(event.pos())):
            show = partial(self._show, event.globalPos(), found[1])
            self._worker.ask(_TOPIC, partial(look_up, *found), show)
        return False

    def _word_at(self, point: QPoint) -> tuple[str, Lang] | None:
        for block, top, page_row in self._editor.page_rows():
            text, geometry = block.text(), page_row.letters.geometry
            for start, end in word_spans(text) if len(text) <= _LONGEST_ROW else ():
                for line, left, right in page_row.letters.stretches(start, end):
                    above = top + geometry.baseline(line) - point.y()
                    on_line = -geometry.typeface.size / 2 <= above <= geometry.typeface.above
                    if on_line and left <= point.x() <= right:
                        lang = self._editor.manuscript.poem_at(block.blockNumber()).lang
                        return text[start:end], lang
        return None

    def _show(self, point: QPoint, lang: Lang, entry: "WordEntry") -> None:
        typeface = typeface_for(lang, self._context.preferences.script, _SIZE)
        if html := as_html(entry, typeface, self._context.theme.muted, brief=True):
            marks = QToolTip.text().partition(_JOIN)[0] if QToolTip.isVisible() else ""
            QToolTip.showText(point, f"<qt>{marks}{_JOIN}{html}", self._editor)
