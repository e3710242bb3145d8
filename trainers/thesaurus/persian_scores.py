"""Scoring the Persian thesaurus. Its lists are the trainer's own, so no data is read."""

from collections.abc import Iterator
from pathlib import Path

from poetstudio.trainers.figures import Figure
from poetstudio.trainers.thesaurus.scores import figures


def evaluate(data: Path, model: Path | None) -> Iterator[Figure]:
    return figures("fa", model, "test")


def evaluate_held_out(data: Path, model: Path | None) -> Iterator[Figure]:
    return figures("fa", model, "tune")
