import os
import shutil
import subprocess
import sys
from itertools import count

import pytest
from click.testing import CliRunner
from corpus_support import damage
from systems import posix_only

from poetstudio.cli import main
from poetstudio.corpus.backups.copies import backup, restore
from poetstudio.corpus.database import check_sound, open_database, path_of
from poetstudio.corpus.research.stats import totals
from poetstudio.errors import InputError
from poetstudio.notebook.drafts import Drafts

CRASH = """
import os, sys
from pathlib import Path
from poetstudio.corpus.database import open_database
from poetstudio.notebook.drafts import Drafts
drafts = Drafts(open_database(Path(sys.argv[1])))
for number in range(20):
    drafts.create("later " * 500)
os._exit(1)
"""

# It dies just before its nth change to the names in a folder.
KILLED_RESTORE = """
import os, sys
from pathlib import Path
from poetstudio.corpus.backups.copies import restore
left, has_links = int(sys.argv[3]), sys.argv[4] == "True"
def watch(event, _):
    global left
    if event == "os.link" and not has_links:
        raise PermissionError
    if event in ("os.rename", "os.link", "os.remove") and (left := left - 1) < 0:
        os._exit(9)
sys.addaudithook(watch)
restore(Path(sys.argv[1]), Path(sys.argv[2]))
"""


def drafts_in(path):
    with open_database(path, "read") as db:
        check_sound(db, path)
        return [draft.text[:5] for draft in Drafts(db).recent()]


@pytest.fixture
def corpus(filled, tmp_path):
    """A closed corpus with a draft, and its backup as `copy.db`."""
    Drafts(filled).create("دل")
    backup(filled, tmp_path / "copy.db")
    path = path_of(filled)
    filled.close()
    return path


@pytest.fixture
def crashed(corpus):
    subprocess.run([sys.executable, "-c", CRASH, corpus], check=False)
    assert corpus.with_suffix(".db-wal").stat().st_size
    return corpus


def test_a_backup_holds_drafts_and_poems(corpus, tmp_path):
    with open_database(tmp_path / "copy.db") as copy, open_database(corpus) as db:
        assert totals(copy) == totals(db)
        assert Drafts(copy).recent()[0].text == "دل"


def test_a_restore_after_a_crash_keeps_both_files_sound(crashed, tmp_path):
    before = (copy := tmp_path / "copy.db").read_bytes()
    restored = restore(copy, crashed)
    assert restored[:3] == (1, 4, 0)
    assert drafts_in(crashed) == ["دل"]
    assert drafts_in(restored.aside) == ["later"] * 20 + ["دل"]
    assert (copy.read_bytes(), list(tmp_path.glob("copy.db?*"))) == (before, [])


@pytest.mark.parametrize("has_links", [True, False])
def test_a_restore_that_is_killed_leaves_one_whole_corpus_in_place(crashed, tmp_path, has_links):
    old, new, seen = ["later"] * 20 + ["دل"], ["دل"], []
    for steps in count():
        (folder := tmp_path / str(steps)).mkdir()
        for part in tmp_path.glob(f"{crashed.name}*"):
            shutil.copy(part, folder)
        arguments = tmp_path / "copy.db", folder / crashed.name, str(steps), str(has_links)
        run = subprocess.run([sys.executable, "-c", KILLED_RESTORE, *arguments], check=False)
        seen.append(drafts_in(folder / crashed.name))
        asides = [drafts_in(path) for path in folder.glob("*before-restore*.db")]
        assert seen[-1] == old or (seen[-1], asides) == (new, [old])
        if run.returncode != 9:
            break
    assert (seen[0], seen[-1], run.returncode) == (old, new, 0)


def test_a_backup_copied_over_a_crashed_corpus_is_spared_its_log(crashed, tmp_path):
    shutil.copy(tmp_path / "copy.db", crashed)
    assert "poems: 4" in CliRunner().invoke(main, ["--db", crashed, "corpus", "stats"]).stdout
    assert drafts_in(crashed) == ["دل"]
    assert len(list(tmp_path.glob("*before-restore*-wal"))) == 1


