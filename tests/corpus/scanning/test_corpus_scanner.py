import pytest
from corpus_support import DIL, DIVANS, write_rows

from poetstudio import engine, models, rules
from poetstudio.corpus.database import open_database
from poetstudio.corpus.importing import import_files
from poetstudio.corpus.scanning import corpus_scanner
from poetstudio.corpus.scanning.corpus_scanner import CorpusScanner, pending_lines


@pytest.mark.parametrize("name", ["scanner-{}.onnx", "dictionary-{}.marisa"])
def test_another_urdu_model_leaves_the_persian_poems(filled, name):
    models.use(name.format("ur"), models.FOLDER / name.format("fa"))
    assert pending_lines(filled) == len(DIL)


def test_a_changed_rule_has_every_poem_scanned_again(filled, monkeypatch):
    monkeypatch.setattr(rules, "checksum", lambda lang: 1)
    monkeypatch.setattr(engine, "_version", engine._version.__wrapped__)
    assert pending_lines(filled) == 16


def test_every_core_stores_what_one_does(divans, scans, scanner, tmp_path, monkeypatch):
    monkeypatch.setattr(corpus_scanner, "_BATCH", 1)
    monkeypatch.setattr(corpus_scanner, "_WORTH_PROCESSES", 0)
    lines = scans.scan_pending()
    with open_database(tmp_path / "other.db") as other:
        import_files(other, [write_rows(tmp_path / "divans.jsonl", DIVANS)], scanner)
        assert CorpusScanner(other).scan_pending(every_core=True) == lines > 0
        for table in ("line_scansions", "tallies"):
            assert list(other[table].rows) == list(divans[table].rows)
