import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from verse import GHALIB, HAFEZ

from poetstudio import models, resources, rules
from poetstudio.engine import Engine
from poetstudio.prosody.reading.own_words import OwnWord

LINE = "گر بهار عمر باشد باز بر تخت چمن"


def test_each_thread_has_its_own_scanner_and_all_follow_the_own_words():
    def ending():
        return engine.scanner().scan_line(LINE).phonemes.split()[-1]

    engine = Engine()
    with ThreadPoolExecutor(1) as other:
        assert other.submit(engine.scanner).result() is not engine.scanner()
        assert ending() == other.submit(ending).result() == "čaman"
        engine.load_own_words(lambda: [OwnWord("چمن", "chomon", "fa")])
        assert ending() == other.submit(ending).result() == "čomon"
    assert engine.composer().scanner is engine.scanner()


def test_a_word_that_one_language_cannot_say_stops_neither():
    scanner = Engine([OwnWord("درد", "durd -u"), OwnWord("چمن", "xyz")]).scanner()
    assert "durd" in scanner.scan_line(GHALIB[1], "ur").phonemes
    assert scanner.scan_line(HAFEZ[0], "fa").sound


def test_a_model_is_taken_up_when_the_engine_is_told():
    engine = Engine()
    composer, reader = engine.composer(), engine.scanner().pronouncer("ur").network
    models.use("scanner-ur.onnx", models.FOLDER / "scanner-ur.onnx")
    assert engine.composer() is composer
    engine.follow_models()
    assert engine.composer() is not composer
    assert engine.scanner().pronouncer("ur").network is not reader


@pytest.fixture
def copied(tmp_path, monkeypatch):
    """The source and the tables, where they can be changed."""
    for folder in ("prosody", "script"):
        shutil.copytree(rules._PACKAGE / folder, tmp_path / folder)
    for folder in ("meters", "reading", "rhyme"):
        shutil.copytree(resources.FOLDER / folder, tmp_path / folder)
    monkeypatch.setattr(rules, "_PACKAGE", tmp_path)
    monkeypatch.setattr(resources, "FOLDER", tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "changed"),
    [
        ("prosody/scanner.py", ["fa", "ur"]),
        ("prosody/reading/affixes.py", ["fa", "ur"]),
        ("reading/affixes.tsv", ["fa", "ur"]),
        ("rhyme/plurals.txt", ["fa", "ur"]),
        ("meters/ur.tsv", ["ur"]),
        ("meters/examples.tsv", []),
    ],
)
def test_a_changed_rule_changes_the_checksum(copied, name, changed):
    before = {lang: rules.checksum(lang) for lang in ("fa", "ur")}
    (copied / name).write_bytes((copied / name).read_bytes() + b"\n")
    assert [lang for lang in before if rules.checksum(lang) != before[lang]] == changed


def test_the_application_has_the_checksum_of_its_source(copied, monkeypatch):
    checksum = rules.checksum("fa")
    rules.write_checksums(copied)
    shutil.rmtree(copied / "prosody")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert rules.checksum("fa") == checksum
