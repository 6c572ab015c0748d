"""Smooth random fields, the raw material of surfaces and light."""

from typing import SupportsInt

import cv2
import numpy as np

from tranque.arrays import Array, Canvas, Colours, Raster


def smooth_noise(
    rng: np.random.Generator, shape: tuple[int, ...], rows: SupportsInt, columns: SupportsInt
) -> Raster:
    """A field of about unit variance with `rows` by `columns` independent bumps."""
    grid = rng.standard_normal((max(int(rows), 2), max(int(columns), 2)), np.float32)
    return cv2.resize(grid, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def fractal_noise(rng: np.random.Generator, shape: tuple[int, ...], coarsest: int) -> Raster:
    decay = rng.uniform(0.4, 0.8)
    field = smooth_noise(rng, shape, coarsest, coarsest)
    for octave in range(1, 4):
        bumps = min(coarsest * 3**octave, shape[0])
        field += decay**octave * smooth_noise(rng, shape, bumps, bumps)
    return field


def mix(base: Canvas, colour: Colours | float, weight: Raster) -> Canvas:
    """Move each pixel of `base` towards `colour` by its weight."""
    mixed: Array = base + (colour - base) * weight[..., None]
    return mixed


def tinted(gain: Raster, colour: Colours) -> Canvas:
    """A picture of one colour, each pixel multiplied by its gain."""
    picture: Array = cv2.merge([(gain * channel).astype(np.float32) for channel in colour])
    return picture
