"""An Urdu word's sounds as Devanagari and Roman letters show them, and the way back to a spelling.

`script.sounds` lists those sounds.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.reading.dictionary import Variant
from poetstudio.prosody.reading.pronunciation import Pronunciation
from poetstudio.script.letters import Lang
from poetstudio.script.scripts import OTHER_SCRIPTS, script_of
from poetstudio.script.sounds import VOWELS

_DIGRAPHS = {"ch": "c", "sh": "š", "zh": "ž", "ḳh": "x", "ġh": "ġ"}
_ONE_CHARACTER = _DIGRAPHS | {"ʔ": ""}
_AS_PHONEMES = str.maketrans({sound: phoneme for phoneme, sound in _DIGRAPHS.items()})
# An ع that closes a syllable is heard only in the vowel before it, or else as an a: baʿd, shamʿ.
_CLOSING_AIN = re.compile(rf"([aiueo]?)(\|+)ʿ(?![{VOWELS}ʿ]|\|[{VOWELS}])")
_SHORT_A = re.compile("a(?![iu]|$)")
_LENGTHENED = {"a": "ā", "i": "e", "u": "o"}
_LETTERS = dict(zip("bptṭjcxdḍrṛzžsšġfqkglmnñvhy", "بپتٹجچخدڈرڑزژسشغفقکگلمننوہی", strict=True))
# How a vowel is spelled at a word's start, inside it, and at its end.
_VOWEL_LETTERS = {
    "a": ("ا", "", "ہ"), "i": ("ا", "", "ی"), "u": ("ا", "", "و"), "ā": ("آ", "ا", "ا"),
    "ī": ("ای", "ی", "ی"), "ū": ("او", "و", "و"), "e": ("ای", "ی", "ے"), "o": ("او", "و", "و"),
    "ai": ("ای", "ی", "ے"), "au": ("او", "و", "و"),
}  # fmt: skip
_SOUND = re.compile("a[iu]|.")


@lru_cache(maxsize=20_000)
def heard_by_letter(letters: str, said: Pronunciation) -> tuple[str, ...]:
    sounds = map(LANGUAGES["ur"].sounds, letters, *said)
    joined = "|".join(
        "".join(_ONE_CHARACTER.get(sound.phoneme, sound.phoneme) for sound in own) for own in sounds
    )
    return tuple(_CLOSING_AIN.sub(_without_ain, joined).replace("ʿ", "").split("|"))


def _without_ain(match: re.Match[str]) -> str:
    vowel, between = match.groups()
    if vowel or match.string[: match.start()].endswith(tuple(VOWELS)):
        return _LENGTHENED.get(vowel, vowel) + between
    return between + "a"


def heard(letters: str, said: Pronunciation) -> str:
    return "".join(heard_by_letter(letters, said))


def written_alike(
    letters: str, phonemes: str, variants: Iterable[Variant], lang: Lang
) -> list[Variant]:
    """Those of a word's readings that have these sounds. Writers do not keep tarh from tarah."""
    wanted = _SHORT_A.sub("", phonemes)
    return [v for v in variants if _SHORT_A.sub("", v.said.phonemes(letters, lang)) == wanted]


def as_phonemes(sounds: str) -> str:
    return sounds.translate(_AS_PHONEMES)


def spelled_by_ear(sounds: str) -> str:
    """The plainest Urdu letters for a word that the dictionary lacks."""
    parts, letters = _SOUND.findall(sounds), ""
    for at, part in enumerate(parts):
        before, last = parts[at - 1] if at else "", at == len(parts) - 1
        if part in _VOWEL_LETTERS:
            own = _VOWEL_LETTERS[part][2 if last and at else bool(at)]
            hiatus = before in _VOWEL_LETTERS and part != "ā"
            letters += "ئ" * hiatus + ("و" if before == "u" and part == "ā" else "") + own
        elif part == "h" and before in tuple("bptṭjcdḍṛkg"):
            letters += "ھ"
        elif part == "ñ" and last:
            letters += "ں"
        elif part != before:  # a doubled letter is written once
            letters += _LETTERS[part]
    return letters


def roughly_in_arabic(text: str) -> str:
    """Another script's words by their likeliest sounds. It needs no dictionary."""
    rules = OTHER_SCRIPTS.get(script_of(text) or "arabic")
    if rules is None:
        return text
    words = []
    for word in rules.word.findall(text):
        steps, sounds, at = rules.steps(word, True), "", 0
        while at < len(word):
            at, more, _ = min(steps[at], key=lambda step: (step.cost, -step.end))
            sounds += more
        words.append(spelled_by_ear(re.sub("a$", "ā", sounds)))
    return " ".join(words)
