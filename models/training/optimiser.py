"""Muon for the hidden weights and AdamW for the rest, on one schedule."""

from typing import Any

import torch
from torch import Tensor, nn

from tranque.models.training.muon import Muon

_PEAK_RATE = 3e-3
_WARM_UP_STEPS = 150
_DECAY_SHARE = 0.45


def learning_rate(step: int, steps: int) -> float:
    """Warm up, hold, then fall in a line. A run can be made longer until its fall begins."""
    return _PEAK_RATE * min((step + 1) / _WARM_UP_STEPS, 1, (steps - step) / (steps * _DECAY_SHARE))


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        weights = [weight for weight in network.parameters() if weight.requires_grad]
        self._hidden = [weight for weight in weights if weight.ndim > 1 and len(weight) >= 32]
        self._matrices = [_as_matrix(weight.detach()) for weight in self._hidden]
        others = [weight for weight in weights if not any(weight is one for one in self._hidden)]
        self._parts: tuple[torch.optim.Optimizer, ...] = (
            Muon(self._matrices, weight_decay=0.03),
            torch.optim.AdamW(others, weight_decay=0.0, fused=True),
        )

    def step(self, rate: float) -> None:
        for weight, matrix in zip(self._hidden, self._matrices, strict=True):
            assert weight.grad is not None
            matrix.grad = _as_matrix(weight.grad)
        for part in self._parts:
            part.param_groups[0]["lr"] = rate
            part.step()

    def state_dict(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)


def _as_matrix(weight: Tensor) -> Tensor:
    """Muon takes matrices only. This is a view of a channels-last kernel, so updates reach it."""
    return weight.permute(0, 2, 3, 1).view(len(weight), -1) if weight.ndim == 4 else weight
