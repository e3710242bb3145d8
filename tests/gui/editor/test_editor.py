import random
import threading
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QTextCursor, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from poetstudio.gui.common.fonts import NASKH, NASTALIQ
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import ZWNJ, strip_vowels

RAMAL = "-u---u---u---u-"


def weights(page_row, ghost=False):
    return "".join(mark.weight for mark in page_row.marks.marks if mark.ghost == ghost)


def under(poet, number, offset):
    """The point on the marks' line under this place in a row."""
    top, page_row = next((t, s) for _, t, s in poet.editor.page_rows() if s.number == number)
    line, x = page_row.letters.place(offset)
    geometry = page_row.letters.geometry
    return QPoint(round(x), round(top + geometry.baseline(line) + geometry.typeface.drop))


def test_typed_verse_is_scanned(poet, hafez):
    poet.type(hafez)
    poem = poet.settle()
    assert poem.meter.pattern == RAMAL
    assert all(line.sound for line in poem.lines)
    assert weights(poet.page_row(0)) == RAMAL


def test_marks_run_leftwards_under_their_syllables_in_four_feet(poet, hafez):
    poet.write(hafez)
    page_row = poet.page_row(0)
    for mark, beat in zip(page_row.marks.marks, page_row.notation.beats, strict=True):
        ((_, left, right),) = page_row.letters.stretches(beat.start, beat.end)
        assert left - 6 < mark.x < right + 6
    xs = [mark.x for mark in page_row.marks.marks]
    assert xs == sorted(xs, reverse=True)
    assert [mark.foot for mark in page_row.marks.marks] == [0] * 4 + [1] * 4 + [2] * 4 + [3] * 3


def test_marks_stay_apart_in_nastaliq(poet, hafez):
    poet.pick("Nastaliq")
    poet.write(hafez)
    xs = [mark.x for mark in poet.page_row(1).marks.marks]
    assert min(a - b for a, b in pairwise(xs)) > 11


def test_an_emoji_does_not_shift_the_marks(poet, hafez):
    poet.write("🌹 " + hafez)
    page_row = poet.page_row(0)
    block = poet.editor.document().firstBlock()
    assert page_row.notation.beats[0].start == 2
    assert page_row.letters.place(2)[1] == block.layout().lineAt(0).cursorToX(3)[0]


def test_the_line_being_typed_is_unfinished_and_shows_what_remains(poet, hafez):
    poet.write(hafez + "\nدائما یکسان نباشد حال دوران غم مخور")
    poet.editor.select(6, 0, 0)
    poet.type("\n")
    poet.editor.select(6, 0, 0)
    assert weights(poet.page_row(6), ghost=True) == RAMAL
    poet.type("دور گردون گر دو روزی")
    assert poet.settle().lines[6].verdict == "unfinished"
    assert (weights(poet.page_row(6)), weights(poet.page_row(6), True)) == (RAMAL[:8], RAMAL[8:])
    poet.editor.select(0, 0, 0)
    assert poet.settle().lines[6].verdict == "broken"


def test_typing_goes_on_and_marks_stay_while_the_scanner_is_busy(poet, hafez, monkeypatch):
    poet.write(hafez)
    before, free, asked = poet.page_row(5), threading.Event(), []
    scan_poem = Scanner.scan_poem

    def slow(scanner, lines, *arguments, **named):
        asked.append(lines[-1])
        free.wait()
        return scan_poem(scanner, lines, *arguments, **named)

    monkeypatch.setattr(Scanner, "scan_poem", slow)
    try:
        for char in " ای دل":
            poet.type(char)
            poet.until(lambda: asked)
            assert poet.page_row(5).marks.marks == before.marks.marks
            assert poet.page_row(5).notation.vowels == before.notation.vowels
        assert poet.window.editor.scanned_poem() is None
    finally:
        free.set()
    assert poet.settle().lines[5].text.endswith("مخور ای دل")
    assert len(asked) == 2  # the first key's, and one for all the rest


def test_a_fault_is_marked_and_its_tooltip_says_why(poet, hafez):
    poem = poet.write(hafez.replace("حالت به", "حالت هرگز به"))
    fault = poem.lines[2].faults[0]
    assert any(mark.colour == "fault" for mark in poet.page_row(2).marks.marks)
    point = under(poet, 2, fault.start) - QPoint(3, 0)
    viewport = poet.editor.viewport()
    QApplication.sendEvent(viewport, QHelpEvent(QEvent.Type.ToolTip, point, point))
    assert fault.message in QToolTip.text()


def test_qafia_and_radif_are_marked(poet, hafez):
    poet.write(hafez)
    notation = poet.page_row(3).notation
    marked = {flag.kind: notation.text[flag.start : flag.end] for flag in notation.flags}
    assert marked["radif"] == "غم مخور"
    assert marked["qafia"].endswith("ان")


def test_each_poem_has_its_own_meter_and_font(poet, hafez, ferdowsi, ghalib):
    poet.pick("Smaller")
    poet.write(f"{ferdowsi}\n\n{ghalib}\n\n{hafez}")
    poet.editor.select(0, 0, 0)
    assert poet.settle().meter.pattern == "u--u--u--u-"
    families = [poet.page_row(number).letters.geometry.typeface.family for number in (0, 3, 6)]
    assert families == [NASKH, NASTALIQ, NASKH]
    assert weights(poet.page_row(6)) == RAMAL


def test_couplets_stand_apart(poet, hafez):
    poet.write(hafez)
    ys = [under(poet, number, 0).y() for number in range(4)]
    assert ys[1] - ys[0] == ys[3] - ys[2] < ys[2] - ys[1]


