import subprocess
import sys

import pytest

from poetstudio.normalize.numerals import spoken_numerals

PERSIAN = {
    "1000000": "یک میلیون",
    "10000000": "ده میلیون",
    "40000000007": "چهل میلیارد و هفت",
    "جمعیت 83172406 نفر": "جمعیت هشتاد و سه میلیون و صد و هفتاد و دو هزار و چهارصد و شش نفر",
    "کد 4052": "کد چهار صفر پنج دو",
    "بند ۴.۱۲.۳": "بند چهار نقطه دوازده نقطه سه",
    "۱.۲۰۰.۰۰۰": "یک میلیون و دویست هزار",
    "۷.۰۰ ریال": "هفت ریال",
    "۱٬۲۵۰ بیت": "هزار و دویست و پنجاه بیت",
    "٣٥ سال": "سی و پنج سال",
    "۲٫۰۵": "دو و پنج صدم",
    "20.05": "بیست ممیز پنج صدم",
    "۲/۳ مردم": "دو سوم مردم",
    "۳تا کتاب": "سه تا کتاب",
    "۲۳امین روز": "بیست و سومین روز",
    "۱۴۰۲/۰۵/۱۲": "دوازدهم مرداد هزار و چهارصد و دو",
    "۱۴۴۵/۹/۳ ه.ق": "سوم رمضان هزار و چهارصد و چهل و پنج هجری قمری",
    "۲۲ بهمن": "بیست و دوم بهمن",
    "ساعت ۱۲:۳۰": "ساعت دوازده و سی دقیقه",
    "۵۰٬۰۰۰ تومان": "پنجاه هزار تومان",
    "۲۰۰﷼": "دویست ریال",
    "۱۰-۲۰٪": "ده تا بیست درصد",
    "۱۵km": "پانزده کیلومتر",
    "۰۹۱۲۰۰۵۴۵۰۷": "صفر نهصد و دوازده صفر صفر پنج چهل و پنج صفر هفت",
    "پیامبر(ص) فرمود": "پیامبر صلی الله علیه و آله فرمود",
    "زینب (ع) و حسین (ع)": "زینب علیها‌السلام و حسین علیه‌السلام",
    "سوره بقره ۲:۳۰": "سوره بقره دو آیهٔ سی",
    "آیه ۲:۲۵": "آیه بیست و پنج سورهٔ دو",
    "۱۴۰۲/۱۳/۴۰": "هزار و چهارصد و دو اسلش سیزده اسلش چهل",
    "ج ۲، ص ۴۵": "جلد دو، صفحه چهل و پنج",
    "شبکهٔ BBC": "شبکهٔ بی بی سی",
    "مِیِ ۲ ساله": "مِیِ دو ساله",
}
URDU = {
    "۶۷ برس": "سڑسٹھ برس",
    "12,34,56,789": "بارہ کروڑ چونتیس لاکھ چھپن ہزار سات سو نواسی",
    "۱۴ اگست ۱۹۴۷ء": "چودہ اگست انیس سو سینتالیس عیسوی",
    "سنہ 1857 میں": "سنہ اٹھارہ سو ستاون میں",
    "2857 افراد": "دو ہزار آٹھ سو ستاون افراد",
    "1445/09/01ھ": "یکم رمضان چودہ سو پینتالیس ہجری",
    "Rs. 500/-": "پانچ سو روپے",
    "Rs 1.01": "ایک روپیہ ایک پیسہ",
    "2.05": "دو اعشاریہ صفر پانچ",
    "۹ویں صدی": "نویں صدی",
    "3:00 بجے": "تین بجے",
    "اقبالؒ نے": "اقبال رحمۃ اللہ علیہ نے",
    "حضرت عائشہؓ": "حضرت عائشہ رضی اللہ عنہا",
    "غالبؔ کہتے ہیں": "غالبؔ کہتے ہیں",
}


@pytest.mark.parametrize(("written", "spoken"), PERSIAN.items())
def test_persian_is_spoken(normalizer, written, spoken):
    assert normalizer.speak(written, "fa") == spoken


@pytest.mark.parametrize(("written", "spoken"), URDU.items())
def test_urdu_is_spoken(normalizer, written, spoken):
    assert normalizer.speak(written, "ur") == spoken


def test_a_date_with_no_era_can_be_in_the_other_hijri_calendar(normalizer):
    (change,) = normalizer.changes("1402/01/10", "fa")
    assert [option.text.split()[1] for option in change.options[:2]] == ["فروردین", "محرم"]


def test_tokens_may_hold_a_word_with_their_number(normalizer):
    assert normalizer.speak_tokens([["۳تا", "كتاب"]], "fa") == [["سه تا", "كتاب"]]


def test_numerals_in_a_verse_come_with_their_places():
    assert spoken_numerals("بسی رنج بردم در این سال ۳۰ (ص)", "fa") == [(24, 26, "سی")]
    assert spoken_numerals("2 آرزو میں کٹ گئے ۲ انتظار میں", "ur") == [(0, 1, "دو"), (18, 19, "دو")]
    assert spoken_numerals("توانا بود هر که دانا بود", "fa") == []


def test_numerals_load_no_model():
    code = (
        "import sys; from poetstudio.normalize.numerals import spoken_numerals as spoken;"
        "assert spoken('۱۲', 'fa');"
        "sys.exit(any(name in sys.modules for name in ('onnxruntime', 'numba')))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
