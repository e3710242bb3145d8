"""The panel of suggestions for the line at the caret."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from poetstudio.compose.offers import Offer, Task
from poetstudio.compose.wishes import TEMPERATURE, Wishes
from poetstudio.gui.compose.muse import Muse, Question
from poetstudio.gui.compose.shelves import Shelf
from poetstudio.gui.compose.spot import Spot
from poetstudio.gui.context import AppContext
from poetstudio.gui.editor import Editor
from poetstudio.gui.fonts import NASKH, hand_for, pixel_font
from poetstudio.gui.widgets import boxed, button, label, scrolled
from poetstudio.script.letters import Lang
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
        self.muse = Muse(context, self)
        self.shelves = {
            "lines": Shelf("", words=False),
            "words": Shelf(tr("Next word"), words=True),
            "rhymes": Shelf(tr("Rhymes"), words=True),
        }
        self.status = label(quiet=True)
        self.rhyme = QLineEdit()
        self.temperature = QSlider(Qt.Orientation.Horizontal)
        self.meter = button("", choose_meter)
        self.model = QComboBox()
        self._spot: Spot | None = None
        self._task: Task = "next"
        self._lang: Lang = "fa"
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._arrange()
        self._connect()
        self._dress()

    @property
    def settled(self) -> bool:
        return not (self._pause.isActive() or self.muse.busy)

    def ask(self) -> None:
        """For new suggestions, now."""
        self._forget()
        if not self.isVisible():
            return
        self._spot = spot = Spot(self._editor)
        locked = spot.poem.choices.meter
        self.meter.setText(locked.feet if locked else tr("The poem's own"))
        known = spot.poem.lines or any(spot.poem.choices)
        wishes = Wishes(
            spot.poem.lang if known or not self.rhyme.text() else None,
            locked.id if locked else None,
            self.rhyme.text(),
            self.temperature.value() / _STEPS,
            by_ear=self._context.preferences.by_ear,
            pins=spot.poem.pins,
        )
        model = Path(path) if (path := self.model.currentData()) else None
        self.muse.ask(Question(spot.poem.lines, spot.at, wishes, model))

    def take_line(self) -> None:
        """Writes the selected line in, or else the first."""
        lines = self.shelves["lines"]
        if lines.offers:
            self._take(lines.offers[max(lines.list.currentRow(), 0)])

    def select_line(self, step: int) -> None:
        lines = self.shelves["lines"].list
        if lines.count():
            lines.setCurrentRow((max(lines.currentRow(), 0) + step) % lines.count())

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _arrange(self) -> None:
        self.rhyme.setPlaceholderText(tr("A rhyme word, then any radif"))
        self.rhyme.setFont(pixel_font(NASKH, 15))
        self.rhyme.setMaxLength(100)
        self.temperature.setRange(2, 15)
        self.temperature.setValue(round(TEMPERATURE * _STEPS))
        self.temperature.setToolTip(tr("Higher is more daring, lower more usual"))
        self.model.addItem(tr("Poet Studio's own"), "")
        self.model.addItem(tr("One that you trained…"))
        settings = QFormLayout()
        settings.setContentsMargins(2, 6, 2, 0)
        settings.addRow(tr("Meter"), self.meter)
        settings.addRow(tr("Rhyme"), self.rhyme)
        settings.addRow(tr("Temperature"), self.temperature)
        settings.addRow(tr("Model"), self.model)
        more = boxed(self.status, button(tr("Others"), self.ask), across=True, margin=2)
        more.layout().setStretchFactor(self.status, 1)  # type: ignore[union-attr]
        scroll = scrolled(boxed(*self.shelves.values(), None))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 10, 16, 14)
        column.addWidget(scroll, 1)
        column.addWidget(more)
        column.addLayout(settings)

    def _connect(self) -> None:
        self._pause.timeout.connect(self.ask)
        for signal in (self._editor.edited, self._editor.cursorPositionChanged):
            signal.connect(self._follow)
        for changed in (self._editor.chosen, self.rhyme.textChanged, self.temperature.valueChanged):
            changed.connect(lambda *_: self._ask_soon())
        self.model.activated.connect(self._choose_model)
        self._context.preferences_changed.connect(self._dress)
        self._context.own_words_changed.connect(self._ask_soon)
        self._context.models_changed.connect(self._ask_soon)
        self._context.closing.connect(self._pause.stop)
        self.muse.began.connect(self._begin)
        self.muse.offered.connect(self._show)
        self.muse.ended.connect(self._end)
        for shelf in self.shelves.values():
            shelf.picked.connect(self._take)

    def _dress(self) -> None:
        offers = [offer for shelf in self.shelves.values() for offer in shelf.offers]
        for shelf in self.shelves.values():
            shelf.dress(self._context.theme)
            shelf.clear()
        for offer in offers:
            self._show(offer)

    def _follow(self) -> None:
        if not self.isVisible():
            self._forget()
        elif self._spot is None or self._spot != Spot(self._editor):
            self._ask_soon()

    def _ask_soon(self) -> None:
        self._forget()
        self._pause.start()

    def _forget(self) -> None:
        """Nothing that was offered for an older text may be written into this one."""
        self._spot = None
        self._pause.stop()
        self.muse.withdraw()
        self.status.setText(tr("Searching…"))
        for shelf in self.shelves.values():
            shelf.clear()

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

    def _begin(self, task: Task, lang: Lang) -> None:
        self._task, self._lang = task, lang
        titles = {
            "next": tr("Next hemistich"),
            "rest": tr("The rest of this line"),
            "repair": tr("Repairs"),
        }
        self.shelves["lines"].retitle(titles[task])

    def _show(self, offer: Offer) -> None:
        theme = self._context.theme
        shelf = self.shelves["lines" if offer.kind == "repairs" else offer.kind]
        tips = {
            "form": tr("Another form of a word"),
            "reordered": tr("The same words in another order"),
            "dropped": tr("A word dropped"),
            "added": tr("A word added"),
            "replaced": tr("A word replaced"),
            "rhymed": tr("Another ending, which rhymes"),
        }
        tip = tips.get(offer.edit or "", "") if offer.line else tr("For the end of this line")
        hand = hand_for(self._lang, self._context.preferences.script, _SIZE)
        shelf.add(offer, hand, theme.ink if offer.line else theme.muted, tip)
        if shelf is self.shelves["lines"] and len(shelf.offers) == 1:
            shelf.list.setCurrentRow(0)

    def _end(self, trouble: str) -> None:
        if self.shelves["lines"].offers:
            advice = tr("Ctrl+Enter writes the marked line in.")
        elif self._task == "repair":
            advice = tr("No small change makes this line scan.")
        else:
            advice = tr("No line was found that goes on from here.")
        self.status.setText(trouble or advice)

    def _take(self, offer: Offer) -> None:
        if offer.line is None:
            self._context.say(tr("This rhyme word is for the end of the line. Write up to it."))
        elif self._spot is not None and self._spot == Spot(self._editor):
            self._spot.write(offer.line, after=self._task == "next")
            self._editor.setFocus()
