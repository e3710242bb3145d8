"""Tiny real runs of the trainers and scorers, on a few poems."""

import json
import lzma

import pytest
import torch
from click.testing import CliRunner
from verse import GHALIB, HAFEZ, IQBAL, KHAYYAM, MIR, PROSE, RUMI, SAADI

from poetstudio import models
from poetstudio.cli import main
from poetstudio.prosody.scanner import Scanner
from poetstudio.trainers.scanner import persian, urdu
from poetstudio.trainers.scanner.relabel import relabelled
from poetstudio.trainers.scanner.urdu_data import poems_for_training
from poetstudio.trainers.settings import ScannerSettings

READING = {"text": SAADI[3], "phonemes": "degar ʔozvhā rā namānad qarār", "meter_id": 23}
POEMS = [
    {"id": at, "poet": "a", "form": form, "rhyme": rhyme, "meter_id": meter, "lines": lines}
    for at, (form, rhyme, meter, lines) in enumerate(
        [
            ("Ghazal", "انهزدند", 7, HAFEZ),
            ("Masnavi", None, 23, SAADI),
            ("Robaee", "اریبودهست", 24, KHAYYAM),
            ("Masnavi", None, 6, RUMI),
        ]
    )
]
ROMAN = [
    "kyuuñ ziyāñ-kār banūñ sūd-farāmosh rahūñ",
    "fikr-e-fardā na karūñ mahv-e-ġham-e-dosh rahūñ",
]


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    with lzma.open(path, "wt", encoding="utf-8") as file:
        file.writelines((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows)


@pytest.fixture
def persian_data(tmp_path):
    for name in ("train", "dev-poets", "dev-rare"):
        write(tmp_path / f"{name}.jsonl.xz", POEMS)
    for name in ("readings-train", "readings-dev"):
        write(tmp_path / f"{name}.jsonl.xz", [READING])
    write(tmp_path / "readings-prose.jsonl.xz", [{"text": " ".join(PROSE)}])
    write(tmp_path / "dev-vowelled.jsonl.xz", [{"lines": ["دِگَر عُضوها را نماند قَرار"]}])
    damage = {"original": HAFEZ[4], "text": HAFEZ[4].replace("بار ", ""), "word": 1}
    write(tmp_path / "dev-broken.jsonl.xz", [damage])
    (tmp_path / "dev-disputed.tsv").write_text("id\n3\n")
    for source in ("tihu", "espeak", "moin", "pizzi", "wikipron", "tajik"):
        write(tmp_path / "lexicons" / f"{source}.tsv.xz", ["حقیقت\thaqīqat"])
    return tmp_path


@pytest.fixture
def urdu_data(tmp_path):
    write(tmp_path / "parallel.jsonl.xz", [{"poet": "iqbal", "ur": IQBAL[:2], "roman": ROMAN}])
    more = [("mirza-ghalib", GHALIB), ("a", [*IQBAL[2:4], GHALIB[0]]), ("a", MIR), ("a", IQBAL[4:])]
    write(tmp_path / "more-poems.jsonl.xz", [{"poet": poet, "lines": ls} for poet, ls in more])
    test = {
        "lines": MIR,
        "patterns": [],
        "lines_with_izafat": [MIR[0], MIR[1].replace("ی د", "یِ د"), *MIR[2:]],
    }
    write(tmp_path / "dev-meters.jsonl.xz", [test])
    write(tmp_path / "lexicons" / "prosodist.tsv.xz", ["نظر\tنَظَر\t110\tu-"])
    return tmp_path


def tiny(data, steps, **changes):
    return ScannerSettings(data, data / "run", steps, batch=12, width=48, rows=4096, **changes)


def test_the_persian_trainer_learns_its_poems_from_nothing(persian_data):
    scanner = Scanner({"fa": persian.train(tiny(persian_data, 170))})
    lines = list(scanner.scan_lines([*HAFEZ, *SAADI], "fa"))
    assert [line.meter.id for line in lines] == ["7"] * len(HAFEZ) + ["23"] * len(SAADI)
    assert "haqīqat" in lines[7].phonemes


def test_a_run_goes_on_from_its_checkpoint(persian_data):
    def saved():
        return torch.load(persian_data / "run" / "checkpoint.pt", weights_only=True)

    persian.train(tiny(persian_data, 3))
    before = saved()
    persian.train(tiny(persian_data, 3))
    assert torch.equal(saved()["squares"], before["squares"])
    persian.train(tiny(persian_data, 5))
    assert saved()["step"] == 5
    assert (saved()["squares"] >= before["squares"]).all()


def test_the_urdu_trainer_learns_from_transliterations(urdu_data):
    scanner = Scanner({"ur": urdu.train(tiny(urdu_data, 80))})
    assert scanner.scan_line(IQBAL[1], "ur", "18").phonemes.startswith("fikr-e fardā na karūñ")


def test_ghalib_and_the_test_poems_are_kept_out_of_training(urdu_data):
    assert [poem["lines"] for poem in poems_for_training(urdu_data)] == [IQBAL[:2], IQBAL[4:]]


def test_votes_mend_wrong_and_missing_labels_and_drop_prose(tmp_path):
    poems = [POEMS[0] | {"meter_id": 2}, POEMS[1] | {"meter_id": None}, POEMS[2] | {"lines": PROSE}]
    kept = relabelled(poems, models.FOLDER / "scanner-fa.onnx", tmp_path / "votes.json")
    assert [poem["meter_id"] for poem in kept] == ["7", "23"]


def figures(*arguments):
    result = CliRunner().invoke(main, ["evaluate", *map(str, arguments)], catch_exceptions=False)
    return {line[:58].strip(): line[58:].split() for line in result.stdout.splitlines()}


def test_evaluate_scores_the_shipped_persian_model(persian_data):
    found = figures("scanner-fa", "--data", persian_data)
    assert found["dev-poets, undisputed labels: meter from a poem"] == ["100.00%", "of", "3"]
    assert found["dev-broken: damaged lines caught"] == ["100.00%", "of", "1"]
    assert found["dev-vowelled: typed marks recovered"] == ["100.00%", "of", "4"]
    assert found["dev-poets: rhyme the same as the label's"] == ["100.00%", "of", "2"]


def test_evaluate_scores_the_shipped_urdu_model(urdu_data):
    found = figures("scanner-ur", "--data", urdu_data)
    assert found["dev-meters: meter from a poem"] == ["100.00%", "of", "1"]


def test_missing_data_is_named(tmp_path):
    arguments = ["train", "scanner-fa", "--data", str(tmp_path), "--out", str(tmp_path / "run")]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1
    assert "train.jsonl.xz is missing" in result.stderr
