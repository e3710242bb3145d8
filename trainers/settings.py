"""What a trainer can be told. This module needs no torch."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from poetstudio.script.letters import Lang


@dataclass(frozen=True)
class ScannerSettings:
    data: Path
    out: Path
    steps: int
    start: Path | None = None  # a checkpoint to take the first weights from
    pace: float = 1.0  # scales the learning rates
    dropout: float = 0.0
    lookup_dropout: float = 0.1
    batch: int = 256
    width: int = 192
    rows: int = 2**18
    threads: int = 1
    seed: int = 0


class ScannerEntry(NamedTuple):
    lang: Lang
    module: str  # has `train`; beside it, `<module>_scores` has `evaluate`
    recipe: dict[str, Any]  # the shipped model's settings


SCANNERS = {
    "scanner-fa": ScannerEntry("fa", "persian", {"steps": 10_000}),
    # There is little Urdu verse, and a reader that trains longer or harder learns it by heart.
    "scanner-ur": ScannerEntry(
        "ur", "urdu", {"steps": 1200, "pace": 0.5, "dropout": 0.3, "lookup_dropout": 0.3}
    ),
}
