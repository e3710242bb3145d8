"""The panel where one poem is read and annotated."""

import re
from collections.abc import Callable
from functools import partial
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QInputDialog,
    QMenu,
    QSplitter,
    QTextBrowser,
    QWidget,
)

from poetstudio.corpus.annotations import annotating
from poetstudio.corpus.annotations.settling import settle
from poetstudio.corpus.citing import quotation, summary
from poetstudio.corpus.corrections.journal import Correction
from poetstudio.corpus.corrections.undoing import redo_last, undo_last
from poetstudio.corpus.scanning.analysis import Analysis, not_scanned
from poetstudio.corpus.search import Hit
from poetstudio.corpus.store.poems import load_poem
from poetstudio.corpus.witnesses.readings import annotate_for
from poetstudio.documents.edition import carried
from poetstudio.documents.poem import BOOK_SEPARATOR, Annotation, AnnotationKind, Poem
from poetstudio.errors import InputError
from poetstudio.gui.common import preferences
from poetstudio.gui.common.choosers import MeterChooser
from poetstudio.gui.common.fonts import NASKH
from poetstudio.gui.common.preferences import settings
from poetstudio.gui.common.terms import shortened
from poetstudio.gui.common.widgets import add_action, boxed, label
from poetstudio.gui.common.worker import Tools, Worker
from poetstudio.gui.corpus.annotation_dialog import AnnotationDialog
from poetstudio.gui.corpus.annotation_list import AnnotationList
from poetstudio.gui.corpus.details import line_details, poem_details
from poetstudio.gui.corpus.drafting import draft_at
from poetstudio.gui.corpus.poem_view import PoemView
from poetstudio.prosody.meter_names import meter_of
from poetstudio.script.letters import WORD
from poetstudio.translation import isolated, tr

_LONGEST_NAME = 30  # characters; a longer heading would leave a small screen no room for the poem


class Opened(NamedTuple):
    analysis: Analysis
    history: list[annotating.HistoryEntry]


