"""The three networks and three optimizers of the comparison."""

from collections.abc import Callable, Iterable
from functools import partial

import torch
from torch import Tensor, nn

from poetstudio.compose.features import SOURCES, WORD
from poetstudio.trainers.verse.urdu_split import LONGEST

_WIDTH, _LAYERS, _DROPOUT = 128, 2, 0.2
_HEADS, _FEED_FORWARD = 4, 512


class _Recurrent(nn.Module):
    def __init__(self, kind: type[nn.RNN | nn.LSTM]) -> None:
        super().__init__()
        self.layers = kind(_WIDTH, _WIDTH, _LAYERS, batch_first=True, dropout=_DROPOUT)

    def forward(self, vectors: Tensor) -> Tensor:
        hidden: Tensor = self.layers(vectors)[0]
        return hidden


class _Transformer(nn.Module):
    future: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.places = nn.Parameter(0.05 * torch.randn(LONGEST, _WIDTH))
        self.blocks = nn.ModuleList(
            nn.TransformerEncoderLayer(_WIDTH, _HEADS, _FEED_FORWARD, _DROPOUT, batch_first=True)
            for _ in range(_LAYERS)
        )
        future = nn.Transformer.generate_square_subsequent_mask(LONGEST)
        self.register_buffer("future", future, persistent=False)

    def forward(self, vectors: Tensor) -> Tensor:
        length = vectors.shape[1]
        hidden = vectors + self.places[:length]
        for block in self.blocks:
            hidden = block(hidden, self.future[:length, :length])
        return hidden


ARCHITECTURES: dict[str, Callable[[], nn.Module]] = {
    "RNN": partial(_Recurrent, nn.RNN),
    "LSTM": partial(_Recurrent, nn.LSTM),
    "Transformer": _Transformer,
}
OPTIMIZERS: dict[str, Callable[[Iterable[Tensor]], torch.optim.Optimizer]] = {
    "Adam": partial(torch.optim.Adam, lr=0.001, fused=True),
    "RMSprop": partial(torch.optim.RMSprop, lr=0.001),
    "SGD": partial(torch.optim.SGD, lr=0.01, momentum=0.9, fused=True),
}


class Baseline(nn.Module):
    """No position sees a later one, so one pass over a line serves all of its prefixes."""

    def __init__(self, architecture: str, vocabulary: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(vocabulary, _WIDTH)
        # torch's default is twenty times as wide, and a rare word would keep that noise.
        nn.init.normal_(self.embedding.weight, std=0.05)
        self.body = ARCHITECTURES[architecture]()
        self.dropout = nn.Dropout(_DROPOUT)
        self.output = nn.Linear(_WIDTH, vocabulary)

    def forward(self, words: Tensor, lines: Tensor, places: Tensor) -> Tensor:
        """From [line, place] to [prefix, word]: logits for what follows the given places."""
        hidden = self.body(self.embedding(words))[lines, places]
        logits: Tensor = self.output(self.dropout(hidden))
        return logits


class Stepping(nn.Module):
    """A baseline as the panel runs it. Its state is the line so far, and it copies no words."""

    def __init__(self, network: Baseline) -> None:
        super().__init__()
        self.network = network

    def forward(self, cues: Tensor, state: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        words = torch.cat([state.long(), cues[..., WORD]], 1)[:, -LONGEST:]
        # The exporter fixes the attention's length, so every line is padded to the longest.
        padded = nn.functional.pad(words, (0, LONGEST))[:, :LONGEST]
        hidden = self.network.body(self.network.embedding(padded))[:, : words.shape[1]][:, -1]
        sources = nn.functional.pad(torch.ones_like(hidden[:, :1]), (0, SOURCES - 1))
        return self.network.output(hidden).softmax(1), sources, words.float()
