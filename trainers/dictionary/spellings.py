"""What a word's spelling says of its pronunciation."""

import re

import numpy as np

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import ANY, DOUBLED, READINGS, VOWELLED
from poetstudio.prosody.reading.alignment import LONGEST_WORD
from poetstudio.prosody.reading.guessing import guess
from poetstudio.prosody.reading.network import LetterNetwork
from poetstudio.prosody.reading.pronunciation import Pronunciation
from poetstudio.prosody.reading.spelling import TYPED, VOWEL_MARKS, word_table
from poetstudio.script.letters import TASHDID, Lang, bare, letters_of

_HAS_HIDDEN_ALEF = re.compile("له|رحمن|هذا|ذلک|سحق|سمعیل|لکن|صلو|زکو")
# Arabic's article, the و of خواب, the izafat of روئے and the second ہ of کہہ.
_SILENT_BY_RULE = re.compile("ال|(?<=خ)و|ئے$|(?<=ه)ه")
# These spell the short vowel before them, as in خانه, تو and زنده‌است.
_SPELLS_A_VOWEL = re.compile("[^اه]|.$|ا(?=س)")
# The letters whose short vowel is spelled by the next, or is marked before ھ.
_VOWEL_WITHOUT_A_MARK = re.compile(".(?=[هو]$)|خ(?=و)|(?<=خ)و|ھ")
_E_OR_O = 3  # the quality of an Urdu و or ی that no mark announces


def _places(pattern: re.Pattern[str], letters: str) -> set[int]:
    return {at for match in pattern.finditer(letters) for at in range(*match.span())}


def is_plain(letters: str, said: Pronunciation) -> bool:
    """Whether it swallows no letter, and adds no vowel where a word can have none.

    Lexicons file slang and other spellings under a word, and the network saves miscopied lines so.
    """
    bodies, tails = zip(*map(READINGS.__getitem__, said.readings), strict=True)
    if "stretching" in bodies or (len(letters) > 1 and tails[-1] == "short"):
        return False
    if (letters[0], bodies[0]) == ("ا", "onset-long"):
        return False
    if "hidden-alef" in tails and not _HAS_HIDDEN_ALEF.search(letters):
        return False
    silent = (at for at in range(1, len(letters)) if (bodies[at], tails[at]) == ("silent", "bare"))
    return all(
        at in _places(_SILENT_BY_RULE, letters)
        or (tails[at - 1] != "bare" and at in _places(_SPELLS_A_VOWEL, letters))
        for at in silent
    )


def fully_vowelled(word: str, lang: Lang, network: LetterNetwork) -> Pronunciation | None:
    """Of a word that has all its marks, so that a letter with none has no short vowel."""
    letters = bare(word, lang)
    if not 0 < len(letters) <= LONGEST_WORD:
        return None
    masks, exempt = np.full(len(letters), ANY), _places(_VOWEL_WITHOUT_A_MARK, letters)
    for at, letter in enumerate(letters_of(word, lang)):
        if not (at in exempt or set(letter.marks) & set(VOWEL_MARKS) or len(letters) == 1):
            masks[at] &= ~VOWELLED
        if TASHDID not in letter.marks:
            masks[at] &= ~DOUBLED
    if not ((said := guess(word, lang, network, masks)) and is_plain(letters, said)):
        return None
    qualities = bytearray(said.qualities)
    announces = LANGUAGES[lang].phonemes.diphthongs_are_vowels
    for at, typed in enumerate(word_table(word, lang, False)[:-1, TYPED].tolist()):
        long_next = READINGS[said.readings[at + 1]].body == "long" and letters[at + 1] in "وی"
        if typed >= 0:
            qualities[at + (READINGS[said.readings[at]].tail == "bare")] = typed
        elif announces and long_next and letters[at] != "ھ" and letters[at + 1 :] != "ی":
            qualities[at + 1] = _E_OR_O
    return Pronunciation(said.readings, bytes(qualities)).tidied(letters, lang)
