"""Crops round tiles, with the cells that lie on a half that has lost a pip from sight."""

import numpy as np

from tranque.arrays import Array, Frames, Mask
from tranque.datasets.pieces import Pose
from tranque.datasets.scenes import Scene
from tranque.models.crops import Pyramid
from tranque.models.occlusion import cells_of, crops_round
from tranque.models.training.reader_samples import jittered, turned

CROP_SIDE = 113
_CROPS = 10
_ON_A_HALF, _NEAR_A_HALF = 0.3, 0.65  # tile widths from its middle; between them is not scored
_READABLE, _WHOLE = 0.6, 0.95  # of a half in view
_MOST_SHIFT = 1.1  # tile widths, so that the next tile of a row is seen with its surroundings
_CORNERS = np.array([[x, y, 1] for x in (-0.4, 0.4) for y in (-0.4, 0.4)]).T


def occlusion_samples(rng: np.random.Generator, scene: Scene) -> list[dict[str, Array]]:
    """Only round tiles that could be read, and most often those by a hidden half."""
    tiles = scene.frames[scene.posed(Pose.FACE_UP) & (scene.visible.mean(axis=1) > _READABLE)]
    if not len(tiles):
        return []
    middles, (hidden, unknown) = tiles.mean(axis=1), _labels(scene)
    odds = np.where(_steps(middles[..., 2], scene.frames[hidden]) < 1.5, 3, 1)
    chosen = rng.choice(len(middles), _CROPS, p=odds / odds.sum())
    frames = jittered(rng, turned(rng, middles[chosen])[0])
    frames[..., 2] += (frames[..., :2] @ rng.uniform(-1, 1, (_CROPS, 2, 1)))[..., 0] * _MOST_SHIFT
    cells = cells_of(frames, CROP_SIDE)
    to_hidden, to_unknown = (_steps(cells, scene.frames[one]) for one in (hidden, unknown))
    on = to_hidden < _ON_A_HALF
    known = on | (np.minimum(to_hidden, to_unknown) > _NEAR_A_HALF)
    crops = crops_round(Pyramid(scene.picture), frames, CROP_SIDE)
    recoloured = [crop[..., rng.permutation(3)] if rng.random() < 0.15 else crop for crop in crops]
    labels = zip(recoloured, on.astype(np.float32), known.astype(np.float32), strict=True)
    return [dict(zip(("picture", "hidden", "known"), row, strict=True)) for row in labels]


def _labels(scene: Scene) -> tuple[Mask, Mask]:
    """The halves that have lost a pip, and those that say nothing: they stand, or are cut off."""
    corners = scene.frames @ _CORNERS
    inside = ((corners > 0) & (corners < len(scene.picture))).all(axis=(2, 3))
    standing = np.array([piece.standing for piece in scene.pieces])[:, None]
    if scene.hidden is None:
        return np.zeros_like(inside), standing | (scene.visible < _WHOLE)
    unknown = scene.hidden & (standing | ~inside)
    return scene.hidden & ~unknown, unknown


def _steps(points: Array, halves: Frames) -> Array:
    """From each point to the nearest of these halves, in its widths."""
    local = np.linalg.solve(halves[..., :2], points.reshape(-1, 2).T - halves[..., 2:])
    steps: Array = np.abs(local).max(axis=1).min(axis=0, initial=np.inf)
    return steps.reshape(points.shape[:-1])
