"""The SQLite file as a file: where it is, what kind it is, and what its faults mean.

Importing this is quick, so commands that only look for own words can afford it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Literal

from poetstudio.errors import InputError
from poetstudio.storage import data_folder, has_log
from poetstudio.translation import tr, tr_noop

APPLICATION_ID = 0x506F6574  # "Poet", in the file's header
# Places in SQLite's header.
_LOG_FLAG, _APPLICATION = slice(18, 19), slice(68, 72)
CAUSES = {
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


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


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


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a fault of the file or its disk into a message for the user."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if (code := result_code(error)) not in CAUSES:
            raise
        damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        raise (DamagedError if damaged else InputError)(tr(CAUSES[code], path)) from error
