"""Checkpoints: written whole or not at all, and read without running code."""

import io
import pickle
from pathlib import Path
from typing import Any

import torch

from poetstudio.errors import InputError


def save(path: Path, **state: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save(state, stream := io.BytesIO())  # torch would not say that the disk is full
    partial.write_bytes(stream.getbuffer())
    partial.replace(path)


def load(path: Path) -> dict[str, Any]:
    try:
        return dict(torch.load(path, torch.get_default_device(), weights_only=True))
    except (pickle.UnpicklingError, RuntimeError, EOFError) as error:
        raise InputError(f"{path} is damaged, or is not a checkpoint.") from error
