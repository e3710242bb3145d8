import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from poetstudio.corpus.database import open_database, transaction
from poetstudio.corpus.holding import open_held

COUNT = (
    "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
    "print(*db.execute('SELECT count(*) FROM poets').fetchone()); db.close()"
)


def poets_seen_by_a_command(path):
    return int(subprocess.check_output([sys.executable, "-c", COUNT, path]))


@pytest.mark.skipif(sys.platform != "linux", reason="Only there do dialogs read the files")
def test_work_is_kept_after_a_file_dialog_has_looked_into_the_corpus(tmp_path):
    path = tmp_path / "divan.db"
    with ExitStack() as window:
        db = open_held(path, window)
        with ExitStack() as panel:
            open_held(path, panel)
        for file in tmp_path.iterdir():
            file.read_bytes()
        assert poets_seen_by_a_command(path) == 0
        with transaction(db):
            db.execute("INSERT INTO poets (name) VALUES ('حافظ')")
        assert poets_seen_by_a_command(path) == 1
    assert not Path(f"{path}-wal").exists()
    with open_database(path) as db:
        assert db["poets"].count == 1
