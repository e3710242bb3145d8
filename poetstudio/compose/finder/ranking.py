"""A score for each word of a thesaurus. A word that does not answer gets minus infinity."""

import re
from collections.abc import Sequence

import numpy as np

from poetstudio.compose.repairs.pieces import particles
from poetstudio.compose.thesaurus import Scores, Thesaurus
from poetstudio.errors import InputError
from poetstudio.prosody.rhyme.qafia import RhymeWord
from poetstudio.translation import tr

_USUAL, _USUAL_ENOUGH = 0.035, 6.0  # the weight of a word's log count in its likeness, and its cap
_LISTED = 0.15  # for a dictionary's word, so that inflected and joined ones come after it
_INFLECTED = 0.6  # taken from the likeness of the word itself with an ending
_JOINED = "بزو"  # particles that old editions write on to the next word
_PARTICLE = 5.0  # taken from the log count of one, which no poet looks for
_LONGEST_ENDING, _SHORTEST_STEM = 3, 2
_PRONOUN = re.compile("[متش]")
_INFLECTION = re.compile("\u200c?(?:های?|ان)?(?:[ای]?[متش]|ا?ی[مد]?|ا?ند|وں|یں|ے)?(?<=.)")
_KINDRED = 0.3  # the least cosine of a word and its stem
_RICHER = 1.5  # for each further letter that a rhyme shares
_MOST_SHARED = 3
_GLOSSED = 8  # the most words that stand for an English one


def by_meaning(thesaurus: Thesaurus, typed: str, words: Sequence[str]) -> Scores:
    """Like what was `typed`, which is English or else has these `words`."""
    glossed, asked = _glossed_as(thesaurus, typed), meant(thesaurus, words)
    if not (glossed or asked):
        raise InputError(tr("The meaning of «{}» is not known. Try another form of it.", typed))
    scores = np.mean([thesaurus.likeness(at) for at in glossed or asked], 0)
    scores += _USUAL * np.minimum(thesaurus.usual, _USUAL_ENOUGH)
    scores += _LISTED * thesaurus.is_listed
    scores -= _INFLECTED * _are_particles(thesaurus) * (not _are_particles(thesaurus)[asked].any())
    scores[glossed] += 1
    for at in () if glossed else asked:
        scores[thesaurus.beginning_with(thesaurus.words[at])] -= _INFLECTED
        prefixed = (thesaurus.id(letter + thesaurus.words[at]) for letter in _JOINED)
        scores[[other for other in prefixed if other is not None]] -= _INFLECTED
        scores[at] = -np.inf
    return np.asarray(scores, np.float32)


def by_use(thesaurus: Thesaurus) -> Scores:
    return thesaurus.usual - _PARTICLE * _are_particles(thesaurus)


def by_rhyme(thesaurus: Thesaurus, sound: RhymeWord) -> Scores:
    """The words that poets rhyme on come first, and of those the richer rhymes."""
    fitting = (thesaurus.cores == sound.core) & (thesaurus.letters != sound.letters)
    if sound.vowel >= 0:
        fitting &= np.isin(thesaurus.vowels, (sound.vowel, -1))
    ids = np.flatnonzero(fitting)
    scores = np.full(len(fitting), -np.inf, np.float32)
    scores[ids] = (thesaurus.usual_rhyme - _PARTICLE * _are_particles(thesaurus))[ids]
    scores[ids] += _RICHER * _MOST_SHARED * (thesaurus.stem_cores[ids] == sound.stem_core)
    for size in range(len(sound.core) + 1, min(len(sound.letters), _MOST_SHARED) + 1):
        scores[ids] += _RICHER * np.char.endswith(thesaurus.letters[ids], sound.letters[-size:])
    return scores


def meant(thesaurus: Thesaurus, words: Sequence[str]) -> list[int]:
    """The words that it has; for any that it lacks, the stem."""
    found = (next(iter(_with_stems(thesaurus, word)), None) for word in words)
    return [at for at in found if at is not None]


def gloss_of(thesaurus: Thesaurus, word: str) -> str:
    """An inflected word has its stem's, if the texts use the two alike: many match by chance."""
    own, at = thesaurus.gloss(word), thesaurus.id(word)
    plain = word if at is None else str(thesaurus.words[at])
    for stem in (str(thesaurus.words[n]) for n in _with_stems(thesaurus, plain)):
        ending = (_PRONOUN if own else _INFLECTION).fullmatch(plain.removeprefix(stem))
        kindred = at is None or thesaurus.cosine(plain, stem) >= _KINDRED
        if ending and kindred and (gloss := thesaurus.gloss(stem)):
            return f"{stem}\u200e: {gloss}" + (f" | {own}" if own else "")
    return own


def _are_particles(thesaurus: Thesaurus) -> Scores:
    are = np.zeros(len(thesaurus.words), np.float32)
    are[[at for at in map(thesaurus.id, particles(thesaurus.lang)) if at is not None]] = 1
    return are


def _with_stems(thesaurus: Thesaurus, word: str) -> list[int]:
    shortest = min(max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM), len(word))
    ids = (thesaurus.id(word[:size]) for size in range(len(word), shortest - 1, -1))
    return [at for at in ids if at is not None]


def _glossed_as(thesaurus: Thesaurus, english: str) -> list[int]:
    if not english.isascii():
        return []
    term = re.compile(rf"(?:^|[,;)] )(?:an? |the |to )?{re.escape(english)}(?:$|[,;.]| \()", re.I)
    ids = (thesaurus.id(word) for word, gloss in thesaurus.glosses.items() if term.search(gloss))
    return sorted((at for at in ids if at is not None), key=lambda at: -thesaurus.usual[at])[
        :_GLOSSED
    ]
