"""All the readings of a line as a lattice of syllable weights.

These are the scanner's inner loops, compiled by numba. A syllable's weight is known only when the
next vowel arrives, so that is when a path emits it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from poetstudio.prosody.languages import LANGUAGES
from poetstudio.prosody.letter_readings import READINGS, Role
from poetstudio.script.letters import Lang

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Function = TypeVar("Function", bound=Callable[..., Any])

# What an arc emits, as bits, so that an automaton's edge can accept several.
# An overlong syllable is LONG and then TAIL. A line's last syllable is one of the ENDs.
# A SLIGHT syllable is a short one that is only a hamza and its vowel, as at the end of جائے.
SHORT, LONG, TAIL, END_SHORT, END_LONG, END_OVERLONG, SLIGHT, END_SLIGHT = (2**n for n in range(8))
END = END_SHORT | END_LONG | END_OVERLONG | END_SLIGHT
ANY_SHORT = SHORT | SLIGHT | TAIL
ANY_SYMBOL = ANY_SHORT | LONG | END

# The sounds since the last vowel. HEAVY is VC or vCC, OVER has one consonant more, and FULL two.
START, ONSET, OPEN_SHORT, OPEN_LONG, CLOSED_SHORT, HEAVY, OVER, FULL = range(PLAIN_STATES := 8)
OPEN_SLIGHT, CLOSED_SLIGHT = range(PLAIN_STATES, STATES := 10)
_AFTER_CONSONANT = {
    START: ONSET,
    OPEN_SHORT: CLOSED_SHORT,
    OPEN_LONG: HEAVY,
    CLOSED_SHORT: HEAVY,
    HEAVY: OVER,
    OVER: FULL,
    OPEN_SLIGHT: CLOSED_SLIGHT,
    CLOSED_SLIGHT: HEAVY,
}
_AT_VOWEL = {
    ONSET: [],
    CLOSED_SHORT: [SHORT],
    HEAVY: [LONG],
    OVER: [LONG, TAIL],
    FULL: [LONG, TAIL],
    CLOSED_SLIGHT: [SLIGHT],
}
AT_END = np.array([0, 0, END_SHORT, END_LONG, END_LONG, *[END_OVERLONG] * 3, END_SLIGHT, END_LONG])
# The network scores each reading after a vowel, after one consonant, and after more.
CONTEXTS = 3
_CONTEXT = np.array([0, 1, 0, 0, 1, 2, 2, 2, 0, 1])
_MOST_EMITTED = 3
_NEGLIGIBLE, _LIKELY = 1e-11, 2e-3

# Columns of `Lattice.arcs`.
SOURCE, TARGET, SYMBOL, LETTER, READING, CONTEXT, WAY = range(_ARC_COLUMNS := 7)

# A line's options have a row for each letter in each way of saying its word. Each way has a lane,
# and all of a word's ways set out from lane 0 and come back to it.
NEW_LETTER = 0  # 1 in a letter's first row
OWN_WAY, FROM_LANE, TO_LANE = 1, 2, 3
MASK = 4  # the readings that the letter may have
ENDS_SLIGHT = 5  # 1 where a short vowel would end a SLIGHT syllable
# On a way's first letter, in millionths: what scales the network's odds for the way, and the chance
# that it has regardless.
PRIOR, ASSURED = 6, 7
OPTION_COLUMNS = 8
MILLION = 1_000_000
_READINGS = len(READINGS)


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


@cache
def syllabary(lang: Lang) -> Syllabary:
    step = np.full((STATES, len(READINGS)), -1)
    emits = np.zeros((STATES, len(READINGS), _MOST_EMITTED + 1), dtype=np.int64)
    nasal_states = (
        (OPEN_SHORT, OPEN_LONG) if LANGUAGES[lang].phonemes.nasal_vowels else (OPEN_LONG,)
    )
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


def one_way(masks: Ints) -> Ints:
    """The options of letters that are each free to have any reading of their mask."""
    options = np.zeros((len(masks), OPTION_COLUMNS), np.int64)
    options[:, NEW_LETTER], options[:, MASK] = 1, masks
    return options


def in_lanes(masks: Sequence[list[int]], odds: Sequence[tuple[int, int]], slight: bool) -> Ints:
    """The options of a word, from each way's masks and its PRIOR and ASSURED."""
    last = len(masks[0]) - 1
    cells: list[int] = []
    for at in range(last + 1):
        for lane, own in enumerate(masks):
            cells += not lane, lane, lane if at else 0, lane if at < last else 0, own[at]
            cells += slight and at == last, *((0, 0) if at else odds[lane])
    return np.array(cells, np.int64).reshape(-1, OPTION_COLUMNS)


