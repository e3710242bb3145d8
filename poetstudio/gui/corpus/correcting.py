"""The Correct menu: names, dates, and where poems begin and end."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QSpinBox,
    QWidget,
)
from sqlite_utils import Database

from poetstudio.corpus.corrections import journal, naming, recutting
from poetstudio.corpus.corrections.journal import Correction
from poetstudio.documents.poem import BOOK_SEPARATOR, LATEST_YEAR, Poem
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.widgets import RIGHT, Dialog, add_action, confirm, fit_screen, label
from poetstudio.gui.common.worker import Tools, Worker
from poetstudio.gui.corpus.filter_panel import FilterPanel
from poetstudio.gui.corpus.poem_panel import PoemPanel
from poetstudio.translation import tr

Work = Callable[[Database], Correction]


class Asking(Dialog):
    """It stays open until what it asks for has been done, so that a refusal loses no typing."""

    confirmed = Signal()

    def __init__(self, parent: QWidget, title: str, about: str, rows: dict[str, QWidget]) -> None:
        super().__init__(parent, title, tr("OK"))
        self.fields = list(rows.values())
        form = QFormLayout(body := QWidget())
        for name, field in rows.items():
            form.addRow(name, field)
        self.arrange(label(about), body)
        self.setMinimumWidth(460)

    def accept(self) -> None:
        self.confirmed.emit()


class Correcting(QObject):
    corrected = Signal(str)  # what was done

    def __init__(
        self, window: QWidget, worker: Worker, filters: FilterPanel, poem: PoemPanel
    ) -> None:
        super().__init__(window)
        self._window, self._worker, self._filters, self._panel = window, worker, filters, poem

    def fill_menu(self, menu: QMenu) -> None:
        of_parts = [
            add_action(menu, text, partial(self._on_part, act))
            for text, act in (
                (tr("&Rename or Merge the Poet or Book…"), self._rename_part),
                (tr("Move the &Book…"), self._move_part),
                (tr("Poet's &Dates…"), self._ask_dates),
                (tr("Delete the Poet or Book…"), self._delete_part),
            )
        ]
        self._filters.tree.addActions(of_parts)
        self._filters.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        menu.addSeparator()
        for text, change in (
            (tr("Re&name the Poem…"), self._rename_poem),
            (tr("&Move the Poem…"), self._move_poem),
            (tr("&Split the Poem at This Line"), self._split),
            (tr("&Join with the Next Poem"), self._join),
            (tr("Delete the Poem"), self._delete_poem),
        ):
            add_action(menu, text, partial(self._on_poem, change))
        add_action(menu, tr("&Form…"), partial(self._panel.ask, "form", tr("Form"), True))
        add_action(menu, tr("Rh&yme…"), partial(self._panel.ask, "rhyme", tr("Rhyme"), True))
        add_action(menu, tr("R&adif…"), partial(self._panel.ask, "radif", tr("Radif"), True))
        menu.addSeparator()
        add_action(menu, tr("&History…"), lambda: History(self._window, self._worker, self).open())

    def _on_part(self, act: Callable[[str], None]) -> None:
        if len(parts := self._filters.parts()) == 1:
            act(parts[0])
        else:
            self._panel.said.emit(tr("Select one poet or book in the list."))

    def _on_poem(self, act: Callable[[Poem], None]) -> None:
        if analysis := self._panel.analysis:
            act(analysis.poem)

    def _rename_part(self, part: str) -> None:
        *above, name = part.split(BOOK_SEPARATOR)
        beside = (other.split(BOOK_SEPARATOR) for other in self._filters.all_parts)
        field = _names([other[-1] for other in beside if other[:-1] == above], name)

        def work() -> Work:
            name = BOOK_SEPARATOR.join([*above, field.currentText()])
            return partial(naming.rename_part, part=part, name=name, author=self._panel.author)

        about = tr("Give it a name that is in use to merge the two.")
        self._ask(tr("Rename"), about, {tr("Name"): field}, work)

    def _move_part(self, part: str) -> None:
        field = _names(self._filters.all_parts, part.rpartition(BOOK_SEPARATOR)[0])

        def work() -> Work:
            place = field.currentText()
            return partial(naming.move_part, part=part, place=place, author=self._panel.author)

        self._ask(tr("Move"), part, {tr("To"): field}, work)

    def _delete_part(self, part: str) -> None:
        work = partial(naming.delete_part, part=part, author=self._panel.author)
        confirm(self._window, tr("Delete «{}»? It can be undone.", part), partial(self._do, work))

    def _ask_dates(self, part: str) -> None:
        poet = part.split(BOOK_SEPARATOR)[0]
        born, died = QSpinBox(maximum=LATEST_YEAR), QSpinBox(maximum=LATEST_YEAR)
        for field in (born, died):
            field.setSpecialValueText("?")

        def work() -> Work:
            years = born.value() or None, died.value() or None
            return lambda db: naming.set_dates(db, poet, *years, self._panel.author)

        def ask(dates: dict[journal.Field, int | None]) -> None:
            born.setValue(dates["born"] or 0)
            died.setValue(dates["died"] or 0)
            about = tr("{}, in years of the lunar Hijra.", poet)
            self._ask(tr("Dates"), about, {tr("Born"): born, tr("Died"): died}, work)

        self._worker.ask("", lambda tools: journal.dates_of(tools.db, poet), ask)

    def _rename_poem(self, poem: Poem) -> None:
        field = VerseField()
        field.setText(poem.title)
        field.setAlignment(RIGHT)

        def work() -> Work:
            title = field.text()
            return lambda db: naming.rename_poem(db, poem.id, title, self._panel.author)

        self._ask(tr("Rename"), poem.lines[0].text[:100], {tr("Title"): field}, work)

    def _move_poem(self, poem: Poem) -> None:
        field = _names(self._filters.all_parts, poem.poet + BOOK_SEPARATOR + poem.book)

        def work() -> Work:
            part = field.currentText()
            return lambda db: naming.move_poems(db, [poem.id], part, self._panel.author)

        self._ask(tr("Move"), poem.name, {tr("To"): field}, work)

    def _split(self, poem: Poem) -> None:
        line = next(row[0] for row in poem.rows() if self._panel.view.line in row)
        self._recut(lambda db: recutting.split_poem(db, poem.id, line, self._panel.author))

    def _join(self, poem: Poem) -> None:
        def join(db: Database) -> tuple[Correction, list[int]]:
            following = recutting.next_poem(db, poem.id)
            return recutting.join_poems(db, poem.id, following, self._panel.author)

        self._recut(join)

    def _recut(self, recut: Callable[[Database], tuple[Correction, list[int]]]) -> None:
        def work(tools: Tools) -> Correction:
            correction, poems = recut(tools.db)
            for poem in poems:
                tools.corpus.analyse(poem)
            return correction

        self._worker.ask("", work, self._announce)

    def _announce(self, correction: Correction) -> None:
        self.corrected.emit(f"{correction} {tr('Ctrl+Z undoes it.')}")

    def _delete_poem(self, poem: Poem) -> None:
        self._do(lambda db: naming.delete_poems(db, [poem.id], self._panel.author))

    def _ask(
        self, title: str, about: str, rows: dict[str, QWidget], work: Callable[[], Work]
    ) -> None:
        """`work` reads the fields, on this thread."""
        dialog = Asking(self._window, title, about, rows)
        dialog.confirmed.connect(lambda: self._do(work(), dialog))
        dialog.open()

    def _do(self, work: Work, dialog: Asking | None = None) -> None:
        def done(correction: Correction) -> None:
            if dialog:
                dialog.setEnabled(True)
                dialog.done(Dialog.DialogCode.Accepted)
            self._announce(correction)

        def refused(cause: str) -> None:
            assert dialog
            dialog.setEnabled(True)
            dialog.tell(cause)

        if dialog:
            dialog.setEnabled(False)
        self._worker.ask("", lambda tools: work(tools.db), done, refused if dialog else None)


class History(Dialog):
    def __init__(self, parent: QWidget, worker: Worker, correcting: Correcting) -> None:
        super().__init__(parent, tr("Corrections"), tr("Undo or Redo"))
        self._worker, self._correcting = worker, correcting
        self._found: list[Correction] = []
        self._topic = f"corrections {id(self)}"
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setAccessibleName(tr("Corrections"))
        self.arrange(self.list)
        fit_screen(self, 620, 420)
        self.finished.connect(lambda: worker.drop(self._topic))
        self._load()

    def accept(self) -> None:
        if (row := self.list.currentRow()) < 0:
            return
        chosen = self._found[row]
        said = tr("Redone.") if chosen.withdrawn else tr("Undone.")

        def switch(tools: Tools) -> None:
            journal.switch(tools.db, chosen.id, undo=not chosen.withdrawn)

        def done(_: None) -> None:
            self._correcting.corrected.emit(f"{said} {chosen}")
            self._load()

        self._worker.ask(self._topic, switch, done, self.tell)

    def _load(self) -> None:
        self._worker.ask(self._topic, lambda tools: journal.corrections(tools.db)[::-1], self._show)

    def _show(self, found: list[Correction]) -> None:
        self._found, row = found, max(0, self.list.currentRow())
        self.tell("")
        self.list.clear()
        for correction in found:
            item = QListWidgetItem(
                f"{correction.made[:10]}  {correction} {correction.author}", self.list
            )
            font = item.font()
            font.setStrikeOut(bool(correction.withdrawn))
            item.setFont(font)
        self.list.setCurrentRow(row)


def _names(known: Sequence[str], present: str) -> QComboBox:
    box = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    box.addItems(known)
    box.setCompleter(None)  # type: ignore[arg-type]  # it would make a short name into a longer one
    box.setEditText(present)
    return box
