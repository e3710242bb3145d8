"""Writing a language model and its lexicon as the one file that `compose.model` reads."""

import base64
import io
import warnings
from pathlib import Path

import onnx
import torch
from torch import nn

from poetstudio.compose.cues import COLUMNS
from poetstudio.compose.lexicon import Lexicon


def export(step: nn.Module, state_size: int, lexicon: Lexicon, path: Path) -> Path:
    """`step` takes cues and a state, and gives the words' chances, the sources' and a new state."""
    with warnings.catch_warnings(action="ignore"):  # the tracer's notes on fixed sizes
        torch.onnx.export(
            step.eval(),
            (torch.zeros(2, 3, COLUMNS, dtype=torch.int64), torch.zeros(2, state_size or 1)),
            stream := io.BytesIO(),  # type: ignore[arg-type]
            input_names=["cues", "state"],
            output_names=["chances", "sources", "next"],
            dynamic_axes={
                "cues": {0: "line", 1: "word"},
                "state": {0: "line", 1: "size"},
                "chances": {0: "line"},
                "sources": {0: "line"},
                "next": {0: "line", 1: "next size"},
            },
            opset_version=17,
            do_constant_folding=False,  # it would widen the eight-bit vectors again
            dynamo=False,
        )
    model = onnx.load_from_string(stream.getvalue())
    about = {"lexicon": base64.b64encode(lexicon.to_bytes()).decode(), "state": str(state_size)}
    onnx.helper.set_model_props(model, about)
    partial = path.with_suffix(".partial")
    partial.write_bytes(model.SerializeToString())
    return partial.replace(path)
