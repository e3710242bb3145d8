"""How Persian says its numbers, and its written short forms."""

import re
from functools import lru_cache

from poetstudio.normalize.cldr import spelled_out
from poetstudio.normalize.grammar import said, table
from poetstudio.normalize.speech import Speech
from poetstudio.script.letters import ZWNJ

_TRILLION = 10**12
_MOST_PLACES = 6  # of a decimal that is read as a fraction


@lru_cache(maxsize=10_000)
def _cardinals(n: int) -> list[str]:
    if n >= _TRILLION:
        # CLDR's "thousand milliard" would give two different numbers the same words.
        high, low = divmod(n, _TRILLION)
        return [said(_cardinal(high), "تریلیون", f"و {_cardinal(low)}" if low else "")]
    words = spelled_out(n, "fa")
    usual = re.sub("^یک هزار", "هزار", words)
    return list(dict.fromkeys((usual, words, re.sub(r"\bصد\b", "یکصد", words))))


def _cardinal(n: int) -> str:
    return _cardinals(n)[0]


def _ordinal(n: int) -> str:
    words = _cardinal(n)
    if words.endswith("سه"):
        return words[:-1] + "وم"
    return words + (f"{ZWNJ}ام" if words.endswith("ی") else "م")


def _ordinals(n: int, suffix: str = "") -> list[str]:
    ending = "ین" if suffix.endswith("ین") else "ی" if suffix.endswith("ی") else ""
    return [stem + ending for stem in (("اول", "یکم") if n == 1 else (_ordinal(n),))]


def _part(denominator: int) -> str:
    return _ordinal(denominator).removeprefix("یک ").replace(" ", ZWNJ)


def _decimals(whole: str, part: str) -> list[str]:
    spelled = f"{PERSIAN.number(whole)} ممیز {PERSIAN.digits(part)}"
    if len(part) > _MOST_PLACES or len(whole) > 12:
        return [spelled]
    units, parts = int(whole), int(part)
    if not parts:
        return [_cardinal(units), spelled]
    share = f"{_cardinal(parts)} {_part(10 ** len(part))}"
    pointed = f"{_cardinal(units)} ممیز {share}"
    half = part.rstrip("0") == "5"
    if not units:
        return [share, pointed, spelled] + ["نیم"] * half
    joined = [f"{_cardinal(units)} و {share}"]
    # 20.05 must not be "twenty and five hundredths", which is 0.25.
    if parts >= 1000 or f"{_cardinal(units)} و {_cardinal(parts)}" == _cardinal(units + parts):
        joined = []
    return [*joined, pointed, spelled] + [f"{_cardinal(units)} و نیم"] * half


def _fractions(above: int, below: int) -> list[str]:
    named = {(1, 2): ["نیم"], (1, 4): ["ربع"], (1, 3): ["ثلث"]}.get((above, below), [])
    over = f"{_cardinal(above)} بر {_cardinal(below)}"
    ordinal = [f"{_cardinal(above)} {_ordinal(below)}"] if 1 < below <= 1000 else []
    return [*ordinal, *named, over]


def _clock(hour: int, minute: int, second: int) -> list[str]:
    parts = [f"{_cardinal(n)} {unit}" for n, unit in ((minute, "دقیقه"), (second, "ثانیه")) if n]
    familiar = {15: ["ربع"], 30: ["نیم"]}.get(minute, []) if not second else []
    return [" و ".join((_cardinal(hour), *rest)) for rest in (parts, *([f] for f in familiar))]


def _dialled(digits: str) -> list[str]:
    """Iranians say a number in twos and threes."""
    groups = re.fullmatch(r"(0?)(9\d\d|\d\d|)(\d{3}|\d\d)(\d\d|)(\d\d)(\d\d)", digits)
    if mobile := re.fullmatch(r"(0?)(9\d\d)(\d{3})(\d\d)(\d\d)", digits):
        groups = mobile
    if not groups:
        return [PERSIAN.digits(digits)]
    words = (
        said(*["صفر"] * (len(g) - len(rest := g.lstrip("0"))), rest and _cardinal(int(rest)))
        for g in groups.groups()
    )
    return [said(*words), PERSIAN.digits(digits)]


