"""Titles, stanzas and the edges of poems, in the real window."""

from corpus_support import CASES
from PySide6.QtCore import Qt
from verse import HAFEZ, IQBAL, SAADI

from poetstudio.gui.compose.insertion_point import InsertionPoint

SPACED = "\n\n".join("\n".join(HAFEZ[at : at + 2]) for at in (0, 2, 4))


def roles(poet):
    return [row.role for row in poet.editor.manuscript.rows]


def poems(poet):
    manuscript = poet.editor.manuscript
    return [list(poem.lines) for poem in manuscript.poems_in(range(len(manuscript.rows)))]


def test_a_title_a_translation_and_a_date_are_not_verse(poet, qtbot):
    poet.paste("\n".join(["غزل برای مادرم", *HAFEZ[:2], "They knocked.", *HAFEZ[2:4], "دی ۱۴۰۵"]))
    scanned = poet.settle()
    assert roles(poet) == ["title", "verse", "verse", "translation", "verse", "verse", "date"]
    assert (scanned.form, [line.verdict for line in scanned.lines]) == ("ghazal", ["fits"] * 4)
    assert [bool(poet.page_row(at).marks.marks) for at in (0, 1, 3, 6)] == [0, 1, 0, 0]
    latin = poet.page_row(3).letters
    assert latin.place(0)[1] < latin.place(12)[1] < latin.place(13)[1]
    poet.editor.select(3, 4, 4)
    qtbot.keyClick(poet.editor, Qt.Key.Key_Right)
    assert poet.editor.caret() == (3, 5)
    poet.editor.select(4, 4, 4)
    qtbot.keyClick(poet.editor, Qt.Key.Key_Right)
    assert poet.editor.caret() == (4, 3)


def test_a_wrong_rhyme_is_marked_across_blank_lines(poet):
    scanned = poet.write(SPACED.replace("دیوانه زدند", "بیچاره زدند"))
    assert [fault.kind for fault in scanned.lines[5].rhyme_faults] == ["no-rhyme"]
    assert "rhyme-fault" in {flag.kind for flag in poet.page_row(7).notation.flags}


def test_no_edge_moves_while_a_couplet_is_typed(poet):
    poet.write(f"شب قدر\n{SPACED}")
    poet.type("\n\n")
    for piece in ("ج", HAFEZ[6][1:] + "\n", HAFEZ[7][:9], HAFEZ[7][9:]):
        poet.type(piece)
        assert len(poems(poet)) == 1
        poet.settle()
        assert (len(poems(poet)), set(roles(poet)[1:])) == (1, {"verse"})
    assert poems(poet) == [HAFEZ]


def test_a_couplet_of_another_poem_is_parted_once_it_is_left(poet):
    poet.write(SPACED)
    poet.type("\n\n" + "\n".join(SAADI[:2]))
    assert poet.settle().lines[-1].verdict == "broken"
    poet.editor.select(0, 0, 0)
    poet.settle()
    assert poems(poet) == [HAFEZ[:6], SAADI[:2]]


def test_a_second_couplet_joins_the_first_when_it_rhymes(poet):
    poet.type(f"{HAFEZ[0]}\n{HAFEZ[1]}\n\n{HAFEZ[2]}\n{HAFEZ[3]}")
    assert poet.settle().form == "ghazal"


def test_the_poet_joins_and_parts(poet, start):
    poet.write(f"{SPACED}\n\n\n{SAADI[0]}\n{SAADI[1]}")
    poet.pick("Join to the Poem Above")
    assert poet.settle().lines[-1].verdict == "broken"
    poet.editor.select(3, 0, 0)
    poet.pick("Begin a New Poem Here")
    poet.settle()
    wanted = [HAFEZ[:2], HAFEZ[2:6] + SAADI[:2]]
    assert (poems(poet), poet.text.count("\n\n\n")) == (wanted, 1)
    poet.window.close()
    (again := start()).settle()
    assert poems(again) == wanted


def test_the_poet_says_what_a_line_is_and_undo_keeps_it(poet):
    poet.write("\n".join(["شب قدر", *HAFEZ[:4]]))
    poet.editor.select(0, 0, 0)
    poet.pick("Verse")
    assert len(poet.settle().lines) == 5
    poet.pick("Dedication")
    poet.editor.select(0, 0, 6)
    poet.editor.cut()
    poet.editor.undo()
    assert (len(poet.settle().lines), roles(poet)[0]) == (4, "dedication")


def test_a_musaddas_is_set_in_a_stanza_of_six(poet):
    poet.write("\n".join(IQBAL))
    tops = [top for _, top, _ in poet.editor.page_rows()]
    assert (poet.editor.poem().stanza, tops[3] - tops[2]) == (6, tops[2] - tops[1])


def test_a_suggestion_goes_above_the_date_and_keeps_the_spacing(poet):
    poet.write(f"{SPACED}\nدی ۱۴۰۵")
    InsertionPoint(poet.editor).write(HAFEZ[6], after=True)
    assert poet.text == f"{SPACED}\n\n{HAFEZ[6]}\nدی ۱۴۰۵"


def test_open_takes_a_word_file_and_save_leaves_it_alone(poet, tmp_path):
    (path := tmp_path / "a.docx").write_bytes(saved := (CASES / "footnote.docx").read_bytes())
    assert poet.window.open_draft.open_file(path)
    assert all(line.sound for line in poet.settle().lines)
    assert (poet.window.open_draft.path, roles(poet)[-1]) == (None, "note")
    assert not poet.window.open_draft.save_to(path)
    assert ".txt" in poet.complaint()
    assert path.read_bytes() == saved
