"""A line's taqti as it is taught: respelled as it sounds, and cut into syllables under its feet."""

import re
from functools import cache
from typing import NamedTuple

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.scansion import Scansion, Syllable
from poetstudio.script.languages import ORTHOGRAPHIES
from poetstudio.script.letters import DAMMA, FATHA, KASRA, WORD, Lang, bare

_MARKS = {"a": FATHA, "ā": FATHA, "ai": KASRA, "e": KASRA, "i": KASRA, "ī": KASRA}  # else a damma
_LONG = {"a": "ا", "ā": "ا", "i": "ی", "ī": "ی", "e": "ے", "ai": FATHA + "ے", "au": FATHA + "و"}
_VOWEL = re.compile("(ai|au|[aeiouāīū])")
_GLOTTAL = "ʔ'"
_USUAL = "اتسزهقنوی"  # of the letters that share a sound, the one for it where none is written


class Piece(NamedTuple):
    """A syllable, or the part of an overlong one that falls in a foot."""

    letters: str
    weight: str
    start: int  # its syllable's span in the line
    end: int


class TaqtiFoot(NamedTuple):
    name: str  # empty for a line with no meter
    pieces: tuple[Piece, ...]


def taqti(line: Scansion) -> list[TaqtiFoot]:
    """An overlong syllable is a long and a short, as its last consonant counts by itself."""
    pieces: list[list[Piece]] = [[] for _ in line.feet or [None]]
    for at, syllable in enumerate(line.syllables):
        parts = _respelled(syllable, line, is_last=at == len(line.syllables) - 1)
        feet = syllable.feet or (0, 0)
        for letters, weight, foot in zip(parts, syllable.weight, feet, strict=False):
            pieces[foot].append(Piece(letters, weight, syllable.start, syllable.end))
    names = [foot.name for foot in line.feet] or [""]
    return [TaqtiFoot(name, tuple(own)) for name, own in zip(names, pieces, strict=True) if own]


def _respelled(syllable: Syllable, line: Scansion, is_last: bool) -> list[str]:
    """A text for each mark of its weight. What is not counted is not written."""
    lang = line.lang
    before, vowel, after = [*_VOWEL.split(syllable.phonemes, maxsplit=1), "", ""][:3]
    # A doubled letter is written once, and lies in the next syllable's span.
    written = "".join(bare(w, lang) for w in WORD.findall(line.text[syllable.start :][:12]))
    own = "".join(bare(w, lang) for w in WORD.findall(line.text[syllable.start : syllable.end]))
    onset = _letters(before, own, lang, closes=False)[:1] or ["ا"]
    coda = _letters(after, own[1:] + written[len(own) :][:1], lang, closes=True)
    is_long = "V" in syllable.cv
    if syllable.weight == "u":
        return [_opening(onset[0], vowel, False, lang)]
    if is_long and coda[:1] == ["ن"] and (len(coda) > 1 or syllable.weight == "-") and not is_last:
        coda = coda[1:]  # it only colours the vowel
    if is_long and syllable.weight == "-" and coda and not is_last:
        return [_opening(onset[0], vowel, False, lang) + coda[0]]  # as اور is read اُر
    head = _opening(onset[0], vowel, is_long or not coda, lang)
    if not is_long and coda:
        head, coda = head + coda[0], coda[1:]
    if syllable.weight == "-u":
        return [head, "".join(coda[:1])]
    return [(head.replace("ے", "ی") if coda else head) + "".join(coda) * is_last]


def _opening(onset: str, vowel: str, is_long: bool, lang: Lang) -> str:
    """A syllable up to its vowel."""
    is_drawn_out = vowel in ("a", "e", "o") and not ORTHOGRAPHIES[lang].fine_letters
    if not is_long or is_drawn_out:  # Persian writes a short vowel so even where it counts long
        return onset + _MARKS.get(vowel, DAMMA)
    return (onset + _LONG.get(vowel, "و")).replace("اا", "آ")


def _letters(phonemes: str, written: str, lang: Lang, closes: bool) -> list[str]:
    """Each consonant in the letter that the line has for it, as ص stays ص."""
    rules, letters = LANGUAGES[lang].phonemes, list[str]()
    if rules.nasal_vowels:
        phonemes = phonemes.replace(rules.nasal, "")
    phonemes = re.sub(f"[{_GLOTTAL}]", "ʔ", phonemes).replace("w", "v")
    while phonemes:
        sounds = (sound for sound in (phonemes[:2], phonemes[0]) if sound in _spellings(lang))
        known = [sound for sound in sounds if set(_spellings(lang)[sound]) & set(written)]
        sound = next(iter(known), phonemes[0])
        phonemes, spellings = phonemes[len(sound) :], _spellings(lang).get(sound, "")
        letter = next((char for char in written if char in spellings), spellings[:1])
        if sound == "ʔ" and letter != "ع":
            letter = "ء" if closes else "ا"
        if letter == "ھ" and letters:  # an aspirate is one consonant
            letters[-1] += letter
        else:
            forms = {"ه": ORTHOGRAPHIES[lang].heh, "ے": "ی", "ں": "ن", "ة": "ت"}
            letters += forms.get(letter, letter)
        if written.count(letter) == 1:  # so that a second z or h takes its own letter
            written = written.replace(letter, "")
    return letters


@cache
def _spellings(lang: Lang) -> dict[str, str]:
    """The letters of each consonant, with the usual one first."""
    found: dict[str, str] = {}
    consonants = LANGUAGES[lang].phonemes.consonants
    for letter in sorted(consonants, key=lambda letter: letter not in _USUAL):
        found[consonants[letter]] = found.get(consonants[letter], "") + letter
    return found
