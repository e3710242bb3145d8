"""A full disk or a crash leaves the corpus as it was before a change, or as it is after."""

import shutil
from contextlib import closing

import pytest

from poetstudio.corpus.backups.copies import backup, restore
from poetstudio.corpus.corrections import naming, recutting
from poetstudio.corpus.database import check_sound, open_database, path_of
from poetstudio.corpus.own_words.editing import add_word
from poetstudio.corpus.own_words.listing import own_words
from poetstudio.corpus.research.concordance import concordance
from poetstudio.corpus.search import Query
from poetstudio.corpus.store.file import explained
from poetstudio.corpus.store.poets import poets_of
from poetstudio.errors import InputError
from poetstudio.prosody.reading.own_words import OwnWord

CHANGES = {
    "rename": lambda db: naming.rename_part(db, "حافظ", "سعدی"),
    "move": lambda db: naming.move_poems(db, [1, 2], "سعدی"),
    "delete": lambda db: naming.delete_part(db, "حافظ"),
    "dates": lambda db: naming.set_dates(db, "حافظ", 700, 800),
    "split": lambda db: recutting.split_poem(db, 1, 2),
    "join": lambda db: recutting.join_poems(db, 3, 4),
    "own word": lambda db: add_word(db, OwnWord("گل", "گِل", "fa")),
}


def seen(path):
    with closing(open_database(path)) as db:
        check_sound(db, path)
        hits = [row.cells for row in concordance(db, Query("است | غم")).rows]
        return hits, list(poets_of(db)), own_words(db.conn)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_crash_at_any_commit_shows_all_of_a_change_or_none(divans, tmp_path, change):
    path, left = path_of(divans), []

    def keep_what_a_crash_would_leave(statement):
        if statement.upper().startswith(("COMMIT", "RELEASE")):
            left.append(copy := tmp_path / f"crash{len(left)}.db")
            for ending in ("", "-wal"):
                shutil.copy(f"{path}{ending}", f"{copy}{ending}")

    before = seen(path)
    divans.conn.set_trace_callback(keep_what_a_crash_would_leave)
    change(divans)
    divans.conn.set_trace_callback(None)
    after = seen(path)
    assert left
    assert before != after
    assert all(seen(copy) in (before, after) for copy in left)


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_full_disk_is_told_and_the_change_can_be_made_later(divans, small_disk, change):
    before = seen(path := path_of(divans))
    with small_disk(1000), pytest.raises(InputError, match="full"), explained(path):
        change(divans)
    assert seen(path) == before
    change(divans)
    assert seen(path) != before


def test_a_restore_on_a_full_disk_leaves_the_corpus_in_its_place(divans, tmp_path, small_disk):
    backup(divans, tmp_path / "copy.db")
    CHANGES["delete"](divans)
    before = seen(path := path_of(divans))
    divans.close()
    files = set(tmp_path.iterdir())
    with small_disk(20_000), pytest.raises(InputError, match="full"):
        restore(tmp_path / "copy.db", path)
    assert set(tmp_path.iterdir()) == files
    assert seen(path) == before
