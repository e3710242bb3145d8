"""For lines that fit no meter of the catalogue: a new one of their own, or the nearest ones."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.fitting.either_line import Line
from poetstudio.prosody.fitting.vote import Vote
from poetstudio.prosody.meters import Meter, catalogue, is_regular, meter_with

_TRIED = 6  # patterns
_AGREEING, _AGREES = 0.75, 2e-3  # so many of the lines have this chance of the pattern
# Each syllable on which a further line agrees, and what its reading costs, in nats. A new meter
# needs more than prose would gather by luck.
_A_SYLLABLE, _ENOUGH = 0.5, 9.0
_FAINT = 1e-13
_CANDIDATES, _NEAREST = 20, 3
_FURTHEST = 1e-8  # the usual line's chance with its faults: about three of them


def new_meter(lines: Sequence[Line]) -> Vote | None:
    """The regular pattern that these lines agree on, if the catalogue lacks it."""
    support: Counter[str] = Counter()
    for line in lines:
        support.update({own: chance**0.2 for own, chance in line.patterns().items()})
    best, most = None, _ENOUGH
    for pattern in [each for each, _ in support.most_common() if is_regular(each)][:_TRIED]:
        meter = meter_with(pattern, lines[0].lang)
        chances = np.array([line.chance(automata.exact(meter)) for line in lines])
        agreeing = chances[chances >= _AGREES]
        evidence = _A_SYLLABLE * len(pattern) * (len(agreeing) - 1) + np.log(agreeing).sum() / 2
        if len(agreeing) >= _AGREEING * len(lines) and evidence > most:
            best, most = meter, evidence
    if best is None or not best.new:
        return None
    return Vote(best, round(float(1 / (1 + np.exp(_ENOUGH - most))), 4))


def nearest_meters(lines: Sequence[Line]) -> tuple[Meter, ...]:
    """The common meters that these lines would fit with the least change, unless all are far."""
    meters = [meter for meter in catalogue(lines[0].lang) if not meter.free][:_CANDIDATES]
    chances = np.array(
        [
            [
                line.chance(automata.exact(meter)) + line.chance(automata.faulty(meter), _FAINT)
                for line in lines
            ]
            for meter in meters
        ]
    )
    merits = np.log(chances + _FAINT).sum(1) + np.log([meter.share for meter in meters])
    nearest = np.argsort(-merits)[:_NEAREST].tolist()
    return tuple(meters[at] for at in nearest) if np.median(chances[nearest[0]]) > _FURTHEST else ()
