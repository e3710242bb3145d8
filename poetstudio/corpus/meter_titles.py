"""Meters as a scholar cites them: by name, and by Elwell-Sutton's code."""

from functools import cache

from poetstudio.prosody.meter_names import meter_of
from poetstudio.prosody.meters import Meter
from poetstudio.script.letters import Lang

# His five patterns. A code is the pattern, the syllable where the meter enters it, and its length.
_PATTERNS = ("u--", "u---", "uu--", "u-u-uu--", "--uu-u-u")
_RUBAI = "3.3.13/5.1.13"  # its lines move between two


@cache
def meter_code(meter: Meter) -> str:
    """Empty for a meter outside his system."""
    pattern, half = meter.pattern, meter.pattern[: len(meter.pattern) // 2]
    if meter.free or meter.counts_morae:
        return ""
    if "rubai" in meter.rules:
        return _RUBAI
    doubled = _code(half) if half * 2 == pattern else ""
    return _code(pattern) or (doubled and f"{doubled}(2)")


def _code(pattern: str) -> str:
    for number, cycle in enumerate(_PATTERNS, 1):
        # A line's last syllable is long, whatever the pattern has there.
        if (at := (cycle * len(pattern)).find(pattern[:-1])) >= 0:
            return f"{number}.{at + 1}.{len(pattern)}"
    return ""


def meter_name(label: str, lang: Lang) -> str:
    """Its traditional name, or else its feet. A label that names no known meter stays as it is."""
    meter = meter_of(label, lang)
    if meter is None:
        return label
    return meter.feet if meter.new or not meter.name else meter.name


def meter_title(label: str, lang: Lang) -> str:
    meter = meter_of(label, lang)
    return f"{meter_name(label, lang)} {meter_code(meter)}".strip() if meter else label
