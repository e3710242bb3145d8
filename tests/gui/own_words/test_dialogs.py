"""Read This Word As, and the list of own words, in the real window."""

import pytest
from click.testing import CliRunner
from PySide6.QtCore import QEvent, QPoint, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QMessageBox, QToolTip

from poetstudio.cli import main
from poetstudio.gui.editor.margin_text import fitted
from poetstudio.gui.own_words.read_as import ReadAsDialog
from poetstudio.gui.own_words.word_list import OwnWordDialog, OwnWordsDialog

UNKNOWN = "ژوپلا"


def shown(poet, kind):
    (dialog,) = [dialog for dialog in poet.window.findChildren(kind) if dialog.isVisible()]
    poet.until(lambda: not dialog.worker.waiting)
    return dialog


def select(poet, number, word):
    start = poet.editor.manuscript.rows[number].text.index(word)
    poet.editor.select(number, start, start + len(word))


def ask(poet, number, word):
    select(poet, number, word)
    poet.pick("Read This Word As…")
    return shown(poet, ReadAsDialog)


def pin(poet, number, word, reading):
    dialog = ask(poet, number, word)
    dialog.field.setText(reading)
    dialog.go.click()


def sounds(poet):
    return " ".join(line.phonemes for line in poet.settle().lines)


def cells(tree, column):
    return [tree.topLevelItem(row).text(column) for row in range(tree.topLevelItemCount())]


def point_of(poet, number, word):
    _, top, page_row = next(found for found in poet.editor.page_rows() if found[2].number == number)
    _, x = page_row.letters.place(page_row.notation.text.index(word) + 1)
    return QPoint(round(x), round(top + page_row.letters.geometry.baseline(0)))


def tooltip(poet, point):
    QApplication.sendEvent(poet.editor.viewport(), QHelpEvent(QEvent.Type.ToolTip, point, point))
    return QToolTip.text()


def test_a_right_click_lists_the_readings_and_one_is_taken_for_that_place(poet, hafez, qtbot):
    poet.write(f"{hafez}\n{hafez.splitlines()[5].replace('چتر', 'تاج')}")
    point = point_of(poet, 5, "گل")
    click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point)
    QApplication.sendEvent(poet.editor.viewport(), click)
    (menu := QApplication.activePopupWidget()).actions()[0].trigger()
    menu.close()
    dialog = shown(poet, ReadAsDialog)
    assert not dialog.go.isEnabled()
    dialog.list.setCurrentItem(dialog.list.topLevelItem(cells(dialog.list, 0).index("گِل")))
    qtbot.keyClick(dialog.field, Qt.Key.Key_Return)
    assert ["gel" in line.phonemes for line in poet.settle().lines[5:]] == [True, False]
    assert poet.text.startswith(hafez)
    assert not poet.editor.document().isUndoAvailable()
    assert "Your reading" in tooltip(poet, point)


def test_a_bad_reading_is_explained_as_it_is_typed(poet, hafez):
    poet.write(hafez)
    dialog = ask(poet, 4, "چمن")
    dialog.field.setText("qqq")
    assert "cannot be read as the sounds" in dialog.trouble.text()
    assert not (dialog.go.isEnabled() or dialog.always.isEnabled())
    dialog.field.setText("chamn")
    assert dialog.trouble.isHidden() and dialog.go.isEnabled()


def test_a_choice_follows_its_word_and_can_be_taken_back(start, hafez):
    poet = start()
    poet.write(hafez)
    pin(poet, 4, "چمن", "chomon")
    editor = poet.editor
    editor.select(4, 0, 0)
    poet.type("ای\nای ")
    assert "čomon" in sounds(poet)
    select(poet, 5, "چمن")
    editor.cut()
    editor.moveCursor(QTextCursor.MoveOperation.End)
    poet.type(" ")
    editor.paste()
    assert "čomon" in poet.settle().lines[-1].phonemes
    editor.selectAll()
    poet.type("x")
    while poet.text != hafez:
        editor.undo()
    assert "čomon" in sounds(poet)
    poet.window.close()
    poet = start()
    assert "čomon" in sounds(poet)
    ask(poet, 4, "چمن").take_back.click()
    assert "čomon" not in sounds(poet)
    assert poet.text == hafez


def test_a_choice_that_no_marks_can_force_outlasts_writing_vowels_in(poet, hafez):
    poet.write(hafez)
    pin(poet, 4, "باشد", "bashad u-")
    pin(poet, 4, "چمن", "chomon")
    before = poet.settle().lines[4]
    assert before.verdict == "broken"
    poet.pick("Write Vowels In")
    poet.until(lambda: "چُمُن" in poet.text)
    assert poet.settle().lines[4].pattern == before.pattern


