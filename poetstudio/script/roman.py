"""Urdu in Roman letters, with marks of length as scholars write it or casually without."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from poetstudio.script.sounds import VOWELS, Step, Steps, alternatives

_LETTER = "A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff\u0300-\u036f"
_INNER = "'’‘ʿʾ."  # they part two vowels, or stand for ع
# A full stop is inside a word only before a small letter: jaa.e, maz.har.
WORD = re.compile(f"ʿ?[{_LETTER}]+(?:(?:['’‘ʿʾ]|\\.(?=[a-zāīū]))[{_LETTER}]+)*ʿ?")
IZAFAT = re.compile(f"(?: ?[-‐–] ?y?[eEi]| y?[eE](?=[-‐–])| [eE])(?![{_LETTER}'’.])")

_MARKED = re.compile("[āīūâîûĀĪŪ\u0304]")
_SPELLINGS = {
    "a": "a ā:5 _:5", "i": "i ī:4 e:3 y:3", "u": "u ū:4 o:3", "e": "e i:2 a:4 ai:2.5 ī:5 _:5",
    "o": "o u:1.5 au:2.5 a:5 ū:5", "ā": "ā a:6", "ī": "ī i:3 iy:3 īy:3", "ū": "ū u:3", "ē": "e",
    "ō": "o", "â": "ā", "î": "ī", "û": "ū", "aa": "ā a:5", "ii": "ī i:4", "ee": "ī e:3 i:4",
    "uu": "ū u:4", "oo": "ū o:2.5 u:4", "ai": "ai e:2.5", "ei": "e:.3 ai:1", "ay": "e:1 ai:1.5",
    "ae": "ai:1.5 e:3", "ey": "e:.5", "au": "au o:3", "ou": "au:.5 o:1.5", "aw": "au:2",
    "ow": "au:2", "ye": "e:.7", "yi": "ī:1 i:2", "yī": "ī:1", "iy": "y:.4 ī:2",
    "ia": "iyā:1.5 yā:1.5 iya:1.5", "ie": "iye:.4 ye:.4", "iā": "iyā:1", "io": "iyo:1",
    "y": "y iy:2 ī:3 e:4", "ñ": "ñ n:.3 m:2", "ṅ": "ñ n:.3", "ṁ": "ñ n:.3", "ṉ": "ñ",
    "n": "n ñ:.3 m:4", "m": "m n:4", "w": "v _:4", "v": "v _:5", "h": "h _:5",
    "ch": "c ch:2 cch:2.5 cc:2.5", "chh": "ch cch:2", "cch": "cch cc:1", "chch": "cc cch:1",
    "c": "c:2 k:2", "č": "c", "sh": "š", "š": "š", "ś": "š", "zh": "ž", "ž": "ž", "kh": "x",
    "ḳh": "x", "x": "x", "gh": "ġ", "ġh": "ġ", "ġ": "ġ", "k": "k q:1.5", "ḳ": "k", "q": "q k:3",
    "g": "g ġ:3", "j": "j z:3", "z": "z ž:2 j:4", "f": "f ph:3", "ph": "f:3", "t": "t ṭ:.5",
    "d": "d ḍ:.5 ṛ:.7", "r": "r ṛ:1", "ṭ": "ṭ", "ḍ": "ḍ ṛ", "ṛ": "ṛ", "ḥ": "h", "ṣ": "s", "ẓ": "z",
    "a.a": "ā", "a'a": "ā", "o.a": "o", "e.a": "e", "mb": "ñb:.5 nb:.5", "ha": "h:2", "he": "h:2",
    "khw": "x", "khv": "x", "ḳhv": "x", "ḳhw": "x",
    **{same: same for same in "bpsl"}, **dict.fromkeys(_INNER, "_"),
}  # fmt: skip
# Without marks, any vowel may be long.
_CASUAL = {"a": "a ā:.4 _:5", "i": "i ī:.4 e:3 y:3", "u": "u ū:.4 a:1 o:3"}
_AT_END = {
    "a": "a ā", "i": "ī i", "u": "ū u:1", "ā": "ā a:.5", "aa": "ā a:1", "h": "h _:1", "n": "ñ n",
    "nv": "oñ", "ñv": "oñ", "nw": "oñ",
}  # fmt: skip
_BEFORE_H = {"e": "e a:.5 i:1", "o": "o u:1 a:1.5", "ai": "ai a:2 e:2"}
_LONGEST = max(map(len, _SPELLINGS))
_DOUBLED, _SINGLE, _NO_NASAL, _NO_H = 2.0, 3.5, 2.0, 4.0  # what it costs to misspell so

_URDU = frozenset(
    """
    hai hain hun hoon ho ka ki ke ko se ne na nahi nahin mein men main mai bhi hi aur ye yeh vo woh
    wo kya kyun kyon koi kuch kuchh kisi kis jis jo jab tab ab tak mujh mujhe mujhko tujh tujhe tum
    tumhe tumhen tumhara ham hum hamen humko mera meri mere mira miri mire tera teri tere tira tiri
    tire apna apni apne tha thi gaya gayi gai gae gaye hua hui hue huye hota hoti hote kar karte
    karta karna raha rahi rahe diya liya liye kiya aaya aaye aae ek ik aisa aise kaise kahan yahan
    phir sab pe dil ishq gham zindagi mohabbat muhabbat yaad raat baat kabhi magar lekin sirf bahut
    agar jaise jata jaata jaye jaae jae lagta dekh dekha dekho ankh aankh ankhon aankhon khuda
    duniya har jaan jan yaar bas hamesha hamara hamare hamari uska uski uske usne unka unki unke
    unhen isi usi yun yunhi jahan wahan vahan kahin kaun kitna kitne kitni itna itne itni jitna aaj
    kal roz saath sath paas ghar shahr shehar waqt vaqt pyar pyaar dard wafa vafa nazar hawa hava
    lage lagi hona hone hoga karen karo kare rahta rehta sakta sakte milta dekhna taraf tarah bahar
    andar logon umr safar manzil
    """.split()
)
_ENGLISH = frozenset(
    """
    the and of that with for was you your are have has this from they were which will would there
    their what when it its in on at as be by my his her she we our not but all an or if who i a is
    to me no so how than then shall thy thou am been into upon can
    """.split()
)
# These are Urdu words too, and so count for English only beside its others.
_BOTH = frozenset("the in is to me a i so be or an at as all am by".split())
_LOOKS_URDU = re.compile("aa|uu|^(?:bh|kh|jh|dh|chh)|q(?!u|$)|(?:iyan|[ao]nge|eg[ai])$")
_LEAST_URDU = 0.15  # the share of the words


def _plain(word: str) -> str:
    decomposed = unicodedata.normalize("NFD", word.lower())
    return "".join(char for char in decomposed if char.isascii() and char.isalpha())


@lru_cache(maxsize=2000)
def _signs(text: str) -> tuple[int, int, int]:
    """How many of its words tell of Urdu, how many of English, and how many there are."""
    words = list(map(_plain, WORD.findall(text)))
    urdu = sum(word in _URDU or bool(_LOOKS_URDU.search(word)) for word in words)
    urdu += len(re.findall("-[eo]-", text))
    english = [word for word in words if word in _ENGLISH]
    return urdu, len(english) if not _BOTH.issuperset(english) else 0, len(words)


def is_english(text: str) -> bool:
    urdu, english, _ = _signs(text)
    return english > urdu


def is_urdu(lines: Sequence[str]) -> bool:
    urdu, english, words = (
        sum(counts) for counts in zip((0, 0, 0), *map(_signs, lines), strict=True)
    )
    return urdu > english and urdu >= _LEAST_URDU * words


def is_casual(text: str) -> bool:
    """Whether it has no marks of length."""
    return not _MARKED.search(text)


def steps(word: str, casual: bool) -> Steps:
    # A letter and its combining marks are one.
    letters = [
        (m.start(), unicodedata.normalize("NFC", m[0]).lower())
        for m in re.finditer(".[\u0300-\u036f]*", word)
    ]
    ends = [*(start for start, _ in letters[1:]), len(word)]
    spellings = _SPELLINGS | (_CASUAL if casual else {})
    found: Steps = [[] for _ in word]
    for at, (start, letter) in enumerate(letters):
        chars = [
            letter if letter in spellings else _plain(letter),
            *(own for _, own in letters[at + 1 :]),
        ]
        for size in range(1, min(_LONGEST, len(chars)) + 1):
            written, after = "".join(chars[:size]), "".join(chars[size : size + 1])
            special = _AT_END if not after else _BEFORE_H if after == "h" else {}
            listed = special.get(written) or spellings.get(written, "_" if size == 1 else "")
            for sounds, cost in alternatives(listed).items():
                found[start] += _with_slips(Step(ends[at + size - 1], sounds, cost), last=not after)
        if chars[1:2] == [letter] and letter not in VOWELS:
            found[start].append(Step(ends[at], "", _SINGLE))
    return found


def _with_slips(step: Step, last: bool) -> list[Step]:
    """People leave out a doubling, a nasal, or a last h."""
    end, sounds, cost = step
    if not sounds or sounds[-1] not in VOWELS:
        doubles = len(sounds) == 1 and sounds != "ñ"
        return [step, Step(end, sounds * 2, cost + _DOUBLED)] if doubles else [step]
    nasal = Step(end, sounds + "ñ", cost + _NO_NASAL * (1 if last else 2))
    return [step, nasal, Step(end, sounds + "h", cost + _NO_H)] if last else [step, nasal]


_WRITTEN = str.maketrans({"c": "ch", "š": "sh", "ž": "zh", "x": "ḳh", "ġ": "ġh"})
_WRITTEN_CASUALLY = str.maketrans(
    {
        "ā": "aa",
        "ī": "ee",
        "ū": "oo",
        "ñ": "n",
        "ḳ": "k",
        "ġ": "g",
        "ṭ": "t",
        "ḍ": "d",
        "ṛ": "d",
        "v": "w",
    }
)


def written(sounds: str) -> str:
    return sounds.translate(_WRITTEN)


def casually(text: str) -> str:
    """What `written` gives, as it would be typed with no marks."""
    text = re.sub(r"[āīū](?=ñ?\b)", lambda last: _plain(last[0]), text.replace("eñ", "ein"))
    return text.translate(_WRITTEN_CASUALLY)
