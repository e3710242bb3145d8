"""Urdu in Devanagari. It shows every vowel but the short a, which any consonant may have."""

import re
import unicodedata

from poetstudio.script.sounds import VOWELS, Step, Steps, alternatives

_LETTERS = "\u0900-\u0963\u200c\u200d"
WORD = re.compile(f"[\u0904-\u0939\u0958-\u0961][{_LETTERS}]*(?:['’‘][{_LETTERS}]+)*")
IZAFAT = re.compile(f"(?: ?[-‐–] ?(?:ए|ये|ऐ(?=[-‐–]))| ए)(?![{_LETTERS}'’‘])")

_NUKTA, _HALANT, _ANUSVARA, _CHANDRABINDU = "\u093c", "\u094d", "\u0902", "\u0901"
# The first is what the letter stands for. Many writers leave the dot under it out.
_CONSONANTS = {
    "क": "k q:1.5", "ख": "kh x:1.5", "ग": "g ġ:2", "घ": "gh", "च": "c", "छ": "ch", "ज": "j z:2",
    "झ": "jh", "ट": "ṭ", "ठ": "ṭh", "ड": "ḍ ṛ:3", "ढ": "ḍh ṛh:2", "त": "t", "थ": "th", "द": "d",
    "ध": "dh", "न": "n ñ:2", "प": "p", "फ": "ph f:1", "ब": "b", "भ": "bh", "म": "m", "य": "y iy:3",
    "र": "r", "ल": "l", "व": "v", "श": "š", "स": "s", "ह": "h", "ष": "š", "ण": "n", "ङ": "n",
    "ञ": "y n", "ळ": "l",
} | {
    letter + _NUKTA: sounds
    for letter, sounds in zip(
        "कखगजझफडढ", ("q k:4", "x kh:4", "ġ g:4", "z ž:1 j:4", "ž", "f ph:4", "ṛ", "ṛh"), strict=True
    )
}  # fmt: skip
# Each vowel's own letter, its sign on a consonant, and its sounds.
_VOWELS = (
    ("अ", "", "a"), ("आ", "ा", "ā"), ("इ", "ि", "i ī:4 e:3"), ("ई", "ी", "ī i:4"),
    ("उ", "ु", "u ū:5 o:3"), ("ऊ", "ू", "ū u:4"), ("ए", "े", "e i:3 ai:4"), ("ऐ", "ै", "ai e:4"),
    ("ओ", "ो", "o u:3 au:4"), ("औ", "ौ", "au o:4"), ("ऋ", "ृ", "ri"), ("ऑ", "ॉ", "ā o"),
)  # fmt: skip
_LETTER_SOUNDS = {letter: sounds for letter, _, sounds in _VOWELS}
_SIGN_SOUNDS = {sign: sounds for _, sign, sounds in _VOWELS if sign}
_OTHERS = {_ANUSVARA: "n ñ m:1", _CHANDRABINDU: "ñ n:1", "ः": "h _"}
_SAID_OTHERWISE = {"यह": "ye", "वह": "vo"}
# As Urdu poets may say them.
_ENDINGS = {"ाँव": "āoñ", "ांव": "āoñ", "ाय": "āe", "ाव": "āo", "िए": "ye"}
_UNIT = re.compile(f".{_NUKTA}?")
_OTHER_WAY = 2.0  # what it costs to keep a short a that the rule drops, or the reverse
_AS_LIKELY, _GLIDE, _A_BEFORE_H, _NO_NASAL = 0.3, 1.0, 2.0, 4.0


def steps(word: str, casual: bool) -> Steps:
    """It is written alike whether `casual` or not."""
    found: Steps = [[] for _ in word]
    spans = [match.span() for match in _UNIT.finditer(word)]
    units = [_unit(word[start:end]) for start, end in spans]
    sounded = _short_as(units)
    for at, ((start, end), unit) in enumerate(zip(spans, units, strict=True)):
        after = units[at + 1] if at + 1 < len(units) else ""
        ways = _ways(unit, after)
        if at in sounded and after == "अ":  # it stands for an ع, which lengthens the a: वअदा
            found[start] += (Step(end + 1, own + "ā", cost) for own, cost in ways.items())
        if at in sounded:
            keeping, dropping = (0, _OTHER_WAY) if sounded[at] else (_OTHER_WAY, 0)
            ways = {own + "a": cost + keeping for own, cost in ways.items()} | {
                own: cost + dropping for own, cost in ways.items()
            }
        found[start] += (Step(end, sounds, cost) for sounds, cost in ways.items())
    for match in re.finditer("(?:\u0959|ख\u093c?)्व", word):  # the v of ḳhvāb is silent
        found[match.start()].append(Step(match.end(), "x", 0))
    for match in re.finditer("ज्ञ", word):
        found[match.start()] = [Step(match.start() + 2, "g", 0)]
    for ending, sounds in _ENDINGS.items():
        if word.endswith(ending):
            found[len(word) - len(ending)].append(Step(len(word), sounds, 0))
    if word in _SAID_OTHERWISE:
        found[0].append(Step(len(word), _SAID_OTHERWISE[word], 0))
    return found


