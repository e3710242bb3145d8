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
from poetstudio.prosody.reading.pronouncer import Known, Pronouncer, Way
from poetstudio.prosody.reading.spelling import Word
from poetstudio.prosody.thresholds import Thresholds
from poetstudio.script.letters import Lang, bare

_SHORTENING, _LENGTHENING = 1.2, 0.5  # what they cost, in nats
_TRUST = 0.5  # in the network, which has learned from literary verse
_BOLD = 0.9  # songs do not share the old poets' taste in meters
_SOUND = 1.3  # with so many liberties, a reading must do more to outweigh a fault
_LATER_FORM, _OTHER_SOURCE = 0.4, 0.25  # the share of a reading, beside the one before
_VERB_PREFIXES = frozenset(("می", "نمی"))
_TRAITS = {
    "word": Trait.STEM,
    "verb": Trait.STEM | Trait.TAKES_NO_EZAFE | Trait.FOLLOWS_NO_EZAFE,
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
        return self.network.thresholds._replace(bold_poets=_BOLD, trust=_TRUST, sound=_SOUND)

    def entry(self, letters: str) -> Entry | None:
        """A song may still use a word's literary readings."""
        whole = self._whole(letters)
        if letters in _listed(self.lang):
            return whole
        return _merged(whole, derive(letters, self.lang, self._whole, self.register))

    def _whole(self, letters: str) -> Entry | None:
        listed = listed_entry(letters, self.lang) if letters in _listed(self.lang) else None
        if listed and Trait.TAKES_NO_EZAFE in listed.traits:
            return listed  # a verb or a particle has lost its literary twins
        return _merged(listed, self.dictionary.get(letters) if self.dictionary else None)

    def loosened(self, scores: NDArray[np.float32]) -> NDArray[np.float32]:
        scores = scores.copy()
        scores[..., _SHORT] = scores[..., _LONG] - _SHORTENING
        scores[..., _STRETCHING] = scores[..., _SILENT] - _LENGTHENING
        return scores

    def _masks_in_a_line(self, way: Way, letters: str, obedient: list[int]) -> list[int]:
        return list(map(_with_short_twins, super()._masks_in_a_line(way, letters, obedient)))

    def _ezafes(self, words: Sequence[Word], known: Sequence[Known]) -> list[bool]:
        """A verb's -e looks like a noun's, but its prefix gives it away."""
        letters = ["", *(bare(word.marked, self.lang) for word in words)]
        return [
            allowed and _VERB_PREFIXES.isdisjoint((letters[at], letters[at + 2]))
            for at, allowed in enumerate(super()._ezafes(words, known))
        ]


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
