import sys

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor

from poetstudio import models
from poetstudio.errors import InputError
from poetstudio.gui.app import run
from poetstudio.gui.common.choosers import MeterChooser
from poetstudio.gui.common.fonts import NASTALIQ
from poetstudio.gui.common.preferences import Preferences, load_preferences, settings
from poetstudio.gui.common.theme import DARK, LIGHT


def inspected(poet, wanted):
    poet.until(lambda: wanted in poet.window.inspector.toPlainText())
    return poet.window.inspector.toPlainText()


def test_the_inspector_reads_out_the_line_at_the_caret(poet, hafez):
    line = poet.write(hafez).lines[4]
    poet.editor.select(4, 3, 3)
    assert "گَر بَ ها رِ | عُم ر با شَد" in inspected(poet, line.diacritized)
    poet.window.inspector.anchorClicked.emit(QUrl("#taqti/latin"))
    shown = inspected(poet, line.phonemes)
    assert line.licences
    for part in (
        line.phonemes,
        line.meter.feet,
        line.meter.name,
        line.licences[0].message,
        "% sure",
    ):
        assert part in shown
    assert " · ".join(syllable.cv for syllable in line.syllables[:4]) in shown
    assert line.pattern in "".join(shown.split()).replace("–", "-")


def test_numbers_stand_in_for_marks(poet, hafez):
    poet.write(hafez)
    marks = poet.editor.viewport().grab().toImage()
    poet.pick("Numbers, 1 and 2")
    assert "2122 2122 2122 212" in poet.window.inspector.toPlainText()
    assert poet.editor.viewport().grab().toImage() != marks


def test_markup_in_the_verse_stays_text(poet):
    poet.write("دل <b>من</b> <img src=x> &amp;")
    assert "</b> <img src=x> &amp;" in inspected(poet, "<b>")


def test_the_bar_names_form_and_rhyme(poet, hafez):
    poet.write(hafez)
    summary = poet.window.poem_bar.summary
    poet.until(summary.text)
    assert all(part in summary.text() for part in ("Ghazal", "matla", "ان", "غم مخور"))


def test_rhyme_by_ear_forgives_a_letter_that_sounds_the_same(poet, hafez):
    text = hafez
    for old, new in (("کنعان", "الماس"), ("گلستان", "پر از یاس"), ("سامان", "احساس")):
        text = text.replace(old, new)
    assert poet.write(text.replace("خوشخوان", "رقاص")).lines[5].rhyme_faults
    poet.pick("Rhyme by Ear")
    assert not poet.settle().lines[5].rhyme_faults


def test_a_meter_is_searched_for_and_locked_for_one_poem(poet, hafez, ferdowsi, qtbot):
    poet.write(f"{ferdowsi}\n\n{hafez}")
    poet.pick("Choose the Meter…")
    chooser = poet.window.findChild(MeterChooser)
    chooser.search.setText("رباعي")
    qtbot.keyClick(chooser.search, Qt.Key.Key_Return)
    poem = poet.settle()
    assert poem.meter.id == "rubai"
    assert poem.lines[0].verdict == "broken"
    poet.editor.select(0, 0, 0)
    assert poet.settle().lines[0].sound


def test_meters_are_searched_by_pattern(poet):
    poet.pick("Choose the Meter…")
    chooser = poet.window.findChild(MeterChooser)
    chooser.search.setText("122 122 122 12")
    chooser.accept()
    assert poet.editor.poem().choices.meter.pattern == "u--u--u--u-"


def test_a_lock_survives_edits_and_a_restart(start, ferdowsi, hafez):
    poet = start()
    meter = poet.write(ferdowsi).meter
    poet.pick("Lock or Unlock the Meter")
    poet.editor.select(0, 0, 0)
    poet.editor.insertPlainText("دل\n\n")
    poet.editor.select(3, 0, 0)
    poet.editor.insertPlainText(hafez + "\n")
    poet.window.close()
    poet = start()
    assert poet.settle().meter is meter
    poet.pick("Lock or Unlock the Meter")
    assert poet.settle().meter is not meter


def test_another_meter_that_fits_is_locked_by_a_click(poet):
    # With taskin, مفعول فاعلات مفاعیل فاعلاتن has the same weights.
    poem = poet.write("دل می‌رود ز دستم صاحب‌دلان خدا را\nدردا که راز پنهان خواهد شد آشکارا")
    line = next(line for line in poem.lines if line.alternatives)
    poet.window.inspector.show_line(line, False)
    poet.window.inspector.anchorClicked.emit(QUrl("#meter/0"))
    assert poet.settle().meter is line.alternatives[0]


def test_the_language_can_be_set_and_left_to_detection_again(poet, ferdowsi):
    poet.write(ferdowsi)
    poet.pick("Lock or Unlock the Meter")
    poet.pick("Urdu")
    assert poet.settle().lang == "ur"
    assert poet.page_row(0).letters.geometry.typeface.family == NASTALIQ
    assert poet.editor.poem().choices.meter is None
    poet.pick("Detect")
    assert poet.settle().lang == "fa"


def test_the_theme_colours_the_page_and_is_remembered(start, qtbot):
    def paper(poet):
        return poet.editor.grab().toImage().pixelColor(5, 5)

    poet = start()
    assert paper(poet) == QColor(LIGHT.paper)
    with qtbot.waitSignal(poet.window.context.preferences_changed):
        poet.pick("Dark")
    assert paper(poet) == paper(start()) == QColor(DARK.paper)


def test_senseless_preferences_give_way_to_the_defaults():
    for name, value in (("size", "-4"), ("theme", "plaid"), ("weights", "numbers")):
        settings().setValue(name, value)
    assert load_preferences() == Preferences(weights="numbers")


def test_a_damaged_model_is_reported_and_writing_goes_on(start, tmp_path, monkeypatch, ferdowsi):
    (tmp_path / "scanner-fa.onnx").write_bytes(b"not a model")
    monkeypatch.setattr(models, "FOLDER", tmp_path)
    poet = start()
    poet.type(ferdowsi)
    assert poet.settle() is None
    assert poet.window.notice.isVisible()
    assert "damaged" in poet.window.notice.text()
    poet.window.close()
    assert start().text == ferdowsi


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a screen")
def test_with_no_screen_there_is_a_message_and_no_crash(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(InputError, match="no screen"):
        run(None)


def test_the_first_screen_has_one_panel_and_no_tabs(poet):
    assert [name for name, dock in poet.window.docks.items() if dock.isVisible()] == ["inspector"]


def test_a_panel_behind_another_rests_and_its_switch_brings_it_forward(poet):
    docks = poet.window.docks
    for name in ("Words", "Notebook"):
        poet.pick(name)
    poet.until(lambda: docks["notebook"].in_front and not docks["words"].widget().isVisible())
    poet.pick("Words")
    poet.until(lambda: docks["words"].in_front and docks["words"].widget().isVisible())
    poet.pick("Words")
    poet.until(lambda: docks["words"].isHidden() and docks["inspector"].in_front)
