"""Jordan's Muon optimizer, in single precision.

torch's own works in bfloat16, which is eight times slower on a processor that lacks it.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_QUINTIC = (3.4445, -4.775, 2.0315)


def _orthogonal(matrix: Tensor) -> Tensor:
    """The matrix with its singular values brought near one, by Newton-Schulz steps."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    linear, cubic, quintic = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = linear * matrix + (cubic * gram + quintic * gram @ gram) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    """For hidden matrices only. Its steps are scaled so that AdamW's rates suit it."""

    def __init__(self, matrices: Iterable[Tensor], rate: float, decay: float) -> None:
        super().__init__(matrices, {"lr": rate, "decay": decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            mean = self.state[matrix].setdefault("mean", torch.zeros_like(matrix))
            mean.lerp_(matrix.grad, 1 - _MOMENTUM)
            change = _orthogonal(matrix.grad.lerp(mean, _MOMENTUM))
            matrix.mul_(1 - group["lr"] * group["decay"])
            matrix.sub_(change, alpha=0.2 * max(matrix.shape) ** 0.5 * group["lr"])
