"""Finding and replacing words, whatever their vowel marks, letter forms and half-spaces."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QToolBar, QVBoxLayout, QWidget

from poetstudio.errors import InputError
from poetstudio.gui.common.fonts import NASKH, pixel_font
from poetstudio.gui.common.half_space import VerseField
from poetstudio.gui.editor.editor import Editor
from poetstudio.notebook.replacing import edit, edits_in, rewritten
from poetstudio.script.search import SearchPhrase
from poetstudio.translation import tr

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FindBar(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.field, self.replacement = _field(tr("Find")), _field(tr("Replace with"))
        self.outcome = QLabel()
        self.outcome.setObjectName("quiet")
        finding, self._replacing = QToolBar(), QToolBar()
        finding.addWidget(self.field)
        finding.addAction(tr("Previous"), self.find_previous)
        finding.addAction(tr("Next"), self.find_next)
        finding.addAction(tr("Done"), self.dismiss)
        finding.addWidget(self.outcome)
        self._replacing.addWidget(self.replacement)
        self._replacing.addAction(tr("Replace"), self.replace)
        self._replacing.addAction(tr("Replace All"), self.replace_all)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(finding)
        column.addWidget(self._replacing)
        self.setTabOrder(self.field, self.replacement)
        self.field.textChanged.connect(lambda: self._seek(0))
        self.hide()

    def activate(self, replacing: bool = False) -> None:
        selected = self._editor.textCursor().selectedText()
        self._replacing.setVisible(replacing)
        self.show()
        if selected and "\u2029" not in selected:
            self.field.setText(selected)
        self._editor.show_matches(self._phrase())
        self.field.setFocus()
        self.field.selectAll()

    def replace(self) -> None:
        """The match that is selected, if one is. Then it selects the next."""
        editor, phrase, cursor = self._editor, self._phrase(), self._editor.textCursor()
        number, start = editor.place_of(cursor.selectionStart())
        last, end = editor.place_of(cursor.selectionEnd())
        if phrase and last == number and (start, end) in editor.manuscript.find(phrase, number):
            text = editor.manuscript.rows[number].text
            start, _, new = change = edit(text, start, end, self.replacement.text())
            editor.rewrite({number: rewritten(text, [change])})
            editor.select(number, start + len(new), start + len(new))
        self._seek(1)

    def replace_all(self) -> None:
        """As one undo step."""
        if (phrase := self._phrase()) is None:
            return
        editor, new, rows = self._editor, self.replacement.text(), self._editor.manuscript.rows
        found = ((n, edits_in(editor.manuscript, phrase, n, new)) for n in range(len(rows)))
        edits = {number: own for number, own in found if own}
        editor.rewrite({n: rewritten(rows[n].text, own) for n, own in edits.items()})
        self.outcome.setText(tr("Replaced: {:,}", sum(map(len, edits.values()))))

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
        elif event.key() in _ENTER and self.replacement.hasFocus():
            self.replace()
        elif event.key() in _ENTER:
            self._seek(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)

    def _phrase(self) -> SearchPhrase | None:
        """Its last word may go on, as it may be half typed, unless a space ends it.

        What is to be replaced is taken as whole words.
        """
        typed = self.field.text()
        is_whole = typed.endswith(" ") or self._replacing.isVisible()
        try:
            phrase = SearchPhrase(typed if is_whole else typed + "*")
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


def _field(name: str) -> VerseField:
    field = VerseField()
    field.setAccessibleName(name)
    field.setPlaceholderText(name)
    field.setFont(pixel_font(NASKH, 16))
    field.setFixedWidth(240)
    field.setMaxLength(500)
    return field
