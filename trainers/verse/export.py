"""Writing a language model and its lexicon as the one file that `compose.model` reads."""

import base64
from pathlib import Path

import torch
from torch import nn

from poetstudio.compose.features import COLUMNS
from poetstudio.compose.vocabulary import Vocabulary
from poetstudio.trainers.exporting import write_onnx


def export(step: nn.Module, state_size: int, lexicon: Vocabulary, path: Path) -> Path:
    """`step` takes cues and a state, and gives the words' chances, the sources' and a new state."""
    return write_onnx(
        step.eval(),
        (torch.zeros(2, 3, COLUMNS, dtype=torch.int64), torch.zeros(2, state_size or 1)),
        path,
        {"lexicon": base64.b64encode(lexicon.to_bytes()).decode(), "state": str(state_size)},
        input_names=["cues", "state"],
        output_names=["chances", "sources", "next"],
        dynamic_axes={
            "cues": {0: "line", 1: "word"},
            "state": {0: "line", 1: "size"},
            "chances": {0: "line"},
            "sources": {0: "line"},
            "next": {0: "line", 1: "next size"},
        },
        do_constant_folding=False,  # it would widen the eight-bit vectors again
    )
