"""The list of own words, to add to, edit and remove from."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QFormLayout, QHeaderView, QWidget

from poetstudio.corpus.own_words.editing import add_word, checked, remove_word
from poetstudio.corpus.own_words.listing import ListedWord, listed_words
from poetstudio.errors import InputError
from poetstudio.gui.common import terms
from poetstudio.gui.common.choosers import ChooserDialog
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import NASKH, pixel_font
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.common.preferences import author
from poetstudio.gui.common.widgets import button, complain, confirm, fit_screen, label
from poetstudio.gui.own_words.reading_dialog import VERSE_SIZE, ReadingDialog
from poetstudio.prosody.reading.own_words import OwnWord
from poetstudio.script.detect import detect_lang
from poetstudio.script.languages import LANGS
from poetstudio.script.search import squeezed
from poetstudio.translation import isolated, tr


class OwnWordsDialog(ChooserDialog):
    def __init__(self, context: AppContext, parent: QWidget) -> None:
        super().__init__(parent, tr("Own words"), tr("Search"), tr("&Edit…"))
        self._context, self.worker = context, context.worker(self)
        self.list.setHeaderLabels([tr("Word"), tr("Reading"), tr("Language"), tr("From")])
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        about = tr("These are read so wherever you type no vowels on them, in every poem.")
        self.column.insertWidget(0, label(about, quiet=True))
        self.add = button(tr("&Add…"), partial(self._edit, None))
        self.remove = button(tr("&Remove"), self._ask_to_remove)
        for each in (self.add, self.remove):
            self.buttons.addButton(each, QDialogButtonBox.ButtonRole.ResetRole)
        self.cancel.setText(tr("&Close"))
        fit_screen(self, 760, 520)
        self.list.itemSelectionChanged.connect(self._enable)
        self.worker.failed.connect(partial(complain, self))
        self.finished.connect(self.worker.stop)
        self.finished.connect(context.follow_own_words)  # a removal may only just have ended
        context.closing.connect(self.close)
        self._enable()
        self._load()

    def accept(self) -> None:
        if isinstance(listed := self.selected(), ListedWord):
            self._edit(listed)

    def _load(self) -> None:
        self.worker.ask("list", lambda tools: listed_words(tools.db.conn), self._show)

    def _show(self, found: Sequence[ListedWord]) -> None:
        self._context.follow_own_words()
        self.list.clear()
        for listed in reversed(found):
            source = tr("An annotation in poem {}", listed.poem) if listed.poem else tr("This list")
            cells = (
                listed.word,
                isolated(listed.reading),
                terms.language(listed.lang) if listed.lang else tr("Both"),
                source if listed.holds else tr("{}, overruled", source),
            )
            self._add(listed, cells, squeezed(f"{listed.word} {listed.reading}"), verse_cells=2)
        self._filter(self.search.text())

    def _enable(self) -> None:
        for each in (self.ok, self.remove):
            each.setEnabled(bool(self.list.selectedItems()))

    def _edit(self, listed: ListedWord | None) -> None:
        dialog = OwnWordDialog(self._context, self, listed)
        dialog.accepted.connect(self._load)
        dialog.open()

    def _ask_to_remove(self) -> None:
        if isinstance(listed := self.selected(), ListedWord):
            question = tr("Remove {} from your own words?", listed.word)
            if listed.poem:
                question += " " + tr("Its annotation is undone, and stays in the poem's history.")
            confirm(self, question, partial(self._remove, listed, author()))

    def _remove(self, listed: ListedWord, name: str) -> None:
        self.worker.ask(
            "", lambda tools: remove_word(tools.db, listed, name), lambda _: self._load()
        )


class OwnWordDialog(ReadingDialog):
    """For a new word, or one of the list."""

    def __init__(self, context: AppContext, parent: QWidget, listed: ListedWord | None) -> None:
        super().__init__(context, parent, tr("Own word"), tr("Save") if listed else tr("Add"))
        self._listed = listed
        self.word, self.lang = VerseField(), QComboBox()
        self.word.setFont(pixel_font(NASKH, VERSE_SIZE))
        self.lang.addItem(tr("Both"), "")
        for lang in LANGS:
            self.lang.addItem(terms.language(lang), lang)
        if listed:
            self.word.setText(listed.word)
            self.lang.setCurrentIndex(self.lang.findData(listed.lang or ""))
            self.field.setText(listed.reading)
        form = QFormLayout(top := QWidget())
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("Word"), self.word)
        form.addRow(tr("Language"), self.lang)
        self.arrange(top, self.list, self.field, self.advice)
        self.word.textChanged.connect(self._follow_word)
        self.lang.currentIndexChanged.connect(self._follow_word)
        self.field.textChanged.connect(self._check)
        self._follow_word()
        (self.field if listed else self.word).setFocus()

    def accept(self) -> None:
        if self.go.isEnabled():
            own, listed = self._own_word(), self._listed
            self.store(lambda tools: add_word(tools.db, own, listed), lambda: None)

    def _own_word(self) -> OwnWord:
        word = self.word.text()
        return OwnWord(word, self.field.text().strip() or word, self.lang.currentData() or None)

    def _follow_word(self) -> None:
        own = self._own_word()
        self.list_readings(own.word.strip(), own.lang or detect_lang([own.word]))
        self._check()

    def _check(self) -> None:
        fault = ""
        try:
            checked(self._own_word())
        except InputError as error:
            fault = str(error)
        self.tell(fault if self.field.text().strip() else "")
        self.go.setEnabled(not fault)
