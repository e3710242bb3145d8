"""Persian half-spaces and spacing: what hazm proposes, less what would be wrong in verse.

hazm is asked about bare words two at a time, and never sees the text. Given that, it would strip
its vowels and rewrite its letters, and it would make one word of چشم تر, دل گر and می ناب.
"""

import re
from functools import cache, lru_cache
from typing import Any

from poetstudio.script.letters import KASRA, ZWNJ, strip_vowels

_BEFORE_WINE = set("از ز به با بی بر جام ساغر پیاله قدح خم سبو شیشه جرعه رطل بوی".split())
_DONE_TO_WINE = ("خور", "نوش", "باید")
_FRESH = set("شعر گل لاله غزل سبزه سنبل نرگس بنفشه شاخ چوب دیده دامن عنبر مشک نغمه".split())
_PLURALS = {"ها", "های", "هایی"}
_DEGREES = {"تر", "تری", "ترین"}
_AFTER_HEH = {"ی", "ای", "ام", "ات", "اش", "اند", "ایم", "اید"}
_PARTICLES = {"که", "به", "چه", "نه", "همه", "آه", "ده", "بده"}
_ADDRESSED = set("دل جان دوست یار ساقی صبا خدا پسر عزیز عشق صنم مطرب باد شیخ زاهد خواجه".split())
_NON_JOINING = set("اآدذرزژو")  # after these a half-space changes nothing
_IDLE = re.compile(f"(?<=[اآدذرزژو]){ZWNJ}(?=(?:ها(?:ی|یی)?|تر(?:ی|ین)?)\\b)")
_SPOKEN_ENDING = re.compile("(?<=.{4})[هن]$")
_SPOKEN = re.compile(
    "ن?می(?:خوا(?:م|ی|د|یم|ین|ید|ن)"
    "|(?:[گشرد]|[دتخم]ون(?:د|ست)?|کن|زن|بین|ذار|ذاشت|شین|رسوند?|سوزوند?|شکون|ندا[زخ]ت?|فت)(?:م|ی|ه|یم|ین|ید|ن))"
)
_MARKS = re.compile(r" ?(?:[،؛؟!:.«»()] ?){1,4}")
_STAND_IN = "دل"


@cache
def _hazm() -> tuple[Any, dict[str, tuple[int, tuple[str, ...]]]]:
    """Its normalizer, and its words with their counts and parts of speech. They take seconds."""
    import hazm

    return hazm.Normalizer(), hazm.WordTokenizer().words


def parted(word: str) -> str:
    """With a half-space after a verb's می, and none that is idle. The noun میانه stays whole."""
    word = _IDLE.sub("", word)
    prefix = re.match("ن?می(?=[ء-ی]{2})", word)
    return word[: prefix.end()] + ZWNJ + word[prefix.end() :] if prefix and _is_verb(word) else word


def gap(before: str, word: str, written: str, after: str, next_: str) -> str:
    """What should stand for `written`, between `word` and `after`. The other two lie beyond."""
    if written == " " and after:
        joint = "" if strip_vowels(word)[-1:] in _NON_JOINING else ZWNJ
        return joint if _joins(before, word, strip_vowels(after), next_) else written
    line, end, rest = written.partition("\n")
    # Two spaces may part a couplet, and a dot after a letter or two belongs to a short form.
    if not _MARKS.fullmatch(line) or (line == "." and len(word) < 3):
        return written
    return _spaced(line, bool(after) and not end) + end + rest


@lru_cache(maxsize=50_000)
def _is_verb(word: str) -> bool:
    normalizer, words = _hazm()
    bare = strip_vowels(word)
    # Speech has stems and endings of its own. With its ending changed, hazm knows any other stem.
    forms = {bare, _SPOKEN_ENDING.sub("م", bare)}
    is_known = any(normalizer.seperate_mi(form) != form for form in forms)
    return bool((is_known or _SPOKEN.fullmatch(bare)) and not words.get(bare, (0,))[0])


def _joins(before: str, word: str, after: str, next_: str) -> bool:
    if word in ("می", "نمی", "نِمی"):  # with a vowel mark, می is wine
        wine = word == "می" and (before.endswith(KASRA) or strip_vowels(before) in _BEFORE_WINE)
        wine |= word == "می" and (after.startswith(_DONE_TO_WINE) or after == "ده")
        wine |= word == "می" and after.endswith(("ه", "ن")) and "AJ" in _tags(after)
        return not wine and _is_verb(word + after)
    if word.endswith(KASRA):  # an ezafe ends a word
        return False
    bare = strip_vowels(word)
    if after in _PLURALS:
        likely = (
            bare not in ("و", "های")
            and next_ not in ("های", "هوی")
            and (after, next_) != ("های", "و")
        )
    elif after in _DEGREES:
        likely = "AJ" in _tags(bare) and "CONJ" not in _tags(bare) and bare not in _FRESH
    elif after in _AFTER_HEH:
        likely = bare.endswith("ه") and bare not in _PARTICLES
        likely &= after != "ای" or (before != "ای" and strip_vowels(next_) not in _ADDRESSED)
    else:
        likely = bare == "بی"
    return likely and _hazm_joins(bare, after)


def _tags(word: str) -> tuple[str, ...]:
    return _hazm()[1].get(word, (0, ()))[1]


@lru_cache(maxsize=50_000)
def _hazm_joins(word: str, after: str) -> bool:
    spaced = _hazm()[0].correct_spacing(f"{word} {after} {_STAND_IN}")
    return bool(spaced.startswith(word + ZWNJ + after))


@lru_cache(maxsize=1000)
def _spaced(marks: str, followed: bool) -> str:
    """The marks between two words, or after a line's last, rightly spaced."""
    spaced: str = _hazm()[0].correct_spacing(_STAND_IN + marks + (_STAND_IN if followed else ""))
    new = spaced.removeprefix(_STAND_IN).removesuffix(_STAND_IN)
    return new if new.replace(" ", "") == marks.replace(" ", "") else marks
