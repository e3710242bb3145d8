"""Telling Urdu from Persian."""

import re
from collections.abc import Sequence
from functools import lru_cache

from poetstudio.script.letters import WORD, Lang, bare
from poetstudio.script.registers import signs_of_speech
from poetstudio.script.scripts import poem_script

_URDU = """
ہے ہیں ہو ہوں کا کے سے نے میں نہیں تھا تھی تھے بھی ہی اور یہ وہ کیا کیوں کوئی کچھ اس
جب تک مجھے مجھ تجھ تم میرا میری میرے تیرا تیرے اپنا اپنی اپنے گیا گئی گئے ہوتا ہوئی ہوئے
ایک اک ایسا کہاں یہاں پھر دیا لیا کرتا کرنا آیا جاتا رہی رہے لگا لگی سب پہ
"""
_PERSIAN = """
از را است ست این آن چو چون ز با می نمی شد شود بود نیست هست کرد کند اندر همی گفت باشد دارد
همه او وی کز وز زین بهر چنین چنان کن آید گشت شده کرده ام ای اند چه خویش
"""
_URDU_WORDS = frozenset(bare(word, "ur") for word in _URDU.split())
_PERSIAN_WORDS = frozenset(_PERSIAN.split())
_ONLY_URDU = re.compile("[ٹڈڑ]|[بپتجچدکگ]ھ")
_URDU_KEYS = re.compile("[ہھےںٹڈڑ]")
_SPOKEN_PERSIAN = 2.5
_ENOUGH_LINES = 40


def detect_lang(lines: Sequence[str], usual: Lang = "fa") -> Lang:
    """The language of a poem; the `usual` one where nothing tells."""
    if poem_script(lines) != "arabic":
        return "ur"
    urduness = sum(map(_urduness, " ".join(lines[:_ENOUGH_LINES]).split()))
    if urduness > 0:  # spoken Persian has یه and تو, and few of the little words that tell
        urduness -= _SPOKEN_PERSIAN * sum(map(_spoken_words, lines[:_ENOUGH_LINES]))
    return "ur" if urduness > 0 else "fa" if urduness < 0 else usual


def _spoken_words(line: str) -> float:
    """None in a line with a letter that only an Urdu keyboard has."""
    return 0 if _URDU_KEYS.search(line) else signs_of_speech(line)


@lru_cache(maxsize=50_000)
def _urduness(token: str) -> float:
    """Of what stands between two spaces."""
    return sum(map(_of_word, WORD.findall(token)))


def _of_word(word: str) -> float:
    # Words weigh more than letter forms, which may only show whose keyboard it was.
    letters = bare(word, "ur")
    return (
        2 * bool(letters in _URDU_WORDS or _ONLY_URDU.search(letters))
        - 2 * (letters.replace("ں", "ن").replace("ے", "ی") in _PERSIAN_WORDS)
        + 0.9 * letters.endswith(("ے", "ں"))
        + 0.4 * ("ہ" in word or "ۂ" in word)
        - 0.3 * ("ه" in word)
        + 0.3 * (letters in ("کی", "کو", "کر", "جو"))
    )
