"""ultralytics' own smallest OBB model, to time Tranque against. Its weights are random."""

import contextlib
import logging
from collections.abc import Callable
from pathlib import Path

import torch
import yaml
from ultralytics import YOLO
from ultralytics.nn.tasks import yaml_model_load
from ultralytics.utils import LOGGER

from tranque.arrays import Array, Picture


def stock_yolo(
    folder: Path, size: tuple[int, int], threads: int
) -> tuple[Path, Callable[[Array], object]]:
    """Its ONNX export at this height and width, and ultralytics' `predict` for a frame."""
    LOGGER.setLevel(logging.ERROR)
    # The published weights have 15 classes, which is less work than the file's default of 80.
    description = folder / "yolo26n-obb.yaml"
    description.write_text(yaml.safe_dump(yaml_model_load(description.name) | {"nc": 15}))
    with contextlib.chdir(folder):
        model = YOLO(description, verbose=False)
        exported = Path(model.export(format="onnx", imgsz=size, simplify=False)).resolve()
    # On a CPU its warm-up only imports torchvision, which rotated boxes do not use.
    model.add_callback("on_predict_start", lambda one: setattr(one, "done_warmup", True))

    def predict(frame: Picture) -> object:
        torch.set_num_threads(threads)  # ultralytics sets its own number on the first call
        return model.predict(frame, imgsz=size, device="cpu", verbose=False)

    return exported, predict
