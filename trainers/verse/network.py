"""The shipped language model: an LSTM over words, with tied vectors built from pieces of words."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from poetstudio.compose import features as columns
from poetstudio.compose.features import (
    POINTERS,
    RADIF,
    SOURCES,
    SUFFIXES,
    TRAIT_VALUES,
    TRAITS,
    WORD,
)
from poetstudio.script.search import squeezed

_SIDE = 32  # the width of the traits, and of the radif's summary
_TRAITS, _POINTERS = TRAITS.stop - TRAITS.start, POINTERS.stop - POINTERS.start
_SUFFIXES = SUFFIXES.stop - SUFFIXES.start


def pieces(word: str) -> list[str]:
    """A word's vector is the sum of theirs. All but the first are spelled alike in both languages,
    so Urdu can start from what Persian taught."""
    folded = squeezed(word)
    beginnings = [f"{size}<{folded[:size]}" for size in (3, 4)]
    endings = [f"{size}>{folded[-size:]}" for size in (1, 2, 3)]
    return [f"!{word}", f"={folded}", *beginnings, *endings]


class Words(NamedTuple):
    """Some of the vocabulary. The words in cues are rows of it."""

    vectors: Tensor
    biases: Tensor
    suffixes: Tensor  # [size, word]


class Network(nn.Module):
    """It is handed its word vectors, as training uses a sample of them at each step."""

    def __init__(self, width: int, vector: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.vector, self.dropout = vector, dropout
        self.traits = nn.Embedding(_TRAITS * TRAIT_VALUES, _SIDE)
        nn.init.normal_(self.traits.weight, std=0.3)
        self.radif = nn.Linear(vector, _SIDE)
        between = dropout if layers > 1 else 0
        self.lstm = nn.LSTM(vector + 2 * _SIDE, width, layers, batch_first=True, dropout=between)
        self.query = nn.Linear(width + vector + 2 * _SIDE, vector)
        self.gates = nn.Linear(width + 2 * _SIDE, SOURCES + _SUFFIXES)
        self.trust = nn.Parameter(torch.zeros(_POINTERS))

    def _dropped(self, values: Tensor) -> Tensor:
        return functional.dropout(values, self.dropout, self.training)

    def read(
        self, cues: Tensor, vectors: Tensor, state: tuple[Tensor, Tensor] | None = None
    ) -> tuple[Tensor, Tensor, tuple[Tensor, Tensor]]:
        """From [line, place, column] to the LSTM's output and its input, and its last state."""
        word = functional.layer_norm(functional.embedding(cues[..., WORD], vectors), [self.vector])
        radif = self.radif(functional.embedding(cues[..., RADIF], vectors))
        traits = self.traits(cues[..., TRAITS] + TRAIT_VALUES * torch.arange(_TRAITS)).sum(-2)
        given = torch.cat([self._dropped(word), self._dropped(radif), traits], -1)
        hidden, state = self.lstm(given, state)
        assert state
        return hidden, given, state

    def predict(
        self, hidden: Tensor, given: Tensor, cues: Tensor, words: Words
    ) -> tuple[Tensor, Tensor]:
        """For each row, logits over `words` and over the sources of the next word."""
        hidden = self._dropped(hidden)
        query = self.query(torch.cat([hidden, given], 1))
        gates = self.gates(torch.cat([hidden, given[:, self.vector :]], 1))
        logits = torch.addmm(words.biases, query, words.vectors.T)
        for size in range(_SUFFIXES):
            rhymes = cues[:, SUFFIXES.start + size, None] == words.suffixes[size]
            logits = torch.addcmul(logits, 3 * gates[:, SOURCES + size, None], rhymes.float())
        # A pointer is trusted more when its word suits what has been read.
        suits = (functional.embedding(cues[:, POINTERS], words.vectors) * query[:, None]).sum(2)
        return logits, 2 * gates[:, :SOURCES] + functional.pad(self.trust * suits, (1, 1))


def suffix_table(words: list[str]) -> Tensor:
    return torch.tensor([columns.suffixes(word) for word in words]).T.contiguous()


class Shipped(nn.Module):
    """One step of inference, with the word vectors in eight bits."""

    def __init__(self, network: Network, words: Words) -> None:
        super().__init__()
        self.network = network
        scales = words.vectors.abs().amax(1, keepdim=True) / 127
        self.scales, self.codes = (
            nn.Buffer(scales),
            nn.Buffer((words.vectors / scales).round().char()),
        )
        self.biases, self.suffixes = words.biases, words.suffixes

    def forward(self, cues: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        words = Words(self.codes.float() * self.scales, self.biases, self.suffixes)
        parts = state.reshape(-1, 2 * self.network.lstm.num_layers, self.network.lstm.hidden_size)
        output, cell = parts.transpose(0, 1).chunk(2)
        hidden, given, (output, cell) = self.network.read(cues, words.vectors, (output, cell))
        logits, sources = self.network.predict(hidden[:, -1], given[:, -1], cues[:, -1], words)
        return logits.softmax(1), sources.softmax(1), torch.cat([*output, *cell], 1)
