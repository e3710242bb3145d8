"""Printing and sharing, with a preview: paper, PDF, Word or a picture."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSizeF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QFormLayout,
    QWidget,
)

from poetstudio.corpus.backups.overwriting import exporting_beside
from poetstudio.documents.printing import book
from poetstudio.documents.printing.page import Page
from poetstudio.documents.printing.picture import picture
from poetstudio.documents.printing.writing import WRITERS, undrawable
from poetstudio.documents.typesetting import Cover, Sheet, Style
from poetstudio.errors import InputError
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.preferences import settings
from poetstudio.gui.common.widgets import Dialog, ask_where, boxed, fit_screen, label, scrolled
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.printing.drawing import image_of, print_pages, write_png
from poetstudio.gui.printing.preview import Preview
from poetstudio.gui.printing.style_form import StyleForm
from poetstudio.translation import tr

_PAUSE = 200  # milliseconds after a key in the title
_KINDS = {".pdf": "PDF (*.pdf)", ".docx": "Word (*.docx)", ".png": "PNG (*.png)"}


class Subject(NamedTuple):
    """Something to print. `sheets` is called on another thread."""

    name: str
    sheets: Callable[[Tools, Style], list[Sheet]]
    title: str = ""
    is_book: bool = False


class _Proof(NamedTuple):
    """What the preview shows, which is also what is saved or printed."""

    sheets: list[Sheet]
    style: Style
    cover: Cover | None
    pages: list[Page]
    notice: str


class PrintDialog(Dialog):
    def __init__(
        self,
        context: AppContext,
        parent: QWidget,
        subjects: Sequence[Subject],
        as_picture: bool = False,
        signed: bool = True,
    ) -> None:
        """With `signed`, the poems are the user's own, and are offered the user's pen name."""
        super().__init__(parent, tr("Print and share"), tr("Print…"))
        self._context, self._subjects, self._signed = context, subjects, signed
        self._worker = context.worker(self)
        self.proof: _Proof | None = None
        self.subject, self.kind = QComboBox(), QComboBox()
        self.subject.addItems([subject.name for subject in subjects])
        self.kind.addItems([tr("Pages"), tr("A picture")])
        self.kind.setCurrentIndex(as_picture)
        self.title = VerseField()
        self.poet = VerseField(str(settings().value("printing/poet", "")) if signed else "")
        self.book = QCheckBox(tr("As a &book, with contents and an index"))
        self.form = StyleForm(critical=not signed)
        self.preview, self.outcome = Preview(), label(quiet=True)
        self.savers = {
            ending: self._add_button(text, partial(self._ask_where, ending))
            for ending, text in {
                ".pdf": tr("Save as PDF…"), ".docx": tr("Save for Word…"),
                ".png": tr("Save the Picture…"),
            }.items()
        }  # fmt: skip
        self.copy = self._add_button(tr("Copy"), self._copy)
        self.buttons.buttons()[1].setText(tr("Close"))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._arrange()
        self._connect()
        self._follow_subject()

    def accept(self) -> None:
        if self.proof:
            printer, paper = QPrinter(QPrinter.PrinterMode.HighResolution), self.preview.pages[0]
            printer.setPageSize(QPageSize(QSizeF(paper.width, paper.height), QPageSize.Unit.Point))
            dialog = QPrintDialog(printer, self)
            dialog.setMinMax(1, len(self.preview.pages))
            if dialog.exec():
                self.print_on(printer)
            dialog.deleteLater()

    def print_on(self, printer: QPrinter) -> None:
        if name := printer.outputFileName():  # Qt's own PDF could not be searched
            self.save(Path(name), ".pdf")
            return
        try:
            print_pages(self.preview.pages, printer)
        except InputError as error:
            self.tell(str(error))
        else:
            self.outcome.setText(tr("Sent to the printer."))

    def save(self, path: Path, ending: str) -> None:
        """The file dialog has asked before it named a file that is there."""
        if (proof := self.proof) is None:
            return

        def write(tools: Tools) -> None:
            with exporting_beside(path, tools.path, force=True) as stream:
                if ending == ".png":
                    write_png(proof.pages[0], stream)
                else:
                    WRITERS[ending](proof.sheets, stream, proof.style, proof.cover)

        said = tr("Saved as {}.", path.name)
        self._worker.ask("", write, lambda _: self.outcome.setText(said), self.tell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the title must neither print nor close."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._worker.stop()
        if self._signed:
            settings().setValue("printing/poet", self.poet.text())
        super().done(result)

    def _add_button(self, text: str, act: Callable[[], object]) -> QWidget:
        made = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
        made.clicked.connect(lambda: act())
        return made

    def _arrange(self) -> None:
        what = QWidget()
        rows = QFormLayout(what)
        rows.setContentsMargins(0, 0, 0, 0)
        for text, field in (
            (tr("&What"), self.subject), (tr("&As"), self.kind),
            (tr("&Title"), self.title), (tr("P&oet"), self.poet),
        ):  # fmt: skip
            rows.addRow(text, field)
        rows.addRow(self.book)
        rows.setRowVisible(self.subject, len(self._subjects) > 1)
        options = scrolled(boxed(what, self.form, None, self.outcome, margin=4))
        options.setFixedWidth(max(options.minimumWidth(), 300))
        turner = boxed(None, self.preview.number, None, across=True)
        turner.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.arrange(boxed(options, boxed(self.preview, turner), across=True))
        fit_screen(self, 1000, 820)

    def _connect(self) -> None:
        self.subject.currentIndexChanged.connect(self._follow_subject)
        self._pause.timeout.connect(self._set)
        for signal in (self.kind.currentIndexChanged, self.book.toggled, self.form.changed):
            signal.connect(self._set)
        for field in (self.title, self.poet):
            field.textChanged.connect(self._wait)

    def _follow_subject(self) -> None:
        subject = self._subjects[self.subject.currentIndex()]
        self.title.setText(subject.title)
        self.book.setChecked(subject.is_book)
        self._set()

    def _wait(self) -> None:
        self._offer(None)
        self._pause.start()

    def _set(self) -> None:
        self._pause.stop()
        is_picture, style = bool(self.kind.currentIndex()), self.form.chosen
        style = style._replace(apparatus="none") if is_picture or self._signed else style
        self.form.set_for_picture(is_picture)
        for part in (self.book, self.go, self.savers[".pdf"], self.savers[".docx"]):
            part.setVisible(not is_picture)
        for part in (self.copy, self.savers[".png"]):
            part.setVisible(is_picture)
        subject = self._subjects[self.subject.currentIndex()]
        names = Cover(self.title.text().strip(), self.poet.text().strip())
        cover = names if self.book.isChecked() and not is_picture else None

        def work(tools: Tools) -> _Proof:
            if not (sheets := subject.sheets(tools, style)):
                raise InputError(tr("There is nothing to print yet."))
            sheets = sheets if cover else book.headed(sheets, names)
            pages = [picture(sheets, style)] if is_picture else book.pages(sheets, style, cover)
            return _Proof(sheets, style, cover, list(pages), undrawable(sheets))

        self._offer(None)
        self.outcome.setText(tr("Setting the pages…"))
        self._worker.ask("pages", work, self._show, self._refuse)

    def _show(self, proof: _Proof) -> None:
        self.preview.show_pages(proof.pages)
        self.outcome.clear()
        self.tell(proof.notice)
        self._offer(None if self._pause.isActive() else proof)

    def _refuse(self, cause: str) -> None:
        self.preview.show_pages([])
        self.outcome.clear()
        self.tell(cause)

    def _offer(self, proof: _Proof | None) -> None:
        self.proof = proof
        for part in (self.go, self.copy, *self.savers.values()):
            part.setEnabled(proof is not None)

    def _copy(self) -> None:
        QApplication.clipboard().setImage(image_of(self.preview.pages[0]))
        self.outcome.setText(tr("The picture is copied. Paste it into a message."))

    def _ask_where(self, ending: str) -> None:
        first = self.proof.sheets[0] if self.proof else None
        name = self.title.text() or (first.title or first.first_line if first else "")
        name = " ".join(re.sub(r'[\\/:*?"<>|.]', " ", name).split())[:60]
        ask_where(self, tr("Save"), name, [_KINDS[ending]], partial(self.save, ending=ending))
