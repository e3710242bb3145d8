"""Telling the spoken Persian of songs from the literary language."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, get_args

from poetstudio.script.letters import HALF_SPACES, WORD, Lang, bare

Register = Literal["literary", "colloquial"]
REGISTERS: tuple[Register, ...] = get_args(Register)

# Words that literary verse all but never has, and those that it has with another meaning.
_SURE = """
آخه آدما آدمای آروم آسمون آسمونی آسون آشیونه ارزون ازت ازش ازم ازمون اسمتو اسممو اشکات اشکام اشکای
انقد اومد اومدم اومده اومدی اون اونا اونجا اونجایی اونجوری اونم اونو اونی اگه اینا اینجاس اینجوری
اینه اینو ایوون بارون بارونی باهات باهاته باهاش باهام باهامه باهامون بخواد بخوام بخوای بخونه بدتره
بدونم بدونن بدونه بدونی بذار بذارم بذاره بذاری براش برام برامون بشم بمون بمونم بمونن بمونه بمونی
بهتره بهمون بهونه بکنه بگین بیابون بیام بیای بینمون تابستون تاریکه تموم تمومه تنهاس توئه
تویه جونم جونمو جوون جوونی حالمه حالمو حرفات حرفام حرفای حروم حیرون خاطراتمون خالیه خوبه خودتو
خودمو خودمون خوندم خونده خوندی خونمون خونه خیابون دارن داره داغون دروغه دستات دستاتو دستاش دستام
دستامو دستای دستمو دلامون دلتنگیام دلتو دلشو دلمو دنیامه دنیامو دوتامون دوسش دوسم دیره دیوونه دیگه
راسته رسمشه روزای زمستون زمونه زندون زندونی زندگیمو زندگیمون زوده شبای شبونه شونه صدات صداتو صدامو
عاشقونه عالیه عشقتو عشقمو عشقمون قربون قشنگه قلبتو قلبمو لبات لبام لبای محاله مهربون مهربونی مهمون
موند موندم موندن مونده موندی موهات مگه میاد میدون میذاری میشم میشه میگن نامهربون نباشه نخواد ندارن
نداره نذار نذاره نشم نشونم نشونه نموند نمونده نمیاد نمیام نمیای نمیدونم نمیره نمیشه نکنه نگات
نگاتو نگام نیاد نیستن نیومد نیومده نیومدی هستن همون همینه هیشکس هیشکی هیچکدوم هیچکی واست واسش واسم
واسمون واسه ویرونه پریشون پشیمون پنهون پیشته پیشمه چجوری چشات چشاتو چشاش چشام چشامو چشای چشمات
چشماتو چشماش چشمام چشمامو چشمای چقد چیزیه چیه چیکار کافیه کجاس کدوم کوچیک کیه گریون گلدون یادته
یادمه یه یهو
"""
_LIKELY = """
اینجام بازم باشه بخونم بزار بسه بشه بگه تنگه توش خوابه روزا شبا میام میای نشه همش هوات هیچی کنه
"""
_STEMS = "دون|تون|خون|مون|رسون|سوزون|شین|ذار"
_VERBS = re.compile(
    # A stem that only speech has, with any ending; or any stem with speech's third person.
    f"ن?می(?:(?:{_STEMS})(?:م|ی|ه|یم|ین|ن)|خوا(?:م|ی|د|یم|ین)|[گش](?:م|ی|ه|یم|ین|ن)"
    "|(?:ر|کن|زن|بین|گیر|بار|ریز|رس|گذر|سوز|میر|کش|بر|خند|فهم|پیچ|لرز|ترس|گرد|چرخ|شکن|ساز)ه)"
)
_ENDINGS = re.compile("..(?:شون|[یه]امون|اتون|یمون|ه?ا[تش]و|هامو)$(?<!افتیمون)(?<!فلاتون)")
_SIGNS = dict.fromkeys(_SURE.split(), 1.0) | dict.fromkeys(_LIKELY.split(), 0.4)
_VERB_PREFIX = re.compile(f"(م[یي])(?:(?<=\\b..)|(?<=\\bن..))[ {HALF_SPACES}]")
_ENOUGH_LINES, _A_LINE = 40, 0.2  # the signs that a song has in each line, at the least


def register_of(lines: Sequence[str], lang: Lang, chosen: Register | None = None) -> Register:
    """The one that is chosen, or else that the words show. Only Persian has two."""
    if lang != "fa":
        return "literary"
    if chosen:
        return chosen
    opening = lines[:_ENOUGH_LINES]
    signs = signs_of_speech("\n".join(opening))  # a radif counts once
    return "colloquial" if signs >= max(1, _A_LINE * len(opening)) else "literary"


def signs_of_speech(text: str) -> float:
    """How many different words of it belong to spoken Persian alone."""
    tokens = _VERB_PREFIX.sub(r"\1", text).split()
    return sum(map(_sign, set().union(*filter(None, map(_spoken_words, tokens)))))


@lru_cache(maxsize=50_000)
def _spoken_words(token: str) -> tuple[str, ...]:
    """Of what stands between two spaces."""
    return tuple(filter(_sign, WORD.findall(token)))


def _sign(word: str) -> float:
    letters = bare(word, "fa")
    return _SIGNS.get(letters) or float(bool(_VERBS.fullmatch(letters) or _ENDINGS.search(letters)))
