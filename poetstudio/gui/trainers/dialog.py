"""Choosing a trainer's data and settings."""

from dataclasses import asdict
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QRadioButton,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from poetstudio.corpus.search import find_poems
from poetstudio.corpus.store.poems import books
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import Dialog, boxed, button, fit_screen, label, scrolled
from poetstudio.gui.corpus.filter_panel import FilterPanel
from poetstudio.trainers.catalogue import Trainer
from poetstudio.trainers.runs import Run
from poetstudio.trainers.settings import Option, Value, options_of
from poetstudio.translation import tr

Field = QSpinBox | QDoubleSpinBox | QCheckBox | QLineEdit


class TrainDialog(Dialog):
    created = Signal(object)

    def __init__(self, context: AppContext, trainer: Trainer, parent: QWidget) -> None:
        super().__init__(parent, tr(trainer.title), tr("Train"))
        self._trainer, self._db_path = trainer, context.db_path
        self._worker = context.worker(self)
        self._options = {option.name: option for option in options_of(trainer.settings)}
        self._selected: int | None = None  # poems, once they are counted
        self._preset_values: dict[str, Value] = {}
        self.from_corpus = QRadioButton(tr("Poems of the corpus, with your annotations"))
        self.from_file = QRadioButton(tr("A file, or a data folder"))
        self.filters, self.path = FilterPanel(across=True), QLineEdit()
        self.count, self.estimate = label(quiet=True), label()
        self.preset = QComboBox()
        self.preset.addItem(tr("Quick"), "quick")
        self.preset.addItem(tr("Full"), "full")
        self.fields = {name: self._field(option) for name, option in self._options.items()}
        self._arrange()
        for changed in (self.from_corpus.toggled, self.path.textChanged):
            changed.connect(self._follow_data)
        self.preset.currentIndexChanged.connect(self._follow_data)
        self.filters.changed.connect(self._count)
        self._worker.failed.connect(self.tell)
        self.finished.connect(self._worker.stop)
        context.closing.connect(self.reject)
        (self.from_corpus if trainer.lang else self.from_file).setChecked(True)
        self._follow_data()
        if trainer.lang:
            self._worker.ask("books", lambda tools: books(tools.db), self.filters.show_books)
            self._count()

    def values(self) -> dict[str, Value]:
        own = {name: _value(field, self._options[name]) for name, field in self.fields.items()}
        return self._preset_values | own

    def accept(self) -> None:
        query = asdict(self.filters.query("")) if self.from_corpus.isChecked() else None
        if not (query or (self.path.text().strip() and self._data.exists())):
            self.tell(tr("Choose a file or a folder that exists."))
            return
        if query and self._selected == 0:
            self.tell(tr("No poems are selected. Import some, or use fewer filters."))
            return
        try:
            run = Run.create(self._trainer, self.values(), self._data, query)
        except OSError as error:
            self.tell(tr("The run's folder cannot be made: {}", error))
            return
        super().accept()
        self.created.emit(run)

    @property
    def _data(self) -> Path:
        return self._db_path if self.from_corpus.isChecked() else Path(self.path.text().strip())

    @property
    def _on_poems(self) -> bool:
        return self.from_corpus.isChecked() or not (
            self.path.text().strip() and self._data.is_dir()
        )

    def _follow_data(self) -> None:
        """Settings that the scholar has not changed follow the preset."""
        self.filters.setEnabled(self.from_corpus.isChecked())
        before, old = self.values(), self._preset_values
        self._preset_values = self._trainer.values(self.preset.currentData(), self._on_poems)
        for name, field in self.fields.items():
            if not old or before[name] == old[name]:
                _show(field, self._preset_values[name])
        self._estimate()

    def _estimate(self) -> None:
        minutes = self._trainer.minutes(self.values(), self._on_poems)
        time = tr("{:.0f} minutes", minutes) if minutes >= 1.5 else tr("a minute")
        time = tr("{:.1f} hours", minutes / 60) if minutes > 100 else time
        self.estimate.setText(tr("Roughly {} on one core.", time))

    def _count(self) -> None:
        query, self._selected = self.filters.query(""), None
        self._worker.ask(
            "count",
            lambda tools: sum(1 for _ in find_poems(tools.db, query)),
            self._show_count,
        )

    def _show_count(self, count: int) -> None:
        self._selected = count
        self.count.setText(tr("Poems selected: {:,}", count))

    def _field(self, option: Option) -> Field:
        if option.kind is bool:
            return QCheckBox()
        if option.kind is float:
            return QDoubleSpinBox(minimum=option.least, maximum=option.most, singleStep=0.05)
        if option.kind is not int:
            return QLineEdit()
        box = QSpinBox(minimum=int(option.least), maximum=int(option.most))
        box.valueChanged.connect(self._estimate)
        return box

    def _choose(self, mode: QFileDialog.FileMode) -> None:
        dialog = QFileDialog(self, tr("Choose the data"))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(mode)
        dialog.fileSelected.connect(self.path.setText)
        dialog.open()

    def _arrange(self) -> None:
        modes = QFileDialog.FileMode
        self.path.setAccessibleName(self.from_file.text())
        self.path.textChanged.connect(lambda: self.from_file.setChecked(True))
        chooser = boxed(
            self.path,
            button(tr("File…"), lambda: self._choose(modes.ExistingFile)),
            button(tr("Folder…"), lambda: self._choose(modes.Directory)),
            across=True,
        )
        corpus = (self.from_corpus, self.filters, self.count) if self._trainer.lang else ()
        form = QFormLayout(settings := QWidget())
        for name, field in self.fields.items():
            field.setAccessibleName(name)
            field.setFixedWidth(210 if isinstance(field, QLineEdit) else 110)
            meaning = label(tr(self._options[name].meaning), quiet=True)
            form.addRow(name.replace("_", " ").capitalize(), boxed(field, meaning, across=True))
        self.tabs = QTabWidget()
        self.tabs.addTab(
            scrolled(boxed(*corpus, self.from_file, chooser, None, margin=12)), tr("Data")
        )
        self.tabs.addTab(scrolled(settings), tr("Settings"))
        self.preset.setAccessibleName(tr("Preset"))
        self.estimate.setWordWrap(False)
        length = boxed(self.preset, self.estimate, None, across=True)
        self.arrange(label(" ".join(map(tr, self._trainer.about))), self.tabs, length)
        fit_screen(self, 720, 650 if corpus else 400)


def _value(field: Field, option: Option) -> Value:
    if isinstance(field, QCheckBox):
        return field.isChecked()
    if not isinstance(field, QLineEdit):
        return field.value()
    text = field.text().strip()
    return (Path(text) if text else None) if option.kind is Path else text


def _show(field: Field, value: Value) -> None:
    if isinstance(field, QCheckBox):
        field.setChecked(bool(value))
    elif isinstance(field, QLineEdit):
        field.setText(str(value or ""))
    else:
        field.setProperty("value", value)
