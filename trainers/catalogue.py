"""The trainers: what each makes, needs and takes. This module needs no torch."""

import sys
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Literal

from poetstudio.errors import InputError
from poetstudio.script.letters import Lang
from poetstudio.trainers.settings import (
    DictionarySettings,
    DncSettings,
    ScannerSettings,
    Settings,
    StudySettings,
    ThesaurusSettings,
    Value,
    VerseSettings,
    options_of,
)
from poetstudio.translation import tr, tr_noop

Preset = Literal["quick", "full"]

_EXTRA = ("torch", "onnx", "transformers", "matplotlib", "sklearn", "gensim", "xgboost", "hazm")


def check_the_extra() -> None:
    if all(map(find_spec, _EXTRA)):
        return
    if getattr(sys, "frozen", False):
        raise InputError(
            tr(
                "The trainers are a large download, and are not in this application. Get Python"
                " and Poet Studio's source, and run `python start.py train` there once. Then"
                " `python start.py` opens this window with them. Both share your corpus and models."
            )
        )
    raise InputError(
        tr(
            "Training needs the `train` extra, which is a large download. In Poet Studio's folder,"
            " run `python start.py train`; or, if you installed it with pip,"
            ' `pip install ".[train]"` there.'
        )
    )


@dataclass(frozen=True)
class Trainer:
    name: str
    title: str
    about: tuple[str, ...]  # what it does, what data it needs, and where to get that
    module: str  # has `train(settings)`, which returns the path of what it made
    scorer: str  # has `evaluate(data, model)` and `evaluate_held_out(data, model)`
    model: str  # the file that its model can stand in for, if any
    lang: Lang | None  # of the poems that it learns from; None if it takes none
    settings: type[Settings]
    full: dict[str, Value]  # the shipped model's settings
    quick: dict[str, Value]
    seconds: tuple[float, float]  # on one core: to prepare and score a data folder, and for a step
    on_poems: dict[str, Value] = field(default_factory=dict)  # what differs without a data folder

    def values(self, preset: Preset, on_poems: bool) -> dict[str, Value]:
        plain = {o.name: getattr(self.settings, o.name, None) for o in options_of(self.settings)}
        own = self.on_poems if on_poems else {}
        return plain | self.full | own | (self.quick if preset == "quick" else {})

    def minutes(self, values: dict[str, Value], on_poems: bool) -> float:
        """Roughly. A selection is taken to be a tenth of the size of the full data."""
        steps, batch = values["steps"], values.get("batch", 1)
        usual = self.values("full", False).get("batch", 1)
        assert isinstance(steps, int) and isinstance(batch, int) and isinstance(usual, int)
        preparing, step = self.seconds
        return (20 + preparing * (0.1 if on_poems else 1) + step * steps * batch / usual) / 60


_GANJOOR = tr_noop("Corpus → Get Poets from Ganjoor fetches Persian poems.")
_REKHTA = tr_noop("Urdu poems are at github.com/amir9ume/urdu_ghazals_rekhta.")
_TUNES = tr_noop(
    "Given poems, it teaches the scanner in use the vowels that you have corrected, and the words"
    " that its dictionary lacks. Given a data folder, with transcriptions, it trains a new one."
)
_LISTS = tr_noop(
    "Lists the ways in which each word is said, from lexicons and from how poets use it. It needs a"
    " data folder, as the manual describes. The steps are the most poems to read."
)
_STUDIES = tr_noop(
    "Compares eleven classifiers, BERT and the scanner at naming a Persian meter. It needs"
    " poems whose meters a source or a person has named, or a data folder with the couplets of"
    " github.com/realamirhe/persian-poem-rhythm-recognition. A step is one of BERT's."
)
_COMPARES = tr_noop(
    "Trains an RNN, an LSTM and a Transformer, each with three optimizers, on Urdu poems, and"
    " writes tables and curves. The published set is at"
    " huggingface.co/datasets/ReySajju742/Urdu-Poetry-Dataset. The steps are the most epochs."
)
_WRITES = tr_noop(
    "The language model behind the suggestions. It starts from nothing, and writes well only"
    " after tens of thousands of lines."
)
_FINDS = tr_noop(
    "The words of the word finder, with vectors learned from the verse and meanings from"
    " Wiktionary. It needs a data folder, as the manual describes. A step reads all the text."
)
_GATES = tr_noop("Boosted trees that say which tokens are not read as written. A step is a tree.")
_SPEAKS = tr_noop("A Differentiable Neural Computer that says how a span is read.")
_SPROAT = tr_noop(
    "It needs English sentences in Sproat and Jaitly's format (class, written form and spoken"
    " form), as at github.com/rwsproat/text-normalization-data. Persian and Urdu examples are"
    " generated."
)
_WIDE: dict[str, Value] = {"width": 512, "vector": 192}
_TUNING: dict[str, Value] = {
    "steps": 1000, "batch": 64, "pace": 1.0, "dropout": 0.0, "lookup_dropout": 0.0,
}  # fmt: skip

