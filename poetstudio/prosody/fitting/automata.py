"""Meters as automata over syllable weights, whose licences and faults are named, weighted edges."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.meters import Meter, catalogue, strict_meter
from poetstudio.prosody.reading.lattice import (
    ANY_SHORT,
    ANY_SYMBOL,
    END,
    END_LONG,
    END_OVERLONG,
    END_SHORT,
    END_SLIGHT,
    LONG,
    SLIGHT,
    TAIL,
    Floats,
)
from poetstudio.prosody.reading.product import Graph, Product, Tally, graph_of, summed
from poetstudio.script.letters import Lang

# In a licence's pattern, "x" is a short that is not counted: a lone letter, or a slight syllable.
_ACCEPTS = {"u": ANY_SHORT, "-": LONG | END, "x": TAIL | SLIGHT | END_SLIGHT}

# How readily poets take each licence, beside the base form's 1.
_TASKIN_AT_END, _TASKIN_IN_RUBAI, _TASKIN, _TASKIN_AT_START = 0.7, 0.8, 0.02, 0.004
_QALB, _EXTRA_SHORT, _SYNCOPATION, _RUN_ON = 0.03, 0.5, 0.08, 0.005
_FREE_TASKIN, _STOP_ON_A_SHORT, _NEW_LINE, _THREE_MORAE = 0.15, 0.1, 0.01, 0.3
_SPLIT, _LENIENT = 0.6, 0.1  # a meter of morae accepts so many lines that each says less for it
# The cost of a fault, and of each further syllable in a run of missing or extra ones.
_WRONG_WEIGHT, _MIRRORED, _GAP, _GAP_GROWS = 2e-3, 2e-3, 2e-3, 0.3
_END_GAP_GROWS = 0.45  # where a long gap could be anywhere, the end is the likeliest place
_EXTRA_AT_END = 6e-3
_RAREST_VARIANT = 1e-6


class Edge(NamedTuple):
    source: int
    target: int
    accepts: int
    weight: float
    counts: str = ""  # what the meter has here: "u", "-", "-u", or nothing
    position: int = 0  # in the base pattern
    licence: str = ""
    fault: str = ""
    skipped: str = ""  # the beats that are missing before this edge


@dataclass(eq=False)
class Automaton:
    """States up to the pattern's length are its positions. State 0 is the start."""

    size: int
    edges: list[Edge] = field(default_factory=list)
    finals: dict[int, float] = field(default_factory=dict)
    unfilled: dict[int, str] = field(default_factory=dict)  # what the meter wants after a final

    def new_state(self) -> int:
        self.size += 1
        return self.size - 1

    def add(self, start: int, end: int, beats: str, weight: float = 1, licence: str = "") -> None:
        """Let `beats` stand for the positions from `start` to `end`."""
        source = start
        for at, beat in enumerate(beats):
            last = at == len(beats) - 1
            target = end if last else self.new_state()
            position = min(start + at, end - 1) if end > start else start
            counts = beat if beat in "u-" else ""
            self.edges.append(
                Edge(
                    source, target, _ACCEPTS[beat], 1 if at else weight, counts, position,
                    licence if last else "",
                )
            )  # fmt: skip
            source = target

    @cached_property
    def graph(self) -> Graph:
        edges = np.array([edge[:3] for edge in self.edges], dtype=np.int64)
        return graph_of(self.size, edges, np.array([edge.weight for edge in self.edges], float))

    @cached_property
    def endings(self) -> Floats:
        endings = np.zeros(self.size)
        endings[list(self.finals)] = list(self.finals.values())
        return endings

    @cached_property
    def tally(self) -> Tally:
        """Its one sum is the chance of all the paths that end well."""
        return Tally(np.zeros((self.size, 1), np.int64), self.endings[:, None].copy(), 1)

    def accepted(self, product: Product) -> float:
        """The chance of all the paths that end well."""
        end = product.first_end
        return float(product.mass[end:] @ self.endings[product.states[end:]])

    def leaving(self) -> dict[int, list[Edge]]:
        edges = defaultdict(list)
        for edge in self.edges:
            edges[edge.source].append(edge)
        return edges


