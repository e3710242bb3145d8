import pytest
from corpus_support import BROKEN, KUZE, NEY, YUSUF, many_rows, write_rows
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from poetstudio.corpus.annotations.annotating import annotate
from poetstudio.corpus.database import open_database
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.own_words.editing import add_word
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.poem import Annotation
from poetstudio.prosody.reading.own_words import OwnWord

Key, Held = Qt.Key, Qt.KeyboardModifier


def test_a_search_opens_its_first_hit(scholar):
    assert scholar.search("حكايت مي كند") == [NEY[1]]
    assert (scholar.view.line, scholar.view.selected) == (1, "حکایت می‌کند")
    assert (
        "source" in scholar.poem_panel.labels.text()
        and "scanner" in scholar.poem_panel.labels.text()
    )


def test_the_shelf_and_the_filters_narrow_the_list(scholar):
    filters = scholar.window.filters
    assert len(scholar.found()) == 4
    filters.tree.setCurrentItem(filters.tree.topLevelItem(1).child(0).child(0))
    assert scholar.found() == [YUSUF[0]]
    filters.verdict.setCurrentIndex(filters.verdict.findData("broken"))
    assert scholar.found() == [BROKEN]
    filters.pattern.setText("?")
    assert scholar.found() == []
    assert "A pattern is" in scholar.window.count.text()


def test_more_hits_come_on_scrolling(sit_down, scanner, tmp_path):
    with open_database(path := tmp_path / "many.db") as db:
        import_files(db, [write_rows(tmp_path / "a.jsonl", many_rows(14))], scanner)
        CorpusScanner(db).scan_pending()
    scholar = sit_down(path)
    assert len(scholar.search("یوسف")) == 50
    scholar.window.results.scrollToBottom()
    assert len(scholar.found()) == 70


def test_poems_in_the_editors_meter_and_rhyme(scholar):
    scholar.poet.write("\n".join(YUSUF[:2]))
    scholar.poet.pick("Poems in This Meter and Rhyme")
    assert scholar.found() == [YUSUF[0]]
    scholar.pick("Open a Copy in the Editor")
    assert BROKEN in scholar.poet.text


def test_keys_pick_lines_words_and_syllables(scholar):
    scholar.search("قافله")
    for key, held, selected in (
        (Key.Key_Down, Held.NoModifier, ""),
        (Key.Key_Left, Held.NoModifier, "دریاب"),
        (Key.Key_Left, Held.ShiftModifier, "دریاب دمی"),
        (Key.Key_Left, Held.AltModifier, "در"),
        (Key.Key_Left, Held.AltModifier, "یاب"),
    ):
        QTest.keyClick(scholar.view, key, held)
        assert (scholar.view.line, scholar.view.selected) == (1, selected)


def test_a_click_picks_a_word(scholar):
    scholar.search("ساقی")
    QTest.mouseClick(scholar.view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(5, 25))
    assert (scholar.view.line, scholar.view.selected) == (1, "گذرد")


def test_a_variant_needs_its_witness_and_is_scanned(scholar):
    scholar.search("ساقی")
    scholar.pick("Variant Reading…")
    dialog = scholar.dialog()
    dialog.value.setText("ای ساقی")
    dialog.accept()
    assert dialog.isVisible() and "witness" in dialog.trouble.text()
    dialog.witness.setText("<i>Bodleian</i>")
    dialog.accept()
    scholar.settle()
    details = scholar.poem_panel.details.toPlainText()
    assert "<i>Bodleian</i>" in details and f"ای {KUZE[2]}" in details and "Breaks" in details


def test_a_weight_and_a_meter_are_corrected(scholar):
    scholar.search("جدایی")
    QTest.keyClick(scholar.view, Key.Key_Left, Held.AltModifier)
    scholar.pick("Syllable's Weight…")
    dialog = scholar.dialog()
    assert dialog.weight.currentData() == "u"
    dialog.weight.setCurrentIndex(1)
    dialog.accept()
    scholar.pick("Poem's Meter…")
    scholar.dialog().accept()
    scholar.settle()
    assert scholar.poem_panel.analysis.lines[1].pattern == "-----u---u-"
    assert "unsigned" in scholar.poem_panel.labels.text()


def test_an_own_word_rescans_the_poem_in_view_whose_guesses_are_named(scholar):
    scholar.poem_panel.add(1, Annotation("emendation", "ژوپلا", 4, 3, 7))
    scholar.settle()
    scholar.view.select((4, 0))
    assert "ژوپلا is not in the dictionary" in scholar.poem_panel.details.toPlainText()
    with open_database(scholar.poet.window.context.db_path) as db:
        add_word(db, OwnWord("چمن", "chomon"))
    scholar.poet.window.context.follow_own_words()
    scholar.poet.until(lambda: "čomon" in scholar.poem_panel.analysis.lines[4].phonemes)


