"""Which of a word's readings a poet of today may count on.

The dictionary's counts are mostly those of the old poets, so it takes some of their by-forms for
usual. Rules find most of those. resources/reading/standings.tsv settles the other words.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import cache

from poetstudio import resources
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import READINGS, Reading
from poetstudio.prosody.reading.affixes import LookUp
from poetstudio.prosody.reading.alignment import align
from poetstudio.prosody.reading.dictionary import Entry, Trait, Variant
from poetstudio.prosody.reading.pronunciation import Pronunciation, weights
from poetstudio.script.letters import Lang, bare

_USUAL, _SELDOM, _RARE = "", "~", "?"  # as the table marks them
_MINOR = 0.25  # a reading's share beside the commonest's
_LATER = 0.5  # the share of one that the table adds, beside the commonest's
_BARE, _VOWELLED, _NASAL = (
    READINGS.index(Reading(*each))
    for each in (("consonant", "bare"), ("consonant", "short"), ("nasal", "bare"))
)


@cache
def listed(lang: Lang) -> dict[str, list[tuple[str, str]]]:
    """By word, the mark and the phonemes of each reading in the table."""
    with (resources.FOLDER / "reading" / "standings.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader((row for row in file if row[0] != "#"), delimiter="\t")
        return {
            bare(row["word"], lang): re.findall(r"([~?]?)(\S+)", row["readings"])
            for row in rows
            if row["lang"] == lang
        }


@cache
def _settled(letters: str, lang: Lang) -> list[tuple[str, Pronunciation]]:
    return [
        (mark, said)
        for mark, phonemes in listed(lang).get(letters, ())
        for said in align(letters, phonemes, lang)[:1]
    ]


def _marks(letters: str, lang: Lang) -> dict[str, str]:
    """By weights, for the meter can tell no more of a reading."""
    settled = _settled(letters, lang) if letters in listed(lang) else []
    return {weights(said.readings): mark for mark, said in settled[::-1]}


def amended(letters: str, entry: Entry | None, lang: Lang) -> Entry | None:
    """With the table's readings and standings."""
    if letters not in listed(lang):
        return entry
    marks, variants = _marks(letters, lang), list(entry.variants if entry else ())
    top = variants[0].share if variants else 1.0
    for rank, (mark, said) in enumerate(_settled(letters, lang)):
        sounds = said.phonemes(letters, lang), weights(said.readings)
        alike = [v for v in variants if weights(v.said.readings) == sounds[1]]
        same = next((v for v in alike if v.said.phonemes(letters, lang) == sounds[0]), None)
        if not rank and not (same and same is variants[0]):
            leader = Variant(same.said if same else said, top / _LATER)
            variants = [leader, *(v for v in variants if v not in alike)]
        elif not (alike if mark else same):
            variants.append(Variant(said, top * _LATER * (_MINOR if mark else 1)))
    for at, variant in enumerate(variants):
        if (own := marks.get(weights(variant.said.readings))) is not None:
            variants[at] = variant._replace(rare=own == _RARE)
    return _entry(variants, entry.traits & ~Trait.DOUBTFUL if entry else Trait.STEM)


def with_by_forms_rare(letters: str, entry: Entry, lang: Lang, look_up: LookUp) -> Entry:
    """Those that drop the vowel of an enclitic, as tanš does, or one of their own, as tamʔ does."""
    rules, variants = LANGUAGES[lang].standing, list(entry.variants)
    first, by_forms = variants[0], list[Pronunciation]()
    if enclitic := rules.enclitic.search(letters):
        last = enclitic.start() - 1  # of the stem
        full = _with_the_enclitics_vowel(first.said, last)
        if full and rules.sure_enclitic.search(letters) and _has_stem(letters, full, last, look_up):
            first = Variant(full.tidied(letters, lang), first.share)
            variants = [first, *(each for each in variants if each.said != first.said)]
        known = {each.said.readings for each in variants}
        for said, _, _ in variants[1:]:
            if (full := _with_the_enclitics_vowel(said, last)) and full.readings in known:
                by_forms.append(said)
    if variants[1:]:
        shorter = list(_less_a_vowel(first.said, letters, lang))
        by_forms += [said for said, _, _ in _minor(letters, variants, lang) if said in shorter]
    if not by_forms:
        return entry
    rare = {weights(said.readings) for said in by_forms}
    rare -= {weights(first.said.readings), *_marks(letters, lang)}
    marked = [v._replace(rare=v.rare or weights(v.said.readings) in rare) for v in variants]
    return _entry(marked, entry.traits)


def seldom_meant(letters: str, entry: Entry, lang: Lang) -> set[str]:
    """The weights of readings that are sound, but that the words round them must call for.

    Most are other words with the same letters, as dorr is beside dar.
    """
    first = entry.variants[0].said
    if len(entry.variants) == 1 or LANGUAGES[lang].standing.ways_alike.search(letters):
        return set()
    marks = {
        weights(said.readings): _SELDOM
        for said, _, rare in _minor(letters, entry.variants, lang)
        if not rare and _plain(said, letters, lang) != _plain(first, letters, lang)
    }
    return {own for own, mark in (marks | _marks(letters, lang)).items() if mark == _SELDOM}


def _minor(letters: str, variants: Sequence[Variant], lang: Lang) -> list[Variant]:
    """Those whose weights are far less common than others, unless they are a verb's own forms."""
    own = [weights(variant.said.readings) for variant in variants]
    shares = dict.fromkeys(own, 0.0)
    for pattern, variant in zip(own, variants, strict=True):
        shares[pattern] += variant.share
    least = _MINOR * max(shares.values())
    minor = [v for pattern, v in zip(own, variants, strict=True) if shares[pattern] < least]
    rules, first = LANGUAGES[lang].standing, variants[0].said.readings
    if rules.verb_prefix.match(letters):  # begzašt, begozašt
        minor = [each for each in minor if each.said.readings[2:] != first[2:]]
    if rules.other_tense.search(letters):  # konad, kand
        minor = [each for each in minor if each.said.readings[:-2] != first[:-2]]
    return minor


def _plain(said: Pronunciation, letters: str, lang: Lang) -> str:
    return said.phonemes(letters, lang).replace("ñ", "n")


def _with_the_enclitics_vowel(said: Pronunciation, last: int) -> Pronunciation | None:
    """None unless this reading lacks it."""
    lacks = said.readings[last] in (_BARE, _NASAL) and set(said.readings[last + 1 :]) == {_BARE}
    return _with(said, last, _VOWELLED) if lacks else None


def _with(said: Pronunciation, at: int, reading: int) -> Pronunciation:
    readings, qualities = map(bytearray, said)
    readings[at], qualities[at] = reading, 0
    return Pronunciation(bytes(readings), bytes(qualities))


def _less_a_vowel(said: Pronunciation, letters: str, lang: Lang) -> Iterator[Pronunciation]:
    for at in range(1, len(letters) - 1):
        if said.readings[at] == _VOWELLED:
            yield _with(said, at, _BARE).tidied(letters, lang)


def _has_stem(letters: str, said: Pronunciation, last: int, look_up: LookUp) -> bool:
    stem = look_up(letters[: last + 1])
    return bool(stem and stem.variants[0].said.readings[:last] == said.readings[:last])


def _entry(variants: list[Variant], traits: Trait) -> Entry:
    total = sum(variant.share for variant in variants)
    ranked = sorted(variants, key=lambda variant: (variant.rare, -variant.share))
    return Entry(tuple(v._replace(share=v.share / total) for v in ranked), traits)
