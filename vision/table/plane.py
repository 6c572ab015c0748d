"""Undo a photo's perspective, from the size and shape of the tiles themselves."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from tranque.arrays import Array, Frames, Numbers, Points
from tranque.models.crops import half_sizes
from tranque.vision.config.refine import LEVELLING


class Framed(Protocol):
    @property
    def frames(self) -> Frames: ...


class Plane:
    """Maps pixels to the table, in tile widths, with the photo's lower edge still at the bottom."""

    def __init__(self, tiles: Sequence[Framed], size: tuple[int, int]) -> None:
        frames = np.concatenate([tile.frames for tile in tiles])
        self._origin, self._unit = frames[:, :, 2].mean(axis=0), max(size)
        places = (frames[:, :, 2] - self._origin) / self._unit
        # On a plane, the cube root of an area in the picture changes linearly across the picture.
        nearness = half_sizes(frames) ** (2 / 3)
        normal = places.T @ places + LEVELLING.level_prior * np.eye(2)
        self._slope = np.linalg.solve(normal, places.T @ (nearness / nearness.mean() - 1))
        axes = self._levelled_axes(frames)
        spread = (axes.transpose(0, 2, 1) @ axes).mean(axis=0)
        # An upper triangular root leaves the picture's horizontal as it is.
        self._squaring = np.linalg.cholesky(np.linalg.inv(spread))

    def __call__(self, pixels: Points) -> Points:
        flat: Array = self._levelled(pixels) @ self._squaring
        return flat

    def pixels(self, flat: Points) -> Points:
        """Where these places on the table are in the picture."""
        levelled = flat @ np.linalg.inv(self._squaring)
        places = levelled / np.maximum(1 - levelled @ self._slope, 0.1)[..., None]
        return np.asarray(self._origin + self._unit * places)

    @property
    def tilt(self) -> float:
        """The camera's angle from overhead, in radians."""
        longest, shortest = np.linalg.svd(self._squaring, compute_uv=False)
        return float(np.arccos(shortest / longest))

    def misfits(self, frames: Frames) -> tuple[Numbers, Numbers]:
        """How far each tile's halves are out of square, and out of size, as logs of stretch."""
        axes = self._levelled_axes(frames.reshape(-1, 2, 3)) @ self._squaring
        sides = np.linalg.svd(axes.reshape(-1, 2, 2, 2).mean(axis=1), compute_uv=False)
        longer, shorter = np.log(sides).T
        return longer - shorter, np.abs(longer + shorter) / 2

    def _levelled_axes(self, frames: Frames) -> Array:
        centres, half_axes = frames[:, None, :, 2], frames[:, :, :2].transpose(0, 2, 1) / 2
        axes: Array = self._levelled(centres + half_axes) - self._levelled(centres - half_axes)
        return axes

    def _levelled(self, pixels: Points) -> Points:
        places = (pixels - self._origin) / self._unit
        levelled: Array = places / np.maximum(1 + places @ self._slope, 0.3)[..., None]
        return levelled
