"""What a line is, as far as its own letters tell. Importing this loads no model."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from poetstudio.script.names import OF_SENTENCES, is_poets_name, keys_of
from poetstudio.script.poems import arabic_letter_count, letter_count
from poetstudio.script.scripts import script_of
from poetstudio.script.search import search_key, squeezed

Role = Literal[
    "verse", "title", "dedication", "meter", "poet", "date", "translation", "note", "divider"
]
HEADINGS: tuple[Role, ...] = ("title", "dedication", "meter")  # a new poem begins under them

_LONGEST = 120  # characters of a line that is known by its words
_LONGEST_NUMBERED = 25  # characters of a title that is known by its number
_QUOTED, _LONGEST_SECTION = 10, 15  # letters
_TELLING = re.compile(r"[:#@\d\u0900-\u097fa-zA-Z]")  # a long line shows no role without one
_UNSEEN = " \t\u00a0\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\u2800\ufeff"
_LACUNA = re.compile(r"[.… ]{3,}|…")
_STAR = re.compile("[*٭★☆✦✶✻✽❀❁❃❋⁂※]")
_WEIGHTS = re.compile(r"(?=.*[uU∪⏑˘ᴗ])(?=.*[-–—_])[-–—_uU∪⏑˘ᴗ |/]{8,}|(?:[12۱۲]{2,5}[ /|]*){3,8}")
_NUMBERED = re.compile(r"\W*(?:[^\W\d]\S*\s+){1,3}[(\[]?\d+\W*(?:[-–:].*)?")
_FIGURES = re.compile(r"(?<!\d)(?:\d{1,2}([-/.])\d{1,2}\1\d{2,4}|\d{2,4}([-/.])\d\d?\2\d\d?)(?!\d)")
_SIGNED = re.compile(r"[-–—~] ?\S+(?: \S+){0,2}")
_YEAR = re.compile(r"1[2-49]\d\d|20\d\d")
_AROUND = ' \t«»()[]"“”-–—ـ~#@*'  # a name
# These are matched against search keys, which have no hamza or madda, and one yeh and heh.
_FOOT = re.compile("(?:م(?:س?ت)?)?فا?ت?ع[اوی]?(?:ل(?:ا?ت)?ا?ن?)?|لن")
_REPEAT = re.compile(r"(?:تکرار )?\d+ بار(?: تکرار)?")  # in a song
_DEDICATION = re.compile(
    "(?:تقدیم|پیشکش|هدیه|برای|به ?یاد|بیاد|نذر|در سوگ|در رثای|انتساب) .*"
    "|.* (?:کی نام|کی نذر|کی لیی|کی یاد مین)"
)


_LABELS: dict[Role, frozenset[str]] = {
    "title": keys_of("عنوان نام‌شعر title"),
    "dedication": keys_of("تقدیم تقدیم‌به انتساب"),
    "meter": keys_of("وزن وزن‌شعر بحر ارکان افاعیل تقطیع meter metre bahr"),
    "poet": keys_of("شاعر شاعرہ سراینده سروده شعراز کلام از اثر poet by"),
    "date": keys_of("تاریخ مورخ مورخہ date"),
    "translation": keys_of("ترجمه معنی مفهوم تشریح شرح برگردان translation"),
    "note": keys_of("منبع ماخذ قالب قافیه ردیف کتاب پانوشت پ‌ن نوٹ توضیح source note"),
}
_MONTHS = keys_of(
    """فروردین اردیبهشت خرداد تیر مرداد امرداد شهریور مهر آبان آذر دی بهمن اسفند حمل ثور جوزا سرطان
    اسد سنبله میزان عقرب قوس جدی دلو حوت بهار تابستان پاییز پائیز زمستان نوروز محرم صفر ربیع جمادی
    رجب شعبان رمضان شوال ذی ذیقعده ذیحجه ژانویه فوریه مارس آوریل مه ژوئن ژوئیه اوت سپتامبر اکتبر
    نوامبر دسامبر جنوری فروری مارچ اپریل مئی جون جولائی اگست ستمبر اکتوبر نومبر دسمبر january
    february march april may june july august september october november december"""
)
_OF_DATES = _MONTHS | keys_of("ماه سال سنه ه ش ق م ء شمسی قمری هجری میلادی عیسوی الاول الثانی")
_OF_METERS = keys_of(
    """بحر وزن یا و هزج رمل رجز متقارب متدارک مضارع مجتث خفیف سریع منسرح مقتضب قریب کامل وافر طویل
    بسیط مثمن مسدس مربع سالم محذوف مقصور مخبون مکفوف اخرب مقبوض مطوی مکشوف مکسوف مشکول اصلم اثلم
    مقطوع منحور ابتر مسبغ مسکن مضاعف موقوف اخرم"""
)
_KINDS = keys_of(
    """غزل غزلی غزلیات غزلیں قصیده قصاید رباعی رباعیات دوبیتی قطعه قطعات مثنوی مخمس مسدس ترجیع
    ترکیب چهارپاره نظم حکایت داستان بخش دفتر فصل باب دیوان ایضا وله نعت حمد منقبت مرثیه"""
)
_SECTIONS = keys_of("بند مطلع مقطع ق حسن‌مطلع مطلع‌ثانی بنداول بنددوم بندسوم بندچهارم بندپنجم")


size_of = lru_cache(maxsize=20_000)(letter_count)


def is_blank(text: str) -> bool:
    """Where a forum drops empty lines, people fill them with something that cannot be seen."""
    return not text.strip(_UNSEEN).strip()


def is_lost(text: str) -> bool:
    """Whether it stands for a lost hemistich, which keeps its place in the couplet."""
    return bool(_LACUNA.fullmatch(text.strip()))


@lru_cache(maxsize=20_000)
def is_in_another_script(text: str) -> bool:
    """It may quote a word or two."""
    if script_of(text) == "arabic" and size_of(text) > _QUOTED:
        return False
    own = arabic_letter_count(text)
    return own <= _QUOTED and sum(map(str.isalpha, text.replace("ـ", ""))) > 3 * own


@lru_cache(maxsize=20_000)
def marked_role(text: str) -> Role | None:
    """The role of a line that shows it wherever it stands."""
    if size_of(text) > _LONGEST_SECTION and not _TELLING.search(text):
        return None  # as most lines of verse
    text = text.strip()
    label, colon, rest = text[:_LONGEST].partition(":")
    if colon and rest and (role := _labelled(label)):
        return role
    if len(text) > _LONGEST or is_lost(text):
        return None
    if _WEIGHTS.fullmatch(text):
        return "meter"
    words = search_key(text).split()
    if not words:
        return "divider" if len(text) > 2 or _STAR.search(text) else "note"
    if _is_date(text, words):
        return "date"
    if _SIGNED.fullmatch(text) and is_in_another_script(text):
        return "poet"
    if text.startswith("#"):
        return "poet" if is_poets_name(text) else "title" if text.lstrip("#")[:1] == " " else "note"
    if "".join(words).rstrip("0123456789") in ("", *_SECTIONS) or text.startswith(("http", "@")):
        return "note"
    if _REPEAT.fullmatch(" ".join(words)):
        return "note"
    if len(text) < _LONGEST_NUMBERED and _NUMBERED.fullmatch(text):
        return "title"
    return None


def _labelled(label: str) -> Role | None:
    key = squeezed(label)
    return next((role for role, labels in _LABELS.items() if key in labels), None)


def _is_date(text: str, words: list[str]) -> bool:
    """A place may stand beside it."""
    numbers = re.findall(r"\d+", " ".join(words))
    names = re.findall(r"[^\d ]+", " ".join(words)) if numbers else []
    others = [name for name in names if name not in _OF_DATES]
    if not numbers or len(others) > 2 or not (_KINDS | OF_SENTENCES).isdisjoint(others):
        return False
    has_year = any(map(_YEAR.fullmatch, numbers)) and "شماره" not in others
    return has_year or bool(_FIGURES.search(text)) or not _MONTHS.isdisjoint(names)


@lru_cache(maxsize=20_000)
def names_a_meter(text: str) -> bool:
    """By its feet or its name, and with no other word."""
    if not all(map(_is_of_meters, text[:_LONGEST].split())):
        return False
    return sum(not word.isdecimal() for word in search_key(text[:_LONGEST]).split()) > 1


@lru_cache(maxsize=5000)
def _is_of_meters(token: str) -> bool:
    words = search_key(token).split()
    return all(word.isdecimal() or word in _OF_METERS or _FOOT.fullmatch(word) for word in words)


def heading_role(text: str) -> Role | None:
    """What its words suggest of a line above a poem. Verse may have the same words."""
    key = search_key(text)
    if _DEDICATION.fullmatch(key):
        return "dedication"
    is_title = key.partition(" ")[0] in _KINDS or key.startswith(("در مدح ", "در وصف ", "فی "))
    return "title" if is_title or _NUMBERED.fullmatch(text) else None


def poet_in(texts: Iterable[str]) -> str:
    """The name in the first of these lines that is sure to have one, without its label or signs."""
    for text in texts:
        label, _, name = text.rpartition(":")
        if _labelled(label) == "poet" or is_poets_name(name):
            return " ".join(name.replace("_", " ").replace("\u0614", "").strip(_AROUND).split())
    return ""
