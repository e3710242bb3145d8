"""A tiny real run of the dictionary's trainer, and what it keeps."""

import json
import lzma
from collections import Counter

import pytest
from verse import HAFEZ, IQBAL, SAADI

from poetstudio.prosody.reading.alignment import align
from poetstudio.prosody.reading.dictionary import Dictionary
from poetstudio.prosody.scanner import Scanner
from poetstudio.trainers.dictionary import building, dehkhoda
from poetstudio.trainers.dictionary.choosing import Chooser
from poetstudio.trainers.dictionary.listings import Listings
from poetstudio.trainers.dictionary.uses import Use, Uses
from poetstudio.trainers.settings import DictionarySettings


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    text = "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows)
    path.write_bytes(lzma.compress(text.encode()))


def readings(entry, word, lang="fa"):
    return {variant.said.phonemes(word, lang): variant.rare for variant in entry.variants}


def test_the_persian_dictionary_has_the_lexicons_words_and_the_poets(tmp_path):
    poems = [
        {"poet": poet, "meter_id": meter, "lines": lines}
        for poet in ("a", "b")
        for meter, lines in ((7, HAFEZ), (23, SAADI))
    ]
    write(tmp_path / "train.jsonl.xz", poems)
    write(tmp_path / "lexicons" / "tihu.tsv.xz", ["خرمالو\txormālū"])
    write(tmp_path / "lexicons" / "moin.tsv.xz", ["پژمژ\tpažmaž"])
    path = building.train(DictionarySettings(tmp_path, tmp_path / "run", 10))
    dictionary = Dictionary(path)
    assert readings(dictionary.get("خرمالو"), "خرمالو") == {"xormālū": False}
    assert readings(dictionary.get("ملکوت"), "ملکوت") == {"malakūt": False}
    assert dictionary.get("پژمژ") is None  # a lexicon whose rights are unknown adds no word
    scanned = Scanner(dictionaries={"fa": path}).scan_poem(HAFEZ)
    assert {line.verdict for line in scanned.lines} == {"fits"}


def test_the_urdu_dictionary_takes_its_vowels_from_transliterations(tmp_path, monkeypatch):
    # Borrowing from all of the Persian dictionary would take a minute.
    monkeypatch.setattr(Dictionary, "__iter__", lambda _: iter(["فراموش", "گلستان"]))
    roman = ["kyuuñ ziyāñ-kār banūñ sūd-farāmosh rahūñ"]
    write(tmp_path / "parallel.jsonl.xz", [{"poet": "b", "ur": IQBAL[:1], "roman": roman}])
    write(tmp_path / "more-poems.jsonl.xz", [])
    path = building.train(DictionarySettings(tmp_path, tmp_path / "run", 10, lang="ur"))
    assert readings(Dictionary(path).get("فراموش"), "فراموش", "ur") == {"farāmosh": False}


@pytest.mark.parametrize(
    ("listed", "uses", "poets", "kept"),
    [
        (False, 2, 2, None),  # the network's way of saving two miscopied lines
        (False, 40, 10, "rare"),
        (False, 400, 20, "usual"),
        (True, 2, 2, "rare"),
        (True, 40, 30, "usual"),  # a true homograph
    ],
)
def test_a_second_reading_needs_a_lexicon_or_several_poets(scanner, listed, uses, poets, kept):
    listings, verse = Listings("fa"), Uses({"خبر": {}})
    for phonemes, count, users in (("xabar", 1951, 100), ("xabr", uses, poets)):
        (said,) = align("خبر", phonemes, "fa")[:1]
        use = Use(Counter({said: count}), poets=set(map(str, range(users))))
        verse.readings["خبر"][said.readings] = use
        if listed or phonemes == "xabar":
            listings.add(listings.open, "خبر", phonemes, 3)
    chooser = Chooser(listings, verse, scanner.pronouncer("fa").network)
    chooser.choose("خبر")
    found = readings(chooser.entries["خبر"], "خبر")
    assert found == {"xabar": False} | ({"xabr": kept == "rare"} if kept else {})


@pytest.mark.parametrize(
    ("word", "notation", "vowelled"),
    [
        ("نکته", "ن ُ ت َ / ت ِ", "نُکتِه"),
        ("بچه", "ب َچ ْ چ َ", "بَچِّه"),
        ("سیل", "س َ", "سِیْل"),
        ("خبر", "ج َ", None),
    ],
)
def test_dehkhodas_notation_gives_todays_vowels(word, notation, vowelled):
    found = dehkhoda.vowelled(word, notation)
    assert found == vowelled or sorted(found) == sorted(vowelled)
