"""Floors on classical verse, sound and damaged, a little under what the shipped models reach."""

import random
from functools import partial
from operator import is_
from pathlib import Path

import pytest

from poetstudio.prosody.meters import find_meter
from poetstudio.prosody.reading.pronunciation import weights
from poetstudio.script.letters import bare
from poetstudio.trainers.scanner import scores
from poetstudio.trainers.scanner.slips import Slips

ROWS = [
    (lang, find_meter(lang, meter), text.split(" / "))
    for row in (Path(__file__).parent / "classics.tsv").read_text("utf-8").splitlines()
    for lang, meter, text in [row.split("\t")]
]
both = pytest.mark.parametrize("lang", ["fa", "ur"])


def poems(lang):
    return [
        scores.MeteredPoem(lines, partial(is_, meter)) for own, meter, lines in ROWS if own == lang
    ]


def share(outcomes):
    outcomes = list(outcomes)
    assert len(outcomes) >= 40
    return sum(outcomes) / len(outcomes)


@both
def test_sound_poems_fit_their_meters(scanner, lang):
    scanned = [(poem, scanner.scan_poem(poem.lines)) for poem in poems(lang)]
    assert all(poem.has_meter(found.meter) and found.lang == lang for poem, found in scanned)
    lines = [line for _, found in scanned for line in found.lines]
    assert share(line.verdict == "fits" for line in lines) >= 0.97
    assert [line.text for line in lines if not line.sound or line.rhyme_faults] == []


@both
def test_a_lone_line_is_given_its_meter(scanner, lang):
    right, calibration = scores.meter_from_lines(scanner, lang, "", poems(lang))
    assert right.value >= 0.97
    assert calibration.value < 0.04


@both
def test_a_dropped_or_added_word_is_caught_and_located(scanner, lang):
    caught, *_, located = scores.faults(scanner, lang, "", scores.damaged(poems(lang), 200))
    assert caught.value >= 0.9
    assert located.value >= 0.82


@both
def test_two_damaged_lines_still_find_their_meter(scanner, lang):
    """Neither fits it, so only a look at their near misses can tell."""
    chance, named = random.Random(0), []
    for poem in poems(lang) * 4:
        pair = [line.split() for line in chance.sample(poem.lines, 2)]
        for words in pair:
            words.insert(chance.randrange(1, len(words)), "باز")
        named.append(poem.has_meter(scanner.scan_poem([*map(" ".join, pair)], lang).meter))
    assert share(named) >= 0.5


@both
@pytest.mark.parametrize("kind", ["mirror", "replace", "swap"])
def test_a_learners_slip_is_not_called_fits(scanner, lang, kind):
    lines = [poem.lines for poem in poems(lang)]
    pronouncer = scanner.pronouncer(lang)
    listed = {
        word: {weights(variant.said.readings) for variant in entry.variants}
        for word in {bare(word, lang) for poem in lines for line in poem for word in line.split()}
        if (entry := pronouncer.entry(word))
    }
    slips = Slips(lines, lang, listed)
    damages = slips.made(getattr(slips, kind), 150)
    not_fits, caught, located = scores.slips_caught(scanner, lang, "", damages)
    assert len(damages) == 150
    assert not_fits.value >= 0.95
    assert caught.value >= 0.9
    assert located.value >= 0.9


@pytest.mark.parametrize(
    ("lang", "most", "poems_with_one"),
    [("fa", 0.15, 0.3), ("ur", 0.28, 0.46)],  # Urdu's vowels give more
)
def test_shuffled_words_are_seldom_given_a_meter(scanner, lang, most, poems_with_one):
    chance = random.Random(0)
    words = [word for poem in poems(lang) for line in poem.lines for word in line.split()]
    lines = [" ".join(chance.sample(words, 8)) for _ in range(200)]
    assert share(line.verdict == "fits" for line in scanner.scan_lines(lines, lang)) <= most
    poems_of_them = (scanner.scan_poem(lines[at : at + 4], lang) for at in range(0, 200, 4))
    assert share(poem.meter is not None for poem in poems_of_them) <= poems_with_one
