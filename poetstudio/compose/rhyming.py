"""The rhyme that a new line must keep, and the words that can keep it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

import numpy as np

from poetstudio.compose.grammar.persian import is_verb
from poetstudio.compose.vocabulary import Vocabulary
from poetstudio.compose.words import ReadWord, words_of, words_read
from poetstudio.prosody.letter_readings import READINGS, Reading
from poetstudio.prosody.reading.lattice import Ints
from poetstudio.prosody.rhyme.finding import find_rhyme
from poetstudio.prosody.rhyme.letters import shared_length
from poetstudio.prosody.rhyme.qafia import RhymeWord, rhyme_word
from poetstudio.prosody.rhyme.radif import MOST_STEMS
from poetstudio.prosody.scansion import Ending
from poetstudio.script.letters import ZWNJ

# Words that rhyme as richly as the poem's own, any that rhyme, and the poem's own.
RhymeKind = Literal["rich", "plain", "used"]

_MOST_MODELS = 60
_ENOUGH_WORDS, _FEWEST_WORDS = 8, 3
# From a word's last long vowel on, or from the last before a joined pronoun or است.
_LONG_ENDING = re.compile("[اوی][^اوی]{1,2}(?:ها[متشی]|یست|ستی)$|[اوی][^اوی]{1,4}$")
_ENDINGS = ("ی", "ے", "ه", "و", "یں", "وں")  # by themselves they make a poor rhyme
# است after a consonant, which it takes over. Many editions join it to the rhyme word.
_AST = bytes(
    READINGS.index(Reading(body, tail))
    for body, tail in (("silent", "short"), ("consonant", "bare"), ("consonant", "bare"))
)


class Rhyming:
    """`models` are lines that have the rhyme. `radif` is how many of the first one's words are its
    radif; by default several lines show that, and for one the vocabulary guesses. With `matla`, the
    first two open the poem."""

    def __init__(
        self,
        models: Sequence[Ending],
        vocabulary: Vocabulary,
        by_ear: bool,
        radif: int | None = None,
        matla: bool = False,
    ) -> None:
        self._models, self._by_ear = (*models[:2], *models[2:][-_MOST_MODELS:]), by_ear
        self._matla = matla
        # The lines that keep the rhyme, each with the offset at which its rhyme word ends.
        kept: list[tuple[Ending, int]] = []
        if len(models) > 1:
            placed = zip(self._models, find_rhyme(self._models, by_ear, matla).lines, strict=True)
            kept = [(model, place.qafia.end) for model, place in placed if place.qafia]
        if len(kept) < 2:
            self._models = self._models[:1]
            size = _likely_radif(self._models[0], vocabulary) if radif is None else radif
            kept = [(self._models[0], words_read(self._models[0])[-size - 1].end)]
        model, stop = kept[-1]
        self.radif = [word for word in words_read(model) if word.end > stop]
        self._ending = model.text[stop : self.radif[-1].end] if self.radif else ""
        if self.radif and self.radif[0].start < stop:
            self.radif[0] = ReadWord("است", _AST, stop, self.radif[0].end)
        self.rhyme_words = [words_of(line.text[:stop], line.lang)[-1] for line, stop in kept]
        self.sounds = [rhyme_word(*line) for line in kept]

    def words(self, vocabulary: Vocabulary, kind: RhymeKind = "rich") -> Ints:
        if kind == "used":
            return np.flatnonzero(np.isin(vocabulary.words, self.rhyme_words))
        words = (_richest if kind == "rich" else _rhyme_words)(self.sounds, vocabulary)
        return words[~np.isin(words, vocabulary.stray_letters)]

    def closed(self, text: str) -> str:
        """A text that ends in a rhyme word, with the radif as the poet spelled it."""
        joins_he = self._ending.startswith("ست") and text.endswith("ه")
        return text + (ZWNJ if joins_he else "") + self._ending

    def kept_by(self, ending: Ending, anew: bool = True) -> bool:
        """As the scanner judges it. Asked `anew`, a rhyme that it would remark on is not kept."""
        placed = find_rhyme((*self._models, ending), self._by_ear, self._matla).lines[-1]
        # What was guessed to be a radif may turn out to be part of the rhyme word.
        whole = bool(placed.qafia) and (bool(placed.radif) or ending.text.endswith(self._ending))
        return whole and not (placed.faults or (anew and placed.remarks))


def _likely_radif(line: Ending, vocabulary: Vocabulary) -> int:
    """The last words that poets mostly repeat, or that next to nothing rhymes with.

    A Persian verb at the very end is one too, as others would rhyme with its ending alone.
    """
    words = words_read(line)
    for size, word in enumerate(words[:-6:-1][: len(words) - 1]):
        repeated = word.word in vocabulary.ids and vocabulary.radif[vocabulary.ids[word.word]]
        repeated = repeated or (not size and line.lang == "fa" and is_verb(word.word))
        if (
            not repeated
            and len(_rhyme_words([rhyme_word(line, word.end)], vocabulary)) >= _ENOUGH_WORDS
        ):
            return size
    return 0


def _rhyme_words(sounds: list[RhymeWord], vocabulary: Vocabulary) -> Ints:
    core, _ = Counter(sound.core for sound in sounds).most_common(1)[0]
    vowel, _ = Counter(sound.vowel for sound in sounds if sound.core == core).most_common(1)[0]
    fitting = (vocabulary.cores == core) & ~np.isin(vocabulary.letters, [s.letters for s in sounds])
    if vowel >= 0:
        fitting &= np.isin(vocabulary.vowels, (vowel, -1))
    return np.flatnonzero(fitting)


def _richest(sounds: list[RhymeWord], vocabulary: Vocabulary) -> Ints:
    """The words that share as many letters with the poem's rhyme words as those do themselves."""
    words, first = _rhyme_words(sounds, vocabulary), sounds[0]
    stem, stems = Counter(sound.stem_core for sound in sounds).most_common(1)[0]
    if stems >= MOST_STEMS * len(sounds):
        words = words[vocabulary.stem_cores[words] == stem]
    size = shared_length(*(sound.letters for sound in sounds))
    if len(sounds) == 1:
        from_long_vowel = _LONG_ENDING.search(first.letters)
        size = (
            len(from_long_vowel[0]) if from_long_vowel else min(size, 3) if stem in _ENDINGS else 0
        )
    elif len(sounds) == 2 and size == len(stem) + 1 and stem[:1] in ("ا", "و"):
        size = 0  # one letter before a long vowel is luck
    # By letters alone, as a word with an ending may have been read with another core.
    pool = words
    if size > len(stem) + 1 and len(sounds) > 1:
        pool = np.flatnonzero(~np.isin(vocabulary.letters, [sound.letters for sound in sounds]))
    for shared in range(size, min(len(first.core), len(stem)), -1):
        richer = pool[np.char.endswith(vocabulary.letters[pool], first.letters[-shared:])]
        if len(richer) >= (_ENOUGH_WORDS if len(sounds) == 1 else _FEWEST_WORDS):
            return np.asarray(richer)
    return words
