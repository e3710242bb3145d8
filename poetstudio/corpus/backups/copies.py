"""Backing a corpus up and restoring it. A copy is checked before it takes anything's place."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlite_utils import Database

from poetstudio.corpus.backups.overwriting import check_not_working, replacing
from poetstudio.corpus.database import (
    check_is_ours,
    check_sound,
    make_folder,
    open_database,
    path_of,
)
from poetstudio.corpus.store.file import (
    DamagedError,
    aside_name,
    corpus_kind,
    explained,
    has_content,
    result_code,
    set_stray_log_aside,
)
from poetstudio.errors import InputError
from poetstudio.storage import atomic_write, has_log, sqlite_uri
from poetstudio.translation import tr


class Restored(NamedTuple):
    drafts: int
    poems: int
    annotations: int
    own_words: int
    aside: Path | None  # where the file that was there has gone


def backup(db: Database, path: Path, force: bool = False) -> None:
    """One consistent file with the drafts and the corpus, even while others write.

    It replaces an earlier backup; any other file but a corpus only with `force`.
    """
    source = path_of(db)
    check_not_working(path, source)
    try:
        if not force and has_content(path):
            _check_may_replace(db, path)
        with replacing(path, force, like=source) as partial, explained(path):
            _copy(db, partial)
    except DamagedError as error:
        raise DamagedError(
            tr("{} is damaged, so it was not backed up, and no backup was replaced.", source)
        ) from error


def restore(path: Path, corpus: Path) -> Restored:
    """Puts a copy of the backup at `path` in the corpus's place, and sets that file aside."""
    corpus = corpus.resolve()
    if corpus.exists() and path.exists() and path.samefile(corpus):
        raise InputError(tr("{} is the corpus itself. Choose another name.", path))
    make_folder(corpus)
    with replacing(corpus, force=True) as partial:
        try:
            with reading_backup(path) as db, explained(corpus):
                _copy(db, partial)
        except DamagedError as error:
            raise InputError(
                tr("{} is damaged, or is no backup. The corpus is as it was.", path)
            ) from error
        aside = _set_aside(corpus)
    with open_database(corpus) as db:
        return Restored(*_counts(db), aside)


@contextmanager
def reading_backup(path: Path) -> Iterator[Database]:
    """The file as it is: nothing is written to it or beside it, and it is not migrated."""
    if not has_content(path):
        raise InputError(tr("There is no backup at {}.", path))
    # A copy of a working corpus may have its last changes in a log, which must be read too.
    has_own_log = has_log(path) and corpus_kind(path) == "working"
    uri = sqlite_uri(path.resolve(), "mode=ro" if has_own_log else "immutable=1")
    with explained(path), Database(sqlite3.connect(uri, uri=True), execute_plugins=False) as db:
        check_is_ours(db, path)
        if not db["drafts"].exists():
            raise InputError(tr("There is no backup at {}.", path))
        yield db


def _check_may_replace(db: Database, path: Path) -> None:
    if corpus_kind(path) != "backup":
        raise InputError(tr("{} is not a backup. Choose another name, or add --force.", path))
    with explained(path_of(db)):
        is_empty = not any(_counts(db))
    if is_empty:
        raise InputError(
            tr("The corpus is empty, so {} is kept. Choose another name, or add --force.", path)
        )


def _copy(db: Database, path: Path) -> None:
    """SQLite copies pages without reading what they say, so the copy is checked."""
    with Database(sqlite3.connect(path), execute_plugins=False) as copy:
        db.conn.backup(copy.conn)
        copy.execute("PRAGMA trusted_schema = OFF")
        copy.execute("PRAGMA journal_mode = DELETE")
        check_sound(copy, path)
        if copy["line_keys"].exists():
            copy.execute("INSERT INTO line_keys (line_keys) VALUES ('integrity-check')")


def _counts(db: Database) -> tuple[int, int, int, int]:
    drafts, poems, annotations, own_words = db.execute(
        "SELECT (SELECT count(*) FROM drafts), (SELECT count(*) FROM poems),"
        " (SELECT count(*) FROM annotations WHERE withdrawn IS NULL),"
        " (SELECT count(*) FROM own_words)"
    ).fetchone()
    return drafts, poems, annotations, own_words


def _set_aside(corpus: Path) -> Path | None:
    """The file keeps its own name too, until the backup takes that in one step.

    Its log goes with it, or SQLite would replay that over the backup. Only a damaged corpus still
    has one here, as the check for other users writes it into the file.
    """
    set_stray_log_aside(corpus)
    if has_content(corpus):
        _check_unused(corpus)
    aside = aside_name(corpus)
    if corpus.exists():
        _give_second_name(corpus, aside)
    for ending in ("-wal", "-shm", "-journal"):
        if (part := Path(f"{corpus}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    return aside if aside.exists() else None


def _give_second_name(path: Path, name: Path) -> None:
    """A link needs no room, and reads nothing of a file on a failing disk."""
    try:
        name.hardlink_to(path)
    except OSError:  # a memory stick's file system has no links
        with atomic_write(name, like=path) as partial:
            shutil.copyfile(path, partial)


def _check_unused(corpus: Path) -> None:
    with closing(sqlite3.connect(corpus, timeout=1)) as connection:
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:  # any other fault is why it is being restored
            if result_code(error) == sqlite3.SQLITE_BUSY:
                raise InputError(
                    tr("{} is open in a window or a command. Close that, and try again.", corpus)
                ) from error
