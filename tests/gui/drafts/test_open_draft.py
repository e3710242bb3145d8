import os
import sqlite3
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox
from systems import posix_only

from poetstudio.corpus.backups.copies import backup
from poetstudio.corpus.database import open_database
from poetstudio.gui.drafts.open_draft import MAX_FILE
from poetstudio.gui.drafts.versions_dialog import VersionsDialog
from poetstudio.notebook.drafts import Drafts

Button = QMessageBox.StandardButton

# Types a letter every 20 ms for ever, and reports each with its time.
TYPIST = """
import sys, time
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from poetstudio.gui.app import start

window = start(Path(sys.argv[1]))
window.open_draft.new()

def press():
    window.editor.insertPlainText("توانا بود\\n"[len(window.editor.manuscript.text) % 10])
    print(time.monotonic(), flush=True)

timer = QTimer(interval=20)
timer.timeout.connect(press)
timer.start()
QApplication.exec()
"""


def save_as(monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "exec", lambda dialog: dialog.selectFile(str(path)) or 1)


def answer(monkeypatch, button):
    monkeypatch.setattr(QMessageBox, "exec", lambda box: button)


def stored(path):
    with open_database(path) as db:
        return [draft.text for draft in Drafts(db).recent()]


def test_a_file_is_opened_and_saved_unchanged(poet, tmp_path, monkeypatch):
    text = "1\tدل\u00a0می\u200cرود ز دستم * صاحب‌دلان خدا را \n\n  Hafez\u2028🌹\n"
    source, copy = tmp_path / "hafez.txt", tmp_path / "copy.txt"
    source.write_bytes(text.encode())
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(source), ""))
    save_as(monkeypatch, copy.with_suffix(""))
    poet.pick("Open…")
    assert len(poet.settle().lines) == 1
    assert not poet.window.isWindowModified()
    poet.pick("Save As…")
    assert copy.read_bytes() == source.read_bytes()
    poet.type("و")
    assert poet.window.isWindowModified()
    poet.pick("Save")
    assert copy.read_bytes().decode() == "و" + text
    assert not poet.window.isWindowModified()


def test_a_windows_file_is_read(poet, tmp_path, hafez):
    (tmp_path / "a.txt").write_bytes(hafez.replace("\n", "\r\n").encode("utf-16"))
    poet.window.open_draft.open_file(tmp_path / "a.txt")
    assert poet.text == hafez


@pytest.mark.parametrize(
    ("size", "reason"), [(None, "cannot be opened"), (99, "not a text"), (MAX_FILE + 1, "20 MB")]
)
def test_a_file_that_cannot_be_opened_leaves_the_text_alone(poet, tmp_path, size, reason):
    path = tmp_path / "a.txt"
    if size:
        path.write_bytes(bytes(size))
    poet.type("دل")
    poet.window.open_draft.open_file(path)
    assert reason in poet.complaint()
    assert poet.text == "دل"


def test_a_failed_save_says_so_and_loses_nothing(poet, tmp_path):
    poet.type("دل")
    assert not poet.window.open_draft.save_to(tmp_path / "missing" / "a.txt")
    assert "could not be saved" in poet.complaint()
    assert poet.text == "دل"
    assert poet.window.open_draft.path is None


def test_a_save_that_runs_out_of_room_names_the_cause_and_keeps_the_old_file(
    poet, tmp_path, small_disk
):
    (path := tmp_path / "a.txt").write_text("old")
    poet.write("دل من\n" * 5000)
    with small_disk(1000):
        saved = poet.window.open_draft.save_to(path)
    assert (saved, path.read_text()) == (False, "old")
    assert "too large" in poet.complaint()


