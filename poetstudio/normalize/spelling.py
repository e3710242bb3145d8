"""Spelling clean-up, as changes to accept. It drops no vowel mark and no Urdu letter."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from poetstudio.normalize import spacing
from poetstudio.normalize.changes import Alternative, Change
from poetstudio.normalize.grammar import SpanKind, TextLang
from poetstudio.normalize.languages import CONVENTIONS
from poetstudio.normalize.urdu_heh import with_urdu_heh
from poetstudio.script.letters import HALF_SPACES, ZWNJ

_LETTER = "\u0621-\u063f\u0641-\u064a\u0671-\u06d3\u06d5"
_MARK = "\u0610-\u061a\u064b-\u065f\u0670"
_SHAPED = "\ufb50-\ufbb1\ufbd3-\ufc5d\ufe80-\ufefc"  # not the ligatures that are whole phrases
_UNSEEN = "\u200e\u200f\u061c\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_HIDDEN = f"{_UNSEEN}\u200b-\u200d\u00ad"
_WORD = re.compile(f"[{_LETTER}{_MARK}{_SHAPED}{_HIDDEN}{HALF_SPACES}\u0640\u0660-\u0669]+")
_FORMS = str.maketrans("يىكٸٶ٠١٢٣٤٥٦٧٨٩", "ییکئؤ۰۱۲۳۴۵۶۷۸۹")
_LONGEST_WORD = 100  # characters; longer runs are cleaned, but neither remembered nor joined

_STEPS: tuple[tuple[SpanKind, str, str], ...] = (
    # هـ and ه‍ are how the Hijri era is written, and a kashida that bears a mark is its seat.
    (
        "kashida",
        f"(?<=[{_LETTER}{_MARK}])(?<!^ه)\u0640++(?![{_MARK}])|(?<=^ه)\u0640++(?=[{_LETTER}])",
        "",
    ),
    ("invisible", f"[{_UNSEEN}]|(?<!^ه)\u200d|\u200d(?!$)", ""),
    ("half-space", f"(?<=[{_LETTER}{_MARK}])[{HALF_SPACES}]++(?=[{_LETTER}{_MARK}])", ZWNJ),
    ("invisible", "^[\u200b\u200c\u00ad]++|(?<![\u200b\u200c\u00ad])[\u200b\u200c\u00ad]++$", ""),
)
# Outside those scripts, a joiner belongs to an emoji or to another script's spelling.
_STRAY = re.compile(f"(?<!\\S)\\S*?[{_UNSEEN}\u200b\u00ad]\\S*+")


def spelling_changes(text: str, lang: TextLang) -> list[Change]:
    """Each change covers whole words, so that it can be seen."""
    if not CONVENTIONS[lang].arabic_script:
        return [
            _change(
                text, m.start(), m.end(), "invisible", re.sub(f"[{_UNSEEN}\u200b\u00ad]", "", m[0])
            )
            for m in _STRAY.finditer(text)
        ]
    return list(_arabic_script(text, lang))


def _arabic_script(text: str, lang: TextLang) -> Iterator[Change]:
    """A change runs on from word to word for as long as the gaps between them change."""
    found = list(_WORD.finditer(text))
    cleaned = [_cleaned(match[0], lang, _beside_word(text, match)) for match in found]
    words = ["", *(word for _, word in cleaned), "", ""]
    start, parts, kind = 0, list[str](), None
    for at, (match, (fault, word)) in enumerate(zip(found, cleaned, strict=True)):
        following = found[at + 1].start() if at + 1 < len(found) else len(text)
        gap = new_gap = text[match.end() : following]
        if CONVENTIONS[lang].has_half_spaces and 0 < len(word) <= _LONGEST_WORD:
            before, _, after, next_ = words[at : at + 4]
            new_gap = spacing.gap(before, word, gap, after, next_)
            if (parted := spacing.parted(word)) != word:
                fault, word = fault or "half-space", parted
        start, kind = start if parts else match.start(), kind or fault
        parts.append(word)
        end = match.end()
        if new_gap != gap:
            kind = "half-space" if new_gap == ZWNJ else kind or "spacing"
            line, new_line = gap.split("\n")[0], new_gap.split("\n")[0]
            parts.append(new_line)
            end += len(line)
            if line == gap and at + 1 < len(found):
                continue
        if kind:
            yield _change(text, start, end, kind, "".join(parts))
        parts, kind = [], None


def _beside_word(text: str, match: re.Match[str]) -> bool:
    """Whether the run touches a digit, a Latin letter or an emoji, which a joiner may belong to."""
    sides = text[max(match.start() - 1, 0) : match.start()] + text[match.end() : match.end() + 1]
    return any(unicodedata.category(char)[0] in "LMNS" for char in sides)


def _cleaned(word: str, lang: TextLang, joined: bool) -> tuple[SpanKind | None, str]:
    """The first thing that is wrong with a word, and the word with all put right."""
    return (_clean if len(word) > _LONGEST_WORD else _remembered)(word, lang, joined)


def _clean(word: str, lang: TextLang, joined: bool) -> tuple[SpanKind | None, str]:
    if joined and not word.strip("\u200c\u200d"):
        return None, word
    new = re.sub(f"[{_SHAPED}]", lambda m: unicodedata.normalize("NFKC", m[0]), word)
    new = new.translate(_FORMS)
    if CONVENTIONS[lang].has_own_heh:
        new = new.replace("ة", "ۃ").replace("ۀ", "ۂ")
        new = with_urdu_heh(new) if new.strip("\u0640\u200d") != "ه" else new
    kind: SpanKind | None = "letter form" if new != word else None
    for fault, pattern, replacement in _STEPS[: -1 if joined else None]:
        word, new = new, re.sub(pattern, replacement, new)
        kind = kind or (fault if new != word else None)
    return kind, new


_remembered = lru_cache(maxsize=100_000)(_clean)


def _change(text: str, start: int, end: int, kind: SpanKind, new: str) -> Change:
    return Change(start, end, text[start:end], (Alternative(kind, new),))
