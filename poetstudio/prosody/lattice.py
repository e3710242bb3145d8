"""All the readings of a line as a lattice of syllable weights, and its product with an automaton.

These are the scanner's inner loops, compiled by numba. A syllable's weight is known only when the
next vowel arrives, so that is when a path emits it.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from poetstudio.prosody.readings import READINGS, Role

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Function = TypeVar("Function", bound=Callable[..., Any])

# What an arc emits, as bits, so that an automaton's edge can accept several.
# An overlong syllable is LONG and then TAIL. A line's last syllable is one of the three ENDs.
SHORT, LONG, TAIL, END_SHORT, END_LONG, END_OVERLONG = 1, 2, 4, 8, 16, 32
END = END_SHORT | END_LONG | END_OVERLONG

# The sounds since the last vowel. HEAVY is VC or vCC, OVER has one consonant more, and FULL two.
START, ONSET, OPEN_SHORT, OPEN_LONG, CLOSED_SHORT, HEAVY, OVER, FULL = range(STATES := 8)
_AFTER_CONSONANT = {
    START: ONSET,
    OPEN_SHORT: CLOSED_SHORT,
    OPEN_LONG: HEAVY,
    CLOSED_SHORT: HEAVY,
    HEAVY: OVER,
    OVER: FULL,
}
_AT_VOWEL = {
    ONSET: [],
    CLOSED_SHORT: [SHORT],
    HEAVY: [LONG],
    OVER: [LONG, TAIL],
    FULL: [LONG, TAIL],
}
AT_END = np.array([0, 0, END_SHORT, END_LONG, END_LONG, END_OVERLONG, END_OVERLONG, END_OVERLONG])
# The network scores each reading after a vowel, after one consonant, and after more.
CONTEXTS = 3
_CONTEXT = np.array([0, 1, 0, 0, 1, 2, 2, 2])
_MOST_EMITTED = 3
_NEGLIGIBLE = 1e-11

# Columns of `Lattice.arcs`, `Graph.edges` and `Product.links`.
SOURCE, TARGET, SYMBOL, LETTER, READING, CONTEXT = range(6)
ARC, EDGE = 2, 3


def compiled(function: Function) -> Function:
    try:
        return cast(Function, njit(cache=True, nogil=True)(function))
    except RuntimeError:  # numba has no folder to write in, so it must compile at every start
        return cast(Function, njit(nogil=True)(function))


class Syllabary(NamedTuple):
    """By state and reading: the next state or -1, and the symbols emitted, padded with 0."""

    step: Ints
    emits: Ints


class Lattice(NamedTuple):
    """Arcs in order of their targets. The last target is the end of the line.

    An arc's chance is conditional on its source, so a path's chance never grows.
    """

    arcs: Ints
    chances: Floats


class Graph(NamedTuple):
    """An automaton as arrays. State 0 is the start; `first` indexes the edges by source."""

    first: Ints
    edges: Ints
    weights: Floats


class Product(NamedTuple):
    """The pairs of a lattice node and an automaton state that a line reaches."""

    states: Ints
    mass: Floats  # of all paths to each pair
    first_end: int  # pairs from here on are at the end of the line
    links: Ints
    weights: Floats


@cache
def syllabary(nasal_after_short: bool) -> Syllabary:
    step = np.full((STATES, len(READINGS)), -1)
    emits = np.zeros((STATES, len(READINGS), _MOST_EMITTED + 1), dtype=np.int64)
    nasal_states = (OPEN_SHORT, OPEN_LONG) if nasal_after_short else (OPEN_LONG,)
    for start in range(STATES):
        for index, reading in enumerate(READINGS):
            state, symbols = start, []
            for _, role in reading.parts:
                if role is Role.CONSONANT:
                    state = _AFTER_CONSONANT.get(state, -1)
                elif role in (Role.SHORT, Role.LONG) and state in _AT_VOWEL:
                    symbols += _AT_VOWEL[state]
                    state = OPEN_SHORT if role is Role.SHORT else OPEN_LONG
                elif role is Role.STRETCH and state == OPEN_SHORT:
                    state = OPEN_LONG
                elif not (
                    (role is Role.NASAL and state in nasal_states)
                    or (role is Role.UNCOUNTED and state in _AT_VOWEL)
                ):
                    state = -1
            step[start, index] = state
            emits[start, index, : len(symbols)] = symbols
    return Syllabary(step, emits)


def build(scores: NDArray[np.float32], allowed: Ints, rules: Syllabary) -> Lattice:
    """The lattice for `scores[letter, context, reading]`; empty if no reading has syllables."""
    return Lattice(*_build(np.ascontiguousarray(scores), np.ascontiguousarray(allowed), *rules))


@compiled
def _condition(scores: NDArray[np.float32], allowed: Ints, step: Ints) -> tuple[Ints, Ints, Floats]:
    """Each letter's possible moves, with their chances given the state and the whole line."""
    letters, _, readings = scores.shape
    choices, counts = np.empty((letters, readings), np.int64), np.empty(letters, np.int64)
    moves = np.empty((letters, STATES, readings))
    ahead = (AT_END > 0) * 1.0
    here = np.empty(STATES)
    odds = np.empty(CONTEXTS)
    for letter in range(letters - 1, -1, -1):
        count = 0
        top = -np.inf
        for reading in range(readings):
            if allowed[letter] >> reading & 1:
                choices[letter, count] = reading
                top = max(top, scores[letter, 1, reading])
                count += 1
        counts[letter] = count
        here[:] = 0.0
        for choice in range(count):
            reading = choices[letter, choice]
            for context in range(CONTEXTS):
                odds[context] = np.exp(np.float64(scores[letter, context, reading] - top))
            for state in range(STATES):
                target = step[state, reading]
                mass = odds[_CONTEXT[state]] * ahead[target] if target >= 0 else 0.0
                moves[letter, state, choice] = mass
                here[state] += mass
        total = here.sum() + 1e-300
        for state in range(STATES):
            for choice in range(count):
                moves[letter, state, choice] /= here[state] + 1e-300
            ahead[state] = here[state] / total
    return choices, counts, moves


