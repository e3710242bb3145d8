"""Training the DNC to say a span, from its characters and three tokens on each side."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from poetstudio.errors import InputError
from poetstudio.normalize.dnc_encoding import CHARACTERS, SIGHT, DncInput, Symbols
from poetstudio.normalize.languages import grammar_of
from poetstudio.trainers.checkpoints import load, save
from poetstudio.trainers.devices import set_up
from poetstudio.trainers.exporting import write_onnx
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.muon import Muon
from poetstudio.trainers.normalizer import data
from poetstudio.trainers.normalizer.computer import Computer, ComputerState
from poetstudio.trainers.normalizer.generated import made_up, redrawn
from poetstudio.trainers.settings import DncSettings
from poetstudio.translation import tr

DncExample = tuple[DncInput, list[str]]
DncBatch = list[tuple[NDArray[np.int16], list[int]]]  # each span's steps, and its answer

_MOST_EXAMPLES = 240_000
_GENERATED_SHARE = 0.17  # for each of Persian and Urdu
_LONGEST_ANSWER = 20  # symbols that are taught
_PLOT_EVERY, _SAVE_EVERY = 25, 500
_MATRIX_RATE, _VECTOR_RATE = 0.006, 0.006
_ROLE, _CHARACTER, _INPUTS, _NARROW = 48, 16, 128, 96  # widths
_UNTAUGHT = -100


class DncNetwork(nn.Module):
    def __init__(self, symbols: int, settings: DncSettings) -> None:
        super().__init__()
        self.roles = nn.Embedding(symbols, _ROLE)
        self.characters = nn.Embedding(CHARACTERS, _CHARACTER, padding_idx=0)
        self.mix = nn.Linear(_ROLE + SIGHT * _CHARACTER, _INPUTS)
        self.computer = Computer(
            _INPUTS, settings.units, settings.slots, settings.width, settings.heads
        )
        self.narrow = nn.Linear(self.computer.outputs, _NARROW)
        self.name = nn.Linear(_NARROW, symbols)

    def see(self, steps: Tensor) -> Tensor:
        parts = self.roles(steps[..., 0]), self.characters(steps[..., 1:]).flatten(-2)
        return functional.silu(self.mix(torch.cat(parts, -1)))

    def forward(self, step: Tensor, *state: Tensor) -> tuple[Tensor, ...]:
        """One step, which is what ships: the scores of the next symbol, and the new state."""
        new = self.computer.step(self.computer.enter(self.see(step)), ComputerState(*state))
        return self.name(self.narrow(torch.cat([new.hidden, new.read], 1))), *new

    def loss(self, steps: Tensor, targets: Tensor) -> Tensor:
        """From steps [step, batch, column], and the symbol due after each."""
        taught = targets != _UNTAUGHT
        scores = self.name(self.narrow(self.computer(self.see(steps))[taught]))
        return functional.cross_entropy(scores, targets[taught], reduction="sum") / steps.shape[1]

    def export(self, path: Path, symbols: Symbols) -> None:
        inputs = ["step", *ComputerState._fields]
        write_onnx(
            self,
            (torch.ones(2, 1 + SIGHT, dtype=torch.int64), *self.computer.start(2)),
            path,
            {"symbols": json.dumps(symbols.names)},
            input_names=inputs,
            dynamic_axes={name: {0: "batch"} for name in inputs},
        )


def _english(folder: Path, count: int, chance: Random) -> Iterator[DncExample]:
    """Real spans, half of them with other digits."""
    grammar, spans, weights = grammar_of("en"), [], []
    for sentences, fine in ((data.english(folder), False), (data.proteno(folder), True)):
        for sentence in (s for s in sentences if not s.held_out):
            for at, row in enumerate(sentence.rows):
                if not row.changes or (
                    fine and not (row.written.isdecimal() and data.whole(sentence, at))
                ):
                    continue
                # Where there is a choice, the true odds must be learnt. Elsewhere balance helps.
                choice = len(grammar.token(row.written).spoken_forms) > 1
                spans.append((sentence, at))
                odds = 1.0 if fine else sentence.odds
                weights.append(odds if choice else 0.2 if len(row.written) > 24 else 1)
    if not spans:
        raise InputError(tr("No token in the data is spoken otherwise than it is written."))
    for sentence, at in chance.choices(spans, weights, k=count):
        row = redrawn(sentence.rows[at], chance) if chance.random() < 0.5 else sentence.rows[at]
        dnc_input = DncInput.around(sentence.texts, at, "en")
        # Some neighbours are hidden, so that a sentence is not learnt by heart.
        before, after = (
            tuple("" if chance.random() < 0.1 else text for text in side)
            for side in (dnc_input.before, dnc_input.after)
        )
        yield DncInput("en", before, row.written, after), row.spoken.split()


def _examples(settings: DncSettings) -> list[DncExample]:
    chance, total = Random(settings.seed), min(settings.steps * settings.batch, _MOST_EXAMPLES)
    each = int(total * _GENERATED_SHARE)
    examples = list(_english(settings.data, total - 2 * each, chance))
    for lang in ("fa", "ur"):
        examples += [
            (DncInput.around(sentence.texts, at, lang), row.spoken.split())
            for sentence in islice(made_up(lang, chance), each)
            for at, row in enumerate(sentence.rows)
            if row.changes
        ]
    return examples


def _batches(
    examples: list[DncExample], symbols: Symbols, settings: DncSettings
) -> Iterator[DncBatch]:
    """Without end. A batch has spans of one length, and answers of about one."""
    chance, by_length = Random(settings.seed), defaultdict(list)
    for dnc_input, words in examples:
        steps = dnc_input.steps().astype(np.int16)
        by_length[len(steps)].append((steps, symbols.encode(words)[:_LONGEST_ANSWER]))
    while True:
        batches = []
        for alike in by_length.values():
            alike.sort(key=lambda example: len(example[1]) + 4 * chance.random())
            batches += [
                alike[at : at + settings.batch] for at in range(0, len(alike), settings.batch)
            ]
        chance.shuffle(batches)
        yield from batches


def _tensors(batch: DncBatch) -> tuple[Tensor, Tensor]:
    read = np.stack([steps for steps, _ in batch], 1).astype(np.int64)
    longest = max(len(ids) for _, ids in batch)
    answers = np.array([ids + [_UNTAUGHT] * (longest - len(ids)) for _, ids in batch]).T
    answering = np.repeat(read[-1:], longest - 1, 0)
    answering[..., 0] = answers[:-1].clip(0)
    targets = np.vstack([np.full((len(read) - 1, len(batch)), _UNTAUGHT), answers])
    return torch.as_tensor(np.vstack([read, answering])), torch.as_tensor(targets).long()


def train(settings: DncSettings) -> Path:
    """Goes on from the checkpoint in `settings.out`, if there is one."""
    set_up(settings)
    journal = Journal(settings.out)
    examples = _examples(settings)
    counts = Counter(word for _, words in examples for word in words)
    symbols = Symbols.of(sorted(w for w, n in counts.items() if n >= len(examples) / 40_000))
    network = DncNetwork(len(symbols.names), settings)
    computer = network.computer
    matrices = [
        layer.weight for layer in (network.mix, computer.enter, computer.recur, network.narrow)
    ]
    others = [p for p in network.parameters() if not any(p is matrix for matrix in matrices)]
    optimizers = [
        Muon(matrices, _MATRIX_RATE, decay=0.03),
        torch.optim.AdamW(others, _VECTOR_RATE, (0.9, 0.98), weight_decay=0.01),
    ]
    parts: dict[str, nn.Module | torch.optim.Optimizer]
    parts = {"network": network, "matrices": optimizers[0], "vectors": optimizers[1]}
    checkpoint, model = settings.out / "checkpoint.pt", settings.out / "normalizer-dnc.onnx"
    settings.out.mkdir(parents=True, exist_ok=True)
    done, losses = 0, []
    if checkpoint.exists():
        saved = load(checkpoint)
        if saved["symbols"] != symbols.names:
            raise InputError(tr("The run in {} had other data or settings.", settings.out))
        for name, part in parts.items():
            part.load_state_dict(saved[name])
        done = saved["step"]
    batches = islice(enumerate(_batches(examples, symbols, settings), 1), done, settings.steps)
    for step, batch in journal.track(batches, tr("Training"), settings.steps, done):
        loss = network.loss(*_tensors(batch))
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        pace = min(step / 50, 1, 0.01 + (1 - step / settings.steps) / 0.7)
        for optimizer, rate in zip(optimizers, (_MATRIX_RATE, _VECTOR_RATE), strict=True):
            optimizer.param_groups[0]["lr"] = rate * pace
            optimizer.step()
            optimizer.zero_grad()
        losses.append(loss.item())
        if step % _PLOT_EVERY == 0:
            journal.plot("Loss of a span", step, float(np.mean(losses[-_PLOT_EVERY:])))
        if step % _SAVE_EVERY == 0 or step == settings.steps:
            state = {name: part.state_dict() for name, part in parts.items()}
            save(checkpoint, **state, step=step, symbols=symbols.names, settings=repr(settings))
            journal.say(f"step {step}: loss {np.mean(losses):.3f} a span")
            losses = []
    network.export(model, symbols)
    return model
