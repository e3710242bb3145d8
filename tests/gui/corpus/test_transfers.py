import json

from corpus_support import KUZE, NEY, YUSUF, ganjoor_export, many_rows, serving, write_rows
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QPushButton

from poetstudio.corpus.database import open_database
from poetstudio.corpus.research.stats import totals


def drop(scholar, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    held = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    scholar.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *held))
    return scholar.dialog()


def test_a_dropped_file_is_previewed_imported_and_scanned(newcomer, tmp_path):
    assert newcomer.window.welcome.isVisible()
    (path := tmp_path / "-a.txt").write_text(f"{NEY[0]} {NEY[1]}\n{NEY[2]} {NEY[3]}", "utf-8")
    dialog = drop(newcomer, path)
    assert dialog.summary.text() == "Poems: 1. Lines: 4."
    assert NEY[1] in dialog.page.toPlainText().split("\n")
    dialog.poet.setText("مولوی")
    dialog.accept()
    assert newcomer.found() == [NEY[0]]
    assert newcomer.window.results.hit.poet == "مولوی" and newcomer.window.results.hit.meter == "6"
    assert not newcomer.window.welcome.isVisible()


def test_a_bad_file_is_named_in_the_preview(newcomer, tmp_path):
    (path := tmp_path / "a.jsonl").write_text("{")
    dialog = drop(newcomer, path)
    assert "a.jsonl has broken JSON" in dialog.trouble.text() and not dialog.go.isEnabled()


def test_a_fault_beyond_the_preview_is_named_too(newcomer, tmp_path):
    drop(newcomer, write_rows(tmp_path / "a.jsonl", [*many_rows(30), {"lines": 1}])).accept()
    assert "line 31" in newcomer.dialog().text()
    assert newcomer.window.welcome.isVisible()


def test_a_cancelled_import_leaves_nothing(newcomer, tmp_path):
    drop(newcomer, write_rows(tmp_path / "a.jsonl", many_rows(4000))).accept()
    newcomer.poet.until(lambda: "Importing" in newcomer.window.background.doing.text())
    newcomer.window.background.stop.click()
    newcomer.settle()
    with open_database(newcomer.poet.window.context.db_path) as db:
        assert db["lines"].count == 0


def test_an_empty_corpus_offers_ganjoor(newcomer):
    newcomer.window.welcome.findChild(QPushButton).click()
    with serving(ganjoor_export()) as server:
        dialog = newcomer.dialog()
        dialog.address.setText(server.url)
        assert not server.asked
        dialog.fetch.click()
        newcomer.settle()
        dialog.search.setText("خيام")
        assert [dialog.poets.item(row).isHidden() for row in range(3)] == [True, False, True]
        dialog.poets.item(1).setCheckState(Qt.CheckState.Checked)
        dialog.go.click()
        assert newcomer.found() == [KUZE[0]]


def test_the_selection_is_exported_and_all_is_backed_up(scholar, tmp_path):
    scholar.window.filters.radif.setText("غم مخور")
    scholar.search("غم")
    scholar.pick("Export the Selection…")
    scholar.choose_file(tmp_path / "out.jsonl")
    scholar.poet.pick("Back Up…")
    scholar.choose_file(tmp_path / "copy")
    scholar.settle()
    assert json.loads((tmp_path / "out.jsonl").read_text("utf-8"))["lines"][0] == YUSUF[0]
    with open_database(tmp_path / "copy.db") as db:
        assert totals(db)["poems"] == 4


def test_a_poem_is_saved_as_pdf(scholar, tmp_path):
    scholar.pick("Save As…")
    scholar.choose_file(tmp_path / "poem")
    dialog = scholar.dialog()
    dialog.form.boxes["paper"].setCurrentText("A5")
    dialog.accept()
    scholar.settle()
    (page,) = PdfReader(tmp_path / "poem.pdf").pages
    assert round(page.mediabox.height) == 595 and YUSUF[0] in page.extract_text()
