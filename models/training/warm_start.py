"""Go on training from exported weights, in which batch norms are folded into convolutions."""

from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

_TYPICAL_WEIGHT = 0.08  # under a batch norm this sets only how far a step goes

Weighted = nn.Conv2d | nn.Linear
Norm = nn.BatchNorm1d | nn.BatchNorm2d


def load_exported(network: nn.Module, path: Path, pictures: Tensor) -> None:
    """Make `network` compute what the file does. `pictures` give the norms their statistics."""
    graph = onnx.load(path).graph
    values = {one.name: torch.tensor(to_array(one)) for one in graph.initializer}
    nodes = iter(
        node for node in graph.node if node.op_type in ("Conv", "Gemm", "BatchNormalization")
    )
    layers = _in_order_of_use(network, pictures)
    folded: dict[nn.Module, Tensor] = {}
    with torch.no_grad():
        for layer, after in zip(layers, [*layers[1:], None], strict=True):
            if layer in folded:
                continue
            weight, *rest = (values[name] for name in next(nodes).input[1:])
            layer.weight.copy_(weight)
            if isinstance(after, nn.BatchNorm2d):
                folded[after] = rest[0]
            else:
                own = [layer.bias, *(layer.buffers() if isinstance(layer, Norm) else ())]
                for tensor, value in zip(own, rest, strict=False):
                    assert tensor is not None
                    tensor.copy_(value)
        hooks = [
            norm.register_forward_pre_hook(
                lambda norm, inputs: _unfold(norm, inputs[0], folded[norm])
            )
            for norm in folded
        ]
        network.eval()(pictures)
        for hook in hooks:
            hook.remove()
        for layer, after in pairwise(layers):
            if isinstance(after, nn.BatchNorm2d):
                _rescale(layer.weight, after)
    network.train()


def _in_order_of_use(network: nn.Module, pictures: Tensor) -> list[Weighted | Norm]:
    used: list[Weighted | Norm] = []
    layers = [one for one in network.modules() if isinstance(one, Weighted | Norm)]
    hooks = [one.register_forward_hook(lambda *_, one=one: used.append(one)) for one in layers]
    with torch.no_grad():
        network.eval()(pictures[:1])
    for hook in hooks:
        hook.remove()
    return used


def _unfold(norm: nn.BatchNorm2d, inputs: Tensor, bias: Tensor) -> None:
    assert norm.running_mean is not None
    assert norm.running_var is not None
    norm.running_mean.copy_(inputs.mean((0, 2, 3)))
    norm.running_var.copy_(inputs.var((0, 2, 3)))
    norm.weight.copy_((norm.running_var + norm.eps).sqrt())
    norm.bias.copy_(norm.running_mean + bias)


def _rescale(weight: Tensor, norm: nn.BatchNorm2d) -> None:
    assert norm.running_mean is not None
    assert norm.running_var is not None
    scale = _TYPICAL_WEIGHT / weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6)
    slope = norm.weight / (norm.running_var + norm.eps).sqrt() / scale
    weight *= scale[:, None, None, None]
    norm.running_mean *= scale
    norm.running_var *= scale**2
    norm.weight.copy_(slope * (norm.running_var + norm.eps).sqrt())
