"""What every test needs: no screen, none of the user's own folders, and one scanner."""

import gc
import os
from contextlib import contextmanager

import pytest
from corpus_support import DIVANS, write_rows

from poetstudio.corpus.database import open_database
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner
from poetstudio.documents.read import read_poems
from poetstudio.translation import set_locale

# Qt reads this once, when the first test makes the application.
os.environ["QT_QPA_PLATFORM"] = "offscreen"

# Where platformdirs looks on Linux, macOS and Windows. Child processes inherit them.
_USER_FOLDERS = (
    "HOME",
    "XDG_DATA_HOME",
    "XDG_CONFIG_HOME",
    "WIN_PD_OVERRIDE_APPDATA",
    "WIN_PD_OVERRIDE_LOCAL_APPDATA",
)


@pytest.fixture(autouse=True)
def _user_folders(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    for name in _USER_FOLDERS:
        monkeypatch.setenv(name, str(home))
    set_locale("en")


@pytest.fixture(autouse=True)
def _garbage():
    """The commands and the window put collection off, as their processes keep what they load."""
    threshold = gc.get_threshold()
    yield
    gc.set_threshold(*threshold)
    gc.unfreeze()


@pytest.fixture(autouse=True, scope="module")
def _models_freed():
    yield
    gc.collect()


@pytest.fixture
def small_disk():
    """While it is entered, a write past so many bytes of any file fails, as on a full disk."""
    resource = pytest.importorskip("resource")

    @contextmanager
    def limited(size):
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return limited


@pytest.fixture(scope="session")
def engine():
    """For corpora, each of which gives it its own words."""
    from poetstudio.engine import Engine

    return Engine()


@pytest.fixture(scope="session")
def scanner():
    from poetstudio.prosody.scanner import Scanner

    return Scanner()


@pytest.fixture
def db(tmp_path):
    with open_database(tmp_path / "corpus.db") as opened:
        yield opened


@pytest.fixture
def scans(db, engine):
    return CorpusScanner(db, engine)


@pytest.fixture
def filled(db, scanner, scans, tmp_path):
    """Four scanned poems."""
    import_files(db, [write_rows(tmp_path / "rows.jsonl")], scanner)
    scans.scan_pending()
    return db


@pytest.fixture
def divans(db, scanner, tmp_path):
    """Eight poems of five poets, not yet scanned."""
    import_files(db, [write_rows(tmp_path / "divans.jsonl", DIVANS)], scanner)
    return db


@pytest.fixture
def read(scanner, tmp_path):
    """The poems of a file, which is written first if its content is given. See `read.notes`."""

    def read(name, content=None, encoding="utf-8", **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        notices = []
        poems = list(
            read_poems(path, verse_only=False, scanner=scanner, notices=notices, **options)
        )
        read.notes = list(map(str, notices))
        return poems

    return read
