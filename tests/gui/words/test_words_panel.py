"""The panel of words and the tooltip of a word, in the real window."""

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from poetstudio.compose.finder import stardict


def panel_of(poet):
    poet.pick("Find a Word")
    panel = poet.window.docks["words"].widget()
    QApplication.processEvents()
    poet.until(lambda: panel.isVisible() and panel.settled)
    return panel


def test_a_selected_word_is_replaced_by_one_that_scans_as_one_undo_step(poet, hafez):
    poet.write(hafez)
    start = hafez.splitlines()[4].index("بهار")
    poet.editor.select(4, start, start + 4)
    panel = panel_of(poet)
    word = panel.found[0]
    assert word.phonemes in panel.entry.toPlainText()
    panel.write.click()
    assert poet.text == hafez.replace("بهار", word.word) != hafez
    assert poet.settle().lines[4].verdict == "fits"
    poet.editor.undo()
    panel.take()  # what was found for the older text is gone
    assert poet.text == hafez


def test_a_dictionarys_entry_is_shown_as_text(poet, tmp_path):
    entry = b"<h1>tomb</h1>"
    (tmp_path / "a.ifo").write_text("StarDict's dict ifo file\nbookname=A\nsametypesequence=m\n")
    (tmp_path / "a.idx").write_bytes("قبر\0".encode() + bytes(7) + bytes([len(entry)]))
    (tmp_path / "a.dict").write_bytes(entry)
    panel = panel_of(poet)
    panel.add_dictionary(str(tmp_path / "a.ifo"))
    panel.like.setText("گور")
    panel.rhyme.setText("صبر")
    poet.until(lambda: panel.settled)
    assert (stardict.names(), panel.found[0].word) == (["A"], "قبر")
    assert "<h1>tomb</h1>" in panel.entry.toPlainText()


def test_pointing_at_a_word_shows_its_reading_and_gloss(poet, ferdowsi):
    poet.write(ferdowsi)
    _, top, row = next(row for row in poet.editor.page_rows() if row[2].number == 1)
    (stretch,) = row.letters.stretches(2, 6)
    x, y = (stretch.left + stretch.right) / 2, top + row.letters.geometry.baseline(0) - 4
    point, view = QPoint(round(x), round(y)), poet.editor.viewport()
    QApplication.sendEvent(view, QHelpEvent(QEvent.Type.ToolTip, point, view.mapToGlobal(point)))
    poet.until(lambda: "knowledge" in QToolTip.text())
    assert "dāneš" in QToolTip.text()
    QToolTip.hideText()


@pytest.mark.parametrize("language", ["fa", "ur"])
def test_on_a_blank_page_the_words_are_of_the_interfaces_language(launch, language):
    poet = launch(language=language)
    poet.write("")
    poet.window.context.prefer(words=True)
    panel = poet.window.docks["words"].widget()
    for like in ("غم", "sorrow"):
        panel.like.setText(like)
        poet.until(lambda: panel.found and panel.settled)
        assert {word.lang for word in panel.found} == {language}
    header = panel.list.header()
    assert header.sectionViewportPosition(0) > header.sectionViewportPosition(3)
    assert panel.list.topLevelItem(0).text(2) == f"\u2066{panel.found[0].pattern}\u2069"
