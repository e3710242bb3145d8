import pytest
import torch
from click.testing import CliRunner

from poetstudio.cli import main
from poetstudio.normalize.dnc import Dnc
from poetstudio.normalize.dnc_encoding import DncInput
from poetstudio.normalize.gate import Gate, TokenContext
from poetstudio.trainers.normalizer import copy_task, data, dnc
from poetstudio.trainers.normalizer.computer import allocation
from poetstudio.trainers.settings import DncSettings

WORDS = "rose wine cup dawn moon dust reed wind night flame".split()


@pytest.fixture
def folder(tmp_path):
    sentences = "".join(
        f"PLAIN\t{word}\t<self>\nLETTERS\tBBC\tb b c\nPLAIN\t{other}\t<self>\n"
        "CARDINAL\t20\ttwenty\nPUNCT\t.\tsil\n<eos>\t<eos>\n"
        for word in WORDS
        for other in WORDS
    )
    header = "class\twritten\tspoken\n"
    for name, text in {
        "en-train": sentences,
        "en-train-proteno": "UNK\tthe\t<self>\nUNK\t7\tseven\n<eos>\t<eos>\n",
        "en-train-tokens": "LETTERS\tCD\tc d\t1\nUNK\tcat\t<self>\t3\n",
        "en-dev": "PLAIN\tcat\t<self>\r\nCARDINAL\t7\tseven\r\nCARDINAL\t8\tnine\r\n",
        "fa-cases": header + "CARDINAL\t2\tدو\nORDINAL\t3\tسوم\nCARDINAL\t4\tچار\n",
        "ur-cases": header + "CARDINAL\t11\tگياره\n",
    }.items():
        (tmp_path / f"{name}.tsv").write_text(text, encoding="utf-8", newline="")
    return tmp_path


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_the_gate_learns_what_changes(folder):
    result = run("train", "normalizer-gate", "--data", folder, "--out", folder, "--steps", 30)
    gate = Gate.load(folder / result.stdout.strip())
    kept, changed = gate.chances(
        [TokenContext("en", "", "moon", "BBC"), TokenContext("en", "moon", "BBC", "cup")]
    )
    assert kept < 0.5 < changed


def test_the_dnc_learns_to_say_a_span_and_a_run_goes_on(folder, capsys):
    settings = DncSettings(folder, folder, steps=40, batch=8, units=32, slots=4, width=4)
    dnc.train(settings)
    assert "step 40" in capsys.readouterr().err
    network = Dnc(dnc.train(settings))
    assert "step" not in capsys.readouterr().err
    dnc_input = DncInput("en", ("rose",), "BBC", ("cup", "20", "."))
    ((right, wrong),) = network.weigh([dnc_input], [[["b", "b", "c"], ["b", "c"]]])
    assert right > wrong


def test_allocation_takes_the_least_used_slot():
    weights = allocation(torch.tensor([[0.9, 0.0, 1.0], [0.5, 0.2, 1.0]]))
    assert torch.allclose(weights, torch.tensor([[0, 1, 0], [0.1, 0.8, 0]]), atol=1e-4)


def test_a_short_copy_is_learnt():
    assert copy_task.taught(True, steps=100, longest=2).accuracy(2) > 0.75


def test_the_scores_count_errors_and_list_the_cases_missed(folder):
    lines = [
        line.split()
        for line in run("evaluate", "normalizer-dnc", "--data", folder).stdout.splitlines()
    ]
    assert ["CARDINAL", "2", "1", "1"] in lines
    assert ["4", "چهار", "چار"] in lines
    assert [line[1:4] for line in lines if line and "-cases" in line[0]] == [
        ["1", "of", "2"],
        ["1", "of", "1"],
    ]


def test_sentences_with_a_class_that_filled_early_weigh_more(tmp_path):
    common, rare = "PLAIN\ta\t<self>\n<eos>\n", "PLAIN\ta\t<self>\nTIME\t1pm\tone p m\n<eos>\n"
    # One in ten was rare until a thousand were taken. Then only the rare were, from 9,000 more.
    (tmp_path / "en-train.tsv").write_text((common * 9 + rare) * 100 + rare * 900)
    sentences = data.english(tmp_path)
    assert sentences[0].weight / sentences[-1].weight == pytest.approx(10, rel=0.02)


def test_a_missing_file_is_named(tmp_path):
    result = run("train", "normalizer-gate", "--data", tmp_path, "--out", tmp_path)
    assert "no readable en-train.tsv" in result.stderr
