"""Where the user's data is kept, and writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("poetstudio", appauthor=False)


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """A place to write. Only a finished file takes the old one's place and permissions."""
    path = path.resolve()  # a link stays a link
    partial = path.with_name(f".{os.getpid()}.{path.name[-50:]}.partial")
    try:
        if path.exists():
            path.open("ab").close()  # replacing would get round a file's being read-only
            partial.touch()
            shutil.copymode(path, partial)
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> Path:
    with whole(path) as partial:
        partial.write_bytes(data)
    return path
