"""Teaching the scanner in use a scholar's own poems and corrections.

Only the vectors of whole words move. So a line that has none of the poems' words reads as before,
and a few lines cannot undo what two million taught.
"""

import random
from dataclasses import replace
from pathlib import Path

from poetstudio import models
from poetstudio.prosody.meters import find_meter
from poetstudio.prosody.scanner import Scanner
from poetstudio.prosody.spelling import WHOLE_WORD
from poetstudio.script.letters import Lang
from poetstudio.trainers import selection
from poetstudio.trainers.datasets import Row
from poetstudio.trainers.scanner.examples import Example, Lexicon
from poetstudio.trainers.scanner.learner import Learner, key_counts
from poetstudio.trainers.settings import ScannerSettings
from poetstudio.translation import tr

_SURE = 0.9
_CORRECTED, _DAMAGED = 0.3, 0.1  # shares of a step's lines
_MOST_POEMS = 20_000  # beside the corrected ones


def _examples(row: Row, lang: Lang, scanner: Scanner) -> list[Example]:
    """Where no one has named the meter, the scanner's own vote does, if it is clear."""
    meter = find_meter(lang, row["meter_id"]) if row["meter_id"] else None
    if meter is None:
        voted, confidence = scanner.find_meter(row["lines"][:8], lang)
        meter = voted if confidence >= _SURE else None
    return [
        Example(line, find_meter(lang, own) if own else meter)
        for line, own in zip(row["lines"], row["line_meters"], strict=True)
    ]


def train(settings: ScannerSettings, lang: Lang) -> Path:
    rows, scanner = selection.read(settings.data).train, Scanner()
    others = [row for row in rows if not row["corrected"]]
    others = random.Random(settings.seed).sample(others, min(len(others), _MOST_POEMS))
    start = settings.start or models.in_use(f"scanner-{lang}.onnx")
    learner = Learner(replace(settings, start=start), Lexicon(lang, None), words_only=True)
    lines: list[Example] = []
    corrected: list[Example] = []
    rows = [row for row in rows if row["corrected"]] + others
    for row in learner.journal.track(rows, tr("Finding the meters"), len(rows)):
        lines += (examples := _examples(row, lang, scanner))
        corrected += [examples[at] for at in row["corrected"]]
    learner.journal.say(f"{len(lines):,} lines, of which people corrected {len(corrected):,}")
    if not learner.step:
        counts = key_counts((example.text for example in lines), lang, 2, WHOLE_WORD)
        counts += key_counts((example.text for example in corrected * 2), lang, 1, WHOLE_WORD)
        learner.network.admit(counts, sparingly=True)

    def batch(chance: random.Random, _warm: bool) -> list[Example]:
        drawn = chance.choices(lines, k=settings.batch)
        for at, example in enumerate(drawn[: round(_DAMAGED * settings.batch)]):
            drawn[at] = example.damage(drawn[-1 - at], chance) if example.meter else example
        own = chance.choices(corrected, k=round(_CORRECTED * settings.batch)) if corrected else []
        return drawn[: len(drawn) - len(own)] + own

    return learner.run(batch)
