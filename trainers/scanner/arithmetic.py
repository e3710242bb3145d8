"""How the network's layers are worked out: in floats as it learns, and in eight bits as it ships.

Both are given which rows hold a letter. A `product` normalizes each letter's vector, sets beside it
those of the letters `step` before and after, and applies a layer's weights.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

# In standard deviations. The scale is fixed, so that a line is read the same alone and in a batch.
_LARGEST_INPUT, _ZERO = 7.5, 128
# Processors without VNNI add two products in 16 bits, which larger weights would overflow.
_LARGEST_WEIGHT = 63


class InFloats:
    """Keeps the blank rows, as torch is quickest when sizes recur."""

    def __init__(self, present: Tensor) -> None:
        self._present = present[:, None]

    def taken(self, rows: Tensor) -> Tensor:
        return rows

    given = taken

    def product(
        self, hidden: Tensor, norm: nn.Module, step: int, weight: Tensor, bias: Tensor
    ) -> Tensor:
        seen = norm(hidden)
        if step:
            here = seen.to(hidden.dtype) * self._present
            padded = functional.pad(here, (0, 0, step, step))
            seen = torch.cat([padded[: -2 * step], here, padded[2 * step :]], 1)
        return functional.linear(seen, weight, bias)


class InEightBits:
    """Twice as fast. The file keeps the weights as floats, which are rounded when it is opened."""

    def __init__(self, present: Tensor) -> None:
        self._rows = present.nonzero()[:, 0]
        self._numbers = present.long().cumsum(0)  # of each row's letter, from 1
        self._or_blank = self._numbers * present  # 0 between lines

    def taken(self, rows: Tensor) -> Tensor:
        return rows[self._rows]

    def given(self, letters: Tensor) -> Tensor:
        return letters[self._numbers - 1]

    def product(self, hidden: Tensor, norm: Any, step: int, weight: Tensor, bias: Tensor) -> Tensor:
        # Each channel has a scale of its own, which the weights undo.
        scales = (_LARGEST_INPUT * norm.weight.abs() + norm.bias.abs()).clamp(min=1e-9) / _ZERO
        one, zero = torch.tensor(1.0), torch.tensor(_ZERO, dtype=torch.uint8)
        here = functional.layer_norm(
            hidden, norm.normalized_shape, norm.weight / scales, norm.bias / scales
        )
        seen = _rounded(here, one, zero)
        if step:
            padded = functional.pad(self._or_blank, (step, step))
            beside = torch.stack([padded[: -2 * step], self._numbers, padded[2 * step :]], 1)
            seen = functional.pad(seen, (0, 0, 1, 0), value=_ZERO)[self.taken(beside)].flatten(1)
        weight = weight * (torch.cat([scales] * 3) if step else scales)
        units = weight.abs().amax(1).clamp(min=1e-9) / _LARGEST_WEIGHT
        rounded = (weight.T / units).round().to(torch.int8)
        return _product(seen, rounded, one, units, zero, bias)


class _Rounded(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, values: Tensor, scale: Tensor, zero: Tensor) -> Tensor:
        return ((values / scale).round() + zero).clamp(0, 255).to(torch.uint8)

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        return graph.op("QuantizeLinear", *inputs)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, *inputs: Tensor) -> Tensor:
        seen, weights, scale, weight_scales, zero, bias = inputs
        return (seen.float() - zero) @ weights.float() * scale * weight_scales + bias

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        *factors, bias = inputs
        no_zero = graph.op("Constant", value_t=torch.tensor(0, dtype=torch.int8))
        product = graph.op("com.microsoft::MatMulIntegerToFloat", *factors, no_zero, bias)
        return product.setType(bias.type().with_sizes([None, *bias.type().sizes()]))


_rounded: Callable[..., Tensor] = _Rounded.apply
_product: Callable[..., Tensor] = _Product.apply
