"""The gate's scores, apart from the rest of the normalizer."""

from collections.abc import Iterator
from pathlib import Path

from poetstudio.normalize.normalizer import Normalizer
from poetstudio.trainers.figures import Figure
from poetstudio.trainers.normalizer import data
from poetstudio.trainers.normalizer.scores import gate_scores, held_out


def evaluate(folder: Path, model: Path | None) -> Iterator[str]:
    return gate_scores(Normalizer(gate=model), data.sentences(folder, "en-dev"))


def evaluate_held_out(folder: Path, model: Path | None) -> Iterator[Figure]:
    return held_out(Normalizer(gate=model), folder)
