"""Opening the one file that holds the drafts and the corpus."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

from sqlite_utils import Database

from poetstudio.corpus.schema import APPLICATION_ID, migrations
from poetstudio.errors import InputError
from poetstudio.storage import data_folder
from poetstudio.translation import tr, tr_noop

# What the file is opened for. Only "create" makes one, and "read" leaves a backup a backup.
Purpose = Literal["read", "write", "create"]

_PATIENCE = 30.0  # seconds to wait for another writer
# Places in SQLite's header.
_LOG_FLAG, _APPLICATION = slice(18, 19), slice(68, 72)
_CAUSES = {
    sqlite3.SQLITE_NOTADB: tr_noop("{} is not a Poet Studio corpus: it is not an SQLite file."),
    sqlite3.SQLITE_CORRUPT: tr_noop(
        "{} is damaged. Corpus → Restore, or `poetstudio corpus restore`, brings a backup back."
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


class DamagedError(InputError):
    """The file is not what was written to it. A backup is the cure."""


def default_path() -> Path:
    return data_folder() / "poetstudio.db"


def open_database(path: Path | None, purpose: Purpose = "create") -> Database:
    """The file at `path` or the default one, brought up to date as needed."""
    path = path or default_path()
    if purpose != "create" and not (path.is_file() and path.stat().st_size):
        raise InputError(tr("There is no corpus at {}. An import starts one.", path))
    make_folder(path)
    with explained(path):
        db = Database(sqlite3.connect(path, timeout=_PATIENCE), execute_plugins=False)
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
        raise InputError(tr(_CAUSES[sqlite3.SQLITE_READONLY], path))
    if purpose != "read":
        db.enable_wal()
    db.execute("PRAGMA foreign_keys = ON")
    if migrations.pending(db):
        with writing(db):  # two windows may start together
            migrations.apply(db)


def path_of(db: Database) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


def has_log(path: Path) -> bool:
    """Whether it is a database that is open, or that was when its program stopped."""
    return Path(f"{path.resolve()}-wal").exists()


def corpus_kind(path: Path) -> Literal["working", "backup"] | None:
    """A corpus that is worked in keeps a write-ahead log, and a backup does not.

    Never ask of a file that this process has open: closing it would drop SQLite's locks.
    """
    if not path.is_file():
        return None
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(b"SQLite") or int.from_bytes(header[_APPLICATION]) != APPLICATION_ID:
        return None
    return "working" if header[_LOG_FLAG] == b"\2" else "backup"


def set_stray_log_aside(path: Path) -> None:
    """For a backup that was copied over a crashed corpus. Call it before the file is first opened.

    SQLite would replay the old file's log over the backup, and so ruin it.
    """
    if has_log(path) and corpus_kind(path) == "backup":
        Path(f"{path.resolve()}-wal").rename(f"{aside_name(path)}-wal")
        Path(f"{path.resolve()}-shm").unlink(missing_ok=True)


def aside_name(path: Path) -> Path:
    """An unused name for a corpus that a backup takes the place of."""
    path = path.resolve()
    stem = f"{path.stem}-before-restore-{datetime.now():%Y-%m-%d-%H%M%S}"
    while (aside := path.with_stem(stem)).exists() or has_log(aside):
        stem += "+"
    return aside


def result_code(error: sqlite3.Error) -> int:
    """The low byte of an extended result code is its primary code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def check_sound(db: Database, path: Path, thorough: bool = True) -> None:
    """Reads every page. A `thorough` check also compares the indexes with their tables."""
    with explained(path):
        check = "integrity_check" if thorough else "quick_check"
        if db.execute(f"PRAGMA {check}(1)").fetchall() != [("ok",)]:
            raise DamagedError(tr(_CAUSES[sqlite3.SQLITE_CORRUPT], path))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a fault of the file or its disk into a message for the user."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if (code := result_code(error)) not in _CAUSES:
            raise
        damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        raise (DamagedError if damaged else InputError)(tr(_CAUSES[code], path)) from error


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
