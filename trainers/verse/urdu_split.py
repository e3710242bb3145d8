"""The Urdu Poetry Dataset, split by poem, on which all Urdu language models are compared."""

import csv
import random
from pathlib import Path
from typing import NamedTuple

from poetstudio.compose.words import SPECIAL, words_of
from poetstudio.errors import InputError
from poetstudio.script.letters import has_word
from poetstudio.trainers.datasets import lines_of, rows_of
from poetstudio.translation import tr

LONGEST = 20  # words in a sequence

Poem = list[str]


class Split(NamedTuple):
    train: list[Poem]
    validation: list[Poem]
    test: list[Poem]

    def vocabulary(self) -> list[str]:
        """Of all three parts, as in the published runs, so that no test word goes uncounted."""
        lines = (line for part in self for poem in part for line in poem)
        return [*SPECIAL, *sorted({word for line in lines for word in words_of(line, "ur")})]


def split(data: Path) -> Split:
    """80, 10 and 10 in a hundred. It has no seed to set, as every model must get the same."""
    if data.is_file():
        poems = [row["lines"] for row in rows_of(data)]
    else:
        rows = csv.DictReader(line + "\n" for line in lines_of(data / "urdu-poetry-dataset.csv.xz"))
        poems = [row["content"].split("\n") for row in rows]
    poems = [kept for poem in poems if (kept := [line.strip() for line in poem if has_word(line)])]
    if len(poems) < 3:
        raise InputError(tr("It takes three poems at least: to train, to validate and to test."))
    random.Random(0).shuffle(poems)
    tenth = max(len(poems) // 10, 1)
    return Split(poems[2 * tenth :], poems[tenth : 2 * tenth], poems[:tenth])
