"""A fixed camera over one table: turns a screenplay's shots into video frames."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from tranque.arrays import Array, Canvas, Picture, Points, TablePoint
from tranque.datasets.camera import Camera
from tranque.datasets.colours import any_colour, blackish, hsv, ink
from tranque.datasets.films.effects import SHADOW_RADIUS, SteadyPainter, shade, soft_shadow
from tranque.datasets.films.stage import TOWARDS, Arm, Shot
from tranque.datasets.looks import Look
from tranque.datasets.noise import smooth_noise
from tranque.datasets.pieces import Piece
from tranque.datasets.render import TileRenderer, solid_of
from tranque.datasets.tables import bare_table
from tranque.scoring.game.seats import SEATS

_GRAINS = 5
_HAND_HEIGHT, _SHOULDER_HEIGHT, _HEAD_HEIGHT = 1.5, 10.0, 15.0  # tile widths

_Spot = tuple[complex, float]  # a point of the table, and a height above it


class Film:
    """`edge` is the table's reach, and `aim` the point looked at, in tile widths.

    `tilt` is in degrees from overhead, and `yaw` in degrees round the table from south.
    The `pool` to draw from is kept in the picture.
    """

    def __init__(
        self,
        rng: np.random.Generator,
        look: Look,
        surface: Canvas,
        edge: float,
        size: tuple[int, int] = (1280, 960),
        tilt: float = 0.0,
        yaw: float = 0.0,
        aim: TablePoint = 0,
        pool: Sequence[Piece] = (),
    ) -> None:
        self._rng, self._look, self._seed = rng, look, int(rng.integers(2**32))
        scale, roll = min(size) / (2.1 * edge), rng.normal(0, 0.03)
        camera = Camera(*size, scale, 4 * edge, math.radians(tilt), roll, math.radians(yaw), aim)
        self._camera = _zoomed_to_fit(camera, edge, pool) if tilt > 15 or yaw or aim else camera
        self.south = tuple((self._pixel(0.87j * edge, 0) / np.array(size)).tolist())
        self._table = bare_table(rng, self._camera, surface, edge)
        self._painter = SteadyPainter(rng, look, max(int(self._camera.scale * 1.4), 44))
        self._skins = {seat: ink(hsv(rng, (0.02, 0.09), (0.3, 0.6), (0.3, 0.9))) for seat in SEATS}
        lamp = 128 * np.exp(0.08 * smooth_noise(rng, self._table.shape, 3, 3))
        self._lamp = cv2.merge([cv2.convertScaleAbs(lamp)] * 3)
        self._grains = rng.integers(0, 7, (_GRAINS, *self._table.shape), np.uint8)
        self._sleeves = {seat: ink(any_colour(rng)) for seat in SEATS}
        self._hair, self._drink = ink(blackish(rng)), ink(any_colour(rng))
        self._shadow = soft_shadow(int(SHADOW_RADIUS * self._camera.scale))
        self._drawn: tuple[tuple[Piece, ...], Array] = ((), self._table)

    def frame(self, shot: Shot) -> Picture:
        """RGB pixels."""
        if shot.pieces != self._drawn[0]:
            self._drawn = (shot.pieces, self._with_tiles(shot.pieces))
        picture = self._drawn[1].copy()
        for at in shot.drinks:
            self._stroke(picture, (at, 0), (at, 4.5), 2.6, self._drink)
        for arm in shot.arms:
            self._draw_arm(picture, arm)
        for at in shot.heads:
            self._stroke(picture, (at, _HEAD_HEIGHT), (at, _HEAD_HEIGHT + 1), 7, self._hair)
        if shot.shadow is not None:
            shade(picture, self._shadow, self._pixel(shot.shadow, 0))
        cv2.multiply(picture, self._lamp, picture, shot.light / 136)
        if shot.tint != (1, 1, 1):
            picture = cv2.transform(picture, np.diag(shot.tint))
        if shot.bump:
            shift = shot.bump * self._camera.scale
            moved = np.array([[1, 0, shift.real], [0, 1, shift.imag]])
            size = picture.shape[1::-1]
            picture = cv2.warpAffine(picture, moved, size, borderMode=cv2.BORDER_REFLECT)
        return cv2.add(picture, self._grains[self._rng.integers(_GRAINS)], picture)

    def _with_tiles(self, pieces: tuple[Piece, ...]) -> Canvas:
        picture, same_light = self._table.copy(), np.random.default_rng(self._seed)
        renderer = TileRenderer(same_light, picture, self._camera, self._look, self._painter)
        renderer.draw([solid_of(piece, self._look.thickness) for piece in pieces])
        return cv2.GaussianBlur(picture, (3, 3), 0.5)

    def _draw_arm(self, picture: Canvas, arm: Arm) -> None:
        along = (arm.hand - arm.shoulder) / abs(arm.hand - arm.shoulder)
        wrist, skin = arm.hand - 1.2 * along, self._skins[arm.seat]
        elbow = ((wrist + arm.shoulder) / 2, 0.4 * _SHOULDER_HEIGHT)
        strokes = [(wrist - along, wrist, 3.1)] + [
            (wrist + along * complex(0.7, 0.6 * n), wrist + along * complex(2.6, 0.75 * n), 0.62)
            for n in range(-2, 3)
        ]
        for start, end, width in strokes:
            self._stroke(picture, (start, _HAND_HEIGHT), (end, _HAND_HEIGHT), width, skin)
        self._stroke(picture, elbow, (wrist, _HAND_HEIGHT), 2.2, skin)
        self._stroke(picture, (arm.shoulder, _SHOULDER_HEIGHT), elbow, 2.9, self._sleeves[arm.seat])

    def _stroke(
        self, picture: Canvas, start: _Spot, end: _Spot, width: float, colour: tuple[float, ...]
    ) -> None:
        camera = self._camera
        depth = camera.depth(np.array([start[0].real, start[0].imag, start[1]]))
        first, second = (self._pixel(*spot).astype(int).tolist() for spot in (start, end))
        thickness = int(width * camera.scale * camera.distance / depth)
        cv2.line(picture, first, second, colour, thickness, cv2.LINE_AA)

    def _pixel(self, at: TablePoint, height: float) -> Points:
        return self._camera.project(np.array([at.real, at.imag, height]))


def _zoomed_to_fit(camera: Camera, edge: float, pool: Sequence[Piece]) -> Camera:
    """Each player's place is in view. The table's corners need not be."""
    places = [way * edge * complex(0.95, side) for way in TOWARDS.values() for side in (-0.3, 0.3)]
    places += [piece.centre + way * piece.heading for piece in pool for way in (-1.2, 1.2)]
    half = np.array([camera.width, camera.height]) / 2
    pixels = camera.project(np.array([[at.real, at.imag, 0] for at in places]))
    return replace(camera, scale=camera.scale / float(np.abs(pixels / half - 1).max()))
