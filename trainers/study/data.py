"""The study's couplets, and their readings."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from poetstudio.errors import InputError
from poetstudio.prosody.classifier import as_prose
from poetstudio.prosody.meters import Meter, find_meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.search import squeezed
from poetstudio.trainers import selection
from poetstudio.trainers.datasets import Row, rows_of
from poetstudio.translation import tr

_MOST_TRAINING = 2000  # couplets of a selection; a kernel's cost grows with their square
_TESTED_A_POEM = 3


class Couplet(NamedTuple):
    lines: Sequence[str]
    meter: Meter
    agreed: bool = True  # whether Ganjoor gives it the same meter
    given: Sequence[str] = ()  # the set's own guess at each line's pattern


class Sets(NamedTuple):
    name: str  # of the training set
    train: list[Couplet]
    test: list[Couplet]
    further: list[Couplet]  # in the same meters

    @property
    def meters(self) -> list[Meter]:
        return sorted({couplet.meter for couplet in self.train}, key=lambda m: (-m.share, m.id))


class ProseScan(NamedTuple):
    phonemes: str
    cv: str
    udash: str
    machine_udash: str


def readings(couplet: Couplet, scanner: Scanner) -> Iterator[ProseScan]:
    for text, given in zip(couplet.lines, couplet.given or ("", ""), strict=True):
        line = as_prose(scanner, text)
        yield ProseScan(line.phonemes, line.cv, line.pattern, given)


def read(data: Path, further: int = 0, seed: int = 0) -> Sets:
    chance = random.Random(seed)
    if data.is_file():
        train, held_out = selection.read(data)
        test = [couplet for row in held_out for couplet in _couplets(row)[:_TESTED_A_POEM]]
        drawn = _drawn(train, test, _MOST_TRAINING + further, chance)
        sets = Sets("the selection", drawn[:_MOST_TRAINING], test, drawn[_MOST_TRAINING:])
    else:
        first, test = (_benchmark(data / f"rhythm31-{part}.jsonl.xz") for part in ("train", "test"))
        sets = Sets("rhythm31-train", first, test, [])
        if further and (path := data / "train.jsonl.xz").exists():
            meters = set(sets.meters)
            poems = [row for row in rows_of(path) if _meter(row["meter_id"]) in meters]
            sets = sets._replace(further=_drawn(poems, test, further, chance))
    if len(sets.meters) < 2 or not sets.test:
        raise InputError(
            tr(
                "The study needs more poems whose meter a source or a person has named: in"
                " two meters at least, and some to hold out."
            )
        )
    known = set(sets.meters)
    return sets._replace(further=[couplet for couplet in sets.further if couplet.meter in known])


def _meter(label: object) -> Meter | None:
    return find_meter("fa", str(label)) if label else None


def _benchmark(path: Path) -> list[Couplet]:
    return [
        Couplet(
            row["lines"],
            meter,
            _meter(row["ganjoor_meter_id"]) in (meter, None),
            row["machine_udash"],
        )
        for row in rows_of(path)
        if (meter := _meter(row["meter_id"]))
    ]


def _couplets(row: Row) -> list[Couplet]:
    lines, meter = row["lines"], _meter(row["meter_id"])
    return [Couplet(lines[at : at + 2], meter) for at in range(0, len(lines) - 1, 2) if meter]


def _drawn(
    poems: list[Row], test: list[Couplet], count: int, chance: random.Random
) -> list[Couplet]:
    """From each meter in turn, so that rare ones are met, and with no line of the test's."""
    barred = {squeezed(line) for couplet in test for line in couplet.lines}
    by_meter: dict[Meter, list[Couplet]] = defaultdict(list)
    for row in poems:
        for couplet in _couplets(row):
            by_meter[couplet.meter].append(couplet)
    turns = [
        (turn, couplet)
        for couplets in by_meter.values()
        for turn, couplet in enumerate(chance.sample(couplets, min(len(couplets), count)))
    ]
    drawn = [couplet for _, couplet in sorted(turns, key=lambda pair: pair[0])[:count]]
    return [couplet for couplet in drawn if barred.isdisjoint(map(squeezed, couplet.lines))]
