"""Mending Ganjoor's meter labels, and supplying missing ones, by each poem's own vote."""

import json
from pathlib import Path

import numpy as np

from poetstudio.prosody.meters import catalogue, find_meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.storage import write_atomically
from poetstudio.trainers.datasets import Row
from poetstudio.trainers.journal import Journal
from poetstudio.translation import tr

_VOTERS, _FITS = 6, 1e-4
_BENEFIT_OF_DOUBT = 8.0  # log odds by which a vote must beat the label


def _vote(scanner: Scanner, poem: Row) -> str | None:
    meters, lines = catalogue("fa"), poem["lines"]
    label = meters.index(find_meter("fa", str(poem["meter_id"]))) if poem["meter_id"] else None
    if label is not None and scanner.meter_fits(lines[-1:], "fa")[0, label] > 0.02:
        return meters[label].id
    fits = scanner.meter_fits(lines[:: max(len(lines) // _VOTERS, 1)][:_VOTERS], "fa")
    odds = np.log(fits + 1e-7).sum(0) + np.log([meter.share for meter in meters])
    odds[[meter.free for meter in meters]] = -np.inf
    best = int(odds.argmax())
    if label is not None and odds[label] > odds[best] - _BENEFIT_OF_DOUBT:
        return meters[label].id if (fits[:, label] > _FITS).mean() >= 0.5 else None
    clear = odds[best] > np.partition(odds, -2)[-2] + _BENEFIT_OF_DOUBT
    return meters[best].id if clear and (fits[:, best] > _FITS).mean() >= 0.75 else None


def relabelled(poems: list[Row], model: Path, record: Path) -> list[Row]:
    """The poems whose meter is clear. The votes are kept in `record`, for a resumed run."""
    journal = Journal(record.parent)
    if not record.exists():
        scanner = Scanner({"fa": model})
        voters = journal.track(poems, tr("Checking the labels"), len(poems))
        votes = {poem["id"]: _vote(scanner, poem) for poem in voters if poem["lines"]}
        write_atomically(record, json.dumps(votes).encode())
    votes = json.loads(record.read_text())
    kept = [poem | {"meter_id": vote} for poem in poems if (vote := votes.get(str(poem["id"])))]
    journal.say(f"{len(kept):,} of {len(poems):,} poems have a clear meter")
    return kept
