"""A table with its total, and the means to copy and to save it."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from time import monotonic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget
from sqlite_utils import Database

from poetstudio.corpus.exporting import write_table
from poetstudio.corpus.research.table import Row, Table
from poetstudio.documents.poem import Progress, no_progress
from poetstudio.errors import InputError
from poetstudio.gui.common.widgets import ask_where, boxed, button, label
from poetstudio.gui.common.worker import Tools, Worker
from poetstudio.gui.corpus.table_view import TableView
from poetstudio.translation import number, tr

Question = Callable[[Database, Progress], Table]

_PAGE = 60
_MOST_COPIED = 100_000  # rows
_PROGRESS_GAP = 0.3  # seconds


class TablePanel(QWidget):
    _progressed = Signal(object, str)

    def __init__(self, worker: Worker, *extra: QWidget) -> None:
        super().__init__()
        self._worker, self._topic = worker, f"table {id(self)}"
        self._question: Question | None = None
        self._rest: Iterator[Row] = iter(())  # only the worker's thread advances it
        self.total = 0
        self.view, self.status = TableView(), label(quiet=True)
        self._copy, self.save = (
            button(tr("Copy"), self.copy),
            button(tr("Save the Table…"), self._ask_where),
        )
        self._copy.setToolTip(
            tr("The selected rows, if there are several; or else the whole table.")
        )
        foot = boxed(self.status, *extra, self._copy, self.save, across=True, margin=6)
        self.status.setSizePolicy(
            self.view.sizePolicy().horizontalPolicy(), self.status.sizePolicy().verticalPolicy()
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.view, 1)
        column.addWidget(foot)
        QShortcut(
            QKeySequence.StandardKey.Copy, self.view, self.copy, Qt.ShortcutContext.WidgetShortcut
        )
        self.view.found.more_wanted.connect(self._fetch)
        self._progressed.connect(self._show_progress)

    def load(self, question: Question) -> None:
        told = monotonic()

        def progress(doing: str, done: int, total: int) -> None:
            nonlocal told
            if self._question is not question:
                raise InputError(tr("Cancelled."))
            if monotonic() - told > _PROGRESS_GAP:
                told = monotonic()
                self._progressed.emit(question, f"{doing} {number(done / max(total, 1), '.0%')}")

        def first(tools: Tools) -> tuple[Table, list[Row]]:
            table = question(tools.db, progress)
            return table, list(islice(table.rows, _PAGE))

        self.clear(tr("Counting…"))
        self._question = question
        self._worker.ask(self._topic, first, self._show, self.clear)

    def clear(self, status: str = "") -> None:
        """It also stops a question that is being answered."""
        self._question = None
        self._worker.drop(self._topic)
        self.view.found.replace((), [], False)
        self.status.setText(status)
        for part in (self._copy, self.save):
            part.setEnabled(False)

    def copy(self) -> None:
        found, question = self.view.found, self._question
        chosen = sorted(index.row() for index in self.view.selectionModel().selectedRows())
        everything = len(chosen) in (0, 1, len(found.rows))
        if not everything or len(found.rows) == self.total:
            rows = found.rows if everything else [found.rows[at] for at in chosen]
            self._put_on_clipboard(Table(found.columns, len(rows), iter(rows)).as_text())
        elif self.total > _MOST_COPIED:
            self.status.setText(
                tr("At most {:,} rows can be copied. Save the table.", _MOST_COPIED)
            )
        elif question:
            self._worker.ask(
                "", lambda tools: question(tools.db, no_progress).as_text(), self._put_on_clipboard
            )

    def _put_on_clipboard(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        self.status.setText(f"{tr('Found: {:,}', self.total)} · {tr('Copied.')}")

    def _show(self, first: tuple[Table, list[Row]]) -> None:
        table, rows = first
        self._rest, self.total = table.rows, table.total
        self.view.found.replace(table.columns, rows, len(rows) == _PAGE)
        self.status.setText(tr("Found: {:,}", table.total))
        for part in (self._copy, self.save):
            part.setEnabled(bool(rows))

    def _show_progress(self, question: Question, text: str) -> None:
        if question is self._question:
            self.status.setText(text)

    def _fetch(self) -> None:
        rest = self._rest
        self._worker.ask(
            self._topic,
            lambda _: list(islice(rest, 4 * _PAGE)),
            lambda rows: self.view.found.extend(rows, len(rows) == 4 * _PAGE),
        )

    def _ask_where(self) -> None:
        question = self._question

        def save(path: Path) -> None:
            def write(tools: Tools) -> None:
                assert question
                write_table(tools.db, question(tools.db, no_progress), path, force=True)

            self._worker.ask("", write)

        ask_where(self, tr("Save the table"), "table", ["CSV (*.csv)", "TSV (*.tsv)"], save)
