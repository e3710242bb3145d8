"""What differs between systems, tried on real processes."""

import json
import subprocess
import sys
from subprocess import PIPE

import pytest
from corpus_support import many_rows, write_rows

from poetstudio.corpus.database import path_of

PROGRAM = [sys.executable, "-P", "-m", "poetstudio"]


def test_a_star_is_a_pattern_of_files_only_where_files_are_wanted(tmp_path):
    def run(*arguments):
        command = [*PROGRAM, "--db=corpus.db", "corpus", *arguments]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    (tmp_path / "دانایان.txt").write_text("توانا بود هر که دانا بود", "utf-8")
    (tmp_path / "ghazal [1].txt").write_text("ز دانش دل پیر برنا بود", "utf-8")
    (tmp_path / "ghazal 1.txt").write_text("چنین گفت پیغمبر راستگوی", "utf-8")
    run("import", "--no-scan", "د*.txt", "ghazal [1].txt")
    found = run("search", "دان*")
    assert "توانا" in found and "برنا" in found
    assert "راستگوی" not in run("search", "راستگوی")


@pytest.mark.parametrize("arguments", [["meters"], ["normalize", "--lang=ur"]])
def test_a_closed_pipe_ends_a_command_quietly(arguments):
    with subprocess.Popen([*PROGRAM, *arguments], stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        process.stdin.write("دل\n".encode())
        process.stdin.close()
        assert process.stderr.read() == b""


def test_a_command_of_the_windows_stops_when_it_is_told_to(db, tmp_path):
    rows = write_rows(tmp_path / "a.jsonl", many_rows(4000))
    command = [*PROGRAM, f"--db={path_of(db)}", "--events", "corpus", "import", rows]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        assert "doing" in json.loads(process.stdout.readline())
        _, errors = process.communicate(b"stop\n")
    assert (errors.strip(), db["poems"].count) == (b"Aborted!", 0)