def build(scores: NDArray[np.float32], options: Ints, rules: Syllabary) -> Lattice:
    """The lattice for `scores[letter, context, reading]`; empty if no reading has syllables."""
    return Lattice(*_build(np.ascontiguousarray(scores), options, *rules))


def with_light_overlongs(lattice: Lattice, share: float) -> Lattice:
    """So many of the overlong syllables may count as merely long."""
    is_tail = lattice.arcs[:, SYMBOL] == TAIL
    arcs, chances = lattice.arcs.repeat(1 + is_tail, 0), lattice.chances.repeat(1 + is_tail)
    twins = (np.cumsum(1 + is_tail) - 1)[is_tail]
    arcs[twins, SYMBOL] = 0
    chances[twins] *= share
    chances[twins - 1] *= 1 - share
    return Lattice(arcs, chances)


def patterns(lattice: Lattice) -> dict[str, float]:
    """The weights of its likely paths, with their chances."""
    begun: dict[int, dict[str, float]] = {0: {"": 1.0}}  # by node
    node = 0
    for (source, node, symbol, *_), chance in zip(
        *(part.tolist() for part in lattice), strict=True
    ):
        weight = "" if not symbol else "u" if symbol & ANY_SHORT else "-"
        ends = begun.setdefault(node, {})
        for pattern, mass in begun[source].items():
            if mass * chance >= _LIKELY:
                ends[pattern + weight] = ends.get(pattern + weight, 0) + mass * chance
    return begun[node]


@compiled
def way_share(arcs: Ints, chances: Floats, letter: int, way: int) -> float:
    """The chance that this letter is read in this way of its word, whatever the meter."""
    mass, share = np.zeros(len(arcs) + 1), 0.0
    mass[0] = 1.0
    for arc in range(len(arcs)):
        passing = mass[arcs[arc, SOURCE]] * chances[arc]
        mass[arcs[arc, TARGET]] += passing
        if arcs[arc, LETTER] == letter and arcs[arc, WAY] == way and arcs[arc, READING] >= 0:
            share += passing
    return share


@compiled
def _list_choices(options: Ints, letters: int) -> tuple[Ints, Ints, Ints]:
    """Each choice's row of options and its reading, and where each letter's choices begin."""
    rows = np.empty(len(options) * _READINGS, np.int64)
    readings, starts = np.empty_like(rows), np.empty(letters + 1, np.int64)
    count, letter = 0, 0
    for row in range(len(options)):
        if options[row, NEW_LETTER]:
            starts[letter] = count
            letter += 1
        for reading in range(_READINGS):
            if options[row, MASK] >> reading & 1:
                rows[count], readings[count] = row, reading
                count += 1
    starts[letters] = count
    return rows[:count], readings[:count], starts


@compiled
def _next_state(options: Ints, row: int, step: Ints, state: int, reading: int) -> int:
    target: int = step[state, reading]
    return OPEN_SLIGHT if target == OPEN_SHORT and options[row, ENDS_SLIGHT] else target


@compiled
def _way_chances(
    options: Ints, rows: Ints, readings: Ints, starts: Ints, step: Ints, chances: Floats
) -> Floats:
    """For each row of options, the chance that the line is read through it."""
    through = np.zeros(len(options))
    lanes = options[:, OWN_WAY].max() + 1
    reach = np.zeros((len(starts), lanes, STATES))  # before each letter
    reach[0, 0, START] = 1.0
    for letter in range(len(starts) - 1):
        for choice in range(starts[letter], starts[letter + 1]):
            row = rows[choice]
            for state in range(STATES):
                mass = reach[letter, options[row, FROM_LANE], state] * chances[choice, state]
                if mass > 0:
                    target = _next_state(options, row, step, state, readings[choice])
                    reach[letter + 1, options[row, TO_LANE], target] += mass
                    through[row] += mass
    return through


@compiled
def _condition(
    options: Ints, rows: Ints, readings: Ints, starts: Ints, step: Ints, odds: Floats
) -> Floats:
    """[choice, state]: its chance, given the state and the whole line."""
    lanes = options[:, OWN_WAY].max() + 1
    chances = np.empty((len(rows), STATES))
    ahead, here = np.zeros((lanes, STATES)), np.empty((lanes, STATES))
    ahead[0] = AT_END > 0
    for letter in range(len(starts) - 2, -1, -1):
        choices = range(starts[letter], starts[letter + 1])
        here[:] = 0.0
        for choice in choices:
            row, reading = rows[choice], readings[choice]
            for state in range(STATES):
                target, mass = _next_state(options, row, step, state, reading), 0.0
                if target >= 0:
                    mass = odds[choice, _CONTEXT[state]] * ahead[options[row, TO_LANE], target]
                chances[choice, state] = mass
                here[options[row, FROM_LANE], state] += mass
        for choice in choices:
            for state in range(STATES):
                chances[choice, state] /= here[options[rows[choice], FROM_LANE], state] + 1e-300
        total = here.sum() + 1e-300
        for lane in range(lanes):
            for state in range(STATES):
                ahead[lane, state] = here[lane, state] / total
    return chances


