import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from poetstudio.gui.normalize.panel import MAX_CHARACTERS

VERSE = "🌹 بسی رنج بردم در این سال ۳۰\nز ۱۰۰۰ گل یکی"


@pytest.fixture
def panel(poet):
    poet.pick("Normalize")
    return poet.window.docks["normalizer"].widget()


@pytest.fixture
def shows(poet, panel):
    """Opens a text, if one is given, and returns the pane's result once it is ready."""

    def shows(text=None):
        if text is not None:
            poet.window.open_draft.open_text(text, "")
        QApplication.processEvents()
        poet.until(lambda: panel.settled)
        return panel.result.toPlainText()

    return shows


def click(panel, target):
    assert f'href="#{target}"' in panel.changes.toHtml()
    panel.changes.anchorClicked.emit(QUrl(f"#{target}"))


def test_the_pane_is_built_when_asked_for_and_remembered(start):
    poet = start()
    assert poet.window.docks["normalizer"].widget() is None
    poet.pick("Normalize")
    poet.window.close()
    assert start().window.docks["normalizer"].widget() is not None


def test_it_follows_the_poem_and_changes_nothing_unasked(poet, panel, shows):
    assert shows(VERSE) == "🌹 بسی رنج بردم در این سال سی\nز هزار گل یکی"
    listed = panel.changes.toPlainText()
    assert "Number" in listed and "یک هزار" in listed
    poet.editor.moveCursor(QTextCursor.MoveOperation.End)
    poet.type(" ۲")
    assert shows().endswith("یکی دو")
    assert poet.text == VERSE + " ۲"


def test_accept_all_is_one_undo_step(poet, panel, shows):
    spoken = shows(VERSE)
    panel.accept_all.click()
    assert poet.text == spoken
    assert not panel.accept_all.isEnabled()
    poet.editor.undo()
    assert poet.text == VERSE


def test_a_chosen_reading_outlasts_the_accepting_of_another_change(poet, panel, shows):
    shows(VERSE)
    click(panel, "choose/1/1")
    click(panel, "accept/0")
    assert poet.text == VERSE.replace("۳۰", "سی")
    shows()
    click(panel, "accept/0")
    assert poet.text.endswith("سی\nز یک هزار گل یکی")


def test_a_skipped_change_is_not_made(poet, panel, shows):
    shows(VERSE)
    click(panel, "skip/0")
    panel.accept_all.click()
    assert poet.text == VERSE.replace("۱۰۰۰", "هزار")


def test_a_selection_is_taken_in_whole_words_and_stays_selected(poet, panel, shows):
    shows(VERSE)
    poet.editor.select(1, 3, 5)
    assert shows() == "هزار"
    panel.accept_all.click()
    assert poet.text == VERSE.replace("۱۰۰۰", "هزار")
    assert poet.editor.textCursor().selectedText() == "هزار"


def test_a_change_to_a_text_that_has_moved_on_is_not_made(poet, panel, shows):
    shows(VERSE)
    poet.type("آه ")
    typed = poet.text
    panel.accept_all.click()
    assert poet.text == typed
    assert "آه" in shows()


def test_pasted_text_is_apart_from_the_page_and_stays_text(poet, panel, shows, qtbot):
    shows(VERSE)
    QApplication.clipboard().setText("<b>It</b> cost $312")
    qtbot.keyClick(panel.mirror, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    spoken = shows()
    assert spoken.startswith("<b>It</b> cost three hundred and twelve dollars")
    panel.copy.click()
    assert QApplication.clipboard().text() == spoken
    panel.accept_all.click()
    panel.from_page.click()
    assert "هزار" in shows()
    assert (panel.scratch.toPlainText(), poet.text) == (spoken, VERSE)


def test_spelling_is_offered_in_the_same_way(poet, panel, shows):
    panel.spelling.click()
    shows("دلِ ناداں تجھے هوا كيا ہـــے")
    assert panel.language.text() == "Urdu"
    panel.accept_all.click()
    assert poet.text == "دلِ ناداں تجھے ہوا کیا ہے"


def test_too_long_a_text_is_refused(panel, shows):
    panel.from_paste.click()
    panel.scratch.setPlainText("12 a\n" * MAX_CHARACTERS)
    assert shows() == ""
    assert "20,000 characters" in panel.changes.toPlainText()
    assert not panel.accept_all.isEnabled()
