"""The dialogs of the register of witnesses, and of a collation."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialogButtonBox,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)
from sqlite_utils import Database

from poetstudio.corpus.search import Query
from poetstudio.corpus.witnesses import register
from poetstudio.corpus.witnesses.register import Registered
from poetstudio.documents.poem import Witness
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.widgets import Dialog, button, fit_screen, label
from poetstudio.gui.common.worker import Tools, Worker
from poetstudio.translation import number, tr


class _WitnessForm(QWidget):
    """A siglum that is in the register brings its description and date along."""

    def __init__(self) -> None:
        super().__init__()
        self.known: Sequence[Registered] = ()
        self._followed = Witness("")
        self.siglum = QLineEdit(placeholderText=tr("such as A or الف"))
        self.description, self.date = VerseField(), VerseField()
        self.rows = QFormLayout(self)
        self.rows.addRow(tr("&Siglum"), self.siglum)
        self.rows.addRow(tr("&Description"), self.description)
        self.rows.addRow(tr("Da&te"), self.date)
        self.siglum.textChanged.connect(self._follow)

    @property
    def witness(self) -> Witness:
        return Witness(*(own.text().strip() for own in (self.siglum, self.description, self.date)))

    def fill(self, witness: Witness) -> None:
        self._followed = witness
        self.description.setText(witness.description)
        self.date.setText(witness.date)

    def _follow(self) -> None:
        """What has been typed stays."""
        if self.witness[1:] == self._followed[1:]:
            own = (each.witness for each in self.known if each.siglum == self.witness.siglum)
            self.fill(next(own, Witness("")))


class CollateDialog(Dialog):
    confirmed = Signal(object, object)  # the witness, and the query of the poems

    def __init__(
        self, parent: QWidget, path: Path, known: Sequence[Registered], scopes: Mapping[str, Query]
    ) -> None:
        super().__init__(parent, tr("Collate a witness"), tr("Collate"))
        self.form, self.scope = _WitnessForm(), QComboBox()
        self.form.known, self._scopes = known, list(scopes.values())
        self.scope.addItems(list(scopes))
        self.form.rows.addRow(tr("&With"), self.scope)
        sigla = tr(", ").join(dict.fromkeys(each.siglum for each in known))
        self._in_use = label(tr("In the register: {}.", sigla[:200]) if sigla else "", quiet=True)
        self.arrange(label(path.name), self.form, self._in_use)
        self.setMinimumWidth(560)
        self.form.siglum.setFocus()

    def accept(self) -> None:
        if not self.form.witness.siglum:
            self.tell(tr("A witness needs a siglum, such as A or الف."))
            return
        super().accept()
        self.confirmed.emit(self.form.witness, self._scopes[self.scope.currentIndex()])


class RegisterDialog(Dialog):
    changed = Signal()
    export_wanted = Signal(str)  # of the witness with this siglum

    def __init__(self, parent: QWidget, worker: Worker) -> None:
        super().__init__(parent, tr("Register of witnesses"), tr("Save"))
        self._worker, self._topic = worker, f"register {id(self)}"
        self.list, self.form = QTreeWidget(), _WitnessForm()
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName(tr("Witnesses"))
        self.list.setHeaderLabels([tr("Siglum"), tr("Description"), tr("Date"), tr("Poems")])
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.export = button(tr("Export Its Text…"), self._export)
        self.remove = button(tr("Remove"), self._remove)
        for each in (self.export, self.remove):
            self.buttons.addButton(each, QDialogButtonBox.ButtonRole.ActionRole)
        self.buttons.buttons()[1].setText(tr("Close"))
        about = label(tr("To enter a witness, type a new siglum and choose Save."), quiet=True)
        self.arrange(self.list, about, self.form)
        fit_screen(self, 760, 480)
        self.list.currentItemChanged.connect(self._choose)
        self.finished.connect(lambda: worker.drop(self._topic))
        self._load()

    def accept(self) -> None:
        witness, chosen = self.form.witness, self._chosen()
        entry = chosen.id if chosen and chosen.siglum == witness.siglum else None
        self._change(lambda db: register.describe(db, *witness, entry))

    def _remove(self) -> None:
        siglum = self.form.witness.siglum
        self._change(lambda db: register.remove(db, siglum))

    def _export(self) -> None:
        if siglum := self.form.witness.siglum:
            super().accept()
            self.export_wanted.emit(siglum)

    def _change(self, work: Callable[[Database], object]) -> None:
        def changed(tools: Tools) -> None:
            work(tools.db)

        def done(_: None) -> None:
            self.buttons.setEnabled(True)
            self.changed.emit()
            self._load()

        def refused(cause: str) -> None:
            self.buttons.setEnabled(True)
            self.tell(cause)

        self.buttons.setEnabled(False)
        self._worker.ask("", changed, done, refused)

    def reject(self) -> None:
        if self.buttons.isEnabled():  # or else a change is still being stored
            super().reject()

    def _load(self) -> None:
        self._worker.ask(self._topic, lambda tools: register.registered(tools.db), self._show)

    def _show(self, known: list[Registered]) -> None:
        self.tell("")
        self.list.clear()
        self.form.known = known
        for own in known:
            QTreeWidgetItem(self.list, [*own.witness, number(own.poems)])

    def _chosen(self) -> Registered | None:
        row = self.list.currentIndex().row()
        return self.form.known[row] if 0 <= row < len(self.form.known) else None

    def _choose(self) -> None:
        if chosen := self._chosen():
            self.form.siglum.setText(chosen.siglum)
            self.form.fill(chosen.witness)
