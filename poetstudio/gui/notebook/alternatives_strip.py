"""The wordings of the hemistich at the caret, each with how it scans."""

from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from poetstudio.gui.common import terms
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import INTERFACE, pixel_font
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.locale import direction_of, way_of
from poetstudio.gui.common.widgets import boxed, button, inform
from poetstudio.gui.editor.editor import Editor
from poetstudio.notebook.alternatives import Wordings
from poetstudio.notebook.rows import which_half
from poetstudio.notebook.stored import scanned_in_place
from poetstudio.prosody.scansion import Scansion
from poetstudio.translation import right_to_left, tr

_PAUSE = 120  # milliseconds; the page's own marks come first
_SIZE = 16  # pixels
_MOST_SHOWN = 4  # before the list scrolls


class AlternativesStrip(QFrame):
    """It stands under the page while the caret's hemistich has any."""

    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._context, self._editor = context, editor
        self._worker = context.worker(self)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._shown: tuple[Wordings | None, list[str]] = None, []
        self.list = QTreeWidget(columnCount=2)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setObjectName("passage")
        self.list.setAccessibleName(tr("Alternatives"))
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.field = VerseField()
        self.field.setPlaceholderText(tr("Another wording, then Enter"))
        self.field.setAccessibleName(self.field.placeholderText())
        self.field.setMaxLength(500)
        self.swapper, self.remover = (
            button(tr("Swap (F4)"), self.swap),
            button(tr("Remove"), self._remove),
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 6, 12, 6)
        column.addWidget(self.list)
        column.addWidget(boxed(self.field, self.swapper, self.remover, across=True))
        self.hide()
        self._pause.timeout.connect(self._show)
        for signal in (editor.edited, editor.cursorPositionChanged, editor.chosen):
            signal.connect(self._pause.start)
        context.closing.connect(self._pause.stop)
        self.field.returnPressed.connect(self._add)
        self.list.itemActivated.connect(lambda item: self._put(item.text(0)))

    @property
    def settled(self) -> bool:
        return not (self._pause.isActive() or self._worker.waiting)

    def begin(self) -> None:
        """Keeps the hemistich as it stands, so that it can be reworded here or on the page."""
        number, offset = self._editor.caret()
        row = self._editor.manuscript.rows[number]
        if not row.halves:
            self._context.say(tr("Put the caret in a hemistich first."))
            return
        self._editor.manuscript.alternatives.add(row, which_half(row.halves, offset))
        self._editor.chosen.emit()
        self._show()
        self.field.setText(row.halves[which_half(row.halves, offset)].text)
        self.field.selectAll()
        self.field.setFocus()

    def swap(self) -> None:
        if (own := self._at_caret()) and len(own.listed) > 1:
            self._put(own.following())
        else:
            self._context.say(tr("This hemistich has no alternative yet. Ctrl+Shift+A adds one."))

    def show_those_of_deleted_lines(self) -> None:
        groups = self._editor.manuscript.alternatives.of_deleted_lines()
        html = "".join(
            f'<p dir="{direction_of(own.line)}">{"<br>".join(map(escape, own.listed))}</p>'
            for own in groups
        )
        title = tr("Alternatives of deleted lines")
        inform(self.window(), title, html or tr("No line with alternatives has been deleted."))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._editor.setFocus()
        else:
            super().keyPressEvent(event)

    def _at_caret(self) -> Wordings | None:
        number, offset = self._editor.caret()
        row = self._editor.manuscript.rows[number]
        if not row.halves:
            return None
        return self._editor.manuscript.alternatives.at(row, which_half(row.halves, offset))

    def _add(self) -> None:
        if (own := self._at_caret()) and own.row:
            self._editor.manuscript.alternatives.add(own.row, own.half, self.field.text())
            self.field.clear()
            self._editor.chosen.emit()

    def _remove(self) -> None:
        if (own := self._at_caret()) and (item := self.list.currentItem()):
            self._editor.manuscript.alternatives.remove(own, item.text(0))
            self._editor.chosen.emit()
            self._editor.setFocus()

    def _put(self, wording: str) -> None:
        if (own := self._at_caret()) is None:
            return
        number = self._editor.caret()[0]
        row = self._editor.manuscript.rows[number]
        text, (start, line) = row.text, row.halves[own.half]
        own.choose(wording)
        self._editor.rewrite({number: text[:start] + wording + text[start + len(line) :]})
        self._editor.select(number, start, start)
        self._editor.setFocus()
        self._show()

    def _show(self) -> None:
        own = self._at_caret()
        if own is not self._shown[0]:
            self.field.clear()
        if own is None:
            self._shown = None, []
            self.hide()
            return
        poem, texts = self._editor.poem(), own.listed
        font = self._context.verse_font(poem.lang, _SIZE, poem.script)
        self.field.setFont(font)
        self.list.setLayoutDirection(way_of(poem.script))
        if (own, texts) != self._shown:
            self._shown = own, texts
            self.list.clear()
            for text in texts:
                item = QTreeWidgetItem(self.list, [text])
                item.setFont(0, font)
                item.setFont(1, pixel_font(INTERFACE, 13))
        self.list.setCurrentItem(self.list.topLevelItem(texts.index(own.line)))  # type: ignore[arg-type]
        self.list.setFixedHeight(min(len(texts), _MOST_SHOWN) * self.list.sizeHintForRow(0) + 6)
        self.show()
        at = poem.places(self._editor.caret()[0])[own.half]
        by_ear = self._context.preferences.by_ear
        self._worker.ask(
            "scan",
            lambda tools: scanned_in_place(poem, at, texts, tools.engine.scanner(), by_ear),
            self._judge,
        )

    def _judge(self, lines: list[Scansion]) -> None:
        theme = self._context.theme
        for at, line in enumerate(lines):
            if (item := self.list.topLevelItem(at)) and item.text(0) == line.text:
                faults = [note.message for note in line.faults + line.rhyme_faults]
                said = faults[0] if faults else terms.verdict(line.verdict)
                # The list runs the way of the verse, which may not be the interface's.
                item.setText(1, ("\u202b" if right_to_left() else "\u202a") + said)
                item.setToolTip(1, "".join(f"<p>{escape(fault)}</p>" for fault in faults))
                colour = theme.accent if line.verdict == "fits" else theme.caution
                item.setForeground(1, QColor(theme.fault if faults else colour))
