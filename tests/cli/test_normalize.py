import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from poetstudio.cli import main


def run(data, *options):
    return CliRunner().invoke(main, ["normalize", *options], input=data)


def test_each_written_line_gives_a_spoken_one():
    result = run("It cost $312.\n\n  the 1770s\n", "--lang", "en")
    assert (
        result.stdout == "It cost three hundred and twelve dollars.\n\n  the seventeen seventies\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "poem.txt"
    path.write_bytes("توانا بود هر كه دانا بود\r\nز 1000000 دل".encode(encoding))
    assert run("", str(path)).stdout == "توانا بود هر كه دانا بود\nز یک میلیون دل\n"


def test_tokens_come_back_line_for_line():
    result = run("It\ncost\n$312\n.\n<eos>\n\n31 May 2014\n<eos>\n", "--lang", "en", "--tokens")
    assert result.stdout.split("\n") == [
        *("It", "cost", "three hundred twelve dollars", ".", "<eos>", ""),
        *("the thirty first of may twenty fourteen", "<eos>", ""),
    ]


def test_a_long_input_keeps_its_lines_across_batches():
    line = "word " * 200
    assert run(f"{line}5\n\n" * 120, "--lang", "ur").stdout == f"{line}پانچ\n\n" * 120


def test_jsonl_places_each_change_in_its_line():
    _, row = map(json.loads, run("دل\nپیامبر (ص) و ۱۰۰۰", "--format", "jsonl").stdout.splitlines())
    assert [(row["text"][c["start"] : c["end"]], c["class"]) for c in row["changes"]] == [
        ("(ص)", "honorific"),
        ("۱۰۰۰", "cardinal"),
    ]
    assert {"class": "cardinal", "text": "یک هزار"} in row["changes"][1]["others"]
    assert row["output"].endswith("و هزار")


def test_spelling_is_cleaned_and_digits_are_left():
    assert run("كتاب هـــا ۱۲", "--spelling").stdout == "کتاب‌ها ۱۲\n"


def test_an_empty_input_gives_nothing():
    result = run("")
    assert (result.exit_code, result.stdout) == (0, "")


@pytest.mark.parametrize(
    ("data", "options", "complaint"),
    [
        (bytes(range(256)) * 4, [], "not a text file"),
        ("1" * 1_200_000, [], "has a line of over"),
        ("1", ["--tokens", "--spelling"], "--tokens goes with neither"),
    ],
    ids=["binary", "long line", "options"],
)
def test_bad_input_is_refused_in_words(data, options, complaint):
    result = run(data, *options)
    assert result.exit_code and complaint in result.stderr


def test_it_runs_without_the_trainers_libraries():
    code = (
        "import sys; sys.modules.update(torch=None, xgboost=None, scipy=None);"
        "from poetstudio.cli import main; main(['normalize'])"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], input=b"the BBC in 1984", capture_output=True
    )
    assert done.stdout.strip() == b"the B B C in nineteen eighty four"
