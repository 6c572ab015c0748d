"""The half-tile reader: pips, which side the other half is on, and how to frame it better."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from tranque.models.layout import READER_CLASSES, SIDES
from tranque.models.training.layers import convolutions

_CORRECTION_UNIT = 0.1
_LAYERS = ((16, 1), (32, 2), (32, 1), (64, 2), (64, 1), (96, 2), (96, 1))  # channels, stride


class ReaderNet(nn.Module):
    """RGB crops as bytes to pip logits, side logits, a frame correction and features."""

    def __init__(self) -> None:
        super().__init__()
        self.features = convolutions((channels, stride, 1) for channels, stride in _LAYERS)
        channels = _LAYERS[-1][0]
        self.hidden = nn.Sequential(nn.Linear(channels * 25, 160), nn.BatchNorm1d(160), nn.ReLU())
        self.out = nn.Linear(160, READER_CLASSES + len(SIDES) + 6)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        pixels = crops.permute(0, 3, 1, 2).float()
        # The half itself sets the contrast, so that a bright table does not dim a dark tile.
        half = pixels[:, :, 6:34, 6:34]
        mean = half.mean(dim=(2, 3), keepdim=True)
        spread = (half - mean).abs().mean(dim=(1, 2, 3), keepdim=True)
        pixels = ((pixels - mean) / (1.5 * spread + 0.04 * mean.mean(1, True) + 2)).clamp(-5, 5)
        spatial = self.features(pixels).permute(0, 2, 3, 1).flatten(1)
        hidden = self.hidden(spatial)
        pips, side, correction = self.out(hidden).float().split([READER_CLASSES, len(SIDES), 6], 1)
        return pips, side, correction * _CORRECTION_UNIT, torch.cat([spatial, hidden], 1)


def reader_loss(outputs: tuple[Tensor, ...], batch: dict[str, Tensor]) -> Tensor:
    pips, side, correction, _ = outputs
    side_loss = functional.cross_entropy(side, batch["side"], reduction="none")
    framing = functional.smooth_l1_loss(
        correction, batch["correction"], reduction="none", beta=0.02
    )
    on_halves = (0.6 * side_loss + 2.0 * framing.sum(dim=1)) * batch["framed"]
    count = functional.cross_entropy(pips, batch["pips"], label_smoothing=0.002, reduction="none")
    # Without the weights, a reader that is shown mostly hard halves would doubt the easy ones.
    weight = batch.get("weight", torch.ones_like(count))
    return ((count + on_halves) * weight).sum() / weight.sum()
