import pytest
from corpus_support import damage
from PySide6.QtWidgets import QFileDialog, QLineEdit, QPushButton

from poetstudio.corpus.backups.automatic import automatic_backups
from poetstudio.corpus.backups.copies import backup
from poetstudio.corpus.database import open_database
from poetstudio.corpus.research.stats import totals
from poetstudio.gui.corpus.restoring import RestoreDialog
from poetstudio.notebook.drafts import Drafts


def restore_from(poet, path):
    poet.pick("Restore…")
    dialog = poet.window.findChild(RestoreDialog)
    next(each for each in dialog.findChildren(QPushButton) if "File" in each.text()).click()
    # It opens where an earlier test left it, and would also select a file of this name there.
    (files := dialog.findChild(QFileDialog)).setDirectory(str(path.parent))
    files.findChild(QLineEdit, "fileNameEdit").setText(path.name)
    files.accept()
    assert dialog.backups.currentItem().text() == path.name
    dialog.go.click()
    return poet.of_the_new_window()


@pytest.mark.parametrize("table", ["sqlite_master", "all", "drafts", "lines"])
def test_a_damaged_corpus_offers_its_automatic_backup(launch, corpus_file, hafez, table):
    poet = launch(corpus_file)
    poet.write(hafez)
    poet.window.close()
    if table == "sqlite_master":
        corpus_file.write_bytes(b"rubbish" * 999)
    elif table == "all":
        corpus_file.write_bytes(b"")
    else:
        damage(corpus_file, table)
    backups = automatic_backups(corpus_file)
    poet = launch(corpus_file)
    poet.editor.clear()  # or the window would ask where to save the examples
    poet.until(lambda: poet.window.findChild(RestoreDialog))
    dialog = poet.window.findChild(RestoreDialog)
    assert str(corpus_file) in dialog.trouble.text()
    dialog.go.click()
    poet = poet.of_the_new_window()
    assert "imported again" in poet.complaint()
    assert (poet.text, poet.window.notice.isVisible()) == (hafez, False)
    assert automatic_backups(corpus_file) == backups


def test_the_menu_restores_a_file_and_the_page_keeps_its_text(launch, corpus_file, tmp_path, hafez):
    with open_database(corpus_file) as db:
        Drafts(db).create("دل")
        backup(db, tmp_path / "copy.db")
    poet = launch(tmp_path / "new.db")
    poet.write(hafez)
    poet.window.corpus.window()
    poet.pick("Meter Guide")
    poet = restore_from(poet, tmp_path / "copy.db")
    assert "Poems: 4" in poet.complaint()
    assert poet.text == hafez
    with open_database(tmp_path / "new.db") as db:
        assert totals(db)["poems"] == 4 and "دل" in [draft.text for draft in Drafts(db).recent()]


def test_a_file_that_is_no_backup_changes_nothing(launch, corpus_file, tmp_path, hafez):
    poet = launch(corpus_file)
    poet.write(hafez)
    poet = restore_from(poet, tmp_path / "rows.jsonl")
    assert "is no backup" in poet.complaint()
    assert (poet.text, list(tmp_path.glob("*before-restore*"))) == (hafez, [])
