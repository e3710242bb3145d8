"""The cheapest ways of putting a line's pieces in an order that its meter accepts.

Each word must be accounted for once. Beginnings that have used as many words compete, but only
with those at the same place in the meter, so that one which spends an edit early is not lost.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.compose.beats import Places, closing, opening
from poetstudio.compose.repairs.bonds import LOOSE
from poetstudio.compose.repairs.joints import going_back, joints
from poetstudio.compose.repairs.pieces import Piece
from poetstudio.compose.repairs.sentence import FIRM, OPENERS, Sentence
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading.lattice import Ints

_EXITS = 4  # the likeliest places that a piece leads to, from each
_READING = 0.5  # the weight of a reading's own log chance
_MOST_ADDED = 2
_CLAUSE_LEFT = 8.0  # the cost of going on to another clause before one is finished

Costs = NDArray[np.float32]


class Arrangement(NamedTuple):
    pieces: tuple[Piece, ...]
    cost: float  # of its edits and its order
    harm: float  # to the sentence's grammar


class Effort(NamedTuple):
    width: int  # beginnings that are kept at a place
    trust: float  # the weight of harm to the grammar, which is less if the line may be a jumble
    dearest: float  # cost and harm together


class _Beginnings(NamedTuple):
    """Arrays by beginning."""

    paths: Ints  # [beginning, step]: its pieces, and then -1
    steps: Ints
    used: Ints  # a bit for each word
    following: Ints  # the word that came next in the poet's line
    added: Ints
    places: Ints
    last: Ints  # its last piece, or -1
    costs: Costs
    harms: Costs
    strains: Costs  # of the readings that it needs

    def at(self, rows: Ints) -> "_Beginnings":
        return _Beginnings._make(array[rows] for array in self)


class Arranger:
    """`moves` has for each piece its chances of leading from place to place, as `Walk.moves`."""

    def __init__(
        self,
        pieces: Sequence[Piece],
        moves: Sequence[Places],
        sentence: Sentence,
        bonds: Sequence[float],
        meter: Meter,
    ) -> None:
        self._pieces, self._meter, self._size = pieces, meter, len(sentence.words)
        self._bonds, self._joints = np.array(bonds, np.float32), joints(pieces, sentence)
        clauses = [
            sum(1 << n for n, c in enumerate(sentence.clauses) if c == k) for k in sentence.clauses
        ]
        self._clause_before = np.array([0, *clauses])  # by `following`, a bit for each word
        self._back = np.array([0, *(going_back(sentence, at) for at in range(self._size))])
        self._firsts, self._stops = np.array([piece[:2] for piece in pieces]).T
        self._bits = (1 << self._stops) - (1 << self._firsts)
        openers = sum(
            1 << at
            for at, part in enumerate(sentence.parts)
            if part in OPENERS and sentence.opens(at)
        )
        self._opener = self._clause_before[self._stops] & openers & ~self._bits  # by piece
        self._costs = np.array([piece.cost for piece in pieces], np.float32)
        self._silent = np.array([not piece.text for piece in pieces])
        table = np.stack(moves, 1)  # [place, piece, next place]
        self._exits = np.argpartition(-table, _EXITS, 2)[:, :, :_EXITS]
        self._strains = _strain(np.take_along_axis(table, self._exits, 2))

    def cheapest(
        self, allowed: Sequence[Piece], tail: Sequence[Piece], effort: Effort
    ) -> list[Arrangement]:
        """Of the `allowed` pieces and then the `tail`."""
        ids = {piece: at for at, piece in enumerate(self._pieces)}
        forced, count = {}, self._size
        for piece in reversed(tail):
            count -= piece.stop - piece.first
            forced[count] = np.array([ids[piece]])
        pool = np.array([ids[piece] for piece in allowed])
        pool = pool[self._bits[pool] & sum(int(self._bits[ids[piece]]) for piece in tail) == 0]
        fillers, sizes = pool[self._bits[pool] == 0], (self._stops - self._firsts)
        waiting: list[list[_Beginnings]] = [[self._start()], *([] for _ in range(self._size))]
        for done, arrived in enumerate(waiting):
            if not arrived:
                continue
            begun = _best(arrived, effort)
            if done <= count and not (tail and done == self._size):
                begun = _best([begun, self._extended(begun, fillers, effort)], effort)
            if done == self._size:
                return self._finished(begun, effort.trust)
            choices = forced.get(done, pool)
            for size in (1, 2):
                if done + size <= (self._size if done in forced else count):
                    longer = self._extended(begun, choices[sizes[choices] == size], effort)
                    waiting[done + size] += [longer] if len(longer.steps) else []
        return []

    def _start(self) -> _Beginnings:
        none, free = np.zeros(1, np.int64), np.zeros(1, np.float32)
        paths = np.full((1, self._size + _MOST_ADDED), -1, np.int16)
        place = np.flatnonzero(opening(self._meter))
        return _Beginnings(paths, none, none, none, none, place, none - 1, free, free, free)

    def _extended(self, begun: _Beginnings, choices: Ints, effort: Effort) -> _Beginnings:
        """Each beginning with each of these pieces that can come next."""
        adds = self._bits[choices] == 0
        in_order = begun.following[:, None] == self._firsts[choices]
        free = begun.used[:, None] & self._bits[choices] == 0
        free &= in_order | ~self._silent[choices]  # where a word is dropped makes no difference
        free &= (begun.added[:, None] < _MOST_ADDED) | ~adds
        free &= np.isfinite(self._strains[begun.places[:, None], choices]).any(2)
        rows, columns = np.nonzero(free)
        pieces, adds = choices[columns], adds[columns]
        bonds = self._bonds[begun.following[rows]]
        costs = begun.costs[rows] + self._costs[pieces] + adds * begun.added[rows]
        costs += np.where(adds, np.maximum(bonds - LOOSE, 0), bonds * ~in_order[rows, columns])
        clause = self._clause_before[begun.following[rows]]
        leaves = ~adds & (clause & self._bits[pieces] == 0) & (clause & ~begun.used[rows] > 0)
        harms = begun.harms[rows] + self._joints[begun.last[rows], pieces] + _CLAUSE_LEFT * leaves
        harms += FIRM * (self._opener[pieces] & ~begun.used[rows] > 0)
        goes_back = ~adds & (self._bits[pieces] < clause & -clause)
        harms += self._back[begun.following[rows]] * goes_back
        cheap = costs + effort.trust * harms < effort.dearest
        kept, exits = np.nonzero(
            cheap[:, None] & (self._strains[begun.places[rows], pieces] < np.inf)
        )
        rows, pieces, adds = rows[kept], pieces[kept], adds[kept]
        paths, places = begun.paths[rows], begun.places[rows]
        paths[np.arange(len(rows)), begun.steps[rows]] = pieces
        return _Beginnings(
            paths,
            begun.steps[rows] + 1,
            begun.used[rows] | self._bits[pieces],
            np.where(adds, begun.following[rows], self._stops[pieces]),
            begun.added[rows] + adds,
            self._exits[places, pieces, exits],
            pieces,
            costs[kept].astype(np.float32),
            harms[kept].astype(np.float32),
            begun.strains[rows] + self._strains[places, pieces, exits],
        )

    def _finished(self, begun: _Beginnings, trust: float) -> list[Arrangement]:
        costs = begun.costs + self._bonds[begun.following] * (begun.following < self._size)
        harms = begun.harms + self._joints[begun.last, -1]
        strains = begun.strains + _strain(closing(self._meter).ravel()[begun.places])
        found: dict[tuple[Piece, ...], Arrangement] = {}
        for at in np.argsort(costs + trust * harms + strains)[: np.isfinite(strains).sum()]:
            pieces = tuple(self._pieces[n] for n in begun.paths[at, : begun.steps[at]])
            found.setdefault(pieces, Arrangement(pieces, float(costs[at]), float(harms[at])))
        return list(found.values())


def _strain(chances: Places) -> Costs:
    with np.errstate(divide="ignore"):
        return np.asarray(-_READING * np.log(np.minimum(chances, 1)), np.float32)


def _best(parts: Sequence[_Beginnings], effort: Effort) -> _Beginnings:
    """The cheapest at each place."""
    begun = _Beginnings._make(map(np.concatenate, zip(*parts, strict=True)))
    order = np.lexsort((begun.costs + effort.trust * begun.harms + begun.strains, begun.places))
    places = begun.places[order]
    ranks = np.arange(len(order)) - np.searchsorted(places, places)
    return begun.at(order[ranks < effort.width])
