"""Training the Persian scanner's network."""

import random
from pathlib import Path

from poetstudio.prosody.scanner import Scanner
from poetstudio.script.letters import strip_vowels
from poetstudio.trainers.datasets import Row, held_out_poets, optional_rows, rows_of
from poetstudio.trainers.scanner import ezafe, tuning
from poetstudio.trainers.scanner.examples import Example, drills
from poetstudio.trainers.scanner.learner import Batches, Learner, key_counts, labeller_for
from poetstudio.trainers.scanner.persian_data import (
    from_transcription,
    verbs_in,
    vowelled_clauses,
    weighted_lines,
    with_wine_marked,
)
from poetstudio.trainers.scanner.relabel import relabelled
from poetstudio.trainers.settings import ScannerSettings

# The share of each step's lines that is drawn from each pool. Plain verse is the rest.
_SHARES = {"marked": 0.18, "transcribed": 0.03, "prose": 0.06, "drills": 0.05}
_DAMAGED = 0.11
_RELABEL_AT = 3000  # steps; by then the network is right more often than the labels


def _batches(poems: list[Row], pools: dict[str, list[Example]], size: int) -> Batches:
    verse, weights = weighted_lines(poems)
    # A lone mark is mostly typed where the reading is unusual, so fuller lines count for more.
    marked = [
        example
        for example in verse
        for _ in range(
            min(len(example.text) - len(strip_vowels(example.text)), 8) + 6 * example.ezafes_marked
        )
    ]
    pools, verbs = pools | {"marked": marked}, verbs_in(verse)

    def batch(chance: random.Random, warm: bool) -> list[Example]:
        drawn = [
            example
            for name, pool in pools.items()
            for example in chance.choices(pool, k=round(_SHARES[name] * size) if pool else 0)
        ]
        lines = chance.choices(verse, cum_weights=weights, k=size - len(drawn))
        lines = [with_wine_marked(example, verbs) for example in lines]
        for at in range(round(_DAMAGED * size) if warm else 0):
            lines[at] = lines[at].damage(lines[-1 - at], chance)
        return [e.joined() if chance.random() < 0.3 else e for e in drawn + lines]

    return batch


def train(settings: ScannerSettings) -> Path:
    if settings.data.is_file():
        return tuning.train(settings, "fa")
    data = settings.data
    poems = rows_of(data / "train.jsonl.xz")
    held_out = held_out_poets(poems)
    poems = [poem for poem in poems if poem["poet"] not in held_out]
    texts = [line for poem in poems for line in poem["lines"]]
    transcribed, prose = (
        [e for row in rows_of(data / name) if "phonemes" in row and (e := from_transcription(row))]
        for name in ("readings-train.jsonl.xz", "readings-prose.jsonl.xz")
    )
    prose += vowelled_clauses(optional_rows(data / "prose-vowelled.jsonl.xz"))
    scanner, labeller = Scanner(), labeller_for("fa")
    for poem in poems:
        poem["ezafes_marked"] = ezafe.are_marked(poem["lines"], scanner)
    learner = Learner(settings, labeller)
    words = drills(scanner.pronouncer("fa").dictionary or (), random.Random(settings.seed))
    verse = weighted_lines(poems)[0]
    labeller.no_ezafe_on, labeller.no_ezafe_before = ezafe.barred(
        verse + transcribed + prose, verbs_in(verse)
    )
    del verse  # each stage draws from a list of its own
    pools = {"transcribed": transcribed, "prose": prose, "drills": words}
    if not learner.step:
        texts += (example.text for example in transcribed + prose)
        learner.network.admit(key_counts(texts, "fa", least=4), sparingly=bool(settings.start))
    if settings.steps <= _RELABEL_AT:
        return learner.run(_batches(poems, pools, settings.batch))
    if learner.step < _RELABEL_AT:
        learner.run(_batches(poems, pools, settings.batch), _RELABEL_AT)
    poems += [p for p in rows_of(data / "unlabelled.jsonl.xz") if p["poet"] not in held_out]
    poems = relabelled(poems, learner.model, settings.out / "votes.json")
    return learner.run(_batches(poems, pools, settings.batch))
