"""Songs and Urdu's other scripts on the command line."""

import json

import pytest
from click.testing import CliRunner

from poetstudio.cli import main

ROMAN = """Ghazal

dil-e-nadan tujhe hua kya hai
aakhir is dard ki dawa kya hai

hum hain mushtaq aur wo bezaar | ya ilahi ye majra kya hai

- Mirza Ghalib
"""


def run(*arguments, text):
    return CliRunner().invoke(main, arguments, input=text)


def rows(*arguments, text):
    result = run("scan", "--format", "jsonl", *arguments, text=text)
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_roman_urdu_is_read_as_it_is_typed_on_a_forum():
    found = rows(text=ROMAN)
    assert [row["role"] for row in found] == ["title", *["verse"] * 4, "poet"]
    assert {(row["verdict"], row["meter"]["id"]) for row in found[1:5]} == {("fits", "14")}
    assert {(row["script"], row["form"]) for row in found} == {("roman", "ghazal")}


@pytest.mark.parametrize(
    ("options", "last"),
    [
        (["--to", "devanagari"], "या इलाही ये माजरा क्या है"),
        (["--to", "arabic"], "یا الہی یہ ماجرا کیا ہے"),
    ],
)
def test_verse_is_transliterated_and_other_lines_stay(options, last):
    lines = run("transliterate", *options, text=ROMAN).stdout.splitlines()
    assert (lines[0], *lines[-2:]) == ("Ghazal", last, "- Mirza Ghalib")


def test_english_is_still_refused():
    result = run("scan", text="It is a truth universally acknowledged\n")
    assert result.exit_code == 1
    assert "no Persian or Urdu words" in result.stderr


def test_the_register_can_be_set():
    line = "بیا تا با تو از دنیا می‌نالم\n"
    (written,), (sung,) = (
        rows("--meter", "12", *options, text=line) for options in ([], ["--register", "colloquial"])
    )
    assert (written["register"], written["verdict"], written["distance"]) == (
        "literary",
        "broken",
        1,
    )
    assert (sung["register"], sung["verdict"]) == ("colloquial", "fits")
