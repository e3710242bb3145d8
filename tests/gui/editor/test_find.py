import pytest
from PySide6.QtCore import Qt


def found(poet):
    return poet.editor.textCursor().selectedText()


@pytest.mark.parametrize(
    ("written", "sought"),
    [
        ("دلِ مَن", "دل من"),
        ("علي", "علی"),
        ("می\u200cکند", "میکند"),
        ("میکند", "می کند"),
        ("نگاہ", "نگاه"),
    ],
)
def test_find_ignores_how_a_word_was_typed(poet, written, sought):
    poet.window.open_draft.open_text(f"🌹 ای {written} باز", "")
    poet.pick("Find…")
    poet.window.finder.field.setText(sought)
    assert found(poet) == written


def test_find_goes_round_in_both_directions(poet, hafez, qtbot):
    poet.window.open_draft.open_text(hafez, "")
    poet.pick("Find…")
    field = poet.window.finder.field
    field.setText("مخور")
    rows = [poet.editor.caret()[0]]
    for _ in range(4):
        qtbot.keyClick(field, Qt.Key.Key_Return)
        rows.append(poet.editor.caret()[0])
    poet.pick("Find Previous")
    assert [*rows, poet.editor.caret()[0]] == [0, 1, 3, 5, 0, 5]


def test_find_says_when_there_is_nothing_and_escape_puts_it_away(poet, hafez, qtbot):
    poet.window.open_draft.open_text(hafez, "")
    poet.pick("Find…")
    finder = poet.window.finder
    finder.field.setText("ساقی")
    assert finder.outcome.text() == "Not found"
    qtbot.keyClick(finder.field, Qt.Key.Key_Escape)
    assert not finder.isVisible()


def test_find_keeps_urdus_letters_apart_in_an_urdu_poem(poet, ghalib):
    poet.window.open_draft.open_text(f"{ghalib}\nاس کی گہر میں ہے\nاس کے گھر میں ہے", "")
    poet.pick("Find…")
    for sought in ("گھر", "کے "):
        poet.editor.select(0, 0, 0)
        poet.window.finder.field.setText(sought)
        assert poet.editor.caret()[0] == 3
    poet.window.finder.field.setText("*ھر")
    assert "may end a phrase" in poet.window.finder.outcome.text()
