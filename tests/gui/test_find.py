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
    poet.window.open_text(f"🌹 ای {written} باز", "")
    poet.pick("Find…")
    poet.window.finder.field.setText(sought)
    assert found(poet) == written


def test_find_goes_round_in_both_directions(poet, hafez, qtbot):
    poet.window.open_text(hafez, "")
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
    poet.window.open_text(hafez, "")
    poet.pick("Find…")
    finder = poet.window.finder
    finder.field.setText("ساقی")
    assert finder.outcome.text() == "Not found"
    qtbot.keyClick(finder.field, Qt.Key.Key_Escape)
    assert not finder.isVisible()
