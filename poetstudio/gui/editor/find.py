"""Finding words, whatever their vowel marks, letter forms and half-spaces."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QToolBar

from poetstudio.errors import InputError
from poetstudio.gui.common.fonts import NASKH, pixel_font
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.editor.editor import Editor
from poetstudio.script.search import SearchPhrase
from poetstudio.translation import tr


class FindBar(QToolBar):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.field = VerseField()
        self.field.setAccessibleName(tr("Find"))
        self.field.setPlaceholderText(tr("Find"))
        self.field.setFont(pixel_font(NASKH, 16))
        self.field.setMaximumWidth(380)
        self.outcome = QLabel()
        self.outcome.setObjectName("quiet")
        self.addWidget(self.field)
        self.addAction(tr("Previous"), self.find_previous)
        self.addAction(tr("Next"), self.find_next)
        self.addAction(tr("Done"), self.dismiss)
        self.addWidget(self.outcome)
        self.field.textChanged.connect(lambda: self._seek(0))
        self.hide()

    def activate(self) -> None:
        selected = self._editor.textCursor().selectedText()
        self.show()
        if selected and "\u2029" not in selected:
            self.field.setText(selected)
        self._editor.show_matches(self._phrase())
        self.field.setFocus()
        self.field.selectAll()

    def dismiss(self) -> None:
        self.hide()
        self._editor.show_matches(None)
        self._editor.setFocus()

    def find_next(self) -> None:
        self._seek(1)

    def find_previous(self) -> None:
        self._seek(-1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._seek(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _phrase(self) -> SearchPhrase | None:
        """Its last word may go on, as it may be half typed, unless a space ends it."""
        typed = self.field.text()
        try:
            phrase = SearchPhrase(typed if typed.endswith(" ") else typed + "*")
        except InputError as error:
            self.outcome.setText(str(error))
            return None
        return phrase if phrase.letters else None

    def _seek(self, direction: int) -> None:
        """Selects a match after the selection (1), before it (-1), or from its start on (0)."""
        self.outcome.clear()
        editor, phrase = self._editor, self._phrase()
        editor.show_matches(phrase if self.isVisible() else None)
        if phrase is None:
            return
        cursor, rows = editor.textCursor(), editor.manuscript.rows
        row, offset = editor.place_of(
            cursor.selectionEnd() if direction > 0 else cursor.selectionStart()
        )
        backwards = direction < 0
        # Round the whole text, and back to the rest of the row where the search began.
        numbers = [*range(row, len(rows)), *range(row + 1)]
        for turn, number in enumerate(reversed(numbers) if backwards else numbers):
            spans = editor.manuscript.find(phrase, number)
            for start, end in reversed(spans) if backwards else spans:
                if turn or (start < offset) == backwards:
                    editor.select(number, start, end)
                    return
        self.outcome.setText(tr("Not found"))
