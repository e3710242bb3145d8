"""The catalogue of meters, read from resources/meters."""

import csv
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from poetstudio import resources
from poetstudio.errors import InputError
from poetstudio.script.letters import Lang
from poetstudio.translation import tr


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

    @property
    def pattern(self) -> str:
        return "".join(self.foot_patterns)

    @property
    def free(self) -> bool:
        """Whether its foot repeats in lines of any length."""
        return "free" in self.rules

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


@cache
def find_meter(lang: Lang, name: str) -> Meter:
    """The meter with this id or alias."""
    for meter in catalogue(lang):
        if name == meter.id or name in meter.aliases:
            return meter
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
