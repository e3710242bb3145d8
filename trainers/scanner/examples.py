"""Training lines, and the partial labels that the dictionary, transcriptions and marks give."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import (
    ANY,
    BARE,
    EZAFE,
    NEXT_CASE,
    NEXT_CASES,
    QUALITIES,
    VOWELLED,
    having,
)
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading.alignment import align
from poetstudio.prosody.reading.lattice import ASSURED, PRIOR
from poetstudio.prosody.reading.pronouncer import Pronouncer, Way
from poetstudio.prosody.reading.pronunciation import in_a_line
from poetstudio.prosody.reading.spelling import OBEDIENT, TYPED, Ints, spell, word_table
from poetstudio.script.letters import ZWNJ, Lang, bare

EZAFE_SIGN = "="  # ends the phonemes of a word that has an ezafe

# Without the dictionary's word for them, these readings would stand in for commoner ones of the
# same weight, and the meter could not object.
_EXOTIC = having("hidden-alef", "tanwin", "alef", "alef-shortened", "doubled-glide")
_TYPED_WEIGHT = 2.0
_DRILL = 6  # words


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    meter: Meter | None = None
    phonemes: tuple[str, ...] = ()  # for each word, with any EZAFE_SIGN; empty where unknown
    ezafes_marked: bool = False  # the editor seems to have typed every one
    arabic: bool = False
    damaged: bool = False

    def damage(self, other: "Example", chance: random.Random) -> "Example":
        """This line with a word dropped, or with one of another line's put in, or in its place."""
        words, roll = self.text.split(), chance.random()
        if roll < 1 / 3 and len(words) > 2:
            del words[chance.randrange(len(words))]
        else:
            at = chance.randrange(len(words) + 1)
            new = chance.choice(other.text.split())
            # A word about as long would often scan.
            replaces = roll > 2 / 3 and at < len(words) and abs(len(new) - len(words[at])) > 1
            words[at : at + replaces] = [new]
        return Example(" ".join(words), self.meter, damaged=True)

    def joined(self) -> "Example":
        """This line as typed by someone who leaves half-spaces out."""
        return self if self.phonemes else replace(self, text=self.text.replace(ZWNJ, ""))


class Labels(NamedTuple):
    """All but `options` have a row for each letter."""

    table: Ints
    hints: Ints  # two masks: the readings that are likely, and those known to be possible
    qualities: NDArray[np.float32]  # [letter, case of the next letter, quality], weighted
    options: Ints  # the ways of saying each word, as `lattice.build` takes them


def drills(words: Iterable[str], chance: random.Random) -> list[Example]:
    """These words in random strings, so that rare ones are met often."""
    listed = sorted(words)
    chance.shuffle(listed)
    return [Example(" ".join(listed[at : at + _DRILL])) for at in range(0, len(listed), _DRILL)]


class Labeller:
    """`pronouncer` must leave unknown words open, or the network would learn its own guesses."""

    def __init__(self, pronouncer: Pronouncer) -> None:
        self.lang, self.pronouncer = pronouncer.lang, pronouncer
        self.no_ezafe_on: set[str] = set()  # bare words
        self.no_ezafe_before: set[str] = set()
        self._word = cache(self._label_word)

    def label(self, example: Example) -> Labels | None:
        words = spell(example.text, self.lang)
        if not words:
            return None
        spoken = example.phonemes if len(example.phonemes) == len(words) else [""] * len(words)
        plain = [bare(word.marked, self.lang) for word in words] + [""]
        ways = self.pronouncer.ways(words)
        parts = [
            self._word(
                word.marked,
                word.vowel_next,
                own_ways.ways,
                phonemes,
                example.ezafes_marked,
                not example.arabic and (own in self.no_ezafe_on or after in self.no_ezafe_before),
            )
            for word, own_ways, phonemes, (own, after) in zip(
                words, ways, spoken, pairwise(plain), strict=True
            )
        ]
        options = np.concatenate([each.options for each in ways])
        # The one would hide the network's errors from it. The other would push it further towards
        # a word's commonest way at every step, until it knew no other.
        options[:, [ASSURED, PRIOR]] = 0
        table, hints, qualities = map(np.concatenate, zip(*parts, strict=True))
        return Labels(table, hints, qualities, options)

    def _label_word(
        self,
        word: str,
        vowel: bool,
        ways: tuple[Way, ...],
        phonemes: str,
        ezafes_marked: bool,
        barred: bool,
    ) -> tuple[Ints, Ints, NDArray[np.float32]]:
        table, letters = word_table(word, self.lang, vowel), bare(word, self.lang)
        known, likely = table[:, OBEDIENT].copy(), np.full(len(table), ANY)
        if not any(way.variants for way in ways):
            likely &= ~_EXOTIC
            likely[-1] &= ~VOWELLED if len(table) > 1 else ANY
        shares = {variant.said: variant.share for way in ways for variant in way.variants}
        # A transcription chooses among the dictionary's readings, but adds none of its own.
        transcribed = align(letters, phonemes.rstrip(EZAFE_SIGN), self.lang) if phonemes else ()
        if said := next((each for each in transcribed if each in shares), None):
            shares = {said: 1.0}
            likely = np.array(in_a_line(letters, said.readings, self.lang))
        qualities = np.zeros((len(table), NEXT_CASES, QUALITIES), np.float32)
        for (readings, own), share in shares.items():
            cases = [*NEXT_CASE[list(readings[1:])].tolist(), 0]
            for at, char in enumerate(letters):
                if _has_a_vowel_to_choose(self.lang, char, readings[at]):
                    qualities[at, cases[at], own[at]] += share
        qualities /= qualities.sum(-1, keepdims=True) + 1e-9
        if phonemes or barred or (ezafes_marked and known[-1] & BARE and letters[-1] not in "یه"):
            wanted = EZAFE if phonemes.endswith(EZAFE_SIGN) else ~EZAFE
            known[-1] = known[-1] & wanted or known[-1]
        for at in np.flatnonzero(table[:, TYPED] >= 0).tolist():
            if known[at] & VOWELLED:
                # Persian editors seldom mark the letter before a long ī: مِی is mey.
                announces = LANGUAGES[self.lang].phonemes.diphthongs_are_vowels
                if not announces and letters[at + 1 : at + 2] == "ی":
                    likely[at] = VOWELLED
                qualities[at] = _TYPED_WEIGHT * np.eye(QUALITIES)[table[at, TYPED]]
        return table, np.stack([likely, known], 1), qualities


@cache
def _has_a_vowel_to_choose(lang: Lang, char: str, reading: int) -> bool:
    sounds = LANGUAGES[lang].sounds
    return any(sounds(char, reading, q) != sounds(char, reading, 0) for q in range(QUALITIES))
