"""A fixed camera over one table: turns a screenplay's shots into video frames."""

import math
from functools import cache

import cv2
import numpy as np

from tranque.datasets.camera import Camera
from tranque.datasets.colours import hsv, ink
from tranque.datasets.faces import FacePainter
from tranque.datasets.looks import Look
from tranque.datasets.noise import smooth_noise
from tranque.datasets.pieces import Array, Piece
from tranque.datasets.render import TileRenderer, solid_of
from tranque.datasets.screenplay import Arm, Shot
from tranque.datasets.tables import bare_table
from tranque.scoring.seats import SEATS
from tranque.scoring.tiles import Tile

_GRAINS = 5
_ARM_HEIGHT = 1.5


class _SteadyPainter(FacePainter):
    """Each tile keeps its own wear and glints from frame to frame."""

    def __init__(self, rng: np.random.Generator, look: Look, side: int) -> None:
        super().__init__(rng, look, side)
        self._faces, self._back = cache(super().face), super().back()

    def face(self, pips: Tile) -> Array:
        return self._faces(pips)

    def back(self) -> Array:
        return self._back


class Film:
    """`edge` is the table's reach, in tile widths. `tilt` is in degrees from overhead."""

    def __init__(
        self,
        rng: np.random.Generator,
        look: Look,
        surface: Array,
        edge: float,
        size: tuple[int, int] = (1280, 960),
        tilt: float = 0.0,
    ) -> None:
        self._rng, self._look, self._seed = rng, look, int(rng.integers(2**32))
        scale = min(size) / (2.1 * edge)
        self._camera = Camera(*size, scale, 4 * edge, math.radians(tilt), rng.normal(0, 0.03))
        self._table = bare_table(rng, self._camera, surface, edge)
        self._painter = _SteadyPainter(rng, look, max(int(scale * 1.4), 44))
        self._skins = {seat: ink(hsv(rng, (0.02, 0.09), (0.3, 0.6), (0.3, 0.9))) for seat in SEATS}
        lamp = 128 * np.exp(0.08 * smooth_noise(rng, self._table.shape, 3, 3))
        self._lamp = cv2.merge([cv2.convertScaleAbs(lamp)] * 3)
        self._grains = rng.integers(0, 7, (_GRAINS, *self._table.shape), np.uint8)
        self._drawn: tuple[tuple[Piece, ...], Array] = ((), self._table)

    def frame(self, shot: Shot) -> Array:
        """RGB pixels."""
        if shot.pieces != self._drawn[0]:
            self._drawn = (shot.pieces, self._with_tiles(shot.pieces))
        picture = self._drawn[1].copy()
        for arm in shot.arms:
            self._draw_arm(picture, arm)
        if shot.bump:
            shift = shot.bump * self._camera.scale
            picture = np.roll(picture, (round(shift.imag), round(shift.real)), axis=(0, 1))
        lit = cv2.multiply(picture, self._lamp, scale=shot.light / 136)
        return cv2.add(lit, self._grains[self._rng.integers(_GRAINS)])

    def _with_tiles(self, pieces: tuple[Piece, ...]) -> Array:
        picture, same_light = self._table.copy(), np.random.default_rng(self._seed)
        renderer = TileRenderer(same_light, picture, self._camera, self._look, self._painter)
        renderer.draw([solid_of(piece, self._look.thickness) for piece in pieces])
        return cv2.GaussianBlur(picture, (3, 3), 0.5)

    def _draw_arm(self, picture: Array, arm: Arm) -> None:
        along = (arm.hand - arm.shoulder) / abs(arm.hand - arm.shoulder)
        wrist = arm.hand - 1.2 * along
        strokes = [(arm.shoulder, wrist, 2.2), (wrist - along, wrist, 3.1)] + [
            (wrist + along * complex(0.7, 0.6 * n), wrist + along * complex(2.6, 0.75 * n), 0.62)
            for n in range(-2, 3)
        ]
        for start, end, width in strokes:
            ends = np.array([[at.real, at.imag, _ARM_HEIGHT] for at in (start, end)])
            first, second = self._camera.project(ends).astype(int).tolist()
            thickness = int(width * self._camera.scale)
            cv2.line(picture, first, second, self._skins[arm.seat], thickness, cv2.LINE_AA)
