"""Telling another spelling of the same words from another reading."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from poetstudio.script.letters import HALF_SPACES, Lang
from poetstudio.script.search import rhyme_key

_LOST = r"\.{3,}|…+"
_LETTER = r"\w\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed"
# A word with its marks and half-spaces, or the dots that stand for lost ones.
TOKEN = re.compile(
    f"(?:[^\\W_]|[\u0610-\u061a])[{_LETTER}{HALF_SPACES}\u200d\u200e\u200f]*|{_LOST}"
)

_PIECES = re.compile(f"[{HALF_SPACES}]+")
_HAMZA_ON_HEH = re.compile("(?:ۀ|ۂ|[هہ][\u0654ء])\u0650?$")
# Ways to write the same words, on folded letters with a space for every gap.
_CONTRACTIONS: dict[Lang, Sequence[tuple[str, str]]] = {
    "fa": (
        (r"(?<=ه) (?:ی|یی)$", ""),
        (r"\bبه (?=.)", "ب"),
        (r"\bاست\b", "ست"),
        (r"ه (?=ست\b|ها)", ""),
        (r"\bتو ?ست\b", "تست"),
        (r"\b(از|در|بر|وز|کز|ز) ?ا(و|ین|یشان)\b", r"\1\2"),
        (r"\b(ان|زان|چنان|چندان|بل) ?([کچ])ه\b", r"\1\2"),
        (r"\bک(?:ه ا|ا)(?=(?:و|ین|ی)\b)|\bکه ا(?=ز\b)", "ک"),
        (r"\bو ا(?=(?:ز|ین|ی)\b|ز(?:و|ین)\b)", "و"),
        (r"\b([کچ])ه (?=را\b|ا)", r"\1"),
        (r"(?<=[^ه]) ا(?=(?:ند|م|ت|ش|یم|ید)\b)|(?<=ی) [ای](?=ی\b)", ""),
        (r"\bمساله", "مسیله"),
        (r"\b(تقو|فتو|دعو|مصل|اعل)ی\b", r"\1ا"),
        (r"\b(ه[یم]چ|هم) ?چون\b", r"\1چون"),
    ),
    "ur": ((r"\bاو([سن])\b", r"ا\1"), (r"\bلییے\b", "لیے"), (r"\bپان?ون?\b", "پاون")),
}
_RULES = {
    lang: [(re.compile(old), new) for old, new in rules] for lang, rules in _CONTRACTIONS.items()
}
# Letters that old scribes did without, each with the one that they wrote for it.
_DISPENSABLE = {"گ": "ک", "پ": "ب", "چ": "ج", "ژ": "ز", "ے": "ی", "ھ": "ه", "ٹ": "ت", "ڈ": "د",
                "ڑ": "ر"}  # fmt: skip
_TELLING = 5  # uses of such letters in one copy, from which their absence in the other is a habit


class Spelling:
    """Keys that are the same for the spellings of a word. `habits` are a scribe's own folds."""

    def __init__(self, lang: Lang, habits: dict[str, str] | None = None) -> None:
        self._lang, self._habits = lang, str.maketrans(habits or {})
        self.key = lru_cache(maxsize=200_000)(self._key)
        self._keys = lru_cache(maxsize=2000)(self._possible_keys)

    def line_key(self, text: str) -> str:
        return "".join(map(self.key, TOKEN.findall(text)))

    def same(self, ours: Sequence[str], theirs: Sequence[str]) -> bool:
        """Whether two runs of words differ only in spelling, which may join or part them."""
        return not self._keys(*ours).isdisjoint(self._keys(*theirs))

    def _key(self, word: str) -> str:
        return self._contracted(_folded(word, self._lang))

    def _possible_keys(self, *words: str) -> set[str]:
        folded = " ".join(_folded(word, self._lang) for word in words)
        keys = {self._contracted(folded), folded.replace(" ", "").translate(self._habits)}
        if _HAMZA_ON_HEH.search(words[-1]):  # نافهٔ is also the older way to write نافه‌ای
            keys |= {key + ending for key in keys for ending in ("ای", "یی")}
        return keys

    def _contracted(self, folded: str) -> str:
        for old, new in _RULES[self._lang]:
            folded = old.sub(new, folded)
        return folded.replace(" ", "").translate(self._habits)


@cache
def usual_spelling(lang: Lang) -> Spelling:
    return Spelling(lang)


@lru_cache(maxsize=200_000)
def _folded(word: str, lang: Lang) -> str:
    if word[0] in ".…":
        return "…"
    pieces = [rhyme_key(piece, lang) for piece in _PIECES.split(word)]
    if len(pieces) > 1 and pieces[-1] == "یی" and pieces[-2].endswith("ه"):
        pieces[-1] = "ای"
    return " ".join(filter(None, pieces))


def habits_of(witness: Iterable[str], base: Iterable[str]) -> dict[str, str]:
    """The letters that one of two copies of a text does not tell apart.

    کشت for گشت is a reading, unless the scribe never writes گ at all.
    """
    counts = Counter("".join(witness)), Counter("".join(base))
    habits: dict[str, str] = {}
    for own, other in (counts, counts[::-1]):
        unused = [letter for letter in _DISPENSABLE if 10 * own[letter] < other[letter]]
        if sum(other[letter] for letter in unused) >= _TELLING:
            habits |= {letter: _DISPENSABLE[letter] for letter in unused}
    fewer, more = sorted(count["ذ"] for count in counts)
    if more >= _TELLING + 2 * fewer:  # بوذ and آمذ
        habits["ذ"] = "د"
    return habits
