import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from corpus_support import DIVANS, SHARAB, write_rows

from poetstudio.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        result = CliRunner().invoke(
            main, ["--db", "c.db", "corpus", *arguments], catch_exceptions=False
        )
        assert result.exit_code == code, result.output
        return result.stdout if code == 0 else result.stderr

    run("import", "--no-scan", str(write_rows(tmp_path / "rows.jsonl", DIVANS)))
    return run


def rows(run, *arguments):
    return [json.loads(line) for line in run(*arguments, "--format", "jsonl").splitlines()]


def test_the_tables_have_their_fields_and_take_the_filters(run):
    (hit,) = rows(run, "concordance", "خیال", "--poet", "حافظ", "--sort", "after", "--limit", "1")
    assert hit.items() >= {
        "poet": "حافظ", "poem": 1, "line": 1, "before": "ما را ز ", "hit": "خیال",
        "after": " تو چه پروای شراب است",
    }.items()  # fmt: skip
    assert rows(run, "words", "--part", "مولوی")[0].items() >= {"word": "می‌کند", "count": 2}.items()
    echo = rows(run, "echoes", "--century", "8")[0]
    assert (echo["text"], echo["other_poem"], echo["other_line"]) == (SHARAB[0], 5, 1)
    assert echo["spans"] == [{"start": 8, "end": 12}]
    assert "[خیال]" in run("parallel", "1", "5")
    assert [row["poem"] for row in rows(run, "answers", "1")] == [5, 1]
    assert rows(run, "stats", "--word", "غم", "--across", "century")[1]["lines"] == 4
    assert run("search", "--count", "غم + یوسف", "--within", "couplet") == "2\n"


@pytest.mark.parametrize(
    "command",
    [["collocates", "غم"], ["keywords", "--poem", "2", "--against", "سعدی"], ["rhymes"],
     ["first-lines"], ["families"], ["shared"]],
)  # fmt: skip
def test_a_table_is_saved_as_it_is_printed(run, command):
    run(*command, "--to", "out.csv")
    saved = Path("out.csv").read_text("utf-8-sig")
    assert saved == run(*command, "--format", "csv")
    assert len(saved.splitlines()) > 1


def test_the_corpus_is_put_right_and_back(run):
    before = run("books"), run("poets")
    steps = (
        ["rename", "--poet", "حافظ", "--book", "دیوان » ابیات", "مفردات"],
        ["move", "--poem", "6", "حافظ » ملحقات"],
        ["delete", "--poet", "غالب"],
        ["dates", "مولوی", "604", "672"],
        ["split", "2", "3"],
        ["join", "3", "4"],
    )
    for step in steps:
        run(*step)
    assert [(row["title"], row["poems"]) for row in rows(run, "books")[:3]] == [
        ("دیوان » غزلیات", 3), ("ملحقات", 1), ("دیوان » مفردات", 1),
    ]  # fmt: skip
    assert "later correction" not in run("corrections", "--undo", "3")
    assert [row["kind"] for row in rows(run, "corrections")] == [step[0] for step in steps]
    for _ in range(5):
        run("undo")
    assert (run("books"), run("poets")) == before
    assert "Give --poet" in run("delete", code=2)
