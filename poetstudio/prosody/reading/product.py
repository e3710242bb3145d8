"""The paths through a lattice that an automaton accepts. These loops are compiled by numba."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.reading.lattice import (
    ANY_SYMBOL,
    LETTER,
    READING,
    SOURCE,
    SYMBOL,
    TARGET,
    WAY,
    Floats,
    Ints,
    Lattice,
    compiled,
)

# `Product.links` has a SOURCE, a TARGET, and then these.
ARC, MOVE = 2, 3
NO_FLOOR = 1e-290

# An arc emits nothing, or one of the symbols. `_CASE` numbers those cases.
_CASES = 1 + ANY_SYMBOL.bit_length()
_CASE = np.array([symbol.bit_length() for symbol in range(ANY_SYMBOL + 1)])
_FIRST_ROOM = 4096  # links


class Graph(NamedTuple):
    """An automaton's moves, which `first` indexes by state and case. State 0 is the start."""

    first: Ints
    targets: Ints
    weights: Floats
    edges: Ints  # which of the automaton's edges each move takes; -1 for staying


class Product(NamedTuple):
    """The pairs of a lattice node and an automaton state that a line reaches."""

    states: Ints
    mass: Floats  # of all paths to each pair
    first_end: int  # pairs from here on are at the end of the line
    links: Ints
    weights: Floats


class Tally(NamedTuple):
    """A path that ends in a state adds `weights[state, k]` of its chance to `sums[state, k]`."""

    sums: Ints
    weights: Floats
    size: int  # how many sums there are


class BestPath(NamedTuple):
    chance: float  # of all the paths that end well, not only of this one
    readings: NDArray[np.uint8]  # for each letter
    lanes: NDArray[np.uint8]
    steps: Ints  # each symbol emitted, and the edge that took it
    last_state: int
    least_likely: int  # the letter whose reading is the most surprising


def graph_of(size: int, edges: Ints, weights: Floats) -> Graph:
    """Each row of `edges` has a SOURCE, a TARGET, and the symbols that it accepts."""
    taken, bits = np.nonzero(edges[:, SYMBOL, None] >> np.arange(_CASES - 1) & 1)
    states = np.arange(size)
    keys = np.append(edges[taken, SOURCE] * _CASES + bits + 1, states * _CASES)
    order = keys.argsort(kind="stable")
    return Graph(
        np.searchsorted(keys[order], np.arange(size * _CASES + 1)).astype(np.int32),
        np.append(edges[taken, TARGET], states)[order].astype(np.int32),
        np.append(weights[taken], np.ones(size))[order],
        np.append(taken, np.full(size, -1))[order].astype(np.int32),
    )


ACCEPTS_ALL = graph_of(1, np.array([[0, 0, ANY_SYMBOL]]), np.ones(1))


def compose(lattice: Lattice, graph: Graph, floor: float) -> Product:
    """Follow every path that the automaton accepts, until its chance falls below `floor`."""
    first, targets, weights, _ = graph
    return Product(*_compose(*lattice, first, targets, weights, floor, True))


def totals(lattice: Lattice, graph: Graph, floor: float, tally: Tally) -> Floats:
    """The chances of the paths that end well, in the tally's sums."""
    (arcs, chances), (first, targets, weights, _) = lattice, graph
    return _totals(arcs, chances, first, targets, weights, floor, *tally)


def best_path(lattice: Lattice, graph: Graph, floor: float, endings: Floats) -> BestPath:
    """`endings` weighs each state. With no chance, the path is empty."""
    return BestPath._make(_best_path(lattice.arcs, lattice.chances, *graph, floor, endings))


@compiled
def _compose(
    arcs: Ints,
    chances: Floats,
    first: Ints,
    targets: Ints,
    move_weights: Floats,
    floor: float,
    linked: bool,
) -> tuple[Ints, Floats, int, Ints, Floats]:
    """Unless it is `linked`, the product has only its pairs."""
    room = _FIRST_ROOM
    while True:
        states, mass = np.empty(room + 1, np.int32), np.empty(room + 1)
        links, weights = np.empty((room * linked, 4), np.int32), np.empty(room * linked)
        first_end, pairs, count = _fill(
            arcs, chances, first, targets, move_weights, floor, states, mass, links, weights
        )
        if first_end >= 0:
            return states[:pairs], mass[:pairs], first_end, links[:count], weights[:count]
        room *= 8


