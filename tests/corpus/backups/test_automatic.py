from datetime import datetime, timedelta

import pytest
from click.testing import CliRunner
from corpus_support import KUZE, damage

from poetstudio.cli import main
from poetstudio.corpus.annotations.annotating import annotate, undo
from poetstudio.corpus.backups import automatic as automatic
from poetstudio.corpus.backups.automatic import COPIED, automatic_backups, back_up_if_due
from poetstudio.corpus.backups.copies import restore
from poetstudio.corpus.database import open_database, path_of
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.own_words.listing import own_words
from poetstudio.corpus.search import Query, find_lines
from poetstudio.corpus.store.file import DamagedError
from poetstudio.corpus.store.poems import load_poem
from poetstudio.documents.poem import Annotation
from poetstudio.notebook.drafts import Drafts


@pytest.fixture
def wait(monkeypatch):
    class Clock(datetime):
        time = datetime(2024, 1, 1)

        @classmethod
        def now(cls):
            return cls.time

    def wait(**span):
        Clock.time += timedelta(**span)

    monkeypatch.setattr(automatic, "datetime", Clock)
    return wait


def test_it_holds_the_work_and_the_rest_can_be_imported_again(filled, scanner, tmp_path):
    Drafts(filled).create("دل")
    annotate(filled, 3, Annotation("word", "غَم", 2, 5, 7), "")
    restored = restore(back_up_if_due(filled), path := tmp_path / "new.db")
    assert restored[:3] == (1, 1, 1)
    with open_database(path) as db:
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        assert load_poem(db, 3).annotations == load_poem(filled, 3).annotations
        assert own_words(db.conn) == ["غَم"]
        assert [hit.text for hit in find_lines(db, Query("ساقی"))] == [KUZE[2]]
        report = import_files(db, [tmp_path / "rows.jsonl"], scanner)
        assert (report.poems, report.duplicates) == (3, 1)


def test_every_table_is_copied_or_can_be_made_again(db):
    derived = {"poem_scansions", "line_scansions", "readings", "tallies", "draft_scansions"}
    own = {name for name in db.table_names() if "sqlite" not in name and "line_keys" not in name}
    assert own == {*COPIED, "lines", *derived}


def test_one_is_made_only_after_work_and_not_too_often(filled, wait):
    assert back_up_if_due(filled) is None
    for work in (
        lambda: Drafts(filled).create("دل"),
        lambda: annotate(filled, 1, Annotation("tag", "امید"), ""),
        lambda: undo(filled, ""),
    ):
        wait(hours=1)
        assert back_up_if_due(filled) is None
        work()
        assert back_up_if_due(filled)
    Drafts(filled).create("جان")
    wait(minutes=5)
    assert back_up_if_due(filled) is None


def test_a_few_are_kept_that_reach_back_days_and_months(db, wait):
    for hours in [10 * 24] * 12 + [12] * 12 + [1] * 6:
        wait(hours=hours)
        Drafts(db).create("دل")
        back_up_if_due(db)
    assert [f"{backup.made:%m-%d %H}" for backup in automatic_backups(path_of(db))] == [
        "05-06 06", "05-06 05", "05-06 04", "05-05 12", "05-04 12", "05-03 12", "04-30 12",
        "03-31 00",
    ]  # fmt: skip


def test_damage_leaves_the_good_ones(filled, wait):
    annotate(filled, 1, Annotation("tag", "امید"), "")
    good = back_up_if_due(filled)
    Drafts(filled).create("دل")
    path = path_of(filled)
    filled.close()
    damage(path)
    wait(hours=1)
    with open_database(path) as db, pytest.raises(DamagedError):
        back_up_if_due(db)
    assert list(good.parent.iterdir()) == [good]


def test_the_command_line_makes_them_too(filled):
    CliRunner().invoke(main, ["--db", path_of(filled), "corpus", "annotate", "1", "tag", "امید"])
    ((_, path),) = automatic_backups(path_of(filled))
    with open_database(path, "read") as db:
        assert [tag.value for tag in load_poem(db, 1).annotations] == ["امید"]