def test_a_file_changed_by_another_program_is_not_overwritten_unasked(poet, tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    poet.type("دل")
    poet.window.open_draft.save_to(path)
    path.write_text("theirs")
    os.utime(path, (1, 1))
    answer(monkeypatch, Button.Cancel)
    poet.pick("Save")
    assert path.read_text() == "theirs"
    answer(monkeypatch, Button.Save)
    poet.pick("Save")
    assert path.read_text(encoding="utf-8") == "دل"


def test_a_file_opened_again_has_its_lock(poet, tmp_path, ferdowsi):
    meter = poet.write(ferdowsi).meter
    poet.pick("Lock or Unlock the Meter")
    poet.window.open_draft.save_to(tmp_path / "a.txt")
    poet.pick("New")
    assert poet.editor.poem().choices.meter is None
    poet.window.open_draft.open_file(tmp_path / "a.txt")
    assert poet.editor.poem().choices.meter is meter
    assert stored(poet.window.context.db_path) == [ferdowsi]


def test_the_next_start_restores_text_and_caret(start, hafez):
    poet = start()
    poet.window.open_draft.open_text(hafez, "Joseph")
    poet.editor.select(2, 5, 5)
    poet.window.close()
    poet = start()
    assert (poet.text, poet.editor.caret()) == (hafez, (2, 5))
    assert poet.window.windowTitle().startswith("Joseph")


def test_two_windows_on_one_draft_keep_both_texts(start):
    first = start()
    first.type("دل")
    first.window.open_draft.autosave.flush()
    second = start()
    first.type(" من")
    second.type(" تو")
    first.window.close()
    second.window.close()
    assert sorted(stored(first.window.context.db_path)) == ["دل تو", "دل من"]


def test_typing_goes_on_while_the_database_is_locked_and_is_kept_after(poet, ferdowsi):
    other = sqlite3.connect(poet.window.context.db_path)
    other.execute("BEGIN IMMEDIATE")
    poet.type(ferdowsi)
    poet.until(poet.window.notice.isVisible)
    assert "locked" in poet.window.notice.text()
    other.close()
    poet.until(poet.window.notice.isHidden)
    assert stored(poet.window.context.db_path) == [ferdowsi]


def test_a_damaged_database_is_reported_untouched_and_costs_no_text(start, tmp_path, monkeypatch):
    db = tmp_path / "damaged.db"
    db.write_bytes(b"not a database" * 100)
    poet = start(db)
    poet.until(poet.window.notice.isVisible)
    assert "not an SQLite file" in poet.window.notice.text()
    poet.type("دل")
    answer(monkeypatch, Button.Cancel)
    poet.pick("New")
    assert not poet.window.close()
    assert poet.text == "دل"
    answer(monkeypatch, Button.Save)
    save_as(monkeypatch, tmp_path / "a.txt")
    assert poet.window.close()
    assert (tmp_path / "a.txt").read_text(encoding="utf-8") == "دل"
    assert db.read_bytes() == b"not a database" * 100


def test_a_kill_in_the_middle_of_typing_loses_two_seconds_at_most(start, tmp_path):
    db, times = tmp_path / "killed.db", []
    with subprocess.Popen([sys.executable, "-c", TYPIST, db], stdout=subprocess.PIPE) as typist:
        try:
            while not times or times[-1] - times[0] < 4:
                times.append(float(typist.stdout.readline()))
        finally:
            typist.kill()
        times += map(float, typist.stdout)
    restored = start(db).text
    assert ("توانا بود\n" * len(times)).startswith(restored)
    assert len(restored) >= sum(time <= times[-1] - 2 for time in times) > 0


@pytest.mark.parametrize(
    "name",
    ["poet.db", "poet.db-wal", pytest.param("link.txt", marks=posix_only), "other.db", "backup.db"],
)
def test_save_never_writes_over_a_corpus(poet, tmp_path, ferdowsi, name):
    poet.type(ferdowsi)
    poet.window.open_draft.autosave.flush()
    if name == "link.txt":
        (tmp_path / name).symlink_to(poet.window.context.db_path)
    with open_database(tmp_path / "other.db") as other:
        backup(other, tmp_path / "backup.db")
    assert not poet.window.open_draft.save_to(tmp_path / name)
    assert "Choose another name" in poet.complaint()
    assert ferdowsi.encode() != (tmp_path / name).read_bytes()
    assert stored(poet.window.context.db_path) == [ferdowsi]


def test_a_poem_that_one_key_replaced_comes_back_after_a_restart(start, hafez):
    poet = start()
    poet.paste(hafez)  # and no pause, in which it would be saved
    poet.editor.selectAll()
    poet.type("د")
    poet.window.close()
    poet = start()
    poet.pick("Earlier Versions…")
    dialog = poet.window.findChild(VersionsDialog)
    assert "large deletion" in dialog.list.currentItem().text()
    assert set(hafez.split("\n")) < set(dialog.page.toPlainText().split("\n"))
    assert poet.text == "د"
    dialog.accept()
    assert poet.text == hafez
    autosave = poet.window.open_draft.autosave
    assert autosave.read_version(autosave.versions()[0])[0] == "د"
    poet.editor.undo()
    assert poet.text == "د"


def test_an_emptied_draft_can_be_found_and_its_version_has_its_lock(poet, ferdowsi):
    meter = poet.write(ferdowsi).meter
    poet.pick("Lock or Unlock the Meter")
    poet.editor.selectAll()
    poet.editor.cut()
    poet.pick("New")
    poet.pick("Earlier Versions…")
    assert "no earlier versions" in poet.window.statusBar().currentMessage()
    poet.pick("Your Poems")
    notebook = poet.window.docks["notebook"].widget()
    poet.until(notebook.list.count)
    notebook.list.opened.emit(notebook.list.ids[0])
    poet.pick("Earlier Versions…")
    poet.window.findChild(VersionsDialog).accept()
    assert (poet.text, poet.editor.poem().choices.meter) == (ferdowsi, meter)


@pytest.mark.parametrize(
    ("typed", "theirs", "shown", "notice"),
    [
        ("", "جان", "جان", "as it is now"),
        (" من", "جان", "دل من", "your text from before"),
        ("", None, "دل", "no longer there"),
        ("", "دل", "دل", ""),
    ],
)
def test_a_restart_tells_of_a_file_that_changed(start, tmp_path, typed, theirs, shown, notice):
    poet = start()
    poet.type("دل")
    poet.window.open_draft.save_to(path := tmp_path / "a.txt")
    poet.type(typed)
    poet.window.close()
    path.unlink()
    if theirs:
        path.write_text(theirs, encoding="utf-8")
        os.utime(path, (1, 1))
    poet = start()
    assert (poet.text, poet.window.notice.isVisible()) == (shown, bool(notice))
    assert notice in poet.window.notice.text()
    assert "دل" + typed in stored(poet.window.context.db_path)


def test_coming_back_to_the_window_tells_of_it_too(start, tmp_path):
    poet = start()
    poet.type("دل")
    poet.window.open_draft.save_to(path := tmp_path / "a.txt")
    other = start(tmp_path / "other.db")
    other.until(other.window.isActiveWindow)
    path.write_text("جان", encoding="utf-8")
    os.utime(path, (1, 1))
    poet.window.activateWindow()
    poet.until(poet.window.notice.isVisible)
    assert poet.text == "دل"
