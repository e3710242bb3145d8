import csv
import io
import json
import lzma
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from verse import GHALIB, HAFEZ, SAADI

from poetstudio.cli import main

TWO_POEMS = "\n".join([*HAFEZ, "", *GHALIB])


def scan(text, *options):
    return CliRunner().invoke(main, ["scan", *options], input=text)


def rows(text, *options):
    result = scan(text, "--format", "jsonl", *options)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_jsonl_has_a_row_for_each_hemistich():
    found = rows(TWO_POEMS)
    assert [row["text"] for row in found] == HAFEZ + GHALIB
    assert [(row["poem"], row["lang"], row["meter"]["id"]) for row in (found[0], found[-1])] == [
        (0, "fa", "7"),
        (1, "ur", "14"),
    ]
    first = found[0]
    assert first["meter"]["pattern"] == "uu--uu--uu--uu-"
    assert first["syllables"][0] == {
        "start": 0, "end": 3, "phonemes": "dūš", "cv": "cVc", "weight": "-u",
    }  # fmt: skip
    assert first["text"][first["radif"]["start"] : first["radif"]["end"]] == "زدند"


def test_a_title_keeps_its_row_and_is_in_no_couplet():
    found = rows("\n".join(["غزل برای مادرم", *HAFEZ[:2], "", *HAFEZ[2:4]]))
    assert [(row["role"], row["verdict"], row["stanza"]) for row in found] == [
        ("title", "unmetered", None), *[("verse", "fits", at // 2) for at in range(4)],
    ]  # fmt: skip
    assert {(row["poem"], row["form"]) for row in found} == {(0, "ghazal")}


def test_each_line_judges_alone():
    text = f"{HAFEZ[0]}\n{HAFEZ[1]}\n{SAADI[2]}\n{HAFEZ[2]}"
    assert [row["meter"]["id"] for row in rows(text, "--each-line")] == ["7", "7", "23", "7"]
    assert rows(text)[2]["verdict"] == "broken"


def test_a_meter_is_locked_by_its_ganjoor_number():
    assert rows(SAADI[0], "--meter", "24")[0]["meter"]["id"] == "rubai"


def test_csv_keeps_text_as_text():
    result = scan(f"={HAFEZ[0]}\n{HAFEZ[1]}", "--format", "csv")
    first, second = csv.DictReader(io.StringIO(result.stdout))
    assert (first["text"], second["text"]) == (f"'={HAFEZ[0]}", HAFEZ[1])
    assert (first["pattern"], first["verdict"]) == ("'-u--uu--uu--uu-", "fits")


def test_text_shows_where_and_why():
    output = scan("\n".join(["چو عضوی با درد آورد روزگار", *SAADI[3:]])).stdout
    assert "! با is bā, a long; the meter wants a short here: با" in output
    assert "u-- u-- u-- u-  [fits]" in output
    assert "122 122 122 12  [fits]" in scan(SAADI[3], "--numbers").stdout


def test_visual_shapes_and_reverses_but_keeps_the_vowels():
    line = scan("من با تو حدیث بی زبان گویم", "--visual").stdout.splitlines()[1]
    assert line.replace("\u064e", "").endswith("\ufee6\ufee3")  # final nun, then initial mim
    assert "\u0650" in line


def test_a_file_cannot_send_commands_to_the_terminal():
    assert "\x1b" not in scan(f"{SAADI[0]}\x1b[2J").stdout


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", [], "is empty"),
        (b" \n\n", [], "is empty"),
        (b"Shall I compare thee to a summer's day?", [], "no Persian or Urdu words"),
        (b"\x7fELF\x02\x01\x01" + bytes(200), [], "not a text file"),
        (b"\xd8\xaf\xd9\x84 " * 400_000, [], "a line of over 1,000,000 characters"),
        (SAADI[0].encode(), ["--meter", "tawil"], "no meter «tawil»"),
    ],
    ids=["empty", "blank", "latin", "binary", "huge", "meter"],
)
def test_bad_input_gets_a_clear_message(content, options, message):
    result = scan(content, *options)
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


def test_a_large_file_is_scanned_in_order_by_several_processes(tmp_path):
    poems = [[f"{line} {number}" for line in HAFEZ] for number in range(450)]
    path = tmp_path / "divan.txt"
    path.write_text("\n\n".join("\n".join(poem) for poem in poems), "utf-8")
    command = [sys.executable, "-m", "poetstudio", "scan", str(path), "--format", "jsonl"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    found = [json.loads(line) for line in output.splitlines()]
    assert [row["text"] for row in found] == [line for poem in poems for line in poem]
    assert {row["meter"]["id"] for row in found} == {"7"}


def test_scanning_loads_neither_torch_nor_qt():
    code = (
        "import sys, poetstudio.cli; from poetstudio.prosody.scanner import Scanner;"
        f"Scanner().scan_line({SAADI[0]!r}); print({{'torch', 'PySide6'}} & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert result.stdout.strip() == b"set()"


def test_meters_are_listed():
    listed = CliRunner().invoke(main, ["meters", "--lang", "ur"]).stdout
    assert "hindi\t-- -- -- -- -- -- -- -\t" in listed


def test_a_table_is_scanned_without_its_other_columns(tmp_path):
    rows = [f"{HAFEZ[at]} / {HAFEZ[at + 1]},غزل نخست" for at in range(0, len(HAFEZ), 2)]
    (path := tmp_path / "verse.csv").write_text("\n".join(["text,title", *rows]), "utf-8")
    result = CliRunner().invoke(main, ["scan", str(path), "--format", "jsonl"])
    assert [json.loads(row)["text"] for row in result.stdout.splitlines()] == HAFEZ


@pytest.mark.parametrize("name", ["poem.ndjson", "poem.jsonl.xz", "poem.txt.xz"])
def test_whatever_the_corpus_imports_is_scanned(tmp_path, name):
    data = ("\n".join(HAFEZ) if "txt" in name else json.dumps({"lines": HAFEZ})).encode()
    (path := tmp_path / name).write_bytes(lzma.compress(data) if "xz" in name else data)
    result = CliRunner().invoke(main, ["scan", str(path), "--format", "jsonl"])
    assert [json.loads(row)["text"] for row in result.stdout.splitlines()] == HAFEZ


def test_scanning_starts_no_telemetry(tmp_path):
    """ONNX Runtime's keeps a device's id and a queue of events in the home folder."""
    bare = {"HOME": str(tmp_path), "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    command = [sys.executable, "-P", "-m", "poetstudio", "scan"]
    subprocess.run(command, input=HAFEZ[0].encode(), env=bare, capture_output=True, check=True)
    assert not list(tmp_path.rglob("*onnxruntime*"))


@pytest.mark.parametrize("name", ["23", "u--u--u--u-", "122 122 122 12", "فعولن فعولن فعولن فعل"])
def test_a_meter_is_named_in_any_way(name):
    assert {row["meter"]["id"] for row in rows("\n".join(HAFEZ), f"--meter={name}")} == {"23"}


def test_an_error_is_an_event_for_the_window():
    result = CliRunner().invoke(main, ["--events", "scan"], input="Error: no verse")
    event = json.loads(result.stdout)
    assert (result.exit_code, event["event"]) == (1, "error")
    assert "no Persian or Urdu words" in event["text"]
