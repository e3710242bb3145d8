"""Training the Urdu scanner's network.

The poems have no meter labels. Transliterations teach the first readings; then, in rounds, each
poem is labelled by its lines' vote and trained on.
"""

import random
from dataclasses import replace
from pathlib import Path

from poetstudio import models
from poetstudio.prosody.scanner import Scanner
from poetstudio.trainers.datasets import held_out_poets
from poetstudio.trainers.scanner import tuning
from poetstudio.trainers.scanner.examples import EZAFE_SIGN, Example
from poetstudio.trainers.scanner.learner import Learner, key_counts, labeller_for
from poetstudio.trainers.scanner.urdu_data import (
    examples_of,
    lexicon_words,
    poems_for_training,
)
from poetstudio.trainers.settings import ScannerSettings
from poetstudio.translation import tr

_ROUNDS = (0.08, 0.2, 0.45, 1.0)  # shares of the steps; poems are labelled anew between them
_SURE = 0.9
_WORDS, _DAMAGED = 0.3, 0.1  # shares of a step's examples


def _label(poems: list[list[Example]], learner: Learner) -> list[Example]:
    """The lines of the poems whose vote is clear, with its meter, and other transliterated ones."""
    scanner, lines, voted = Scanner({"ur": learner.model}), [], 0
    for poem in learner.journal.track(poems, tr("Labelling the poems"), len(poems)):
        meter, confidence = scanner.find_meter([example.text for example in poem[:8]], "ur")
        if meter and confidence >= _SURE and not meter.free:
            # A long nazm may change its meter, so only its opening is trusted.
            lines += [replace(example, meter=meter) for example in poem[:60]]
            voted += 1
        else:
            lines += [example for example in poem if example.phonemes]
    learner.journal.say(f"{voted:,} of {len(poems):,} poems labelled themselves")
    return lines


def _as_typed(example: Example, chance: random.Random) -> Example:
    """With the slips and habits of other keyboards: words run together, and ه for ھ."""
    roll = chance.random()
    if roll < 0.04:
        return replace(example, text=example.text.replace("ھ", "ہ"))
    words = example.text.split()
    short = [at for at in range(1, len(words)) if min(map(len, words[at - 1 : at + 1])) <= 3]
    if roll > 0.2 or not short or not example.meter:
        return example
    # Mostly where the letters do not join, and so the space hardly shows.
    at = chance.choices(short, [5 if words[at - 1][-1] in "اآدڈذرڑزژوےں" else 1 for at in short])[0]
    words[at - 1 : at + 1] = [words[at - 1] + words[at]]
    spoken = list(example.phonemes) if len(example.phonemes) == len(words) + 1 else []
    spoken[at - 1 : at + 1] = ["".join(spoken[at - 1 : at + 1])] if spoken else []
    if spoken and EZAFE_SIGN in spoken[at - 1][:-1]:
        return example
    return replace(example, text=" ".join(words), phonemes=tuple(spoken))


def train(settings: ScannerSettings) -> Path:
    if settings.data.is_file():
        return tuning.train(settings, "ur")
    rows = poems_for_training(settings.data)
    held_out = held_out_poets(rows)
    poems = [examples_of(row) for row in rows if row["poet"] not in held_out]
    everything = [example for poem in poems for example in poem]
    words = list(lexicon_words(settings.data))
    start = settings.start or models.in_use("scanner-fa.onnx")
    learner = Learner(replace(settings, start=start), labeller_for("ur"))
    if not learner.step:
        learner.network.admit(key_counts((e.text for e in everything + words), "ur", least=3))
    lines = [example for example in everything if example.phonemes]

    def batch(chance: random.Random, warm: bool) -> list[Example]:
        # Transliterated lines alone show an izafat that the meter does not.
        pool = chance.choices(lines, k=settings.batch)
        drawn = [e for e in pool if e.phonemes or chance.random() < 0.6]
        for at, example in enumerate(drawn[: round(_DAMAGED * settings.batch)]):
            drawn[at] = (
                example.damage(drawn[-1 - at], chance) if warm and example.meter else example
            )
        drawn = [example if example.damaged else _as_typed(example, chance) for example in drawn]
        return drawn + chance.choices(words, k=round(_WORDS * settings.batch))

    for share in _ROUNDS:
        if learner.step < (until := round(share * settings.steps)):
            if learner.step >= max(1, round(_ROUNDS[0] * settings.steps)):
                lines = _label(poems, learner)
            learner.run(batch, until)
    return learner.model