def test_a_row_with_a_separator_is_two_hemistichs_on_two_lines(poet, ferdowsi):
    text = "1\t" + ferdowsi.replace("\n", "\t")
    poem = poet.write(text)
    assert [line.text for line in poem.lines] == ferdowsi.split("\n")
    assert poet.text == text
    assert [mark.line for mark in poet.page_row(0).marks.marks] == [0] * 11 + [1] * 11
    assert poet.editor.scansion() == poem.lines[1]


def test_shift_space_types_a_half_space_and_shift_enter_a_row(poet, qtbot):
    poet.type("می")
    qtbot.keyClick(poet.editor, Qt.Key.Key_Space, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClick(poet.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert poet.text == f"می{ZWNJ}\n"


def test_a_click_on_the_marks_puts_the_caret_in_the_word_above(poet, hafez, qtbot):
    poet.write(hafez)
    qtbot.mouseClick(poet.editor.viewport(), Qt.MouseButton.LeftButton, pos=under(poet, 2, 6))
    assert poet.editor.caret() == (2, 6)


def test_shown_vowels_change_the_page_but_not_the_text(poet, hafez):
    poet.write(hafez)
    shown = poet.editor.viewport().grab().toImage()
    poet.pick("Vowels")
    assert poet.editor.viewport().grab().toImage() != shown
    assert poet.text == hafez
    assert not poet.editor.document().isUndoAvailable()


def test_vowels_are_copied(poet, hafez, ferdowsi):
    poem = poet.write(f"{hafez}\n\n{ferdowsi}")
    poet.pick("Copy with Vowels")
    poet.settle()
    copied = QApplication.clipboard().text()
    assert copied == "\n".join(line.diacritized for line in poem.lines) != ferdowsi


def test_vowels_are_written_from_a_fresh_scan_as_one_step(poet, hafez, ferdowsi):
    poet.write(hafez)
    poet.editor.insertPlainText("\n\n" + ferdowsi.replace("\n", " * "))
    plain = poet.text
    poet.editor.selectAll()
    poet.pick("Write Vowels In")
    poet.settle()
    assert all(line != strip_vowels(line) for line in poet.text.split("\n") if line)
    assert strip_vowels(poet.text) == plain
    poet.pick("Undo")
    assert poet.text == plain


def test_vowels_are_not_written_into_text_that_has_changed(poet, hafez):
    poet.write(hafez)
    poet.type("\nدور")
    poet.pick("Write Vowels In")
    poet.type(" گردون")
    poet.settle()
    assert poet.text == hafez + "\nدور گردون"
    assert "changed" in poet.window.statusBar().currentMessage()


def test_a_fresh_page_has_nothing_to_undo(poet):
    assert not poet.editor.document().isUndoAvailable()


def test_the_wheel_with_control_zooms(poet):
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.ControlModifier
    place, phase = QPointF(50, 50), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(place, place, QPoint(), QPoint(0, 120), *keys, phase, False)
    QApplication.sendEvent(poet.editor.viewport(), event)
    assert poet.page_row(0).letters.geometry.typeface.size == 29
    poet.pick("Usual Size")
    assert poet.page_row(0).letters.geometry.typeface.size == 26


def test_the_last_line_s_marks_stay_in_view_while_typing(poet, hafez):
    poet.write(hafez)
    for line in hafez.split("\n") * 2:
        poet.type("\n" + line[:3])
        marks = under(poet, *poet.editor.caret())
        assert marks.y() + 6 < poet.editor.viewport().height()


def test_only_poems_near_the_view_are_scanned(poet, ferdowsi):
    poet.paste(f"{ferdowsi}\n\n" * 33_000 + ferdowsi)
    assert poet.settle().meter.pattern == "u--u--u--u-"
    assert poet.editor.live.of_row(poet.editor.manuscript.rows[50_001]) is None
    poet.editor.select(50_001, 0, 0)
    assert all(line.sound for line in poet.settle().lines)


def test_lines_that_cannot_be_scanned_are_let_be(poet):
    poem = poet.write("Hello, <b>world</b>\n" + "سلام " * 200 + "\n123")
    assert [line.verdict for line in poem.lines] == ["unmetered"]
    assert not any(page_row.marks.marks for _, _, page_row in poet.editor.page_rows())


def test_the_rows_follow_the_document_through_any_edits(poet, hafez):
    poet.write(hafez)
    editor, dice = poet.editor, random.Random(0)
    pieces = ["", "\n", "\n\n", "دل ", "🌹", "\t", " * ", "\u2028", "ہے\nٹھ", "\u00a0", hafez]
    for step in range(300):
        cursor = editor.textCursor()
        cursor.setPosition(start := dice.randrange(editor.document().characterCount()))
        end = min(start + dice.choice((0, 0, 2, 60)), editor.document().characterCount() - 1)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        editor.setTextCursor(cursor)
        dice.choice([editor.undo, editor.redo, *[lambda: poet.paste(dice.choice(pieces))] * 4])()
        if step % 30 == 0:
            poet.settle()
        editor.viewport().repaint()
        assert editor.manuscript.text == poet.text


def test_only_a_deletion_is_taken_for_one(poet, hafez):
    poet.write(hafez)
    deletions = []
    poet.editor.deleting.connect(lambda: deletions.append(poet.editor.manuscript.text))
    poet.type(" ای دل")
    poet.editor.select(0, 0, 20)
    poet.editor.cut()
    assert deletions == [hafez + " ای دل"]
