"""Readings that a person has chosen: for a word wherever it stands, or for one place."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from poetstudio.errors import InputError
from poetstudio.prosody.reading.alignment import LONGEST_WORD, align, parted, respelled
from poetstudio.prosody.reading.spelling import Word, spanning
from poetstudio.script.letters import TASHDID, WORD, Lang, Letter, bare, has_word, letters_of
from poetstudio.translation import tr

_WEIGHTS, _FROM_NUMBERS = re.compile(r"[\s=]+([-u12]+)$"), str.maketrans("12", "u-")
_LONGEST_READING = 3 * LONGEST_WORD


class OwnWord(NamedTuple):
    word: str
    reading: str  # the word with vowel marks, or its phonemes in Latin letters and then any weights
    lang: Lang | None = None  # None where it holds in both


def _pieces(text: str, lang: Lang) -> list[str]:
    return [piece for piece in WORD.findall(text) if bare(piece, lang)]


def _plain(phonemes: str) -> str:
    """Without an ezafe, which belongs to the line, and without what only parts syllables."""
    phonemes = unicodedata.normalize("NFC", phonemes.strip().lower()).replace("’", "'")
    pattern = ""
    if match := _WEIGHTS.search(phonemes):
        phonemes, pattern = phonemes[: match.start()], "=" + match[1].translate(_FROM_NUMBERS)
    return re.sub(r"-y?e$|[-.\s]", "", phonemes) + pattern


def by_piece(own: OwnWord, lang: Lang) -> dict[str, str]:
    """A reading for each bare piece that half-spaces part the word into.

    Raises InputError if the reading cannot be this word's.
    """
    letters = [bare(piece, lang) for piece in _pieces(own.word, lang)]
    if not letters:
        raise InputError(tr("«{}» is not a Persian or Urdu word.", own.word))
    if len(own.reading) > _LONGEST_READING:
        raise InputError(tr("A reading may have {} characters at most.", _LONGEST_READING))
    if has_word(own.reading):
        readings = _pieces(own.reading, lang)
        if [bare(piece, lang) for piece in readings] != letters:
            raise InputError(
                tr(
                    "«{}» has other letters than «{}»."
                    " Add only vowel marks, or type its sounds in Latin letters.",
                    own.reading,
                    own.word,
                )
            )
        return dict(zip(letters, readings, strict=True))
    readings = parted(letters, _plain(own.reading), lang)
    if not (
        readings and all(_spelling(*each, lang) for each in zip(letters, readings, strict=True))
    ):
        raise InputError(
            tr(
                "«{}» cannot be read as the sounds of «{}».",
                own.reading,
                own.word,
            )
        )
    return dict(zip(letters, readings, strict=True))


def by_word(words: Iterable[OwnWord | str], lang: Lang) -> dict[str, str]:
    """The last reading of each bare word. A string is some words with vowel marks."""
    readings: dict[str, str] = {}
    for own in words:
        if isinstance(own, str):
            readings |= {bare(piece, lang): piece for piece in _pieces(own, lang)}
        elif own.lang in (None, lang):
            readings |= by_piece(own, lang)
    return readings


def _spelling(letters: str, reading: str, lang: Lang) -> str:
    """The word's own letters if they can give these sounds, or else others that can."""
    spellings = (letters, respelled(reading.partition("=")[0], lang))
    return next((each for each in spellings if align(each, reading, lang)), "")


def as_chosen(
    word: Word, lang: Lang, everywhere: Mapping[str, str], here: Mapping[int, str]
) -> Word:
    """`here` has readings by their word's offset. Typed vowels outrank those of `everywhere`."""
    letters = bare(word.marked, lang)
    if word.start in here and not word.said:
        reading = by_piece(OwnWord(word.typed, here[word.start]), lang)[letters]
    elif letters in everywhere and not _has_typed_vowels(word):
        reading = everywhere[letters]
    else:
        return word
    last = word.letters[-1]  # the ezafe belongs to the line, not to the word
    if has_word(reading):
        *chosen, chosen_last = letters_of(reading, lang)
        doubled = TASHDID * (TASHDID in chosen_last.marks)
        marked = _written(chosen) + last.char + doubled + last.marks
        return word._replace(marked=marked, phonemes="", own=True)
    spelling = _spelling(letters, reading, lang)
    word = word._replace(marked=spelling + last.marks, phonemes=reading, own=True)
    if spelling != letters:
        word = word._replace(said=word.marked, letters=spanning(word.marked, word.typed, lang))
    return word


def contexts(letters: Sequence[str], at: int) -> tuple[str, ...]:
    """One of a line's bare words: alone, with the next word, and with both its neighbours."""
    before, word, after = ("", *letters, "")[at : at + 3]
    return word, f"{word} {after}", f"{before} {word} {after}"


def as_corrected(words: Sequence[Word], lang: Lang, corrections: Mapping[str, str]) -> list[Word]:
    """`corrections` has vowelled words by their context. Typed vowels outrank them."""
    letters = [bare(word.marked, lang) for word in words]
    corrected = list(words)
    for at, word in enumerate(words):
        marked = next(filter(None, map(corrections.get, contexts(letters, at)[::-1])), "")
        if bare(marked, lang) == letters[at] and not _has_typed_vowels(word):
            *chosen, last = letters_of(marked, lang)
            last = last._replace(marks=word.letters[-1].marks or last.marks)
            corrected[at] = word._replace(marked=_written((*chosen, last)), own=True)
    return corrected


def _has_typed_vowels(word: Word) -> bool:
    """A mark on its last letter is the line's ezafe."""
    return any(letter.marks for letter in word.letters[:-1])


def _written(letters: Iterable[Letter]) -> str:
    return "".join(letter.char + letter.marks for letter in letters)
