"""Scoring the classifier that gives the second opinion."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from poetstudio import models
from poetstudio.prosody.classifier import Classifier
from poetstudio.prosody.scanner import Scanner
from poetstudio.trainers.figures import Figure, share
from poetstudio.trainers.study import data


def evaluate(folder: Path, model: Path | None) -> Iterator[Figure]:
    classifier, scanner = Classifier(model or models.in_use("meter-study.ubj")), Scanner()
    couplets, lines = [], []
    for couplet in data.read(folder).test:
        chances = classifier.chances([line.udash for line in data.readings(couplet, scanner)])
        lines += [classifier.meters[best] is couplet.meter for best in chances.argmax(1)]
        couplets.append(classifier.meters[np.log(chances + 1e-4).sum(0).argmax()] is couplet.meter)
    yield share("second opinion: meter from one hemistich", lines)
    yield share("second opinion: meter from a couplet", couplets)


evaluate_held_out = evaluate  # the study has no other set than its test
