"""A second opinion on a Persian line's meter, from a classifier that the meter study trained."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poetstudio import models
from poetstudio.prosody.meters import Meter, find_meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.scansion import Scansion
from poetstudio.trees import Trees

LONGEST_PATTERN = 28


class Opinion(NamedTuple):
    meter: Meter
    chance: float


def as_prose(scanner: Scanner, text: str) -> Scansion:
    """A reading fitted to a meter would give a classifier the answer."""
    return scanner.judge_line(text, "fa", None)


def label_encoded(texts: Sequence[str], letters: str, width: int) -> NDArray[np.float32]:
    """Each letter's place in `letters`, counted from 1, and zeros after the text's end."""
    table = np.zeros((len(texts), width), np.float32)
    for row, text in zip(table, texts, strict=True):
        row[: len(text)] = [1 + letters.find(letter) for letter in text[:width]]
    return table


class Classifier:
    """Boosted trees over a line's weights."""

    def __init__(self, path: Path) -> None:
        try:
            self._trees = Trees(path.read_bytes())
            names = self._trees.attributes["meters"].split()
        except (OSError, KeyError, ValueError) as error:
            raise models.damaged(path) from error
        self.meters = [find_meter("fa", name) for name in names]

    def chances(self, patterns: Sequence[str]) -> NDArray[np.float32]:
        """[pattern, meter]"""
        table = label_encoded(patterns, "u-", LONGEST_PATTERN)
        return self._trees.chances(table)


_classifier = lru_cache(maxsize=1)(Classifier)


def second_opinion(scanner: Scanner, text: str) -> Opinion | None:
    """None unless a run of the study is in use, and the text has syllables."""
    chosen = models.chosen("meter-study.ubj")
    if not (chosen and (pattern := as_prose(scanner, text).pattern)):
        return None
    classifier = _classifier(chosen[-1])
    (chances,) = classifier.chances([pattern])
    return Opinion(classifier.meters[chances.argmax()], float(chances.max()))
