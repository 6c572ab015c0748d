"""Crops of rendered scenes, with an oriented box for each tile that lies face up or down."""

import math

import cv2
import numpy as np

from tranque.arrays import Array, Frames, Picture
from tranque.datasets.pieces import Pose
from tranque.datasets.scenes import Scene
from tranque.models.crops import PADDING_GREY, brightened, half_sizes

SIZE = 160
MOST_BOXES = 64
_TILE_WIDTHS = (15, 33)
# Giant tiles are shown without boxes, so that their pips are not taken for small tiles.
_GIANT_WIDTHS = (60, 150)
_GIANT_SHARE = 0.05


def detector_samples(rng: np.random.Generator, scene: Scene) -> list[dict[str, Array]]:
    lying = scene.posed(Pose.FACE_UP, Pose.FACE_DOWN) & (scene.visible.mean(axis=1) > 0.4)
    frames, down = scene.frames[lying], scene.posed(Pose.FACE_DOWN)[lying]
    lifted = brightened(scene.picture)
    count = int(np.clip(600 / scene.scale, 10, 22))
    return [
        _sample(rng, lifted if n % 4 else scene.picture, frames, down, scene.scale)
        for n in range(count)
    ]


def _sample(
    rng: np.random.Generator, picture: Picture, frames: Frames, down: Array, scale: float
) -> dict[str, Array]:
    giant = rng.random() < _GIANT_SHARE
    zoom = math.exp(rng.uniform(*np.log(_GIANT_WIDTHS if giant else _TILE_WIDTHS))) / scale
    if zoom < 0.6:
        picture = cv2.blur(picture, (3, 3) if zoom < 0.45 else (1, 1))
    side = len(picture)
    centre = rng.uniform(0, side, 2)
    if len(frames) and rng.random() < 0.7:
        centre = frames[rng.integers(len(frames)), 0, :, 2] + rng.uniform(-60, 60, 2) / zoom
    margin = min(SIZE / 2 / zoom, side / 2)
    linear = np.diag(zoom * rng.choice([-1, 1], 2) * np.exp(rng.normal(0, 0.04, 2)))
    if rng.random() < 0.15:
        linear = linear[::-1]
    shift = (SIZE - 1) / 2 - linear @ centre.clip(margin, side - margin)
    warp = np.column_stack([linear, shift])
    crop = cv2.warpAffine(picture, warp, (SIZE, SIZE), borderValue=(PADDING_GREY,) * 3)
    frames = linear @ frames
    frames[..., 2] += shift
    low, high = _window(rng, frames) if rng.random() < 0.1 else (np.zeros(2, int), np.full(2, SIZE))
    shown = np.full_like(crop, PADDING_GREY)
    order = rng.permutation(3) if rng.random() < 0.4 else np.arange(3)
    shown[low[1] : high[1], low[0] : high[0]] = crop[low[1] : high[1], low[0] : high[0], order]
    centres = frames[..., 2].mean(axis=1)
    inside = ((centres > low - 3) & (centres < high + 2)).all(axis=1)
    boxed = np.flatnonzero(inside & (half_sizes(frames[:, 0]) < 46))[:MOST_BOXES]
    boxes = np.zeros((MOST_BOXES, 6), np.float32)
    boxes[: len(boxed)] = np.column_stack([_boxes(frames[boxed]), down[boxed]])
    return {"picture": shown, "boxes": boxes}


def _window(rng: np.random.Generator, frames: Frames) -> tuple[Array, Array]:
    """A tight frame round one tile, as in a close-up that was padded."""
    inside = frames[(np.abs(frames[..., 2] - SIZE / 2) < SIZE / 2).all(axis=(1, 2))]
    if not len(inside):
        return rng.integers(0, 50, 2), rng.integers(110, SIZE, 2)
    tile = inside[rng.integers(len(inside))]
    reach = np.abs(tile[0, :, :2]).sum(axis=1) / 2
    low, high = rng.exponential(rng.choice([3, 25]), (2, 2)) - 1
    low, high = tile[..., 2].min(axis=0) - reach - low, tile[..., 2].max(axis=0) + reach + high
    return low.clip(0, SIZE).astype(int), high.clip(0, SIZE).astype(int)


def _boxes(frames: Frames) -> Array:
    """Centre, length and width as shares of the crop, and the angle from half to half."""
    axis = frames[:, 1, :, 2] - frames[:, 0, :, 2]
    spacing = np.linalg.norm(axis, axis=1)
    width = (half_sizes(frames) ** 2).mean(axis=1) / spacing
    centre = frames[..., 2].mean(axis=1) + 0.5
    sizes = np.column_stack([centre, 2 * spacing, width]) / SIZE
    return np.column_stack([sizes, np.arctan2(axis[:, 1], axis[:, 0])])
