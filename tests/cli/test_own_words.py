import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from corpus_support import YUSUF

from poetstudio.cli import batch, main
from poetstudio.corpus.store.file import default_path
from poetstudio.storage import data_folder

POEM = "\n".join(YUSUF)


def run(*arguments, given=None, status=0):
    result = CliRunner().invoke(main, arguments, input=given)
    assert result.exit_code == status, result.output
    return result


def rows(*arguments, given=None):
    output = run(*arguments, "--format=jsonl", given=given).stdout
    return [json.loads(line) for line in output.splitlines()]


def test_a_word_is_added_listed_obeyed_and_removed():
    run("own-words", "add", "چمن", "chamn -u", "--lang=fa")
    run("own-words", "add", "گِل")
    assert run("own-words", "list").stdout == "چمن\tchamn -u\tfa\t\nگل\tگِل\t\t\n"
    scanned = rows("scan", given=POEM)
    assert (scanned[4]["verdict"], "gel" in scanned[5]["phonemes"]) == ("broken", True)
    assert {row["line"] for row in rows("continue", "--offer=repairs", given=POEM)} == {4}
    run("own-words", "remove", "چمن")
    assert rows("scan", given=POEM)[4]["verdict"] == "fits"
    assert "not among" in run("own-words", "remove", "چمن", status=1).stderr


def test_they_hold_in_every_process(tmp_path, monkeypatch):
    monkeypatch.setattr(batch, "_WORTH_PROCESSES", 0)
    run("own-words", "add", "چمن", "chomon", f"--db={tmp_path / 'own.db'}")
    assert "čomon" in rows("scan", f"--db={tmp_path / 'own.db'}", given=POEM)[4]["phonemes"]


def test_each_listed_reading_can_be_added():
    found = rows("own-words", "readings", "گل")
    assert {"gol", "gel"} <= {row["phonemes"] for row in found}
    for row in found:
        run("own-words", "add", "گل", row["reading"])
        assert [own["reading"] for own in rows("own-words", "list")] == [row["reading"]]


def test_nothing_makes_a_corpus_but_a_good_word():
    assert run("scan", given=POEM).stderr == ""
    assert run("own-words", "list").stdout == ""
    assert "cannot be read" in run("own-words", "add", "شهر", "qqq", status=1).stderr
    assert not data_folder().exists()


@pytest.mark.parametrize("trouble", ["locked", "damaged"])
def test_a_scan_goes_on_without_a_corpus_that_cannot_be_read(trouble):
    run("own-words", "add", "چمن", "chomon")
    if trouble == "damaged":
        default_path().write_bytes(default_path().read_bytes()[:100] + b"?" * 9000)
    with closing(sqlite3.connect(default_path())) as other:
        if trouble == "locked":
            other.execute("PRAGMA locking_mode = EXCLUSIVE")
            other.execute("BEGIN EXCLUSIVE")
        result = run("scan", given=f"{POEM}\n\n{POEM}")
    assert "čaman" in result.stdout
    (said,) = result.stderr.splitlines()
    assert "own words could not be read" in said and trouble in said
