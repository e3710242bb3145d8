import pytest
from corpus_support import KUZE, NEY, YUSUF, write_rows
from edition_support import COPY, SAQI, divan, text_of, write_witness
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from poetstudio import Corpus
from poetstudio.corpus.annotations.annotating import annotate
from poetstudio.documents.poem import Annotation
from poetstudio.gui.corpus.witness_table import verdicts


@pytest.fixture
def path(tmp_path):
    with divan(tmp_path / "divan.db") as corpus:
        corpus.scan()
        return corpus.path


def test_an_editor_collates_a_book_and_takes_readings_by_key(sit_down, path):
    editor, folder = sit_down(path), path.parent
    editor.pick("Collate a Witness…")
    editor.choose_file(write_witness(folder / "b.txt", YUSUF, COPY, KUZE))
    dialog = editor.dialog()
    dialog.accept()
    assert "needs a siglum" in dialog.trouble.text()
    dialog.form.siglum.setText("ب")
    dialog.form.description.setText("ایاصوفیه")
    dialog.accept()
    box = editor.dialog()
    assert "Only in the witness: 1 poem" in box.text()
    box.accept()
    window, table = editor.window.witnesses, editor.window.witnesses.table
    assert window.isVisible() and KUZE[0] in window.remark.text()
    assert verdicts(table.row.cells["ب"]) == "Fits the meter · rhymes"
    one = QKeyEvent(QKeyEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, "۱")
    QApplication.sendEvent(table, one)
    QTest.keyClick(table, Qt.Key.Key_Down)
    editor.settle()
    assert editor.view.texts[3] == COPY[3]
    assert verdicts(table.row.cells["ب"]) == "Breaks the meter" and "ب" in window.faults.text()
    QTest.keyClick(table, Qt.Key.Key_1)
    editor.settle()
    editor.pick("Undo My Last Step")
    editor.settle()
    assert editor.view.texts == [*SAQI[:3], COPY[3], *SAQI[4:]]
    editor.poem_panel.offer(window, "", window.shown.poem, Annotation("emendation", "", 0, 4, 4))
    editor.dialog().value.setText("هان")
    editor.dialog().accept()
    editor.settle()
    assert editor.view.texts[0].startswith("الا هان یا")
    window.stepped.emit(1)
    editor.settle()
    assert (window.shown.poem.id, window.shown.places) == (2, [])

    editor.pick("Register of Witnesses…")
    register = editor.dialog()
    register.form.siglum.setText("ب")
    register.form.date.setText("۸۱۳")
    register.accept()
    editor.settle()
    assert [register.list.topLevelItem(0).text(at) for at in range(4)] == [
        "ب",
        "ایاصوفیه",
        "۸۱۳",
        "2",
    ]
    register.reject()
    with Corpus(path) as corpus:
        assert text_of(corpus, "ب") == [YUSUF, COPY, KUZE]


def test_a_colleagues_file_opens_the_differences(sit_down, path, tmp_path):
    with Corpus(path) as corpus:
        annotate(corpus.db, 3, Annotation("meter", "6"), "Omid")
        annotate(corpus.db, 1, Annotation("note", "mine"), "Omid")
    editor, hers = sit_down(path), {"kind": "meter", "value": "8", "author": "Mina"}
    window = editor.window
    window.jobs.run(
        "import", str(write_rows(tmp_path / "a.jsonl", [{"lines": NEY, "annotations": [hers]}]))
    )
    editor.dialog().accept()
    assert window.tabs.currentWidget() is window.review and len(window.review.list.found.hits) == 1
    assert "agree on 0 of 1 meters" in window.review.agreement.text()
    window.filters.annotator.setCurrentIndex(1)
    window.tabs.setCurrentIndex(0)
    assert (editor.found(), editor.poem_panel.history.count()) == (NEY[:1], 1)
