"""Read This Word As: a reading for the word at the caret, there or always."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox

from poetstudio.documents.pins import reading_fault, word_at
from poetstudio.gui.common.context import AppContext
from poetstudio.gui.common.widgets import button, label
from poetstudio.gui.common.worker import Tools
from poetstudio.gui.editor.editor import Editor
from poetstudio.gui.own_words.reading_dialog import ReadingDialog
from poetstudio.script.letters import strip_vowels
from poetstudio.script.scripts import script_of
from poetstudio.translation import tr

_HEADING_SIZE = 28  # pixels


def read_word_as(context: AppContext, editor: Editor) -> None:
    number, offset = editor.place_of(editor.textCursor().selectionStart())
    row = editor.manuscript.rows[number]
    if row.halves and (span := word_at(row.text, offset)):
        ReadAsDialog(context, editor, number, span).open()
    else:
        context.say(tr("Put the caret in a Persian or Urdu word first."))


class ReadAsDialog(ReadingDialog):
    def __init__(
        self, context: AppContext, editor: Editor, number: int, span: tuple[int, int]
    ) -> None:
        super().__init__(context, editor.window(), tr("Read this word as…"), tr("&Here"))
        manuscript = editor.manuscript
        self._editor, self._number, self._span = editor, number, span
        self._text = manuscript.rows[number].text
        self._word, self._lang = self._text[slice(*span)], manuscript.poem_at(number).lang
        pinned = next((p.reading for p in manuscript.pins_at(number) if p.start == span[0]), "")
        heading = label(self._word)
        script = script_of(self._word) or "arabic"
        font = context.verse_font(self._lang, _HEADING_SIZE, script)
        heading.setStyleSheet(f'font-family: "{font.family()}"; font-size: {_HEADING_SIZE}px')
        heading.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.always = button(tr("&Always"), self._read_so_always)
        self.always.setToolTip(tr("Adds it to your own words"))
        self.take_back = button(tr("&Take Back"), self._take_back)
        self.go.setToolTip(tr("In this place only. Your text is not changed."))
        self.buttons.addButton(self.always, QDialogButtonBox.ButtonRole.ActionRole)
        self.buttons.addButton(self.take_back, QDialogButtonBox.ButtonRole.ResetRole)
        self.take_back.setVisible(bool(pinned))
        if script != "arabic":  # own words are kept by their Urdu letters
            self.always.hide()
            self.advice.setText(
                tr("Or type the word as it sounds. Write a long vowel as aa, ee or oo.")
            )
        self.arrange(heading, self.list, self.field, self.advice)
        self.field.setText(pinned)
        self.field.textChanged.connect(self._check)
        self._check()
        self.field.setFocus()
        self.list_readings(self._word, self._lang)

    def accept(self) -> None:
        if self.go.isEnabled():
            super().accept()
            self._pin(self.field.text().strip())

    def _check(self) -> None:
        fault = reading_fault(self._word, self.field.text(), self._lang)
        self.tell(fault if self.field.text().strip() else "")
        self.go.setEnabled(not fault)
        self.always.setEnabled(not fault)

    def _take_back(self) -> None:
        self.reject()
        self._pin("")

    def _read_so_always(self) -> None:
        word, reading, lang = self._word, self.field.text().strip(), self._lang

        def add(tools: Tools) -> None:
            from poetstudio.corpus.own_words.editing import add_word
            from poetstudio.prosody.reading.own_words import OwnWord

            add_word(tools.db, OwnWord(word, reading, lang))

        # Typed vowels outrank an own word, and so would an earlier pin.
        self.store(add, lambda: self._pin(reading if word != strip_vowels(word) else ""))

    def _pin(self, reading: str) -> None:
        """Another window may have put another draft on the page meanwhile."""
        rows = self._editor.manuscript.rows
        if self._number < len(rows) and rows[self._number].text == self._text:
            self._editor.pin(self._number, *self._span, reading)
