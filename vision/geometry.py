"""Distances in tile widths as each half sees them, so that perspective drops out."""

import numpy as np

from tranque.arrays import Array, Frames, Indices, Mask, Numbers, Points

_MOST_SKEW = np.tan(np.radians(22))


def offsets(frames: Frames, points: Points) -> Array:
    """`offsets[i, :, j]` is where point j lies in half i's frame."""
    inverse = np.linalg.inv(frames[:, :, :2])
    # The result is large, so it is made in one step, and in 32 bits: ten times as fast.
    to_local = np.concatenate([inverse, -inverse @ frames[:, :, 2:]], axis=2, dtype=np.float32)
    homogeneous = np.ones((3, len(points)), np.float32)
    homogeneous[:2] = points.T
    local: Array = to_local @ homogeneous
    return local


def spacing(frames: Frames, points: Points) -> Numbers:
    """The larger of the two offsets: 1 for any square that touches the half, corners included."""
    local = offsets(frames, points)
    np.abs(local, out=local)
    steps: Array = np.maximum(local[:, 0], local[:, 1])
    return steps


def covered(frames: Frames, points: Points, reach: float) -> Mask:
    """For each point, in an array of any shape, whether some half is within this spacing of it."""
    near = (spacing(frames, points.reshape(-1, 2)) < reach).any(axis=0)
    return np.reshape(near, points.shape[:-1])


def lie_square(first: Frames, second: Frames) -> bool:
    """Whether two halves' sides run nearly the same ways, as where a tile was played."""
    along, across = np.abs(np.linalg.solve(first[:, :2], second[:, 0]))
    return bool(min(along, across) < _MOST_SKEW * max(along, across))


def thinned(frames: Frames, merits: Numbers, least_spacing: float) -> Indices:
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


def turned_round(frames: Frames) -> Frames:
    """One tile's two frames, with its other half first."""
    turned: Array = frames[::-1] * [-1, -1, 1]
    return turned
