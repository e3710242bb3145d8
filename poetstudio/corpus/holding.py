"""Keeping the corpus safe while a window has it open.

SQLite tells other programs that a file is in use by POSIX locks, and a process loses those whenever
it closes any descriptor of that file. Linux's file dialogs do, as they look into each file of a
folder. The next command to end would then delete the log that the window is still writing to. So
the same bytes are also held by locks that belong to a descriptor, and not to the process.
"""

import struct
import sys
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock

from sqlite_utils import Database

from poetstudio.corpus.database import open_database, path_of

# By the ending of the file's name, the start and length of what every connection locks:
# SQLite's "shared" range, and the "dead man's switch" of the log's index.
_IN_USE = {"": (0x40000002, 510), "-shm": (128, 1)}

_turn = Lock()
_users: Counter[Path] = Counter()
_holds: dict[Path, ExitStack] = {}


def open_held(path: Path, closing: ExitStack) -> Database:
    """As `open_database`, until `closing` is closed. A process's connections share one hold."""
    db: Database = closing.enter_context(open_database(path))
    file = path_of(db)
    with _turn:
        _users[file] += 1
        if file not in _holds:
            _holds[file] = _hold(file)
    closing.callback(_let_go, file)  # first, so that the last connection can put the log away
    return db


def _let_go(file: Path) -> None:
    with _turn:
        _users[file] -= 1
        if not _users[file]:
            _holds.pop(file).close()


def _hold(path: Path) -> ExitStack:
    with ExitStack() as files:
        if sys.platform == "linux":
            import fcntl

            for ending, (start, length) in _IN_USE.items():
                lock = struct.pack("hhqqi4x", fcntl.F_RDLCK, 0, start, length, 0)
                with suppress(OSError):  # some network disks have no such locks
                    file = files.enter_context(Path(f"{path}{ending}").open("rb"))
                    fcntl.fcntl(file, fcntl.F_OFD_SETLK, lock)
        return files.pop_all()