_ALL = (
    Trainer(
        "scanner-fa", tr_noop("Persian Scanner"), (_TUNES, _GANJOOR),
        "scanner.persian", "scanner.persian_scores", "scanner-fa.onnx", "fa", ScannerSettings,
        full={"steps": 32_500, "dropout": 0.03, "lookup_dropout": 0.2}, quick={"steps": 150},
        seconds=(400, 0.18), on_poems=_TUNING,
    ),
    Trainer(
        "scanner-ur", tr_noop("Urdu Scanner"), (_TUNES, _REKHTA),
        "scanner.urdu", "scanner.urdu_scores", "scanner-ur.onnx", "ur", ScannerSettings,
        # There is little Urdu verse, and a network that trains longer or harder learns it by heart.
        full={"steps": 1200, "pace": 0.5, "dropout": 0.3, "lookup_dropout": 0.3},
        quick={"steps": 150}, seconds=(80, 0.26), on_poems=_TUNING,
    ),
    Trainer(
        "dictionary-fa", tr_noop("Persian Dictionary"), (_LISTS,),
        "dictionary.building", "scanner.persian_scores", "dictionary-fa.marisa", None,
        DictionarySettings, full={"steps": 150_000}, quick={"steps": 2000}, seconds=(500, 0.008),
    ),
    Trainer(
        "dictionary-ur", tr_noop("Urdu Dictionary"), (_LISTS,),
        "dictionary.building", "scanner.urdu_scores", "dictionary-ur.marisa", None,
        DictionarySettings, full={"lang": "ur", "steps": 30_000}, quick={"steps": 2000},
        seconds=(100, 0.004),
    ),
    Trainer(
        "meter-study", tr_noop("Study of Meter Classifiers"), (_STUDIES, _GANJOOR),
        "study.study", "study.scores", "meter-study.ubj", "fa", StudySettings,
        full={"steps": 1200}, quick={"steps": 40, "couplets": 1000, "trees": 20},
        seconds=(240, 0.8),
    ),
    Trainer(
        "verse-comparison", tr_noop("Comparison of Nine Language Models"), (_COMPARES,),
        "verse.comparison", "verse.urdu_scores", "", "ur", Settings,
        full={"steps": 30}, quick={"steps": 1}, seconds=(60, 55),
    ),
    Trainer(
        "verse-fa", tr_noop("Persian Verse Model"), (_WRITES, _GANJOOR),
        "verse.shipped", "verse.persian_scores", "verse-fa.onnx", "fa", VerseSettings,
        full=_WIDE | {"steps": 11_000, "words": 44_000, "dropout": 0.05, "focus": 0.15},
        quick={"steps": 200}, seconds=(400, 0.14), on_poems={"dropout": 0.3},
    ),
    Trainer(
        "verse-ur", tr_noop("Urdu Verse Model"), (_WRITES, _REKHTA),
        "verse.shipped", "verse.urdu_scores", "verse-ur.onnx", "ur", VerseSettings,
        full=_WIDE
        | {"lang": "ur", "steps": 4000, "words": 24_000, "dropout": 0.22, "word_dropout": 0.2},
        quick={"steps": 200}, seconds=(150, 0.14),
    ),
    Trainer(
        "thesaurus-fa", tr_noop("Persian Thesaurus"), (_FINDS,),
        "thesaurus.building", "thesaurus.persian_scores", "thesaurus-fa.npz", None,
        ThesaurusSettings, full={"steps": 6}, quick={"steps": 1}, seconds=(200, 25),
    ),
    Trainer(
        "thesaurus-ur", tr_noop("Urdu Thesaurus"), (_FINDS,),
        "thesaurus.building", "thesaurus.urdu_scores", "thesaurus-ur.npz", None,
        ThesaurusSettings, full={"lang": "ur", "steps": 8, "words": 36_000}, quick={"steps": 1},
        seconds=(80, 8),
    ),
    Trainer(
        "normalizer-gate", tr_noop("Normalizer's Gate"), (_GATES, _SPROAT),
        "normalizer.gate", "normalizer.gate_scores", "normalizer-gate.npz", None, Settings,
        full={"steps": 300}, quick={"steps": 30}, seconds=(30, 0.06),
    ),
    Trainer(
        "normalizer-dnc", tr_noop("Normalizer's DNC"), (_SPEAKS, _SPROAT),
        "normalizer.dnc", "normalizer.scores", "normalizer-dnc.onnx", None, DncSettings,
        full={"steps": 7000}, quick={"steps": 300}, seconds=(40, 0.09),
    ),
)  # fmt: skip
TRAINERS = {trainer.name: trainer for trainer in _ALL}
