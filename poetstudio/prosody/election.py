"""How a poem's lines decide its meter together."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from poetstudio.prosody import automata
from poetstudio.prosody.lattice import Floats
from poetstudio.prosody.line import Line
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.script.letters import Lang

# All are chances, beside that of a line that fits. They were set on held-out poets.
_BROKEN = 2e-6  # of a line that was not looked at closely
_NEAR = 0.01  # times its chance with faults
_UNFINISHED = 0.01
_PROSE = 0.03  # times that of its weights falling so by luck
_FREE_LINE, _FREE_POEM = 0.03, 4  # of a line's length in free verse; the fewest lines that show it
_SHARPNESS = 1.0
_DECISIVE = 300.0  # odds at which the first count stands
_CLOSE_LOOK_LINES, _COMMON, _CONTENDERS = 12, 20, 4
_ALSO_FITS = 2e-3
_LETTERS_A_SYLLABLE = 2.0


class Ballot(NamedTuple):
    fits: Floats  # by meter of the catalogue
    letters: int


class Election(NamedTuple):
    meter: Meter | None
    confidence: float


@cache
def _priors(lang: Lang) -> Floats:
    shares = np.array([meter.share for meter in catalogue(lang)])
    return np.asarray(np.log(shares / shares.sum()))


@cache
def _free(lang: Lang) -> np.ndarray:
    return np.array(["free" in meter.rules for meter in catalogue(lang)])


def blank_ballot(lang: Lang) -> Ballot:
    return Ballot(np.zeros(len(catalogue(lang))), 0)


def alternatives(ballot: Ballot, lang: Lang, chosen: Meter | None) -> tuple[Meter, ...]:
    """The other meters that the line fits, likeliest first."""
    meters = catalogue(lang)
    fitting = np.flatnonzero((ballot.fits >= _ALSO_FITS) & ~_free(lang)).tolist()
    fitting.sort(key=lambda at: -meters[at].share * ballot.fits[at])
    return tuple(meters[at] for at in fitting if meters[at] is not chosen)


def elect(
    ballots: Sequence[Ballot], lang: Lang, line_at: Callable[[int], Line], unfinished: int | None
) -> Election:
    """No meter wins if the lines are likelier to be prose. Line `unfinished` may be a beginning."""
    free = _free(lang)
    fits = np.array([ballot.fits for ballot in ballots])
    fits[:, free] *= _FREE_LINE if len(ballots) >= _FREE_POEM else 0
    luck = np.array([_PROSE * 0.5 ** (ballot.letters / _LETTERS_A_SYLLABLE) for ballot in ballots])
    evidence = np.column_stack([fits + np.minimum(_BROKEN, luck / 10)[:, None], luck])
    odds = _count(evidence, lang)
    if (
        odds[:-1].max() < _DECISIVE / (1 + _DECISIVE)
        or not (fits[:, odds[:-1].argmax()] > 1e-3).any()
    ):
        _look_closely(evidence, odds, lang, line_at, unfinished)
        odds = _count(evidence, lang)
    winner = int(odds.argmax())
    meters = catalogue(lang)
    if winner == len(meters):
        return Election(None, 0.0)
    return Election(meters[winner], float(odds[winner]))


def _count(evidence: Floats, lang: Lang) -> Floats:
    """The chance of each meter, and last of prose."""
    scores = _SHARPNESS * (np.log(evidence).sum(0) + np.append(_priors(lang), 0))
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())


def _look_closely(
    evidence: Floats,
    odds: Floats,
    lang: Lang,
    line_at: Callable[[int], Line],
    unfinished: int | None,
) -> None:
    """Credit the likely meters with the lines that nearly fit them."""
    meters = catalogue(lang)
    contenders = {*range(min(_COMMON, len(meters))), *np.argsort(-odds[:-1])[:_CONTENDERS].tolist()}
    for row in range(min(len(evidence), _CLOSE_LOOK_LINES)):
        line = line_at(row)
        for at in contenders:
            if evidence[row, at] > _NEAR or "free" in meters[at].rules:
                continue
            near = _NEAR * line.chance(automata.faulty(meters[at]), 1e-7)
            if row == unfinished:
                near += _UNFINISHED * line.chance(automata.beginning(meters[at]), 1e-7)
            evidence[row, at] += near
