"""Persian half-spaces and spacing, by hazm's word lists, with care for what is different in verse.

hazm's own normalizer would strip vowels and rewrite letters, and it would make one word of چشم تر,
دل گر and می ناب.
"""

import re
from functools import cache

from poetstudio import resources
from poetstudio.script.letters import KASRA, ZWNJ, strip_vowels

_BEFORE_WINE = set("از ز به با بی بر جام ساغر پیاله قدح خم سبو شیشه جرعه رطل بوی".split())
_DONE_TO_WINE = ("خور", "نوش", "باید")
_FRESH = set("شعر گل لاله غزل سبزه سنبل نرگس بنفشه شاخ چوب دیده دامن عنبر مشک نغمه".split())
_CONJUNCTIONS = set("باری باز بسته بعد سو سپس منتها منتهی نه والا ولو پس که گذشته".split())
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
_AFTER_MI = re.compile("ن?می([ء-غف-يپچژکگی]+)")
_PERSONS = ("م", "ی", "یم", "ید", "ند")


@cache
def _listed(name: str) -> frozenset[str]:
    """`packaging/count_tables.py` says what each list holds."""
    path = resources.FOLDER / "spelling" / f"persian_{name}.txt"
    return frozenset(path.read_text("utf-8").split())


@cache
def _verbs() -> frozenset[str]:
    """Every form that می may stand before."""
    forms = set()
    for stems in _listed("verbs"):
        past, present = stems.split("#")
        forms |= {past + ending for ending in (*_PERSONS, "", "ه") if past}
        forms |= {present + ending for ending in (*_PERSONS, "د")}
    return frozenset(forms)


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


def _spaced(marks: str, followed: bool) -> str:
    """The marks between two words, or after a line's last, rightly spaced."""
    spaced = re.sub("(?<![«(])(?=[«(])", " ", marks.replace(" ", ""))
    return spaced + " " if followed and spaced[-1] not in "«(" else spaced


def _is_verb(word: str) -> bool:
    bare = strip_vowels(word)
    # Speech has stems and endings of its own. With its ending changed, any other stem is known.
    forms = map(_AFTER_MI.match, {bare, _SPOKEN_ENDING.sub("م", bare)})
    is_known = any(form and form[1] in _verbs() for form in forms)
    return bool(is_known or _SPOKEN.fullmatch(bare)) and bare not in _listed("mi_words")


def _joins(before: str, word: str, after: str, next_: str) -> bool:
    if word in ("می", "نمی", "نِمی"):  # with a vowel mark, می is wine
        wine = word == "می" and (before.endswith(KASRA) or strip_vowels(before) in _BEFORE_WINE)
        wine |= word == "می" and (after.startswith(_DONE_TO_WINE) or after == "ده")
        wine |= word == "می" and after.endswith(("ه", "ن")) and after in _listed("adjectives")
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
        likely = bare in _listed("adjectives") and bare not in _FRESH | _CONJUNCTIONS
    elif after in _AFTER_HEH:
        likely = bare.endswith("ه") and bare not in _PARTICLES
        likely &= after != "ای" or (before != "ای" and strip_vowels(next_) not in _ADDRESSED)
    else:
        likely = bare == "بی" and after in _listed("after_bi")
    return likely and len(bare) > 1