@compiled
def _put(rows: Ints, at: int, values: tuple[int, ...]) -> None:
    for column, value in enumerate(values):
        rows[at, column] = value


@compiled
def _build(
    scores: NDArray[np.float32], allowed: Ints, step: Ints, emits: Ints
) -> tuple[Ints, Floats]:
    choices, counts, moves = _condition(scores, allowed, step)
    letters, _, readings = scores.shape
    room = STATES + STATES * _MOST_EMITTED * counts.sum()
    arcs, chances = np.empty((room, 6), np.int32), np.empty(room)
    held, held_chances = np.empty((STATES * readings, 6), np.int32), np.empty(STATES * readings)
    node = np.zeros(STATES, np.int64)
    reach, next_reach = np.zeros(STATES), np.zeros(STATES)
    reach[START] = 1.0
    count, nodes = 0, 1
    for letter in range(letters):
        waiting = 0
        next_reach[:] = 0.0
        for state in range(STATES):
            for choice in range(counts[letter]):
                reading, chance = choices[letter, choice], moves[letter, state, choice]
                if reach[state] * chance < _NEGLIGIBLE:
                    continue
                target = step[state, reading]
                next_reach[target] += reach[state] * chance
                # An arc emits one symbol at most, so a reading that emits more is a chain.
                source, emitted = node[state], 0
                while emits[state, reading, emitted + 1]:
                    _put(
                        arcs, count, (source, nodes, emits[state, reading, emitted], letter, -1, 0)
                    )
                    chances[count] = chance
                    source, chance, emitted = nodes, 1.0, emitted + 1
                    count, nodes = count + 1, nodes + 1
                symbol = emits[state, reading, emitted]
                _put(held, waiting, (source, target, symbol, letter, reading, _CONTEXT[state]))
                held_chances[waiting] = chance
                waiting += 1
        for state in range(STATES):
            reach[state], node[state] = next_reach[state], nodes
            for at in range(waiting):
                if held[at, TARGET] == state:
                    for column in range(6):
                        arcs[count, column] = held[at, column]
                    arcs[count, TARGET], chances[count] = nodes, held_chances[at]
                    count += 1
            nodes += 1 if reach[state] > 0 else 0
    for state in range(STATES):
        if reach[state] > 0 and AT_END[state]:
            _put(arcs, count, (node[state], nodes, AT_END[state], letters, -1, 0))
            chances[count] = 1.0
            count += 1
    return arcs[:count].copy(), chances[:count].copy()


