"""Songs, rough poems, and Urdu's other scripts in the window."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QGuiApplication

from poetstudio.gui.editor.scripts_dialog import ScriptsDialog

ROMAN = "dil-e-nadan tujhe hua kya hai\naakhir is dard ki dawa kya hai"
DEVANAGARI = "दिल-ए-नादाँ तुझे हुआ क्या है\nआख़िर इस दर्द की दवा क्या है"


@pytest.mark.parametrize("text", [ROMAN, DEVANAGARI])
def test_marks_run_from_the_left_under_their_own_letters(poet, text):
    assert poet.write(text).meter.id == "14"
    row = poet.page_row(1)
    xs = [mark.x for mark in row.marks.marks]
    assert "".join(mark.weight for mark in row.marks.marks) == "-u--u-u---"
    assert all(one < two for one, two in pairwise(xs))
    start, end = (row.letters.place(at)[1] for at in (0, len(text.split("\n")[1])))
    assert start < xs[0] < xs[-1] < end + 20
    assert poet.text == text


def test_a_line_in_roman_letters_is_scanned_as_it_is_typed(poet):
    poet.write(ROMAN + "\n")
    poet.type("hum hain mushtaq au")
    assert poet.settle().lines[2].verdict == "unfinished"


def test_a_poem_is_shown_and_copied_in_another_script(poet):
    poet.write(ROMAN)
    poet.pick("Show in Another Script…")
    dialog = poet.window.findChild(ScriptsDialog)
    assert dialog.text.toPlainText().endswith("آخر اس درد کی دوا کیا ہے")
    dialog.script.setCurrentIndex(1)
    dialog.accept()
    assert QGuiApplication.clipboard().text() == DEVANAGARI
    assert poet.text == ROMAN


def test_a_register_is_chosen_for_a_poem_and_kept(start):
    poet = start()
    song = "کجایی ای که من جز تو ندارم\nبیا تا با تو از دنیا می‌نالم"
    assert poet.write(song).register == "literary"
    poet.pick("Spoken Persian")
    assert [line.verdict for line in poet.settle().lines] == ["fits", "fits"]
    poet.window.close()
    assert start().settle().register == "colloquial"


def test_a_rough_poem_is_held_to_the_nearest_meter_that_is_picked(poet):
    poem = poet.write(
        "من امروز خیلی دلم گرفته است ای یار\nنمی‌دانم که چرا نیامدی به دیدار\n"
        "تمام شب را نشستم کنار پنجره\nو ماه را تماشا کردم از پشت دیوار"
    )
    inspector = poet.window.inspector
    poet.editor.select(0, 0, 0)
    poet.until(lambda: poem.nearest[0].feet in inspector.toPlainText())
    inspector.anchorClicked.emit(QUrl("#meter/0"))
    assert poet.settle().meter is poem.nearest[0]
    poet.until(lambda: "syllables to change" in inspector.toPlainText())