class PoemPanel(QSplitter):
    annotated = Signal()
    corrected = Signal(str)
    said = Signal(str)
    shown = Signal()  # another poem, or the same one anew

    def __init__(self, worker: Worker) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.author = preferences.author()
        self.annotator: str | None = None  # whose annotations alone are listed
        self._worker = worker
        self._hit: Hit | None = None
        self._witness = ("", "")  # a collation goes on with the same one
        self.heading, self.labels = label(), label(quiet=True)
        self.heading.setStyleSheet(f'font-family: "{NASKH}"; font-size: 17px')
        self.view = PoemView()
        self.details, self.history = QTextBrowser(openLinks=False), AnnotationList()
        self.details.setObjectName("inspector")
        self.details.setAccessibleName(tr("This line"))
        page = boxed(boxed(self.heading, self.labels, margin=10), self.view)
        below = QSplitter()
        below.addWidget(self.details)
        below.addWidget(self.history)
        below.setSizes([400, 400])
        self.addWidget(page)
        self.addWidget(below)
        self.setSizes([620, 180])
        self.view.picked.connect(self._describe_line)
        self.history.toggled.connect(self._toggle)

    def fill_menu(self, menu: QMenu) -> None:
        add_action(menu, tr("&Undo My Last Step"), self.undo, "Ctrl+Z")
        add_action(menu, tr("&Redo"), self.redo, "Ctrl+Shift+Z")
        menu.addSeparator()
        add_action(menu, tr("Poem's &Meter…"), partial(self.choose_meter, False), "Ctrl+L")
        add_action(menu, tr("&Line's Meter…"), partial(self.choose_meter, True), "Ctrl+Shift+L")
        kinds: list[tuple[AnnotationKind, str, str]] = [
            ("weight", tr("Syllable's &Weight…"), "Ctrl+B"),
            ("vowels", tr("Word's &Vowels…"), "Ctrl+D"),
            ("emendation", tr("&Emend…"), "Ctrl+E"),
            ("variant", tr("V&ariant Reading…"), "Ctrl+R"),
            ("gap", tr("&Gap…"), "Ctrl+G"),
            ("tag", tr("&Tag…"), "Ctrl+T"),
            ("note", tr("&Note…"), "Ctrl+N"),
        ]
        for kind, text, key in kinds:
            add_action(menu, text, partial(self.ask, kind, text), key)
        menu.addSeparator()
        add_action(menu, tr("Tag the &Poem…"), partial(self.ask, "tag", tr("Tag"), True))
        add_action(menu, tr("Note on the P&oem…"), partial(self.ask, "note", tr("Note"), True))
        add_action(menu, tr("&Sign As…"), self._ask_name)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(
            lambda at: menu.popup(self.view.mapToGlobal(at))
        )

    @property
    def analysis(self) -> Analysis | None:
        return self.view.analysis

    def open(self, hit: Hit | None) -> None:
        """Shows the text at once, and its scansion when that is ready."""
        self._hit = hit
        if hit is None:
            self._worker.drop("text")
            self._worker.drop("scansion")
            self._show(None)
            return

        def bare(tools: Tools) -> Opened:
            return Opened(not_scanned(load_poem(tools.db, hit.poem)), [])

        if self.analysis is None or self.analysis.poem.id != hit.poem:
            self._worker.ask("text", bare, self._arrive)
        else:
            self._worker.drop("text")
        self._worker.ask("scansion", self._opening(hit.poem), self._arrive)

    def ask(self, kind: AnnotationKind, title: str, whole_poem: bool = False) -> None:
        if (analysis := self.analysis) is None:
            return
        try:
            present = summary(analysis.poem)._asdict().get(kind, "")
            draft = (
                Annotation(kind, present)
                if whole_poem
                else draft_at(self.view, kind, analysis, self._witness)
            )
        except InputError as error:
            self.said.emit(str(error))
            return
        self.offer(self, title.replace("&", "").rstrip("…"), analysis.poem, draft)

    def offer(self, parent: QWidget, title: str, poem: Poem, draft: Annotation) -> None:
        dialog = AnnotationDialog(parent, title, poem, draft)
        dialog.made.connect(partial(self.add, poem.id, dialog=dialog))
        dialog.open()

    def choose_meter(self, of_line: bool) -> None:
        if (analysis := self.analysis) is None:
            return
        poem, line = analysis.poem, self.view.line if of_line else None
        lang = poem.language
        chooser = MeterChooser(
            lang, meter_of(poem.scan.meter if poem.scan else "", lang), False, self
        )
        chooser.setWindowTitle(tr("The line's meter") if of_line else tr("The poem's meter"))
        chooser.chosen.connect(lambda meter: self.add(poem.id, Annotation("meter", meter.id, line)))
        chooser.open()

    def add(
        self, poem_id: int, annotation: Annotation, dialog: AnnotationDialog | None = None
    ) -> None:
        author = self.author
        if annotation.kind == "variant":
            self._witness = annotation.witness, annotation.folio

        def work(tools: Tools) -> int:
            annotate_for(
                tools.db, poem_id, annotation, re.split("[,،]", annotation.witness), author
            )
            return poem_id

        self.change(work, tr("Added. Ctrl+Z undoes it."), dialog)

    def undo(self, number: int | None = None) -> None:
        """With no number, the person's last step, which may be a correction."""
        step = partial(annotating.undo, annotation_id=number) if number else undo_last
        self.change(lambda tools: step(tools.db, self.author), tr("Undone."))

    def redo(self, number: int | None = None) -> None:
        step = partial(annotating.redo, annotation_id=number) if number else redo_last
        self.change(lambda tools: step(tools.db, self.author), tr("Redone."))

    def copy(self, whole: bool) -> None:
        """The poem, or the couplets that are picked, with a citation."""
        if self.analysis:
            lines = None if whole else range(self.view.first[0], self.view.last[0] + 1)
            QGuiApplication.clipboard().setText(quotation(self.analysis.poem, lines))
            self.said.emit(tr("Copied."))

    def settle(self, number: int, take_theirs: bool) -> None:
        author = self.author
        self.change(lambda tools: settle(tools.db, number, take_theirs, author), "")

    def change(
        self,
        work: Callable[[Tools], Correction | int],
        message: str,
        dialog: AnnotationDialog | None = None,
    ) -> None:
        """`work` returns its correction, or the id of the poem that it has annotated."""

        def stored(step: Correction | int) -> None:
            if dialog:
                dialog.take_success()
            if isinstance(step, int):
                self._worker.ask("", self._opening(step), take)
            elif step.keeps_poems:
                self.reopen()
                self.said.emit(f"{message} {step}".strip())
                self.annotated.emit()
            else:
                self.corrected.emit(f"{message} {step}")

        def take(opened: Opened) -> None:
            self._show_again(opened)
            self.said.emit(f"{message} {isolated(opened.analysis.poem.name)}")
            self.annotated.emit()

        # A key that changes nothing, such as one for a reading that the text has, needs no box.
        refused = dialog.take_failure if dialog else None if message else self.said.emit
        self._worker.ask("", work, stored, refused)

    def reopen(self) -> None:
        if self.analysis:
            self._worker.ask("again", self._opening(self.analysis.poem.id), self._show_again)

    def _show_again(self, opened: Opened) -> None:
        if self.analysis and self.analysis.poem.id == opened.analysis.poem.id:
            self._show(opened)
            self.view.select((self.view.line, 0))

    def _opening(self, poem_id: int) -> Callable[[Tools], Opened]:
        author = self.annotator
        return lambda tools: Opened(
            tools.corpus.analyse(poem_id), annotating.history(tools.db, poem_id, author)
        )

    def _arrive(self, opened: Opened) -> None:
        """Picks what was found or, in a line that does not scan, its first fault."""
        self._show(opened)
        if (hit := self._hit) is None:
            return
        scansion = opened.analysis.lines.get(hit.line)
        text = self.view.texts[hit.line]
        span = carried(hit.spans[0], hit.text, text) if hit.spans else None
        if hit.note and not span and scansion and scansion.verdict == "broken" and scansion.faults:
            start, end = scansion.faults[0].start, scansion.faults[0].end
            touched = [w.span() for w in WORD.finditer(text) if w.start() < end and start < w.end()]
            span = (touched[0][0], touched[-1][1]) if touched else None
        if hit.note and not hit.spans:
            span = opened.analysis.faulty_marks.get(hit.line, span)
        start, end = span or (0, 0)
        self.view.select((hit.line, start), (hit.line, end))

    def _show(self, opened: Opened | None) -> None:
        self.view.show_poem(opened.analysis if opened else None)
        for part in (self.heading, self.labels, self.details, self.history):
            part.clear()
        self.shown.emit()
        if opened is None:
            return
        poem = opened.analysis.poem
        names = dict.fromkeys(filter(None, (poem.poet, poem.book, poem.title)))
        short = (shortened(name, _LONGEST_NAME) for name in names)
        self.heading.setText("\u200f" + BOOK_SEPARATOR.join(short))
        self.heading.setToolTip(f"<p>{escape(BOOK_SEPARATOR.join(names)[:1000])}</p>")
        self.labels.setText(poem_details(opened.analysis))
        self.history.show_history(poem, opened.history)

    def _describe_line(self) -> None:
        if (analysis := self.analysis) is None:
            return
        self.details.setHtml(line_details(analysis, self.view.line))

    def _toggle(self, number: int, withdrawn: bool) -> None:
        (self.redo if withdrawn else self.undo)(number)

    def _ask_name(self) -> None:
        def take(name: str) -> None:
            self.author = name.strip()
            settings().setValue("author", self.author)

        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setLabelText(tr("Your name, as your annotations will carry it:"))
        dialog.setOkButtonText(tr("OK"))
        dialog.setCancelButtonText(tr("Cancel"))
        dialog.setTextValue(self.author)
        dialog.textValueSelected.connect(take)
        dialog.open()