@cache
def exact(meter: Meter) -> Automaton:
    """Accepts the meter's base form and its licensed variants."""
    pattern, rules = meter.pattern, meter.rules
    length = len(pattern)
    automaton = Automaton(length + 1, finals={length: 1})
    for at, beat in enumerate(pattern):
        automaton.add(at, at + 1, beat)
    halves = [0, length // 2] if "caesura" in rules else [0]
    if meter.foot_patterns[0] == "uu--":
        for at in halves:
            automaton.add(at, at + 1, "-", licence="first-foot")
    if "short-opening" in rules:
        for at in halves:
            automaton.add(at, at + 1, "u", licence="first-foot-short")
    if "rubai" in rules:
        automaton.add(5, 7, "u-", licence="rubai-swap")
    if "caesura" in rules:
        automaton.add(length // 2 - 1, length // 2, "-x", _EXTRA_SHORT, "caesura")
    if LANGUAGES[meter.lang].meter.extra_short and "free" not in rules:
        automaton.add(length - 1, length, "-x", _EXTRA_SHORT, "extra-short")
    _add_taskin(automaton, meter)
    if "qalb" in rules:
        _add_qalb(automaton, meter)
    if rules & {"hindi", "zamzama"}:
        _add_splits(automaton, meter)
    if "morae" in rules:
        _add_morae(automaton, meter)
    if "mahiya" in rules and "strict" not in rules:
        automaton.edges.append(Edge(0, 2, LONG, 1, "-", 1, "short-middle"))
    if "free" in rules:
        _repeat(automaton, meter)
    return automaton


def _add_taskin(automaton: Automaton, meter: Meter) -> None:
    pattern = meter.pattern
    for at in range(len(pattern) - 1):
        if pattern[at : at + 2] != "uu":
            continue
        if "rubai" in meter.rules or "taskin" in meter.rules:
            automaton.add(at, at + 2, "-", _TASKIN_IN_RUBAI, "taskin")
        elif meter.free:
            automaton.add(at, at + 2, "-", _FREE_TASKIN, "taskin")
        elif at + 3 in (len(pattern), len(pattern) / 2 if "caesura" in meter.rules else 0):
            automaton.add(at, at + 2, "-", _TASKIN_AT_END, "taskin")
        elif LANGUAGES[meter.lang].meter.taskin_anywhere:
            automaton.add(at, at + 2, "-", _TASKIN if at else _TASKIN_AT_START, "rare-taskin")


def _add_qalb(automaton: Automaton, meter: Meter) -> None:
    at = 0
    for foot in meter.foot_patterns:
        if foot in ("-uu-", "u-u-"):
            automaton.add(at, at + 2, foot[1] + foot[0], _QALB, "qalb")
        at += len(foot)


def _add_splits(automaton: Automaton, meter: Meter) -> None:
    """Meters that count morae: in each pair of longs, one may be two shorts."""
    length = len(meter.pattern)
    for at in range(0, length - 1, 2):
        split = at + 1 if "hindi" in meter.rules else at
        if split < length - 1:
            automaton.add(split, split + 1, "uu", 0.2 if split == 7 else 1, "split")
        if at + 2 < length:
            automaton.add(at, at + 2, "u-u", _SYNCOPATION, "syncopation")


def _add_morae(automaton: Automaton, meter: Meter) -> None:
    """Any long may be two shorts, and two pairs of longs may be grouped as three, three and two."""
    pattern = meter.pattern
    for at in range(len(pattern) - 1):
        if pattern[at] == "-":
            automaton.add(at, at + 1, "uu", _SPLIT, "split")
    automaton.finals[len(pattern)] = _LENIENT
    at = 0
    for foot in meter.foot_patterns:
        if foot == "--" and at + 2 < len(pattern):
            automaton.add(at, at + 2, "u-u", _SYNCOPATION, "syncopation")
        if foot == "--" and pattern.startswith("----", at):
            for beats in ("u-u-", "-u-u", "u--u"):
                automaton.add(at, at + 3, beats, _THREE_MORAE, "syncopation")
        at += len(foot)


def _cycle_start(meter: Meter) -> int:
    """In free verse the last foot repeats, or the last two in turn."""
    repeated = meter.foot_patterns[-2 if "alternating" in meter.rules else -1 :]
    return len(meter.pattern) - len("".join(repeated))


def _repeat(automaton: Automaton, meter: Meter) -> None:
    """Free verse: a line goes round its feet any number of times, and may stop anywhere."""
    pattern, cycle = meter.pattern, _cycle_start(meter)
    length, leaving = len(pattern), automaton.leaving()
    again = [edge for edge in leaving[cycle] if not edge.licence.startswith("first-foot")]
    automaton.edges += [edge._replace(source=length) for edge in again]
    stop = automaton.new_state()
    automaton.finals[stop] = 1
    for at in range(length):
        sources = [at, length] if at == cycle else [at]
        if pattern[at] == "-":
            automaton.finals[at + 1] = 1
            if LANGUAGES[meter.lang].meter.extra_short:
                automaton.edges.append(Edge(at + 1, stop, END_SLIGHT, _EXTRA_SHORT, "", at))
        else:
            automaton.edges += [Edge(s, stop, END, _STOP_ON_A_SHORT, "u", at) for s in sources]
        if pattern[at : at + 3] == "uu-":
            closing = automaton.new_state()
            automaton.edges += [
                Edge(s, closing, LONG, _TASKIN_AT_END, "-", at, "taskin") for s in sources
            ]
            automaton.edges.append(Edge(closing, stop, END, 1, "-", at + 2))
    if "strict" not in meter.rules:
        _add_loose_lines(automaton, meter, leaving)


def _add_loose_lines(automaton: Automaton, meter: Meter, leaving: dict[int, list[Edge]]) -> None:
    """A written line may begin inside a foot, and may hold several metrical ones."""
    pattern, cycle = meter.pattern, _cycle_start(meter)
    for at in range(max(cycle, 1), len(pattern)):
        if not pattern.startswith(pattern[at:] + pattern[cycle:at]):
            automaton.edges += [
                edge._replace(source=0, weight=_RUN_ON * edge.weight, licence="run-on")
                for edge in leaving[at]
            ]
    after_overlong = automaton.new_state()
    ends = [at + 1 for at in range(2, len(pattern)) if pattern[at] == "-"]
    automaton.edges += [Edge(end, after_overlong, TAIL, 1, "", end - 1) for end in ends]
    automaton.edges += [
        edge._replace(source=end, weight=_NEW_LINE * edge.weight, licence="new-line")
        for end in (*ends, after_overlong)
        for edge in leaving[0]
    ]


@cache
def beginning(meter: Meter) -> Automaton:
    """Accepts what the meter's lines begin with. The next word can still change the last weight."""
    whole, pattern = exact(meter), meter.pattern
    automaton = Automaton(whole.size, list(whole.edges), dict.fromkeys(range(1, len(pattern)), 1))
    automaton.unfilled = {at: pattern[at:] for at in automaton.finals}
    for at, beat in enumerate(pattern):
        if beat == "u":
            automaton.edges.append(Edge(at, at + 1, END_SHORT | END_SLIGHT, 1, "u", at))
            automaton.edges.append(Edge(at, at + 1, END_LONG, 0.3, "u", at))
        elif pattern[at : at + 2] == "-u":
            automaton.edges.append(Edge(at, at + 2, END_OVERLONG, 1.5, "-u", at))
    return automaton


@cache
def faulty(meter: Meter) -> Automaton:
    """Accepts any line with a fault, at a cost for each wrong, missing or extra syllable."""
    # With its loosest licences, free verse would explain a fault as a new line.
    whole, pattern = exact(strict_meter(meter) if meter.free else meter), meter.pattern
    length = len(pattern)
    automaton = Automaton(whole.size, list(whole.edges), dict(whole.finals))
    leaving = whole.leaving()
    for at in range(length + 1):
        onward = list(leaving[at])
        if at < length or meter.free:
            wrong = _wrong_weight(pattern, at if at < length else _cycle_start(meter))
            onward.append(wrong := wrong._replace(source=at))
            automaton.edges.append(wrong)
        if pattern[at : at + 2] in ("u-", "-u"):  # a word of the mirrored weight is one slip
            middle = automaton.new_state()
            automaton.edges += [
                wrong._replace(target=middle, weight=_MIRRORED),
                _wrong_weight(pattern, at + 1)._replace(source=middle, weight=1),
            ]
        automaton.edges += [
            edge._replace(
                source=at,
                weight=edge.weight * _GAP * _GAP_GROWS ** (past - at - 1),
                fault="missing",
                skipped=pattern[at:past],
            )
            for past in range(at + 1, min(at + 9, length))
            for edge in leaving[past]
        ]
        extra, position = automaton.new_state(), min(at, length - 1)
        gap = _GAP if at < length else _EXTRA_AT_END
        automaton.edges.append(Edge(at, extra, ANY_SYMBOL, gap, "", position, fault="extra"))
        automaton.edges.append(
            Edge(extra, extra, ANY_SYMBOL, _GAP_GROWS, "", position, fault="extra")
        )
        automaton.edges += [edge._replace(source=extra) for edge in onward]
        if at not in whole.finals:
            automaton.finals[at] = _GAP * _END_GAP_GROWS ** (length - at - 1)
            automaton.unfilled[at] = pattern[at:]
        automaton.finals[extra] = whole.finals.get(at, 0)
    return _only_with_a_fault(automaton)


def _wrong_weight(pattern: str, at: int) -> Edge:
    wants = pattern[at]
    accepts, fault = (LONG | END, "long") if wants == "u" else (ANY_SHORT, "short")
    return Edge(at, at + 1, accepts, _WRONG_WEIGHT, wants, at, fault=fault)


def _only_with_a_fault(automaton: Automaton) -> Automaton:
    """Two copies: a path crosses to the second at its first fault, and must end there."""
    size, early = automaton.size, automaton.unfilled
    before = [e._replace(target=e.target + size) if e.fault else e for e in automaton.edges]
    after = [e._replace(source=e.source + size, target=e.target + size) for e in automaton.edges]
    finals = {state + size: weight for state, weight in automaton.finals.items()}
    finals |= {state: automaton.finals[state] for state in early}  # ending early is a fault too
    unfilled = early | {state + size: beats for state, beats in early.items()}
    return Automaton(2 * size, before + after, finals, unfilled)


@cache
def anything() -> Automaton:
    """Accepts any line as it is."""
    return Automaton(1, [Edge(0, 0, ANY_SYMBOL, 1)], {0: 1})


class Ranking(NamedTuple):
    """All of a language's meters in one automaton, with a sum for each of the catalogue."""

    graph: Graph
    tally: Tally

    def fits(self, product: Product) -> Floats:
        """For each meter of the catalogue, the chance that the line is read in it."""
        end = product.first_end
        return summed(product.states[end:], product.mass[end:], *self.tally)


@cache
def ranking(lang: Lang, fixed: bool = True, free: bool = True) -> Ranking:
    """Fixed meters share a tree of their variants, so a common opening is followed only once."""
    tree = Automaton(1)
    children: dict[tuple[int, int], int] = {}
    ends: dict[int, dict[int, float]] = defaultdict(dict)
    for index, meter in enumerate(catalogue(lang)):
        if not (free if meter.free else fixed):
            continue
        automaton = exact(meter)
        if meter.counts_morae or meter.free:  # too many variants to list
            moved = [0, *range(tree.size, tree.size + automaton.size - 1)]
            tree.size += automaton.size - 1
            tree.edges += [
                Edge(moved[edge.source], moved[edge.target], edge.accepts, edge.weight)
                for edge in automaton.edges
            ]
            for state, weight in automaton.finals.items():
                ends[moved[state]][index] = weight
            continue
        for state, weight in _graft(automaton, tree, children):
            ends[state][index] = ends[state].get(index, 0) + weight
    width = max(map(len, ends.values()))
    meters, weights = np.zeros((tree.size, width), dtype=np.int64), np.zeros((tree.size, width))
    for state, ending in ends.items():
        meters[state, : len(ending)] = list(ending)
        weights[state, : len(ending)] = list(ending.values())
    return Ranking(tree.graph, Tally(meters, weights, len(catalogue(lang))))


def _graft(
    automaton: Automaton, tree: Automaton, children: dict[tuple[int, int], int]
) -> Iterator[tuple[int, float]]:
    """Add each of an automaton's paths to the tree, and yield its leaf and its weight."""
    leaving = automaton.leaving()
    stack = [(0, 0, 1.0)]
    while stack:
        state, node, weight = stack.pop()
        if state in automaton.finals:
            yield node, weight
        for edge in leaving[state]:
            if weight * edge.weight < _RAREST_VARIANT:
                continue
            if (node, edge.accepts) not in children:
                children[node, edge.accepts] = child = tree.new_state()
                tree.edges.append(Edge(node, child, edge.accepts, 1))
            stack.append((edge.target, children[node, edge.accepts], weight * edge.weight))
