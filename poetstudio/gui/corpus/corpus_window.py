"""The corpus's window, which joins the filters, the results and the poem."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QProgressBar,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from poetstudio.corpus.scanning.corpus_scanner import pending_lines
from poetstudio.corpus.search import Hit, Query, browse
from poetstudio.corpus.store.poems import Book, books
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import NASKH, pixel_font
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.preferences import restore_place, store_place
from poetstudio.gui.common.theme import icon, style_sheet
from poetstudio.gui.common.widgets import (
    RIGHT,
    add_action,
    boxed,
    button,
    complain,
    label,
    message_box,
    scrolled,
)
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.corpus.commands import Commands
from poetstudio.gui.corpus.filter_panel import FilterPanel
from poetstudio.gui.corpus.poem_panel import PoemPanel
from poetstudio.gui.corpus.results import HitList
from poetstudio.gui.corpus.review import Review
from poetstudio.gui.corpus.transfers import Transfers
from poetstudio.gui.own_words.word_list import OwnWordsDialog
from poetstudio.translation import tr

_TYPING = 150  # milliseconds of rest before a search
_STEPS = 1000
_MOST_REMARKS = 12


class CorpusWindow(QMainWindow):
    """Closing it only hides it, so work goes on until the editor closes."""

    text_opened = Signal(str, str)
    restore_wanted = Signal()

    def __init__(self, context: AppContext, editor_window: QWidget) -> None:
        super().__init__()
        self._context, self._editor_window = context, editor_window
        # A search must not wait for a long poem's scan, nor either for a preview or a chart.
        self._workers = [context.worker(self) for _ in range(3)]
        self._searches, poems, self._dialog_worker = self._workers
        self.jobs, self.scans = Commands(context.db_path, self), Commands(context.db_path, self)
        self._paused = False
        self.transfers = Transfers(self, self._dialog_worker, self.jobs)
        self.filters = FilterPanel()
        self.search = VerseField()
        self.results = HitList(self._searches, "search")
        self.poem_panel = PoemPanel(poems)
        self.review = Review(self._searches, self.poem_panel)
        self.tabs = QTabWidget(documentMode=True)
        self.count = label(quiet=True)
        self.pages, self._panes = QStackedWidget(), QSplitter(childrenCollapsible=False)
        self.doing, self.bar = label(), QProgressBar(textVisible=False)
        self.stop = button(tr("Cancel"), self.cancel)
        self._progress = boxed(self.doing, self.bar, self.stop, across=True)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING)
        self._arrange()
        self._fill_menus()
        self._connect()
        self._apply_theme()
        self.refresh()

    @property
    def query(self) -> Query:
        return self.filters.query(self.search.text())

    @property
    def idle(self) -> bool:
        waiting = self._typing.isActive() or any(worker.waiting for worker in self._workers)
        return not (waiting or self.jobs.busy or self.scans.busy)

    def show_query(self, query: Query) -> None:
        self.search.setText(query.text)
        self.filters.show_query(query)
        self.tabs.setCurrentIndex(0)

    def show_review(self) -> None:
        self.tabs.setCurrentWidget(self.review)
        self.review.list.setFocus()

    def refresh(self, scan: bool = True) -> None:
        """Takes in what has changed in the corpus, and scans what needs it."""

        def look(tools: Tools) -> tuple[list[Book], bool]:
            return books(tools.db), scan and pending_lines(tools.db) > 0

        self._searches.ask("books", look, self._take_books)

    def cancel(self) -> None:
        if self.jobs.busy:
            self.jobs.cancel()
            self.scans.run("scan")  # which first clears away a cancelled import
            self._say(tr("Cancelled."))
        else:
            self._paused = True
            self.scans.cancel()
            self._say(tr("Scanning is paused. Corpus → Scan goes on with it."))

    def shut(self) -> None:
        self._typing.stop()
        for worker in self._workers:
            worker.stop()
        self.jobs.cancel()
        self.scans.cancel()
        store_place(self, "corpus", self._panes)
        self.close()
        self.deleteLater()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.transfers.offer([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def _arrange(self) -> None:
        self.setWindowTitle(tr("Corpus – Poet Studio"))
        self.setWindowIcon(icon("poetstudio"))
        self.setAcceptDrops(True)
        self.search.setPlaceholderText(tr("Search words or a phrase"))
        self.search.setAccessibleName(tr("Search"))
        self.search.setClearButtonEnabled(True)
        self.search.setFont(pixel_font(NASKH, 17))
        self.search.setAlignment(RIGHT)
        self.results.setAccessibleName(tr("Results"))
        self.tabs.addTab(self.results, tr("Poems"))
        self.tabs.addTab(self.review, tr("Review"))
        self.count.setMargin(6)
        panes = self._panes
        for pane in (
            scrolled(self.filters),
            boxed(boxed(self.search, margin=8), self.tabs, self.count),
            self.poem_panel,
        ):
            panes.addWidget(pane)
        panes.setSizes([240, 360, 780])
        heading = label(tr("The corpus is empty"))
        heading.setStyleSheet("font-size: 24px")
        about = label(tr("Get poets from Ganjoor, import your own files, or drop them here."), True)
        offers = (
            button(tr("Get Poets from Ganjoor…"), self.transfers.get_poets),
            button(tr("Import Files…"), self.transfers.import_files),
            button(tr("Import a Folder…"), self.transfers.import_folder),
        )
        for text in (heading, about):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.welcome = boxed(
            None, heading, about, boxed(None, *offers, None, across=True, margin=14), None
        )
        self.pages.addWidget(panes)
        self.pages.addWidget(self.welcome)
        self.setCentralWidget(self.pages)
        self.doing.setWordWrap(False)
        self.bar.setFixedWidth(180)
        self.statusBar().addPermanentWidget(self._progress)
        self._progress.hide()
        self.setTabOrder(self.review.list, self.poem_panel.view)
        restore_place(self, "corpus", (1380, 860), panes)
        self.search.setFocus()

    def _fill_menus(self) -> None:
        transfers, bar = self.transfers, self.menuBar()
        menu = bar.addMenu(tr("&Corpus"))
        add_action(menu, tr("&Import Files…"), transfers.import_files, "Ctrl+O")
        add_action(menu, tr("Import a &Folder…"), transfers.import_folder)
        add_action(menu, tr("&Get Poets from Ganjoor…"), transfers.get_poets)
        add_action(menu, tr("&Scan"), self._resume)
        menu.addSeparator()
        add_action(menu, tr("&Export the Selection…"), lambda: transfers.export(self.query))
        add_action(menu, tr("Back &Up…"), transfers.back_up)
        add_action(menu, tr("Res&tore…"), self.restore_wanted.emit)
        menu.addSeparator()
        add_action(menu, tr("&Close"), self.close, "Ctrl+W")
        menu = bar.addMenu(tr("&Poem"))
        add_action(menu, tr("Open a Copy in the &Editor"), self._edit)
        add_action(menu, tr("&Save As…"), self._save_poem, "Ctrl+S")
        add_action(menu, tr("&Print…"), self._print, "Ctrl+P")
        self.poem_panel.fill_menu(menu := bar.addMenu(tr("&Annotate")))
        add_action(menu, tr("Own Words…"), lambda: OwnWordsDialog(self._context, self).open())
        menu = bar.addMenu(tr("&View"))
        add_action(menu, tr("&Search"), self._find, "Ctrl+F")
        add_action(menu, tr("&Review Queue"), self.show_review, "Ctrl+J")
        add_action(menu, tr("&Charts"), self.show_charts)
        add_action(menu, tr("Re&fresh"), self.refresh, "F5")

    def _connect(self) -> None:
        self._context.preferences_changed.connect(self._apply_theme)
        self._context.own_words_changed.connect(self._scan_pending)
        self._typing.timeout.connect(self._list)
        self.search.textChanged.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(lambda: self._listed().setFocus())
        self.filters.changed.connect(lambda: self._typing.start())
        self.tabs.currentChanged.connect(lambda: self._list())
        for hits in (self.results, self.review.list):
            hits.chosen.connect(self._open)
            hits.found.arrived.connect(self._count)
            hits.found.refused.connect(self.count.setText)
        self.poem_panel.said.connect(self._say)
        self.poem_panel.annotated.connect(self._take_annotation)
        for worker in self._workers:
            worker.failed.connect(self._complain)
        self.scans.failed.connect(self._pause)
        self.jobs.progressed.connect(self._show_progress)
        self.scans.progressed.connect(self._show_scanning)
        self.jobs.succeeded.connect(self._report)
        for commands in (self.jobs, self.scans):
            commands.failed.connect(self._complain)
            commands.started.connect(self._show_start)
            commands.ended.connect(self._take_end)

    def _apply_theme(self) -> None:
        self.setStyleSheet(style_sheet(self._context.theme))
        self.results.theme = self.review.list.theme = self._context.theme
        self.poem_panel.view.apply_theme(self._context.preferences, self._context.theme)

    def _listed(self) -> HitList:
        return self.review.list if self.tabs.currentWidget() is self.review else self.results

    def _list(self, keep_place: bool = False) -> None:
        query = self.query
        if self._listed() is self.results:
            self.results.load(lambda db: browse(db, query), keep_place)
        else:
            self.review.load(query, keep_place)

    def _open(self, hit: Hit | None) -> None:
        if self.sender() is self._listed():
            self.poem_panel.open(hit)

    def _count(self) -> None:
        found = self._listed().found
        text = tr("Found: {:,}", len(found.hits)) + ("" if found.rest is None else "+")
        if self.scans.busy or self._paused:
            text += tr(" · Scanning is not finished; F5 refreshes.")
        self.count.setText(text)

    def _take_books(self, found: tuple[list[Book], bool]) -> None:
        found_books, unscanned = found
        self.pages.setCurrentIndex(0 if found_books else 1)
        self.filters.show_books(found_books)
        self._scan_if(unscanned and not self.jobs.busy)
        self._list(keep_place=True)

    def _take_annotation(self) -> None:
        self._context.follow_own_words()
        if self._listed() is not self.results:
            self._list(keep_place=True)
        self._scan_pending()

    def _scan_pending(self) -> None:
        """An own word changes other poems than the one in view."""
        self._searches.ask("pending", lambda tools: pending_lines(tools.db) > 0, self._scan_if)

    def _scan_if(self, needed: bool) -> None:
        if needed and not (self._paused or self.scans.busy):
            self.scans.run("scan")

    def _take_end(self) -> None:
        self._progress.setVisible(self.jobs.busy or self.scans.busy)
        self._context.follow_own_words()  # an import may bring some
        self.refresh(scan=self.sender() is self.jobs)

    def _pause(self) -> None:
        self._paused = True

    def _resume(self) -> None:
        self._paused = False
        self.refresh()

    def _show_start(self) -> None:
        self._show_progress(tr("Working") if self.jobs.busy else tr("Scanning"), 0, 0)

    def _show_scanning(self, doing: str, done: int, total: int) -> None:
        if not self.jobs.busy:
            self._show_progress(doing, done, total)

    def _show_progress(self, doing: str, done: int, total: int) -> None:
        self.doing.setText(doing[:70])
        self.bar.setRange(0, _STEPS if total else 0)
        self.bar.setValue(_STEPS * done // max(total, 1))
        self._progress.show()

    def _report(self, result: str, remarks: str) -> None:
        self._paused = False
        self._say(result)
        if remarks:
            lines = remarks.splitlines()
            box = message_box(self._in_sight(), "\n".join([result, *lines[:_MOST_REMARKS]]))
            if len(lines) > _MOST_REMARKS:
                box.setInformativeText(tr("And {:,} more.", len(lines) - _MOST_REMARKS))
                box.setDetailedText(remarks)
            box.open()

    def _in_sight(self) -> QWidget:
        return self if self.isVisible() else self._editor_window

    def _complain(self, message: str) -> None:
        complain(self._in_sight(), message)

    def _say(self, message: str) -> None:
        self.statusBar().showMessage(message)

    def _find(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def show_charts(self) -> None:
        from poetstudio.gui.corpus.charts import Charts  # which loads the plotting library

        Charts(self, self._dialog_worker, self.query, self._context.theme).show()

    def _edit(self) -> None:
        if analysis := self.poem_panel.analysis:
            self.text_opened.emit("\n".join(self.poem_panel.view.texts), analysis.poem.name)
            self._editor_window.activateWindow()

    def _save_poem(self) -> None:
        if analysis := self.poem_panel.analysis:
            self.transfers.export(Query(poems=(analysis.poem.id,)))

    def _print(self) -> None:
        if analysis := self.poem_panel.analysis:
            self.transfers.print(self._context, analysis)
