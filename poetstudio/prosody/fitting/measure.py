"""What a route through a meter shows, whatever the words that took it: weights, feet, licences."""

from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from poetstudio.prosody.fitting.scored_line import Route
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.meters import Meter, foot_name
from poetstudio.prosody.reading.lattice import ANY_SHORT, END, TAIL
from poetstudio.prosody.scansion import Foot

_WIDTHS = {"qalb": 2, "rubai-swap": 2, "split": 2, "syncopation": 3}  # of licences, in steps

Weighed = tuple[str, tuple[int, ...]]  # a syllable's `weight` and `feet`


class Measure(NamedTuple):
    syllables: list[Weighed]
    feet: tuple[Foot, ...] = ()
    remaining: tuple[str, ...] = ()  # the beats that the meter still wants, by foot
    licences: tuple[tuple[str, int, int], ...] = ()  # each with its first and last syllable
    distance: int = 0
    after_pause: int | None = None  # the syllable there, if a word ought to begin with it


@lru_cache(maxsize=4000)
def measured(route: Route, meter: Meter | None) -> Measure:
    syllables, filled = _weigh(route, meter)
    if meter is None:
        return Measure(syllables)
    edges, syllable_at = [edge for _, edge in route.steps], syllables_of(route)
    sound, whole = not any(edge.fault for edge in edges), not route.unfilled
    feet = (
        Foot(foot_name(meter, foot, beats if sound and (whole or n < len(filled)) else ""), beats)
        for n, (foot, beats) in enumerate(filled, 1)
    )
    licences = (
        (kind, syllable_at[max(at + 1 - _WIDTHS.get(kind, 1), 0)], syllable_at[at])
        for at, edge in enumerate(edges)
        if (kind := edge.licence)
    )
    distance = sum(len(edge.skipped) or 1 for edge in edges if edge.fault) + len(route.unfilled)
    after_pause = None
    if LANGUAGES[meter.lang].meter.word_ends_at_caesura and "caesura" in meter.rules:
        middle = len(meter.pattern) // 2
        after_pause = next(
            (syllable_at[n] for n, e in enumerate(edges) if e.position == middle), None
        )
    remaining = _by_foot(meter, route.unfilled)
    return Measure(syllables, tuple(feet), remaining, tuple(licences), distance, after_pause)


def syllables_of(route: Route) -> list[int]:
    """The syllable that each step belongs to. An overlong one has two steps."""
    return list(accumulate((symbol != TAIL for symbol, _ in route.steps), initial=-1))[1:]


@cache
def _foot_at(meter: Meter) -> list[int]:
    return [index for index, foot in enumerate(meter.foot_patterns) for _ in foot]


def _weigh(route: Route, meter: Meter | None) -> tuple[list[Weighed], list[tuple[int, str]]]:
    """The syllables; and each foot's place in the meter, with its beats."""
    weights: list[str] = []
    places: list[tuple[int, ...]] = []
    filled: list[tuple[int, str]] = []
    position = 0
    for symbol, edge in route.steps:
        marks = "u" if symbol & ANY_SHORT else "-"
        if meter and symbol & END and not edge.fault:
            marks = edge.counts or "u"
        elif meter and symbol == TAIL and not (edge.counts or edge.fault):
            continue  # before a caesura
        if symbol != TAIL:
            weights.append("")
            places.append(())
        weights[-1] += marks
        for offset, mark in enumerate(marks if meter else ""):
            assert meter
            foot = _foot_at(meter)[edge.position + offset]
            again = edge.position < position or edge.licence == "new-line"
            if not filled or foot != filled[-1][0] or again:
                filled.append((foot, ""))
            filled[-1], position = (foot, filled[-1][1] + mark), edge.position
            places[-1] += (len(filled) - 1,)
    return list(zip(weights, places, strict=True)), filled


def _by_foot(meter: Meter, unfilled: str) -> tuple[str, ...]:
    remaining, start, position = [], 0, len(meter.pattern) - len(unfilled)
    for foot in meter.foot_patterns:
        remaining.append(foot[max(position - start, 0) :])
        start += len(foot)
    return tuple(filter(None, remaining))
