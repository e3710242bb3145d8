"""The Differentiable Neural Computer of Graves and others (2016).

Shapes name the batch B, the memory's slots N and their width W, and the read heads R.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

_TINY = 1e-6


class ComputerState(NamedTuple):
    """All zero at the start."""

    hidden: Tensor  # [B, units]
    cell: Tensor  # [B, units]
    memory: Tensor  # [B, N, W]
    usage: Tensor  # [B, N]
    links: Tensor  # [B, N, N]; [i, j] is how far slot i was written just after slot j
    precedence: Tensor  # [B, N]; how far each slot was the last written
    spoken_form: Tensor  # [B, R, N]
    read: Tensor  # [B, R × W]


def by_content(memory: Tensor, keys: Tensor, strengths: Tensor) -> Tensor:
    """Weights [B, heads, N] on the slots that are most like each key."""
    keys = keys * (1 + functional.softplus(strengths)) * _inverse_length(keys)
    return (keys @ memory.transpose(1, 2) * _inverse_length(memory).transpose(1, 2)).softmax(-1)


def _inverse_length(vectors: Tensor) -> Tensor:
    return ((vectors * vectors).sum(-1, keepdim=True) + _TINY).rsqrt()


def allocation(usage: Tensor) -> Tensor:
    """Weights [B, N] on the least used slots. Among equals, the first is taken."""
    order = (usage + _TINY * torch.arange(usage.shape[1])).argsort(1)
    ranked = usage.gather(1, order)
    logs = (ranked + _TINY).log()
    return torch.zeros_like(usage).scatter(1, order, (1 - ranked) * (logs.cumsum(1) - logs).exp())


class Computer(nn.Module):
    def __init__(self, inputs: int, units: int, slots: int, width: int, heads: int) -> None:
        super().__init__()
        self.units, self.slots, self.width, self.heads = units, slots, width, heads
        self.outputs = units + heads * width
        # The controller is an LSTM. Its input's share is apart, to be found for all steps at once.
        self.enter = nn.Linear(inputs, 4 * units)
        self.recur = nn.Linear(self.outputs, 4 * units, bias=False)
        self._parts = [heads * width, heads, 3 * heads, width, 1, width, width + heads + 2]
        self.interface = nn.Linear(units, sum(self._parts))
        self.remembers = True  # without its reads, the computer is only its controller
        with torch.no_grad():
            self.enter.bias[units : 2 * units] = 1  # forget little at first
            # Begin by writing to fresh slots and freeing none, or order is lost before it is used.
            self.interface.bias[-heads - 2 : -2] = -3
            self.interface.bias[-2:] = 2

    def start(self, batch: int) -> ComputerState:
        n, w, r = self.slots, self.width, self.heads
        shapes = (self.units,), (self.units,), (n, w), (n,), (n, n), (n,), (r, n), (r * w,)
        return ComputerState(*(torch.zeros(batch, *shape) for shape in shapes))

    def forward(self, inputs: Tensor) -> Tensor:
        """From [step, B, inputs] to [step, B, outputs]."""
        state, outputs = self.start(inputs.shape[1]), []
        for entered in self.enter(inputs):
            state = self.step(entered, state)
            outputs.append(torch.cat([state.hidden, state.read], 1))
        return torch.stack(outputs)

    def step(self, entered: Tensor, state: ComputerState) -> ComputerState:
        n, w, r, units = self.slots, self.width, self.heads, self.units
        sums = torch.addmm(entered, torch.cat([state.hidden, state.read], 1), self.recur.weight.T)
        gates, fresh = torch.split(sums, [3 * units, units], 1)
        admit, keep, show = gates.sigmoid().chunk(3, 1)
        cell = keep * state.cell + admit * fresh.tanh()
        hidden = show * cell.tanh()
        if not self.remembers:
            return state._replace(hidden=hidden, cell=cell)
        keys, strengths, modes, key, strength, value, gates = self.interface(hidden).split(
            self._parts, 1
        )
        erase, free, allocate, write = gates.sigmoid().split([w, r, 1, 1], 1)

        # Write, to a free slot or to one found by content.
        usage = state.usage
        for retained in (1 - free[..., None] * state.spoken_form).unbind(1):
            usage = usage * retained
        found = by_content(state.memory, key[:, None], strength[:, None]).squeeze(1)
        writing = write * (found + allocate * (allocation(usage) - found))
        column, row = writing[..., None], writing[:, None]
        memory = state.memory + column * (value[:, None] - state.memory * erase[:, None])
        links = (1 - column - row) * state.links + column * state.precedence[:, None]
        links = links * (1 - torch.eye(n))
        precedence = (1 - writing.sum(1, keepdim=True)) * state.precedence + writing

        # Read: one slot back in the order of writing, by content, or one slot on.
        back, here, on = modes.reshape(-1, r, 3).softmax(-1).split(1, -1)
        spoken_form = (
            back * (state.spoken_form @ links)
            + here * by_content(memory, keys.reshape(-1, r, w), strengths[..., None])
            + on * (state.spoken_form @ links.transpose(1, 2))
        )
        usage = usage + writing * (1 - usage)
        read = (spoken_form @ memory).flatten(1)
        return ComputerState(hidden, cell, memory, usage, links, precedence, spoken_form, read)
