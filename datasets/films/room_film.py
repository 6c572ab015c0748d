"""A phone's view of a room: turns a room's shots into video frames."""

from functools import cache

import cv2
import numpy as np

from tranque.arrays import Canvas, Picture, Points, Raster, TablePoint
from tranque.datasets import groups
from tranque.datasets.camera import Camera
from tranque.datasets.films.effects import SHADOW_RADIUS, SteadyPainter, shade, soft_shadow
from tranque.datasets.films.furniture import add_ledges, add_table, bare_floor
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.people import People
from tranque.datasets.films.room_screenplay import RoomScreenplay
from tranque.datasets.films.stage import Shot
from tranque.datasets.looks import Look
from tranque.datasets.noise import smooth_noise
from tranque.datasets.pieces import Piece
from tranque.datasets.render import TileRenderer, solid_of
from tranque.scoring.game.tiles import flipped, full_set
from tranque.scoring.messages import Point

_GRAINS, _GRAIN_LEVELS = 7, 7
_LONGEST_SHADOW = 1.3  # for each tile width of height, as `TileRenderer` casts them
_SOFTEST_SHADOW = 0.4  # tile widths

_Box = tuple[int, int, int, int]  # left, top, right, bottom


class RoomFilm:
    """`south` is a point before that chair, in shares of the picture.

    Only the tiles that changed are drawn again, but a shot looks the same in any order.
    """

    def __init__(
        self,
        rng: np.random.Generator,
        look: Look,
        surface: Canvas,
        screenplay: RoomScreenplay,
        camera: Camera,
        habits: Habits,
        south: Point,
    ) -> None:
        self.south, self._camera, self._look = south, camera, look
        self._rng, self._seed = rng, int(rng.integers(2**32))
        self._painter = SteadyPainter(rng, look, max(int(camera.scale * 1.4), 44))
        # Painting a face draws from `rng`, so the order of the shots must not decide when.
        for tile in full_set(screenplay.highest):
            self._painter.face(tile)
            self._painter.face(flipped(tile))
        self._people = People(rng, camera)
        self._room = bare_floor(rng, camera, screenplay.edge)
        self._people.draw_legs(self._room, screenplay.shots[0].bodies)
        add_table(rng, self._room, camera, surface, screenplay.edge, habits)
        add_ledges(rng, self._renderer(self._room, camera), screenplay.ledges)
        lamp = 128 * np.exp(0.08 * smooth_noise(rng, self._room.shape, 3, 3))
        self._lamp = cv2.merge([cv2.convertScaleAbs(lamp)] * 3)
        self._glare = self._reflection(screenplay.edge) if habits.glare else None
        # Each frame's grain starts at another row of one long strip.
        height, width, _ = self._room.shape
        self._grain = rng.integers(0, _GRAIN_LEVELS, (height + _GRAINS, width, 3), np.uint8)
        self._shadow = soft_shadow(int(SHADOW_RADIUS * camera.scale))
        self._solid = cache(lambda piece: solid_of(piece, look.thickness))
        self._box = cache(self._box_of)
        self._pieces: tuple[Piece, ...] = ()
        self._lit = np.empty_like(self._room)
        self._draw_again((0, 0, width, height))

    def frame(self, shot: Shot) -> Picture:
        """RGB pixels."""
        if shot.pieces != self._pieces:
            changed, self._pieces = set(shot.pieces) ^ set(self._pieces), shot.pieces
            for box in _merged([self._box(piece) for piece in changed]):
                self._draw_again(box)
        picture, scale = self._lit.copy(), self._camera.scale
        self._people.draw(picture, shot)
        if shot.shadow is not None:
            shade(picture, self._shadow, self._pixel(shot.shadow))
        if shot.blur:
            side = 2 * round(1.7 * shot.blur * scale) + 1
            cv2.blur(picture, (side, side), picture)
        if shot.tint != (1, 1, 1):
            cv2.transform(picture, np.diag(shot.tint) * shot.light, picture)
        elif shot.light != 1:
            cv2.convertScaleAbs(picture, picture, shot.light)
        if shot.bump:
            picture = _shifted(picture, shot.bump * scale)
        row = int(self._rng.integers(_GRAINS))
        return cv2.add(picture, self._grain[row : row + len(picture)], picture)

    def _draw_again(self, box: _Box) -> None:
        """The part is drawn with a margin, as blurs are wrong at a picture's edge."""
        size = np.array([self._camera.width, self._camera.height] * 2)
        margin = int(_SOFTEST_SHADOW * self._camera.scale) + 3
        left, top, right, bottom = np.clip(box, 0, size).tolist()
        x0, y0, x1, y1 = np.clip(np.add(box, [-margin] * 2 + [margin] * 2), 0, size).tolist()
        if right <= left or bottom <= top:
            return
        part = self._room[y0:y1, x0:x1].copy()
        near = [piece for piece in self._pieces if _meet(self._box(piece), (x0, y0, x1, y1))]
        solids = [self._solid(piece) for piece in near]
        self._renderer(part, self._camera.cropped(x0, y0, x1 - x0, y1 - y0)).draw(solids)
        part = cv2.GaussianBlur(part, (3, 3), 0.5)[top - y0 : bottom - y0, left - x0 : right - x0]
        at = np.s_[top:bottom, left:right]
        part = cv2.multiply(part, self._lamp[at], scale=1 / 136)
        self._lit[at] = part if self._glare is None else cv2.add(part, self._glare[at])

    def _renderer(self, picture: Canvas, camera: Camera) -> TileRenderer:
        same_light = np.random.default_rng(self._seed)
        return TileRenderer(same_light, picture, camera, self._look, self._painter)

    def _box_of(self, piece: Piece) -> _Box:
        """The pixels that a tile and its shadow can change."""
        solid = self._solid(piece)
        face = solid.on_face(np.array([[-1, -0.5], [1, -0.5], [1, 0.5], [-1, 0.5]]))
        points = np.concatenate([face, face + solid.inward])
        pixels = self._camera.project(np.concatenate([points, points * [1, 1, 0]]))
        nearness = self._camera.distance / float(self._camera.depth(solid.centre))
        reach = (
            _LONGEST_SHADOW * points[:, 2].max() * nearness + _SOFTEST_SHADOW
        ) * self._camera.scale
        left, top = (pixels.min(axis=0) - reach - 2).astype(int).tolist()
        right, bottom = (pixels.max(axis=0) + reach + 3).astype(int).tolist()
        return left, top, right, bottom

    def _reflection(self, edge: float) -> Raster:
        rng, camera = self._rng, self._camera
        x, y = self._pixel(groups.any_point(rng, 0.6 * edge))
        radius = camera.scale * rng.uniform(1.5, 4)
        across, down = (
            np.exp(-(((np.arange(size, dtype=np.float32) - at) / radius) ** 2))
            for size, at in ((camera.width, x), (camera.height, y))
        )
        return cv2.merge([cv2.convertScaleAbs(np.outer(down, across * rng.uniform(50, 150)))] * 3)

    def _pixel(self, at: TablePoint) -> Points:
        return self._camera.project(np.array([at.real, at.imag, 0]))


def _shifted(picture: Canvas, shift: complex) -> Canvas:
    """By whole pixels, as a warp would take longer than all the rest of a frame."""
    x, y, (height, width) = round(shift.real), round(shift.imag), picture.shape[:2]
    kept = picture[max(-y, 0) : height - max(y, 0), max(-x, 0) : width - max(x, 0)]
    borders = max(y, 0), max(-y, 0), max(x, 0), max(-x, 0)
    return cv2.copyMakeBorder(kept, *borders, cv2.BORDER_REFLECT)


def _meet(one: _Box, other: _Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _merged(boxes: list[_Box]) -> list[_Box]:
    """Fewer boxes that cover the same pixels."""
    merged: list[_Box] = []
    for box in sorted(boxes):
        for other in [one for one in merged if _meet(one, box)]:
            merged.remove(other)
            left, top, right, bottom = zip(box, other, strict=True)
            box = (min(left), min(top), max(right), max(bottom))
        merged.append(box)
    return merged
