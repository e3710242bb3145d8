"""Training lines, and the partial labels that lexicons, transcriptions and typed marks give."""

import random
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.meters import Meter
from poetstudio.prosody.readings import ANY, BARE, EZAFE, NEXT_CASES, QUALITIES, VOWELLED, having
from poetstudio.prosody.spelling import OBEDIENT, TYPED, Ints, spell, word_table
from poetstudio.script.letters import WORD, ZWNJ, Lang, bare
from poetstudio.trainers.scanner.alignment import EZAFE_SIGN, Alignment, Spellings, align

# Without a lexicon's word for them, these readings would stand in for commoner ones of the same
# weight, and the meter could not object.
_EXOTIC = having("hidden-alef", "tanwin", "alef", "alef-shortened", "doubled-glide")
_TYPED_WEIGHT = 2.0


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    meter: Meter | None = None
    phonemes: tuple[str, ...] = ()  # for each word, with any EZAFE_SIGN; empty where unknown
    ezafes_marked: bool = False  # the editor seems to have typed every one
    arabic: bool = False
    damaged: bool = False

    def damage(self, other: "Example", chance: random.Random) -> "Example":
        """This line with a word dropped, or with one of another line's put in."""
        words = self.text.split()
        if chance.random() < 0.5 and len(words) > 2:
            del words[chance.randrange(len(words))]
        else:
            words.insert(chance.randrange(len(words) + 1), chance.choice(other.text.split()))
        return Example(" ".join(words), self.meter, damaged=True)

    def joined(self) -> "Example":
        """This line as typed by someone who leaves half-spaces out."""
        return self if self.phonemes else replace(self, text=self.text.replace(ZWNJ, ""))


class Labels(NamedTuple):
    """A row for each letter."""

    table: Ints
    hints: Ints  # two masks: the readings that are likely, and those known to be possible
    qualities: NDArray[np.float32]  # [letter, case of the next letter, quality], weighted


@dataclass
class Lexicon:
    """Pronunciations by bare word, each with the votes that it has from the sources."""

    lang: Lang
    spellings: Spellings | None  # None where there are no pronunciations to align
    entries: dict[str, dict[str, float]] = field(default_factory=lambda: defaultdict(dict))
    no_ezafe_on: set[str] = field(default_factory=set)  # bare words
    no_ezafe_before: set[str] = field(default_factory=set)
    _labels: dict[tuple[str, bool, str, bool, bool, bool], Labels] = field(default_factory=dict)

    def add(self, word: str, phonemes: str, votes: float) -> None:
        entry = self.entries["".join(bare(part, self.lang) for part in WORD.findall(word))]
        entry[phonemes] = entry.get(phonemes, 0) + votes

    def pronunciations(self, word: str) -> Mapping[str, float]:
        return self.entries.get(word, {})

    def drills(self, texts: Iterable[str], chance: random.Random) -> list[Example]:
        """The known words of these texts in random strings, so that rare ones are met often."""
        typed = {word for text in texts for word in WORD.findall(text)}
        words = sorted({bare(word, self.lang) for word in typed} & self.entries.keys())
        chance.shuffle(words)
        return [Example(" ".join(words[at : at + 6])) for at in range(0, len(words), 6)]

    def label(self, example: Example) -> Labels | None:
        words = spell(example.text, self.lang)
        if not words:
            return None
        spoken = example.phonemes if len(example.phonemes) == len(words) else [""] * len(words)
        parts = []
        plain = ["".join(letter.char for letter in word.letters) for word in words] + [""]
        for word, phonemes, (own, after) in zip(words, spoken, pairwise(plain), strict=True):
            barred = own in self.no_ezafe_on or after in self.no_ezafe_before
            key = (
                word.typed,
                word.vowel_next,
                phonemes,
                example.ezafes_marked,
                example.arabic,
                barred,
            )
            if key not in self._labels:
                self._labels[key] = self._label_word(*key)
            parts.append(self._labels[key])
        return Labels(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    def _label_word(
        self, word: str, vowel: bool, phonemes: str, ezafes_marked: bool, arabic: bool, barred: bool
    ) -> Labels:
        table = word_table(word, self.lang, vowel)
        known = table[:, OBEDIENT].copy()
        entries = self.pronunciations(bare(word, self.lang))
        likely, qualities = self._vote(word, entries, len(table))
        if arabic:  # its words have case endings, and other vowels than in Persian
            likely[:], qualities = ANY, 0.1 * qualities
        spoken = phonemes and self._align(word, phonemes, ezafe_known=True)
        if spoken:
            likely[:] = ANY
            known = np.where(known & spoken.readings, known & spoken.readings, known)
            for at, case, quality in spoken.qualities:
                # The transcription chooses among the lexicons' vowels, but adds none of its own.
                if qualities[at, case, quality] > 0.1 or not qualities[at, case].any():
                    qualities[at, case] *= 0.05
                    qualities[at, case, quality] += 0.5
        elif phonemes and known[-1] & EZAFE:  # the spelling is odd, but the ezafe is still told
            wanted = EZAFE if phonemes.endswith(EZAFE_SIGN) else ~EZAFE
            known[-1] = known[-1] & wanted or known[-1]
        if barred and not (arabic or phonemes):
            known[-1] = known[-1] & ~EZAFE or known[-1]
        if ezafes_marked and known[-1] & BARE and not bare(word, self.lang).endswith(("ی", "ه")):
            likely[-1] &= ~EZAFE
        for at in np.flatnonzero(table[:, TYPED] >= 0).tolist():
            if known[at] & VOWELLED:
                # Persian editors seldom mark the letter before a long ī: مِی is mey.
                if self.lang == "fa" and bare(word, "fa")[at + 1 : at + 2] == "ی":
                    likely[at] = VOWELLED
                qualities[at] = _TYPED_WEIGHT * np.eye(QUALITIES)[table[at, TYPED]]
        return Labels(table, np.stack([likely, known], 1), qualities)

    def _align(self, word: str, phonemes: str, ezafe_known: bool) -> Alignment | None:
        assert self.spellings
        return align(word, phonemes, self.lang, self.spellings, ezafe_known)

    def _vote(
        self, word: str, entries: Mapping[str, float], letters: int
    ) -> tuple[Ints, NDArray[np.float32]]:
        likely = np.zeros(letters, dtype=np.int64)
        votes = np.zeros((letters, NEXT_CASES, QUALITIES), dtype=np.float32)
        for phonemes, count in entries.items():
            if alignment := self._align(word, phonemes, ezafe_known=False):
                likely |= alignment.readings if count > 0.02 * max(entries.values()) else 0
                for place in alignment.qualities:
                    votes[place] += count
        if not likely.any():
            likely[:] = ANY & ~_EXOTIC if self.spellings else ANY
        if letters > 1:  # a last short vowel is the ezafe, except in Arabic
            likely[-1] &= ~VOWELLED
        return likely, votes / np.maximum(votes.sum(-1, keepdims=True), 1)
