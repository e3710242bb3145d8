"""The panel where one poem is read and annotated."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import NamedTuple, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QInputDialog,
    QMenu,
    QSplitter,
    QTextBrowser,
)

from poetstudio.corpus.annotations import annotating
from poetstudio.corpus.citing import quotation, summary
from poetstudio.corpus.corrections.journal import Correction
from poetstudio.corpus.corrections.undoing import redo_last, undo_last
from poetstudio.corpus.scanning.analysis import Analysis, not_scanned
from poetstudio.corpus.search import Hit
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.edition import by_line, carried, on_selection
from poetstudio.documents.labels import meter_words
from poetstudio.documents.poem import BOOK_SEPARATOR, Annotation, AnnotationKind, Poem
from poetstudio.errors import InputError
from poetstudio.gui.common import preferences, terms
from poetstudio.gui.common.choosers import MeterChooser
from poetstudio.gui.common.fonts import NASKH
from poetstudio.gui.common.locale import direction
from poetstudio.gui.common.preferences import settings
from poetstudio.gui.common.terms import shortened
from poetstudio.gui.common.widgets import add_action, boxed, label
from poetstudio.gui.common.worker import Tools, Worker
from poetstudio.gui.corpus.annotation_dialog import AnnotationDialog
from poetstudio.gui.corpus.annotation_list import AnnotationList, signed
from poetstudio.gui.corpus.poem_view import PoemView
from poetstudio.prosody.meter_names import meter_of
from poetstudio.prosody.scansion import Form
from poetstudio.script.letters import WORD
from poetstudio.translation import isolated, right_to_left, tr

_LONGEST_NAME = 30  # characters; a longer heading would leave a small screen no room for the poem


class Opened(NamedTuple):
    analysis: Analysis
    history: list[annotating.HistoryEntry]


class PoemPanel(QSplitter):
    annotated = Signal()
    corrected = Signal(str)
    said = Signal(str)

    def __init__(self, worker: Worker) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.author = preferences.author()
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
        self._worker.ask("scansion", partial(_opened, hit.poem), self._arrive)

    def ask(self, kind: AnnotationKind, title: str, whole_poem: bool = False) -> None:
        if (analysis := self.analysis) is None:
            return
        try:
            present = summary(analysis.poem)._asdict().get(kind, "")
            draft = Annotation(kind, present) if whole_poem else self._draft(kind, analysis)
        except InputError as error:
            self.said.emit(str(error))
            return
        dialog = AnnotationDialog(self, title.replace("&", "").rstrip("…"), analysis.poem, draft)
        dialog.made.connect(partial(self.add, analysis.poem.id, dialog=dialog))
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
            annotating.annotate(tools.db, poem_id, annotation, author)
            return poem_id

        self._change(work, tr("Added. Ctrl+Z undoes it."), dialog)

    def undo(self, number: int | None = None) -> None:
        """With no number, the person's last step, which may be a correction."""
        step = partial(annotating.undo, annotation_id=number) if number else undo_last
        self._change(lambda tools: step(tools.db, self.author), tr("Undone."))

    def redo(self, number: int | None = None) -> None:
        step = partial(annotating.redo, annotation_id=number) if number else redo_last
        self._change(lambda tools: step(tools.db, self.author), tr("Redone."))

    def copy(self, whole: bool) -> None:
        """The poem, or the couplets that are picked, with a citation."""
        if self.analysis:
            lines = None if whole else range(self.view.first[0], self.view.last[0] + 1)
            QGuiApplication.clipboard().setText(quotation(self.analysis.poem, lines))
            self.said.emit(tr("Copied."))

    def accept_waiting(self, poem_id: int, number: int) -> None:
        self._change(
            lambda tools: annotating.accept_waiting(tools.db, self.author, poem_id, number),
            tr("The imported annotation holds now."),
        )

    def _change(
        self,
        work: Callable[[Tools], Correction | int],
        message: str,
        dialog: AnnotationDialog | None = None,
    ) -> None:
        def stored(step: Correction | int) -> None:
            if dialog:
                dialog.take_success()
            if isinstance(step, Correction):
                self.corrected.emit(f"{message} {step}")
            else:
                self._worker.ask("", partial(_opened, step), take)

        def take(opened: Opened) -> None:
            if self.analysis and self.analysis.poem.id == opened.analysis.poem.id:
                self._show(opened)
                self.view.select((self.view.line, 0))
            self.said.emit(f"{message} {isolated(opened.analysis.poem.name)}")
            self.annotated.emit()

        self._worker.ask("", work, stored, dialog.take_failure if dialog else None)

    def _draft(self, kind: AnnotationKind, analysis: Analysis) -> Annotation:
        view, scansion = self.view, analysis.lines.get(self.view.line)
        first, last = view.first, view.last
        if first == last and kind in ("tag", "note"):
            return Annotation(kind, line=view.line)
        if first == last and kind in ("weight", "vowels"):
            raise InputError(tr("Pick a word with ← or a syllable with Alt+←, or click on it."))
        if first[0] != last[0] and kind not in ("tag", "note"):
            raise InputError(tr("Pick words within one line."))
        if first == last:
            first, last = (view.line, 0), (view.line, len(view.texts[view.line]))
        draft = on_selection(analysis.poem, Annotation(kind), first, last)
        text = view.texts[view.line][first[1] : last[1]]
        if kind == "weight" and scansion:
            within = [s for s in scansion.syllables if first[1] <= s.start and s.end <= last[1]]
            if len(within) > 1:
                raise InputError(tr("Pick one syllable: click on its mark, or press Alt+←."))
            return draft._replace(value=within[0].weight if within else "")
        if kind == "vowels" and scansion:
            place = len(WORD.findall(scansion.text[: first[1]]))
            vowelled = WORD.findall(scansion.diacritized)[place : place + 1]
            return draft._replace(value=vowelled[0] if WORD.fullmatch(text) and vowelled else text)
        if kind == "variant":
            draft = draft._replace(witness=self._witness[0], folio=self._witness[1])
        return draft._replace(value=text) if kind in ("variant", "emendation", "vowels") else draft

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
        if opened is None:
            return
        poem, lang = opened.analysis.poem, opened.analysis.poem.language
        names = dict.fromkeys(filter(None, (poem.poet, poem.book, poem.title)))
        short = (shortened(name, _LONGEST_NAME) for name in names)
        self.heading.setText("\u200f" + BOOK_SEPARATOR.join(short))
        self.heading.setToolTip(f"<p>{escape(BOOK_SEPARATOR.join(names)[:1000])}</p>")
        start = (
            "\u200f" if right_to_left() else "\u200e"
        )  # a label's direction is its first letter's
        said = [
            f"{signed(who)}: {isolated(meter_words(meter, lang))} {when[:10]}"
            for who, meter, when in opened.analysis.labels()
        ]
        self.labels.setText("\n".join(start + line for line in filter(None, (_about(poem), *said))))
        self.history.show_history(poem, opened.history)

    def _describe_line(self) -> None:
        if (analysis := self.analysis) is None:
            return
        at = self.view.line
        rows = [f"<b>{tr('Line {}', at + 1)}</b>"]
        if scansion := analysis.lines.get(at):
            rows[0] += (
                f" · {terms.verdict(scansion.verdict)} · {terms.weights(scansion.pattern, False)}"
            )
            if marked := analysis.faulty_marks.get(at):
                word = scansion.text[slice(*marked)]
                rows.append(escape(tr("It scans without the vowel marks typed in «{}».", word)))
            faults = scansion.faults + scansion.rhyme_faults
            for note in faults + scansion.remarks + scansion.licences:
                where = isolated(terms.touched(scansion.text, note)[:60])
                rows.append(escape(f"{where}: {note.message}"))
                if note.kind == "guess":
                    rows.append(tr("To correct it, pick the word and press Ctrl+D."))
        elif code := analysis.poem.lines[at].other_lang:
            rows.append(escape(tr("Not scanned: the source gives its language as {}.", code)))
        for witness, other in analysis.witness_texts.get(at, ()):
            name = escape(isolated(witness or tr("As imported")))
            rows.insert(
                1,
                f"<b>{name}</b>: {escape(isolated(other.text))} · {terms.verdict(other.verdict)}",
            )
        for said in by_line(analysis.poem)[at]:
            if said.kind in ("note", "tag"):
                rows.insert(
                    1, f"<b>{escape(signed(said.author))}</b>: {escape(isolated(said.value))}"
                )
        self.details.setHtml(
            "".join(f'<p dir="{direction()}" style="margin: 2px 8px">{row}</p>' for row in rows)
        )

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


def _about(poem: Poem) -> str:
    meter, form, rhyme, radif = summary(poem)
    parts = (
        isolated(terms.form(cast(Form, form))) if form else "",
        isolated(meter) if meter else "",
        tr("rhyme {}", rhyme) if rhyme else "",
        tr("radif {}", radif) if radif else "",
    )
    return " · ".join(filter(None, parts))


def _opened(poem_id: int, tools: Tools) -> Opened:
    return Opened(tools.corpus.analyse(poem_id), annotating.history(tools.db, poem_id))
