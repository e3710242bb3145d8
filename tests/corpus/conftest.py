import pytest
from corpus_support import write_rows

from poetstudio.corpus.database import open_database
from poetstudio.corpus.importing import Options, import_files, preview
from poetstudio.corpus.scanning import CorpusScanner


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
def read(scanner, tmp_path):
    """The poems of a file, which is written first if its content is given. See `read.notes`."""

    def read(name, content=None, encoding="utf-8", **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        read.notes = []
        return list(preview([path], scanner, Options(**options), read.notes))

    return read
