"""A grammar lists the readings that a span can have. This is what all three share."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

TextLang = Literal["en", "fa", "ur"]
SpanKind = Literal[
    "cardinal", "ordinal", "decimal", "fraction", "digits", "date", "time", "money", "measure",
    "telephone", "address", "electronic", "letters", "symbol", "abbreviation", "honorific",
    "respelling", "letter form", "kashida", "invisible", "half-space", "spacing",
]  # fmt: skip
# The gate decides whether a doubtful span changes at all. A firm reading is not put to the DNC.
Force = Literal["doubtful", "needed", "firm"]
Match = re.Match[str]

MAX_DIGITS = 15  # a longer number has no name, and is read digit by digit
LETTER = r"[^\W\d_²³¹¼-¾⅐-⅞\ufdfa-\ufdfd]"
END = rf"(?!{LETTER}|\d)"
VULGAR = dict(
    zip("½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞", zip("112131234151357", "233445555668888", strict=True), strict=True)
)

_PLAIN = re.compile(
    rf"{LETTER}(?:{LETTER}|[\u0300-\u036f\u064b-\u065f\u0670]|['’\u200c](?={LETTER}))*+|\S"
)
_FOLDS = {zero + n: str(n) for zero in (0x660, 0x6F0, 0x966, 0xFF10) for n in range(10)} | {
    ord(typed): plain
    for typed, plain in zip("٬٫٪؍−⁄’\u00a0\u202f\u2009يىكہھ", ",.%/-/'   ییکهه", strict=True)
}
_CLINGING = " ,.:-/"  # the benchmark's tokens may end in these
_LONGEST_REMEMBERED = 100  # characters of a token


class SpokenForm(NamedTuple):
    kind: SpanKind
    marked: str  # words; one written `a|b` is `a` in the benchmark's convention, and `b` in prose

    @property
    def words(self) -> list[str]:
        return [word for both in self.marked.split() if (word := both.partition("|")[0])]

    @property
    def prose(self) -> str:
        words = (both.rpartition("|")[2] for both in self.marked.split())
        return " ".join(filter(None, words)).replace(" ,", ",")


class Rule(NamedTuple):
    kind: SpanKind
    pattern: str  # for folded text
    read: Callable[[Match], Iterable[str]]  # the likeliest reading first; maybe none
    force: Force = "needed"
    only: Literal["prose", "tokens"] | None = None


class Token(NamedTuple):
    text: str
    start: int = 0
    spoken_forms: tuple[SpokenForm, ...] = ()
    force: Force = "doubtful"

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Grammar:
    """Rules, the likeliest first. The longest match makes a span, and all that tie read it."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        compiled = [(re.compile(rule.pattern), rule) for rule in rules]
        self._prose = [pair for pair in compiled if pair[1].only != "tokens"]
        self._tokens = [pair for pair in compiled if pair[1].only != "prose"]
        self._remembered = lru_cache(maxsize=100_000)(self._token)

    def tokenize(self, line: str) -> Iterator[Token]:
        """Cuts raw text into spans with readings, other words, and marks."""
        folded, end = fold(line), 0
        while plain := _PLAIN.search(folded, end):
            start, end = plain.span()
            matches = [(m, rule) for form, rule in self._prose if (m := form.match(folded, start))]
            for stop in sorted({m.end() for m, _ in matches if m.end() >= end}, reverse=True):
                token = _read(line[start:stop], start, [p for p in matches if p[0].end() == stop])
                if token.spoken_forms:
                    break
            else:
                token = Token(line[start:end], start)
            end = token.end
            yield token

    def token(self, text: str) -> Token:
        """A token that is already cut, as in the benchmark."""
        return (self._token if len(text) > _LONGEST_REMEMBERED else self._remembered)(text)

    def _token(self, text: str) -> Token:
        folded = fold(text)
        matches = [
            (match, rule)
            for part in dict.fromkeys((folded, folded.rstrip(_CLINGING).lstrip() or folded))
            for form, rule in self._tokens
            if (match := form.fullmatch(part))
        ]
        return _read(text, 0, matches)


def _read(text: str, start: int, matches: list[tuple[Match, Rule]]) -> Token:
    spoken_forms: dict[tuple[str, ...], SpokenForm] = {}
    force: Force = "doubtful"
    for match, rule in sorted(matches, key=lambda pair: pair[1].force != "firm"):
        for marked in rule.read(match):
            spoken_form = SpokenForm(rule.kind, marked)
            spoken_forms.setdefault(tuple(spoken_form.words), spoken_form)
            force = rule.force if force == "doubtful" else force
    return Token(text, start, tuple(spoken_forms.values()), force)


def fold(text: str) -> str:
    """One form for each digit, separator and letter. Offsets do not move."""
    return text.translate(_FOLDS)


def table(entries: str) -> dict[str, str]:
    """From `written, written = spoken; …`. A line's end also ends an entry."""
    pairs = (entry.split(" = ") for entry in re.split(r"; |\n", entries) if entry.strip())
    return {fold(key.strip()): spoken.strip() for keys, spoken in pairs for key in keys.split(", ")}


def any_of(forms: Iterable[str]) -> str:
    return "(?:" + "|".join(map(re.escape, sorted(forms, key=len, reverse=True))) + ")"


def said(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def digits_of(text: str) -> str:
    return re.sub(r"\D", "", text)
