"""Undo a photo's perspective, from the size and shape of the tiles themselves."""

from collections.abc import Sequence

import numpy as np

from tranque.models.crops import Array, half_sizes
from tranque.vision.reading import SeenTile

_LEVEL_PRIOR = 0.02  # keeps a few tiles in a row from implying a steep table


class Plane:
    """Maps pixels to the table, in tile widths, with the photo's lower edge still at the bottom."""

    def __init__(self, tiles: Sequence[SeenTile], size: tuple[int, int]) -> None:
        frames = np.concatenate([tile.frames for tile in tiles])
        self._origin, self._unit = frames[:, :, 2].mean(axis=0), max(size)
        places = (frames[:, :, 2] - self._origin) / self._unit
        # On a plane, the cube root of an area in the picture changes linearly across the picture.
        nearness = half_sizes(frames) ** (2 / 3)
        normal = places.T @ places + _LEVEL_PRIOR * np.eye(2)
        self._slope = np.linalg.solve(normal, places.T @ (nearness / nearness.mean() - 1))
        centres = frames[:, None, :, 2]
        axes = self._levelled(centres + frames[:, :, :2].transpose(0, 2, 1)) - self._levelled(
            centres
        )
        spread = (axes.transpose(0, 2, 1) @ axes).mean(axis=0)
        # An upper triangular root leaves the picture's horizontal as it is.
        self._squaring = np.linalg.cholesky(np.linalg.inv(spread))

    def __call__(self, pixels: Array) -> Array:
        flat: Array = self._levelled(pixels) @ self._squaring
        return flat

    def _levelled(self, pixels: Array) -> Array:
        places = (pixels - self._origin) / self._unit
        levelled: Array = places / np.maximum(1 + places @ self._slope, 0.3)[..., None]
        return levelled
