"""The Research tab: a question about the selection, its table, and the lines behind a number."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QSplitter
from sqlite_utils import Database

from poetstudio.corpus.research import answers, echoes, word_lists
from poetstudio.corpus.research.concordance import concordance
from poetstudio.corpus.research.table import Table
from poetstudio.corpus.search import Query
from poetstudio.documents.poem import Poem, Progress
from poetstudio.gui.common.terms import shortened
from poetstudio.gui.common.widgets import boxed, button
from poetstudio.gui.common.worker import Worker
from poetstudio.gui.corpus.results import HitList
from poetstudio.gui.corpus.table_panel import TablePanel
from poetstudio.translation import tr

_LONGEST_NAME = 30


class _Study(NamedTuple):
    name: str
    ask: Callable[[Database, Query, Any, Progress], Table]  # the third is the chosen option
    options: Sequence[tuple[str, object]] = ()
    needs_text: bool = False


def _studies(parts: Sequence[str]) -> list[_Study]:
    orders = (
        (tr("As in the corpus"), "place"), (tr("By what comes before"), "before"),
        (tr("By what comes after"), "after"), (tr("By the hit"), "hit"),
    )  # fmt: skip
    others = (
        (tr("Against the rest of the corpus"), None),
        *((tr("Against {}", part), Query(parts=(part,))) for part in parts),
    )
    return [
        _Study(tr("Concordance"), lambda db, q, order, _: concordance(db, q, order), orders, True),
        _Study(
            tr("Word list"),
            lambda db, q, order, _: word_lists.word_list(db, q, order),
            ((tr("Commonest first"), "count"), (tr("By the alphabet"), "word")),
        ),
        _Study(tr("Collocates"), lambda db, q, *_: word_lists.collocates(db, q), needs_text=True),
        _Study(tr("Keywords"), lambda db, q, other, _: word_lists.keywords(db, q, other), others),
        _Study(tr("Index of rhymes"), lambda db, q, *_: answers.rhyme_index(db, q)),
        _Study(tr("Index of first lines"), lambda db, q, *_: answers.first_lines(db, q)),
        _Study(tr("Families of answering poems"), lambda db, q, *_: answers.families(db, q)),
        _Study(tr("Echoes in other poets"), lambda db, q, _, told: echoes.echoes(db, q, told)),
        _Study(
            tr("Poems in other divans"), lambda db, q, _, told: echoes.shared_poems(db, q, told)
        ),
    ]


class Research(QSplitter):
    def __init__(self, tables: Worker, searches: Worker) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._query, self._studies = Query(), _studies(())
        self._own: _Study | None = None  # about one poem or two, whatever the selection is
        self.study, self.option = QComboBox(), QComboBox()
        self.study.setAccessibleName(tr("Question"))
        self.option.setAccessibleName(tr("Option"))
        for box in (self.study, self.option):
            box.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
            box.setMinimumContentsLength(10)
        self.study.addItems([study.name for study in self._studies])
        self.beside = button(tr("Side by Side"), self._set_side_by_side)
        self.beside.hide()
        self.table, self.list = (
            TablePanel(tables, self.beside),
            HitList(searches, "research", tables),
        )
        self.list.setAccessibleName(tr("Lines"))
        self.addWidget(boxed(boxed(self.study, self.option, across=True, margin=6), self.table))
        self.addWidget(self.list)
        self.setSizes([560, 200])
        self._offer_options()
        self.study.currentIndexChanged.connect(self._change_study)
        self.option.currentIndexChanged.connect(self._ask)
        self.table.view.opened.connect(self._open)
        self.table.view.activated.connect(self._set_side_by_side)

    def load(self, query: Query) -> None:
        self._query = query
        self._ask()

    def offer_parts(self, parts: Sequence[str]) -> None:
        """The poets and books that a selection may be set against."""
        self._studies, chosen = _studies(parts), self.option.currentText()
        self._offer_options()
        with QSignalBlocker(self.option):
            self.option.setCurrentIndex(max(0, self.option.findText(chosen)))

    def show_answers(self, poem: Poem) -> None:
        name = tr("In the meter and rhyme of {}", shortened(poem.name, _LONGEST_NAME))
        self._show_own(name, lambda db, _: answers.answers(db, poem.id, Query()))

    def show_echoes(self, poem: Poem) -> None:
        name = tr("Echoes of {}", shortened(poem.name, _LONGEST_NAME))
        self._show_own(name, lambda db, told: echoes.echoes(db, Query(poems=(poem.id,)), told))

    def _set_side_by_side(self) -> None:
        if poems := self._two_poems():
            self._show_own(tr("Side by Side"), lambda db, _: echoes.parallel(db, *poems))

    def _two_poems(self) -> tuple[int, int] | None:
        row = self.table.view.row
        return (
            (row.cells["poem"], row.cells["other_poem"])
            if row and "other_poet" in row.cells
            else None
        )

    def _show_own(self, name: str, ask: Callable[[Database, Progress], Table]) -> None:
        self._own = _Study(name, lambda db, _query, _option, told: ask(db, told))
        with QSignalBlocker(self.study):
            self.study.removeItem(len(self._studies))
            self.study.addItem(name)
            self.study.setCurrentIndex(len(self._studies))
        self._change_study()

    def _chosen(self) -> _Study:
        return [*self._studies, *filter(None, [self._own])][self.study.currentIndex()]

    def _offer_options(self) -> None:
        with QSignalBlocker(self.option):
            self.option.clear()
            self.option.addItems([name for name, _ in self._chosen().options])
        self.option.setHidden(not self.option.count())

    def _change_study(self) -> None:
        self._offer_options()
        self._ask()

    def _ask(self) -> None:
        study, query = self._chosen(), self._query
        self.beside.hide()
        self.list.clear()
        if study.needs_text and not query.text:
            self.table.clear(tr("Type a word or a phrase in the search field."))
            return
        option = study.options[self.option.currentIndex()][1] if study.options else None
        self.table.load(lambda db, told: study.ask(db, query, option, told))

    def _open(self, query: Query) -> None:
        self.beside.setVisible(bool(self._two_poems()))
        self.list.search(query)
