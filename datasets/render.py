"""Draw placed tiles as solids with shadows, and say where each face came out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from tranque.arrays import Array, Canvas, Colours, Frames, Points, SpacePoints
from tranque.datasets.camera import Camera
from tranque.datasets.colours import any_colour, ink
from tranque.datasets.faces import FacePainter, Spots
from tranque.datasets.groups import any_heading
from tranque.datasets.looks import Look
from tranque.datasets.pieces import Piece, Pose

_UP = np.array([0.0, 0.0, 1.0])
_FACE_CORNERS = np.array([[-1, -0.5], [1, -0.5], [1, 0.5], [-1, 0.5]])
_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Solid:
    """A tile in space: the centre of its upper or front face, that face's axes, and its depth."""

    piece: Piece
    centre: SpacePoints
    axes: Array
    inward: SpacePoints

    def on_face(self, points: Points) -> SpacePoints:
        placed: Array = self.centre + points @ self.axes
        return placed

    def faces(self, camera: Camera) -> bool:
        return bool((camera.position - self.centre) @ self.inward <= 0)

    def half_frames(self, camera: Camera) -> Frames:
        """For each half, the 2 x 3 map from its unit square, centred on zero, to pixels."""
        steps = np.array([[0.5, 0], [-0.5, 0], [0, 0.5], [0, -0.5], [0, 0]])
        seen = camera.project(self.on_face(np.array([[[-0.5, 0]], [[0.5, 0]]]) + steps))
        return np.stack([seen[:, 0] - seen[:, 1], seen[:, 2] - seen[:, 3], seen[:, 4]], axis=-1)


def solid_of(piece: Piece, thickness: float) -> Solid:
    ahead = np.array([piece.heading.real, piece.heading.imag, 0])
    beside = np.array([-piece.heading.imag, piece.heading.real, 0])
    foot = np.array([piece.centre.real, piece.centre.imag, 0])
    if piece.standing:
        cosine, sine = math.cos(piece.lean), math.sin(piece.lean)
        up, inward = _UP * cosine - ahead * sine, -(ahead * cosine + _UP * sine) * thickness
        # Leaning back, it rests on the far edge of its foot.
        foot = foot + _UP * (piece.lift + thickness * sine)
        if piece.pose is Pose.ON_END:
            return Solid(piece, foot + up, np.array([up, beside]), inward)
        return Solid(piece, foot + up / 2, np.array([beside, up]), inward)
    top = foot + _UP * thickness * (2 if piece.on_top else 1)
    return Solid(piece, top, np.array([ahead, beside]), -_UP * thickness)


