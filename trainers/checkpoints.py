"""Checkpoints: written whole or not at all, and read without running code."""

import io
import pickle
from pathlib import Path
from typing import Any

import torch

from poetstudio.errors import InputError
from poetstudio.storage import write_atomically
from poetstudio.translation import tr


def save(path: Path, **state: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    torch.save(state, stream := io.BytesIO())  # torch would not say that the disk is full
    write_atomically(path, stream.getvalue())


def load(path: Path) -> dict[str, Any]:
    try:
        return dict(torch.load(path, torch.get_default_device(), weights_only=True))
    except (pickle.UnpicklingError, RuntimeError, EOFError) as error:
        raise InputError(tr("{} is damaged, or is not a checkpoint.", path)) from error