@compiled
def _fill(
    arcs: Ints,
    chances: Floats,
    first: Ints,
    targets: Ints,
    move_weights: Floats,
    floor: float,
    states: Ints,
    mass: Floats,
    links: Ints,
    weights: Floats,
) -> tuple[int, int, int]:
    """The first pair at the end, or -1 if room runs out; and the counts of pairs and links."""
    # The pairs of a lattice node lie together, from starts[node] to starts[node + 1].
    starts = np.zeros(len(arcs) + 2, np.int64)
    slots = np.zeros(len(first) // _CASES, np.int32)  # each state's latest pair
    states[0], mass[0] = 0, 1.0
    pairs, count, node, start, room = 1, 0, 0, 0, len(mass) - 1
    for arc in range(len(arcs)):
        if arcs[arc, TARGET] != node:
            node = arcs[arc, TARGET]
            start = starts[node] = pairs
        source, case, chance = arcs[arc, SOURCE], _CASE[arcs[arc, SYMBOL]], chances[arc]
        for pair in range(starts[source], starts[source + 1]):
            reach = mass[pair]
            if reach * chance < floor:
                continue
            key = states[pair] * _CASES + case
            for move in range(first[key], first[key + 1]):
                target, weight = targets[move], chance * move_weights[move]
                if reach * weight < floor:
                    continue
                if count == room:
                    return -1, pairs, count
                slot = slots[target]
                if slot < start:
                    slot = slots[target] = pairs
                    states[slot], mass[slot] = target, 0.0
                    pairs += 1
                mass[slot] += reach * weight
                if len(weights):
                    links[count, SOURCE], links[count, TARGET] = pair, slot
                    links[count, ARC], links[count, MOVE] = arc, move
                    weights[count] = weight
                count += 1
    return start if len(arcs) else pairs, pairs, count


@compiled
def _totals(
    arcs: Ints,
    chances: Floats,
    first: Ints,
    targets: Ints,
    move_weights: Floats,
    floor: float,
    sums: Ints,
    endings: Floats,
    size: int,
) -> Floats:
    states, mass, end, _, _ = _compose(arcs, chances, first, targets, move_weights, floor, False)
    return summed(states[end:], mass[end:], sums, endings, size)


@compiled
def summed(states: Ints, mass: Floats, sums: Ints, endings: Floats, size: int) -> Floats:
    """As `totals`, from the pairs at the end of a line."""
    found = np.zeros(size)
    for pair, state in enumerate(states):
        for at in range(sums.shape[1]):
            found[sums[state, at]] += endings[state, at] * mass[pair]
    return found


@compiled
def _best_path(
    arcs: Ints,
    chances: Floats,
    first: Ints,
    targets: Ints,
    move_weights: Floats,
    edges: Ints,
    floor: float,
    endings: Floats,
) -> tuple[float, NDArray[np.uint8], NDArray[np.uint8], Ints, int, int]:
    states, mass, first_end, links, weights = _compose(
        arcs, chances, first, targets, move_weights, floor, True
    )
    best, came_by = np.zeros(len(mass)), np.zeros(len(mass), np.int64)
    best[0] = 1.0
    for link in range(len(links)):
        chance = best[links[link, SOURCE]] * weights[link]
        if chance > best[links[link, TARGET]]:
            best[links[link, TARGET]], came_by[links[link, TARGET]] = chance, link
    last, top, total = 0, 0.0, 0.0
    for pair in range(first_end, len(mass)):
        total += mass[pair] * endings[states[pair]]
        if best[pair] * endings[states[pair]] > top:
            last, top = pair, best[pair] * endings[states[pair]]
    letters = arcs[-1, LETTER] if last else 0
    readings, lanes = np.empty(letters, np.uint8), np.empty(letters, np.uint8)
    steps, step = np.empty((len(arcs), 2), np.int32), len(arcs)  # filled from its end
    pair, least_likely, least = last, 0, np.inf
    while pair:
        link = came_by[pair]
        arc, pair = links[link, ARC], links[link, SOURCE]
        letter = arcs[arc, LETTER]
        if arcs[arc, READING] >= 0:
            readings[letter], lanes[letter] = arcs[arc, READING], arcs[arc, WAY]
        if arcs[arc, SYMBOL]:
            step -= 1
            steps[step, 0], steps[step, 1] = arcs[arc, SYMBOL], edges[links[link, MOVE]]
        if chances[arc] <= least:
            least_likely, least = letter, chances[arc]
    return total, readings, lanes, steps[step:], states[last], least_likely
