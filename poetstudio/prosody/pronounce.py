"""From a reading of each letter to a line's vowelled text, phonemes and syllables."""

from functools import cache
from itertools import accumulate
from typing import NamedTuple

from poetstudio.prosody.language import LANGUAGES
from poetstudio.prosody.line import Line, Path
from poetstudio.prosody.readings import DOUBLED, READINGS, VOWELLED, Role, Source
from poetstudio.prosody.scansion import Ending
from poetstudio.prosody.spelling import VOWEL_MARKS
from poetstudio.script import letters as script
from poetstudio.script.letters import Lang

_LONG_VOWELS = frozenset(("ā", "ī", "ū", "ai", "au"))
_MARK_OF = dict(zip("aiueo", VOWEL_MARKS + script.KASRA + script.DAMMA, strict=True))
_VOWEL_SIGNS = frozenset(VOWEL_MARKS + script.TANWIN + script.HAMZA)


class SpokenSyllable(NamedTuple):
    start: int
    end: int
    phonemes: str
    cv: str


class Pronunciation(NamedTuple):
    diacritized: str
    phonemes: str
    syllables: list[SpokenSyllable]
    ending: Ending


class _Said(NamedTuple):
    """One letter under one reading."""

    sounds: tuple[tuple[str, str, Role], ...]  # phoneme, its class in c, v and V, its role
    phonemes: str
    marks: str  # to write on it
    announced_by: str  # to write on the letter before


@cache
def _say(lang: Lang, char: str, reading: int, quality: int, first: bool, after_long: bool) -> _Said:
    body, tail = READINGS[reading]
    sounds, phonemes, announced_by = [], "", ""
    for phoneme, role, source in LANGUAGES[lang].sounds(char, reading, quality):
        vowel = role in (Role.SHORT, Role.LONG)
        written_long = source in (Source.OWN_VOWEL, Source.ALEF)
        kind = "V" if written_long else "v" if vowel else "c"
        if role is Role.UNCOUNTED or (lang == "ur" and role is Role.NASAL) or not phoneme:
            kind = ""
        if lang == "ur" and phoneme == "ʔ":  # Urdu has a hiatus here, not a stop
            phoneme = "" if first or source is Source.EZAFE_GLIDE or char in "اآ" else "'"
        if source is Source.EZAFE:
            glide = phonemes.endswith("y") and (first or after_long or body != "consonant")
            glide &= body != "doubled"
            phonemes = phonemes[:-1] + "-y" if glide else phonemes.removesuffix("'") + "-"
        if lang == "ur" and source is Source.OWN_VOWEL and not body.startswith("onset"):
            announced_by = {"ī": script.KASRA, "ū": script.DAMMA}.get(phoneme, "")
            announced_by = script.FATHA if phoneme in ("ai", "au") else announced_by
        sounds.append((phoneme, kind, role))
        phonemes += phoneme
    marks = script.TASHDID if DOUBLED >> reading & 1 else ""
    if VOWELLED >> reading & 1:
        marks += _MARK_OF[phonemes[-1]]
    elif tail == "tanwin":
        marks += script.FATHATAN
    elif READINGS[reading].ezafe and (char, body) != ("ے", "silent"):
        marks += script.HAMZA if char in "هة" and body != "consonant" else script.KASRA
    return _Said(tuple(sounds), phonemes, marks, announced_by)


def pronounce(line: Line, path: Path) -> Pronunciation:
    text, lang = line.text, line.lang
    spans: list[tuple[int, int]] = []
    added: dict[int, str] = {}  # marks, by where they go
    phonemes: list[str] = []
    syllables = _Syllables()
    index, word_end, after_long, unmarked_end = 0, 0, False, 0
    for word in line.words:
        if word_end and text[word_end : word.start].strip(script.HALF_SPACES):
            phonemes.append(" ")
        word_end = word.start + len(word.typed)
        for at, (char, typed, start, end) in enumerate(word.letters):
            start, end = word.start + start, word.start + end
            said = _say(lang, char, path.readings[index], path.qualities[index], not at, after_long)
            if said.announced_by and at and unmarked_end:
                added.setdefault(unmarked_end, said.announced_by)
            if marks := _not_yet_typed(said.marks, typed) if typed else said.marks:
                added[end if typed else start + 1] = marks
            unmarked_end = 0 if typed else start + 1
            phonemes.append(said.phonemes)
            after_long = said.phonemes[-1:] in _LONG_VOWELS
            syllables.add(index, said)
            spans.append((start, end))
            index += 1
    pieces, at = [], 0
    for place in sorted(added):
        pieces += text[at:place], added[place]
        at = place
    ending = Ending(
        text,
        lang,
        "".join([letter.char for word in line.words for letter in word.letters]),
        tuple(spans),
        (0, *accumulate(len(word.letters) for word in line.words[:-1])),
        bytes(path.readings),
        path.vowels,
    )
    diacritized = "".join(pieces) + text[at:]
    return Pronunciation(diacritized, "".join(phonemes), syllables.over(spans), ending)


def _not_yet_typed(marks: str, typed: str) -> str:
    has_vowel = not _VOWEL_SIGNS.isdisjoint(typed)
    return "".join(m for m in marks if m not in typed and not (has_vowel and m in _VOWEL_SIGNS))


class _Syllables:
    """Cuts sounds into syllables: each begins at the last consonant before its vowel."""

    def __init__(self) -> None:
        self._phonemes: list[str] = []
        self._classes: list[str] = []
        self._onset = (0, 0)  # its sound and its letter
        self._starts: list[tuple[int, int]] = []

    def add(self, letter: int, said: _Said) -> None:
        for phoneme, kind, role in said.sounds:
            if role is Role.CONSONANT:
                self._onset = (len(self._phonemes), letter)
            elif role is Role.SHORT or role is Role.LONG:
                self._starts.append(self._onset)
            self._phonemes.append(phoneme)
            self._classes.append(kind)

    def over(self, spans: list[tuple[int, int]]) -> list[SpokenSyllable]:
        """A letter that two syllables share, such as a doubled one, goes to the second."""
        ends = [*self._starts[1:], (len(self._phonemes), len(spans))]
        return [
            SpokenSyllable(
                spans[letter][0],
                spans[max(next_letter - 1, letter)][1],
                "".join(self._phonemes[sound:next_sound]),
                "".join(self._classes[sound:next_sound]),
            )
            for (sound, letter), (next_sound, next_letter) in zip(self._starts, ends, strict=True)
        ]
