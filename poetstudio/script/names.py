"""Knowing a poet's name where it is typed beside verse."""

import re
from functools import cache

from poetstudio import resources
from poetstudio.script.search import search_key, squeezed

_LONGEST = 60  # characters
_MOST_WORDS = 5
_SIGNED = re.compile(r"[«(\[\"“].*[»)\]\"”]|[-–—ـ~#@].*|.*\u0614.*")


def keys_of(words: str) -> frozenset[str]:
    """Words as they are compared: with no vowel marks, and in one form of each letter."""
    return frozenset(map(squeezed, words.split())) - {""}


_OF_NAMES = keys_of(
    """خواجه شیخ حکیم استاد حضرت علامه میرزا مرزا ملا بابا سید دکتر ڈاکٹر ملک الشعرا الشعرای شاه خان
    محمد احمد علی حسین تقی جلال شمس الدین عمر ابوالقاسم فریدون هوشنگ مهدی بهادر اسد الله الطاف"""
)
OF_SENTENCES = keys_of(
    """از به با بر در را که و تا چو چون گر اگر ز ای این آن من تو ما او است نیست بود شد نه هر چه
    ہے ہیں کا کی کے کو سے نے میں پہ پر نہ نہیں یہ وہ ہم تم جو بھی تھا کیا اب اے"""
)


@cache
def _poets() -> frozenset[str]:
    return keys_of((resources.FOLDER / "outline" / "poets.txt").read_text("utf-8"))


def may_be_a_name(text: str) -> bool:
    if len(text.strip()) > _LONGEST or not OF_SENTENCES.isdisjoint(text.split()):
        return False
    words = search_key(text).split()
    return 0 < len(words) <= _MOST_WORDS and OF_SENTENCES.isdisjoint(words)


def is_signature(text: str) -> bool:
    """A name in brackets, after a dash, or under the sign of a pen name."""
    return may_be_a_name(text) and bool(_SIGNED.fullmatch(text.strip()))


def is_poets_name(text: str) -> bool:
    """A well-known one. Of three words or more, one may be unknown."""
    if not may_be_a_name(text):
        return False
    words = keys_of(text.replace("_", " "))
    unknown = words - _poets() - _OF_NAMES
    return not words.isdisjoint(_poets()) and len(unknown) <= (len(words) > 2)
