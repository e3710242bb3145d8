"""The scanner's network: word lookups, then convolutions that see seven letters each way.

The view is short on purpose. A network that saw the whole line could guess the meter and read
the letters to suit it, which would hide faults.
"""

import copy
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import torch
from google.protobuf.message import DecodeError
from onnx.numpy_helper import to_array
from torch import Tensor, nn
from torch.nn import functional

from poetstudio.errors import InputError
from poetstudio.prosody.letter_readings import BODIES, NEXT_CASES, QUALITIES, READINGS, TAILS
from poetstudio.prosody.reading.lattice import CONTEXTS
from poetstudio.prosody.reading.network import GAP, OUTPUTS, SCORES
from poetstudio.prosody.reading.spelling import KEYS, LETTER, LETTER_KINDS
from poetstudio.trainers.checkpoints import load
from poetstudio.trainers.exporting import write_onnx
from poetstudio.trainers.scanner.arithmetic import InEightBits, InFloats
from poetstudio.translation import tr

_STEPS = (1, 2, GAP, 1)
_FEATURES = KEYS.stop - KEYS.start
_LOOKUP_WIDTH, _LETTER_WIDTH = 16, 32


def weights_in(path: Path) -> dict[str, Tensor]:
    """Of an exported model, or of a checkpoint."""
    try:
        if path.suffix != ".onnx":
            weights: dict[str, Tensor] = load(path)["network"]
        else:
            graph = onnx.load_from_string(path.read_bytes()).graph
            weights = {t.name: torch.tensor(to_array(t)) for t in graph.initializer}
            # The exporter stores equal tensors once.
            copies = (n for n in graph.node if n.op_type == "Identity" and n.input[0] in weights)
            weights |= {node.output[0]: weights[node.input[0]] for node in copies}
        lookup = weights["lookup"].float() * weights["lookup_scale"]
    except (DecodeError, KeyError) as error:
        raise InputError(tr("{} is damaged, or is not a scanner's.", path)) from error
    return weights | {"lookup": lookup, "lookup_scale": torch.ones(())}


def _ties() -> Tensor:
    """Which outputs each unit adds to. Readings with the same body or tail learn together."""
    traits = [
        [name in reading for reading in READINGS] for name in (*BODIES, *TAILS)
    ] + [[reading.ezafe for reading in READINGS]]  # fmt: skip
    shared = torch.cat([torch.tensor(traits).float(), torch.eye(len(READINGS))])
    readings = torch.cat([shared.repeat(1, CONTEXTS), torch.eye(SCORES)])
    qualities = torch.cat([torch.eye(QUALITIES).repeat(1, NEXT_CASES), torch.eye(OUTPUTS - SCORES)])
    ties: Tensor = torch.block_diag(readings, qualities)  # type: ignore[no-untyped-call]
    return ties


class Network(nn.Module):
    # A key's row is `key % rows`. The row answers only to the key that owns it; others get zeros.
    owners: Tensor
    lookup: Tensor
    lookup_scale: Tensor
    ties: Tensor

    def __init__(
        self, width: int, rows: int, dropout: float = 0, lookup_dropout: float = 0
    ) -> None:
        super().__init__()
        self.dropout, self.lookup_dropout = dropout, lookup_dropout
        self.arithmetic: type[InFloats | InEightBits] = InFloats
        self.register_buffer("owners", torch.full((rows,), -1, dtype=torch.int16))
        self.register_buffer("lookup", torch.zeros(rows, _LOOKUP_WIDTH))
        self.register_buffer("lookup_scale", torch.ones(()))
        self.register_buffer("ties", _ties(), persistent=False)
        self.letters = nn.Embedding(LETTER_KINDS, _LETTER_WIDTH)
        self.enter = nn.Linear(_LETTER_WIDTH + _FEATURES * _LOOKUP_WIDTH, width)
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in _STEPS)
        self.layers = nn.ModuleList(nn.Linear(3 * width, width) for _ in _STEPS)
        self.last_norm = nn.LayerNorm(width)
        self.leave = nn.Linear(width, len(self.ties))
        nn.init.zeros_(self.leave.weight)

    def _owner(self, keys: Tensor) -> Tensor:
        return torch.div(keys, len(self.owners), rounding_mode="trunc") % 2**15

    def admit(self, counts: Counter[int], sparingly: bool = False) -> None:
        """Give each row to the commonest key that falls on it. Other rows keep what they know.

        `sparingly` takes only rows that have learned less than most.
        """
        keys = torch.tensor([key for key, _ in counts.most_common()], dtype=torch.int64)
        _, commonest = np.unique(keys.numpy(force=True) % len(self.owners), return_index=True)
        keys = keys[torch.as_tensor(commonest)]
        keys = keys[self.owners[keys % len(self.owners)] != self._owner(keys)]
        if sparingly:
            learned = self.lookup.norm(dim=1)
            keys = keys[learned[keys % len(self.owners)] <= learned.median()]
        rows = keys % len(self.owners)
        self.owners[rows] = self._owner(keys).to(torch.int16)
        self.lookup[rows] = 0

    def look_up(self, letters: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each key's row, whether the key owns it, and its vector."""
        keys = letters[:, KEYS]
        rows = keys % len(self.owners)
        known = self.owners[rows].long() == self._owner(keys)
        if self.training:
            known &= torch.rand(known.shape) > self.lookup_dropout
        return rows, known, self.lookup[rows].float() * (self.lookup_scale * known[..., None])

    def read(self, letters: Tensor, vectors: Tensor) -> Tensor:
        """From [letter, column] and [letter, key, width] to [letter, output]."""
        kinds = letters[:, LETTER]
        layers = self.arithmetic(kinds > 0)
        hidden = self.enter(layers.taken(torch.cat([self.letters(kinds), vectors.flatten(1)], 1)))
        for step, norm, layer in zip(_STEPS, self.norms, self.layers, strict=True):
            change = functional.relu(layers.product(hidden, norm, step, *layer.parameters()))
            hidden = hidden + functional.dropout(change, self.dropout, self.training)
        weight, bias = self.ties.T @ self.leave.weight, self.leave.bias @ self.ties
        return layers.given(layers.product(hidden, self.last_norm, 0, weight, bias))

    def forward(self, letters: Tensor) -> Tensor:
        return self.read(letters, self.look_up(letters)[2])

    def export(self, path: Path, about: dict[str, str]) -> None:
        """Write an ONNX file, with the lookup table and the products in eight bits."""
        shipped = copy.deepcopy(self).eval()
        shipped.arithmetic = InEightBits
        shipped.lookup_scale = self.lookup.abs().max().clamp(min=1e-6) / 127
        shipped.lookup = (self.lookup / shipped.lookup_scale).round().to(torch.int8)
        write_onnx(
            shipped,
            (torch.ones(9, KEYS.stop, dtype=torch.int64),),
            path,
            about,
            input_names=["letters"],
            output_names=["scores"],
            dynamic_axes={"letters": {0: "letter"}, "scores": {0: "letter"}},
        )
