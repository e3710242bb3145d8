"""What sources call meters, forms and languages."""

from functools import cache, lru_cache

from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.script.letters import Lang
from poetstudio.script.search import squeezed

_FORMS = {
    "Ghazal": "ghazal", "Ghaside": "qasida", "Masnavi": "masnavi", "Robaee": "rubai",
    "Dobeyti": "dobeyti", "Ghete": "qita", "Takbeyt": "couplet", "TarjeeBand": "tarji-band",
    "TarkibBand": "tarkib-band", "Mostazad": "mostazad", "RobaeeMostazad": "mostazad",
    "Mosammat3": "musallas", "Mosammat4": "murabba", "Mosammat5": "mukhammas",
    "Mosammat6": "musaddas", "Mosammat8": "musamman", "Generic": "",
}  # fmt: skip
_LANGUAGES: dict[str, Lang] = {
    "fa": "fa", "fas": "fa", "per": "fa", "far": "fa", "ur": "ur", "urd": "ur",
}  # fmt: skip
_WEIGHTS = str.maketrans("–—−_2∪⏑˘U1", "-----uuuuu", " |/")


def as_pattern(text: str) -> str:
    """Weights in any usual notation, as `u` and `-`."""
    return text.translate(_WEIGHTS)


@lru_cache(maxsize=2000)
def meter_of(label: str, lang: Lang) -> Meter | None:
    """The meter that a label names by its id, Ganjoor number, feet, name or pattern."""
    names = _names(lang)
    words = squeezed(label.partition("(")[0])
    return names.get(label) or names.get(as_pattern(label)) or names.get(words)


@cache
def _names(lang: Lang) -> dict[str, Meter]:
    meters = catalogue(lang)[::-1]  # of two with one name, the commoner stays
    names = {
        name: m for m in meters for name in (squeezed(m.name), squeezed(m.feet), m.pattern) if name
    }
    return names | {name: meter for meter in meters for name in (meter.id, *meter.aliases)}


def ganjoor_label(number: object, feet: object) -> str:
    """Ganjoor's number for a meter; its feet where the catalogue does not have the number."""
    known = number is not None and meter_of(str(number), "fa")
    return str(number if known else feet or number or "")


def form_of(label: str) -> str:
    return _FORMS.get(label, label)


def language_of(tag: str) -> Lang | None:
    return _LANGUAGES.get(tag.lower().partition("-")[0])


def meter_words(label: str, lang: Lang) -> str:
    """A meter's feet for a reader, or the label itself where it names no known meter."""
    meter = meter_of(label, lang)
    return meter.feet if meter else label
