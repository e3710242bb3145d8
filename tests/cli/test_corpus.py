import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from corpus_support import BROKEN, KUZE, NEY, YUSUF, ganjoor_export, serving, write_rows
from pypdf import PdfReader

from poetstudio.cli import main
from poetstudio.cli.corpus import corpus


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, input=None):
        result = CliRunner().invoke(
            main, ["--db", "c.db", "corpus", *arguments], input, catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        return result.stdout if code == 0 else result.stderr

    run("import", str(write_rows(tmp_path / "rows.jsonl")))
    return run


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_db_may_stand_anywhere(run, place):
    arguments = ["corpus", "stats"]
    arguments[place:place] = ["--db", "c.db"]
    assert "poems: 4\nlines: 16\nscanned lines: 16" in CliRunner().invoke(main, arguments).stdout


def test_search_gives_a_row_for_each_hemistich(run):
    assert [row["text"] for row in rows(run("search", "ميكند", "--format", "jsonl"))] == NEY[:2]
    assert run("search", "میکند", "--limit", "1") == f"2\t1\tمولوی\tنی‌نامه\t{NEY[0]} / {NEY[1]}\t\n"
    assert ",'-u--" in run("search", "--pattern=^-u--", "--format", "csv")
    assert run("search", "نبوده") == ""


def test_search_for_poems_like_one(run):
    assert run("search", "--like", "-", input="\n".join(YUSUF)).split("\t")[3] == "یوسف"


def test_a_preview_stores_nothing(run):
    shown = run("import", "--preview", "-", input=" ".join(YUSUF[:2]))
    assert "\t".join(YUSUF[:2]) in shown
    assert rows(run("stats", "--format", "jsonl"))[0]["poems"] == 4


def test_export_has_a_poem_a_row(run):
    run("export", "out.jsonl", "--meter", "rubai")
    assert [row["lines"] for row in rows(Path("out.jsonl").read_text("utf-8"))] == [KUZE]


def test_the_review_queue_is_worked_and_undone(run):
    assert [row["text"] for row in rows(run("review", "--lang=fa", "--format=jsonl"))] == [
        NEY[0],
        BROKEN,
    ]
    run("annotate", "2", "meter", "6", "--author", "Mina")
    run("annotate", "1", "emendation", "سر شوریده", "--line", "4", "--on", "سر")
    assert run("review", "--lang=fa") == ""
    assert f"imported: {BROKEN}" in run("show", "1")
    run("undo", "--author", "Mina")
    assert "هزج مثمن سالم 2.1.16, scans as رمل مسدس محذوف" in run("review", "labels")
    assert "undone by Mina" in run("show", "2")


def test_a_weight_may_look_like_an_option(run):
    run("annotate", "2", "weight", "-u", "--line", "2", "--span", "0:2")
    (poem,) = rows(run("show", "2", "--format", "jsonl"))
    assert poem["scansion"]["lines"][1]["pattern"] == "-uu---u---u-"


def test_tables_of_books_imports_and_meters(run):
    assert run("books").splitlines()[0] == "حافظ\tدیوان » غزلیات\t1\t6"
    assert (
        rows(run("stats", "--by", "meter", "--poet", "خیام", "--format", "jsonl"))[0]["lines"] == 4
    )
    assert "rows.jsonl" in run("imports")
    run("backup", "copy.db")
    run("imports", "--remove", "1")
    assert "poems: 0" in run("stats")
    assert "poems: 4" in run("stats", "--db", "copy.db")


def test_download(run):
    with serving(ganjoor_export()) as server:
        assert "khayyam\tخیام" in run("download", "--from", server.url)
        assert "Imported 2 poems" in run("download", "--from", server.url, "hafez", "--no-scan")
    assert run("scan") == "Scanned 10 lines.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "99"], "no poem 99"),
        (["annotate", "1", "tag", "x", "--line", "3", "--on", "دل"], "more than once"),
        (["export", "out.txt", "--poet", "کسی"], "no poems"),
        (["import", "c.db"], "not a Ganjoor database"),
        (["stats", "--db", "rows.jsonl"], "not an SQLite file"),
    ],
)
def test_faults_are_named(run, arguments, cause):
    assert cause in run(*arguments, code=1)


def test_pdf_needs_no_screen(run):
    bare = {name: value for name, value in os.environ.items() if name != "QT_QPA_PLATFORM"}
    command = ["-m", "poetstudio", "--db", "c.db", "corpus", "export", "out.pdf", "--marks"]
    subprocess.run([sys.executable, *command], env=bare, check=True, capture_output=True)
    text = "".join(page.extract_text() for page in PdfReader("out.pdf").pages)
    assert "غم مخور" in text and "کیا ہے" in text


@pytest.mark.parametrize("name", corpus.commands)
def test_every_command_is_in_the_manual(name):
    pages = (
        Path(__file__).parents[2] / "docs" / page
        for page in ("corpus.md", "research.md", "editions.md")
    )
    assert any(f"corpus {name}" in page.read_text("utf-8") for page in pages)


@pytest.mark.parametrize(
    "command",
    [
        "backup c.db", "export out.txt", "search دل", "stats", "books", "imports", "review", "scan",
        "show 1", "annotate 1 tag x", "undo", "imports --remove 1",
    ],
)  # fmt: skip
def test_a_mistyped_corpus_is_not_made(run, command):
    assert "no corpus at typo.db" in run(*command.split(), "--db", "typo.db", code=1)
    assert not list(Path().glob("typo*"))
    assert "poems: 4" in run("stats")


def test_a_preview_makes_no_corpus(run):
    assert NEY[0] in run("import", "--preview", "rows.jsonl", "--db", "new.db")
    assert not Path("new.db").exists()


def test_a_backup_that_was_only_read_may_be_replaced_and_is_restored(run):
    run("backup", "copy.db")
    run("show", "1", "--db", "copy.db")
    run("backup", "copy.db")
    run("imports", "--remove", "1")
    assert "Poems: 4" in run("restore", "copy.db")
    assert "poems: 4" in run("stats")


def test_force_replaces_the_file_that_was_imported(run):
    assert "was imported" in run("export", "rows.jsonl", code=1)
    run("export", "rows.jsonl", "--force", "--poem", "2")
    run("export", "rows.jsonl", "--poem", "3")
    assert [row["lines"] for row in rows(Path("rows.jsonl").read_text("utf-8"))] == [KUZE]


def test_a_filter_that_is_given_twice_is_never_dropped(run):
    assert len(run("search", "--poet", "حافظ", "--poet", "خیام").splitlines()) == 2
    assert "takes one value" in run("search", "--form", "ghazal", "--form", "rubai", code=2)


@pytest.mark.parametrize("name", ["out.jsonl", "out.xml"])
def test_a_name_is_written_only_if_it_was_chosen(run, monkeypatch, name):
    monkeypatch.setenv("LOGNAME", "account")
    run("annotate", "1", "note", "unsigned")
    run("annotate", "1", "tag", "signed", "--author", "Mina")
    run("export", name)
    assert "account" not in Path(name).read_text("utf-8")
    run("import", name, "--db", "other.db")
    (poem,) = rows(run("show", "1", "--format", "jsonl", "--db", "other.db"))
    assert [said["author"] for said in poem["annotations"]] == ["", "Mina"]
    run("undo")
    assert "unsigned (unsigned" in run("show", "1").splitlines()[-2]
    assert "undone" in run("show", "1").splitlines()[-2]
