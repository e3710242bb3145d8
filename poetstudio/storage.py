"""Where the user's data is kept, and writing a file whole or not at all."""

import errno
import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from platformdirs import user_data_path

from poetstudio.translation import tr

_NAME_KEPT = 50  # characters, so that the partial file's own name is not too long
# SQLite adds an ending of its own for the files that it keeps beside one.
_PARTIAL = re.compile(r"\.\d+\.(.*)\.poetstudio-partial(?:-\w+)?", re.DOTALL)
_PAUSES = (0.01, 0.05, 0.1, 0.3, 0.5)  # seconds between tries to replace a file
_ABANDONED = 3600  # seconds since it was last written to


def data_folder() -> Path:
    return user_data_path("poetstudio", appauthor=False)


def is_read_only(path: Path) -> bool:
    """By its mode too, as the system lets an administrator write to anything."""
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def sqlite_uri(path: PurePath, options: str) -> str:
    """Of an absolute path. SQLite takes a network share only with its server inside the path."""
    return f"{re.sub('^file:(?=//[^/])', 'file://', path.as_uri())}?{options}"


def has_log(path: Path) -> bool:
    """Whether it is an SQLite database that is open, or that was when its program stopped."""
    return Path(f"{path.resolve()}-wal").exists()


@contextmanager
def atomic_write(path: Path, force: bool = False, like: Path | None = None) -> Iterator[Path]:
    """A place to write. Only a finished file takes the old one's place and permissions.

    A read-only file is replaced only with `force`. A new one gets the permissions of `like`.
    """
    path = path.resolve()  # a link stays a link
    partial = path.with_name(f".{os.getpid()}.{path.name[-_NAME_KEPT:]}.poetstudio-partial")
    mode = stat.S_IMODE(like.stat().st_mode) if like else None
    if path.exists():
        if not path.is_file():
            raise OSError(errno.EINVAL, tr("it is not an ordinary file"), str(path))
        if is_read_only(path) and not force:
            raise PermissionError(errno.EACCES, tr("it is read-only"), str(path))
        mode = stat.S_IMODE(path.stat().st_mode)
    try:
        partial.unlink(missing_ok=True)
        partial.touch(0o666 if mode is None else 0o600)
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        if mode is not None:
            with suppress(PermissionError):  # a memory stick's file system has no modes
                partial.chmod(mode)
        _replace(path, partial)
    finally:
        partial.unlink(missing_ok=True)


def _replace(path: Path, new: Path) -> None:
    """Windows replaces no file that is read-only, or that a virus scanner or a reader has open."""
    if os.name == "nt":
        if path.exists():
            path.chmod(stat.S_IWRITE)
        for pause in _PAUSES:
            with suppress(PermissionError):
                new.replace(path)
                return
            time.sleep(pause)
    new.replace(path)


def write_atomically(path: Path, data: bytes) -> Path:
    with atomic_write(path) as partial:
        partial.write_bytes(data)
    return path


def clear_abandoned(path: Path) -> None:
    """Removes what killed processes left in the folder: at once if it was meant for this file."""
    path = path.resolve()
    for other in path.parent.glob(".*.poetstudio-partial*"):
        if match := _PARTIAL.fullmatch(other.name):
            with suppress(OSError):
                idle = time.time() - other.stat().st_mtime
                if match[1] == path.name[-_NAME_KEPT:] or idle > _ABANDONED:
                    other.unlink()