def compose(lattice: Lattice, graph: Graph, floor: float) -> Product:
    """Follow every path that the automaton accepts, until its chance falls below `floor`."""
    (arcs, chances), room = lattice, 8192
    while True:
        product = Product(*_compose(arcs, chances, *graph, floor, room))
        if product.first_end >= 0:
            return product
        room *= 8


@compiled
def _compose(
    arcs: Ints,
    chances: Floats,
    first: Ints,
    edges: Ints,
    edge_weights: Floats,
    floor: float,
    room: int,
) -> tuple[Ints, Floats, int, Ints, Floats]:
    states, mass = np.empty(room + 1, np.int64), np.empty(room + 1)
    links, weights = np.empty((room, 4), np.int64), np.empty(room)
    # The pairs of a lattice node lie together, from starts[node] to starts[node + 1].
    starts = np.zeros(len(arcs) + 2, np.int64)
    # A state's pair at the current node. Stale entries fail a test below, so none are cleared.
    slots = np.empty(len(first), np.int64)
    states[0], mass[0] = 0, 1.0
    pairs, count, node = 1, 0, 0
    for arc in range(len(arcs)):
        if arcs[arc, TARGET] != node:
            node = arcs[arc, TARGET]
            starts[node] = pairs
        source, symbol = arcs[arc, SOURCE], arcs[arc, SYMBOL]
        for pair in range(starts[source], starts[source + 1]):
            if mass[pair] * chances[arc] < floor:
                continue
            state = states[pair]
            low, high = (first[state], first[state + 1]) if symbol else (-1, 0)
            for edge in range(low, high):
                target, weight = state, chances[arc]
                if symbol:
                    target, weight = edges[edge, TARGET], weight * edge_weights[edge]
                    if not edges[edge, SYMBOL] & symbol or mass[pair] * weight < floor:
                        continue
                if count == room:
                    return states, mass, -1, links, weights
                slot = slots[target]
                if not (starts[node] <= slot < pairs and states[slot] == target):
                    slot = slots[target] = pairs
                    states[slot], mass[slot] = target, 0.0
                    pairs += 1
                mass[slot] += mass[pair] * weight
                _put(links, count, (pair, slot, arc, edge))
                weights[count] = weight
                count += 1
    first_end = starts[node] if len(arcs) else pairs
    return states[:pairs], mass[:pairs], first_end, links[:count], weights[:count]


def best_path(product: Product, endings: Floats) -> tuple[Ints, int]:
    """The links of the likeliest path, and its last state. `endings` weighs each state."""
    path, last = _best_path(*product, endings)
    return path, int(last)


@compiled
def _best_path(
    states: Ints, mass: Floats, first_end: int, links: Ints, weights: Floats, endings: Floats
) -> tuple[Ints, int]:
    best, came_by = np.zeros(len(mass)), np.zeros(len(mass), np.int64)
    best[0] = 1.0
    for link in range(len(links)):
        chance = best[links[link, SOURCE]] * weights[link]
        if chance > best[links[link, TARGET]]:
            best[links[link, TARGET]], came_by[links[link, TARGET]] = chance, link
    last, top = 0, 0.0
    for pair in range(first_end, len(mass)):
        if best[pair] * endings[states[pair]] > top:
            last, top = pair, best[pair] * endings[states[pair]]
    length, pair = 0, last
    while pair:
        length, pair = length + 1, links[came_by[pair], SOURCE]
    path, pair = np.empty((length, 4), np.int64), last
    for at in range(length - 1, -1, -1):
        for column in range(4):
            path[at, column] = links[came_by[pair], column]
        pair = path[at, SOURCE]
    return path, states[last]
