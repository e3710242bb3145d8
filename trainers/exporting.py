"""Writing a network as an ONNX file."""

import io
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from poetstudio.storage import write_atomically


def write_onnx(
    network: nn.Module, sample: tuple[Tensor, ...], path: Path, about: dict[str, str], **how: Any
) -> Path:
    """`about` goes into its metadata, and `how` to `torch.onnx.export`."""
    stream: Any = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # the tracer's notes on fixed sizes
        torch.onnx.export(network, sample, stream, opset_version=17, dynamo=False, **how)
    model = onnx.load_from_string(stream.getvalue())
    onnx.helper.set_model_props(model, about)
    return write_atomically(path, model.SerializeToString())
