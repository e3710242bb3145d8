"""The panel of suggestions for the line at the caret."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from poetstudio.compose.large_model.rounds import ROUNDS, Progress
from poetstudio.compose.offers import Offer, Request, Task
from poetstudio.compose.options import TEMPERATURE, SuggestionOptions
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import NASKH, pixel_font
from poetstudio.gui.common.locale import way_of
from poetstudio.gui.common.widgets import boxed, button, label, scrolled
from poetstudio.gui.compose.insertion_point import InsertionPoint
from poetstudio.gui.compose.large_model import AskRow
from poetstudio.gui.compose.suggestion_list import SuggestionList
from poetstudio.gui.compose.suggestion_worker import Question, SuggestionWorker
from poetstudio.gui.editor.editor import Editor
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import script_of
from poetstudio.translation import tr

_PAUSE = 300  # milliseconds after the last key; a search slows the marks a little
_SIZE = 17  # pixels
_STEPS = 10  # of the slider, to a degree of temperature


class ComposePanel(QWidget):
    def __init__(
        self, context: AppContext, editor: Editor, choose_meter: Callable[[], object]
    ) -> None:
        super().__init__()
        self._context, self._editor = context, editor
        self.worker = SuggestionWorker(context, self)
        self.lists = {
            "lines": SuggestionList("", words=False),
            "words": SuggestionList(tr("Next word"), words=True),
            "rhymes": SuggestionList(tr("Rhymes"), words=True),
        }
        self.status = label(quiet=True)
        self.matla = QCheckBox(tr("The second line rhymes with the first"))
        self.large_model = AskRow()
        self._asking = False  # the large model
        self.rhyme, self.words = QLineEdit(), QLineEdit()
        self.temperature = QSlider(Qt.Orientation.Horizontal)
        self.meter = button("", choose_meter)
        self.model = QComboBox()
        self.unfold = QToolButton()
        self._point: InsertionPoint | None = None
        self._task: Task = "next"
        self._lang: Lang = "fa"
        self._pause = QTimer(self, singleShot=True)
        self._arrange()
        self._connect()
        self._apply_theme()

    @property
    def settled(self) -> bool:
        return not (self._pause.isActive() or self.worker.busy)

    def ask(self, request: Request | None = None) -> None:
        """For new suggestions, now. Only a `request` goes to the large model."""
        self._forget()
        if not self.isVisible():
            return
        self._point = point = InsertionPoint(self._editor)
        locked = point.poem.choices.meter
        self.meter.setText(locked.feet if locked else tr("The poem's own"))
        known = point.poem.lines or any(point.poem.choices)
        options = SuggestionOptions(
            point.poem.lang if known or not (self.rhyme.text() or self.words.text()) else None,
            locked.id if locked else None,
            self.rhyme.text(),
            self.temperature.value() / _STEPS,
            by_ear=self._context.preferences.by_ear,
            pins=point.poem.pins,
            register=point.poem.choices.register,
            matla=self.matla.isChecked(),
            words=self.words.text(),
        )
        model = Path(path) if (path := self.model.currentData()) else None
        self.worker.ask(Question(point.poem.lines, point.at, options, model, request))
        self._asking = request is not None
        self.large_model.show_asking(self._asking)

    def take_line(self) -> None:
        """Writes the selected line in, or else the first."""
        lines = self.lists["lines"]
        if lines.offers:
            self._take(lines.offers[max(lines.list.currentRow(), 0)])

    def select_line(self, step: int) -> None:
        lines = self.lists["lines"].list
        if lines.count():
            lines.setCurrentRow((max(lines.currentRow(), 0) + step) % lines.count())

    def showEvent(self, event: QShowEvent) -> None:
        self.large_model.follow_server()
        if self._point != InsertionPoint(self._editor):
            self._ask_soon(pause=0)  # nobody is typing

    def _arrange(self) -> None:
        self.rhyme.setPlaceholderText(tr("A rhyme word, then any radif"))
        self.words.setPlaceholderText(tr("Up to three words"))
        for field in (self.rhyme, self.words):
            field.setFont(pixel_font(NASKH, 15))
            field.setMaxLength(100)
        self.unfold.setText(tr("More settings"))
        self.unfold.setCheckable(True)
        self.unfold.setAutoRaise(True)
        self.temperature.setRange(2, 15)
        self.temperature.setValue(round(TEMPERATURE * _STEPS))
        self.temperature.setToolTip(tr("Higher is more daring, lower more usual"))
        self.model.addItem(tr("Poet Studio's own"), "")
        self.model.addItem(tr("One that you trained…"))
        settings = QFormLayout()
        settings.setContentsMargins(2, 6, 2, 0)
        settings.addRow(tr("Meter"), self.meter)
        settings.addRow(tr("Rhyme"), self.rhyme)
        settings.addRow(tr("Include"), self.words)
        settings.addRow(self.unfold)
        settings.addRow(tr("Daring"), self.temperature)
        settings.addRow(tr("Model"), self.model)
        settings.addRow(tr("Large model"), self.large_model.chooser)

        def fold(shown: bool) -> None:
            for part in (self.temperature, self.model, self.large_model.chooser):
                settings.setRowVisible(part, shown)

        self.unfold.toggled.connect(fold)
        fold(False)
        more = boxed(self.status, button(tr("Others"), self.ask), across=True, margin=2)
        more.layout().setStretchFactor(self.status, 1)  # type: ignore[union-attr]
        scroll = scrolled(boxed(*self.lists.values(), None))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 10, 16, 14)
        column.addWidget(scroll, 1)
        column.addWidget(self.matla)
        column.addWidget(more)
        column.addWidget(self.large_model)
        column.addLayout(settings)
        self.matla.setChecked(True)
        self.matla.hide()

    def _connect(self) -> None:
        self._pause.timeout.connect(self.ask)
        self._editor.moved.connect(self._follow)
        typed = self.rhyme.textChanged, self.words.textChanged
        for changed in (self._editor.chosen, *typed, self.temperature.valueChanged):
            changed.connect(lambda *_: self._ask_soon())
        self.model.activated.connect(self._choose_model)
        self._context.preferences_changed.connect(self._apply_theme)
        self._context.own_words_changed.connect(self._ask_soon)
        self._context.models_changed.connect(self._ask_soon)
        self._context.closing.connect(self._pause.stop)
        self.matla.toggled.connect(lambda: self.ask())
        self.large_model.asked.connect(self.ask)
        self.large_model.stopped.connect(self._stop)
        self.worker.began.connect(self._begin)
        self.worker.went_on.connect(self._show_progress)
        self.worker.offered.connect(self._show)
        self.worker.ended.connect(self._end)
        for offer_list in self.lists.values():
            offer_list.picked.connect(self._take)

    def _apply_theme(self) -> None:
        offers = [offer for offer_list in self.lists.values() for offer in offer_list.offers]
        for offer_list in self.lists.values():
            offer_list.apply_theme(self._context.theme)
            offer_list.clear()
        for offer in offers:
            self._show(offer)

    def _follow(self) -> None:
        if not self.isVisible():
            self._forget()
        elif self._point is None or self._point != InsertionPoint(self._editor):
            self._ask_soon()

    def _ask_soon(self, pause: int = _PAUSE) -> None:
        self._forget()
        self._pause.start(pause)

    def _forget(self) -> None:
        """Nothing that was offered for an older text may be written into this one."""
        self._point = None
        self._pause.stop()
        self.worker.withdraw()
        self.large_model.show_asking(False)
        self.status.setText(tr("Searching…"))
        for offer_list in self.lists.values():
            offer_list.clear()

    def _choose_model(self, row: int) -> None:
        if row < self.model.count() - 1:
            self.ask()
            return
        self.model.setCurrentIndex(0)
        dialog = QFileDialog(self, tr("Choose a language model"), filter="ONNX (*.onnx)")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(self.use_model)
        dialog.rejected.connect(self.ask)
        dialog.open()

    def use_model(self, path: str) -> None:
        self.model.insertItem(1, Path(path).stem, path)
        self.model.setCurrentIndex(1)
        self.ask()

    def _stop(self) -> None:
        """What has come so far stays."""
        self.worker.withdraw()
        self._end(tr("Stopped."))

    def _show_progress(self, progress: Progress) -> None:
        told = tr(
            "Asking, round {} of {}. Lines refused: {}.", progress.round, ROUNDS, progress.refused
        )
        self.status.setText(told)

    def _begin(self, task: Task, lang: Lang, may_rhyme_with_first: bool) -> None:
        self.matla.setVisible(may_rhyme_with_first)
        self._task, self._lang = task, lang
        titles = {
            "next": tr("Next hemistich"),
            "rest": tr("The rest of this line"),
            "repair": tr("Repairs"),
        }
        self.lists["lines"].retitle(titles[task])

    def _show(self, offer: Offer) -> None:
        theme = self._context.theme
        offer_list = self.lists["lines" if offer.kind == "repairs" else offer.kind]
        tips = {
            "form": tr("Another form of a word"),
            "reordered": tr("The same words in another order"),
            "inflected": tr("A word with another ending"),
            "synonym": tr("A word of like meaning"),
            "split": tr("Parted into two hemistichs"),
            "dropped": tr("A word dropped"),
            "added": tr("A word added"),
            "replaced": tr("A word replaced"),
            "rhymed": tr("Another ending, which rhymes"),
        }
        tip = tips.get(offer.edit or "", "") if offer.line else tr("For the end of this line")
        if offer.mended is not None:
            tip = (
                tr("The large model's line, mended")
                if offer.mended
                else tr("As the large model wrote it")
            )
        script = script_of(offer.words) or "arabic"
        typeface = self._context.typeface(self._lang, _SIZE, script)
        offer_list.list.setLayoutDirection(way_of(script))
        offer_list.add(offer, typeface, theme.ink if offer.line else theme.muted, tip)
        if offer_list is self.lists["lines"] and len(offer_list.offers) == 1:
            offer_list.list.setCurrentRow(0)

    def _end(self, trouble: str) -> None:
        self.large_model.show_asking(False)
        if self.lists["lines"].offers:
            advice = tr("Ctrl+Enter writes the marked line in.")
        elif self._asking:
            advice = tr("None of the large model's lines scanned and rhymed, or could be mended.")
        elif self._task == "repair":
            advice = tr("No small change makes this line scan.")
        else:
            advice = tr("No line was found that goes on from here.")
        self.status.setText(trouble or advice)

    def _take(self, offer: Offer) -> None:
        if offer.line is None:
            self._context.say(tr("This rhyme word is for the end of the line. Write up to it."))
        elif self._point is not None and self._point == InsertionPoint(self._editor):
            self._point.write(offer.line, after=self._task == "next")
            if offer.kind == "lines":  # the next line is not to have them too
                self.words.clear()
            self._editor.setFocus()
