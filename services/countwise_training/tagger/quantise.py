"""Integer weights for a linear layer, fitted to the inputs that it really gets.

A few of RoBERTa's channels are hundreds of times larger than the rest, and would take the whole
range of a byte. So inputs are centred and evened out first, and the weights make up for it
(SmoothQuant, Xiao et al. 2023). Each weight's rounding error is then passed on to the weights not
yet rounded (GPTQ, Frantar et al. 2023).
"""

from dataclasses import dataclass

import torch
from torch import Tensor

# Seven bits: a processor without VNNI adds pairs of byte products in 16 bits, which must not fill.
WEIGHT_LEVELS = 63
SMOOTHING = 0.5
DAMPING = 0.01
BLOCK = 128
LEAST_GELU = -0.17


class Inputs:
    """Running moments of what a layer is given."""

    def __init__(self, width: int) -> None:
        self.count = 0
        self.sums = torch.zeros(width)
        self.products = torch.zeros(width, width)

    def add(self, rows: Tensor) -> None:
        self.count += len(rows)
        self.sums += rows.sum(0)
        self.products.addmm_(rows.T, rows)


@dataclass(frozen=True)
class IntegerLayer:
    """The layer gives `((x - centre) * gain) @ weights * scales + bias`."""

    centre: Tensor
    gain: Tensor
    weights: Tensor
    scales: Tensor
    bias: Tensor


def quantise(weight: Tensor, bias: Tensor, inputs: Inputs, *, after_gelu: bool) -> IntegerLayer:
    weights, mean = weight.T.clone(), inputs.sums / inputs.count
    covariance = inputs.products / inputs.count - torch.outer(mean, mean)
    if after_gelu:
        centre, gain = torch.full_like(mean, LEAST_GELU), torch.ones_like(mean)
    else:
        centre = mean
        gain = (weights.norm(dim=1) / covariance.diag().clamp_min(1e-8).sqrt()) ** SMOOTHING
    evened = weights / gain[:, None]
    scales = evened.abs().amax(0) / WEIGHT_LEVELS
    rounded = _round(evened / scales, covariance * torch.outer(gain, gain))
    # The bias takes up what centring removed, and what rounding does to the mean input.
    bias = bias + mean @ weights - ((mean - centre) * gain) @ (rounded * scales)
    return IntegerLayer(centre, gain, rounded.to(torch.int8), scales, bias)


def _round(weights: Tensor, covariance: Tensor) -> Tensor:
    damped = covariance + DAMPING * covariance.diag().mean() * torch.eye(len(weights))
    spread = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(damped))).T
    for first in range(0, len(weights), BLOCK):
        last = min(first + BLOCK, len(weights))
        errors = torch.empty_like(weights[first:last])
        for row in range(first, last):
            rounded = weights[row].round().clamp(-WEIGHT_LEVELS, WEIGHT_LEVELS)
            errors[row - first] = (weights[row] - rounded) / spread[row, row]
            weights[row] = rounded
            weights[row + 1 : last] -= torch.outer(spread[row, row + 1 : last], errors[row - first])
        weights[last:] -= spread[first:last, last:].T @ errors
    return weights
