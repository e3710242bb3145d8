"""A hemistich's letters as the network needs them: features, and the readings that marks allow."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.languages.letters import Place
from poetstudio.prosody.letter_readings import ANY, BARE, DOUBLED, EZAFE, VOWELLED, having
from poetstudio.prosody.tuples import maker
from poetstudio.script import letters as script
from poetstudio.script.letters import ALPHABET, WORD, Lang, Letter, bare, letters_of

Ints = NDArray[np.int64]
Numeral = tuple[int, int, str]  # its start, its end and its spoken form

# The columns of a word's table, which has a row for each letter.
LETTER = 0  # the letter and its place in the word: odd at its end, and 0 between lines
KEYS = slice(1, 6)  # hashes of the word and of pieces of it
WHOLE_WORD = slice(1, 3)  # those of them that no other word shares
POSSIBLE = 6  # the readings that the language allows here, as a bit mask
OBEDIENT = 7  # those of them that agree with the typed marks
TYPED = 8  # the quality of a typed short vowel, or -1
COLUMNS = 9
LETTER_KINDS = 1 + 4 * len(ALPHABET)

VOWEL_MARKS = script.FATHA + script.KASRA + script.DAMMA  # by quality
_TANWINS = script.FATHATAN + script.KASRATAN + script.DAMMATAN
_TANWIN = having("tanwin")
_WRITTEN_ALEF = having("hidden-alef", "alef", "alef-shortened", "long")
_SINGLE = having("consonant") & BARE
_NASAL = having("nasal")
_AFTER_A_CONSONANT = re.compile(r"[^\W\dاآویيىهۀ][\u0651\u0652]*[\s\u200c]+$")


class Word(NamedTuple):
    start: int
    typed: str
    vowel_next: bool
    letters: tuple[Letter, ...]
    marked: str  # what is read: the word as typed, unless a person has chosen its vowels
    said: str = ""  # where the letters are not the typed ones, as in a numeral or another script
    own: bool = False  # whether a person has chosen its reading
    phonemes: str = ""  # where those were given, and not marks
    spelled_out: bool = False  # its script shows the sounds, and any ezafe

    @property
    def end(self) -> int:
        return self.start + len(self.typed)


_word = maker(Word)


def spell(text: str, lang: Lang, numerals: Sequence[Numeral] = ()) -> list[Word]:
    """The words of a hemistich. A half-space parts words just as a space does."""
    words: list[Word] = []
    vowel_next = False
    for start, typed, said in reversed(_written(text, numerals)):
        if typed == "ست" and lang == "fa" and _AFTER_A_CONSONANT.search(text, 0, start):
            said = "است"  # دلکش‌ست has the vowel, although its alef is not written
        letters, opens_with_vowel, settle = _spelled(typed, said, lang)
        if letters:
            phonemes = settle(text[:start], text[start + len(typed) :]) if settle else ""
            word = start, typed, vowel_next, letters, said or typed, said, False, phonemes, False
            words.append(_word(word))
            vowel_next = opens_with_vowel
    return words[::-1]


@lru_cache(maxsize=50_000)
def _spelled(
    typed: str, said: str, lang: Lang
) -> tuple[tuple[Letter, ...], bool, Callable[[str, str], str] | None]:
    """Its letters, whether they can begin with a vowel, and any rule that reads it by its place."""
    letters = spanning(said, typed, lang) if said else letters_of(typed, lang)
    if not letters:
        return (), False, None
    settle = None if letters[0].marks else LANGUAGES[lang].spelling.by_place.get(bare(typed, lang))
    return letters, letters[0].char in "اآأوی", settle


def spanning(said: str, typed: str, lang: Lang) -> tuple[Letter, ...]:
    return tuple(letter._replace(start=0, end=len(typed)) for letter in letters_of(said, lang))


def table_of(words: Sequence[Word], lang: Lang) -> Ints:
    return np.concatenate([word_table(word.marked, lang, word.vowel_next) for word in words])


def _written(text: str, numerals: Sequence[Numeral]) -> list[tuple[int, str, str]]:
    """Each word's start, what was typed for it, and what is said for a numeral."""
    found = [(match.start(), match.group(), "") for match in WORD.finditer(text)]
    for start, end, spoken in numerals:
        before = [word for word in found if word[0] + len(word[1]) <= start]
        after = [word for word in found if word[0] >= end]
        found = [*before, *((start, text[start:end], w) for w in WORD.findall(spoken)), *after]
    return found


