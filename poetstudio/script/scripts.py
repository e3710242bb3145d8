"""The scripts that verse is written in. Urdu is also written in Devanagari and in Roman letters."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from poetstudio.script import devanagari, roman
from poetstudio.script.letters import WORD, Lang, has_word
from poetstudio.script.sounds import Steps

Script = Literal["arabic", "devanagari", "roman"]
SCRIPTS: tuple[Script, ...] = get_args(Script)


class OtherScript(NamedTuple):
    """One that runs from the left, and is read by its sounds."""

    word: re.Pattern[str]
    izafat: re.Pattern[str]  # after a word
    conjunctions: frozenset[str]  # how the Persian "and" is written
    joined_izafats: tuple[str, ...]  # at a word's end, with no hyphen
    joined_ands: tuple[str, ...]
    steps: Callable[[str, bool], Steps]
    written: Callable[[str], str]  # a word with these sounds
    izafat_sign: str
    letters: float  # how many Urdu ones each character of a word stands for, on the whole


OTHER_SCRIPTS: dict[Script, OtherScript] = {
    "devanagari": OtherScript(
        devanagari.WORD, devanagari.IZAFAT, frozenset(("ओ", "व")), ("े", "ए"), ("ो",),
        devanagari.steps, devanagari.written, "-ए", 0.82,
    ),
    "roman": OtherScript(
        roman.WORD, roman.IZAFAT, frozenset(("o", "u", "va", "wa")), ("e",), ("o",),
        roman.steps, roman.written, "-e", 0.72,
    ),
}  # fmt: skip
WORDS = {script: rules.word for script, rules in OTHER_SCRIPTS.items()}
WORDS["arabic"] = WORD
_ENOUGH_LINES = 40


@lru_cache(maxsize=10_000)
def script_of(text: str) -> Script | None:
    """The first of them that it has a word in: Latin letters among others are only a label."""
    if has_word(text):
        return "arabic"
    return next((script for script in SCRIPTS[1:] if WORDS[script].search(text)), None)


def poem_script(lines: Sequence[str]) -> Script:
    """That of most of its lines. English lines have no say."""
    opening = lines[:_ENOUGH_LINES]
    counts = Counter(map(script_of, opening))
    if counts["roman"] and not roman.is_urdu([t for t in opening if script_of(t) == "roman"]):
        del counts["roman"]
    return max(SCRIPTS, key=counts.__getitem__)


def scripts_of(lang: Lang) -> tuple[Script, ...]:
    return SCRIPTS if lang == "ur" else SCRIPTS[:1]


def can_be_read(text: str, lang: Lang) -> bool:
    """Whether it has a word that may be of this language."""
    script = script_of(text)
    return script in scripts_of(lang) and not (script == "roman" and roman.is_english(text))


def shows_verse(text: str) -> bool:
    """Whether this line by itself shows Persian or Urdu, in any script."""
    return script_of(text) == poem_script([text])


def word_starts(text: str) -> list[int]:
    return [match.start() for match in WORDS[script_of(text) or "arabic"].finditer(text)]
