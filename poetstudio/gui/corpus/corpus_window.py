"""The corpus's window, which joins the filters, the results and the poem."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QMainWindow,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QWidget,
)

from poetstudio.corpus.annotations.people import authors
from poetstudio.corpus.scanning.corpus_scanner import pending_lines
from poetstudio.corpus.search import Hit, Query
from poetstudio.corpus.store.poems import Book, Difference, books, differences
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.preferences import restore_place, store_place
from poetstudio.gui.common.theme import icon, style_sheet
from poetstudio.gui.common.widgets import (
    add_action,
    boxed,
    complain,
    label,
    scrolled,
)
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.corpus.background import Background, report
from poetstudio.gui.corpus.correcting import Correcting
from poetstudio.gui.corpus.edition_menu import EditionMenu
from poetstudio.gui.corpus.empty_page import empty_page
from poetstudio.gui.corpus.filter_panel import FilterPanel
from poetstudio.gui.corpus.poem_menu import PoemMenu
from poetstudio.gui.corpus.poem_panel import PoemPanel
from poetstudio.gui.corpus.research import Research
from poetstudio.gui.corpus.results import HitList
from poetstudio.gui.corpus.review import Review
from poetstudio.gui.corpus.search_bar import SearchBar
from poetstudio.gui.corpus.transfers import Transfers
from poetstudio.gui.corpus.witness_window import WitnessWindow
from poetstudio.gui.own_words.word_list import OwnWordsDialog
from poetstudio.translation import tr

_TYPING = 150  # milliseconds of rest before a search
_TABLES = 0.55  # of the room that the list and the poem share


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
        self.background = Background(context.db_path)
        self.jobs, self.scans = self.background.jobs, self.background.scans
        self._usual_sizes: list[int] = []  # of the panes, while a table has more room
        self.transfers = Transfers(self, self._dialog_worker, self.jobs)
        self.filters = FilterPanel()
        self._bar = SearchBar()
        self.search, self.within = self._bar.field, self._bar.within
        self.results = HitList(self._searches, "search", self._dialog_worker)
        self.poem_panel = PoemPanel(poems)
        self.review = Review(self._searches, self.poem_panel)
        self.research = Research(self._dialog_worker, self._searches)
        self.correcting = Correcting(self, poems, self.filters, self.poem_panel)
        self.poem_menu = PoemMenu(context, self.poem_panel, self.research, self.transfers)
        self.witnesses = WitnessWindow(self, context, poems, self.poem_panel)
        self.edition = EditionMenu(
            self.witnesses, poems, self.jobs, self.poem_panel, lambda: self.query
        )
        self.tabs = QTabWidget(documentMode=True)
        self.count = label(quiet=True)
        self.pages, self._panes = QStackedWidget(), QSplitter(childrenCollapsible=False)
        self._typing = QTimer(self, singleShot=True, interval=_TYPING)
        self._arrange()
        self._fill_menus()
        self._connect()
        self._apply_theme()
        self.refresh()

    @property
    def query(self) -> Query:
        return replace(self.filters.query(self.search.text()), within=self.within.currentData())

    @property
    def idle(self) -> bool:
        waiting = self._typing.isActive() or any(worker.waiting for worker in self._workers)
        return not (waiting or self.background.busy)

    def show_query(self, query: Query) -> None:
        self.search.setText(query.text)
        self.filters.show_query(query)
        self.tabs.setCurrentIndex(0)

    def show_review(self) -> None:
        self.tabs.setCurrentWidget(self.review)
        self.review.list.setFocus()

    def show_differences(self) -> None:
        self.review.queue.setCurrentIndex(self.review.queue.findData("differences"))
        self.show_review()

    def refresh(self, scan: bool = True) -> None:
        """Takes in what has changed in the corpus, and scans what needs it."""

        def look(tools: Tools) -> tuple[list[Book], bool]:
            return books(tools.db), scan and pending_lines(tools.db) > 0

        self._searches.ask("books", look, self._take_books)
        self._list_annotators()

    def shut(self) -> None:
        self._typing.stop()
        self.research.table.clear()
        for worker in self._workers:
            worker.stop()
        self.jobs.cancel()
        self.scans.cancel()
        self._make_room(False)
        store_place(self, "corpus", self._panes)
        self.close()
        self.deleteLater()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.witnesses.close()
        super().closeEvent(event)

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
        self.results.setAccessibleName(tr("Results"))
        self.tabs.addTab(self.results, tr("Poems"))
        self.tabs.addTab(self.review, tr("Review"))
        self.tabs.addTab(self.research, tr("Research"))
        self.count.setMargin(6)
        panes = self._panes
        for pane in (
            scrolled(self.filters),
            boxed(self._bar, self.tabs, self.count),
            self.poem_panel,
        ):
            panes.addWidget(pane)
        panes.setSizes([240, 360, 780])
        self.welcome = empty_page(self.transfers)
        self.pages.addWidget(panes)
        self.pages.addWidget(self.welcome)
        self.setCentralWidget(self.pages)
        self.statusBar().addPermanentWidget(self.background)
        self.background.hide()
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
        self.poem_menu.fill(bar.addMenu(tr("&Poem")))
        self.poem_panel.fill_menu(menu := bar.addMenu(tr("&Annotate")))
        add_action(menu, tr("Own Words…"), lambda: OwnWordsDialog(self._context, self).open())
        self.correcting.fill_menu(bar.addMenu(tr("C&orrect")))
        self.edition.fill(menu := bar.addMenu(tr("&Edition")))
        menu.addSeparator()
        add_action(menu, tr("&Differences with a Colleague"), self.show_differences)
        menu = bar.addMenu(tr("&View"))
        add_action(menu, tr("&Search"), self._bar.begin, "Ctrl+F")
        add_action(menu, tr("&Review Queue"), self.show_review, "Ctrl+J")
        add_action(
            menu, tr("R&esearch"), partial(self.tabs.setCurrentWidget, self.research), "Ctrl+U"
        )
        add_action(menu, tr("&Charts"), self.show_charts)
        add_action(menu, tr("Re&fresh"), self.refresh, "F5")

    def _connect(self) -> None:
        self._context.preferences_changed.connect(self._apply_theme)
        self._context.own_words_changed.connect(self._scan_pending)
        self._typing.timeout.connect(self._list)
        self._bar.changed.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(lambda: self._listed().setFocus())
        self.filters.changed.connect(lambda: self._typing.start())
        self.tabs.currentChanged.connect(self._change_tab)
        for corrected in (self.correcting.corrected, self.poem_panel.corrected):
            corrected.connect(self._take_correction)
        for hits in (self.results, self.review.list, self.research.list):
            hits.chosen.connect(self._open)
            hits.found.arrived.connect(self._count)
            hits.found.refused.connect(self.count.setText)
        self.poem_panel.said.connect(self._say)
        self.poem_panel.annotated.connect(self._take_annotation)
        for worker in self._workers:
            worker.failed.connect(self._complain)
        self.jobs.succeeded.connect(self._report)
        for commands in (self.jobs, self.scans):
            commands.failed.connect(self._complain)
        self.background.said.connect(self._say)
        self.background.ended.connect(self._take_end)
        self.poem_menu.text_opened.connect(self.text_opened)
        self.poem_menu.text_opened.connect(self._editor_window.activateWindow)
        self.poem_menu.study_wanted.connect(partial(self.tabs.setCurrentWidget, self.research))
        self.witnesses.print_wanted.connect(self.poem_menu.print)
        self.witnesses.stepped.connect(lambda step: self._listed().step(step))

    def _apply_theme(self) -> None:
        self.setStyleSheet(style_sheet(self._context.theme))
        for view in (self.results, self.review.list, self.research.list, self.research.table.view):
            view.theme = self._context.theme
        self.poem_panel.view.apply_theme(self._context.preferences, self._context.theme)

    def _listed(self) -> HitList:
        return (self.results, self.review.list, self.research.list)[self.tabs.currentIndex()]

    def _change_tab(self) -> None:
        self._make_room(self._listed() is self.research.list)
        self._list()

    def _make_room(self, for_table: bool) -> None:
        if for_table:
            filters, *shared = self._usual_sizes = self._panes.sizes()
            table = max(shared[0], round(_TABLES * sum(shared)))
            self._panes.setSizes([filters, table, sum(shared) - table])
        elif self._usual_sizes:
            self._panes.setSizes(self._usual_sizes)
            self._usual_sizes = []
            self.research.table.clear()

    def _list(self, keep_place: bool = False) -> None:
        self.poem_panel.annotator = self.query.annotator
        if self._listed() is self.results:
            self.results.search(self.query, keep_place)
        elif self._listed() is self.review.list:
            self.review.load(self.query, keep_place)
        else:
            self.research.load(self.query)

    def _open(self, hit: Hit | None) -> None:
        if self.sender() is self._listed():
            self.poem_panel.open(hit)

    def _count(self) -> None:
        found = self._listed().found
        text = tr("Counting…") if found.total is None else tr("Found: {:,}", found.total)
        if self._listed() is self.research.list and not found.hits:
            text = tr("Pick a row or a number to see its lines.")
        if self.scans.busy or self.background.paused:
            text += tr(" · Scanning is not finished; F5 refreshes.")
        self.count.setText(text)

    def _take_books(self, found: tuple[list[Book], bool]) -> None:
        found_books, unscanned = found
        self.pages.setCurrentIndex(0 if found_books else 1)
        self.filters.show_books(found_books)
        self.research.offer_parts(self.filters.all_parts)
        self.background.scan_if(unscanned and not self.jobs.busy)
        self._list(keep_place=True)

    def _list_annotators(self) -> None:
        self._searches.ask("authors", lambda tools: authors(tools.db), self.filters.show_annotators)

    def _take_annotation(self) -> None:
        self._list_annotators()
        self._context.follow_own_words()
        if self._listed() is self.review.list:
            self._list(keep_place=True)
        self._scan_pending()

    def _take_correction(self, done: str) -> None:
        self._say(done)
        self.poem_panel.open(None)
        self._context.follow_own_words()
        self.refresh()

    def _scan_pending(self) -> None:
        """An own word changes other poems than the one in view."""
        scan_if = self.background.scan_if
        self._searches.ask("pending", lambda tools: pending_lines(tools.db) > 0, scan_if)

    def _take_end(self, was_job: bool) -> None:
        self._context.follow_own_words()  # an import may bring some
        self.refresh(scan=was_job)

    def _resume(self) -> None:
        self.background.resume()
        self.refresh()

    def _report(self, result: str, remarks: str) -> None:
        self._say(result)
        parent = self._in_sight()
        if self.jobs.command == "collate" and self.isVisible():
            self.edition.show_witnesses()
            (parent := self.witnesses).statusBar().showMessage(result)
        elif self.jobs.command == "import":
            self._searches.ask(
                "differences", lambda tools: differences(tools.db), self._offer_differences
            )
        if remarks:
            report(parent, result, remarks)

    def _offer_differences(self, found: list[Difference]) -> None:
        if found:
            self.show_differences()

    def _in_sight(self) -> QWidget:
        return self if self.isVisible() else self._editor_window

    def _complain(self, message: str) -> None:
        complain(self._in_sight(), message)

    def _say(self, message: str) -> None:
        self.statusBar().showMessage(message)

    def show_charts(self) -> None:
        from poetstudio.gui.corpus.charts import Charts  # which loads the plotting library

        charts = Charts(self, self._dialog_worker, self.query, self._context.theme)
        charts.opened.connect(self._show_lines)
        charts.show()

    def _show_lines(self, query: Query) -> None:
        self.tabs.setCurrentWidget(self.results)
        self.results.search(query)
