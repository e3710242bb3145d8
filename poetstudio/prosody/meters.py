"""The catalogue of meters, read from resources/meters."""

import csv
import re
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from poetstudio import resources
from poetstudio.errors import InputError
from poetstudio.script.letters import Lang
from poetstudio.translation import tr

_NEW = "new:"  # and then its pattern: the id of a meter that the catalogue lacks
_NEW_NAMES: dict[Lang, str] = {"fa": "وزن تازه", "ur": "نئی بحر"}
# No verse has three shorts in a row, or ends in a short.
_REGULAR = re.compile("(?!.*uuu)(?=.*u)[-u]{4,39}-")


@dataclass(frozen=True, eq=False)
class Meter:
    id: str
    lang: Lang
    name: str  # the traditional name; empty where there is none
    feet: str  # the feet's names, with spaces between
    foot_patterns: tuple[str, ...]
    aliases: tuple[str, ...]  # other ids, among them Ganjoor's numbers, that mean this meter
    rules: frozenset[str]  # docs/scanning.md lists them
    share: float  # lines in a million that use it: the prior

    @cached_property
    def pattern(self) -> str:
        return "".join(self.foot_patterns)

    @cached_property
    def free(self) -> bool:
        """Whether its foot, or its pair of feet, repeats in lines of any length."""
        return "free" in self.rules

    @property
    def counts_morae(self) -> bool:
        return not self.rules.isdisjoint(("hindi", "zamzama", "morae"))

    @property
    def new(self) -> bool:
        """Whether it is some poem's own, and not in the catalogue."""
        return self.id.startswith(_NEW)

    @property
    def title(self) -> str:
        return f"{self.feet} ({self.name})" if self.name else self.feet

    def as_row(self) -> dict[str, str]:
        return {"id": self.id, "name": self.name, "feet": self.feet, "pattern": self.pattern}

    def __repr__(self) -> str:
        return f"Meter({self.lang} {self.id}: {' '.join(self.foot_patterns)})"


class Example(NamedTuple):
    poet: str
    line: str


def _table(name: str) -> list[dict[str, str]]:
    with (resources.FOLDER / "meters" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@cache
def examples() -> dict[Meter, Example]:
    """A well-known line in each of the commoner meters."""
    return {
        find_meter(row["lang"], row["id"]): Example(row["poet"], row["line"])
        for row in _table("examples")
    }


@cache
def catalogue(lang: Lang) -> tuple[Meter, ...]:
    """The language's meters, commonest first."""
    meters = [
        Meter(
            id=row["id"],
            lang=lang,
            name=row["name"],
            feet=row["feet"],
            foot_patterns=tuple(row["pattern"].split()),
            aliases=tuple(row["aliases"].split()),
            rules=frozenset(row["rules"].split()),
            share=float(row["share"]),
        )
        for row in _table(lang)
    ]
    return tuple(sorted(meters, key=lambda meter: -meter.share))


@lru_cache(maxsize=2000)
def find_meter(lang: Lang, name: str) -> Meter:
    """The meter with this id or alias."""
    for meter in catalogue(lang):
        if name == meter.id or name in meter.aliases:
            return meter
    if new := new_meter_named(name, lang):
        return new
    raise InputError(
        tr("There is no meter «{}» for {}. `poetstudio meters` lists them.", name, lang)
    )


@cache
def tag_meter(meter: Meter) -> Meter:
    """The meter of a mostazad's short lines: the first foot and the last."""
    names, feet = meter.feet.split(), meter.foot_patterns
    return replace(
        meter,
        feet=f"{names[0]} {names[-1]}",
        foot_patterns=(feet[0], feet[-1]),
        rules=meter.rules & {"short-opening"} | {"taskin"},
    )


@cache
def strict_meter(meter: Meter) -> Meter:
    """The same, for a line that must open at its start and be one metrical line."""
    return replace(meter, rules=meter.rules | {"strict"})


def is_regular(pattern: str) -> bool:
    return bool(_REGULAR.fullmatch(pattern))


def new_meter_named(name: str, lang: Lang) -> Meter | None:
    pattern = name.removeprefix(_NEW)
    return meter_with(pattern, lang) if name.startswith(_NEW) and is_regular(pattern) else None


@cache
def meter_with(pattern: str, lang: Lang) -> Meter:
    """The catalogue's meter of this regular pattern, or else a new one."""
    for meter in catalogue(lang):
        if meter.pattern == pattern and not meter.free:
            return meter
    half = pattern[: len(pattern) // 2]
    pauses = half * 2 == pattern and len(half) > _LONGEST_FOOT
    feet = _in_feet(half) * 2 if pauses else _in_feet(pattern)
    names = " ".join(_FEET[foot] for foot in feet)
    rules = frozenset(["caesura"] if pauses else [])
    return Meter(_NEW + pattern, lang, _NEW_NAMES[lang], names, feet, (), rules, 0.0)


@lru_cache(maxsize=2000)
def _in_feet(pattern: str) -> tuple[str, ...]:
    """As few as can be, with as many alike as can be, and any short one last."""

    def oddness(feet: tuple[str, ...]) -> tuple[int, ...]:
        odd = sum(foot not in _USUAL_FEET for foot in feet[:-1])
        return len(feet) + odd, len(set(feet[:-1])), -len(feet[0])

    cuts = [
        (foot, *rest)
        for foot in _FEET
        if pattern.startswith(foot)
        and ((rest := _in_feet(pattern[len(foot) :])) or foot == pattern)
    ]
    return min(cuts, key=oddness, default=())


_LONGEST_FOOT = 5
_USUAL_FEET = frozenset(
    "-u- u-- --u -u-- uu-- u--- --u- u-u- -uu- u--u -u-u uu-u uu-u- u-uu-".split()
)
_FEET = {
    "-": "فع", "u-": "فعَل", "--": "فع‌لن", "uu-": "فعِلن", "-u-": "فاعلن", "u--": "فعولن",
    "--u": "مفعول", "---": "مفعولن", "u-u": "فعول", "-uu": "فاعلُ", "-u": "فاع",
    "-u--": "فاعلاتن", "uu--": "فعلاتن", "u---": "مفاعیلن", "--u-": "مستفعلن", "u-u-": "مفاعلن",
    "-uu-": "مفتعلن", "u--u": "مفاعیل", "-u-u": "فاعلات", "uu-u": "فعلات", "--uu": "مستفعلُ",
    "----": "مفعولاتن", "uu-u-": "متفاعلن", "u-uu-": "مفاعلتن",
}  # fmt: skip


def foot_name(meter: Meter, foot: int, beats: str) -> str:
    """The name of a foot as a line fills it; the meter's own where `beats` has no other."""
    own = meter.feet.split()[foot]
    return own if beats == meter.foot_patterns[foot] else _FEET.get(beats, own)
