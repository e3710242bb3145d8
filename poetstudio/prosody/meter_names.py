"""The ways to name a meter: its id, Ganjoor's number, its feet, its name or its pattern."""

from functools import cache, lru_cache

from poetstudio.errors import InputError
from poetstudio.prosody.meters import Meter, catalogue, new_meter_named
from poetstudio.script.languages import LANGS
from poetstudio.script.letters import Lang
from poetstudio.script.search import squeezed
from poetstudio.translation import tr

_LONG, _SHORT, _BETWEEN = "–—−_2۲", "∪⏑˘U1۱", " |/"
_WEIGHTS = str.maketrans(_LONG + _SHORT, "-" * len(_LONG) + "u" * len(_SHORT), _BETWEEN)


def as_pattern(text: str) -> str:
    """Weights in any usual notation, as `u` and `-`."""
    return text.translate(_WEIGHTS)


@lru_cache(maxsize=2000)
def meter_of(label: str, lang: Lang) -> Meter | None:
    """The meter that a label names, if any. A source's label may well name none."""
    names = _names(lang)
    words = squeezed(label.partition("(")[0])
    known = names.get(label) or names.get(as_pattern(label)) or names.get(words)
    return known or new_meter_named(label, lang)


def named_meter(name: str, lang: Lang | None) -> Meter:
    """The meter that a person means. With no language, that of the first which has it."""
    for each in [lang] if lang else LANGS:
        if meter := meter_of(name, each):
            return meter
    if lang:
        raise InputError(
            tr("There is no meter «{}» for {}. `poetstudio meters` lists them.", name, lang)
        )
    raise InputError(tr("There is no meter «{}». `poetstudio meters` lists them.", name))


@cache
def _names(lang: Lang) -> dict[str, Meter]:
    meters = catalogue(lang)[::-1]  # of two with one name, the commoner stays
    names = {
        name: m for m in meters for name in (squeezed(m.name), squeezed(m.feet), m.pattern) if name
    }
    return names | {name: meter for meter in meters for name in (meter.id, *meter.aliases)}
