"""The features used together, in a random order."""

import random

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from poetstudio.notebook.draft_poem import DraftPoem, Habit

DEVANAGARI = "रात भर चाँद मेरे साथ चला\nफिर सवेरे का दिया भी न जला"
COMMANDS = (
    "Undo", "Undo", "Redo", "Move the Couplet Up", "Move the Couplet Down", "Write Vowels In",
    "Swap with the Next Alternative", "Join to the Poem Above", "Begin a New Poem Here", "Title",
    "Verse", "Larger", "Smaller", "Vowels", "Inspector", "Notebook", "Words", "Cut",
)  # fmt: skip
KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_End)


def as_painted(poet):
    """What is on the screen, with nothing painted for the occasion."""
    for _ in range(3):
        QApplication.processEvents()
    view = poet.editor.viewport()
    corner = view.mapTo(poet.window, view.rect().topLeft())
    shot = poet.window.screen().grabWindow(poet.window.winId())
    image = shot.copy(view.rect().translated(corner)).toImage()
    return np.frombuffer(image.constBits(), np.uint32).copy()


@pytest.fixture
def steady_caret(qapp):
    flash = qapp.cursorFlashTime()
    qapp.setCursorFlashTime(0)
    yield
    qapp.setCursorFlashTime(flash)


@pytest.mark.parametrize("seed", range(2))
def test_the_page_its_poems_and_its_draft_agree(steady_caret, poet, qtbot, hafez, ghalib, seed):
    chance, editor, window = random.Random(seed), poet.editor, poet.window
    texts = [hafez, ghalib, DEVANAGARI]
    window.context.prefer(words=True)
    poet.write("\n\n".join(texts))

    def select():
        cursor, size = editor.textCursor(), editor.document().characterCount()
        cursor.setPosition(start := chance.randrange(size))
        end = min(start + chance.choice((0, 0, 5, 60)), size - 1)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        editor.setTextCursor(cursor)

    def add_alternative():
        window.alternatives.begin()
        window.alternatives.field.setText(chance.choice(hafez.split("\n")))
        window.alternatives.field.returnPressed.emit()
        editor.setFocus()

    acts = (
        *[select] * 3,
        *[lambda: poet.type(chance.choice(("ب", " دل ", "\n", "\n\n", " | ", "क")))] * 3,
        *[lambda: poet.pick(chance.choice(COMMANDS))] * 4,
        *[lambda: qtbot.keyClick(editor, chance.choice(KEYS))] * 2,
        lambda: poet.paste(chance.choice(texts)),
        lambda: editor.verticalScrollBar().setValue(chance.randrange(editor.blockCount())),
        lambda: chance.choice(list(window.docks.values())).raise_(),
        lambda: window.finder.field.setText(chance.choice(("غم", ""))),
        lambda: chance.random() < 0.3 and window.open_draft.open_text(chance.choice(texts), ""),
        add_alternative,
    )
    window.finder.activate()
    editor.setFocus()
    for _ in range(40):
        chance.choice(acts)()
        assert editor.manuscript.text == poet.text
        poem = editor.poem()
        fresh = DraftPoem(poem.numbers.start, poem.rows, Habit(poem.lang, poem.script))
        assert (poem.lines, poem.texts, poem.pins) == (fresh.lines, fresh.texts, fresh.pins)
        poet.settle()
        before = editor.page_rows()
        piecemeal = as_painted(poet)
        editor.viewport().update()
        whole = as_painted(poet)
        if before is editor.page_rows():
            # A dashed line that is cut by the edge of a repaint differs in a few pixels.
            assert (piecemeal != whole).sum() < 40 and len(np.unique(whole)) > 1
    assert window.open_draft.autosave.flush()
    assert window.open_draft.autosave.current().text == poet.text
