"""The stack of convolutions that the reader and the occlusion network both start with."""

from collections.abc import Iterable

from torch import nn


def convolutions(layers: Iterable[tuple[int, int, int]]) -> nn.Sequential:
    """From RGB. Each layer is given by its channels, stride and dilation."""
    stack, channels = nn.Sequential(), 3
    for wider, stride, dilation in layers:
        convolution = nn.Conv2d(channels, wider, 3, stride, dilation, dilation, bias=False)
        stack.extend([convolution, nn.BatchNorm2d(wider), nn.ReLU(inplace=True)])
        channels = wider
    return stack
