"""A tiny real run of the thesaurus's trainer."""

import json
import lzma

from verse import HAFEZ, RUMI, SAADI

from poetstudio.compose import thesaurus
from poetstudio.trainers.settings import ThesaurusSettings
from poetstudio.trainers.thesaurus import building


def write(path, rows):
    path.parent.mkdir(exist_ok=True)
    text = "".join((row if isinstance(row, str) else json.dumps(row)) + "\n" for row in rows)
    path.write_bytes(lzma.compress(text.encode()))


def test_words_that_share_a_gloss_or_a_synset_are_alike_and_a_name_is_odd(tmp_path, monkeypatch):
    monkeypatch.setattr(building, "_stems", lambda *_: ())  # all the dictionary takes minutes
    poems = [{"poet": "a", "form": "Ghazal", "lines": lines} for lines in (HAFEZ, RUMI, SAADI)]
    write(tmp_path / "persian" / "train.jsonl.xz", poems * 20)
    entries = [
        ("درد", "noun", "pain, ache"),
        ("رنج", "noun", "(literary) a pain"),
        ("آدم", "name", "Adam"),
    ]
    rows = [{"word": word, "pos": [pos], "senses": [sense]} for word, pos, sense in entries]
    write(tmp_path / "meanings" / "wiktionary-fa.jsonl.xz", rows)
    write(tmp_path / "meanings" / "synsets-fa.tsv.xz", ["1-n\tشکایت", "1-n\tحکایت"])
    made = thesaurus.load(building.train(ThesaurusSettings(tmp_path / "persian", tmp_path, 1)))
    for word, other in (("رنج", "درد"), ("شکایت", "حکایت")):
        likeness = made.likeness(made.id(word))
        likeness[made.id(word)] = 0
        assert made.words[likeness.argmax()] == other
    assert made.gloss("دَرد") == "pain, ache"
    assert made.usual[made.id("آدم")] < made.usual[made.id("آسمان")]
    assert made.patterns[made.id("آسمان")].split()[0] == "-u-u"
