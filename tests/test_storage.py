from poetstudio.storage import write_whole


def test_a_saved_file_keeps_its_link_and_its_permissions(tmp_path):
    (real := tmp_path / "real.txt").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link.txt").symlink_to(real)
    write_whole(link, b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link.txt", "real.txt"]