def test_a_crashed_corpus_may_serve_as_the_backup(crashed, tmp_path):
    assert restore(crashed, tmp_path / "new" / "a.db") == (21, 4, 0, 0, None)


@pytest.mark.parametrize("content", [b"", b"rubbish" * 999])
def test_a_ruined_corpus_is_restored_and_kept(corpus, tmp_path, content):
    corpus.write_bytes(content)
    assert restore(tmp_path / "copy.db", corpus).aside.read_bytes() == content
    assert drafts_in(corpus) == ["دل"]


@pytest.mark.parametrize("fault", ["page", "cut", "text", "empty"])
def test_a_bad_backup_is_not_restored(corpus, tmp_path, fault):
    whole = (copy := tmp_path / "copy.db").read_bytes()
    if fault == "page":
        damage(copy)
    else:
        copy.write_bytes({"cut": whole[:50_000], "text": b"poem" * 99, "empty": b""}[fault])
    before = sorted(tmp_path.iterdir())
    with pytest.raises(InputError, match="no backup"):
        restore(copy, corpus)
    assert (drafts_in(corpus), sorted(tmp_path.iterdir())) == (["دل"], before)


def test_a_corpus_that_is_open_is_not_restored_over(corpus, tmp_path):
    with open_database(corpus) as db:
        Drafts(db).create("جان")
        with pytest.raises(InputError, match="is open"):
            restore(tmp_path / "copy.db", corpus)
    assert drafts_in(corpus) == ["جان", "دل"]


@pytest.mark.parametrize("table", ["lines", "drafts", "poems_by_book", "line_keys_data"])
def test_a_damaged_corpus_does_not_replace_the_good_backup(corpus, tmp_path, table):
    before = (copy := tmp_path / "copy.db").read_bytes()
    damage(corpus, table)
    with open_database(corpus) as db, pytest.raises(InputError, match="not backed up"):
        backup(db, copy)
    assert copy.read_bytes() == before


def test_a_full_disk_leaves_the_good_backup(corpus, tmp_path, small_disk):
    before = (copy := tmp_path / "copy.db").read_bytes()
    with open_database(corpus) as db, small_disk(40_000), pytest.raises(InputError, match="full"):
        backup(db, copy)
    assert (copy.read_bytes(), list(tmp_path.glob(".*"))) == (before, [])


def test_a_backup_replaces_a_backup_but_never_a_working_corpus(corpus, tmp_path):
    with open_database(tmp_path / "other.db") as other:
        Drafts(other).create("جان")
        for path in (corpus, tmp_path / "other.db", tmp_path / "other.db-wal"):
            with pytest.raises(InputError, match="corpus"):
                backup(other, path, force=True)
        backup(other, tmp_path / "copy.db")
    assert (drafts_in(corpus), drafts_in(tmp_path / "copy.db")) == (["دل"], ["جان"])


@pytest.mark.parametrize(("name", "cause"), [("copy.db", "empty"), ("rows.jsonl", "not a backup")])
def test_a_doubtful_backup_needs_force(corpus, tmp_path, name, cause):
    with open_database(tmp_path / "empty.db") as empty:
        with pytest.raises(InputError, match=cause):
            backup(empty, tmp_path / name)
        backup(empty, tmp_path / name, force=True)
    assert drafts_in(tmp_path / name) == []


@posix_only
def test_a_new_backup_is_as_private_as_its_corpus(db, tmp_path):
    path_of(db).chmod(0o600)
    backup(db, tmp_path / "copy.db")
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600


def test_the_next_backup_clears_what_a_killed_one_left(db, tmp_path):
    same, old, busy = (tmp_path / f".1.{name}.db.poetstudio-partial" for name in ("copy", "a", "b"))
    for path in (same, old, busy):
        path.touch()
    os.utime(old, (1, 1))
    backup(db, tmp_path / "copy.db")
    assert list(tmp_path.glob(".*")) == [busy]
