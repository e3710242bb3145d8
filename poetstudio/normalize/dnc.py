"""Running the Differentiable Neural Computer, a step at a time, with ONNX Runtime."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from poetstudio.errors import InputError
from poetstudio.models.sessions import open_session
from poetstudio.normalize.dnc_encoding import END, DncInput, Ints, Symbols
from poetstudio.translation import tr

Floats = NDArray[np.float32]

_BATCH = 128
_LONGEST_ANSWER = 100  # symbols
_DEEPEST_CHOICE = 16  # readings that part only later keep the grammar's order


class Dnc:
    def __init__(self, path: Path) -> None:
        self._session = open_session(path)
        notes = self._session.get_modelmeta().custom_metadata_map
        try:
            self.symbols = Symbols(json.loads(notes["symbols"]))
        except (KeyError, ValueError, TypeError) as error:
            raise InputError(tr("{} is not a model for this normalizer.", path)) from error
        self._shapes = {part.name: part.shape[1:] for part in self._session.get_inputs()[1:]}

    def write(self, dnc_inputs: Sequence[DncInput]) -> list[list[str]]:
        """Each span's words, with no grammar to keep them right."""
        answers: list[list[str]] = [[] for _ in dnc_inputs]
        for rows, step, scores, state in self._read(dnc_inputs):
            written = scores.argmax(1)[:, None]
            while written.shape[1] < _LONGEST_ANSWER and not (written == END).any(1).all():
                step[:, 0] = written[:, -1]
                scores, *state = self._step(step, state)
                written = np.hstack([written, scores.argmax(1)[:, None]])
            for row, ids in zip(rows, written.tolist(), strict=True):
                answers[row] = self.symbols.decode(ids)
        return answers

    def weigh(
        self, dnc_inputs: Sequence[DncInput], choices: Sequence[Sequence[list[str]]]
    ) -> list[list[float]]:
        """The log-probability of each of a span's readings, given that it has one of them.

        Only the symbols at which readings part are scored, so a long one is not held to be less
        likely for its length, nor for a digit that the network would have copied wrong.
        """
        weights = [[0.0] * len(spoken_forms) for spoken_forms in choices]
        for rows, step, scores, state in self._read(dnc_inputs):
            paths = [
                (at, which, ids, forks)
                for at, row in enumerate(rows)
                for which, (ids, forks) in enumerate(self._forks(choices[row]))
            ]
            alive = [at for at, *_ in paths]
            for depth in range(_DEEPEST_CHOICE):
                for source, (at, which, ids, forks) in zip(alive, paths, strict=True):
                    if depth in forks:
                        total = np.logaddexp.reduce(scores[source, forks[depth]])
                        weights[rows[at]][which] += float(scores[source, ids[depth]] - total)
                going = [n for n, (*_, forks) in enumerate(paths) if max(forks, default=0) > depth]
                if not going:
                    break
                sources, paths = [alive[n] for n in going], [paths[n] for n in going]
                step, alive = step[sources], list(range(len(paths)))
                step[:, 0] = [ids[depth] for _, _, ids, _ in paths]
                scores, *state = self._step(step, [part[sources] for part in state])
        return weights

    def _forks(
        self, spoken_forms: Sequence[list[str]]
    ) -> Iterator[tuple[list[int], dict[int, list[int]]]]:
        """Each reading's symbols, and by depth the symbols on offer where it leaves others."""
        paths = [
            self.symbols.encode(words[:_DEEPEST_CHOICE])[:_DEEPEST_CHOICE] for words in spoken_forms
        ]
        offers = defaultdict(set)
        for ids in paths:
            for depth, symbol in enumerate(ids):
                offers[tuple(ids[:depth])].add(symbol)
        for ids in paths:
            along = enumerate(offers[tuple(ids[:depth])] for depth in range(len(ids)))
            yield ids, {depth: sorted(offer) for depth, offer in along if len(offer) > 1}

    def _read(
        self, dnc_inputs: Sequence[DncInput]
    ) -> Iterator[tuple[list[int], Ints, Floats, list[Floats]]]:
        """Batches that have been read: their rows, last step, first scores and state."""
        inputs = [dnc_input.steps() for dnc_input in dnc_inputs]
        by_length = defaultdict(list)
        for row, steps in enumerate(inputs):
            by_length[len(steps)].append(row)
        for alike in by_length.values():
            for start in range(0, len(alike), _BATCH):
                rows = alike[start : start + _BATCH]
                state = [np.zeros((len(rows), *s), np.float32) for s in self._shapes.values()]
                for step in np.stack([inputs[row] for row in rows], 1):
                    scores, *state = self._step(step, state)
                yield rows, step, scores, state

    def _step(self, step: Ints, state: list[Floats]) -> list[Floats]:
        feed = {"step": step, **dict(zip(self._shapes, state, strict=True))}
        outputs: list[Floats] = self._session.run(None, feed)
        return outputs
