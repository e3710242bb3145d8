"""Runs on a scholar's own poems, through the command line."""

import json
import lzma
from pathlib import Path

import pytest
from click.testing import CliRunner
from verse import GHALIB, HAFEZ, IQBAL, KHAYYAM, MIR, RUMI, SAADI

from poetstudio import models
from poetstudio.cli import main
from poetstudio.corpus.search import Query
from poetstudio.corpus.store.file import default_path
from poetstudio.prosody.scanner import Scanner
from poetstudio.trainers import selection
from poetstudio.trainers.catalogue import TRAINERS
from poetstudio.trainers.runs import Run, kept_runs


def run(*arguments, fails=False):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert bool(result.exit_code) == fails, result.output
    return result.stderr if fails else result.stdout


@pytest.fixture
def poems(tmp_path):
    rows = [
        {"poet": "حافظ", "meter": "7", "lines": HAFEZ},
        {"poet": "سعدی", "meter": "23", "lines": SAADI},
        {"poet": "خیام", "meter": "24", "lines": KHAYYAM},
        {"poet": "مولوی", "meter": "6", "lines": RUMI},
        *({"poet": "", "lines": lines} for lines in (GHALIB, IQBAL, MIR)),
    ]
    (path := tmp_path / "poems.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return path


def test_corrected_lines_are_learned_and_the_other_scores_kept(poems):
    def readings():
        return [line.phonemes for line in Scanner().scan_poem(HAFEZ).lines]

    run("corpus", "import", poems)
    before = readings()
    assert "besereštand" in before[1] and "qorʔe" in before[5]
    # Vowels that no lexicon has, so that only the corrections can have taught them.
    run("corpus", "annotate", 1, "vowels", "بُسَرَشتَند", "--line", 2, "--on", "بسرشتند")
    run("corpus", "annotate", 1, "vowels", "قَرعه", "--line", 6, "--on", "قرعه")
    run("train", "scanner-fa", "--corpus", "--preset", "quick", "--batch", 16)
    (tuned,) = kept_runs()
    learned, *others = tuned.record.scores
    assert learned.new == "100.00%" != learned.current
    assert [s.new for s in others if "%" in s.new] == [s.current for s in others if "%" in s.new]
    assert len(others) >= 3
    assert readings() == before

    run("runs", "use", tuned.folder.name)
    assert "in use" in run("runs")
    run("runs", "delete", tuned.folder.name)
    taught = [p.replace("besereštand", "bosaraštand").replace("qorʔe", "qarʔe") for p in before]
    assert readings() == taught
    run("runs", "back", "scanner-fa")
    assert readings() == before


def test_people_outrank_the_source_and_their_poems_are_never_held_out(poems, tmp_path):
    run("corpus", "import", poems)
    for poem in (1, 2, 3):
        run("corpus", "annotate", poem, "meter", 8)
    run("corpus", "annotate", 1, "meter", 2, "--line", 2)
    selection.keep(default_path(), Query(), "fa", kept := tmp_path / "kept.xz")
    train, held_out = selection.read(kept)
    assert [row["meter_id"] for row in train + held_out] == ["8", "8", "8", "6"]
    assert train[0]["line_meters"][:2] == [None, "2"]
    assert [row["lines"] for row in held_out] == [RUMI]


@pytest.mark.parametrize(
    ("name", "small"),
    [("scanner-ur", "--batch=8"), ("verse-fa", "--width=16"), ("verse-ur", "--width=16")],
)
def test_a_trainer_takes_a_file_of_poems(poems, name, small):
    made = Path(run("train", name, "--data", poems, "--steps", 2, small, "--seed", 5).strip())
    assert made.name == TRAINERS[name].model
    assert all(score.current for score in Run.open(made.parent).record.scores)
    shown = run("runs", "show", made.parent)
    assert "seed: 5" in shown and "held out" in shown


def test_a_run_keeps_its_data_and_refuses_other_settings(poems, tmp_path):
    arguments = "train", "verse-fa", "--data", poems, "--out", tmp_path / "run", "--steps", 1
    run(*arguments, "--width", 16)
    assert "other data or settings" in run(*arguments, "--width", 32, fails=True)
    assert "Delete it yourself" in run("runs", "delete", tmp_path / "run", fails=True)
    poems.unlink()
    assert run("runs", "resume", tmp_path / "run").strip().endswith("verse-fa.onnx")
    assert HAFEZ[0].encode() in lzma.decompress((tmp_path / "run" / "poems.jsonl.xz").read_bytes())


def test_a_full_disk_is_named_and_the_run_goes_on_afterwards(poems, tmp_path, small_disk):
    out = tmp_path / "run"
    arguments = "train", "scanner-fa", "--data", poems, "--out", out, "--steps", 1, "--batch", 8
    with small_disk(2_000_000):
        assert "too large" in run(*arguments, fails=True)
    assert not list(out.glob("*.partial"))
    assert Run.open(out).state == "failed"
    assert "no finished model" in run("runs", "use", out, fails=True)
    assert not models.chosen("scanner-fa.onnx")
    run("runs", "resume", out)
    assert Run.open(out).state == "finished"


def test_going_back_passes_through_each_earlier_model(tmp_path):
    for text in "ab":
        (tmp_path / "model").write_text(text)
        models.use("verse-fa.onnx", tmp_path / "model")
    for text in "ba":
        assert models.in_use("verse-fa.onnx").read_text() == text
        run("runs", "back", "verse-fa")
    assert models.in_use("verse-fa.onnx") == models.FOLDER / "verse-fa.onnx"


def test_bad_data_is_named(poems, tmp_path):
    (persian := tmp_path / "persian.txt").write_text("\n".join(HAFEZ), "utf-8")
    for cause, arguments in {
        "no Urdu verse": ("scanner-ur", "--data", persian),
        "a source or a person has named": ("meter-study", "--data", persian),
        "not class, written and spoken": ("normalizer-gate", "--data", persian),
        "is not a checkpoint": ("scanner-fa", "--data", poems, "--start", persian),
        "no Persian verse": ("verse-fa", "--corpus"),
        "Give --data": ("verse-fa",),
    }.items():
        assert cause in run("train", *arguments, fails=True)


def test_a_line_with_a_gap_takes_its_couplet_out_of_the_data(tmp_path):
    lines = [HAFEZ[0], f"{HAFEZ[1]} […]", *HAFEZ[2:]]
    (source := tmp_path / "poem.jsonl").write_text(json.dumps({"lines": lines}))
    selection.keep(source, None, "fa", kept := tmp_path / "poems.jsonl.xz")
    assert json.loads(lzma.decompress(kept.read_bytes()))["lines"] == HAFEZ[2:]
