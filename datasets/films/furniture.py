"""What never moves in a room's film: the floor, the table, and what is painted or left on it."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from tranque.arrays import Canvas, Colours, SpacePoints, TablePoint
from tranque.datasets import groups
from tranque.datasets.camera import Camera
from tranque.datasets.colours import any_colour, blackish, hsv, ink, whitish
from tranque.datasets.faces import FacePainter
from tranque.datasets.films.habits import Habits
from tranque.datasets.films.phone import corners
from tranque.datasets.looks import classic_look
from tranque.datasets.pieces import unit
from tranque.datasets.render import TileRenderer
from tranque.datasets.scenes import lay_surface
from tranque.datasets.surfaces import painted_table, random_surface

_TABLE_HEIGHT, _TOP_THICKNESS = 29, 1.5  # tile widths
_CORNERS = (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)


def bare_floor(rng: np.random.Generator, camera: Camera, edge: float) -> Canvas:
    """With the table's legs, and its shadow."""
    surface = cv2.convertScaleAbs(random_surface(rng), alpha=rng.uniform(0.25, 0.9))
    picture = lay_surface(rng, camera, surface, rng.uniform(30, 90))
    shaded = picture.copy()
    _fill(shaded, camera, corners(edge + 2, -_TABLE_HEIGHT), np.zeros(3))
    picture = cv2.addWeighted(picture, 0.6, shaded, 0.4, 0)
    colour = blackish(rng)
    for foot in corners(edge - 2.5):
        for way in np.eye(3)[:2]:
            down = np.array([0, 0, -_TABLE_HEIGHT])
            _fill(picture, camera, foot + np.array([-way, way, down + way, down - way]), colour)
    return picture


def add_table(
    rng: np.random.Generator,
    picture: Canvas,
    camera: Camera,
    surface: Canvas,
    edge: float,
    habits: Habits,
) -> None:
    scale = camera.scale * 1.2  # pixels to a tile width, in the view from above
    side = int(2 * edge * scale)
    top = cv2.resize(painted_table(rng) if habits.painted else surface, (side, side))
    above = Camera(side, side, scale, distance=1e4)
    if habits.painted:
        _paint_tiles(rng, top, above, edge)
    if habits.things:
        # The fourth corner is where double nine's tiles sleep.
        for corner, thing in zip(
            rng.permutation(_CORNERS[:3]), (_phone, _pad, _coins), strict=True
        ):
            thing(rng, top, above, corner * (edge - 4.5))
    rim, under = corners(edge), corners(edge, -_TOP_THICKNESS)
    for index in range(4):
        quad = np.array([rim[index - 1], rim[index], under[index], under[index - 1]])
        _fill(picture, camera, quad, top[::16, ::16].mean(axis=(0, 1)) * 0.5)
    warp = cv2.getPerspectiveTransform(above.project(rim), camera.project(rim))
    cv2.warpPerspective(top, warp, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT)


def add_ledges(
    rng: np.random.Generator,
    renderer: TileRenderer,
    ledges: Sequence[tuple[TablePoint, TablePoint]],
) -> None:
    """A wooden rack's base under each row, and its back."""
    wood = hsv(rng, (0.02, 0.12), (0.25, 0.8), (0.2, 0.9))
    for first, last in ledges:
        along = (last - first) / abs(last - first)
        length, start = last - first + 3 * along, first - 1.5 * along
        for front, depth, height in ((0.5, 1.8, 0.2), (-0.9, 0.4, 0.8)):
            edges = np.array([_point(length), _point(-1j * along * depth), _point(0, height)])
            renderer.draw_block(_point(start + 1j * along * front), edges, wood)


def _paint_tiles(rng: np.random.Generator, top: Canvas, above: Camera, edge: float) -> None:
    """Pictures of tiles near two corners, from life size to twice that."""
    painter = FacePainter(rng, replace(classic_look(), pin_radius=0), 64)
    for corner in rng.permutation(_CORNERS)[:2]:
        first, second = rng.integers(7, size=2).tolist()
        face = cv2.convertScaleAbs(painter.face((first, second)))
        size = rng.uniform(1, 2) * complex(2, 1)
        _stick(top, above, face, corner * (edge - rng.uniform(3, 6)), groups.any_heading(rng), size)


def _phone(rng: np.random.Generator, top: Canvas, above: Camera, at: TablePoint) -> None:
    phone = np.full((40, 80, 3), blackish(rng), np.uint8)
    phone[3:-3, 4:-4] = any_colour(rng) * rng.choice([0.15, 1])
    _stick(top, above, phone, at, groups.any_heading(rng), complex(6, 2.9))


def _pad(rng: np.random.Generator, top: Canvas, above: Camera, at: TablePoint) -> None:
    sheet, pen = (
        np.full((160, 120, 3), whitish(rng), np.uint8),
        ink(hsv(rng, (0.6, 0.7), (0, 1), (0.1, 0.6))),
    )
    for y in range(28, int(rng.uniform(60, 160)), 26):
        scores = "{:3} {:3}".format(*rng.integers(0, 150, 2))
        cv2.putText(sheet, scores, (8, y), cv2.FONT_HERSHEY_SIMPLEX, 0.7, pen, 2, cv2.LINE_AA)
    _stick(top, above, sheet, at, groups.any_heading(rng), complex(4.2, 5.6))


def _coins(rng: np.random.Generator, top: Canvas, above: Camera, at: TablePoint) -> None:
    for _ in range(rng.integers(2, 9)):
        centre, radius = at + groups.any_point(rng, 1.5), rng.uniform(0.35, 0.5)
        rim = np.array([_point(centre + radius * unit(step * np.pi / 8)) for step in range(16)])
        _fill(top, above, rim, hsv(rng, (0.06, 0.14), (0, 0.6), (0.4, 0.9)))


def _stick(
    top: Canvas, above: Camera, sheet: Canvas, at: TablePoint, heading: TablePoint, size: complex
) -> None:
    """Lay a picture flat on the table."""
    height, width = sheet.shape[:2]
    three = [at + heading * half / 2 for half in (-size, size.conjugate(), size)]
    source = np.array([[0, 0], [width, 0], [width, height]], np.float32)
    place = cv2.getAffineTransform(source, above.project(np.array([_point(one) for one in three])))
    cv2.warpAffine(sheet, place, top.shape[1::-1], top, borderMode=cv2.BORDER_TRANSPARENT)


def _point(at: TablePoint, height: float = 0) -> SpacePoints:
    return np.array([at.real, at.imag, height])


def _fill(picture: Canvas, camera: Camera, outline: SpacePoints, colour: Colours) -> None:
    cv2.fillConvexPoly(picture, camera.project(outline).astype(np.int32), ink(colour), cv2.LINE_AA)