def test_a_remembered_word_reaches_the_editor_now_and_at_the_next_start(
    scholar, sit_down, corpus_file
):
    scholar.search("ساقی غم")
    scholar.view.select((2, 5), (2, 7))
    scholar.pick("Word's Vowels…")
    dialog = scholar.dialog()
    assert dialog.value.text().startswith("غَم")
    dialog.value.setText("غُم")
    dialog.remember.setChecked(True)
    dialog.accept()
    scholar.settle()
    for poet in (scholar.poet, sit_down(corpus_file).poet):
        assert "qom" in poet.write("\n".join(YUSUF[:2])).lines[0].phonemes


def test_the_review_queue_is_worked_from_the_keyboard(scholar):
    def press(key, held=Held.NoModifier):
        scholar.window.activateWindow()
        queue.setFocus()
        scholar.poet.until(queue.hasFocus)
        QTest.keyClick(queue, key, held)
        scholar.settle()
        return [hit.text for hit in queue.found.hits]

    queue = scholar.window.review.list
    scholar.pick("Review Queue")
    scholar.settle()
    assert press(Key.Key_Return) == []
    assert scholar.window.statusBar().currentMessage().startswith("Added")
    assert press(Key.Key_Z, Held.ControlModifier) == [NEY[0]]
    assert press(Key.Key_Space) == []
    assert press(Key.Key_Z, Held.ControlModifier) == [NEY[0]]
    scholar.window.review.queue.setCurrentIndex(1)
    scholar.settle()
    assert press(Key.Key_Return)[0] == BROKEN
    dialog = scholar.dialog()
    assert dialog.value.text() == scholar.view.selected != ""
    dialog.reject()
    scholar.view.select((3, 0))
    press(Key.Key_Return)
    scholar.dialog().value.setText(YUSUF[3])
    scholar.dialog().accept()
    scholar.settle()
    assert BROKEN not in [hit.text for hit in queue.found.hits]


def test_two_windows_keep_each_others_notes(scholar, sit_down, corpus_file):
    other = sit_down(corpus_file)
    for person, note in ((scholar, "one"), (other, "two")):
        person.pick("Note on the Poem…")
        person.dialog().note.setPlainText(note)
    for person in (scholar, other):
        person.dialog().accept()
        person.settle()
    assert [note.value for note in other.poem_panel.analysis.poem.annotations] == ["one", "two"]


def test_a_chart_has_its_table(scholar, tmp_path):
    scholar.pick("Charts")
    charts = scholar.dialog()
    assert charts.chart.groups["خیام"] == {"fa:rubai": 1}
    assert charts.table.view.found.rows[0].cells["poet"] == "حافظ"
    charts.facet.setCurrentIndex(1)
    scholar.settle()
    assert charts.table.total == len(charts.counts) > 0
    assert "fa:rubai" not in charts.chart.values and not charts.grab().isNull()


@pytest.mark.parametrize(("script", "width"), [("naskh", 300), ("nastaliq", 900)])
def test_the_poem_is_drawn_in_the_editors_look(scholar, script, width):
    before = scholar.view.grab().toImage()
    scholar.poet.window.context.prefer(script=script, theme="dark")
    scholar.view.resize(width, 400)
    after = scholar.view.grab().toImage()
    assert after.pixelColor(2, 2).lightness() < 60 < before.pixelColor(2, 2).lightness()


def test_a_note_that_cannot_be_stored_stays_in_its_dialog(scholar, small_disk):
    scholar.pick("Note on the Poem…")
    (dialog := scholar.dialog()).note.setPlainText(note := "یادداشت " * 9000)
    with small_disk(4096):
        dialog.accept()
        scholar.settle()
    assert dialog.isVisible() and "full" in dialog.trouble.text()
    dialog.accept()
    scholar.settle()
    assert [(a.value, a.author) for a in scholar.poem_panel.analysis.poem.annotations] == [
        (note, "")
    ]


@pytest.mark.parametrize(("key", "word"), [(Key.Key_Return, "آن"), (Key.Key_Space, "از")])
def test_a_difference_is_settled_in_the_queue(sit_down, corpus_file, scanner, tmp_path, key, word):
    theirs = {
        "kind": "emendation",
        "value": "آن",
        "line": 0,
        "start": 5,
        "end": 8,
        "author": "Mina",
    }
    with open_database(corpus_file) as db:
        annotate(db, 2, Annotation("emendation", "از", 0, 5, 8), "")
        path = write_rows(tmp_path / "hers.jsonl", [{"lines": NEY, "annotations": [theirs]}])
        import_files(db, [path], scanner)
        CorpusScanner(db).scan_pending()
    scholar = sit_down(corpus_file)
    scholar.pick("Review Queue")
    scholar.settle()
    review = scholar.window.review
    review.queue.setCurrentIndex(review.queue.findData("differences"))
    scholar.settle()
    assert scholar.poem_panel.history.item(1).text().startswith("Waiting")
    scholar.poet.until(review.list.hasFocus)
    QTest.keyClick(review.list, key)
    scholar.settle()
    assert review.list.found.hits == []
    with open_database(corpus_file) as db:
        assert [annotation.value for annotation in load_poem(db, 2).annotations] == [word]
