"""Where torch does its work."""

import numpy as np
import torch

from poetstudio.trainers.settings import Settings


def set_up(settings: Settings) -> None:
    """From here on, new tensors and networks are made on the GPU, if there is one."""
    torch.manual_seed(settings.seed)
    torch.set_num_threads(settings.threads)
    for kind in (np.float32, np.float64):
        np.finfo(kind)  # NumPy 1 warns if it first measures its limits after the next line
    torch.set_flush_denormal(True)  # what is seldom used decays into numbers that are slow
    if torch.cuda.is_available():
        torch.set_default_device("cuda")
        torch.set_float32_matmul_precision("high")


def half_precision() -> torch.autocast:
    """bfloat16, where the hardware has it. Elsewhere it is many times slower."""
    if torch.cuda.is_available():
        return torch.autocast("cuda", torch.bfloat16, torch.cuda.is_bf16_supported(False))
    return torch.autocast("cpu", torch.bfloat16, torch.cpu._is_avx512_bf16_supported())
