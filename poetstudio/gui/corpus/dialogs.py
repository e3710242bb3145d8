"""The dialogs before an import, a download and an export."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QWidget,
)

from poetstudio.corpus.download import GANJOOR, Poet, list_poets
from poetstudio.documents.poem import BOOK_SEPARATOR, Poem
from poetstudio.documents.read import read_poems
from poetstudio.gui.common import terms
from poetstudio.gui.common.fonts import NASKH
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.widgets import Dialog, boxed, button, fit_screen, label
from poetstudio.gui.common.worker import Tools, Worker
from poetstudio.gui.printing.style_form import StyleForm
from poetstudio.script.languages import LANGS
from poetstudio.script.search import squeezed
from poetstudio.translation import Notice, tr

_PREVIEW = 400  # lines
_PREVIEW_OF_POEM = 40  # rows


class _Preview(NamedTuple):
    poems: list[Poem]
    notices: list[Notice]
    is_all: bool


class ImportDialog(Dialog):
    """`confirmed` carries the arguments of `corpus import`."""

    confirmed = Signal(list)

    def __init__(self, parent: QWidget, worker: Worker, paths: Sequence[Path]) -> None:
        super().__init__(parent, tr("Import"), tr("Import"))
        self._worker, self._paths = worker, paths
        self._topic = f"preview {id(self)}"
        self.poet = QLineEdit(placeholderText=tr("in place of the files' own"))
        self.book = QLineEdit(placeholderText=tr("by default, the file's name"))
        self.lang = QComboBox()
        self.lang.addItem(tr("Detect"), "")
        for lang in LANGS:
            self.lang.addItem(terms.language(lang), lang)
        self.cut = QCheckBox(tr("Let meter and rhyme &cut couplets and poems"))
        self.cut.setChecked(True)
        self.skip_bad = QCheckBox(tr("&Leave out faulty files, and import the rest"))
        self.summary = label(quiet=True)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName(tr("Preview"))
        self.lang.setAccessibleName(tr("Language"))
        options = QWidget()
        form = QFormLayout(options)
        form.addRow(tr("&Poet"), self.poet)
        form.addRow(tr("&Book"), self.book)
        form.addRow(tr("L&anguage"), boxed(self.lang, self.cut, self.skip_bad, None, across=True))
        self.arrange(options, self.summary, self.page)
        fit_screen(self, 880, 680)
        for changed in (self.lang.currentIndexChanged, self.cut.toggled, self.skip_bad.toggled):
            changed.connect(self._preview)
        self.finished.connect(lambda: worker.drop(self._topic))
        self._preview()

    def accept(self) -> None:
        arguments = [f"--poet={self.poet.text().strip()}", f"--book={self.book.text().strip()}"]
        if lang := self.lang.currentData():
            arguments.append(f"--lang={lang}")
        if not self.cut.isChecked():
            arguments.append("--no-cut")
        if self.skip_bad.isChecked():
            arguments.append("--skip-bad")
        super().accept()
        self.confirmed.emit([*arguments, "--", *map(str, self._paths)])

    def _preview(self) -> None:
        read = partial(
            read_poems,
            self._paths,
            lang=self.lang.currentData() or None,
            cut=self.cut.isChecked(),
            skip_bad=self.skip_bad.isChecked(),
            verse_only=False,
        )

        def work(tools: Tools) -> _Preview:
            poems: list[Poem] = []
            notices: list[Notice] = []
            with closing(read(scanner=tools.engine.scanner(), notices=notices)) as found:
                for poem in found:
                    if sum(min(len(p.lines), _PREVIEW_OF_POEM) for p in poems) >= _PREVIEW:
                        return _Preview(poems, notices, is_all=False)
                    poems.append(poem)
            return _Preview(poems, notices, is_all=True)

        self.summary.setText(tr("Reading…"))
        self._worker.ask(self._topic, work, self._show, self._refuse)

    def _refuse(self, cause: str) -> None:
        self._show(_Preview([], [], is_all=True))
        self.tell(cause)

    def _show(self, preview: _Preview) -> None:
        poems = preview.poems
        counted = tr("Poems: {}. Lines: {:,}.", len(poems), sum(len(poem.lines) for poem in poems))
        self.summary.setText(counted if preview.is_all else tr("The first {} poems:", len(poems)))
        self.tell("\n".join(map(str, preview.notices[:6])))
        self.go.setEnabled(bool(poems))
        self.page.setHtml("".join(map(_as_html, poems)))


def _as_html(poem: Poem) -> str:
    def cell(at: int, span: int) -> str:
        text = escape(poem.lines[at].text[:300])
        return f'<td dir="rtl" align="center" width="50%" colspan="{span}">{text}</td>'

    rows = list(poem.rows())
    # The table runs from the left, so a couplet's second half comes first.
    cells = ["".join(cell(at, 3 - len(row)) for at in row[::-1]) for row in rows[:_PREVIEW_OF_POEM]]
    if len(rows) > _PREVIEW_OF_POEM:
        cells.append('<td colspan="2" align="center">…</td>')
    name = BOOK_SEPARATOR.join(filter(None, (poem.poet, poem.book, poem.title)))[:300]
    return (
        f'<p dir="rtl" align="center"><b>{escape(name)}</b></p>'
        f'<table width="100%" style="font-family: \'{NASKH}\'; font-size: 17px">'
        f"<tr>{'</tr><tr>'.join(cells)}</tr></table><hr>"
    )


class DownloadDialog(Dialog):
    """`confirmed` carries the arguments of `corpus download`. Nothing is fetched until asked."""

    confirmed = Signal(list)

    def __init__(self, parent: QWidget, worker: Worker) -> None:
        super().__init__(parent, tr("Get poets from Ganjoor"), tr("Download"))
        self._worker, self._base = worker, GANJOOR
        self._topic = f"poets {id(self)}"
        self.address = QLineEdit(GANJOOR)
        self.address.setAccessibleName(tr("The address of Ganjoor's export"))
        self.fetch = button(tr("&List the Poets"), self._list)
        self.search = QLineEdit(placeholderText=tr("Find a poet"))
        self.poets = QListWidget()
        self.address.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.search.setAccessibleName(tr("Find a poet"))
        self.poets.setAccessibleName(tr("Poets"))
        self.poets.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        about = label(
            tr("If a download is stopped, choosing the same poets goes on with it."),
            True,
        )
        self.arrange(about, boxed(self.address, self.fetch, across=True), self.search, self.poets)
        fit_screen(self, 620, 620)
        self.go.setEnabled(False)
        self.fetch.setFocus()
        self.search.textChanged.connect(self._filter)
        self.poets.itemChanged.connect(lambda: self.go.setEnabled(bool(self._chosen())))
        self.finished.connect(lambda: worker.drop(self._topic))

    def accept(self) -> None:
        arguments = [f"--from={self._base}", "--", *self._chosen()]
        super().accept()
        self.confirmed.emit(arguments)

    def _items(self) -> list[QListWidgetItem]:
        return [self.poets.item(row) for row in range(self.poets.count())]

    def _chosen(self) -> list[str]:
        ticked = (item for item in self._items() if item.checkState() == Qt.CheckState.Checked)
        return [item.data(Qt.ItemDataRole.UserRole) for item in ticked]

    def _list(self) -> None:
        base = self._base = self.address.text().strip()
        self.poets.clear()
        self.go.setEnabled(False)
        self.tell(tr("Asking for the list…"))
        self._worker.ask(self._topic, lambda _: list_poets(base), self._show, self.tell)

    def _show(self, poets: list[Poet]) -> None:
        self.tell("")
        for poet in poets:
            item = QListWidgetItem(poet.name)
            item.setData(Qt.ItemDataRole.UserRole, poet.slug)
            item.setCheckState(Qt.CheckState.Unchecked)
            self.poets.addItem(item)
        self.search.setFocus()

    def _filter(self, text: str) -> None:
        for item in self._items():
            item.setHidden(
                squeezed(text) not in squeezed(item.text() + item.data(Qt.ItemDataRole.UserRole))
            )


class StyleDialog(Dialog):
    confirmed = Signal(object, str)  # the style; and the book's title, if it is to be one

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Export"), tr("Save"))
        self.form, self.title = StyleForm(critical=True), VerseField()
        self.title.setPlaceholderText(tr("A title, to make it a book with contents and an index"))
        self.title.setAccessibleName(self.title.placeholderText())
        self.title.setMinimumWidth(380)
        self.arrange(self.form, self.title)

    def accept(self) -> None:
        super().accept()
        self.confirmed.emit(self.form.chosen, self.title.text().strip())
