"""Opening the one file that holds the drafts and the corpus."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from sqlite_utils import Database

from poetstudio.corpus.schema import migrations
from poetstudio.corpus.store.file import (
    APPLICATION_ID,
    CAUSES,
    DamagedError,
    default_path,
    explained,
    has_content,
)
from poetstudio.errors import InputError
from poetstudio.translation import tr

# What the file is opened for. Only "create" makes one, and "read" leaves a backup a backup.
Purpose = Literal["read", "write", "create"]

_TIMEOUT = 30.0  # seconds to wait for another writer


def open_database(path: Path | None, purpose: Purpose = "create") -> Database:
    """The file at `path` or the default one, brought up to date as needed."""
    path = path or default_path()
    if purpose != "create" and not has_content(path):
        raise InputError(tr("There is no corpus at {}. An import starts one.", path))
    make_folder(path)
    with explained(path):
        db = Database(sqlite3.connect(path, timeout=_TIMEOUT), execute_plugins=False)
        try:
            _prepare(db, path, purpose)
        except BaseException:
            db.close()
            raise
    return db


def make_folder(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            tr("The folder of {} cannot be made: {}.", path, error.strerror)
        ) from error


def check_is_ours(db: Database, path: Path) -> None:
    """Refuses a file that this version cannot use. An empty one passes."""
    db.execute("PRAGMA trusted_schema = OFF")
    ours, used = db.execute(
        "SELECT application_id = ?, EXISTS (SELECT 1 FROM sqlite_master)"
        " FROM pragma_application_id",
        [APPLICATION_ID],
    ).fetchone()
    if used and not ours:
        raise InputError(
            tr(
                "{} is another program's database. To read Ganjoor's, import it into a corpus.",
                path,
            )
        )
    with Database(memory=True, execute_plugins=False) as empty:
        known = {migration.name for migration in migrations.pending(empty)}
    if any(migration.name not in known for migration in migrations.applied(db)):
        raise InputError(tr("{} was written by a newer Poet Studio. Update to open it.", path))


def _prepare(db: Database, path: Path, purpose: Purpose) -> None:
    check_is_ours(db, path)
    if not os.access(path, os.W_OK):  # SQLite would only say so at the first autosave
        raise InputError(tr(CAUSES[sqlite3.SQLITE_READONLY], path))
    if purpose != "read":
        db.enable_wal()
    db.execute("PRAGMA foreign_keys = ON")
    if migrations.pending(db):
        with transaction(db):  # two windows may start together
            migrations.apply(db)


def path_of(db: Database) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


def check_sound(db: Database, path: Path, thorough: bool = True) -> None:
    """Reads every page. A `thorough` check also compares the indexes with their tables."""
    with explained(path):
        check = "integrity_check" if thorough else "quick_check"
        if db.execute(f"PRAGMA {check}(1)").fetchall() != [("ok",)]:
            raise DamagedError(tr(CAUSES[sqlite3.SQLITE_CORRUPT], path))


@contextmanager
def transaction(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock first. Keep it short: autosave waits for it.

    One that reads before it writes would fail at once if another window wrote in between.
    """
    if db.conn.in_transaction:
        yield
        return
    with explained(path_of(db)), db.conn:
        db.conn.execute("BEGIN IMMEDIATE")
        yield
