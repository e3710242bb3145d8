import math
from collections import defaultdict
from itertools import product

import numpy as np
import pytest

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.letter_readings import READINGS
from poetstudio.prosody.meters import find_meter
from poetstudio.prosody.reading import lattice
from poetstudio.prosody.reading.lattice import (
    ASSURED,
    AT_END,
    CLOSED_SHORT,
    CONTEXTS,
    FROM_LANE,
    MASK,
    MILLION,
    NEW_LETTER,
    ONSET,
    OPEN_LONG,
    OPEN_SHORT,
    PRIOR,
    START,
    TO_LANE,
    compiled,
)
from poetstudio.prosody.reading.product import compose
from poetstudio.prosody.reading.spelling import spell


def test_a_function_is_compiled_even_where_it_cannot_be_cached():
    # numba finds no place for a function with no file, as it finds none in a read-only home.
    assert compiled(eval("lambda x: x + 1"))(1) == 2


def every_reading(options, scores, step, emits):
    """By brute force: the symbols of each way of reading the letters, and its odds."""
    rows = np.split(options, np.flatnonzero(options[:, NEW_LETTER])[1:])
    choices = [
        [(row, at) for row in own for at in range(len(READINGS)) if row[MASK] >> at & 1]
        for own in rows
    ]
    for path in product(*choices):
        state, lane, symbols, odds = START, 0, [], 1.0
        for letter, (row, reading) in enumerate(path):
            if row[FROM_LANE] != lane or step[state, reading] < 0:
                break
            context = {START: 0, OPEN_SHORT: 0, OPEN_LONG: 0, ONSET: 1, CLOSED_SHORT: 1}.get(
                state, 2
            )
            odds *= math.exp(scores[letter, context, reading]) * (row[PRIOR] / MILLION or 1)
            symbols += filter(None, emits[state, reading])
            state, lane = step[state, reading], row[TO_LANE]
        else:
            if AT_END[state]:
                yield [*symbols, AT_END[state]], odds


def accepted(automaton, symbols):
    weights = {0: 1.0}
    for symbol in symbols:
        onward = defaultdict(float)
        for edge in automaton.edges:
            if edge.accepts & symbol and edge.source in weights:
                onward[edge.target] += weights[edge.source] * edge.weight
        weights = onward
    return sum(weight * automaton.finals.get(state, 0) for state, weight in weights.items())


@pytest.mark.parametrize("text", ["بود دل", "شکر و گل", "در آن", "سر تو", "برد او را"])
@pytest.mark.parametrize("kind", [automata.beginning, automata.faulty])
def test_the_lattice_agrees_with_brute_force(scanner, text, kind):
    ways = scanner.pronouncer("fa").ways(spell(text, "fa"))
    options = np.concatenate([each.options for each in ways])
    options[:, ASSURED] = 0
    shape = options[:, NEW_LETTER].sum(), CONTEXTS, len(READINGS)
    scores = np.random.default_rng(0).normal(size=shape).astype(np.float32)
    rules = lattice.syllabary("fa")
    readings = list(every_reading(options, scores, *rules))
    assert len(readings) > 1
    for meter in ("23", "7"):
        automaton = kind(find_meter("fa", meter))
        wanted = sum(odds * accepted(automaton, symbols) for symbols, odds in readings)
        found = compose(lattice.build(scores, options, rules), automaton.graph, 1e-200)
        assert automaton.accepted(found) == pytest.approx(
            wanted / sum(o for _, o in readings), 1e-4
        )
