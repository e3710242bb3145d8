"""What each trainer can be told. The command's options and the dialog are both made from this."""

from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

from poetstudio.script.letters import Lang
from poetstudio.translation import tr_noop

Value = int | float | bool | str | Path | None


class Option(NamedTuple):
    name: str
    kind: type
    meaning: str
    least: float
    most: float


def _option(default: Any, meaning: str, least: float = 0, most: float = 0) -> Any:
    return field(default=default, metadata={"option": (meaning, least, most)})


@dataclass(frozen=True)
class Settings:
    data: Path  # a folder as docs/training.md describes it, or one file
    out: Path
    steps: int = _option(MISSING, tr_noop("How long to train."), 1, 10**7)
    threads: int = _option(1, tr_noop("Processor cores to use."), 1, 256)
    seed: int = _option(0, tr_noop("The same seed draws the same examples."), 0, 2**31 - 1)


@dataclass(frozen=True)
class ScannerSettings(Settings):
    start: Path | None = _option(None, tr_noop("A scanner's model or checkpoint to start from."))
    pace: float = _option(1.0, tr_noop("Scales the learning rates."), 0.01, 10)
    dropout: float = _option(0.0, tr_noop("The share of units left out of each step."), 0, 0.9)
    lookup_dropout: float = _option(0.1, tr_noop("The share of word lookups left out."), 0, 0.9)
    batch: int = _option(256, tr_noop("Lines in a step."), 8, 4096)
    width: int = _option(192, tr_noop("Units in a layer of a new network."), 16, 1024)
    rows: int = _option(2**18, tr_noop("Rows in the lookup table of a new network."), 1024, 2**22)


@dataclass(frozen=True)
class DictionarySettings(Settings):
    lang: Lang = "fa"


@dataclass(frozen=True)
class VerseSettings(Settings):
    lang: Lang = "fa"
    start: Path | None = _option(
        None, tr_noop("The checkpoint of a verse model, in either language.")
    )
    dropout: float = _option(0.0, tr_noop("The share of units left out of each step."), 0, 0.9)
    word_dropout: float = _option(
        0.05, tr_noop("The share of words known only by their pieces."), 0, 0.9
    )
    batch: int = _option(2000, tr_noop("Words in a step."), 50, 50_000)
    width: int = _option(256, tr_noop("Units of the LSTM."), 16, 2048)
    layers: int = _option(1, tr_noop("Layers of the LSTM."), 1, 4)
    vector: int = _option(160, tr_noop("Numbers in a word's vector."), 16, 1024)
    focus: float = _option(
        0.1, tr_noop("The share of steps, at the end, that favour lyrics over other text."), 0, 1
    )
    words: int = _option(36_000, tr_noop("The most words in the vocabulary."), 100, 200_000)


@dataclass(frozen=True)
class ThesaurusSettings(Settings):
    lang: Lang = "fa"
    vector: int = _option(96, tr_noop("Numbers in a word's vector."), 16, 1024)
    words: int = _option(50_000, tr_noop("The most words in the vocabulary."), 100, 200_000)


@dataclass(frozen=True)
class StudySettings(Settings):
    couplets: int = _option(
        20_000, tr_noop("Further couplets, for the vectors and BERT."), 0, 10**6
    )
    trees: int = _option(100, tr_noop("Rounds of each boosted classifier."), 1, 5000)
    bert: str = _option(
        "google-bert/bert-base-cased", tr_noop("BERT's name on Hugging Face, or a folder.")
    )
    layers: int = _option(4, tr_noop("How many of BERT's first layers to keep."), 1, 24)
    download: bool = _option(
        False, tr_noop("Download BERT (440 MB) if it is not on this computer.")
    )


@dataclass(frozen=True)
class DncSettings(Settings):
    batch: int = _option(96, tr_noop("Spans in a step."), 4, 4096)
    units: int = _option(160, tr_noop("Units of the controller."), 16, 2048)
    slots: int = _option(20, tr_noop("Slots of the memory."), 2, 512)
    width: int = _option(24, tr_noop("Numbers in a slot."), 2, 256)
    heads: int = _option(2, tr_noop("Heads that read."), 1, 16)


def options_of(settings: type[Settings]) -> list[Option]:
    return [
        Option(each.name, each.type if isinstance(each.type, type) else Path, *about)
        for each in fields(settings)
        if (about := each.metadata.get("option"))
    ]
