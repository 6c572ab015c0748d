"""What differs between training one network and another."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from torch import Tensor, nn

from tranque.datasets.leftover_scenes import leftover_scene
from tranque.datasets.training_scenes import training_scene
from tranque.models.crops import CROP_PIXELS
from tranque.models.layout import DETECTOR_FILE, OCCLUSION_FILE, READER_FILE
from tranque.models.training.detector_net import DetectorLoss, DetectorNet
from tranque.models.training.detector_samples import SIZE, detector_samples
from tranque.models.training.mining import Judge, detector_judge, occlusion_judge, reader_judge
from tranque.models.training.occlusion_net import OcclusionNet, occlusion_loss
from tranque.models.training.occlusion_samples import CROP_SIDE, occlusion_samples
from tranque.models.training.reader_net import ReaderNet, reader_loss
from tranque.models.training.reader_samples import reader_samples
from tranque.models.training.stream import Sampler, Scenes

Loss = Callable[[Any, dict[str, Tensor]], Tensor]


@dataclass(frozen=True)
class Recipe:
    file: str
    network: Callable[[], nn.Module]
    loss: Callable[[Any], Loss]
    sampler: Sampler
    steps: int
    batch: int
    picture_side: int
    outputs: tuple[str, ...]
    free_axes: dict[str, dict[int, str]]
    judge: Callable[[Path], Judge]
    scenes: Scenes = training_scene


_READER_OUTPUTS = ("pips", "side", "correction", "features")
_ANY_SIZE = {"pictures": {1: "height", 2: "width"}, "cells": {2: "rows", 3: "columns"}}

RECIPES = {
    "detector": Recipe(
        file=DETECTOR_FILE,
        network=DetectorNet,
        loss=DetectorLoss,
        sampler=detector_samples,
        steps=50_000,
        batch=16,
        picture_side=SIZE,
        outputs=("cells",),
        free_axes=_ANY_SIZE,
        judge=detector_judge,
    ),
    "reader": Recipe(
        file=READER_FILE,
        network=ReaderNet,
        loss=lambda _: reader_loss,
        sampler=reader_samples,
        steps=50_000,
        batch=128,
        picture_side=CROP_PIXELS,
        outputs=_READER_OUTPUTS,
        free_axes={name: {0: "halves"} for name in ("pictures", *_READER_OUTPUTS)},
        judge=reader_judge,
    ),
    "occlusion": Recipe(
        file=OCCLUSION_FILE,
        network=OcclusionNet,
        loss=lambda _: occlusion_loss,
        sampler=occlusion_samples,
        steps=10_000,
        batch=32,
        picture_side=CROP_SIDE,
        outputs=("cells",),
        free_axes={name: {0: "crops"} | axes for name, axes in _ANY_SIZE.items()},
        judge=occlusion_judge,
        scenes=leftover_scene,
    ),
}
