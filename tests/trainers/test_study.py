"""A tiny real run of the study of meter classifiers."""

import csv
import json
import lzma

import pytest
from transformers import BertConfig, BertModel
from verse import HAFEZ, RUMI, SAADI

from poetstudio import models
from poetstudio.prosody.classifier import second_opinion
from poetstudio.prosody.meters import find_meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.trainers.settings import StudySettings
from poetstudio.trainers.study import data, scores, study

POEMS = {7: HAFEZ, 23: SAADI, 6: RUMI}


def couplet(meter, at, ganjoor=None):
    lines, guesses = POEMS[meter][at : at + 2], [find_meter("fa", str(meter)).pattern] * 2
    return {
        "meter_id": meter, "lines": lines, "machine_udash": guesses,
        "ganjoor_meter_id": ganjoor or meter,
    }  # fmt: skip


@pytest.fixture
def folder(tmp_path):
    for name, rows in {
        "rhythm31-train": [couplet(meter, 2) for meter in POEMS] * 6,
        "rhythm31-test": [couplet(7, 0), couplet(23, 0), couplet(6, 0) | {"meter_id": 7}],
        "train": [{"meter_id": meter, "lines": lines} for meter, lines in POEMS.items()],
    }.items():
        text = "\n".join(map(json.dumps, rows))
        (tmp_path / f"{name}.jsonl.xz").write_bytes(lzma.compress(text.encode()))
    return tmp_path


def tiny_bert(folder):
    words = "[PAD] [UNK] [CLS] [SEP] [MASK] u -".split()
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(words), num_hidden_layers=2, **sizes)).save_pretrained(
        folder
    )
    (folder / "vocab.txt").write_text("\n".join(words))
    return str(folder)


def test_the_study_writes_its_table_and_gives_a_second_opinion(folder):
    bert, out = tiny_bert(folder / "bert"), folder / "run"
    model = study.train(StudySettings(folder, out, 3, trees=8, bert=bert, layers=1))
    rows = list(csv.DictReader((out / "results.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 3 * 2 * 11 + 2 + 1
    assert (rows[-1]["all 3 couplets"], rows[-1]["the 2 undisputed"]) == ("66.67%", "100.00%")
    tree = next(r for r in rows if r["model"] == "decision tree" and "machine" in r["input"])
    assert tree["the 2 undisputed"] == "100.00%"
    assert all((out / name).stat().st_size > 5000 for name in ("confusions.png", "accuracies.png"))
    assert [figure.cases for figure in scores.evaluate(folder, model)] == [6, 3]
    assert second_opinion(scanner := Scanner(), SAADI[2]) is None
    models.use("meter-study.ubj", model)
    assert second_opinion(scanner, SAADI[2]).meter.id == "23"


def test_bert_is_not_downloaded_unasked(folder, capsys):
    settings = StudySettings(folder, folder / "run", 1, bert="no-one/no-model")
    assert list(study.Study(settings).by_bert()) == []
    assert "`download` is off" in capsys.readouterr().err


def test_no_test_line_is_trained_on(folder):
    sets = data.read(folder, further=100)
    tested = {line for couplet in sets.test for line in couplet.lines}
    assert sets.further
    assert tested.isdisjoint(line for couplet in sets.further for line in couplet.lines)


def test_classifiers_are_not_shown_a_reading_fitted_to_the_meter(scanner):
    lines = ["دل من دل من دل من بسوخت"] * 2  # its ezafe is short or long as a meter needs
    meters = find_meter("fa", "23"), find_meter("fa", "2")
    first, second = (next(data.readings(data.Couplet(lines, meter), scanner)) for meter in meters)
    assert first == second
    assert first.udash != scanner.scan_line(lines[0], "fa", "23").pattern
