"""A scanned Urdu line in another of its three scripts."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from poetstudio.prosody.letter_readings import EZAFE, QUALITIES, READINGS
from poetstudio.prosody.reading.heard import heard
from poetstudio.prosody.reading.pronunciation import Pronunciation, alone
from poetstudio.prosody.scansion import Ending, Scansion, Syllable
from poetstudio.prosody.taqti import TaqtiFoot, taqti
from poetstudio.prosody.term_sounds import terms_in
from poetstudio.script import roman
from poetstudio.script.letters import KASRA
from poetstudio.script.scripts import OTHER_SCRIPTS, Script, script_of

_PEN_NAME = re.compile("[\u0610-\u061a]")
_TO_URDU_MARKS, _FROM_URDU_MARKS = str.maketrans(",;?।", "،؛؟۔"), str.maketrans("،؛؟۔।", ",;?..")

# An ع is heard only in the vowel before it.
_SOUNDS = {
    "ch": "c", "sh": "š", "zh": "ž", "ḳh": "x", "ġh": "ġ", "aʿ": "ā", "iʿ": "e", "uʿ": "o", "ʿ": "",
    "ʔ": "", "'": "",
}  # fmt: skip
_UNCOUNTED_N = re.compile("(?<=[āīūeo])n(?=.)")
_LAST_SOUND = re.compile("(?:[kgcjṭḍṛtdpb]h|.)$")


class HeardWord(NamedTuple):
    start: int
    end: int
    letters: str
    sounds: str
    izafat: bool

    def in_script(self, script: Script, casual: bool = False) -> str:
        if script == "arabic":
            return _in_urdu_letters(self.letters, self.izafat)
        rules = OTHER_SCRIPTS[script]
        word = rules.written(self.sounds) + rules.izafat_sign * self.izafat
        return roman.casually(word) if casual and script == "roman" else word


def _in_urdu_letters(letters: str, izafat: bool) -> str:
    word = letters.replace("ه", "ہ").replace("ة", "ۃ")
    if not izafat or word.endswith("ے"):
        return word
    if word.endswith(("ا", "و")):
        return word + "ئے"
    return word[:-1] + "ن" + KASRA if word.endswith("ں") else word + KASRA


def words_in(ending: Ending) -> Iterator[HeardWord]:
    """Each as it is said alone, without the licences that the line takes."""
    for first, stop in pairwise((*ending.words, len(ending.letters))):
        letters, readings = ending.letters[first:stop], ending.readings[first:stop]
        chances = (ending.vowels[at * QUALITIES :][:QUALITIES] for at in range(first, stop))
        qualities = bytes(own.index(max(own)) for own in chances)
        said = Pronunciation(alone(letters, readings, ending.lang), qualities)
        sounds = "o" if letters == "و" else heard(letters, said)
        if READINGS[said.readings[-1]].ezafe:  # ئے spells it out
            sounds = sounds.removesuffix("e")
        yield HeardWord(*ending.span(first, stop), letters, sounds, bool(EZAFE >> readings[-1] & 1))


def written_in(line: Scansion, script: Script, casual: bool = False) -> str:
    """A line that is in this script already, or is not Urdu verse, stays as it is.

    `casual` Roman letters have no marks.
    """
    if line.lang != "ur" or line.ending is None or script_of(line.text) == script:
        return line.text
    words = list(words_in(line.ending))
    return joined(line.text, words, [word.in_script(script, casual) for word in words], script)


def taqti_in(line: Scansion, script: Script) -> list[TaqtiFoot]:
    """The line's taqti, with each piece written as it sounds in this script."""
    if script == "arabic":
        return taqti(line)
    rules = OTHER_SCRIPTS[script]
    pieces = (rules.written(piece) for syllable in line.syllables for piece in _pieces_of(syllable))
    return [
        TaqtiFoot(terms_in(name, script), tuple(one._replace(letters=next(pieces)) for one in own))
        for name, own in taqti(line)
    ]


def _pieces_of(syllable: Syllable) -> list[str]:
    """Its sounds. An overlong syllable's last consonant counts by itself."""
    sounds = syllable.phonemes
    for phoneme, sound in _SOUNDS.items():
        sounds = sounds.replace(phoneme, sound)
    sounds = _UNCOUNTED_N.sub("ñ", sounds)
    if len(syllable.weight) == 1:
        return [sounds]
    last = _LAST_SOUND.search(sounds)
    return [sounds[: last.start()], last[0]] if last else [sounds, ""]


def joined(text: str, words: list[HeardWord], written: list[str], script: Script) -> str:
    """The words of a text as `written`, with its punctuation between them."""
    line, end = "", 0
    for at, word in enumerate(words):
        gap = text[end : word.start]
        if at and not gap.strip(" -‐–\u200c"):
            linked = words[at - 1].izafat or "و" in (word.letters, words[at - 1].letters)
            gap = "-" if linked and script != "arabic" else " "
        line, end = line + _punctuation(gap, script) + written[at], word.end
    return line + _punctuation(text[end:], script)


def _punctuation(text: str, script: Script) -> str:
    if script == "arabic":
        return text.translate(_TO_URDU_MARKS)
    return _PEN_NAME.sub("", text).translate(_FROM_URDU_MARKS)
