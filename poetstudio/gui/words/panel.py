"""The panel of words by meaning, rhyme and weight, and for the place at the caret."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QMenu,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from poetstudio.compose.finder import stardict
from poetstudio.compose.finder.query import FoundWord, WordQuery, wanted_gap
from poetstudio.compose.options import SuggestionOptions
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.fonts import NASKH, pixel_font, typeface_for
from poetstudio.gui.common.widgets import Readout, add_action, boxed, button, complain, label
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.compose.insertion_point import InsertionPoint
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.words.entries import as_html, from_left, look_up
from poetstudio.script.scripts import script_of
from poetstudio.translation import tr

if TYPE_CHECKING:
    from poetstudio.corpus.word_entries import WordEntry

_PAUSE = 200  # milliseconds after the last key
_SIZE, _MOST, _LONGEST = 17, 40, 100  # pixels, words, and characters of a field


class _Question(NamedTuple):
    query: WordQuery
    point: InsertionPoint
    gap: tuple[int, int] | None


class WordsPanel(QWidget):
    def __init__(self, context: AppContext, editor: Editor) -> None:
        super().__init__()
        self._context, self._editor, self._worker = context, editor, context.worker(self)
        self.like, self.rhyme, self.pattern = QLineEdit(), QLineEdit(), QLineEdit()
        self.list, self.entry = QTreeWidget(), Readout(tr("The marked word"), 6)
        self.status = label(quiet=True)
        self.write = button(tr("Write It In"), self.take)
        self.dictionaries = QMenu(self)
        self.found: list[FoundWord] = []
        self._question: _Question | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._arrange()
        self._connect()

    @property
    def settled(self) -> bool:
        return not (self._pause.isActive() or self._worker.waiting)

    def ask(self) -> None:
        """For the words that the fields and the caret now call for."""
        self._question = query, point, gap = self._asked()
        if not (gap or "".join(query).strip()):
            self.status.setText(
                tr("Fill in a field, select a word of the poem, or type _ in a line.")
            )
            return
        locked = point.poem.choices.meter
        options = SuggestionOptions(
            point.poem.lang if point.poem.lines or any(point.poem.choices) else None,
            locked.id if locked else None,
            by_ear=self._context.preferences.by_ear,
            pins=point.poem.pins,
            register=point.poem.choices.register,
        )
        self.status.setText(tr("Searching…"))
        self._worker.stream("words", partial(_find, self._question, options), self._add, self._end)

    def take(self) -> None:
        """Writes the marked word in, as one undo step."""
        word, question = self._marked(), self._question
        if word and question and question == self._asked():
            if word.line:
                question.point.write(word.line, after=False)
            else:
                self._editor.insertPlainText(word.word)
            self._editor.setFocus()

    def add_dictionary(self, path: str) -> None:
        def added(result: tuple[str, int]) -> None:
            self._context.say(tr("The dictionary {} was added.", result[0]))
            self._show_entry()

        self._context.say(tr("Reading the dictionary…"))
        self._worker.ask("", lambda _: stardict.add(Path(path)), added, partial(complain, self))

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def _arrange(self) -> None:
        form = QFormLayout()
        for field, name, hint in (
            (self.like, tr("Like"), tr("A word, or an English one")),
            (self.rhyme, tr("Rhyme"), tr("A word to rhyme with")),
            (self.pattern, tr("Weight"), tr("Such as u- or 12")),
        ):
            field.setPlaceholderText(hint)
            field.setMaxLength(_LONGEST)
            field.setClearButtonEnabled(True)
            field.setFont(pixel_font(NASKH, 15) if field is not self.pattern else field.font())
            form.addRow(name, field)
        self.pattern.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.list.setAccessibleName(tr("Words"))
        self.list.setColumnCount(4)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.list.header().setSectionResizeMode(3, QHeaderView.ResizeMode.Stretch)
        self.list.header().setStretchLastSection(False)  # which would keep it 100 pixels wide
        more = QPushButton(tr("Dictionaries"))
        more.setMenu(self.dictionaries)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 14, 16, 14)
        column.addLayout(form)
        column.addWidget(self.status)
        column.addWidget(self.list, 3)
        column.addWidget(self.entry, 2)
        column.addWidget(boxed(self.write, None, more, across=True))

    def _connect(self) -> None:
        editor, context = self._editor, self._context
        self._pause.timeout.connect(self.ask)
        editor.moved.connect(self._follow)
        for field in (self.like, self.rhyme, self.pattern):
            field.textChanged.connect(lambda: self._follow())
        for changed in (editor.chosen, context.models_changed, context.preferences_changed):
            changed.connect(self._ask_soon)
        context.own_words_changed.connect(self._ask_soon)
        context.closing.connect(self._pause.stop)
        self.list.currentItemChanged.connect(lambda: self._show_entry())
        self.list.itemActivated.connect(lambda: self.take())
        self.dictionaries.aboutToShow.connect(self._list_dictionaries)

    def _asked(self) -> _Question:
        query = WordQuery(self.like.text(), self.rhyme.text(), self.pattern.text())
        point = InsertionPoint(self._editor)
        text = point.poem.lines[point.at] if point.at < len(point.poem.lines) else ""
        return _Question(query, point, wanted_gap(text, *point.selection, query) if text else None)

    def _follow(self) -> None:
        if not (self.isVisible() and self._question) or self._question != self._asked():
            self._ask_soon()

    def _ask_soon(self) -> None:
        """Nothing that was found for an older text may be written into this one."""
        self._question, self.found = None, []
        self._worker.drop("words")
        self.list.clear()
        self.write.setEnabled(False)
        if self.isVisible():
            self._pause.start()

    def _add(self, word: FoundWord) -> None:
        item = QTreeWidgetItem(
            [word.word, *map(from_left, (word.phonemes, word.pattern, word.gloss))]
        )
        script = script_of(word.word) or "arabic"
        item.setFont(0, self._context.verse_font(word.lang, _SIZE, script))
        item.setTextAlignment(0, Qt.AlignmentFlag.AlignCenter)
        for column in (2, 3):
            item.setForeground(column, QColor(self._context.theme.muted))
        self.found.append(word)
        self.list.addTopLevelItem(item)
        if len(self.found) == 1:
            self.list.setCurrentItem(item)
            self.write.setEnabled(True)

    def _end(self, trouble: str) -> None:
        advice = tr("No word was found.")
        if self.found:
            scans = tr("With each of these the line scans.")
            advice = scans if self.found[0].line else tr("The best come first.")
        self.status.setText(trouble or advice)

    def _marked(self) -> FoundWord | None:
        row = self.list.currentIndex().row()
        return self.found[row] if 0 <= row < len(self.found) else None

    def _show_entry(self) -> None:
        def show(entry: "WordEntry") -> None:
            typeface = typeface_for(entry.readings[0].lang, self._context.preferences.script, 15)
            self.entry.show_html(as_html(entry, typeface, self._context.theme.muted))

        self._worker.drop("entry")
        self.entry.show_html("")
        if word := self._marked():
            self._worker.ask("entry", partial(look_up, word.vowelled, word.lang), show)

    def _list_dictionaries(self) -> None:
        self.dictionaries.clear()
        add_action(self.dictionaries, tr("Add a StarDict Dictionary…"), self._choose_dictionary)
        for name in stardict.names():
            add_action(self.dictionaries, tr("Remove {}", name), partial(self._remove, name))

    def _remove(self, name: str) -> None:
        self._worker.ask("", lambda _: stardict.remove(name), fail=partial(complain, self))
        self._show_entry()

    def _choose_dictionary(self) -> None:
        dialog = QFileDialog(self, tr("Add a StarDict Dictionary…"), filter="StarDict (*.ifo)")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(self.add_dictionary)
        dialog.open()


def _find(question: _Question, options: SuggestionOptions, tools: Tools) -> Iterator[FoundWord]:
    from poetstudio.compose.finder.finder import WordFinder  # which loads the scanner

    (query, point, gap), finder = question, WordFinder(tools.engine.composer())
    found = finder.find_in_poem(query, point.poem.lines, point.at, gap, options, point.poem.lang)
    return islice(found, _MOST)
