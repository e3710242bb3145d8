"""Scoring an Urdu language model, the shipped one or any of the nine."""

from collections.abc import Iterator
from pathlib import Path

from poetstudio.compose.words import words_of
from poetstudio.script.search import squeezed
from poetstudio.trainers.datasets import lines_of
from poetstudio.trainers.figures import Figure
from poetstudio.trainers.scanner.scores import MeteredPoem, damaged
from poetstudio.trainers.verse import repair_scores, scores
from poetstudio.trainers.verse.urdu_split import split


def evaluate(data: Path, model: Path | None) -> Iterator[Figure]:
    composer, poems = scores.composer_with(model), split(data)
    yield from scores.perplexity(composer.model("ur"), "test", poems.test, len(poems.vocabulary()))
    written = {line.split("\t")[0] for line in lines_of(data / "lexicons" / "prosodist.tsv.xz")}
    written.update(*(words_of(" ".join(poem), "ur") for poem in poems.validation + poems.test))
    yield from scores.suggestions(composer, "ur", poems.test, set(map(squeezed, written)))
    damages = damaged([MeteredPoem(poem, bool) for poem in poems.test], 300)
    yield from repair_scores.damaged_lines(composer, "ur", "test, damaged", damages)
    yield from repair_scores.moved_words(composer, "ur", poems.test)
    yield from repair_scores.slips(composer, "ur", "test")
    yield from repair_scores.large_models_lines(composer, "ur")


def evaluate_held_out(data: Path, model: Path | None) -> Iterator[Figure]:
    return scores.held_out(data, model, "ur")