PERSIAN: Speech = Speech(
    slash_as_point=True,
    cardinals=_cardinals,
    ordinals=_ordinals,
    decimals=_decimals,
    fractions=_fractions,
    years=_cardinals,
    days=lambda n: [*_ordinals(n), _cardinal(n)],
    clock=_clock,
    dialled=_dialled,
    ordinal_suffix=f"(?:[- {ZWNJ}]?ام(?:ین|ی)?|{ZWNJ}?و?م(?:ین|ی)?)",
    point=r"\.",
    words=table("""minus = منفی; plus = مثبت; and = و; to = تا; ratio = به
        dot = نقطه; verse = آیهٔ; chapter = سورهٔ; of_chapter = {verse} سورهٔ {chapter}
        times = ضربدر; hour = ساعت; am = صبح; pm = بعد از ظهر; year = سال"""),
    months={
        "solar": "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند".split(),
        "lunar": """محرم صفر ربیع‌الاول ربیع‌الثانی جمادی‌الاول جمادی‌الثانی رجب شعبان رمضان شوال
            ذی‌القعده ذی‌الحجه""".split(),
        "gregorian": """ژانویه فوریه مارس آوریل مه ژوئن ژوئیه اوت سپتامبر اکتبر نوامبر
            دسامبر""".split(),
    },
    eras=table("""ه.ش, ه. ش, ه ش, هـ.ش, هـ. ش, هـ ش, ه‍.ش, ه‍. ش = solar: هجری شمسی
        ه.ق, ه. ق, ه ق, هـ.ق, هـ. ق, هـ ق, ه‍.ق, ه‍. ق = lunar: هجری قمری
        ش, شمسی = solar: شمسی; خ, خورشیدی = solar: خورشیدی; ق, قمری = lunar: قمری
        هجری شمسی = solar: هجری شمسی; هجری قمری = lunar: هجری قمری; ه, هـ = lunar: هجری
        م, میلادی = gregorian: میلادی; ق.م, ق. م = gregorian: قبل از میلاد
        پ.م = gregorian: پیش از میلاد"""),
    scales=table("هزار = هزار; میلیون = میلیون; میلیارد = میلیارد; کرور = کرور; لک = لک"),
    counted="نفر خانوار رای رأی بیت جلد نسخه صفحه کلمه واژه عدد دستگاه بار سال".split(),
    currencies=table("""تومان, ت, IRT = تومان; تومن = تومن; ریال, ﷼, IRR = ریال
        $, US$, USD, دلار = دلار / دلار / سنت; €, EUR, یورو = یورو / یورو / سنت
        £, GBP = پوند / پوند / پنی; ¥, JPY = ین; ₹, ₨, Rs, Rs., روپیه = روپیه
        ؋, AFN, افغانی = افغانی
        AED, درهم = درهم; ₺ = لیر; ₽ = روبل"""),
    units=table("""%, درصد = درصد; ‰, ؉ = در هزار; ° = درجه; °C, ℃ = درجه سانتی‌گراد
        °F, ℉ = درجه فارنهایت; km, کیلومتر = کیلومتر; m, متر = متر; cm = سانتی‌متر; mm = میلی‌متر
        km², km2 = کیلومتر مربع; m², m2 = متر مربع; cm², cm2 = سانتی‌متر مربع; m³, m3 = متر مکعب
        kg, کیلوگرم = کیلوگرم; g, gr = گرم; mg = میلی‌گرم; L, l = لیتر; ml, mL = میلی‌لیتر
        cc = سی‌سی; km/h = کیلومتر بر ساعت; m/s = متر بر ثانیه; mph = مایل بر ساعت; mi = مایل
        ft = فوت; lb = پوند; ha = هکتار; s, sec = ثانیه; ms = میلی‌ثانیه; min = دقیقه; h = ساعت
        KB, kB = کیلوبایت; MB = مگابایت; GB = گیگابایت; TB = ترابایت; Hz = هرتز; kHz = کیلوهرتز
        MHz = مگاهرتز; GHz = گیگاهرتز; W = وات; kW = کیلووات; MW = مگاوات; kWh = کیلووات ساعت
        V = ولت; kcal = کیلوکالری"""),
    places=table("پلاک, پ. = پلاک; واحد = واحد; کوچه, ک. = کوچه; خیابان, خ. = خیابان"),
    latin="""ای بی سی دی ئی اف جی اچ آی جِی کی ال ام ان او پی کیو آر اس تی یو وی دبلیو ایکس وای
        زد""".split(),
    web=table(""". = دات; @ = ات; / = اسلش; - = خط تیره; _ = آندرلاین; : = دو نقطه; com = کام
        org = ارگ; net = نت; info = اینفو; gmail = جیمیل; yahoo = یاهو; google = گوگل"""),
    symbols=table("""& = و; % = درصد; + = به‌علاوه; = = مساوی; × = ضربدر; ÷ = تقسیم بر
        ± = مثبت و منفی; @ = ات; ° = درجه; $ = دلار; € = یورو; £ = پوند; ﷼ = ریال; √ = رادیکال
        ∞ = بی‌نهایت; π = پی; ﷽ = بسم الله الرحمن الرحیم"""),
    abbreviations=table("""ر.ک, ر. ک, رک. = رجوع کنید; ن.ک, نک. = نگاه کنید; الخ = الی آخر
        ه.ش, هـ.ش, ه‍.ش = هجری شمسی; ه.ق, هـ.ق, ه‍.ق = هجری قمری; ق.م = قبل از میلاد
        ق.ظ = قبل از ظهر; ب.ظ = بعد از ظهر; ج.ا.ا = جمهوری اسلامی ایران; ص.پ = صندوق پستی
        خ. = خیابان"""),
    before_numbers=table("ص = صفحه; صص = صفحات; ج = جلد; ش, # = شماره; چ = چاپ"),
    honorifics=table("""(ص), \u0610 = صلی الله علیه و آله / صلی الله علیه و آله و سلم
        ﷺ, (صلعم) = صلی الله علیه و سلم; (ع), \u0611 = علیه‌السلام / علیها‌السلام / علیهم‌السلام
        (س) = سلام الله علیها; (عج) = عجل الله تعالی فرجه; (ره), (رح), \u0612 = رحمة الله علیه
        (رض), \u0613 = رضی الله عنه / رضی الله عنها; (ج), ﷻ = جل جلاله; (قده) = قدس سره"""),
    women="فاطمه زهرا زینب مریم خدیجه عایشه معصومه رقیه حفصه رابعه".split(),
)
