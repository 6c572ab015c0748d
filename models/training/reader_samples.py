"""Crops of halves as a detector would frame them, and of things that only look like halves."""

import cv2
import numpy as np

from tranque.arrays import Array, Frames, Mask, Points
from tranque.datasets.pieces import Pose
from tranque.datasets.scenes import Scene
from tranque.models.crops import Pyramid, half_crops, half_sizes
from tranque.models.layout import NO_CORRECTION, NOT_A_TILE, SIDES

_VIEWS_OF_A_HALF = 5
_MOST_VIEWS = 150
_BACKGROUND_VIEWS = 36
_QUARTER_TURN = np.array([[0, -1], [1, 0]])
_SYMMETRIES = np.array(
    [np.linalg.matrix_power(_QUARTER_TURN, n) * [1, mirror] for n in range(4) for mirror in (1, -1)]
)


def reader_samples(rng: np.random.Generator, scene: Scene) -> list[dict[str, Array]]:
    face_up = scene.posed(Pose.FACE_UP)[:, None]
    piece, half = np.nonzero(face_up & (scene.visible > 0.6) & (half_sizes(scene.frames) > 11))
    if not len(piece):
        return []
    tiles = np.array([one.pips for one in scene.pieces])[piece]
    pips = tiles[np.arange(len(half)), half]
    # Most sets stop at six, and a nearly blank tile gives little to frame it by.
    odds = np.where((pips > 6) | (tiles.sum(axis=1) < 2), 2.5, 1)
    chosen = rng.choice(
        len(piece), min(len(piece) * _VIEWS_OF_A_HALF + 10, _MOST_VIEWS), p=odds / odds.sum()
    )
    piece, half, pips = piece[chosen], half[chosen], pips[chosen]
    # A back is framed as a face is, since a blank half with no divider cannot be told from it.
    backs = np.argwhere(scene.posed(Pose.FACE_DOWN)[:, None] & (scene.visible > 0.6))
    backs = rng.choice(backs, len(chosen) // 5 + 4) if len(backs) else backs
    piece, half = np.concatenate([[piece, half], backs.T], axis=1)
    pips = np.concatenate([pips, np.full(len(backs), NOT_A_TILE)])
    true_frames, symmetry = turned(rng, scene.frames[piece, half])
    frames = jittered(rng, true_frames)
    correction = (np.linalg.inv(_square(frames)) @ _square(true_frames))[:, :2] - NO_CORRECTION
    partner = symmetry[:, 0] * (1 - 2 * half)[:, None]
    false_frames = _false_halves(rng, scene, true_frames[: len(chosen)], true_frames[len(chosen) :])
    crops = half_crops(Pyramid(scene.picture), np.concatenate([frames, false_frames]))
    recoloured = [crop[..., rng.permutation(3)] if rng.random() < 0.3 else crop for crop in crops]
    extra = len(false_frames)
    labels = zip(
        recoloured,
        np.concatenate([pips, np.full(extra, NOT_A_TILE)]),
        np.concatenate([(partner @ SIDES.T).argmax(axis=1), np.zeros(extra, int)]),
        np.concatenate([correction.reshape(-1, 6), np.zeros((extra, 6))]).astype(np.float32),
        np.arange(len(crops)) < len(frames),
        strict=True,
    )
    names = ("picture", "pips", "side", "correction", "framed")
    return [dict(zip(names, row, strict=True)) for row in labels]


def _square(frames: Frames) -> Frames:
    return np.concatenate([frames, np.tile([[[0, 0, 1]]], (len(frames), 1, 1))], axis=1)


def turned(rng: np.random.Generator, frames: Frames) -> tuple[Array, Array]:
    symmetry = _SYMMETRIES[rng.integers(8, size=len(frames))]
    return np.concatenate([frames[..., :2] @ symmetry, frames[..., 2:]], axis=-1), symmetry


def jittered(rng: np.random.Generator, frames: Frames) -> Frames:
    """Some are rough and unsheared, as a box gives them; others are as a reading corrects them."""
    count = len(frames)
    rough = rng.random(count) < 0.5
    frames = frames.copy()
    along, across = frames[..., 0], frames[..., 1]
    shear = ((along * across).sum(axis=1) / (along**2).sum(axis=1)).clip(-0.6, 0.6)
    across -= along * (shear * rough * (rng.random(count) < 0.7))[:, None]
    error = rng.normal(0, [[0.055, 0.03, 0.085], [0.03, 0.055, 0.085]], (count, 2, 3))
    error[..., :2] += rng.normal(0, 0.075, (count, 1, 1)) * _QUARTER_TURN
    error[..., :2] += rng.normal(0, 0.075, (count, 1, 1)) * np.eye(2)
    error *= np.where(rough, 1, 0.35)[:, None, None]
    moved: Array = frames @ _square(NO_CORRECTION + error.clip(-0.25, 0.25))
    return moved


def _false_halves(rng: np.random.Generator, scene: Scene, halves: Frames, backs: Frames) -> Frames:
    count = len(halves) // 12 + 1

    def some(frames: Frames, number: int = count) -> Frames:
        return frames[rng.integers(len(frames), size=number)] if len(frames) else frames

    straddling, beside, rescaled = some(halves), some(halves, 2 * count), some(halves)
    anywhere = some(halves, _BACKGROUND_VIEWS)
    straddling[..., 2] += straddling[..., 0] * rng.uniform(0.42, 0.58, (count, 1))
    beside[..., 2] += beside[..., 0] * rng.uniform(0.9, 1.3, (2 * count, 1))
    anywhere[..., 2] = _busy_background(rng, scene)
    factor = np.where(
        rng.random(count) < 0.5, rng.uniform(0.3, 0.58, count), rng.uniform(1.75, 2.6, count)
    )
    rescaled[..., 2] += (rescaled[..., :2] @ rng.uniform(-0.4, 0.4, (count, 2, 1)))[..., 0]
    rescaled[..., :2] *= factor[:, None, None]
    across_backs = some(backs)
    across_backs[..., 2] += across_backs[..., 0] * rng.uniform(0.3, 0.7, (len(across_backs), 1))
    misplaced = np.concatenate([straddling, beside, anywhere, across_backs])
    misplaced = jittered(rng, turned(rng, misplaced)[0])
    whole = jittered(rng, turned(rng, _whole_tiles(rng, scene, count))[0])
    return np.concatenate([misplaced[_off_every_face(scene, misplaced[..., 2])], rescaled, whole])


def _whole_tiles(rng: np.random.Generator, scene: Scene, count: int) -> Frames:
    """False halves: one frame over a whole tile. Blank tiles pass for a half most easily."""
    lying = scene.posed(Pose.FACE_UP, Pose.FACE_DOWN) & (scene.visible.min(axis=1) > 0.6)
    odds = np.array([1 / (1 + sum(one.pips)) for one in scene.pieces]) * lying
    chosen = rng.choice(len(odds), count, p=odds / odds.sum()) if lying.any() else lying
    frames: Array = scene.frames[chosen].mean(axis=1) * [2, 1, 1]
    return frames


def _busy_background(rng: np.random.Generator, scene: Scene) -> Frames:
    """Points away from the tiles, drawn towards marks and edges, as a detector's mistakes are."""
    grey = cv2.cvtColor(scene.picture, cv2.COLOR_RGB2GRAY).astype(np.float32)
    window = (int(scene.scale * 0.6),) * 2
    local = cv2.blur(grey, window)
    contrast = cv2.blur(np.abs(grey - local), window) / (local + 30)
    points = rng.integers(len(grey), size=(20 * _BACKGROUND_VIEWS, 2))
    tiles = scene.frames[..., 2].reshape(-1, 1, 2)
    clear = np.linalg.norm(points - tiles, axis=2).min(axis=0) > scene.scale * 0.9
    odds = np.abs(contrast[points[:, 1], points[:, 0]]) ** 1.5 * clear + 1e-7
    return points[rng.choice(len(points), _BACKGROUND_VIEWS, p=odds / odds.sum())]


def _off_every_face(scene: Scene, points: Points) -> Mask:
    # A crop cannot tell a standing face from a lying one, so those are no counter-examples.
    has_face = ~scene.posed(Pose.FACE_DOWN)[:, None] & (scene.visible > 0.2)
    faces = scene.frames[has_face & (half_sizes(scene.frames) > 4)]
    local = np.linalg.inv(faces[..., :2]) @ (points.T - faces[..., 2:])
    clear: Array = (np.abs(local).max(axis=1) > 0.37).all(axis=0)
    return clear