@compiled
def _moves(
    scores: NDArray[np.float32], options: Ints, rows: Ints, readings: Ints, starts: Ints, step: Ints
) -> Floats:
    """As `_condition`. The network chooses among a word's ways, but may not rule one out."""
    odds = np.empty((len(rows), CONTEXTS))
    for letter in range(len(scores)):
        top = -np.inf
        for choice in range(starts[letter], starts[letter + 1]):
            top = max(top, scores[letter, 1, readings[choice]])
        for choice in range(starts[letter], starts[letter + 1]):
            prior = options[rows[choice], PRIOR] / MILLION if options[rows[choice], PRIOR] else 1.0
            for context in range(CONTEXTS):
                score = np.float64(scores[letter, context, readings[choice]])
                odds[choice, context] = prior * np.exp(score - top)
    chances = _condition(options, rows, readings, starts, step, odds)
    if not options[:, ASSURED].any():
        return chances
    heard = _way_chances(options, rows, readings, starts, step, chances)
    for choice, row in enumerate(rows):
        for context in range(CONTEXTS):
            odds[choice, context] *= 1 + options[row, ASSURED] / MILLION / (heard[row] + 1e-30)
    return _condition(options, rows, readings, starts, step, odds)


@compiled
def put_row(rows: Ints, at: int, values: tuple[int, ...]) -> None:
    for column, value in enumerate(values):
        rows[at, column] = value


@compiled
def _build(
    scores: NDArray[np.float32], options: Ints, step: Ints, emits: Ints
) -> tuple[Ints, Floats]:
    letters = len(scores)
    rows, readings, starts = _list_choices(options, letters)
    if (starts[1:] == starts[:-1]).any():  # some letter has no reading at all
        return np.empty((0, _ARC_COLUMNS), np.int32), np.empty(0)
    moves = _moves(scores, options, rows, readings, starts, step)
    room = STATES + STATES * _MOST_EMITTED * len(rows)
    arcs, chances = np.empty((room, _ARC_COLUMNS), np.int32), np.empty(room)
    # A letter's arcs are held until their targets have numbers. A place is a lane and a state.
    most_held = STATES * (starts[1:] - starts[:-1]).max()
    held, held_chances = np.empty((most_held, _ARC_COLUMNS), np.int32), np.empty(most_held)
    places = STATES * (options[:, OWN_WAY].max() + 1)
    node = np.zeros(places, np.int64)
    reach, next_reach = np.zeros(places), np.zeros(places)
    reach[START] = 1.0
    count, nodes = 0, 1
    for letter in range(letters):
        waiting = 0
        next_reach[:] = 0.0
        for choice in range(starts[letter], starts[letter + 1]):
            row, reading = rows[choice], readings[choice]
            way = options[row, OWN_WAY]
            for state in range(STATES):
                place, chance = STATES * options[row, FROM_LANE] + state, moves[choice, state]
                if reach[place] * chance < _NEGLIGIBLE:
                    continue
                target = STATES * options[row, TO_LANE]
                target += _next_state(options, row, step, state, reading)
                next_reach[target] += reach[place] * chance
                # An arc emits one symbol at most, so a reading that emits more is a chain.
                source, emitted = node[place], 0
                while emits[state, reading, emitted + 1]:
                    symbol = emits[state, reading, emitted]
                    put_row(arcs, count, (source, nodes, symbol, letter, -1, 0, way))
                    chances[count] = chance
                    source, chance, emitted = nodes, 1.0, emitted + 1
                    count, nodes = count + 1, nodes + 1
                symbol = emits[state, reading, emitted]
                put_row(
                    held, waiting, (source, target, symbol, letter, reading, _CONTEXT[state], way)
                )
                held_chances[waiting] = chance
                waiting += 1
        for place in range(places):
            reach[place], node[place] = next_reach[place], nodes
            if reach[place] == 0:
                continue
            for at in range(waiting):
                if held[at, TARGET] == place:
                    for column in range(_ARC_COLUMNS):
                        arcs[count, column] = held[at, column]
                    arcs[count, TARGET], chances[count] = nodes, held_chances[at]
                    count += 1
            nodes += 1
    for state in range(STATES):
        if reach[state] > 0 and AT_END[state]:
            put_row(arcs, count, (node[state], nodes, AT_END[state], letters, -1, 0, 0))
            chances[count] = 1.0
            count += 1
    return arcs[:count].copy(), chances[:count].copy()