def test_a_choice_holds_while_the_next_word_is_half_typed(poet, ferdowsi):
    poet.write(f"{ferdowsi}\nشهر ")
    pin(poet, 2, "شهر", "shahar")
    poet.editor.moveCursor(QTextCursor.MoveOperation.End)
    poet.type("آبادانی")
    line = poet.settle().lines[2]
    assert (line.verdict, line.phonemes) == ("unfinished", "šahar")


def test_suggestions_keep_to_a_choice(poet, ferdowsi):
    poet.write(f"{ferdowsi}\nشهر ")
    pin(poet, 2, "شهر", "shahar")
    poet.editor.moveCursor(QTextCursor.MoveOperation.End)
    poet.window.context.prefer(composer=True)
    panel = poet.window.docks["composer"].widget()
    poet.until(lambda: panel.settled and panel.lists["lines"].offers)
    panel.take_line()
    line = poet.settle().lines[2]
    assert (line.verdict, line.phonemes.split()[0][:5]) == ("fits", "šahar")


def test_always_reaches_other_poems_the_list_and_the_commands(poet, hafez):
    poet.write(hafez)
    dialog = ask(poet, 4, "چمن")
    dialog.field.setText("chomon")
    dialog.always.click()
    poet.until(lambda: "čomon" in sounds(poet))
    assert "čomon" in poet.write("چمن چمن").lines[0].phonemes
    scanned = CliRunner().invoke(main, [f"--db={poet.window.context.db_path}", "scan"], hafez)
    assert "čomon" in scanned.stdout
    poet.pick("Own Words…")
    assert cells(shown(poet, OwnWordsDialog).list, 0) == ["چمن"]


def test_a_word_is_added_edited_and_removed_in_the_list(poet, hafez):
    poet.write(hafez)
    poet.pick("Own Words…")
    words = shown(poet, OwnWordsDialog)
    for button, reading, heard in ((words.add, "chomon", "čomon"), (words.ok, "چِمِن", "čemen")):
        button.click()
        dialog = shown(poet, OwnWordDialog)
        dialog.word.setText("چمن")
        dialog.field.setText(reading)
        dialog.go.click()
        poet.until(lambda heard=heard: heard in sounds(poet) and not words.worker.waiting)
        assert [text.strip("\u2068\u2069") for text in cells(words.list, 1)] == [reading]
    words.remove.click()
    words.findChild(QMessageBox).button(QMessageBox.StandardButton.Yes).click()
    poet.until(lambda: "čaman" in sounds(poet))
    assert cells(words.list, 0) == []


def test_a_word_that_cannot_be_stored_stays_in_its_dialog(start, tmp_path, hafez):
    (path := tmp_path / "no.db").write_text("This is no database." * 100)
    poet = start(path)
    poet.write(hafez)
    dialog = ask(poet, 4, "چمن")
    dialog.field.setText("chomon")
    dialog.always.click()
    poet.until(dialog.trouble.text)
    assert "no.db" in dialog.trouble.text()
    assert dialog.isVisible() and dialog.field.text() == "chomon"


def test_a_guess_is_marked_and_leads_to_its_readings(poet, hafez):
    line = poet.write(hafez.replace("بهار", UNKNOWN)).lines[4]
    (guess,) = [note for note in line.remarks if note.kind == "guess"]
    point = point_of(poet, 4, UNKNOWN)
    assert guess.message in tooltip(poet, point) and "Read This Word As" in QToolTip.text()
    QToolTip.hideText()
    assert guess.message in tooltip(poet, QPoint(100, point.y()))
    poet.editor.select(4, 0, 0)
    inspector = poet.window.inspector
    poet.until(lambda: guess.message in inspector.toPlainText())
    link = f"#word/{guess.start}/{guess.end}"
    assert link in inspector.toHtml()
    inspector.anchorClicked.emit(QUrl(link))
    assert cells(shown(poet, ReadAsDialog).list, 3) == ["a guess"]


@pytest.mark.parametrize(("width", "whole"), [(240, True), (110, False)])
def test_a_long_message_keeps_to_its_lines_room(qapp, width, whole):
    message = "شہر is shahr, a long and a short; the meter wants a short and a long here" * 2
    layout = fitted(message, width, 69, 12, Qt.LayoutDirection.LeftToRight)
    assert layout.lineAt(layout.lineCount() - 1).y() - layout.lineAt(0).y() < 69 - 12
    assert (layout.text() == message) == whole
