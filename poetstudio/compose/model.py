"""A language model of verse: an ONNX file, with its vocabulary among the file's metadata."""

import base64
from collections.abc import Sequence
from copy import copy
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio.compose.features import PASSAGE, POINTERS, Context
from poetstudio.compose.vocabulary import ExtraWord, Vocabulary
from poetstudio.compose.withdrawing import stop_if_withdrawn
from poetstudio.compose.words import LINE_END, UNKNOWN, Words, words_of
from poetstudio.errors import InputError
from poetstudio.models.sessions import open_session
from poetstudio.prosody.reading.lattice import Ints
from poetstudio.translation import tr

Floats32 = NDArray[np.float32]


class Beginnings(NamedTuple):
    """Some beginnings of one line, and what may follow each."""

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
        self._known = len(self.vocabulary.words)
        self._stand_ins: Ints = np.zeros((0, 1), np.int64)  # [extra word, k]

    def with_words(self, extras: Sequence[ExtraWord]) -> "VerseModel":
        """It reads each as an unknown word, but can copy it from the poem like any other.

        It expects each where it would expect an unknown word, or the words that end like it.
        """
        model = copy(self)
        if extras:
            model.vocabulary = self.vocabulary.with_words(extras)
            alike = self.vocabulary.ending_like([extra.word.word for extra in extras])
            model._stand_ins = np.pad(alike, ((0, 0), (0, 1)), constant_values=UNKNOWN)
        return model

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
        return self.extend_each([(begun, *step) for step in zip(rows, words, strict=True)])

    def extend_each(self, steps: Sequence[tuple[Beginnings, int, str]]) -> Beginnings:
        """Likewise, for rows of several `Beginnings` of the same line."""
        context = steps[0][0].context
        longer = [(*begun.words[row], word) for begun, row, word in steps]
        states = np.stack([begun.states[row] for begun, row, _ in steps])
        return self._run(context, longer, states, [[context.next_features(w)] for w in longer])

    def leading_to(self, begun: Beginnings, words: Sequence[str], rest: Sequence[str]) -> Floats32:
        """If each of these words comes next, the log chance that the `rest` begins as it does."""
        if not words:
            return np.zeros(0, np.float32)
        chances = self.extend(begun, [0] * len(words), words).chances
        return np.asarray(
            np.log(chances[:, begun.context.id(rest[0]) if rest else LINE_END] + 1e-12)
        )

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
        stop_if_withdrawn()
        table = np.array(features, np.int64)
        cues, shares = table.copy(), self.vocabulary.shares
        ids = cues[..., : POINTERS.stop]
        ids[ids >= self._known] = UNKNOWN
        own, sources, states = self._session.run(None, {"cues": cues, "state": states})
        rows, chances = np.arange(len(own))[:, None], np.empty((len(own), len(shares)), np.float32)
        np.multiply(own, sources[:, :1], out=chances[:, : self._known])
        odds = (chances[:, self._stand_ins] / shares[self._stand_ins]).mean(2)
        chances[:, self._known :] = odds * shares[self._known :]
        np.add.at(chances, (rows, table[:, -1, POINTERS]), sources[:, 1:-1])
        if context.recent:
            shares = np.array(list(context.recent.values())) / context.recent.total()
            chances[:, list(context.recent)] += sources[:, -1:] * shares
        return Beginnings(context, words, states, chances)
