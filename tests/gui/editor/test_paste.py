import pytest
from PySide6.QtWidgets import QApplication


@pytest.mark.parametrize("separator", ["\t", " * ", "/", "     ", "\r\n", "\u2028"])
def test_a_pasted_couplet_is_two_rows(poet, ferdowsi, separator):
    poet.paste(ferdowsi.replace("\n", separator))
    poet.settle()
    assert poet.text == ferdowsi
    poet.pick("Undo")
    assert poet.text == ""


def test_a_verse_number_is_left_out(poet, ferdowsi):
    poet.paste("۱۲.\t" + ferdowsi.replace("\n", "\t"))
    assert poet.text == ferdowsi


def test_a_translation_beside_the_couplet_is_not_lost(poet, ferdowsi):
    text = ferdowsi.replace("\n", "\t") + "\tHe who knows is able"
    poet.paste(text)
    assert len(poet.settle().lines) == 2
    assert poet.text == text


def test_couplets_with_only_a_space_between_are_cut_by_meter_in_a_step_of_its_own(poet, hafez):
    lines = hafez.split("\n")
    joined = "\n".join(f"{lines[at]} {lines[at + 1]}" for at in (0, 2, 4))
    poet.paste(joined)
    poet.settle()
    assert poet.text == hafez
    poet.pick("Undo")
    assert poet.text == joined


def test_no_break_and_half_spaces_survive_paste_and_copy(poet):
    text = "دل\u00a0می\u200cرود\nز دستم"
    poet.paste(text)
    poet.editor.selectAll()
    QApplication.clipboard().clear()
    poet.pick("Copy")
    assert QApplication.clipboard().text() == text


def test_an_endless_line_is_refused_with_a_reason(poet):
    poet.paste("دل " * 20_000)
    assert poet.text == ""
    assert "Break it into lines" in poet.window.statusBar().currentMessage()
