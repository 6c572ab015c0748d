"""Scenes from real photos, labelled as an ultralytics OBB data set with a class for each tile."""

import re
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tranque.arrays import Points
from tranque.datasets.pieces import Piece
from tranque.datasets.scenes import Scene
from tranque.scoring.game.tiles import Tile

# From a tile's corners, which start on its first half, to each half's x axis, y axis and centre.
_FRAMES = (
    np.array(
        [
            [[-1, -1, 1, 1], [-3, 3, 1, -1], [1.5, 1.5, 0.5, 0.5]],
            [[-1, -1, 1, 1], [-1, 1, 3, -3], [0.5, 0.5, 1.5, 1.5]],
        ]
    )
    / 4
)


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    pips: list[Tile]
    corners: Points  # as shares of the width and height


def labelled_photos(folder: Path, names: list[str]) -> list[LabelledPhoto]:
    """`names` are the classes, each like 6-4."""
    if not all(re.fullmatch(r"(1[0-2]|\d)-(1[0-2]|\d)", name) for name in names):
        raise ValueError("each class must be named after its tile, like 6-4")
    classes = [(int(first), int(second)) for first, second in (name.split("-") for name in names)]
    photos = []
    for path in sorted((folder / "images" / "train").glob("[!.]*.*")):
        labels = folder / "labels" / "train" / f"{path.stem}.txt"
        rows = [line.split() for line in labels.read_text("utf-8-sig").splitlines() if line.strip()]
        if any(
            len(row) != 9 or not row[0].isdecimal() or int(row[0]) >= len(names) for row in rows
        ):
            raise ValueError(f"{labels.name}: each line must be a class and four corners")
        if not cv2.haveImageReader(str(path)):
            raise ValueError(f"{path.name} is not a picture")
        corners = np.array([row[1:] for row in rows], float).reshape(-1, 4, 2)
        photos += [LabelledPhoto(path, [classes[int(row[0])] for row in rows], corners)] * bool(
            rows
        )
    if not photos:
        raise ValueError(f"{folder / 'images' / 'train'} holds no labelled photo")
    return photos


def photo_scene(rng: np.random.Generator, photo: LabelledPhoto, size: int = 352) -> Scene:
    """A square of the photo, turned any way, at a size like that of the rendered scenes."""
    picture = cv2.cvtColor(np.asarray(cv2.imread(str(photo.path))), cv2.COLOR_BGR2RGB)
    corners, scale = photo.corners * picture.shape[1::-1], rng.uniform(20, 48)
    zoom = scale / np.median(np.linalg.norm(corners[:, 0] - corners[:, 1], axis=1))
    picture = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    centre = zoom * corners[rng.integers(len(corners))].mean(axis=0) + rng.uniform(-90, 90, 2)
    warp = cv2.getRotationMatrix2D(centre.tolist(), rng.uniform(0, 360), 1)
    warp[:, 2] += size / 2 - centre
    placed = zoom * corners @ warp[:, :2].T + warp[:, 2]
    frames = (_FRAMES @ placed[:, None]).transpose(0, 1, 3, 2).astype(np.float32)
    inside = (np.abs(frames[..., 2] - size / 2) < size / 2 - 0.4 * scale).all(axis=-1)
    square = cv2.warpAffine(picture, warp, (size, size), borderValue=(114,) * 3)
    return Scene(square, [Piece(pips, 0, 1) for pips in photo.pips], frames, inside * 1.0, scale)
