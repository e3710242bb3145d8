"""The trainers, and what each can be told. This module needs no torch."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from poetstudio.script.letters import Lang


@dataclass(frozen=True)
class Settings:
    data: Path
    out: Path
    steps: int
    start: Path | None = None  # a checkpoint to take the first weights from
    threads: int = 1
    seed: int = 0


@dataclass(frozen=True)
class ScannerSettings(Settings):
    pace: float = 1.0  # scales the learning rates
    dropout: float = 0.0
    lookup_dropout: float = 0.1
    batch: int = 256
    width: int = 192
    rows: int = 2**18


@dataclass(frozen=True)
class DncSettings(Settings):
    batch: int = 96
    units: int = 160  # of the controller
    slots: int = 20
    width: int = 24  # of a slot
    heads: int = 2  # that read


@dataclass(frozen=True)
class VerseSettings(Settings):
    lang: Lang = "fa"
    dropout: float = 0.0
    word_dropout: float = 0.05
    batch: int = 2000  # words
    width: int = 256
    words: int = 36_000  # in the vocabulary, at most


class Entry(NamedTuple):
    module: str  # has `train(settings)`, which returns the path of what it made
    scorer: str  # has `evaluate(data, model)` and `evaluate_held_out(data, model)`
    settings: type[Settings]
    recipe: dict[str, Any]  # the shipped model's settings


TRAINERS = {
    "scanner-fa": Entry("persian", "persian_scores", ScannerSettings, {"steps": 16_000}),
    # There is little Urdu verse, and a reader that trains longer or harder learns it by heart.
    "scanner-ur": Entry(
        "urdu",
        "urdu_scores",
        ScannerSettings,
        {"steps": 1200, "pace": 0.5, "dropout": 0.3, "lookup_dropout": 0.3},
    ),
    "verse-fa": Entry("verse.shipped", "verse.persian_scores", VerseSettings, {"steps": 4500}),
    "verse-ur": Entry(
        "verse.shipped",
        "verse.urdu_scores",
        VerseSettings,
        {"lang": "ur", "steps": 1500, "dropout": 0.3, "word_dropout": 0.25},
    ),
    "verse-comparison": Entry("verse.comparison", "verse.urdu_scores", Settings, {"steps": 30}),
    "normalizer-gate": Entry("normalizer.gate", "normalizer.gate_scores", Settings, {"steps": 300}),
    "normalizer-dnc": Entry("normalizer.dnc", "normalizer.scores", DncSettings, {"steps": 7000}),
}