@lru_cache(maxsize=2000)
def word_table(word: str, lang: Lang, vowel_next: bool) -> Ints:
    letters, chars = letters_of(word, lang), bare(word, lang)
    rules, edged, size = LANGUAGES[lang].spelling, f"<{chars}>", len(chars)
    whole = crc32(edged.encode())
    cells: list[int] = []
    for at, (char, marks, _, _) in enumerate(letters):
        before, after = chars[at - 1] if at else "", chars[at + 1 : at + 2]
        place = char, before, after, at == 1, vowel_next and not after
        kind, possible = _possible(lang, *place)
        obedient, typed = possible, -1
        if marks:
            tanwin_next = at + 1 < size and script.FATHATAN in letters[at + 1].marks
            announced = rules.announced if chars not in rules.marked_for_diphthongs else {}
            carried = tanwin_next or any(after and after in announced.get(m, "") for m in marks)
            obedient, typed = _obey(marks, Place(*place), possible, carried)
        cells += (
            kind,
            whole,
            crc32(b"%d" % at, whole),
            crc32(f"={edged[at : at + 4]}".encode()),
            crc32(f"{edged[: at + 4]}-{at}".encode()),
            crc32(f"{size - at}-{edged[at - 1 if at else 0 :]}".encode()),
            possible | obedient,
            obedient,
            typed,
        )
    table = np.array(cells, np.int64).reshape(-1, COLUMNS)
    table.flags.writeable = False
    return table


def kind_of(char: str, preceded: bool, followed: bool) -> int:
    return 1 + 4 * ALPHABET.index(char) + 2 * preceded + followed


@lru_cache(maxsize=100_000)
def _possible(
    lang: Lang, char: str, before: str, after: str, second: bool, vowel_next: bool
) -> tuple[int, int]:
    """The LETTER and the POSSIBLE readings of a `Place`."""
    readings = LANGUAGES[lang].spelling.readings(Place(char, before, after, second, vowel_next))
    return kind_of(char, bool(before), bool(after)), readings


def _obey(marks: str, place: Place, possible: int, carried: bool) -> tuple[int, int]:
    """The readings that agree with a letter's marks, and the quality of its typed vowel.

    `carried` says that the next letter may carry the vowel's sound.
    """
    char, before, after, *_ = place
    obedient, typed = possible, -1
    for mark in marks:
        wanted = ANY
        if mark in _TANWINS:
            typed = _TANWINS.index(mark)
            # Before a final alef, the alef carries the sound.
            wanted = BARE if after == "ا" else _TANWIN
            obedient |= _TANWIN & having("consonant", "doubled") if not after else 0
        elif mark in VOWEL_MARKS:
            typed = VOWEL_MARKS.index(mark)
            wanted = VOWELLED
            if char == "و" and mark != script.DAMMA and not (before or after):
                wanted &= having("consonant")  # va, not o
            elif mark == script.KASRA and not after:
                # Ezafe, unless it is the vowel of a word such as زِ.
                wanted = EZAFE if before or char == "ی" else VOWELLED
            elif carried:
                wanted |= BARE
        elif mark == script.TASHDID:
            # At a word's end it is only spelling, unless a vowel follows: حدّ, but حدِّ.
            wanted = DOUBLED | (0 if after else _SINGLE)
        elif mark == script.SUKUN:
            wanted = BARE
        elif mark == script.HAMZA and not after:
            wanted = EZAFE
        elif mark == script.DAGGER_ALEF:
            wanted = _WRITTEN_ALEF | (BARE if after and after in "یا" else 0)
            wanted &= ~having("long") if char == "ی" else ANY
        elif mark == script.NUN_GHUNNA_MARK:
            wanted = _NASAL
        # A mark that this letter cannot carry is a slip, and says nothing.
        obedient = obedient & wanted or obedient
    return obedient, typed
