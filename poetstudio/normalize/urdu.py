"""How Urdu says its numbers, and its written short forms."""

from functools import lru_cache

from poetstudio.normalize.grammar import said, table
from poetstudio.normalize.speech import Speech

# Each has a word of its own. Where sources differ in spelling, this is the commonest.
_BELOW_HUNDRED = """
صفر ایک دو تین چار پانچ چھ سات آٹھ نو
دس گیارہ بارہ تیرہ چودہ پندرہ سولہ سترہ اٹھارہ انیس
بیس اکیس بائیس تیئیس چوبیس پچیس چھبیس ستائیس اٹھائیس انتیس
تیس اکتیس بتیس تینتیس چونتیس پینتیس چھتیس سینتیس اڑتیس انتالیس
چالیس اکتالیس بیالیس تینتالیس چوالیس پینتالیس چھیالیس سینتالیس اڑتالیس انچاس
پچاس اکیاون باون ترپن چون پچپن چھپن ستاون اٹھاون انسٹھ
ساٹھ اکسٹھ باسٹھ ترسٹھ چونسٹھ پینسٹھ چھیاسٹھ سڑسٹھ اڑسٹھ انہتر
ستر اکہتر بہتر تہتر چوہتر پچھتر چھہتر ستتر اٹھہتر اناسی
اسی اکیاسی بیاسی تراسی چوراسی پچاسی چھیاسی ستاسی اٹھاسی نواسی
نوے اکانوے بانوے ترانوے چورانوے پچانوے چھیانوے ستانوے اٹھانوے ننانوے
""".split()
_SCALES = {13: "نیل", 11: "کھرب", 9: "ارب", 7: "کروڑ", 5: "لاکھ", 3: "ہزار", 2: "سو"}  # by power
_ORDINAL_STEMS = {1: "پہل", 2: "دوسر", 3: "تیسر", 4: "چوتھ", 6: "چھٹ"}
_NAMED_FRACTIONS = {
    (1, 2): "آدھا", (1, 3): "ایک تہائی", (2, 3): "دو تہائی", (1, 4): "ایک چوتھائی",
    (3, 4): "تین چوتھائی",
}  # fmt: skip


@lru_cache(maxsize=10_000)
def _cardinal(n: int) -> str:
    for power, name in _SCALES.items():
        count, rest = divmod(n, 10**power)
        if count:
            return said(_cardinal(count), name, _cardinal(rest) if rest else "")
    return _BELOW_HUNDRED[n]


def _ordinals(n: int, suffix: str) -> list[str]:
    suffix = suffix.strip()
    if n in _ORDINAL_STEMS:
        return [_ORDINAL_STEMS[n] + ending for ending in ("ا" if "ا" in suffix else "یے")]
    stem = "سو" if n == 100 else _cardinal(n)
    if stem.split()[-1] == "نو":
        stem = stem[:-1]
    return [stem + ("واں" if "ا" in suffix else "ویں")]


def _and_a_half(n: int) -> str:
    return {0: "آدھا", 1: "ڈیڑھ", 2: "ڈھائی"}.get(n) or f"ساڑھے {_cardinal(n)}"


def _decimals(whole: str, part: str) -> list[str]:
    spelled = f"{URDU.number(whole)} اعشاریہ {URDU.digits(part)}"
    return [spelled, _and_a_half(int(whole))] if part == "5" and len(whole) < 3 else [spelled]


def _fractions(above: int, below: int) -> list[str]:
    over = f"{_cardinal(above)} بٹا {_cardinal(below)}"
    return [named, over] if (named := _NAMED_FRACTIONS.get((above, below))) else [over]


def _years(n: int) -> list[str]:
    century, rest = divmod(n, 100)
    if 11 <= century <= 19:
        return [said(_cardinal(century), "سو", _cardinal(rest) if rest else ""), _cardinal(n)]
    return [_cardinal(n)]


def _clock(hour: int, minute: int, second: int) -> list[str]:
    if not (minute or second):
        return [f"{_cardinal(hour)} بجے"]
    parts = (f"{_cardinal(n)} {unit}" for n, unit in ((minute, "منٹ"), (second, "سیکنڈ")) if n)
    spoken_forms = [said(_cardinal(hour), "بج کر", *parts)]
    if 1 <= hour <= 12 and not second:
        familiar = {
            15: f"سوا {_cardinal(hour)}",
            30: _and_a_half(hour),
            45: f"پونے {_cardinal(hour % 12 + 1)}",
        }
        spoken_forms += [f"{familiar[minute]} بجے"] if minute in familiar else []
    return spoken_forms


_WITHOUT_ONE = {100: ["سو"], 1000: ["ہزار"]}

