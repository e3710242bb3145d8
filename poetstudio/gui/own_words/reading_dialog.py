"""A word's readings to pick from, and a field for any other."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from poetstudio.gui.common import terms
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import INTERFACE, pixel_font
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.widgets import Dialog, fit_screen, label
from poetstudio.gui.common.worker import Tools
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import WORDS, script_of
from poetstudio.translation import isolated, tr

if TYPE_CHECKING:
    from poetstudio.prosody.choices import Choice

_READING = Qt.ItemDataRole.UserRole
_LONGEST = 200  # characters that the field takes
VERSE_SIZE = 20  # pixels


class ReadingDialog(Dialog):
    """`field` has the reading that is meant. Picking a row of `list` puts that one there."""

    def __init__(self, context: AppContext, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent, title, verb)
        self._context, self.worker = context, context.worker(self)
        self._storing = False
        self.list = QTreeWidget()
        self.list.setAccessibleName(tr("Readings"))
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels([tr("With vowels"), tr("Sounds"), tr("Weights"), tr("Use")])
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.field = VerseField()
        self.field.setAccessibleName(tr("Reading"))
        self.field.setPlaceholderText(tr("Another reading"))
        self.field.setFont(pixel_font(INTERFACE, 17))
        self.field.setMaxLength(_LONGEST)
        advice = tr(
            "Type the word with vowel marks, or its sounds in Latin letters: {}."
            " Weights may follow the sounds: {} or {}.",
            "shahr",
            "mera\u00a0u-",
            "mera\u00a012",
        )
        self.advice = label(advice, quiet=True)
        fit_screen(self, 560, 470)
        self.list.currentItemChanged.connect(self._take_row)
        self.list.itemDoubleClicked.connect(lambda: self.go.click())
        self.worker.failed.connect(self.tell)
        self.finished.connect(self.worker.stop)
        context.closing.connect(self.close)

    def list_readings(self, word: str, lang: Lang) -> None:
        self.list.clear()
        self.worker.drop("readings")
        if WORDS[script_of(word) or "arabic"].fullmatch(word):
            self.worker.ask(
                "readings",
                lambda tools: tools.engine.scanner().readings_of(word, lang),
                lambda choices: self._show(choices, lang),
            )

    def store(self, work: Callable[[Tools], object], then: Callable[[], object]) -> None:
        """Changes the own words. If that fails, the dialog stays open with what was typed."""

        def end(cause: str) -> None:
            self._storing = False
            self.buttons.setEnabled(True)
            self.tell(cause)

        def succeed(_: object) -> None:
            end("")
            self._context.follow_own_words()
            self.done(self.DialogCode.Accepted)
            then()

        if not self._storing:
            self._storing = True
            self.buttons.setEnabled(False)
            self.worker.ask("", work, succeed, end)

    def reject(self) -> None:
        if not self._storing:
            super().reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.field.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _show(self, choices: "list[Choice]", lang: Lang) -> None:
        numbers = self._context.preferences.weights == "numbers"
        uses = {"usual": tr("usual"), "rare": tr("rare"), "guess": tr("a guess")}
        for choice in choices:
            weights = terms.weights(choice.pattern, numbers)
            cells = [choice.vowelled, isolated(choice.phonemes), weights, uses[choice.standing]]
            item = QTreeWidgetItem(self.list, cells)
            item.setData(0, _READING, choice.reading)
            item.setFont(0, self._context.verse_font(lang, VERSE_SIZE))
            if choice.reading == self.field.text():
                self.list.setCurrentItem(item)

    def _take_row(self, item: QTreeWidgetItem | None) -> None:
        if item:
            self.field.setText(item.data(0, _READING))
