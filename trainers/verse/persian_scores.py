"""Scoring the Persian language model."""

from collections.abc import Iterator
from pathlib import Path

from poetstudio.compose.words import words_of
from poetstudio.script.search import squeezed
from poetstudio.trainers.datasets import rows_of
from poetstudio.trainers.figures import Figure
from poetstudio.trainers.scanner.persian_scores import broken_lines
from poetstudio.trainers.verse import scores


def evaluate(data: Path, model: Path | None) -> Iterator[Figure]:
    composer, rows = scores.composer_with(model), rows_of(data / "dev-poets.jsonl.xz")
    others = rows + rows_of(data / "unlabelled.jsonl.xz")
    written = {word for row in others for word in words_of(" ".join(row["lines"]), "fa")}
    ghazals = [row["lines"] for row in rows if row["form"] == "Ghazal"]
    yield from scores.suggestions(composer, "fa", ghazals[::4], set(map(squeezed, written)))
    yield from scores.repairs(composer, "fa", "dev-broken", broken_lines(data, rows))


def evaluate_held_out(data: Path, model: Path | None) -> Iterator[Figure]:
    return scores.held_out(data, model, "fa")
