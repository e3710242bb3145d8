"""The network's reading of a word that no dictionary has. It never sees the line, or a meter."""

import numpy as np

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import NEXT_CASE, READINGS, VOWELLED
from poetstudio.prosody.reading import lattice
from poetstudio.prosody.reading.network import LetterNetwork, LetterScores
from poetstudio.prosody.reading.product import ACCEPTS_ALL, NO_FLOOR, best_path
from poetstudio.prosody.reading.pronunciation import Pronunciation, alone
from poetstudio.prosody.reading.spelling import OBEDIENT, TYPED, Ints, word_table
from poetstudio.script.letters import Lang, bare

_IS_VOWELLED = (VOWELLED >> np.arange(len(READINGS)) & 1).astype(np.float32)
_TYPED_VOWEL_BONUS = 4.0


def guess(
    word: str, lang: Lang, network: LetterNetwork, masks: Ints | None = None
) -> Pronunciation | None:
    """The likeliest reading that its marks and `masks` allow; None if there is none."""
    table, language = word_table(word, lang, False), LANGUAGES[lang]
    # A line's last syllable is long whatever its letters, so the word is read before another.
    (scores,) = network.read(
        [np.concatenate([table, word_table(language.spelling.plain_word, lang, False)])]
    )
    scores = LetterScores(scores.rows[: len(table)])
    _weigh_typed_vowels(scores, table[:, TYPED], lang)
    allowed = table[:, OBEDIENT] if masks is None else table[:, OBEDIENT] & masks
    rules = lattice.syllabary(lang)
    readings = lattice.build(scores.readings, lattice.one_way(allowed), rules)
    best = best_path(readings, ACCEPTS_ALL, NO_FLOOR, np.ones(1)).readings
    if not len(best):
        return None
    cases = np.append(NEXT_CASE[best[1:]], 0)
    qualities = scores.qualities[np.arange(len(best)), cases].argmax(1)
    letters = bare(word, lang)
    said = Pronunciation(alone(letters, best.tobytes(), lang), bytes(qualities.tolist()))
    return said.tidied(letters, lang)


def _weigh_typed_vowels(scores: LetterScores, typed: Ints, lang: Lang) -> None:
    """A typed vowel also says how the next letter is read: مُلک is molk, not malek."""
    for at in np.flatnonzero(typed[:-1] >= 0).tolist():
        logits = scores.qualities[at]
        chances = logits[:, typed[at]] - np.logaddexp.reduce(logits, axis=1)
        scores.readings[at + 1] += np.maximum(chances, -5)[NEXT_CASE]
        # Where diphthongs are two sounds, a mark seldom just announces a long vowel: مِی.
        if not LANGUAGES[lang].phonemes.diphthongs_are_vowels:
            scores.readings[at] += _TYPED_VOWEL_BONUS * _IS_VOWELLED
