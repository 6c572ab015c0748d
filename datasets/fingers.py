"""Fingers and hands that hold tiles or lie over them, as shaded rods."""

from dataclasses import dataclass

import cv2
import numpy as np

from tranque.arrays import Array, Canvas, Colours, SpacePoints
from tranque.datasets.camera import Camera
from tranque.datasets.colours import any_colour, hsv
from tranque.datasets.groups import any_heading
from tranque.datasets.noise import smooth_noise


@dataclass(frozen=True)
class Rod:
    """A finger's joint, a palm or a forearm. Its radius is in tile widths."""

    tip: SpacePoints
    root: SpacePoints
    radius: float
    nail: bool = False


def thumb(rng: np.random.Generator, tip: SpacePoints, outward: SpacePoints) -> list[Rod]:
    """A thumb or a finger whose hand lies `outward` of its tip. The hand comes first."""
    radius = rng.uniform(0.26, 0.5)
    knuckle = tip + outward * rng.uniform(0.9, 1.5)
    root = knuckle + (outward + rng.normal(0, 0.25, 3)) * rng.uniform(1, 2)
    return [
        Rod(root + outward, root + outward * 12, rng.uniform(0.9, 1.5)),
        Rod(knuckle, root, radius * 1.2),
        Rod(tip, knuckle, radius, nail=rng.random() < 0.75),
    ]


def open_hand(
    rng: np.random.Generator, palm: SpacePoints, ahead: SpacePoints, beside: SpacePoints
) -> list[Rod]:
    """A forearm, a palm, and four fingers that point `ahead`."""
    rods = [Rod(palm - ahead, palm - ahead * 14 + beside * rng.normal(0, 4), rng.uniform(0.9, 1.3))]
    fan, length = rng.uniform(0, 0.2), rng.uniform(1.2, 3.2)
    for finger in (-1.5, -0.5, 0.5, 1.5):
        knuckle = palm + ahead * 1.3 + beside * 0.72 * finger
        tip = knuckle + (ahead + beside * fan * finger) * length * rng.uniform(0.8, 1.1)
        rods.append(Rod(tip, knuckle, rng.uniform(0.32, 0.42), nail=rng.random() < 0.3))
    return [*rods, Rod(palm + ahead * 0.3, palm - ahead * 0.6, rng.uniform(1.4, 1.7))]


class Skin:
    """Paints rods in one person's colour, and clears `owner` where they cover the picture."""

    def __init__(
        self, rng: np.random.Generator, picture: Canvas, owner: Array, camera: Camera
    ) -> None:
        self._picture, self._owner, self._camera = picture, owner, camera
        gloved = rng.random() < 0.06
        self._tone = any_colour(rng) if gloved else hsv(rng, (0, 0.09), (0.18, 0.62), (0.2, 1))
        self._nail: Colours = self._tone * 0.7 + (75, 55, 55)
        self._nail = any_colour(rng) if rng.random() < 0.2 else self._nail
        self._light, self._relief = any_heading(rng), rng.uniform(0.05, 0.55)
        self._shadow, self._softness = rng.uniform(0, 0.55), rng.uniform(0.8, 2.2)
        bumps = len(picture) / camera.scale * rng.uniform(1, 7)
        self._mottle = 1 + rng.uniform(0, 0.05) * smooth_noise(rng, owner.shape, bumps, bumps)

    def paint(self, rods: list[Rod]) -> None:
        for rod in rods:
            self._paint(rod)

    def _paint(self, rod: Rod) -> None:
        camera, ends = self._camera, np.array([rod.tip, rod.root])
        radius = rod.radius * camera.scale * camera.distance / float(camera.depth(ends)[0])
        seen = camera.project(ends)
        left, top = np.maximum(seen.min(axis=0) - 1.7 * radius, 0).astype(int)
        right, bottom = np.minimum(seen.max(axis=0) + 1.7 * radius, self._owner.shape[::-1])
        if right < left + 1 or bottom < top + 1:
            return
        area = np.s_[top : int(bottom), left : int(right)]
        tip, root = (complex(*end) for end in seen.tolist())
        y, x = (axis.astype(np.float32) for axis in np.ogrid[area])
        along = (root - tip + 1e-3) / abs(root - tip + 1e-3)
        local = (x + 1j * y - tip) / (along * radius)  # in radii, from the tip towards the root
        off = local - local.real.clip(0, abs(root - tip) / radius)
        out, lit = np.abs(off), (off * along * self._light).real
        cover = np.clip((1 - out) * radius / self._softness + 0.5, 0, 1)
        shade = (1 - self._relief * (0.7 * out**3 + 0.4 * lit)) * self._mottle[area]
        skin = cv2.merge([shade * float(channel) for channel in self._tone])
        if rod.nail:
            from_nail = np.hypot((local.real + 0.05) / 0.8, local.imag / 0.62)
            skin += (self._nail - skin) * np.clip((1 - from_nail) * 6, 0, 1)[..., None]
        shadow = 1 - self._shadow * np.clip((1.3 + 0.25 * lit - out) * 2.5, 0, 1)
        under = self._picture[area] * cv2.merge([shadow] * 3)
        self._picture[area] = cv2.blendLinear(skin.clip(0, 255), under, cover, 1 - cover)
        self._owner[area][cover > 0.5] = 0
