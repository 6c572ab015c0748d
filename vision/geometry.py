"""Distances in tile widths as each half sees them, so that perspective drops out."""

import numpy as np

from tranque.models.crops import Array


def offsets(frames: Array, points: Array) -> Array:
    """`offsets[i, j]` is where point j lies in half i's frame."""
    between = points[None] - frames[:, None, :, 2]
    local: Array = between @ np.linalg.inv(frames[:, :, :2]).transpose(0, 2, 1)
    return local


def spacing(frames: Array, points: Array) -> Array:
    """The larger of the two offsets: 1 for any square that touches the half, corners included."""
    local = np.abs(offsets(frames, points))
    steps: Array = np.maximum(local[..., 0], local[..., 1])
    return steps


def covered(frames: Array, points: Array, reach: float) -> Array:
    """For each point, in an array of any shape, whether some half is within this spacing of it."""
    near = (spacing(frames, points.reshape(-1, 2)) < reach).any(axis=0)
    return np.reshape(near, points.shape[:-1])


def thinned(frames: Array, merits: Array, least_spacing: float) -> Array:
    """The indices of the best halves that keep their distance from each other."""
    close = spacing(frames, frames[:, :, 2]) < least_spacing
    close |= close.T
    free = np.ones(len(frames), bool)
    kept = []
    for index in np.argsort(-merits):
        if free[index]:
            kept.append(index)
            free &= ~close[index]
    return np.array(kept, int)
