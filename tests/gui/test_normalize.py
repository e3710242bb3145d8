import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from poetstudio.gui.normalize.pane import MAX_CHARACTERS

VERSE = "🌹 بسی رنج بردم در این سال ۳۰\nز ۱۰۰۰ گل یکی"


@pytest.fixture
def pane(poet):
    poet.pick("Normalize")
    return poet.window.docks["normalizer"].widget()


@pytest.fixture
def shows(poet, pane):
    """Opens a text, if one is given, and returns the pane's result once it is ready."""

    def shows(text=None):
        if text is not None:
            poet.window.desk.open_text(text, "")
        QApplication.processEvents()
        poet.until(lambda: pane.settled)
        return pane.result.toPlainText()

    return shows


def click(pane, target):
    assert f'href="#{target}"' in pane.changes.toHtml()
    pane.changes.anchorClicked.emit(QUrl(f"#{target}"))


def test_the_pane_is_built_when_asked_for_and_remembered(start):
    poet = start()
    assert poet.window.docks["normalizer"].widget() is None
    poet.pick("Normalize")
    poet.window.close()
    assert start().window.docks["normalizer"].widget() is not None


def test_it_follows_the_poem_and_changes_nothing_unasked(poet, pane, shows):
    assert shows(VERSE) == "🌹 بسی رنج بردم در این سال سی\nز هزار گل یکی"
    listed = pane.changes.toPlainText()
    assert "Number" in listed and "یک هزار" in listed
    poet.editor.moveCursor(QTextCursor.MoveOperation.End)
    poet.type(" ۲")
    assert shows().endswith("یکی دو")
    assert poet.text == VERSE + " ۲"


def test_accept_all_is_one_undo_step(poet, pane, shows):
    spoken = shows(VERSE)
    pane.accept_all.click()
    assert poet.text == spoken
    assert not pane.accept_all.isEnabled()
    poet.editor.undo()
    assert poet.text == VERSE


def test_a_chosen_reading_outlasts_the_accepting_of_another_change(poet, pane, shows):
    shows(VERSE)
    click(pane, "choose/1/1")
    click(pane, "accept/0")
    assert poet.text == VERSE.replace("۳۰", "سی")
    shows()
    click(pane, "accept/0")
    assert poet.text.endswith("سی\nز یک هزار گل یکی")


def test_a_skipped_change_is_not_made(poet, pane, shows):
    shows(VERSE)
    click(pane, "skip/0")
    pane.accept_all.click()
    assert poet.text == VERSE.replace("۱۰۰۰", "هزار")


def test_a_selection_is_taken_in_whole_words_and_stays_selected(poet, pane, shows):
    shows(VERSE)
    poet.editor.select(1, 3, 5)
    assert shows() == "هزار"
    pane.accept_all.click()
    assert poet.text == VERSE.replace("۱۰۰۰", "هزار")
    assert poet.editor.textCursor().selectedText() == "هزار"


def test_a_change_to_a_text_that_has_moved_on_is_not_made(poet, pane, shows):
    shows(VERSE)
    poet.type("آه ")
    typed = poet.text
    pane.accept_all.click()
    assert poet.text == typed
    assert "آه" in shows()


def test_pasted_text_is_apart_from_the_page_and_stays_text(poet, pane, shows, qtbot):
    shows(VERSE)
    QApplication.clipboard().setText("<b>It</b> cost $312")
    qtbot.keyClick(pane.mirror, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    spoken = shows()
    assert spoken.startswith("<b>It</b> cost three hundred and twelve dollars")
    pane.copy.click()
    assert QApplication.clipboard().text() == spoken
    pane.accept_all.click()
    pane.from_page.click()
    assert "هزار" in shows()
    assert (pane.scratch.toPlainText(), poet.text) == (spoken, VERSE)


def test_spelling_is_offered_in_the_same_way(poet, pane, shows):
    pane.spelling.click()
    shows("دلِ ناداں تجھے هوا كيا ہـــے")
    assert pane.language.text() == "Urdu"
    pane.accept_all.click()
    assert poet.text == "دلِ ناداں تجھے ہوا کیا ہے"


def test_too_long_a_text_is_refused(pane, shows):
    pane.from_paste.click()
    pane.scratch.setPlainText("12 a\n" * MAX_CHARACTERS)
    assert shows() == ""
    assert "20,000 characters" in pane.changes.toPlainText()
    assert not pane.accept_all.isEnabled()
