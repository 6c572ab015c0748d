"""Find halves that have lost a pip from sight, under a finger, glare or blur."""

from pathlib import Path

import cv2
import numpy as np

from tranque.arrays import Array, Crops, Frames
from tranque.models.crops import Pyramid, brightened, square_crops
from tranque.models.layout import OCCLUSION_FILE, OCCLUSION_STRIDE
from tranque.models.runtime import Network

_TILE_WIDTH = 24  # pixels of a crop
_BATCH = 16


def crops_round(pyramid: Pyramid, frames: Frames, pixels: int) -> Crops:
    crops = square_crops(pyramid, frames, pixels, pixels / _TILE_WIDTH, cv2.BORDER_CONSTANT)
    return np.stack([brightened(crop) for crop in crops])


def cells_of(frames: Frames, pixels: int) -> Array:
    """Where the network's cells lie in the picture, by crop, row and column."""
    steps = (np.arange(0, pixels, OCCLUSION_STRIDE) - (pixels - 1) / 2) / _TILE_WIDTH
    across, down = np.meshgrid(steps, steps)
    cells: Array = np.einsum("nij,jrc->nrci", frames, [across, down, np.ones_like(down)])
    return cells


class Occlusion:
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._network = Network(folder / OCCLUSION_FILE, [1], threads)

    def chances(self, crops: Crops) -> Array:
        """For each cell of each crop, the chance that such a half lies there."""
        batches = (crops[n : n + _BATCH] for n in range(0, len(crops), _BATCH))
        logits = np.concatenate([self._network.run(one)[0][:, 0] for one in batches])
        chances: Array = 1 / (1 + np.exp(-logits.clip(-30, 30)))
        return chances
