"""Scoring the Persian language model."""

from collections.abc import Iterator
from pathlib import Path

from poetstudio.compose.words import words_of
from poetstudio.script.search import squeezed
from poetstudio.trainers.datasets import rows_of
from poetstudio.trainers.figures import Figure
from poetstudio.trainers.scanner.persian_scores import broken_lines
from poetstudio.trainers.verse import repair_scores, scores


def evaluate(data: Path, model: Path | None) -> Iterator[Figure]:
    composer, rows = scores.composer_with(model), rows_of(data / "dev-poets.jsonl.xz")
    others = rows + rows_of(data / "unlabelled.jsonl.xz")
    written = {word for row in others for word in words_of(" ".join(row["lines"]), "fa")}
    ghazals = [row["lines"] for row in rows if row["form"] == "Ghazal"]
    yield from scores.suggestions(composer, "fa", ghazals[::4], set(map(squeezed, written)))
    yield from scores.rhyme_letters(composer, [row for row in rows if row["form"] == "Ghazal"])
    yield from repair_scores.damaged_lines(composer, "fa", "dev-broken", broken_lines(data, rows))
    yield from repair_scores.moved_words(composer, "fa", [row["lines"] for row in rows])
    yield from repair_scores.slips(composer, "fa", "test")
    yield from repair_scores.large_models_lines(composer, "fa")


def evaluate_held_out(data: Path, model: Path | None) -> Iterator[Figure]:
    return scores.held_out(data, model, "fa")
