"""Tiny real runs of the language models' trainers."""

import csv
import io
import json
import lzma
from itertools import islice

import pytest
import torch
from verse import GHALIB, HAFEZ, IQBAL, MIR, SAADI

from poetstudio.compose.composer import Composer
from poetstudio.compose.model import VerseModel
from poetstudio.compose.words import words_of
from poetstudio.trainers.settings import Settings, VerseSettings
from poetstudio.trainers.verse import comparison, nine, shipped, texts, urdu_scores
from poetstudio.trainers.verse.baselines import ARCHITECTURES, Baseline
from poetstudio.trainers.verse.urdu_split import split

LINES = [*GHALIB, *MIR, *IQBAL]


def write(path, text):
    path.write_bytes(lzma.compress(text.encode()))


@pytest.fixture
def urdu_data(tmp_path):
    couplets = [LINES[at : at + 2] for at in range(0, len(LINES), 2)]
    table = io.StringIO()
    csv.writer(table).writerows(
        [("title", "content"), ("", ""), *(("", "\n".join(c)) for c in couplets)]
    )
    write(tmp_path / "urdu-poetry-dataset.csv.xz", table.getvalue())
    respelled = [[line.replace("ہ", "ه").replace(" ", "", 1) + "!" for line in c] for c in couplets]
    write(tmp_path / "parallel.jsonl.xz", "\n".join(json.dumps({"ur": c}) for c in respelled))
    write(tmp_path / "more-poems.jsonl.xz", "")
    return tmp_path


def table(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_the_comparison_writes_its_tables_and_models_that_the_panel_can_use(urdu_data):
    out = urdu_data / "run"
    assert len(comparison.train(Settings(urdu_data, out, 2)).read_text().splitlines()) == 2 + 9
    samples = table(out / "generations.csv")
    assert len(samples) == 3 * 45
    assert all(row["text"].startswith(row["seed"]) and not row["fluency"] for row in samples)
    assert table(out / "generation_metrics.csv")[0]["samples"] == "45"
    assert (out / "curves.png").stat().st_size > 10_000
    for row in table(out / "results.csv")[::3]:
        path = out / f"{row['architecture']}-{row['optimizer']}.onnx"
        scored = next(urdu_scores.evaluate(urdu_data, path))
        assert scored.value == pytest.approx(float(row["perplexity"]), rel=0.03)
        (composer := Composer()).use(path)
        assert next(composer.next_line([*GHALIB[:2], "ہم ہیں"]).next_words()).startswith("ہم ہیں ")


def test_a_stopped_baseline_ends_as_an_unbroken_one(urdu_data):
    poems = split(urdu_data)
    whole = nine.run("LSTM", "Adam", poems, Settings(urdu_data, urdu_data / "a", 3))
    nine.run("LSTM", "Adam", poems, Settings(urdu_data, urdu_data / "b", 1))
    resumed = nine.run("LSTM", "Adam", poems, Settings(urdu_data, urdu_data / "b", 3))
    assert [epoch[:3] for epoch in resumed.epochs] == [epoch[:3] for epoch in whole.epochs]


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_no_baseline_sees_the_word_that_it_predicts(architecture):
    network, words = Baseline(architecture, 9).eval(), torch.tensor([[0, 2, 3, 4], [0, 2, 7, 8]])
    first, second = network(words, torch.tensor([0, 1]), torch.tensor([1, 1]))
    assert torch.allclose(first, second, atol=1e-6)


def test_validation_and_test_poems_are_left_out_in_any_spelling(urdu_data):
    assert texts.urdu(urdu_data).lyrics == split(urdu_data).train


@pytest.mark.parametrize("layers", [1, 2])
def test_the_shipped_trainer_learns_its_poems_and_urdu_can_start_from_it(urdu_data, layers):
    rows = [{"poet": "a", "form": "", "lines": lines} for lines in (HAFEZ, SAADI)] * 2
    write(urdu_data / "train.jsonl.xz", "\n".join(map(json.dumps, rows)))
    small = {"batch": 100, "width": 32, "layers": layers}
    model = VerseModel(
        shipped.train(VerseSettings(urdu_data, urdu_data / "fa", 80 * layers, **small))
    )
    begun = model.begin(HAFEZ[:4], tuple(words_of("آسمان بار", "fa")))
    assert model.vocabulary.words[begun.chances.argmax()] == "امانت"
    assert begun.chances.sum() == pytest.approx(1, abs=1e-3)
    assert all(map(model.vocabulary.has_line, HAFEZ))
    start = urdu_data / "fa" / "checkpoint.pt"
    path = shipped.train(
        VerseSettings(urdu_data, urdu_data / "ur", 5, start=start, lang="ur", **small)
    )
    (composer := Composer()).use(path)
    assert list(islice(composer.next_line(GHALIB[:2]).next_words(), 1))
