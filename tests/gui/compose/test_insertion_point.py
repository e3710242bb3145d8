"""Random edits while both panels follow the caret."""

import random

import pytest
from PySide6.QtGui import QInputMethodEvent, QTextCursor
from PySide6.QtWidgets import QApplication

from poetstudio.gui.compose.insertion_point import InsertionPoint


@pytest.mark.parametrize("seed", range(3))
def test_the_panels_follow_any_edits(poet, hafez, ghalib, qtbot, seed):
    chance, editor, window = random.Random(seed), poet.editor, poet.window
    texts = [hafez, ghalib, f"غزل\n\n{hafez}\n\n{ghalib}\n", hafez.replace("\n", "\t", 1)]
    texts += ["", "\n\n", "* * *", "۱\n—", "dil-e-nadan tujhe hua kya hai", "😀\u2028دل\u2028"]
    poet.write(chance.choice(texts))
    window.context.prefer(composer=True, words=True)
    panels = {name: window.docks[name].widget() for name in ("composer", "words")}

    def select():
        cursor, size = editor.textCursor(), editor.document().characterCount()
        cursor.setPosition(chance.choice([0, size - 1, chance.randrange(size)]))
        if chance.random() < 0.5:
            cursor.setPosition(chance.randrange(size), QTextCursor.MoveMode.KeepAnchor)
        editor.setTextCursor(cursor)

    def compose():
        event = QInputMethodEvent(chance.choice(["", "دل"]), [])
        event.setCommitString(chance.choice(["", "جان", "غم\nدل", "\n"]))
        QApplication.sendEvent(editor, event)

    edits = [
        select,
        select,
        editor.undo,
        editor.redo,
        editor.cut,
        editor.clear,
        compose,
        editor.selectAll,
        panels["composer"].take_line,
        panels["words"].take,
        lambda: poet.type(chance.choice(["\n", "\t", " _ ", "دل ", " * ", "\n\n"])),
        lambda: poet.paste(chance.choice(texts)),
        lambda: editor.textCursor().deletePreviousChar(),
        lambda: editor.replace_all(chance.choice(texts), {}),
        lambda: editor.rewrite({0: chance.choice(texts)}),
        lambda: window.open_draft.open_text(chance.choice(texts), ""),
        lambda: window.docks[chance.choice(list(panels))].raise_(),
        lambda: InsertionPoint(editor).write(ghalib[:24], after=chance.random() < 0.5),
        lambda: poet.until(lambda: panels["composer"].settled) if chance.random() < 0.1 else None,
        QApplication.processEvents,
    ]
    with qtbot.captureExceptions() as raised:
        for _ in range(300):
            # As if the poet had paused, so that each panel has a place to compare the next with.
            panels["composer"].ask()
            panels["words"].ask()
            chance.choice(edits)()
            point = InsertionPoint(editor)
            assert point.at <= len(point.poem.lines)
            assert editor.manuscript.text == poet.text
    assert raised == []
