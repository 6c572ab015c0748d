"""Paint the players of a room's film, far limbs first."""

from collections.abc import Sequence

import cv2
import numpy as np

from tranque.arrays import Array, Canvas
from tranque.datasets.camera import Camera
from tranque.datasets.colours import any_colour, blackish, hsv, ink, whitish
from tranque.datasets.films.effects import shade
from tranque.datasets.films.limbs import Limb, Stuff, arm_of, fingers_of, in_the_picture, trunk_of
from tranque.datasets.films.stage import TOWARDS, Body, Shot
from tranque.datasets.groups import any_heading
from tranque.scoring.game.seats import SEATS

_HALF_CIRCLE = np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 10))
_BANDS = ((1.0, 0.72), (0.8, 1.0))  # each one's share of a limb's radius, and its light
_SUBPIXEL_BITS = 4
_SHADOW_CELL = 4  # pixels: shadows are soft, so they are drawn this coarsely


class People:
    def __init__(self, rng: np.random.Generator, camera: Camera) -> None:
        self._camera, self._sun = camera, any_heading(rng) * rng.uniform(0.1, 0.5)
        self._darkness, self._drink = int(rng.uniform(20, 80)), any_colour(rng)
        self._colours = {
            (seat, stuff): colour
            for seat in SEATS
            for stuff, colour in (
                (Stuff.SKIN, hsv(rng, (0.02, 0.09), (0.3, 0.6), (0.3, 0.9))),
                (Stuff.SHIRT, any_colour(rng)),
                (Stuff.HAIR, blackish(rng) if rng.random() < 0.75 else whitish(rng) * 0.7),
                (Stuff.TROUSERS, any_colour(rng) * 0.5),
                (Stuff.GLASS, any_colour(rng)),
            )
        }

    def draw_legs(self, picture: Canvas, bodies: Sequence[Body]) -> None:
        """They never move, and the table is drawn over them."""
        limbs = []
        for body in bodies:
            way, seat = TOWARDS[body.seat], body.seat
            limbs.append(Limb(body.chair, -7, body.chair, 1, 13, Stuff.SHIRT, seat))
            for hip in (body.chair + 3.5j * way, body.chair - 3.5j * way):
                limbs.append(Limb(hip, -10, hip - 15 * way, -9, 6.5, Stuff.TROUSERS, seat))
                limbs.append(
                    Limb(hip - 15 * way, -9, hip - 14 * way, -27, 4.5, Stuff.TROUSERS, seat)
                )
        self._draw(picture, limbs)

    def draw(self, picture: Canvas, shot: Shot) -> None:
        limbs = [limb for body in shot.bodies for limb in trunk_of(body)]
        for at, seat in zip(shot.drinks, SEATS, strict=False):
            limbs.append(Limb(at, 1.3, at, 4, 2.6, Stuff.GLASS, seat))
        bodies = {body.seat: body for body in shot.bodies}
        for arm in shot.arms:
            hand, forearm, sleeve = arm_of(arm, bodies[arm.seat])
            self._cast_shadow(picture, [hand, forearm])
            limbs += [*fingers_of(hand), hand, forearm, sleeve]
        self._draw(picture, limbs)

    def _draw(self, picture: Canvas, limbs: list[Limb]) -> None:
        ends, radii, depths = in_the_picture(limbs, self._camera)
        outlines = [_outlines(ends, radii * share) for share, _ in _BANDS]
        for index in np.argsort(-depths.mean(axis=1), kind="stable").tolist():
            colour = self._colours[limbs[index].seat, limbs[index].stuff]
            for band, (_, light) in zip(outlines, _BANDS, strict=True):
                paint = ink(colour * light)
                cv2.fillConvexPoly(picture, band[index], paint, cv2.LINE_AA, _SUBPIXEL_BITS)

    def _cast_shadow(self, picture: Canvas, limbs: list[Limb]) -> None:
        fallen = [
            limb._replace(
                start=limb.start + self._sun * limb.start_height,
                start_height=0,
                end=limb.end + self._sun * limb.end_height,
                end_height=0,
            )
            for limb in limbs
        ]
        ends, radii, _ = in_the_picture(fallen, self._camera)
        ends, radii = ends / _SHADOW_CELL, radii / _SHADOW_CELL
        margin = radii.max() + 3
        low = complex(ends.real.min() - margin, ends.imag.min() - margin)
        size = complex(ends.real.max() + margin, ends.imag.max() + margin) - low
        light = np.full((int(size.imag), int(size.real), 3), 255, np.uint8)
        for outline in _outlines(ends - low, radii):
            cv2.fillConvexPoly(light, outline, (255 - self._darkness,) * 3, shift=_SUBPIXEL_BITS)
        soft = cv2.resize(cv2.blur(light, (5, 5)), None, None, _SHADOW_CELL, _SHADOW_CELL)
        middle = (low + size / 2) * _SHADOW_CELL
        shade(picture, soft, np.array([middle.real, middle.imag]))


def _outlines(ends: Array, radii: Array) -> Array:
    """Each rod's outline, in OpenCV's fixed point."""
    along = np.exp(1j * np.angle(ends[:, 1:] - ends[:, :1]))
    caps = [
        ends[:, [n]] + way * along * radii[:, [n]] * _HALF_CIRCLE for n, way in ((0, -1), (1, 1))
    ]
    points = np.concatenate(caps, axis=1) * (1 << _SUBPIXEL_BITS)
    outlines: Array = np.stack([points.real, points.imag], axis=-1).astype(np.int32)
    return outlines
