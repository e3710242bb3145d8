"""Persian as it is spoken in Tehran, and written in songs.

It has words and endings of its own. Its vowels have lost most of their length, so any long one may
count short, and an overlong syllable may count long. The words in resources/colloquial are
model-labelled.
"""

import csv
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from poetstudio import resources
from poetstudio.prosody.letter_readings import READINGS, Reading
from poetstudio.prosody.reading.affixes import derive
from poetstudio.prosody.reading.alignment import align
from poetstudio.prosody.reading.dictionary import Entry, Trait, Variant
from poetstudio.prosody.reading.ezafe import Ezafe
from poetstudio.prosody.reading.pronouncer import Known, Pronouncer, Way
from poetstudio.prosody.reading.pronunciation import weights
from poetstudio.prosody.reading.spelling import Word
from poetstudio.prosody.reading.standing import seldom_meant, with_by_forms_rare
from poetstudio.prosody.thresholds import Thresholds
from poetstudio.script.letters import Lang, bare

_SHORTENING, _LENGTHENING = 1.2, 0.5  # what they cost, in nats
_TRUST = 0.5  # in the network, which has learned from literary verse
_BOLD = 0.4  # songs do not share the old poets' taste in meters
# With a song's liberties, a line of talk fits some meter by luck, and oftenest the rubai's.
_LONE_LUCK, _RUBAI = 800.0, 0.02
_SOUND = 1.3  # with so many liberties, a reading must do more to outweigh a fault
_LATER_FORM, _OTHER_SOURCE = 0.4, 0.25  # the share of a reading, beside the one before
_VERB_PREFIXES = frozenset(("می", "نمی"))
_ANY_PREFIX = _VERB_PREFIXES | {"ب", "ن"}
_VOWEL_ENDINGS = {"ه": "e", "و": "o"}  # "is", and را
_SURE_STEM = 4  # letters
_TRAITS = {
    "word": Trait.STEM,
    "verb": Trait.STEM | Trait.TAKES_NO_EZAFE | Trait.FOLLOWS_NO_EZAFE,
    "phrase": Trait.TAKES_NO_EZAFE,  # a word with را or "is", as in دستِ منو
    "particle": Trait.TAKES_NO_EZAFE | Trait.FOLLOWS_NO_EZAFE,
}
# Each long reading of a vowel letter, with its short twin.
_LONG, _SHORT = (
    [READINGS.index(Reading(body, "bare")) for body in bodies]
    for bodies in (("long", "onset-long"), ("shortened", "onset-shortened"))
)
_SILENT, _STRETCHING = (READINGS.index(Reading(body, "bare")) for body in ("silent", "stretching"))


@cache
def _listed(lang: Lang) -> dict[str, tuple[list[str], Trait]]:
    with (resources.FOLDER / "colloquial" / f"{lang}.tsv").open(encoding="utf-8") as file:
        return {
            bare(row["word"], lang): (row["phonemes"].split(), _TRAITS[row["kind"]])
            for row in csv.DictReader(file, delimiter="\t")
        }


@cache
def listed_entry(letters: str, lang: Lang) -> Entry:
    readings, traits = _listed(lang)[letters]
    variants = (
        Variant(said, _LATER_FORM**rank)
        for rank, phonemes in enumerate(readings)
        for said in align(letters, phonemes, lang)[:1]
    )
    return Entry(tuple(variants), traits)


