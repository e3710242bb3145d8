"""The study: each classifier names the meter of each test line, and of each couplet."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import TypeVar

import numpy as np

from poetstudio.prosody.classifier import as_prose
from poetstudio.prosody.scanner import Scanner
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.settings import StudySettings
from poetstudio.trainers.study import classifiers, data, features, report
from poetstudio.trainers.study.bert import BATCH, Bert
from poetstudio.trainers.study.data import Couplet, ProseScan
from poetstudio.trainers.study.features import Encoded, Encoder
from poetstudio.trainers.study.report import Result
from poetstudio.translation import tr

T = TypeVar("T")

_TIMED = 15  # lines
_INPUTS = {"cv": "CV", "udash": "u-dash", "machine_udash": "machine_udash"}
_GIVEN_EPOCHS = 2


def _milliseconds(work: Callable[[T], object], lines: Sequence[T]) -> float:
    """For one line alone, by the processor's clock, so that other work does not count."""
    times = []
    for line in lines[:_TIMED]:
        began = time.process_time()
        work(line)
        times.append(time.process_time() - began)
    return 1000 * median(times)


class Study:
    def __init__(self, settings: StudySettings) -> None:
        self.settings, self.journal = settings, Journal(settings.out)
        self.sets = sets = data.read(settings.data, settings.couplets, settings.seed)
        self.meters = sets.meters
        self.model = settings.out / "meter-study.ubj"
        couplets, scanner = [*sets.train, *sets.test, *sets.further], Scanner()
        tracked = self.journal.track(couplets, tr("Reading the lines as prose"), len(couplets))
        lines = [line for couplet in tracked for line in data.readings(couplet, scanner)]
        first, second = 2 * len(sets.train), 2 * len(sets.train + sets.test)
        self.train, self.test, self.further = lines[:first], lines[first:second], lines[second:]
        self.texts = [line for couplet in sets.test for line in couplet.lines]
        self.reading_time = _milliseconds(partial(as_prose, Scanner()), self.texts)
        self.has_given = any(couplet.given for couplet in sets.train)

    def classical(self) -> Iterator[Result]:
        kinds = [kind for kind in _INPUTS if self.has_given or kind != "machine_udash"]
        ways = list(product(kinds, ("label-encoded", "skip-gram")))
        for kind, way in self.journal.track(ways, tr("Training the classifiers"), len(ways)):
            encode, trained_on = features.by_label(kind == "cv"), self.sets.name
            if way == "skip-gram":
                texts = [r.cv if kind == "cv" else r.udash for r in self.train + self.further]
                encode = features.by_skip_gram(kind == "cv", texts, self.settings.seed)
                trained_on += f"; vectors from {len(texts):,} lines"
            yield from self._family(kind, f"{_INPUTS[kind]}, {way}", encode, trained_on)

    def _family(self, kind: str, given: str, encode: Encoder, trained_on: str) -> Iterator[Result]:
        train, test = ([getattr(line, kind) for line in part] for part in (self.train, self.test))
        fitted = classifiers.fitted(encode(train), self._labels(self.sets.train), self.settings)
        if given == "u-dash, label-encoded":  # the inspector's second opinion
            trees = fitted["XGBoost"].get_booster()
            trees.set_attr(meters=" ".join(meter.id for meter in self.meters))
            self.model.write_bytes(trees.save_raw("ubj"))

        def score(name: str, lines: Sequence[str]) -> Encoded:
            if name in fitted:
                return classifiers.scores(fitted[name], encode(lines))
            return classifiers.votes([score(each, lines) for each in fitted])

        for name in (*fitted, "majority vote"):
            yield self._result(name, given, trained_on, partial(score, name), test)

    def by_bert(self) -> Iterator[Result]:
        settings, sets = self.settings, self.sets
        self.journal.begin(tr("Loading BERT"))
        try:
            bert = Bert(len(self.meters), settings)
        except OSError:
            if settings.download:
                raise
            self.journal.say(f"{settings.bert} is left out: it is not here, and `download` is off.")
            return
        name = f"BERT, {settings.layers} layers"

        def taught(
            kind: str, lines: list[ProseScan], labels: list[int], steps: int, on: str
        ) -> Result:
            train, test = ([(getattr(r, kind), r.phonemes) for r in p] for p in (lines, self.test))
            bert.learn(f"bert-{kind}", list(zip(train, labels, strict=True)), steps)
            return self._result(name, f"{_INPUTS[kind]} and phonemes", on, bert.scores, test)

        on = f"{sets.name} and {len(sets.further):,} more couplets" if sets.further else sets.name
        labels = self._labels(sets.train + sets.further)
        yield taught("udash", self.train + self.further, labels, settings.steps, on)
        if self.has_given:
            steps = min(_GIVEN_EPOCHS * len(self.train) // BATCH + 1, settings.steps)
            on = f"as above, then {sets.name}"
            yield taught("machine_udash", self.train, labels[: len(self.train)], steps, on)

    def by_scanner(self) -> Result:
        """It chooses among all its meters, not only the study's."""
        scanner = Scanner()
        return Result(
            "the scanner", "the text", "as its card says",
            [scanner.find_meter(couplet.lines, "fa").meter for couplet in self.sets.test],
            [line.meter for line in scanner.scan_lines(self.texts, "fa")],
            _milliseconds(partial(Scanner().scan_line, lang="fa"), self.texts),
        )  # fmt: skip

    def _labels(self, couplets: list[Couplet]) -> list[int]:
        return [self.meters.index(couplet.meter) for couplet in couplets for _ in couplet.lines]

    def _result(
        self,
        name: str,
        given: str,
        on: str,
        score: Callable[[Sequence[T]], Encoded],
        lines: list[T],
    ) -> Result:
        scores = score(lines)
        couplets, alone = (
            [self.meters[best] for best in np.argmax(table, 1)]
            for table in (scores[::2] + scores[1::2], scores)
        )
        milliseconds = self.reading_time + _milliseconds(lambda line: score([line]), lines)
        return Result(name, given, on, couplets, alone, milliseconds)


def train(settings: StudySettings) -> Path:
    """Writes the tables and plots, and returns the classifier that can give a second opinion."""
    study = Study(settings)
    results = [*study.classical(), *study.by_bert(), study.by_scanner()]
    study.journal.say(report.write(results, study.sets, settings.out))
    return study.model
