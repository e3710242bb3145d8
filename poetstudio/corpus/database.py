"""Opening the one file that holds the drafts and the corpus."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlite_utils import Database

from poetstudio.corpus.schema import APPLICATION_ID, migrations
from poetstudio.errors import InputError
from poetstudio.storage import data_folder
from poetstudio.translation import tr, tr_noop

_PATIENCE = 30.0  # seconds to wait for another writer
_CAUSES = {
    sqlite3.SQLITE_NOTADB: tr_noop("{} is not a Poet Studio corpus: it is not an SQLite file."),
    sqlite3.SQLITE_CORRUPT: tr_noop(
        "{} is damaged. Put a backup in its place, or name another with --db."
    ),
    sqlite3.SQLITE_READONLY: tr_noop(
        "{} cannot be written. Check its permissions and its folder's."
    ),
    sqlite3.SQLITE_CANTOPEN: tr_noop(
        "{} cannot be opened. Check its permissions and its folder's."
    ),
    sqlite3.SQLITE_FULL: tr_noop("{} cannot grow: the disk is full."),
    sqlite3.SQLITE_IOERR: tr_noop(
        "{} cannot be read or written. Check its disk, and that it is not full."
    ),
    sqlite3.SQLITE_BUSY: tr_noop("{} is locked by another program. Close that, and try again."),
}


def default_path() -> Path:
    return data_folder() / "poetstudio.db"


def open_database(path: Path | None) -> Database:
    """The file at `path` or the default one, made or brought up to date as needed."""
    path = path or default_path()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            tr("The folder of {} cannot be made: {}.", path, error.strerror)
        ) from error
    with explained(path):
        db = Database(sqlite3.connect(path, timeout=_PATIENCE), execute_plugins=False)
        try:
            _prepare(db, path)
        except BaseException:
            db.close()
            raise
    return db


def _prepare(db: Database, path: Path) -> None:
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
    pending = migrations.pending(db)
    applied = len(migrations.applied(db))
    with Database(memory=True, execute_plugins=False) as empty:
        if applied + len(pending) > len(migrations.pending(empty)):
            raise InputError(tr("{} was written by a newer Poet Studio. Update to open it.", path))
    if not os.access(path, os.W_OK):  # SQLite would only say so at the first autosave
        raise InputError(tr(_CAUSES[sqlite3.SQLITE_READONLY], path))
    db.enable_wal()
    db.execute("PRAGMA foreign_keys = ON")
    if pending:
        with writing(db):  # two windows may start together
            migrations.apply(db)


def path_of(db: Database) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a fault of the file or its disk into a message for the user."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        # The low byte of an extended result code is its primary code.
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if cause is None:
            raise
        raise InputError(tr(cause, path)) from error


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock first. Keep it short: autosave waits for it.

    One that reads before it writes would fail at once if another window wrote in between.
    """
    if db.conn.in_transaction:
        yield
        return
    with explained(path_of(db)), db.conn:
        db.conn.execute("BEGIN IMMEDIATE")
        yield
