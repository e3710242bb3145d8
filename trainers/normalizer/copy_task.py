"""Does the DNC's memory work? `python -m poetstudio.trainers.normalizer.copy_task`.

A small computer sees random bits, then a mark, and must then repeat them with no further input.
It is tried on longer sequences than it was taught, beside its controller trained alone.
"""

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional

from poetstudio.trainers.normalizer.computer import Computer

BITS = 6
_UNITS, _SLOTS, _WIDTH, _BATCH = 32, 24, 12, 32
_LONGEST_TAUGHT = 8
_TRIED = (4, 8, 16, 20)
_RATE = 0.01


class Copier(nn.Module):
    def __init__(self, remembers: bool) -> None:
        super().__init__()
        self.computer = Computer(BITS + 2, _UNITS, _SLOTS, _WIDTH, heads=1)
        self.computer.remembers = remembers
        self.answer = nn.Linear(self.computer.outputs, BITS)

    def forward(self, bits: Tensor) -> Tensor:
        """From [length, batch, bit] to the logits of the copy."""
        length, batch, _ = bits.shape
        inputs = torch.zeros(2 * length + 1, batch, BITS + 2)
        inputs[:length, :, :BITS] = 2 * bits - 1
        inputs[length, :, BITS] = 1
        inputs[length + 1 :, :, BITS + 1] = 1
        logits: Tensor = self.answer(self.computer(inputs)[length + 1 :])
        return logits

    @torch.no_grad()
    def accuracy(self, length: int) -> float:
        """The share of bits that come back."""
        bits = _bits(length, 200)
        return float(((self(bits) > 0) == bits.bool()).float().mean())


def _bits(length: int, batch: int) -> Tensor:
    return torch.randint(2, (length, batch, BITS)).float()


def taught(remembers: bool, steps: int, longest: int = _LONGEST_TAUGHT) -> Copier:
    torch.manual_seed(0)
    copier = Copier(remembers)
    optimizer = torch.optim.Adam(copier.parameters(), _RATE, (0.9, 0.98))
    for step in range(steps):
        bits = _bits(1 + step % longest, _BATCH)
        loss = functional.binary_cross_entropy_with_logits(copier(bits), bits)
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(copier.parameters(), 0.5)
        optimizer.param_groups[0]["lr"] = _RATE * min(1, 3 * (1 - step / steps))
        optimizer.step()
        optimizer.zero_grad()
    return copier


def report(steps: int = 1200) -> Iterator[str]:
    yield f"{'bits right, at length':<24}" + "".join(f"{length:>8}" for length in _TRIED)
    for name, remembers in (("DNC", True), ("controller alone", False)):
        copier = taught(remembers, steps)
        yield f"{name:<24}" + "".join(f"{copier.accuracy(length):>8.1%}" for length in _TRIED)


if __name__ == "__main__":
    torch.set_num_threads(1)
    print(*report(), sep="\n")
