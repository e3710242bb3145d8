"""Songs, rough poems, and Urdu's other scripts in the window."""

import re
from itertools import pairwise

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QGuiApplication

from poetstudio.gui.editor.scripts_dialog import ScriptsDialog
from poetstudio.gui.guide.dialog import MeterGuide
from poetstudio.gui.own_words.read_as import ReadAsDialog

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


@pytest.mark.parametrize(
    ("text", "feet", "sample"),
    [
        (ROMAN.replace("aakhir is", "is"), "fā'ilātun mafā'ilun", "«nazar»"),
        (DEVANAGARI.replace("आख़िर इस", "इस"), "फ़ाइलातुन मफ़ाइलुन", "«नज़र»"),
    ],
)
def test_nothing_is_told_in_a_script_that_the_poet_may_not_read(poet, text, feet, sample):
    first, short = text.split("\n")
    poet.write("\n".join([first, first, short, first]))
    inspector, told = poet.window.inspector, []
    poet.editor.select(2, 0, 0)
    poet.until(lambda: "rhythm of" in inspector.toPlainText())
    told.append(inspector.toPlainText())
    assert sample in told[0]
    inspector.anchorClicked.emit(QUrl("#licence/taskin"))
    poet.until(lambda: "take as long" in inspector.toPlainText())
    assert poet.window.poem_bar.meter.text().startswith(feet)
    poet.pick("Meter Guide")
    guide = poet.window.findChild(MeterGuide)
    poet.until(lambda: guide.example.line)
    assert guide.example.line.verdict == "fits"
    rows = map(guide.list.topLevelItem, range(guide.list.topLevelItemCount()))
    told += [row.text(0) + row.text(1) for row in rows]
    told += [inspector.toPlainText(), guide.example.line.text, guide.poet.text()]
    assert not re.findall("[\u0600-\u06ff]+", " ".join(told))


def test_a_title_and_a_new_page_begin_at_the_left_like_the_verse(poet):
    poet.write(f"नई ग़ज़ल\n\n{DEVANAGARI}\n{DEVANAGARI}\n\n\n")
    assert poet.page_row(0).role == "title"
    lefts = {poet.page_row(number).letters.geometry.left for number in (0, 2, 8)}
    poet.pick("New")
    assert lefts == {poet.page_row(0).letters.geometry.left} != {None}
    assert poet.editor.poem().lang == "ur"


@pytest.mark.parametrize(
    ("text", "old", "new", "replaced"),
    [
        ("दिल में दाल और दल दिला", "दिल", "जी", "जी में दाल और दल दिला"),
        ("ज़रा जरा ज़र", "ज़रा", "कुछ", "कुछ कुछ ज़र"),
        ("sena se na koi hai", "sena", "fauj", "fauj se na koi hai"),
    ],
)
def test_replace_all_leaves_other_words_alone(poet, text, old, new, replaced):
    poet.write(text)
    finder = poet.window.finder
    finder.activate(replacing=True)
    finder.field.setText(old)
    finder.replacement.setText(new)
    finder.replace_all()
    assert poet.text == replaced


def test_a_roman_word_is_read_as_the_poet_means_it(start):
    poet = start()
    text = f"{ROMAN}\nkam ki baat aur kya kehna"
    assert poet.write(text).lines[2].verdict == "fits"  # as kām
    poet.editor.select(2, 1, 1)
    poet.pick("Read This Word As…")
    dialog = poet.window.findChild(ReadAsDialog)
    poet.until(dialog.list.topLevelItemCount)
    rows = map(dialog.list.topLevelItem, range(dialog.list.topLevelItemCount()))
    by_sounds = {row.text(1).strip("\u2068\u2069"): row for row in rows}
    assert {"kam", "kām"} <= set(by_sounds)
    dialog.list.setCurrentItem(by_sounds["kam"])
    dialog.accept()
    assert poet.settle().lines[2].phonemes.startswith("kam kī")
    assert poet.text == text
    poet.window.close()
    assert start().settle().lines[2].phonemes.startswith("kam kī")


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
