import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from corpus_support import write_rows
from edition_support import COPY, SAQI, write_witness

from poetstudio.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0, input=None):
        result = CliRunner().invoke(main, ["--db", "c.db", "corpus", *arguments], input)
        assert result.exit_code == code, result.output
        return result.stdout if code == 0 else result.stderr

    run("import", str(write_rows(tmp_path / "a.jsonl", [{"poet": "حافظ", "lines": SAQI}])))
    write_witness(tmp_path / "b.txt", COPY)
    return run


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def test_a_witness_is_collated_weighed_taken_and_given_back(run):
    found = rows(run("collate", "1", "b.txt", "--witness=ک", "--date=813", "--format=jsonl"))
    assert [(r["line"], r["base"], r["reading"]) for r in found[:2]] == [
        (4, "جعد", "زلف"), (5, "امن", "امنیت"),
    ]  # fmt: skip
    again = run("collate", "-", "--witness=ك", "--poem=1", input="\n".join(COPY))
    assert "recorded already" in again and run("witnesses") == "1\tک\t\t813\t1\n"
    first = "[1] words, verse 2\n\ttext, base\tجعد\tfits, rhyme kept\n\tک\tزلف\tfits"
    assert run("readings", "1").startswith(first)
    readings = rows(run("readings", "1", "--format=jsonl"))
    assert [row["meter"] for row in readings if row["place"] == 2] == ["fits", "fits", "broken"]
    run("take", "1", "1", "ک")
    for options, lines in (([], [*SAQI[:3], COPY[3], *SAQI[4:]]), (["--witness=ک"], COPY)):
        run("export", "out.txt", *options)
        assert Path("out.txt").read_text("utf-8").splitlines() == lines


@pytest.mark.parametrize(
    ("arguments", "cause", "code"),
    [
        (["collate", "1", "b.txt", "--witness= "], "needs a siglum", 1),
        (["collate", "1", "none.txt", "--witness=A"], "does not exist", 2),
        (["collate", "سعدی", "b.txt", "--witness=A"], "no poet or book", 1),
        (["export", "out.txt", "--witness=Z"], "has none of these poems", 1),
        (["take", "1", "1", "A"], "no place 1", 1),
        (["settle", "7", "--theirs"], "No annotation 7", 1),
    ],
)
def test_a_slip_is_named(run, arguments, cause, code):
    assert cause in run(*arguments, code=code)


def test_differences_are_settled_by_key(run):
    run("annotate", "1", "meter", "2", "--author=Omid")
    hers = [{"kind": "meter", "value": "8", "author": "Mina"}]
    run("import", str(write_rows(Path("hers.jsonl"), [{"lines": SAQI, "annotations": hers}])))
    assert [
        row["value"] for row in rows(run("annotations", "--author=Mina", "--format=jsonl"))
    ] == ["8"]
    assert "Differences left: 1" in run("settle", input="s\n")
    assert "Differences left: 0" in run("settle", input="t\n")
    assert [row["author"] for row in rows(run("annotations", "--format=jsonl"))] == ["Mina"]
    assert run("agreement").startswith("Mina and Omid agree on 0 of 1 meters (0%)")
