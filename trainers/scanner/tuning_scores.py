"""Scoring a scanner on a scholar's own poems."""

from collections.abc import Iterator
from functools import partial
from operator import is_
from pathlib import Path

from poetstudio import models
from poetstudio.prosody.meters import find_meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import Lang
from poetstudio.trainers import selection
from poetstudio.trainers.figures import Figure, share
from poetstudio.trainers.scanner import scores
from poetstudio.trainers.scanner.scores import MeteredPoem


def evaluate(data: Path, model: Path | None, lang: Lang) -> Iterator[Figure]:
    scanner = scores.scanner_with(model, lang)
    train, held_out = selection.read(data)
    corrected = [(row["lines"], row["corrected"]) for row in train if row["corrected"]]
    yield scores.marks(scanner, lang, "corrected lines, which were trained on", corrected)
    openings = [(row["lines"][:12], row["meter_id"]) for row in held_out]
    if named := [
        MeteredPoem(ls, partial(is_, find_meter(lang, own))) for ls, own in openings if own
    ]:
        yield from scores.meter_from_lines(scanner, lang, "held out", named)
    damages = scores.damaged([MeteredPoem(lines, bool) for lines, _ in openings], 1000)
    yield from scores.faults(scanner, lang, "held out", damages)
    whole = [(lines, range(len(lines))) for lines, _ in openings]
    yield scores.marks(scanner, lang, "held out", whole)
    shipped = Scanner({lang: models.FOLDER / f"scanner-{lang}.onnx"})
    yield share(
        "held out: lines vowelled as by the shipped model",
        (
            ours.diacritized == theirs.diacritized
            for lines, _ in openings
            for ours, theirs in zip(
                *(each.scan_poem(lines, lang).lines for each in (scanner, shipped)), strict=True
            )
        ),
    )