class TileRenderer:
    """Draws one set of tiles, under one light, on a picture."""

    def __init__(
        self,
        rng: np.random.Generator,
        picture: Canvas,
        camera: Camera,
        look: Look,
        painter: FacePainter | None = None,
    ) -> None:
        self._rng, self._picture, self._camera, self._look = rng, picture, camera, look
        self._painter = painter or FacePainter(rng, look, int(np.clip(camera.scale * 1.4, 44, 400)))
        self._sun = any_heading(rng) * rng.uniform(0.1, 1.3)
        self._side_light = rng.uniform(0.5, 0.95)
        self.standing_light = self._side_light * 0.5 + 0.45  # on a face, against one that lies
        self._back_share = rng.choice([0.15, 0.35, 0.5])
        cut = look.corner * 0.6
        right = [(1 - cut, -0.5), (1, cut - 0.5), (1, 0.5 - cut), (1 - cut, 0.5)]
        self._outline = np.concatenate([right, np.negative(right)])
        # Which piece's face shows at each pixel, counted from 1.
        self.owner: Array = np.zeros(picture.shape[:2], np.uint16)
        self.pip_places: dict[int, Spots] = {}  # on each face that was drawn, by that number

    def draw(self, solids: Sequence[Solid], first: int = 1) -> None:
        """They are numbered from `first`, and cover whatever was drawn before."""
        self._shadows(solids)
        far_first = sorted(enumerate(solids, first), key=lambda one: -self._range_to(one[1]))
        for on_top in (False, True):
            layer = [one for one in far_first if one[1].piece.on_top == on_top]
            lying = [one for one in layer if not one[1].piece.standing]
            for _, solid in lying:
                self._sides(solid)
            for number, solid in lying:
                self._face(solid, number)
        for number, solid in far_first:
            if solid.piece.standing:
                self._sides(solid)
                self._face(solid, number)

    def draw_rack(self, row: Sequence[Solid]) -> None:
        """The wooden ledge on which a row of tiles stands."""
        first, last = row[0].piece, row[-1].piece
        along = first.heading * -1j
        corners = [
            end + first.heading * depth
            for end, depths in (
                (first.centre - along * 1.4, (-1, 0.6)),
                (last.centre + along * 1.4, (0.6, -1)),
            )
            for depth in depths
        ]
        ledge = self._camera.project(np.array([[at.real, at.imag, 0] for at in corners]))
        _fill(self._picture, ledge, ink(any_colour(self._rng)))

    def draw_block(self, corner: SpacePoints, edges: Array, colour: Colours) -> None:
        """A box with these three edges from one corner, such as a part of a holder."""
        towards_sun = np.array([-self._sun.real, -self._sun.imag, 1.5])
        for axis, far_side in product(range(3), (0, 1)):
            start = corner + far_side * edges[axis]
            outward = edges[axis] / np.linalg.norm(edges[axis]) * (2 * far_side - 1)
            if (self._camera.position - start) @ outward > 0:
                quad = self._camera.project(start + _SQUARE @ np.delete(edges, axis, axis=0))
                light = np.clip(0.7 + 0.2 * outward @ towards_sun, 0.2, 1.05)
                _fill(self._picture, quad, ink(colour * light))
                _fill(self.owner, quad, (0,), cv2.LINE_8)

    def _range_to(self, solid: Solid) -> float:
        return float(np.linalg.norm(solid.centre - self._camera.position))

    def _shadows(self, solids: Sequence[Solid]) -> None:
        rng, camera = self._rng, self._camera
        cast, contact = np.zeros((2, *self.owner.shape), np.uint8)
        for solid in solids:
            rim = solid.on_face(self._outline)
            corners = np.concatenate([rim, rim + solid.inward])
            for mask, sun in ((cast, self._sun), (contact, 0j)):
                fallen = corners + corners[:, 2:] * np.array([sun.real, sun.imag, -1])
                _fill(mask, cv2.convexHull(camera.project(fallen)), (255,))
        softness = int(camera.scale * rng.uniform(0.02, 0.35)) | 1
        cast = cv2.blur(cv2.blur(cast, (softness, softness)), (softness, softness))
        contact = cv2.blur(contact, (int(camera.scale * 0.12) | 1,) * 2)
        shade = cv2.addWeighted(cast, -rng.uniform(0.05, 0.6), contact, -rng.uniform(0.1, 0.5), 255)
        cv2.multiply(self._picture, cv2.merge([shade] * 3), self._picture, 1 / 255)

    def _sides(self, solid: Solid) -> None:
        look, camera = self._look, self._camera
        flipped = solid.piece.pose is Pose.FACE_DOWN
        near, far = (look.back, look.body) if flipped else (look.body, look.back)
        seam = self._back_share if flipped else 1 - self._back_share
        rim = solid.on_face(self._outline)
        rings = camera.project(rim + np.array([0, seam, 1])[:, None, None] * solid.inward)
        edges = np.roll(self._outline, -1, axis=0) - self._outline
        normals = (edges[:, ::-1] * [1, -1] / np.linalg.norm(edges, axis=1)[:, None]) @ solid.axes
        towards_sun = normals @ np.array([-self._sun.real, -self._sun.imag, 1.5])
        light = np.clip(self._side_light + 0.16 * towards_sun, 0.2, 1.02)
        for edge in np.flatnonzero(((camera.position - rim) * normals).sum(axis=1) > 0):
            ends = [edge, (edge + 1) % len(rim)]
            for ring, colour in ((2, far), (1, near)):
                quad = np.concatenate([rings[0, ends], rings[ring, ends[::-1]]])
                _fill(self._picture, quad, ink(colour * light[edge]))
        if solid.piece.standing or solid.piece.on_top:
            _fill(self.owner, cv2.convexHull(rings.reshape(-1, 2)), (0,), cv2.LINE_8)

    def _face(self, solid: Solid, number: int) -> None:
        corners = solid.on_face(_FACE_CORNERS)
        from_behind = not solid.faces(self._camera)
        quad = self._camera.project(corners + solid.inward if from_behind else corners)
        left, top = np.maximum(np.floor(quad.min(axis=0)).astype(int) - 1, 0)
        right, bottom = np.minimum(
            np.ceil(quad.max(axis=0)).astype(int) + 2, self.owner.shape[::-1]
        )
        if right <= left or bottom <= top or cv2.contourArea(quad) < 4:
            return
        hidden = from_behind or solid.piece.pose is Pose.FACE_DOWN
        texture = self._painter.back() if hidden else self._painter.face(solid.piece.pips)
        if not hidden:
            self.pip_places[number] = self._painter.pip_places
        if solid.piece.standing:
            texture = cv2.convertScaleAbs(texture, alpha=self.standing_light)
        # Shrinking first keeps the warp from aliasing.
        length, width = (int(np.linalg.norm(quad[0] - quad[n]) * 1.3) + 2 for n in (1, 3))
        size = (min(length, texture.shape[1]), min(width, texture.shape[0]))
        texture = cv2.resize(texture, size, interpolation=cv2.INTER_AREA)
        outline = cv2.resize(self._painter.outline, size, interpolation=cv2.INTER_AREA)
        source = ((_FACE_CORNERS * [0.5, 1] + 0.5) * size - 0.5).astype(np.float32)
        warp = cv2.getPerspectiveTransform(source, (quad - [left, top]).astype(np.float32))
        area = (int(right - left), int(bottom - top))
        painted = cv2.warpPerspective(texture, warp, area, borderMode=cv2.BORDER_REPLICATE)
        cover = cv2.warpPerspective(outline, warp, area)
        patch = self._picture[top:bottom, left:right]
        patch[:] = cv2.blendLinear(painted, patch, cover, 1 - cover)
        self.owner[top:bottom, left:right][cover > 0.5] = number


def _fill(
    picture: Canvas, points: Points, colour: tuple[float, ...], line: int = cv2.LINE_AA
) -> None:
    fixed_point = np.round(points * (1 << _SUBPIXEL_BITS)).astype(np.int32)
    cv2.fillConvexPoly(picture, fixed_point, colour, line, _SUBPIXEL_BITS)
