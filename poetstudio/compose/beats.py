"""Words as steps through a meter's automaton, so that a search can look ahead without scanning.

A place is the scanner's syllable state and the automaton's state: an array [syllable, state] of
chances. A word's shape is what one of its readings does to each syllable state.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from poetstudio.prosody.fitting import automata
from poetstudio.prosody.letter_readings import READINGS
from poetstudio.prosody.meters import Meter
from poetstudio.prosody.reading import lattice
from poetstudio.prosody.reading.lattice import (
    AT_END,
    END_SHORT,
    END_SLIGHT,
    PLAIN_STATES,
    SHORT,
    SLIGHT,
    START,
    Ints,
)
from poetstudio.script.letters import Lang

Places = NDArray[np.float32]
Shape = tuple[tuple[int, tuple[int, ...]], ...]  # by syllable state: the next, and the symbols

_RARE = 0.1  # a licence of less weight would make a line `strained`
_IMPOSSIBLE = (START, (0,))  # no edge accepts the symbol 0


@cache
def _moves(lang: Lang) -> list[list[tuple[int, tuple[int, ...]]]]:
    step, emits = lattice.syllabary(lang)
    return [
        [(target, tuple(filter(None, symbols))) for target, symbols in zip(*row, strict=True)]
        for row in zip(step.tolist(), emits.tolist(), strict=True)
    ]


def shape_of(readings: bytes, lang: Lang) -> Shape:
    moves = _moves(lang)

    def follow(state: int) -> tuple[int, tuple[int, ...]]:
        symbols: tuple[int, ...] = ()
        for reading in readings:
            state, emitted = moves[state][reading]
            if state < 0:
                return _IMPOSSIBLE
            symbols += emitted
        return state, symbols

    return tuple(map(follow, range(PLAIN_STATES)))


def variants(word: str, readings: bytes) -> set[bytes]:
    """The same word with and without an ezafe, and with and without liaison."""

    def like(reading: int, bodies: tuple[str, ...], tails: tuple[str, ...]) -> list[int]:
        body, tail = READINGS[reading]
        return [
            at
            for at, other in enumerate(READINGS)
            if other.body in (bodies if body in bodies else (body,))
            and other.tail in (tails if tail in tails else (tail,))
        ]

    if len(readings) < 2:
        return {readings}
    firsts = [readings[0]]
    if word[0] in "اآ":
        long = READINGS[readings[0]].body.endswith("long")
        firsts = like(readings[0], ("onset-long", "long") if long else ("consonant", "silent"), ())
    lasts = like(readings[-1], ("silent", "stretching"), ("bare", "ezafe", "ezafe-stretched"))
    return {bytes((first, *readings[1:-1], last)) for first in firsts for last in lasts}


@cache
def _matrix(meter: Meter, symbol: int) -> Places:
    automaton = automata.exact(meter)
    matrix = np.zeros((automaton.size, automaton.size), np.float32)
    # A shape does not know its letters, so any short syllable may be slight. The scanner decides.
    symbol |= {SHORT: SLIGHT, END_SHORT: END_SLIGHT}.get(symbol, 0)
    for edge in automaton.edges:
        if edge.accepts & symbol and edge.weight >= _RARE:
            matrix[edge.source, edge.target] += edge.weight
    return matrix


def opening(meter: Meter) -> Places:
    place = np.zeros((PLAIN_STATES, automata.exact(meter).size), np.float32)
    place[START, 0] = 1
    return place


def closing(meter: Meter) -> Places:
    """The places at which a line may end."""
    endings = automata.exact(meter).endings
    return np.array(
        [_matrix(meter, symbol) @ endings for symbol in AT_END[:PLAIN_STATES]], np.float32
    )


class Steps:
    """Some shapes in one meter."""

    def __init__(self, shapes: Sequence[Shape], meter: Meter) -> None:
        runs: dict[tuple[int, ...], int] = {}
        self._exits = np.array([[state for state, _ in shape] for shape in shapes])
        self._runs = np.array(
            [[runs.setdefault(symbols, len(runs)) for _, symbols in shape] for shape in shapes]
        )
        size = automata.exact(meter).size
        self._matrices = np.tile(np.eye(size, dtype=np.float32), (len(runs), 1, 1))
        for symbols, at in runs.items():
            for symbol in symbols:
                self._matrices[at] = self._matrices[at] @ _matrix(meter, symbol)

    def after(self, places: Places, shapes: Ints, chances: Places) -> Places:
        """Where each of `places` leads by a word that has `shapes[place, k]` with `chances`."""
        moved = places[:, None, :, None, :] @ self._matrices[self._runs[shapes]]
        exits = (
            np.eye(PLAIN_STATES, dtype=np.float32)[self._exits[shapes]] * chances[..., None, None]
        )
        return np.asarray(np.einsum("pksa,pksx->pxa", moved[:, :, :, 0], exits, optimize=True))

    def moves(self, chances: Places) -> Places:
        """[place, next place], flattened, for a word that has these shapes with `chances`."""
        exits = np.eye(PLAIN_STATES, dtype=np.float32)[self._exits] * chances[:, None, None]
        moves = np.einsum("ksx,ksab->saxb", exits, self._matrices[self._runs], optimize=True)
        return np.asarray(moves.reshape(PLAIN_STATES * moves.shape[1], -1))

    def before(self, goal: Places) -> Places:
        """For each shape, the places from which it reaches `goal`."""
        return np.asarray((self._matrices @ goal.T)[self._runs, :, self._exits])
