import os
import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Database

from poetstudio.corpus.database import open_database, path_of
from poetstudio.corpus.research.stats import totals
from poetstudio.corpus.schema import migrations
from poetstudio.corpus.store.file import default_path
from poetstudio.documents.poem import now
from poetstudio.errors import InputError
from poetstudio.notebook.drafts import Drafts


def test_the_default_file_is_made_in_wal_mode():
    with open_database(None) as db:
        assert (path_of(db), db.journal_mode) == (default_path().resolve(), "wal")


def test_a_file_of_drafts_alone_gains_the_corpus(tmp_path):
    with Database(tmp_path / "old.db") as old:
        migrations.apply(old, stop_before="corpus")
        old["drafts"].insert(
            {"text": "دل", "settings": "{}", "saved": 0, "modified": now(), "revision": 1}
        )
    with open_database(tmp_path / "old.db") as db:
        assert Drafts(db).recent()[0].text == "دل"
        assert totals(db)["poems"] == 0


def test_another_programs_database_is_left_alone(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE poet (id)")
    before = path.read_bytes()
    with pytest.raises(InputError, match="another program's"):
        open_database(path)
    assert path.read_bytes() == before


def test_a_newer_file_is_refused(db):
    db.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('poetstudio', 'next')")
    with pytest.raises(InputError, match="newer"):
        open_database(path_of(db))


def test_a_text_file_is_named_as_no_corpus(tmp_path):
    (path := tmp_path / "poem.txt").write_text("not a database " * 20)
    with pytest.raises(InputError, match="not an SQLite file"):
        open_database(path)


def test_a_damaged_file_is_named_so(tmp_path):
    open_database(path := tmp_path / "a.db").close()
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(InputError, match="damaged"):
        open_database(path)


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="root may write anything")
def test_a_read_only_file_is_named_so(tmp_path):
    open_database(path := tmp_path / "a.db").close()
    path.chmod(0o444)
    with pytest.raises(InputError, match="cannot be written"):
        open_database(path)


@pytest.mark.parametrize("purpose", ["read", "write"])
def test_only_an_import_or_a_window_makes_a_corpus(tmp_path, purpose):
    with pytest.raises(InputError, match="no corpus"):
        open_database(tmp_path / "new" / "typo.db", purpose)
    assert not list(tmp_path.iterdir())
