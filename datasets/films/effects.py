"""What every film needs besides its scene: faces that keep their looks, and soft shadows."""

from functools import cache

import cv2
import numpy as np

from tranque.arrays import Canvas, Points, Raster
from tranque.datasets.faces import FacePainter
from tranque.datasets.looks import Look
from tranque.scoring.game.tiles import Tile

SHADOW_RADIUS = 7  # tile widths


class SteadyPainter(FacePainter):
    """Each tile keeps its own wear and glints from frame to frame."""

    def __init__(self, rng: np.random.Generator, look: Look, side: int) -> None:
        super().__init__(rng, look, side)
        self._faces, self._back = cache(super().face), super().back()

    def face(self, pips: Tile) -> Canvas:
        return self._faces(pips)

    def back(self) -> Canvas:
        return self._back


def soft_shadow(radius: int) -> Raster:
    steps = np.linspace(-1, 1, 2 * radius)
    dark = np.clip(2.5 * (1 - np.hypot(steps[:, None], steps)), 0, 1)
    return np.dstack([(255 * (1 - 0.35 * dark)).astype(np.uint8)] * 3)


def shade(picture: Canvas, shadow: Raster, centre: Points) -> None:
    height, width = shadow.shape[:2]
    left, top = (centre - np.array([width, height], np.float32) / 2).astype(int).tolist()
    part = picture[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
    if part.size:
        shadow = shadow[max(-top, 0) :, max(-left, 0) :][: len(part), : part.shape[1]]
        part[:] = cv2.multiply(part, shadow, scale=1 / 255)
