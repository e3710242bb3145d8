"""Training one of the nine baselines, with early stopping. A stopped run loses only its epoch."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from poetstudio.compose.words import LINE_END, words_of
from poetstudio.trainers.checkpoints import load, save
from poetstudio.trainers.devices import set_up
from poetstudio.trainers.journal import Journal
from poetstudio.trainers.settings import Settings
from poetstudio.trainers.verse.baselines import OPTIMIZERS, Baseline
from poetstudio.trainers.verse.urdu_split import LONGEST, Poem, Split

_BATCH, _PATIENCE = 128, 5


class Epoch(NamedTuple):
    train_loss: float
    validation_loss: float
    validation_accuracy: float
    seconds: float  # of the processor, so that other work on the machine does not count


class Run(NamedTuple):
    architecture: str
    optimizer: str
    network: Baseline  # as it was in its best epoch
    epochs: list[Epoch]
    test_loss: float
    test_accuracy: float

    @property
    def name(self) -> str:
        return f"{self.architecture}-{self.optimizer}"


def _encoded(poems: list[Poem], ids: dict[str, int]) -> Tensor:
    """[line, place]. The end of the line before opens each line, and pads it too."""
    lines = [words_of(line, "ur")[:LONGEST] for poem in poems for line in poem]
    rows = [[LINE_END, *(ids[word] for word in line)] for line in lines]
    return torch.tensor([row + [LINE_END] * (LONGEST + 1 - len(row)) for row in rows])


def _batches(network: Baseline, lines: Tensor, size: int) -> Iterator[tuple[Tensor, Tensor]]:
    """Logits and true next words, for every prefix of one word or more."""
    prefixes = (lines[:, 2:] != LINE_END).nonzero()
    for batch in torch.split(prefixes, size):
        rows, places = batch[:, 0], batch[:, 1] + 1
        words = lines[rows[0] : rows[-1] + 1, : places.max() + 1]
        yield network(words, rows - rows[0], places), lines[rows, places + 1]


@torch.no_grad()
def _score(network: Baseline, lines: Tensor) -> tuple[float, float]:
    network.eval()
    loss = right = count = 0.0
    for logits, wanted in _batches(network, lines, 2 * _BATCH):
        loss += functional.cross_entropy(logits, wanted, reduction="sum").item()
        right += (logits.argmax(1) == wanted).sum().item()
        count += len(wanted)
    return loss / count, right / count


def _learn(network: Baseline, optimizer: torch.optim.Optimizer, lines: Tensor) -> float:
    network.train()
    losses = []
    for logits, wanted in _batches(network, lines[torch.randperm(len(lines))], _BATCH):
        loss = functional.cross_entropy(logits, wanted)
        optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        losses.append(loss.item())
    return sum(losses) / len(losses)


def best_epoch(epochs: list[Epoch]) -> int:
    """Counted from 1."""
    return 1 + min(range(len(epochs)), key=lambda at: epochs[at].validation_loss)


def run(architecture: str, optimizer_name: str, poems: Split, settings: Settings) -> Run:
    """`settings.steps` is the most epochs."""
    ids = {word: at for at, word in enumerate(poems.vocabulary())}
    set_up(settings)
    journal = Journal(settings.out)
    train, validation, test = (_encoded(part, ids) for part in poems)
    network, best = Baseline(architecture, len(ids)), Baseline(architecture, len(ids))
    optimizer = OPTIMIZERS[optimizer_name](network.parameters())
    checkpoint: Path = settings.out / f"{architecture}-{optimizer_name}.pt"
    epochs: list[Epoch] = []
    if checkpoint.exists():
        saved = load(checkpoint)
        network.load_state_dict(saved["network"])
        best.load_state_dict(saved["best"])
        optimizer.load_state_dict(saved["optimizer"])
        epochs = [Epoch(*epoch) for epoch in saved["epochs"]]
    while len(epochs) < min(settings.steps, best_epoch(epochs) + _PATIENCE if epochs else 1):
        torch.manual_seed(1000 * settings.seed + len(epochs))
        began = time.process_time()
        loss = _learn(network, optimizer, train)
        epochs.append(Epoch(loss, *_score(network, validation), time.process_time() - began))
        if best_epoch(epochs) == len(epochs):
            best.load_state_dict(network.state_dict())
        save(
            checkpoint,
            network=network.state_dict(),
            best=best.state_dict(),
            optimizer=optimizer.state_dict(),
            epochs=[tuple(epoch) for epoch in epochs],
        )
        journal.plot("Loss on validation", len(epochs), epochs[-1].validation_loss, checkpoint.stem)
        journal.say(
            f"{checkpoint.stem}, epoch {len(epochs)}: loss {loss:.3f},"
            f" on validation {epochs[-1].validation_loss:.3f}, {epochs[-1].seconds:.0f} s"
        )
    return Run(architecture, optimizer_name, best, epochs, *_score(best, test))
