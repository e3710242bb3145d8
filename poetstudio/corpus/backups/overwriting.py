"""Which files a save, an export or a backup may take the place of."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO

from sqlite_utils import Database

from poetstudio.corpus.database import path_of
from poetstudio.corpus.store.file import corpus_kind, has_content
from poetstudio.errors import InputError
from poetstudio.storage import atomic_write, clear_abandoned, data_folder, has_log, is_read_only
from poetstudio.translation import tr

_COMPANION = re.compile(r"-(?:wal|shm|journal|import\.lock)$")


def check_not_working(path: Path, corpus: Path) -> None:
    """No answer of the user's lets anything take the place of a corpus that is worked in."""
    path = path.resolve()
    owner = Path(_COMPANION.sub("", str(path)))
    if owner.exists() and corpus.exists() and owner.samefile(corpus):
        raise InputError(tr("{} is the corpus itself. Choose another name.", path))
    if has_log(owner):
        raise InputError(tr("{} is a database that is in use. Choose another name.", path))
    if corpus_kind(path) == "working":
        raise InputError(tr("{} is a working corpus, not a backup. Choose another name.", path))


def check_not_corpus(path: Path, corpus: Path) -> None:
    check_not_working(path, corpus)
    if corpus_kind(path):
        raise InputError(tr("{} is a backup of a corpus. Choose another name.", path))


@contextmanager
def replacing(path: Path, force: bool, like: Path | None = None) -> Iterator[Path]:
    """`storage.atomic_write`, with its faults put into words."""
    with _write_faults(path):
        if not force:
            _check_not_read_only(path)
        clear_abandoned(path)
        with atomic_write(path, force, like) as partial:
            yield partial


@contextmanager
def exporting_to(path: Path, db: Database, force: bool) -> Iterator[IO[bytes]]:
    """Like `exporting_beside`. Without `force`, it also spares a file that was imported."""
    with exporting_beside(path, path_of(db), force, db) as stream:
        yield stream


@contextmanager
def exporting_beside(
    path: Path, corpus: Path, force: bool, db: Database | None = None
) -> Iterator[IO[bytes]]:
    """A stream for an export. Without `force`, it replaces only an earlier export, unchanged."""
    with _write_faults(path):
        check_not_corpus(path, corpus)
        if not force and has_content(path):
            _check_not_read_only(path)
            _check_is_export(path, db)
        # It has no name, so a process that is killed while it works leaves nothing behind.
        with TemporaryFile(dir=path.resolve().parent) as stream:
            yield stream
            stream.seek(0)
            with replacing(path, force) as partial, partial.open("wb") as file:
                shutil.copyfileobj(stream, file)
    with suppress(OSError):  # with no receipt, the next export only has to ask
        (receipt := _receipt(path)).parent.mkdir(parents=True, exist_ok=True)
        receipt.write_bytes(_digest(path))


def _check_not_read_only(path: Path) -> None:
    if path.is_file() and is_read_only(path):
        raise InputError(tr("{} is read-only. Choose another name, or add --force.", path))


def _check_is_export(path: Path, db: Database | None) -> None:
    if db and _was_imported(path, db):
        raise InputError(
            tr("{} was imported into this corpus. Choose another name, or add --force.", path)
        )
    receipt = _receipt(path)
    if not receipt.is_file():
        raise InputError(tr("{} is already there. Choose another name, or add --force.", path))
    if receipt.read_bytes() != _digest(path):
        raise InputError(
            tr("{} has changed since it was exported. Choose another name, or add --force.", path)
        )


def _was_imported(path: Path, db: Database) -> bool:
    """Whether a file of this name has brought something in since this one was written."""
    written = datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="microseconds")
    names = db.execute(
        "SELECT name FROM sources WHERE imported >= ? AND ("
        " EXISTS (SELECT 1 FROM all_poems WHERE source_id = sources.id)"
        " OR EXISTS (SELECT 1 FROM all_annotations WHERE source_id = sources.id))",
        [written],
    ).fetchall()
    return any(PurePosixPath(name).name in (path.name, path.resolve().name) for (name,) in names)


def _receipt(path: Path) -> Path:
    """Where the digest of the last export to `path` is kept, whichever corpus made it."""
    return data_folder() / "exports" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def _write_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(tr("{} cannot be written: {}.", path, error.strerror or error)) from error
