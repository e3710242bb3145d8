"""How a poem's lines decide its meter together."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.fitting.either_line import Line
from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.meters import Meter, catalogue
from poetstudio.prosody.reading.lattice import Floats
from poetstudio.prosody.thresholds import Thresholds
from poetstudio.script.letters import Lang

# What a line says for a meter, beside its chance of fitting. All were set on held-out poets.
_BROKEN = 1e-6  # whatever the line, if it has others to vouch for it
_NEAR = 0.02  # times its chance with faults
_MISREAD = 0.1  # times its chance if a word is said as no dictionary has it: that names the meter
LAST_LINE, BEING_TYPED = 0.01, 0.1  # times its chance as a beginning
_FREE_LINE = 0.03  # times its chance as free verse, where any length will do
# What it says for no common meter: its weights fell so by luck, or its meter is its own.
_LUCK, _OWN_METER = 1e-5, 0.02
_USUAL_LETTERS, _LUCKIER = 23, 1.6  # luck is so much likelier for each letter less
_LUCKIEST, _STRAY_LINE = 0.01, 0.03  # the share of free verse's lines that are as good as prose
_FLATTER = 0.3  # the power of the meters' shares, for a bold poet

FREE_POEM = 4  # the fewest lines that can show free verse
_NO_MATTER = 1e-5  # a chance that a confidence does not show
_DECISIVE = 0.997  # a first count that is this sure stands
_CLOSE_LOOK_LINES, _COMMON, _CONTENDERS = 12, 16, 3
_COMMON_ALONE = 24  # with no other line to go by, more meters must be tried
_ALSO_FITS = 2e-3
_FAINT = 1e-7  # a reading that is less likely is not followed
_NO_DOUBT = 0.01  # a line with this chance in a meter needs no closer look
_FITS_WELL = 1e-3  # a lone line's chance over all meters, by their priors
# In so few lines, a meter that each fits with this chance and no shortening is so much favoured.
_FEW_LINES, _PLAINLY, _PLAIN_FAVOUR = 4, 0.05, 1e4
_SEVERAL = 2  # shortenings


class Ballot(NamedTuple):
    fits: Floats  # by meter of the catalogue; 0 for the free ones
    letters: int


class Vote(NamedTuple):
    meter: Meter | None
    confidence: float


NO_METER = Vote(None, 0.0)


@cache
def _priors(lang: Lang, thresholds: Thresholds) -> Floats:
    shares = np.array([meter.share for meter in catalogue(lang)])
    flatter, bold = shares**_FLATTER, thresholds.bold_poets
    priors = (1 - bold) * shares / shares.sum() + bold * flatter / flatter.sum()
    is_rubai = ["rubai" in meter.rules for meter in catalogue(lang)]
    return np.where(is_rubai, thresholds.rubai * priors, priors)


@cache
def _with_none(lang: Lang, thresholds: Thresholds) -> Floats:
    return np.append(_priors(lang, thresholds), thresholds.no_meter)


@cache
def _free(lang: Lang) -> NDArray[np.bool_]:
    return np.array([meter.free for meter in catalogue(lang)])


@cache
def _in_company(lang: Lang) -> NDArray[np.bool_]:
    """The meters that are too short or too rare for one line to show them."""
    return np.array(["in-company" in meter.rules for meter in catalogue(lang)])


@cache
def _single(lang: Lang) -> NDArray[np.bool_]:
    """The meters that one line can show."""
    return ~(_free(lang) | _in_company(lang))


def blank_ballot(lang: Lang) -> Ballot:
    return Ballot(np.zeros(len(catalogue(lang))), 0)


def chance_in(ballot: Ballot, meter: Meter) -> float:
    """`meter` is one of the catalogue, and is not free."""
    return float(ballot.fits[catalogue(meter.lang).index(meter)])


def alternatives(ballot: Ballot, lang: Lang, chosen: Meter | None) -> tuple[Meter, ...]:
    """The other meters that the line fits, likeliest first."""
    meters = catalogue(lang)
    fitting = (ballot.fits >= _ALSO_FITS).nonzero()[0].tolist()
    others = [at for at in fitting if meters[at] is not chosen]
    others.sort(key=lambda at: -meters[at].share * ballot.fits[at])
    return tuple([meters[at] for at in others])


def decide(
    ballots: Sequence[Ballot],
    lang: Lang,
    thresholds: Thresholds,
    line_at: Callable[[int], Line],
    free_fits_at: Callable[[int], Floats],
    unfinished: Sequence[float],
) -> Vote:
    """No meter wins if prose is likelier. `unfinished` weighs each line as a beginning."""
    priors, with_none = _priors(lang, thresholds), _with_none(lang, thresholds)
    fits = np.array([ballot.fits for ballot in ballots])
    luck = [_LUCK * _LUCKIER ** max(_USUAL_LETTERS - ballot.letters, 0) for ballot in ballots]
    if len(ballots) == 1:
        fits *= _single(lang)
        luck[0] *= thresholds.lone_luck
    # The lines are tried as free verse only if it would matter that they all fitted.
    best_case = fits + _FREE_LINE * _free(lang) if len(ballots) >= FREE_POEM else fits
    evidence = _evidence(best_case, luck, priors, lang)
    odds = _count(evidence, with_none)
    if len(ballots) >= FREE_POEM and odds[:-1] @ _free(lang) > _NO_MATTER:
        fits += _FREE_LINE * np.array([free_fits_at(row) for row in range(len(ballots))])
        evidence = _evidence(fits, luck, priors, lang)
        odds = _count(evidence, with_none)
    if odds[:-1].max() < _DECISIVE or (len(ballots) == 1 and unfinished[0]):
        _look_closely(evidence, odds, priors, lang, line_at, unfinished)
        odds = _count(evidence, with_none)
    if LANGUAGES[lang].meter.prefers_no_shortening and len(ballots) <= _FEW_LINES:
        evidence[:, :-1] *= _favour_plain(fits, int(odds.argmax()), lang, line_at)
        odds = _count(evidence, with_none)
    winner, meters = int(odds.argmax()), catalogue(lang)
    if winner == len(meters):
        return NO_METER
    return Vote(meters[winner], round(float(odds[winner]), 4))


def _evidence(fits: Floats, luck: list[float], priors: Floats, lang: Lang) -> Floats:
    """[line, meter]: what it says for each, and last for none."""
    evidence = np.empty((len(fits), fits.shape[1] + 1))
    evidence[:, :-1] = fits + (_BROKEN if len(fits) > 1 else 1e-12)
    evidence[:, -1] = luck + _OWN_METER * (fits @ priors) if len(fits) > 1 else luck
    if len(fits) >= FREE_POEM:
        # Any short line is likely in free verse, so luck is no better an account of one.
        evidence[:, -1] = np.minimum(evidence[:, -1], _LUCKIEST)
        evidence[:, :-1] += _STRAY_LINE * np.minimum(luck, _LUCKIEST)[:, None] * _free(lang)
    return evidence


def likeliest_beginning(line: Line) -> Meter | None:
    """The common meter that these words most likely begin, where more is known to follow."""
    common = [meter for meter in catalogue(line.lang)[:_COMMON_ALONE] if not meter.free]
    odds = [meter.share * line.chance(automata.beginning(meter), _FAINT) for meter in common]
    return common[odds.index(max(odds))] if any(odds) else None


def _favour_plain(fits: Floats, leader: int, lang: Lang, line_at: Callable[[int], Line]) -> Floats:
    """By meter, what scales each line's evidence.

    Lines that fit a meter as they are said belong to it, and not to one that has to shorten several
    vowels in each, however common that is.
    """
    meters = catalogue(lang)
    rivals = (fits.min(0) >= _ALSO_FITS) & _fixed(lang)
    if leader == len(meters) or not rivals[leader] or rivals.sum() < 2:
        return np.ones(len(meters))
    lines = [line_at(row) for row in range(len(fits))]
    if any(line.shortenings(automata.exact(meters[leader])) < _SEVERAL for line in lines):
        return np.ones(len(meters))
    plain = rivals & (np.min([line.plain_fits() for line in lines], 0) >= _PLAINLY)
    return np.where(plain, _PLAIN_FAVOUR, 1.0)


@cache
def _fixed(lang: Lang) -> NDArray[np.bool_]:
    """The meters that count morae take many a line by luck."""
    return np.array([not (meter.free or meter.counts_morae) for meter in catalogue(lang)])


def _count(evidence: Floats, priors: Floats) -> Floats:
    """The chance of each meter, and last of none."""
    if len(evidence) == 1:
        odds = evidence[0] * priors
    else:
        scores = np.log(evidence).sum(0)
        odds = np.exp(scores - scores.max()) * priors
    return np.asarray(odds / odds.sum())


def _look_closely(
    evidence: Floats,
    odds: Floats,
    priors: Floats,
    lang: Lang,
    line_at: Callable[[int], Line],
    unfinished: Sequence[float],
) -> None:
    """Credit the likely meters with the lines that nearly fit them."""
    meters = catalogue(lang)
    contenders = set(np.argsort(-odds[:-1])[:_CONTENDERS].tolist())
    # A near miss of a common meter can only outweigh lines that fit nothing common well.
    if len(evidence) > 1 or (evidence[0, :-1] @ priors) < _FITS_WELL + unfinished[0]:
        contenders.update(range(_COMMON if len(evidence) > 1 else _COMMON_ALONE))
    for row in range(min(len(evidence), _CLOSE_LOOK_LINES)):
        line = line_at(row)
        if len(evidence) < FREE_POEM:
            evidence[row, :-1] += _MISREAD * line.open_fits() * _single(lang)
        for at in contenders:
            if evidence[row, at] > _NO_DOUBT or meters[at].free:
                continue
            near = _NEAR * line.chance(automata.faulty(meters[at]), _FAINT)
            if unfinished[row]:
                near += unfinished[row] * line.chance(automata.beginning(meters[at]), _FAINT)
            evidence[row, at] += near
