import random
import unicodedata

import pytest

from poetstudio.normalize.changes import applied
from poetstudio.normalize.spelling import spelling_changes


def cleaned(text, lang="fa"):
    return applied(text, spelling_changes(text, lang))


@pytest.mark.parametrize(
    ("written", "clean", "kind"),
    [
        ("كتابِ علي", "کتابِ علی", "letter form"),
        ("ﺳﻼﻡ", "سلام", "letter form"),
        ("دلِ مـــن", "دلِ من", "kashida"),
        ("دل\u200f من\u200c", "دل من", "invisible"),
        ("دل\u200bتنگ", "دل‌تنگ", "half-space"),
        ("کتاب ها را می خوانَم", "کتاب‌ها را می‌خوانَم", "half-space"),
        ("روز ها گذشت", "روزها گذشت", "spacing"),
        ("می خوام نمیدونم میکنه", "می‌خوام نمی‌دونم می‌کنه", "half-space"),
        ("می زیست بی گمان", "می‌زیست بی‌گمان", "half-space"),
        ("گفت« بیا »و رفت", "گفت «بیا» و رفت", "spacing"),
        ("نمیدانم", "نمی‌دانم", "half-space"),
        ("خانه ای بزرگ تر", "خانه‌ای بزرگ‌تر", "half-space"),
        ("بیا ،برو !\nدل", "بیا، برو!\nدل", "spacing"),
    ],
)
def test_persian_is_put_right(written, clean, kind):
    assert cleaned(written) == clean
    assert {change.kind for change in spelling_changes(written, "fa")} == {kind}


@pytest.mark.parametrize(
    "text",
    [
        "مِی خورد",
        "می ناب",
        "جام می خورد",
        "می خور که ندانی به کجا خواهی رفت",
        "میانهٔ میخانه",
        "می تازه و میوه",
        "ساقیا می ده",
        "چشم تر",
        "کی شعر تر انگیزد",
        "من می خورم و هر که چو من اهل بود",
        "ای خواجه ای که",
        "دل گر ببری",
        "بده ای ساقی",
        "های و هوی",
        "توانا بود هر که دانا بود  ز دانش دل پیر برنا بود",
        "۷۹۲ هـ.ق",
        "غالبؔ نے کہا: ہیں اور بھی ٹھکانے",
        "👨\u200d👩",
    ],
)
def test_what_is_right_is_left(text):
    assert spelling_changes(text, "fa") == []


def test_urdu_gets_its_own_letters_and_no_persian_spacing():
    assert cleaned("يه كيا هے دلِ ناداں ، می رود", "ur") == "یہ کیا ہے دلِ ناداں ، می رود"


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("وہ نٸی کتاب لاٸے", "وہ نئی کتاب لائے"),
        ("زکوة ادا کرو", "زکوۃ ادا کرو"),
        ("وہ بهی گهر میں تها", "وہ بھی گھر میں تھا"),
        ("مجهے بهت کچه کهنا هے", "مجھے بہت کچھ کہنا ہے"),
    ],
)
def test_urdu_typed_on_an_arabic_keyboard(written, clean):
    assert cleaned(written, "ur") == clean


def test_english_loses_only_invisible_characters():
    assert cleaned("soft\u00adly ,  go\u200b", "en") == "softly ,  go"


@pytest.mark.parametrize("lang", ["fa", "ur"])
def test_marks_urdu_letters_and_lines_survive(lang):
    chance = random.Random(1)
    pieces = [
        *"می نمی روم ها ای تر خانه كتاب ہے ٹھ ں ـ ، . ( ! 1 a َ ِ ّ ٰ ؔ".split(),
        *"   \n\u200c\u200f",
    ]

    def precious(text):
        return [c for c in text if unicodedata.combining(c) or c in "ےٹھں\n،.(!1a"]

    for _ in range(1000):
        text = "".join(chance.choices(pieces, k=9))
        assert precious(cleaned(text, lang)) == precious(text)
