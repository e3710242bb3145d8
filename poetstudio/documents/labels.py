"""What sources call meters, forms and languages."""

from functools import cache
from typing import get_args

from poetstudio.prosody.meter_names import meter_of
from poetstudio.prosody.scansion import Form
from poetstudio.script.letters import Lang
from poetstudio.script.search import squeezed

_FORMS = {
    "Ghazal": "ghazal", "Ghaside": "qasida", "Masnavi": "masnavi", "Robaee": "rubai",
    "Dobeyti": "dobeyti", "Ghete": "qita", "Takbeyt": "couplet", "TarjeeBand": "tarji-band",
    "TarkibBand": "tarkib-band", "Mostazad": "mostazad", "RobaeeMostazad": "mostazad",
    "Mosammat3": "musallas", "Mosammat4": "murabba", "Mosammat5": "mukhammas",
    "Mosammat6": "musaddas", "Mosammat8": "musamman", "Generic": "",
}  # fmt: skip
_FORM_WORDS = {
    "غزل": "ghazal", "قصیده": "qasida", "مثنوی": "masnavi", "رباعی": "rubai", "دوبیتی": "dobeyti",
    "قطعه": "qita", "تک‌بیت": "couplet", "ترجیع‌بند": "tarji-band", "ترکیب‌بند": "tarkib-band",
    "مستزاد": "mostazad", "مثلث": "musallas", "مربع": "murabba", "مخمس": "mukhammas",
    "مسدس": "musaddas", "مثمن": "musamman", "چهارپاره": "chaharpare",
}  # fmt: skip
# Ganjoor's other languages, and more that share the script. A Latin one is left out on purpose:
# a file whose header is in English is often tagged so, verse and all.
_OTHER_LANGUAGES = frozenset(
    """ar ara az azb aze bal ckb esf glk ks ku kur lrc mzn ota pa pan phonetic pnb ps pus sd skr snd
    tr tur""".split()
)
_LANGUAGES: dict[str, Lang] = {
    "fa": "fa", "fas": "fa", "per": "fa", "far": "fa", "ur": "ur", "urd": "ur",
}  # fmt: skip


def ganjoor_label(number: object, feet: object) -> str:
    """Ganjoor's number for a meter; its feet where the catalogue does not have the number."""
    known = number is not None and meter_of(str(number), "fa")
    return str(number if known else feet or number or "")


def form_of(label: str) -> str:
    """The scanner's name for the form that a label names; or else the label itself."""
    return _form_names().get(squeezed(label), label)


@cache
def _form_names() -> dict[str, str]:
    names = {form: form for form in get_args(Form)} | _FORMS | _FORM_WORDS
    return {squeezed(name): form for name, form in names.items()}


def language_of(tag: str) -> Lang | None:
    return _LANGUAGES.get(tag.lower().partition("-")[0])


def other_language(tag: str) -> str:
    """The tag, if it is of verse that must not be scanned as Persian or Urdu."""
    return tag if tag.lower().partition("-")[0] in _OTHER_LANGUAGES else ""


def meter_words(label: str, lang: Lang) -> str:
    """A meter's feet for a reader, or the label itself where it names no known meter."""
    meter = meter_of(label, lang)
    return meter.feet if meter else label
