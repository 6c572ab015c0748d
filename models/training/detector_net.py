"""The YOLO oriented-box detector, built and trained with ultralytics."""

from importlib.resources import files
from types import SimpleNamespace
from typing import Any

import torch
import yaml
from torch import Tensor, nn
from ultralytics.nn.modules import Conv
from ultralytics.nn.tasks import OBBModel
from ultralytics.utils.loss import v8OBBLoss
from ultralytics.utils.metrics import probiou

from tranque.models.layout import DETECTOR_CHANNELS, DETECTOR_STRIDE, FACE_AND_BACK, TYPICAL_BOX


class TileHead(nn.Module):
    """Stands in for the stock head, whose angle jumps at one rotation and blurs boxes there."""

    nc = len(FACE_AND_BACK)
    reg_max = 1

    def __init__(self, stock: Any, channels: int = 64) -> None:
        super().__init__()
        self.f, self.i, self.stride = stock.f, stock.i, stock.stride
        self.mix = Conv(channels, channels, 3)
        self.out = nn.Conv2d(channels, DETECTOR_CHANNELS, 1)
        with torch.no_grad():
            self.out.weight *= 0.1
            assert self.out.bias is not None
            self.out.bias.zero_()[FACE_AND_BACK] = -3

    def forward(self, features: list[Tensor]) -> Tensor:
        cells: Tensor = self.out(self.mix(features[0]))
        return cells


class DetectorNet(nn.Module):
    """RGB pictures as bytes, (batch, height, width, 3), to the cells described in `layout`."""

    def __init__(self) -> None:
        super().__init__()
        config = yaml.safe_load(files(__package__).joinpath("detector.yaml").read_text())
        self.yolo: Any = OBBModel(config, verbose=False)
        assert self.yolo.stride.tolist() == [DETECTOR_STRIDE]
        self.yolo.model[-1] = TileHead(self.yolo.model[-1])
        self.yolo.args = SimpleNamespace(box=4.0, cls=1.0, dfl=1.0, angle=0.0)

    def forward(self, pictures: Tensor) -> Tensor:
        cells: Tensor = self.yolo(pictures.permute(0, 3, 1, 2).float() / 127.5 - 1)
        return cells


class DetectorLoss(v8OBBLoss):  # type: ignore[misc]
    """ultralytics' assignment, score loss and ProbIoU, over the tile head's box encoding."""

    def __init__(self, net: DetectorNet) -> None:
        super().__init__(net.yolo)
        self.bbox_loss = _box_losses

    def __call__(self, cells: Tensor, batch: dict[str, Tensor]) -> Tensor:
        flat = cells.float().flatten(2)
        predicted = {
            "scores": flat[:, FACE_AND_BACK],
            "boxes": flat[:, 1:7],
            "angle": flat[:, 5:7],
            "feats": [cells],
        }
        labelled = batch["boxes"][..., 2] > 0
        pictures = labelled.nonzero()[:, 0].float()
        boxes = batch["boxes"][labelled]
        targets = {"batch_idx": pictures, "cls": boxes[:, 5], "bboxes": boxes[:, :5]}
        parts: Tensor = self.loss(predicted, targets)[0]
        return parts.sum() / len(cells)

    def bbox_decode(self, anchor_points: Tensor, pred_dist: Tensor, pred_angle: Tensor) -> Tensor:
        size = pred_dist[..., 2:4].clamp(-3, 2).exp() * pred_dist.new_tensor(TYPICAL_BOX)
        angle = torch.atan2(pred_angle[..., 1:], pred_angle[..., :1]).detach() / 2
        return torch.cat([anchor_points + pred_dist[..., :2], size, angle], dim=-1)


def _box_losses(
    raw: Tensor,
    boxes: Tensor,
    _anchors: Tensor,
    targets: Tensor,
    scores: Tensor,
    total_score: Tensor,
    assigned: Tensor,
    *_: Tensor,
) -> tuple[Tensor, Tensor]:
    raw, boxes, targets = raw[assigned], boxes[assigned], targets[assigned]
    weight = scores[assigned].sum(dim=1, keepdim=True) / total_score
    doubled = torch.cat([torch.cos(2 * targets[:, 4:]), torch.sin(2 * targets[:, 4:])], dim=1)
    errors = torch.cat(
        [
            (boxes[:, :2] - targets[:, :2]) * 0.4,
            (boxes[:, 2:4] / targets[:, 2:4]).log() * 0.5,
            raw[:, 4:] - doubled,
        ],
        dim=1,
    )
    return ((1 - probiou(boxes, targets)) * weight).sum(), (errors.abs() * weight).sum()