class ColloquialPronouncer(Pronouncer):
    register = "colloquial"
    share_weight, assured_share = 0.8, 0.6
    light_overlongs = 0.55

    @property
    def thresholds(self) -> Thresholds:
        return self.network.thresholds._replace(
            bold_poets=_BOLD, trust=_TRUST, sound=_SOUND, lone_luck=_LONE_LUCK, rubai=_RUBAI
        )

    def entry(self, letters: str) -> Entry | None:
        """A song may still use a word's literary readings."""
        whole = self._spoken(letters)
        if letters in _listed(self.lang):
            return whole
        if whole is None or Trait.DOUBTFUL in whole.traits:
            return _merged(whole, derive(letters, self.lang, self._spoken, self.register))
        # Speech has so many short stems and endings that almost any word can be cut into some.
        whole = _merged(whole, self._with_spoken_endings(letters, whole))
        verb = self._as_a_spoken_verb(letters)
        is_sure = letters.startswith(tuple(_VERB_PREFIXES))
        return _merged(verb, whole) if is_sure else _merged(whole, verb)

    def _as_a_spoken_verb(self, letters: str) -> Entry | None:
        def stem_entry(stem: str) -> Entry | None:
            prefix = letters[: letters.find(stem)]
            is_stem = prefix in _ANY_PREFIX if prefix else len(stem) >= _SURE_STEM
            return listed_entry(stem, self.lang) if is_stem and stem in _listed(self.lang) else None

        return derive(letters, self.lang, stem_entry, self.register)

    def _with_spoken_endings(self, letters: str, known: Entry) -> Entry | None:
        """They give a known word other vowels. Only -e and -o may give it other weights."""

        def commonest(stem: str) -> Entry | None:
            entry = self._spoken(stem)
            return entry and entry._replace(variants=entry.variants[:1])

        if not (derived := derive(letters, self.lang, commonest, self.register)):
            return None
        usual = {weights(variant.said.readings) for variant in known.variants if not variant.rare}
        stem, vowel = commonest(letters[:-1]), _VOWEL_ENDINGS.get(letters[-1])
        sounds = stem and vowel and stem.variants[0].said.phonemes(letters[:-1], self.lang) + vowel
        kept = tuple(
            variant
            for variant in derived.variants
            if weights(variant.said.readings) in usual
            or variant.said.phonemes(letters, self.lang) == sounds
        )
        return Entry(kept) if kept else None

    def _spoken(self, letters: str) -> Entry | None:
        listed = listed_entry(letters, self.lang) if letters in _listed(self.lang) else None
        if listed and Trait.TAKES_NO_EZAFE in listed.traits:
            return listed  # a verb or a particle has lost its literary twins
        return _merged(listed, self._literary(letters))

    def _literary(self, letters: str) -> Entry | None:
        """What literary verse seldom means, a song all but never does."""
        if not (entry := self._whole(letters)):
            return None
        entry = with_by_forms_rare(letters, entry, self.lang, self._whole)
        seldom = seldom_meant(letters, entry, self.lang)
        variants = (
            variant._replace(rare=variant.rare or weights(variant.said.readings) in seldom)
            for variant in entry.variants
        )
        return entry._replace(variants=tuple(variants))

    def _seldom_meant(self, letters: str, entry: Entry) -> set[str]:
        return set()

    def loosened(self, scores: NDArray[np.float32]) -> NDArray[np.float32]:
        scores = scores.copy()
        scores[..., _SHORT] = scores[..., _LONG] - _SHORTENING
        scores[..., _STRETCHING] = scores[..., _SILENT] - _LENGTHENING
        return scores

    def _masks_in_a_line(self, way: Way, letters: str, obedient: list[int]) -> list[int]:
        return list(map(_with_short_twins, super()._masks_in_a_line(way, letters, obedient)))

    def _ezafes(self, words: Sequence[Word], known: Sequence[Known]) -> list[Ezafe]:
        letters = ["", *(bare(word.marked, self.lang) for word in words), ""]
        ezafes = super()._ezafes(words, known)
        for at, ezafe in enumerate(ezafes):
            # A verb's -e looks like a noun's, but its prefix gives it away.
            if not _VERB_PREFIXES.isdisjoint((letters[at], letters[at + 2])):
                ezafes[at] = "none"
            elif ezafe == "needed" and "pronoun" not in known[at + 1].roles:
                ezafes[at] = "free"  # بدون is also "know!"
        return ezafes


def _with_short_twins(mask: int) -> int:
    twins = (short for long, short in zip(_LONG, _SHORT, strict=True) if mask >> long & 1)
    return mask | sum(1 << short for short in twins)


def _merged(first: Entry | None, second: Entry | None) -> Entry | None:
    """With the traits of the first, and its readings before those of the second."""
    if not (first and second):
        return first or second
    shares = {variant.said: variant for variant in first.variants}
    for said, share, rare in second.variants:
        if said not in shares or (shares[said].rare and not rare):
            shares[said] = Variant(said, _OTHER_SOURCE * share, rare)
    total = sum(variant.share for variant in shares.values())
    scaled = tuple(each._replace(share=each.share / total) for each in shares.values())
    return Entry(scaled, first.traits)
