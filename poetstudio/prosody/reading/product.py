"""The paths through a lattice that an automaton accepts. These loops are compiled by numba."""

from typing import NamedTuple

import numpy as np

from poetstudio.prosody.reading.lattice import (
    ANY_SYMBOL,
    SOURCE,
    SYMBOL,
    TARGET,
    Floats,
    Ints,
    Lattice,
    compiled,
    put_row,
)

# `Graph.edges` begins with the columns of `Lattice.arcs`. `Product.links` has a SOURCE, a TARGET,
# and then these.
ARC, EDGE = 2, 3
NO_FLOOR = 1e-290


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


_ACCEPTS_ALL = Graph(np.array([0, 1]), np.array([[0, 0, ANY_SYMBOL]]), np.ones(1))


def likeliest_arcs(lattice: Lattice) -> Ints:
    """Those of its best path, with no meter to suit."""
    product = compose(lattice, _ACCEPTS_ALL, NO_FLOOR)
    links, _ = best_path(product, np.ones(1))
    return np.asarray(lattice.arcs[links[:, ARC]])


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
                put_row(links, count, (pair, slot, arc, edge))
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
