"""What a line teaches the network: the gradient of its loss with respect to the letters' scores.

A sound line raises the chance of all readings in its meter that the dictionary and its labels
allow, and lowers that of rival meters. A damaged line lowers the chance of fitting at all.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.fitting.automata import Automaton
from poetstudio.prosody.letter_readings import READINGS
from poetstudio.prosody.meters import catalogue
from poetstudio.prosody.reading import lattice
from poetstudio.prosody.reading.lattice import (
    CONTEXT,
    LETTER,
    READING,
    SOURCE,
    TARGET,
    Floats,
    Ints,
    Lattice,
    compiled,
)
from poetstudio.prosody.reading.product import ARC, Product, compose
from poetstudio.prosody.reading.spelling import POSSIBLE
from poetstudio.script.letters import Lang
from poetstudio.trainers.scanner.examples import Example, Labels

Scores = NDArray[np.float32]

_HINT_COSTS = np.array([3.0, 8.0], dtype=np.float32)  # of leaving each mask of `Labels.hints`
_BITS = np.arange(len(READINGS))
_FLOOR, _RIVALS_FLOOR = 1e-14, 1e-8
# A line that fits its meter worse than this is taken for a copyist's or a labeller's error.
_DOUBTFUL = math.exp(-13)
_DAMAGE_MARGIN = math.exp(-8)
_RIVALS_WEIGHT = 2.0


class Lesson(NamedTuple):
    fit: float  # the chance of the line's own meter
    named: bool  # whether that meter ranks first


@compiled
def _count(
    states: Ints,
    mass: Floats,
    first_end: int,
    links: Ints,
    weights: Floats,
    arcs: Ints,
    ends: Floats,
    counts: Scores,
) -> None:
    """Add each reading's share of the paths, with those to the last pairs weighed by `ends`."""
    ahead = np.zeros(len(mass))
    ahead[first_end:] = ends
    for link in range(len(links) - 1, -1, -1):
        flow = weights[link] * ahead[links[link, TARGET]]
        if flow != 0:
            source, arc = links[link, SOURCE], links[link, ARC]
            ahead[source] += flow
            if arcs[arc, READING] >= 0:
                counts[arcs[arc, LETTER], arcs[arc, CONTEXT], arcs[arc, READING]] += (
                    mass[source] * flow
                )


def _expected(readings: Lattice, automaton: Automaton, like: Scores) -> tuple[float, Scores]:
    """The chance that the automaton accepts the line, and how often it then uses each reading."""
    product = compose(readings, automaton.graph, _FLOOR)
    chance, counts = automaton.accepted(product), np.zeros_like(like)
    if chance:
        ends = automaton.endings[product.states[product.first_end :]] / chance
        _count(*product, readings.arcs, ends, counts)
    return chance, counts


@cache
def _priors(lang: Lang) -> Floats:
    # Flatter than the catalogue's, as lines are sampled.
    shares = np.array([0 if m.free else m.share**0.7 for m in catalogue(lang)])
    return np.asarray(shares / shares.sum())


def _against_rivals(readings: Lattice, lang: Lang, own: int, fit: float, gradient: Scores) -> bool:
    ranking = automata.ranking(lang)
    product: Product = compose(readings, ranking.graph, max(1e-4 * fit, _RIVALS_FLOOR))
    joint = ranking.fits(product) * _priors(lang)
    total = joint.sum()
    # Where the label has next to no chance, it is more likely wrong than the network.
    if 1e-3 * total < joint[own] < 0.999 * total:
        slopes = _priors(lang) / total
        slopes[own] -= _priors(lang)[own] / joint[own]
        states = product.states[product.first_end :]
        ends = (ranking.tally.weights[states] * slopes[ranking.tally.sums[states]]).sum(1)
        _count(*product, readings.arcs, _RIVALS_WEIGHT * ends, gradient)
    return bool(total and joint.argmax() == own)


def teach(
    example: Example,
    labels: Labels,
    lang: Lang,
    scores: Scores,
    gradient: Scores,
    posterior: Scores,
    warm: bool,
) -> Lesson:
    """Fill `gradient`, and `posterior` with the readings that the labels leave.

    Until the network is `warm`, every line fits badly and every meter is a rival.
    """
    rules = lattice.syllabary(lang)
    plain = lattice.build(scores, lattice.one_way(labels.table[:, POSSIBLE]), rules)
    known = lattice.build(scores, labels.options, rules)  # what the scanner will choose among
    own = automata.exact(example.meter) if example.meter else automata.anything()
    if example.damaged:
        fit, fitted = _expected(known, own, scores)
        if fit > _DAMAGE_MARGIN / 100:
            _, believed = _expected(known, automata.anything(), scores)
            gradient += (fitted - believed) * (fit / (fit + _DAMAGE_MARGIN))
        return Lesson(fit, False)
    _, believed = _expected(plain, automata.anything(), scores)
    outside = ~labels.hints[:, :, None] >> _BITS & 1
    costs = (outside * _HINT_COSTS[:, None]).sum(1, dtype=np.float32)
    hinted = lattice.build(scores - costs[:, None], labels.options, rules)
    fit, fitted = _expected(hinted, own, scores)
    if not fit:
        return Lesson(0, False)
    posterior += fitted
    gradient += (believed - fitted) * (fit / (fit + _DOUBTFUL) if warm else 1)
    if not (warm and example.meter in catalogue(lang)):
        return Lesson(fit, False)
    place = catalogue(lang).index(example.meter)
    return Lesson(fit, _against_rivals(known, lang, place, fit, gradient))
