"""The window in which the witnesses of the poem in view stand side by side."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QMainWindow, QWidget

from poetstudio.corpus.witnesses.readings import side_by_side, take_reading
from poetstudio.documents.poem import BOOK_SEPARATOR, Annotation, AnnotationKind
from poetstudio.documents.witnesses.side_by_side import SideBySide
from poetstudio.documents.witnesses.texts import EDITION, added_poems
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import NASKH
from poetstudio.gui.common.terms import shortened
from poetstudio.gui.common.widgets import add_action, boxed, fit_screen, label
from poetstudio.gui.common.worker import Worker
from poetstudio.gui.corpus.poem_panel import PoemPanel
from poetstudio.gui.corpus.witness_table import WitnessTable, name_of
from poetstudio.translation import isolated, right_to_left, tr

_MOST_ADDED = 3  # poems that are named under the table


class WitnessWindow(QMainWindow):
    stepped = Signal(int)  # to the next poem of the list, or the one before
    print_wanted = Signal()
    collation_wanted = Signal()

    def __init__(
        self, parent: QWidget, context: AppContext, worker: Worker, panel: PoemPanel
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._context, self._worker, self._panel = context, worker, panel
        self.shown: SideBySide | None = None
        self.heading, self.faults, self.remark = label(), label(), label(quiet=True)
        self.table = WitnessTable()
        self.only_places = QCheckBox(tr("Only where they &differ"))
        self.spelling = QCheckBox(tr("Other &spellings too"))
        self._arrange()
        self._fill_menu()
        panel.shown.connect(self._load)
        panel.said.connect(self.statusBar().showMessage)
        context.preferences_changed.connect(self._load)
        self.spelling.toggled.connect(self._load)
        self.only_places.toggled.connect(lambda: self._show(self.shown))
        self.table.taken.connect(self._take)
        self.table.moved.connect(self._describe)

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def _arrange(self) -> None:
        self.setWindowTitle(tr("Witnesses"))
        self.heading.setStyleSheet(f'font-family: "{NASKH}"; font-size: 17px')
        self.heading.setWordWrap(False)
        top = boxed(self.heading, None, self.only_places, self.spelling, across=True, margin=8)
        keys = tr("↑ ↓ move · a column's number, or Enter, takes its reading · Ctrl+Z undoes")
        below = boxed(self.faults, self.remark, label(keys, quiet=True), margin=8)
        self.setCentralWidget(boxed(top, self.table, below))
        for box in (self.only_places, self.spelling):
            box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        fit_screen(self, 1500, 860)
        self.table.setFocus()

    def _fill_menu(self) -> None:
        menu = self.menuBar().addMenu(tr("&Poem"))
        add_action(menu, tr("&Next Poem"), partial(self.stepped.emit, 1), "Ctrl+Down")
        add_action(menu, tr("Poem &Before"), partial(self.stepped.emit, -1), "Ctrl+Up")
        add_action(menu, tr("Co&llate a Witness…"), self.collation_wanted.emit, "Ctrl+Shift+O")
        add_action(menu, tr("&Print…"), self.print_wanted.emit, "Ctrl+P")
        add_action(menu, tr("&Close"), self.close, "Ctrl+W")
        menu = self.menuBar().addMenu(tr("&Annotate"))
        add_action(menu, tr("&Undo My Last Step"), self._panel.undo, "Ctrl+Z")
        add_action(menu, tr("&Redo"), self._panel.redo, "Ctrl+Shift+Z")
        add_action(menu, tr("&Emend…"), partial(self._ask, "emendation", tr("Emend")), "Ctrl+E")
        add_action(menu, tr("&Note…"), partial(self._ask, "note", tr("Note")), "Ctrl+N")

    def _load(self) -> None:
        if not self.isVisible():
            return
        if (analysis := self._panel.analysis) is None:
            self._worker.drop("witnesses")
            self._show(None)
            return
        poem, spelling = analysis.poem.id, self.spelling.isChecked()
        self._worker.ask(
            "witnesses",
            lambda tools: side_by_side(tools.db, poem, tools.engine, spelling),
            self._show,
            self.statusBar().showMessage,
        )

    def _show(self, table: SideBySide | None) -> None:
        is_same = bool(table and self.shown and table.poem.id == self.shown.poem.id)
        self.shown, self.table.theme = table, self._context.theme
        if table:
            self.table.verse_font = self._context.verse_font(table.poem.language, 17)
        self.table.show_rows(table, self.only_places.isChecked(), keep_place=is_same)
        names = (table.poem.poet, table.poem.book, table.poem.name) if table else ()
        short = (shortened(name, 40) for name in names if name)
        self.heading.setText("\u200f" + BOOK_SEPARATOR.join(short))
        self.remark.setText(_remarks(table) if table else "")
        self.remark.setVisible(bool(self.remark.text()))

    def _describe(self) -> None:
        """Why readings of this row do not scan or rhyme."""
        having: dict[str, list[str]] = {}
        for siglum, cell in self.table.row.cells.items() if self.table.row else ():
            for fault in cell.judgement.faults[:2] if cell.judgement else ():
                having.setdefault(fault, []).append(isolated(name_of(siglum)))
        said = (f"{tr(', ').join(names)}: {fault}" for fault, names in having.items())
        start = "\u200f" if right_to_left() else "\u200e"
        self.faults.setText("\n".join(start + line for line in list(said)[:3]))
        self.faults.setMinimumHeight(2 * self.faults.fontMetrics().lineSpacing())

    def _take(self, column: int) -> None:
        row, table = self.table.row, self.shown
        if not (table and row and (place := row.place)) or table.columns[column] == EDITION:
            return
        poem, siglum, author = table.poem.id, table.columns[column], self._panel.author
        self._panel.change(lambda tools: take_reading(tools.db, poem, place, siglum, author), "")

    def _ask(self, kind: AnnotationKind, title: str) -> None:
        """On the words of the present place, or else on its line."""
        row, table = self.table.row, self.shown
        if not (table and row):
            return
        draft = Annotation(kind, line=row.line)
        if row.place and row.place.kind == "words":
            draft = draft._replace(start=row.place.span[0], end=row.place.span[1])
            draft = draft._replace(value=row.place.readings[EDITION] * (kind == "emendation"))
        elif kind == "emendation" and row.line is not None and not row.place:
            text = table.poem.lines[row.line].text
            draft = draft._replace(value=row.cells[EDITION].text, start=0, end=len(text))
        elif kind == "emendation":
            self.statusBar().showMessage(tr("Pick words within one line."))
            return
        self._panel.offer(self, title, table.poem, draft)


def _remarks(table: SideBySide) -> str:
    if not table.variation.sigla:
        return tr("No witness has been collated with this poem. Ctrl+Shift+O collates one.")
    added = [
        tr("{} has next to it a poem that the base lacks: {}", siglum, poem.lines[0].text[:80])
        for siglum in table.variation.sigla
        for _, poem in added_poems(table.poem, siglum)
        if poem.lines
    ]
    more = [tr("And {:,} more.", len(added) - _MOST_ADDED)] * (len(added) > _MOST_ADDED)
    return "\n".join([*added[:_MOST_ADDED], *more])
