"""The user guide. Its pictures are the window's own widgets, so they cannot go out of date."""

from functools import partial
from math import ceil

from PySide6.QtCore import QSizeF, Qt
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QMainWindow,
    QStackedWidget,
    QVBoxLayout,
)

from poetstudio.documents.printing.page import Page
from poetstudio.documents.printing.picture import picture
from poetstudio.documents.typesetting import Style
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import INTERFACE, NASTALIQ
from poetstudio.gui.common.locale import direction, usual_lang
from poetstudio.gui.common.widgets import Readout, boxed, button, fit_screen, label
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.help.menu_items import way_to
from poetstudio.gui.help.topics import Topic, topics
from poetstudio.gui.inspector.panel import Inspector
from poetstudio.gui.printing.preview import Preview
from poetstudio.notebook.printing import sheets_of_rows
from poetstudio.notebook.stored import manuscript_of
from poetstudio.translation import current_locale, tr

_LIST_WIDTH = 190  # pixels


class UserGuide(QDialog):
    """It is not modal, so that what it says can be tried beside it."""

    def __init__(self, context: AppContext, window: QMainWindow) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("User Guide"))
        self.setObjectName("panel")
        self._worker = context.worker(self)
        self.topics = topics(usual_lang(), partial(way_to, window.menuBar()))
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Topics"))
        self.list.addItems([topic.title for topic in self.topics])
        self.text = Readout(tr("User Guide"), margin=12)
        self.page, self.taqti, self.card = Editor(context), Inspector(context), Preview()
        self.page.setReadOnly(True)  # what is written there would not be kept
        self.page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.page.setAccessibleName(tr("Example"))
        self.pictures = QStackedWidget()
        self.next = button(tr("Next"), lambda: self.list.setCurrentRow(self.list.currentRow() + 1))
        self._arrange()
        self.list.currentRowChanged.connect(self._show)
        self.page.live.scanned.connect(lambda: self.taqti.show_line(self.page.scansion(), False))
        self.text.document().documentLayout().documentSizeChanged.connect(self._fit_text)
        self.finished.connect(self._stop)
        context.closing.connect(self.reject)
        self.list.setCurrentRow(0)
        self.page.live.start()

    def _arrange(self) -> None:
        self.list.setFixedWidth(_LIST_WIDTH)
        self.list.setSpacing(3)
        self.list.setWordWrap(True)
        self.next.setObjectName("primary")
        for shown in (self.page, self.taqti, self.card):
            self.pictures.addWidget(shown)
        caution = tr(
            "The Persian and Urdu translations are model-made. No native speaker has read them."
        )
        note = label(caution, quiet=True)
        note.setWordWrap(False)
        column = QVBoxLayout()
        column.addWidget(self.text, 1)
        column.addWidget(self.pictures, 1)
        column.addWidget(
            boxed(note, None, button(tr("Close"), self.reject), self.next, across=True)
        )
        row = QHBoxLayout(self)
        row.addWidget(self.list)
        row.addLayout(column)
        fit_screen(self, 1000, 660)

    def _show(self, number: int) -> None:
        topic = self.topics[number]
        self.next.setEnabled(number + 1 < len(self.topics))
        self.text.setHtml(_html(topic))
        self.page.load(topic.verse, {})
        if topic.picture == "card":
            self._worker.ask("card", partial(_card, topic.verse), self.card.show_pages)
        shown = {"page": self.page, "taqti": self.taqti, "card": self.card}[topic.picture]
        self.pictures.setCurrentWidget(shown)

    def _fit_text(self, size: QSizeF) -> None:
        """The picture gets the room that the text does not need."""
        self.text.setMaximumHeight(ceil(size.height()) + 2 * self.text.frameWidth())

    def _stop(self) -> None:
        self.page.live.stop()
        self._worker.stop()


def _html(topic: Topic) -> str:
    family = NASTALIQ if current_locale() == "ur" else INTERFACE
    sized = ((f"<b>{topic.title}</b>", 20), *((text, 15) for text in topic.paragraphs))
    return "".join(
        f'<p dir="{direction()}" style="margin:0 0 6px; font-family:\'{family}\';'
        f' font-size:{size}px">{text}</p>'
        for text, size in sized
    )


def _card(verse: str, tools: Tools) -> list[Page]:
    manuscript, style = manuscript_of(verse, {}, usual_lang()), Style()
    rows = range(len(manuscript.rows))
    return [picture(sheets_of_rows(manuscript, rows, tools.engine.scanner(), style), style)]
