"""The comparison of nine Urdu language models: three networks, each with three optimizers."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from pathlib import Path
from statistics import mean

import numpy as np
from matplotlib.figure import Figure

from poetstudio.compose.model import VerseModel
from poetstudio.compose.words import SPECIAL, Words, words_of
from poetstudio.prosody.scanner import Scanner
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.settings import Settings
from poetstudio.trainers.tables import Table, as_markdown, write_csv
from poetstudio.trainers.verse import lexicon, nine
from poetstudio.trainers.verse.baselines import ARCHITECTURES, OPTIMIZERS, Stepping
from poetstudio.trainers.verse.export import export
from poetstudio.trainers.verse.nine import Run, best_epoch
from poetstudio.trainers.verse.urdu_split import split
from poetstudio.translation import tr

SEEDS = ("محبت", "دل", "شام", "یاد", "خوشی")
TEMPERATURES = (0.7, 1.0, 1.3)
_SAMPLE_WORDS = 8  # the data set's usual line; these models are not taught to end one


def train(settings: Settings) -> Path:
    poems, out, journal = split(settings.data), settings.out, Journal(settings.out)
    pairs = list(product(ARCHITECTURES, OPTIMIZERS))
    runs = [
        nine.run(a, optimizer, poems, settings)
        for a, optimizer in journal.track(pairs, tr("Training the nine"), len(pairs))
    ]
    counts = Counter(dict.fromkeys(poems.vocabulary(), 0))
    counts.update(word for poem in poems.train for line in poem for word in words_of(line, "ur"))
    known = lexicon.build(counts, poems.train, "ur", journal)
    chance = np.random.default_rng(settings.seed)
    samples: Table = []
    for run in runs:
        model = VerseModel(export(Stepping(run.network), 0, known, out / f"{run.name}.onnx"))
        samples += [
            {"architecture": run.architecture, "optimizer": run.optimizer, "seed": seed}
            | {"temperature": heat, "text": " ".join(_sample(model, seed, heat, chance))}
            | dict.fromkeys(("fluency", "coherence", "poetic_quality"), "")
            for seed, heat in product(SEEDS, TEMPERATURES)
        ]
    write_csv(out / "results.csv", results := list(map(_result, runs)))
    write_csv(out / "generations.csv", samples)
    write_csv(out / "generation_metrics.csv", list(_metrics(samples, Scanner())))
    _draw_curves(runs, out / "curves.png")
    journal.say(table := as_markdown(results))
    (out / "comparison.md").write_text(table, "utf-8")
    return out / "comparison.md"


def _result(run: Run) -> dict[str, object]:
    return {
        "architecture": run.architecture,
        "optimizer": run.optimizer,
        "perplexity": round(math.exp(run.test_loss), 1),
        "accuracy": round(run.test_accuracy, 4),
        "loss": round(run.test_loss, 3),
        "best epoch": best_epoch(run.epochs),
        "epochs": len(run.epochs),
        "minutes": round(sum(epoch.seconds for epoch in run.epochs) / 60, 1),
    }


def _sample(model: VerseModel, seed: str, temperature: float, chance: np.random.Generator) -> Words:
    """Freely, without the meter, so that the share in meter is the model's own."""
    begun = model.begin([], (seed,))
    for _ in range(_SAMPLE_WORDS - 1):
        odds = begun.chances[0, len(SPECIAL) :].astype(float) ** (1 / temperature)
        word = chance.choice(model.vocabulary.words[len(SPECIAL) :], p=odds / odds.sum())
        begun = model.extend(begun, [0], [str(word)])
    return begun.words[0]


def _metrics(samples: Table, scanner: Scanner) -> Iterator[dict[str, object]]:
    """For each architecture's samples: all together, by optimizer, and by temperature."""
    parts = [*product(["all", *OPTIMIZERS], ["all"]), *product(["all"], TEMPERATURES)]
    for architecture, (optimizer, temperature) in product(ARCHITECTURES, parts):
        group = {"architecture": architecture, "optimizer": optimizer, "temperature": temperature}
        texts = [
            str(sample["text"])
            for sample in samples
            if all(value in ("all", sample[name]) for name, value in group.items())
        ]
        words = [word for text in texts for word in text.split()]
        bigrams = [pair for text in texts for pair in pairwise(text.split())]
        yield group | {
            "samples": len(texts),
            "vocabulary_diversity": round(len(set(words)) / len(words), 3),
            "bigram_repetition": round(1 - len(set(bigrams)) / len(bigrams), 3),
            "mean_word_length": round(mean(map(len, words)), 2),
            "share_in_meter": round(
                mean(line.sound for line in scanner.scan_lines(texts, "ur")), 3
            ),
        }


def _draw_curves(runs: list[Run], path: Path) -> None:
    figure = Figure((11, 6), layout="constrained")
    losses, accuracies = figure.subplots(2, len(ARCHITECTURES), sharex=True, sharey="row")
    for run in runs:
        column = list(ARCHITECTURES).index(run.architecture)
        colour = f"C{list(OPTIMIZERS).index(run.optimizer)}"
        train_loss, loss, accuracy, _ = zip(*run.epochs, strict=True)
        epochs = range(1, len(loss) + 1)
        losses[column].set_title(run.architecture)
        losses[column].plot(epochs, loss, colour, label=run.optimizer)
        losses[column].plot(epochs, train_loss, colour, linestyle=":")
        accuracies[column].plot(epochs, accuracy, colour)
        accuracies[column].set_xlabel("Epoch")
    losses[0].set_ylabel("Loss on validation (dotted: in training)")
    accuracies[0].set_ylabel("Accuracy on validation")
    losses[0].legend()
    figure.savefig(path, dpi=100)
