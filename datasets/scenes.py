"""Put a surface, clutter, tiles and light together into a labelled picture."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tranque.arrays import Array, Canvas, Frames, Mask, Numbers, Picture
from tranque.datasets import surfaces
from tranque.datasets.camera import Camera
from tranque.datasets.clutter import add_arm
from tranque.datasets.lighting import photograph
from tranque.datasets.looks import Look
from tranque.datasets.pieces import Piece, Pose
from tranque.datasets.render import TileRenderer, solid_of

_PROBES = np.array([[x, y, 1] for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3)]).T


@dataclass(frozen=True)
class Scene:
    """An RGB picture and its labels, one row for each piece.

    `frames[piece, half]` is the 2 x 3 map from that half's unit square to pixels, with x along the
    tile. `visible[piece, half]` is the share of the half that is in the picture and uncovered.
    `hidden[piece, half]` says that one of its pips cannot be seen, in scenes that measure it.
    """

    picture: Picture
    pieces: list[Piece]
    frames: Frames
    visible: Numbers
    scale: float
    hidden: Mask | None = None

    def posed(self, *poses: Pose) -> Frames:
        return np.array([piece.pose in poses for piece in self.pieces], bool)


def lay_surface(rng: np.random.Generator, camera: Camera, surface: Canvas, span: float) -> Canvas:
    """The camera's view of an endless table covered in `surface`, which is `span` tiles wide."""
    angle = rng.uniform(0, 360) if rng.random() < 0.6 else 90 * rng.integers(4)
    place = np.vstack(
        [cv2.getRotationMatrix2D((0, 0), float(angle), span / surfaces.SIZE), [0, 0, 1]]
    )
    place = place @ np.array([[1, 0, -surfaces.SIZE / 2], [0, 1, -surfaces.SIZE / 2], [0, 0, 1]])
    size = (camera.width, camera.height)
    return cv2.warpPerspective(
        surface, camera.table_to_picture() @ place, size, borderMode=cv2.BORDER_REFLECT
    )


def compose(
    rng: np.random.Generator,
    table: Canvas,
    camera: Camera,
    look: Look,
    pieces: Sequence[Piece],
    *,
    harshness: float = 1.0,
    arms: int = 0,
    racks: Sequence[Sequence[Piece]] = (),
) -> Scene:
    """Draw `pieces` on the picture `table`. Each row in `racks` gets a ledge under it."""
    picture = table.copy()
    renderer = TileRenderer(rng, picture, camera, look)
    for row in racks:
        renderer.draw_rack([solid_of(piece, look.thickness) for piece in row])
    solids = [solid_of(piece, look.thickness) for piece in pieces]
    renderer.draw(solids)
    for _ in range(arms):
        renderer.owner[add_arm(rng, picture, camera.scale) > 0.5] = 0
    frames = np.array([solid.half_frames(camera) for solid in solids], np.float32).reshape(
        -1, 2, 2, 3
    )
    picture = photograph(rng, picture, camera.scale, harshness)
    return Scene(
        picture, list(pieces), frames, visible_shares(frames, renderer.owner), camera.scale
    )


def visible_shares(frames: Frames, owner: Array) -> Array:
    x, y = np.moveaxis(np.round(frames @ _PROBES).astype(int), 2, 0)
    height, width = owner.shape
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    found = owner[y.clip(0, height - 1), x.clip(0, width - 1)]
    share: Array = (inside & (found == np.arange(1, len(frames) + 1)[:, None, None])).mean(axis=-1)
    return share
