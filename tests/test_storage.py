import os

import pytest

from poetstudio.storage import atomic_write, write_atomically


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