def _unit(typed: str) -> str:
    """A dotted letter is typed as one character or as two. A dot that means nothing is ignored."""
    letter = unicodedata.normalize("NFD", typed)
    return letter if letter in _CONSONANTS else letter[0]


def _ways(unit: str, after: str) -> dict[str, float]:
    if unit in _CONSONANTS:
        ways = alternatives(_CONSONANTS[unit])
        return ways | {"": _GLIDE} if unit == "य" and after in ("े", "ी", "ि") else ways
    listed = _LETTER_SOUNDS.get(unit) or _SIGN_SOUNDS.get(unit)
    if unit == _ANUSVARA and not after:  # a counted n is written with its own letter: जहान
        return alternatives("ñ n:3 m:3")
    if not listed:
        return alternatives(_OTHERS.get(unit, "_"))
    ways = alternatives(listed)
    vowel = next(iter(ways))
    if not after:
        ways[vowel + "ñ"] = _NO_NASAL
        ways |= {"a": _AS_LIKELY} if vowel == "ā" else {}
    if unit in _LETTER_SOUNDS:  # लिए is liye
        ways["y" + vowel] = _GLIDE
    if vowel == "i" and after == "य":  # दुनिया is dunyā
        ways[""] = _AS_LIKELY
    if vowel in ("e", "o") and after == "ह":
        ways["a"] = _A_BEFORE_H
    return ways


def _short_as(units: list[str]) -> dict[int, bool]:
    """For each consonant that has no sign, whether its a is said.

    It is dropped at a word's end, and between a vowel and a consonant that has one.
    """
    sounded: dict[int, bool] = {}
    padded = [*units, "", ""]

    def has_vowel(at: int) -> bool:
        return padded[at + 1] in _SIGN_SOUNDS or sounded.get(at, False)

    for at in reversed(range(len(units))):
        after = padded[at + 1]
        if units[at] not in _CONSONANTS or after in _SIGN_SOUNDS or after == _HALANT:
            continue
        after_vowel = at > 0 and units[at - 1] not in (_HALANT, _ANUSVARA)
        inside = after_vowel and after in _CONSONANTS and has_vowel(at + 1)
        sounded[at] = not (inside or (at > 0 and not after))
    return sounded


_LETTER_FOR = {sounds.split()[0]: letter for letter, sounds in reversed(_CONSONANTS.items())}
_VOWEL_FOR = {sounds.split()[0]: (letter, sign) for letter, sign, sounds in reversed(_VOWELS)}
_CONJOINED = frozenset("sšxfqzġ")  # as they are in Persian words
_SOUND = re.compile("a[iu]|[kgcjṭḍṛtdpb]h|.")


def written(sounds: str) -> str:
    parts = _SOUND.findall(sounds)
    if len(parts) > 2 and parts[-1] == "a":  # a silent h
        parts[-1] = "ā"
    kinds = "".join("v" if part[0] in VOWELS else "n" if part == "ñ" else "c" for part in parts)
    text = ""
    for at, part in enumerate(parts):
        before, after = kinds[:at], kinds[at + 1 :]
        if kinds[at] == "v":
            text += _VOWEL_FOR[part][before.endswith("c")]
        elif part == "ñ":  # the crescent is written where nothing else stands above the line
            text += _ANUSVARA if text[-1:] in "िीेैोौईऐओऔ" else _CHANDRABINDU
        elif part == "n" and at and parts[at - 1] in "aiu" and _is_stop(parts[at + 1 : at + 2]):
            text += _ANUSVARA
        else:
            text += _LETTER_FOR[part]
            # Between two vowels the rule drops an a by itself, and needs no sign.
            by_rule = before.endswith(("v", "n")) and after.startswith("cv")
            by_rule = by_rule and part not in _CONJOINED and parts[at + 1] not in "yh"
            if after.startswith("c") and (not by_rule or parts[at + 1].startswith(part)):
                text += _HALANT
    return text


def _is_stop(parts: list[str]) -> bool:
    return bool(parts) and parts[0][0] in "kgcjṭḍtdzs"
