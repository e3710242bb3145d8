import os
import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath
from threading import Timer

import pytest
from systems import posix_only

from poetstudio.storage import atomic_write, sqlite_uri, write_atomically


@posix_only
def test_a_saved_file_keeps_its_link_and_its_permissions(tmp_path):
    (real := tmp_path / "real.txt").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link.txt").symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link.txt", "real.txt"]


def test_a_read_only_file_is_replaced_only_by_force(tmp_path):
    (path := tmp_path / "a.txt").write_text("old")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_atomically(path, b"new")
    assert path.read_text() == "old"
    with atomic_write(path, force=True) as partial:
        partial.write_text("new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o444)


@pytest.mark.skipif(os.name == "nt", reason="it has no named pipes in folders")
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.txt")
    with pytest.raises(OSError, match="ordinary"):
        write_atomically(pipe, b"new")
    assert pipe.is_fifo()


def test_a_file_that_is_being_read_is_replaced_once_it_is_closed(tmp_path):
    (path := tmp_path / "a.txt").write_text("old")
    with path.open() as reader:
        Timer(0.05, reader.close).start()
        write_atomically(path, b"new")
    assert path.read_text() == "new"


def test_sqlite_is_given_a_network_share_in_the_form_that_it_takes(tmp_path):
    share = sqlite_uri(PureWindowsPath(r"\\server\share\a b.gdb"), "mode=ro")
    assert share == "file:////server/share/a%20b.gdb?mode=ro"
    with closing(sqlite3.connect(sqlite_uri(tmp_path / "دل #%41.db", "mode=rwc"), uri=True)) as db:
        db.execute("CREATE TABLE poems (title)")
    assert [path.name for path in tmp_path.iterdir()] == ["دل #%41.db"]
