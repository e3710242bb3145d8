import json
import subprocess
import sys

import pytest
from corpus_support import NEY, many_rows, write_rows
from systems import posix_only

from poetstudio.corpus.database import open_database, path_of
from poetstudio.corpus.exporting import export
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.search import Query
from poetstudio.errors import InputError

ENDINGS = ["txt", "csv", "jsonl", "xml", "gdb", "docx", "pdf"]


@pytest.fixture
def write(filled, scans, qapp):
    def write(path, poems=(2,), force=False):
        export(filled, Query(poems=poems), path, scans, force=force)
        return path.read_bytes()

    return write


@pytest.mark.parametrize("ending", ENDINGS)
@posix_only
def test_exporting_again_keeps_the_link_and_the_mode(write, tmp_path, ending):
    first = write(path := tmp_path / f"out.{ending}")
    path.chmod(0o600)
    (link := tmp_path / f"link.{ending}").symlink_to(path)
    assert write(link, poems=(3,)) == path.read_bytes() != first
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o600)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("rows.jsonl", "was imported"),
        ("mine.txt", "already there"),
        ("edited.txt", "has changed"),
        ("locked.txt", "read-only"),
    ],
)
def test_any_other_file_needs_force(write, tmp_path, name, cause):
    write(tmp_path / "edited.txt", poems=(3,))
    write(tmp_path / "locked.txt", poems=(3,))
    (tmp_path / "locked.txt").chmod(0o444)
    for own in ("mine.txt", "edited.txt"):
        (tmp_path / own).write_text("my own poem")
    before = (path := tmp_path / name).read_bytes()
    with pytest.raises(InputError, match=f"{cause}.*--force"):
        write(path)
    assert path.read_bytes() == before
    assert NEY[0] in write(path, force=True).decode()


def test_an_export_is_kept_from_the_corpus_that_imported_it(write, scanner, scans, tmp_path):
    write(path := tmp_path / "out.jsonl")
    with open_database(tmp_path / "other.db") as other:
        import_files(other, [path], scanner)
        with pytest.raises(InputError, match="was imported"):
            export(other, Query(), path, scans)
    assert len(write(path, poems=(2, 3)).splitlines()) == 2


def test_an_empty_file_may_be_filled(write, tmp_path):
    (path := tmp_path / "out.txt").touch()
    assert write(path).decode().splitlines() == NEY


@pytest.mark.parametrize("name", ["other.gdb", pytest.param("link.gdb", marks=posix_only)])
def test_not_even_force_replaces_a_corpus(filled, write, tmp_path, name):
    open_database(tmp_path / "other.gdb").close()
    if name == "link.gdb":
        (tmp_path / name).symlink_to(path_of(filled))
    with pytest.raises(InputError, match="corpus"):
        write(tmp_path / name, force=True)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_full_disk_is_told_and_the_good_file_stays(write, tmp_path, small_disk, ending):
    (folder := tmp_path / "exports").mkdir()
    good = write(path := folder / f"out.{ending}")
    with small_disk(100), pytest.raises(InputError, match="cannot be written"):
        write(path, poems=(1, 2))
    assert (path.read_bytes(), list(folder.iterdir())) == (good, [path])


def test_a_killed_export_leaves_nothing(db, scanner, tmp_path):
    import_files(db, [write_rows(tmp_path / "a.jsonl", many_rows(300))], scanner)
    (folder := tmp_path / "exports").mkdir()
    command = [f"--db={path_of(db)}", "--events", "corpus", "export", folder / "out.docx"]
    with subprocess.Popen(
        [sys.executable, "-m", "poetstudio", *command], stdout=subprocess.PIPE
    ) as process:
        assert "doing" in json.loads(process.stdout.readline())
        process.kill()
    assert not list(folder.iterdir())
