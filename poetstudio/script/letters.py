"""Letters, marks and words, whatever forms they were typed in."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

Lang = Literal["fa", "ur"]

ZWNJ = "\u200c"
# Word processors and old fonts type the half-space in these ways too.
HALF_SPACES = ZWNJ + "\u200b\u00ad\u00ac\ue81d"
FATHA, KASRA, DAMMA, TASHDID, SUKUN = "\u064e", "\u0650", "\u064f", "\u0651", "\u0652"
FATHATAN, DAMMATAN, KASRATAN = "\u064b", "\u064c", "\u064d"
MADDA, HAMZA, DAGGER_ALEF, NUN_GHUNNA_MARK = "\u0653", "\u0654", "\u0670", "\u0658"
TANWIN = FATHATAN + DAMMATAN + KASRATAN
MARKS = FATHA + KASRA + DAMMA + TASHDID + SUKUN + TANWIN + HAMZA + DAGGER_ALEF + NUN_GHUNNA_MARK

# Both languages fold into this one alphabet, so that a word has one spelling in both.
ALPHABET = "اآبپتٹثجچحخدڈذرڑزژسشصضطظعغفقکگلمنںوهھیےءئؤأة"

_FORMS = {
    **dict.fromkeys("يىېۍێؠ", "ی"),
    **dict.fromkeys("كڪګ", "ک"),
    **dict.fromkeys("ہە", "ه"),
    **dict.fromkeys("ۀۂ", "ه" + HAMZA),
    **dict.fromkeys("إٱٲٳ", "ا"),
    **dict.fromkeys("ۆۇۈۋۊ", "و"),
    "ۓ": "ے" + HAMZA,
    "ۃ": "ة",
    "ٸ": "ئ",
    "ٶ": "ؤ",
    "ٵ": "أ",
    "ڵ": "ل",
    "ڕ": "ر",
    "ڤ": "ف",
    "\u06e1": SUKUN,
}
# Persian has none of Urdu's letters, so there they can only be forms of its own.
_FOLDS: dict[Lang, dict[int, str]] = {
    "ur": str.maketrans(_FORMS),
    "fa": str.maketrans(_FORMS | dict(zip("ٹڈڑںھے", "تدرنهی", strict=True)) | {"ۓ": "ی" + HAMZA}),
}
_PLAIN = frozenset(ALPHABET) - set("ءئ")  # a hamza may be a letter or a mark
_COMPOSED = {"ا" + MADDA: "آ", "ا" + HAMZA: "أ", "و" + HAMZA: "ؤ"}

# Letters with their marks, kashidas and the invisible characters that do not part a word.
# A half-space does part it, however it was typed. An ezafe may be typed after a space.
_LETTER = (
    "\u0621-\u063f\u0641-\u064a\u0671-\u06d3\u06d5\ufb50-\ufbb1\ufbd3-\ufc5d\ufdf2\ufe80-\ufefc"
)
_INSIDE = "\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06dc\u06e1\u200d\u200e\u200f\u2060\ufeff"
_EZAFE_AS_YE = f"(?<=[هہە])[ {HALF_SPACES}]+[یيى]{KASRA}?(?![{_LETTER}{_INSIDE}])"  # خانه‌ی
WORD = re.compile(f"[{_LETTER}][{_LETTER}{_INSIDE}]*(?:[ \u200c][\u064b-\u0654]+|{_EZAFE_AS_YE})?")
JOINED_WORD = re.compile(f"{WORD.pattern}(?:[{HALF_SPACES}]+{WORD.pattern})*")  # over half-spaces
NOT_LETTERS = re.compile(f"[^{_LETTER}]+")
_ENDS_IN_YE = re.compile(_EZAFE_AS_YE)


class Letter(NamedTuple):
    char: str  # one of ALPHABET
    marks: str  # those of MARKS that were typed on it
    start: int
    end: int  # past its marks


@lru_cache(maxsize=2000)
def _plain_letter(char: str, at: int) -> Letter:
    return Letter(char, "", at, at + 1)


@lru_cache(maxsize=100_000)
def letters_of(word: str, lang: Lang) -> tuple[Letter, ...]:
    """The letters of one match of WORD, folded, with offsets into it."""
    if len(folded := word.translate(_FOLDS[lang])) == len(word) and _PLAIN.issuperset(folded):
        return tuple(map(_plain_letter, folded, range(len(word))))  # as most words are
    if ezafe := _ENDS_IN_YE.search(word):
        *others, heh = letters_of(word[: ezafe.start()], lang)
        return (*others, heh._replace(marks=heh.marks + HAMZA, end=len(word)))
    letters: list[Letter] = []
    for at, typed in enumerate(word):
        shaped = typed >= "\ufb50"  # presentation forms and ligatures, as copied from PDFs
        for char in (unicodedata.normalize("NFKC", typed) if shaped else typed).translate(
            _FOLDS[lang]
        ):
            if char in ALPHABET:
                letters.append(Letter(char, "", at, at + 1))
            elif letters:
                base, marks, start, _ = letters[-1]
                if base + char in _COMPOSED:
                    base = _COMPOSED[base + char]
                elif char in MARKS:
                    marks += char
                letters[-1] = Letter(base, marks, start, at + 1)
    return tuple(_settle_hamzas(letters))


def _settle_hamzas(letters: list[Letter]) -> list[Letter]:
    """Hamza is a letter inside a word and an ezafe at its end, and is typed in several ways."""
    settled: list[Letter] = []
    for at, letter in enumerate(letters):
        char, marks, start, end = letter
        last = at == len(letters) - 1
        if last and settled and char in "ءئ" and settled[-1].char in "هی":
            before = settled.pop()
            settled.append(before._replace(marks=before.marks + HAMZA, end=end))
        elif last and settled and char == "ة" and marks == KASRA:
            settled.append(Letter("ت", marks, start, end))
        elif char == "ے" and HAMZA in marks:
            if not settled or settled[-1].char != "ئ":
                settled.append(Letter("ئ", "", start, start))
            settled.append(Letter(char, marks.replace(HAMZA, ""), start, end))
        elif char == "ی" and HAMZA in marks and not last:
            settled.append(Letter("ئ", marks.replace(HAMZA, ""), start, end))
        elif char == "ئ" and last and settled:
            settled.append(Letter("ی", marks + HAMZA, start, end))
        elif char == "ء" and not last and letters[at + 1].char in "یے":
            settled.append(Letter("ئ", marks, start, end))
        else:
            settled.append(letter)
    return settled


@lru_cache(maxsize=100_000)
def bare(word: str, lang: Lang) -> str:
    """A word's folded letters, without marks."""
    return "".join([letter.char for letter in letters_of(word, lang)])


def strip_vowels(text: str) -> str:
    """The text without its short vowels, tashdids and sukuns."""
    return re.sub(f"[{FATHA}{KASRA}{DAMMA}{TASHDID}{SUKUN}]", "", text)


def has_word(text: str) -> bool:
    return any(bare(match.group(), "fa") for match in WORD.finditer(text))