URDU: Speech = Speech(
    years_in_hundreds=True,
    cardinals=lambda n: [_cardinal(n), *_WITHOUT_ONE.get(n, [])],
    ordinals=_ordinals,
    decimals=_decimals,
    fractions=_fractions,
    years=_years,
    days=lambda n: ["یکم", _cardinal(n)] if n == 1 else [_cardinal(n)],
    clock=_clock,
    dialled=lambda digits: [URDU.digits(digits)],
    ordinal_suffix="(?: ?(?:واں|ویں)|(?<=1)ل[ایے]|(?<=[23])س?ر[ایے]|(?<=4)ته[ایے]|(?<=6)ٹ[ایے])",
    point="[.ء]",
    words=table("""minus = منفی; plus = جمع; and = اور; to = سے; ratio = نسبت
        dot = ڈاٹ; verse = آیت; chapter = سورہ; of_chapter = {verse} سورہ {chapter}
        times = ضرب; hour = بجے; am = صبح; pm = شام; year = سنہ"""),
    months={
        "lunar": [
            *("محرم", "صفر", "ربیع الاول", "ربیع الثانی", "جمادی الاول", "جمادی الثانی"),
            *("رجب", "شعبان", "رمضان", "شوال", "ذوالقعدہ", "ذوالحجہ"),
        ],
        "solar": "فروردین اردیبہشت خرداد تیر مرداد شہریور مہر آبان آذر دے بہمن اسفند".split(),
        "gregorian": "جنوری فروری مارچ اپریل مئی جون جولائی اگست ستمبر اکتوبر نومبر دسمبر".split(),
    },
    eras=table("""ء, ع, عیسوی = gregorian: عیسوی; ھ, ھـ, ہجری = lunar: ہجری
        ق م, ق.م, ق۔م = gregorian: قبل مسیح; ش, شمسی = solar: شمسی"""),
    scales=table("سو = سو; ہزار = ہزار; لاکھ = لاکھ; کروڑ = کروڑ; ارب = ارب; کھرب = کھرب"),
    counted="افراد لوگ آدمی ووٹ اشعار شعر جلدیں نسخے صفحات الفاظ بار سال برس".split(),
    currencies=table("""₨, ₹, Rs, Rs., RS, PKR, INR, روپے = روپیہ / روپے / پیسے / پیسہ
        روپیہ = روپیہ; $, US$, USD, ڈالر = ڈالر / ڈالر / سینٹ
        €, EUR = یورو / یورو / سینٹ; £, GBP = پاؤنڈ / پاؤنڈ / پینس; ¥, JPY = ین
        ﷼, SAR, ریال = ریال; تومان = تومان; AED = درہم"""),
    units=table("""%, فیصد = فیصد; ° = ڈگری; °C, ℃ = ڈگری سینٹی گریڈ
        °F, ℉ = ڈگری فارن ہائیٹ
        km, کلومیٹر = کلومیٹر; m, میٹر = میٹر; cm = سینٹی میٹر; mm = ملی میٹر
        km², km2 = مربع کلومیٹر; m², m2 = مربع میٹر; m³, m3 = مکعب میٹر; kg, کلوگرام = کلوگرام
        g = گرام; mg = ملی گرام; L, l = لیٹر; ml, mL = ملی لیٹر; km/h = کلومیٹر فی گھنٹہ
        m/s = میٹر فی سیکنڈ; mph = میل فی گھنٹہ; mi = میل; ft = فٹ; lb = پاؤنڈ; s, sec = سیکنڈ
        min = منٹ; h = گھنٹے; KB, kB = کلوبائٹ; MB = میگابائٹ; GB = گیگابائٹ; TB = ٹیرابائٹ
        Hz = ہرٹز; MHz = میگاہرٹز; GHz = گیگاہرٹز; W = واٹ; kW = کلوواٹ; MW = میگاواٹ; V = وولٹ"""),
    places=table("مکان نمبر = مکان نمبر; گلی نمبر = گلی نمبر; پلاٹ نمبر = پلاٹ نمبر"),
    latin="""اے بی سی ڈی ای ایف جی ایچ آئی جے کے ایل ایم این او پی کیو آر ایس ٹی یو وی ڈبلیو ایکس
        وائی زیڈ""".split(),
    web=table(""". = ڈاٹ; @ = ایٹ; / = سلیش; - = ڈیش; _ = انڈر اسکور; : = کولن; com = کام
        org = آرگ; net = نیٹ; info = انفو; gmail = جی میل; yahoo = یاہو; google = گوگل"""),
    symbols=table("""& = اور; % = فیصد; + = جمع; = = برابر; × = ضرب; ÷ = تقسیم; @ = ایٹ; ° = ڈگری
        $ = ڈالر; € = یورو; £ = پاؤنڈ; ₨, ₹ = روپے; \u0601 = سنہ; \u0603 = صفحہ; \u0600 = نمبر
        ﷽ = بسم اللہ الرحمٰن الرحیم"""),
    abbreviations=table("الخ = الی آخرہ; ق.م, ق۔م = قبل مسیح; Dr, Dr. = ڈاکٹر; Mr, Mr. = مسٹر"),
    before_numbers=table("ص = صفحہ; ج = جلد; # = نمبر"),
    honorifics=table("""(ص), \u0610, ﷺ, صلعم = صلی اللہ علیہ وسلم / صلی اللہ علیہ وآلہ وسلم
        (ع), \u0611 = علیہ السلام / علیہا السلام; (رح), \u0612 = رحمۃ اللہ علیہ / رحمۃ اللہ علیہا
        (رض), \u0613 = رضی اللہ عنہ / رضی اللہ عنہا / رضی اللہ عنہم; (ج), ﷻ = جل جلالہ"""),
    women="فاطمہ زہرا زینب مریم خدیجہ عائشہ صدیقہ رقیہ حفصہ سلمہ رابعہ".split(),
)
