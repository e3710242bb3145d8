"""A language model of verse: an ONNX file, with its vocabulary among the file's metadata."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.compose.features import PASSAGE, POINTERS, Context
from poetstudio.compose.vocabulary import Vocabulary
from poetstudio.compose.words import LINE_END, Words, words_of
from poetstudio.errors import InputError
from poetstudio.models.sessions import open_session
from poetstudio.prosody.reading.lattice import Ints
from poetstudio.translation import tr

Floats32 = NDArray[np.float32]


class Beginnings(NamedTuple):
    """Some beginnings of one line, all with as many words, and what may follow each."""

    context: Context
    words: list[Words]
    states: Floats32
    chances: Floats32  # [beginning, next word]


class VerseModel:
    def __init__(self, path: Path) -> None:
        self._session = open_session(path)
        about = self._session.get_modelmeta().custom_metadata_map
        try:
            self.vocabulary = Vocabulary.from_bytes(base64.b64decode(about["lexicon"]))
            self._state_size = int(about["state"])  # 0 for a model that reads one line alone
        except Exception as error:  # base64, zip and numpy each have their own
            raise InputError(tr("{} is not a language model of Poet Studio's.", path)) from error

    def begin(self, earlier: Sequence[str], words: Words = ()) -> Beginnings:
        """The line after these hemistichs, as far as `words`."""
        context = Context(self.vocabulary.ids)
        lines = [line for text in earlier if (line := words_of(text, self.vocabulary.lang))]
        features = []
        for line in lines[2 - PASSAGE - len(lines) % 2 :] if self._state_size else ():
            features += context.features(line)
            context.add(line)
        states = np.zeros((1, self._state_size), np.float32)
        return self._run(context, [words], states, [features + context.features(words)])

    def extend(self, begun: Beginnings, rows: Sequence[int], words: Sequence[str]) -> Beginnings:
        """Each of these rows, with a word more."""
        longer = [(*begun.words[row], word) for row, word in zip(rows, words, strict=True)]
        features = [[begun.context.next_features(line)] for line in longer]
        return self._run(begun.context, longer, begun.states[list(rows)], features)

    def score(self, begun: Beginnings, rows: Sequence[int], ends: Sequence[Words]) -> Floats32:
        """For each of these rows, the log chance that its line has just these words more."""
        scores, going = np.zeros(len(ends), np.float32), np.arange(len(ends))
        places: Ints = np.array(rows)
        for at in range(max(map(len, ends), default=-1) + 1):
            ids = [
                begun.context.id(ends[e][at]) if at < len(ends[e]) else LINE_END
                for e in going.tolist()
            ]
            scores[going] += np.log(begun.chances[places, ids] + 1e-12)
            more = np.array([at < len(ends[end]) for end in going.tolist()])
            going = going[more]
            if len(going):
                # Lines that begin alike share the work.
                steps = list(
                    zip(places[more].tolist(), [ends[e][at] for e in going.tolist()], strict=True)
                )
                distinct = {step: row for row, step in enumerate(dict.fromkeys(steps))}
                begun = self.extend(begun, *zip(*distinct, strict=True))
                places = np.array([distinct[step] for step in steps])
        return scores

    def _run(
        self,
        context: Context,
        words: list[Words],
        states: Floats32,
        features: list[list[list[int]]],
    ) -> Beginnings:
        table = np.array(features, np.int64)
        chances, sources, states = self._session.run(None, {"cues": table, "state": states})
        rows = np.arange(len(table))[:, None]
        chances *= sources[:, :1]
        np.add.at(chances, (rows, table[:, -1, POINTERS]), sources[:, 1:-1])
        if context.recent:
            shares = np.array(list(context.recent.values())) / context.recent.total()
            chances[:, list(context.recent)] += sources[:, -1:] * shares
        return Beginnings(context, words, states, chances)
