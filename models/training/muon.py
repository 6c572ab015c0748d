"""Muon in float32. torch's own works in bfloat16, which most CPUs emulate ten times slower."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_QUINTIC = (3.4445, -4.775, 2.0315)  # the published coefficients, which push singular values to 1
_ITERATIONS = 5
_ADAM_STEP_SIZE = 0.2  # so that one learning rate suits this and AdamW


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for matrix in group["params"]:
            state = self.state[matrix]
            momentum = state.setdefault("momentum_buffer", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonal(matrix.grad.lerp(momentum, _MOMENTUM))
            matrix *= 1 - group["lr"] * group["weight_decay"]
            matrix -= group["lr"] * _ADAM_STEP_SIZE * max(matrix.shape) ** 0.5 * direction


def _orthogonal(matrix: Tensor) -> Tensor:
    """Newton-Schulz, on the Gram matrix alone, which is the smaller one."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    unit: Tensor = matrix / (matrix.norm() + 1e-7)
    gram = unit @ unit.T
    mixing = identity = torch.eye(len(gram), device=gram.device)
    for _ in range(_ITERATIONS):
        factor = _QUINTIC[0] * identity + _QUINTIC[1] * gram + _QUINTIC[2] * gram @ gram
        mixing, gram = factor @ mixing, factor @ gram @ factor
    return mixing @ unit
