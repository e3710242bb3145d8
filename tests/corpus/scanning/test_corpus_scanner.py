import pytest
from corpus_support import DIL

from poetstudio import engine, models, rules
from poetstudio.corpus.scanning.corpus_scanner import pending_lines


@pytest.mark.parametrize("name", ["scanner-{}.onnx", "dictionary-{}.marisa"])
def test_another_urdu_model_leaves_the_persian_poems(filled, name):
    models.use(name.format("ur"), models.FOLDER / name.format("fa"))
    assert pending_lines(filled) == len(DIL)


def test_a_changed_rule_has_every_poem_scanned_again(filled, monkeypatch):
    monkeypatch.setattr(rules, "checksum", lambda lang: 1)
    monkeypatch.setattr(engine, "_version", engine._version.__wrapped__)
    assert pending_lines(filled) == 16
