"""The side panel: poets and their books, and the filters."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import get_args

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from poetstudio.corpus.meter_titles import meter_title
from poetstudio.corpus.search import Query
from poetstudio.corpus.store.poems import Book
from poetstudio.documents.poem import BOOK_SEPARATOR
from poetstudio.gui.common import terms
from poetstudio.gui.common.widgets import button
from poetstudio.gui.corpus.annotation_list import signed
from poetstudio.prosody.fitting.licences import LICENCES
from poetstudio.prosody.meters import catalogue
from poetstudio.prosody.scansion import Form, Verdict
from poetstudio.script.languages import LANGS
from poetstudio.translation import number, tr

_PLACE = Qt.ItemDataRole.UserRole
_NO_RADIF = "-"


class FilterPanel(QWidget):
    changed = Signal()

    def __init__(self, across: bool = False) -> None:
        super().__init__()
        self._books: Sequence[Book] = ()
        self.all_parts: list[str] = []  # each poet, and each book as حافظ » غزلیات
        self.tree = QTreeWidget()
        self.tree.setAccessibleName(tr("Poets and books"))
        self.tree.setObjectName("inspector")
        self.tree.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        self.tree.setColumnCount(2)
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(14)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.setColumnWidth(1, 66)
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.tree.itemSelectionChanged.connect(self.changed)
        meters = (
            (
                f"{meter.feet} · {meter_title(meter.id, lang)} ({terms.language(lang)})",
                f"{lang}:{meter.id}",
            )
            for lang in LANGS
            for meter in catalogue(lang)
        )
        verdicts = (verdict for verdict in get_args(Verdict) if verdict != "unfinished")
        self.form = self._choice((terms.form(form), form) for form in get_args(Form))
        self.meter = self._choice(meters)
        self.licence = self._choice((tr(own.name), kind) for kind, own in LICENCES.items())
        self.verdict = self._choice((terms.verdict(verdict), verdict) for verdict in verdicts)
        self.rhyme = self._field(tr("its last letters"))
        self.radif = self._field(tr("{} for none", _NO_RADIF))
        self.pattern = self._field("^u---u")
        self.tag = self._field("")
        self.annotator = self._choice(())
        self._annotators: list[str | None] = [None]
        rows = QFormLayout()
        rows.setContentsMargins(10, 4, 10, 10)
        for name, field in (
            (tr("Form"), self.form), (tr("Meter"), self.meter),
            (tr("Rhyme"), self.rhyme), (tr("Radif"), self.radif),
            (tr("Licence"), self.licence), (tr("Verdict"), self.verdict),
            (tr("Pattern"), self.pattern), (tr("Tag"), self.tag),
            (tr("Annotated by"), self.annotator),
        ):  # fmt: skip
            rows.addRow(name, field)
        rows.addRow(button(tr("Clear the Filters"), lambda: self.show_query(Query())))
        parts = QHBoxLayout(self) if across else QVBoxLayout(self)
        parts.setContentsMargins(0, 6, 0, 0)
        parts.addWidget(self.tree)
        parts.addLayout(rows)

    def query(self, text: str) -> Query:
        places = self._places()
        poet, book = places[0] if len(places) == 1 else (None, None)
        lang, _, meter = self.meter.currentData().rpartition(":")
        radif = self.radif.text().strip()
        return Query(
            text.strip(), poet, book, lang or None, self.form.currentData(), meter,
            self.rhyme.text().strip(), "" if radif == _NO_RADIF else radif or None,
            self.licence.currentData(), self.verdict.currentData(), self.pattern.text().strip(),
            self.tag.text().strip(), self._annotators[self.annotator.currentIndex()],
            parts=tuple(self.parts()) if len(places) > 1 else (),
        )  # fmt: skip

    def parts(self) -> list[str]:
        """The poets and books that are selected."""
        return [_part(poet, book) for poet, book in self._places()]

    def show_query(self, query: Query) -> None:
        """Sets the filters, over all poets."""
        with QSignalBlocker(self):
            self.tree.setCurrentIndex(self.tree.model().index(0, 0))
            for box, value in (
                (self.form, query.form),
                (self.licence, query.licence),
                (self.verdict, query.verdict),
                (self.meter, query.meter and f"{query.lang}:{query.meter}"),
            ):
                box.setCurrentIndex(box.findData(value))
            self.radif.setText(_NO_RADIF if query.radif == "" else query.radif or "")
            self.rhyme.setText(query.rhyme)
            self.pattern.setText(query.pattern)
            self.tag.setText(query.tag)
            self._choose_annotator(query.annotator)
        self.changed.emit()

    def show_annotators(self, names: Sequence[str]) -> None:
        """The one that is chosen stays, even when her last annotation is undone."""
        chosen = self._annotators[self.annotator.currentIndex()]
        if (listed := list(dict.fromkeys([None, *names, chosen]))) != self._annotators:
            with QSignalBlocker(self):
                self._annotators = listed
                self.annotator.clear()
                self.annotator.addItems([tr("Any") if n is None else signed(n) for n in listed])
                self._choose_annotator(chosen)

    def _choose_annotator(self, name: str | None) -> None:
        known = self._annotators
        self.annotator.setCurrentIndex(known.index(name) if name in known else 0)

    def show_books(self, books: Sequence[Book]) -> None:
        if books == self._books:
            return
        self._books, places, self.all_parts = books, self._places(), []
        with QSignalBlocker(self):
            self.tree.clear()
            top = self.tree.invisibleRootItem()
            everything = _item(top, tr("All poets"), sum(b.poems for b in books), (None, None))
            chosen = []
            for poet, own in groupby(books, lambda book: book.poet):
                item = _item(top, poet or tr("No poet named"), 0, (poet, None))
                counts: dict[str | None, int] = {}
                parents: dict[str | None, QTreeWidgetItem] = {None: item}
                for book in own:
                    parts = book.title.split(BOOK_SEPARATOR) if book.title else []
                    paths = [
                        None,
                        *(BOOK_SEPARATOR.join(parts[: at + 1]) for at in range(len(parts))),
                    ]
                    for above, path, name in zip(paths, paths[1:], parts, strict=False):
                        if path not in parents:
                            parents[path] = _item(parents[above], name, 0, (poet, path))
                    for path in paths:
                        counts[path] = counts.get(path, 0) + book.poems
                        parents[path].setText(1, number(counts[path]))
                chosen += [item for path, item in parents.items() if (poet, path) in places]
                self.all_parts += [_part(poet, path) for path in parents]
            self.tree.setCurrentItem(chosen[0] if chosen else everything)
            for item in chosen:
                item.setSelected(True)

    def _places(self) -> list[tuple[str, str | None]]:
        """Poets, each with a book or none. It is empty where all are selected."""
        places = [tuple(item.data(0, _PLACE)) for item in self.tree.selectedItems()]
        return [] if (None, None) in places else places

    def _choice(self, options: Iterable[tuple[str, str]]) -> QComboBox:
        box = QComboBox()
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(8)
        for text, value in ((tr("Any"), ""), *options):
            box.addItem(text, value)
        box.view().setMinimumWidth(min(460, box.view().sizeHintForColumn(0) + 30))
        box.currentIndexChanged.connect(self.changed)
        return box

    def _field(self, hint: str) -> QLineEdit:
        field = QLineEdit(placeholderText=hint)
        field.textChanged.connect(self.changed)
        return field


def _part(poet: str, book: str | None) -> str:
    return poet if book is None else poet + BOOK_SEPARATOR + book


def _item(
    parent: QTreeWidgetItem, name: str, poems: int, place: tuple[str | None, str | None]
) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [name, number(poems)])
    item.setData(0, _PLACE, place)
    item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return item
