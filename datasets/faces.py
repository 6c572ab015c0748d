"""Paint the face and the back of a tile, flat and upright."""

import cv2
import numpy as np

from tranque.arrays import Array, Canvas, Colours, Raster
from tranque.datasets.colours import brightness
from tranque.datasets.looks import Look
from tranque.datasets.noise import mix, smooth_noise
from tranque.datasets.pieces import unit
from tranque.scoring.game.tiles import Tile

Spots = list[tuple[float, float]]

_CORNERS: Spots = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
_SIX: Spots = [*_CORNERS, (0, -1), (0, 1)]
_EIGHT: Spots = [*_SIX, (-1, 0), (1, 0)]
_OF_FOUR = (-1.12, -0.373, 0.373, 1.12)
_TWO_FOURS: Spots = [(x, y) for x in _OF_FOUR for y in (-1, 1)]
# x runs along the tile.
_LAYOUTS: list[Spots] = [
    [],
    [(0, 0)],
    [(-1, -1), (1, 1)],
    [(-1, -1), (0, 0), (1, 1)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    _SIX,
    [*_SIX, (0, 0)],
    _EIGHT,
    [*_EIGHT, (0, 0)],
    [*_TWO_FOURS, (-1.12, 0), (1.12, 0)],
    [*_TWO_FOURS, (-1.12, 0), (0, 0), (1.12, 0)],
    [*_TWO_FOURS, *((x, 0) for x in _OF_FOUR)],
]


class FacePainter:
    """Paints the tiles of one set, `side` pixels wide and twice as long."""

    def __init__(self, rng: np.random.Generator, look: Look, side: int) -> None:
        self._rng, self._look, self._side = rng, look, side
        y, x = (np.mgrid[:side, : 2 * side].astype(np.float32) + 0.5) / side
        self._x, self._y = x - 1, y - 0.5
        self._inset = self._distance_from_edge()
        self.outline: Array = self._step(self._inset)
        self._light = unit(rng.uniform(0, 7))
        self._highlight = (rng.uniform(0.1, 0.6), rng.uniform(0.15, 0.55))
        self._diagonal = rng.choice([-1, 1])
        moulded = self._with_sockets(self._with_lattice(self._slab(look.body)))
        self._blank_face = self._with_divider(moulded)
        self._blank_back = self._with_ornament(self._slab(look.back))
        # The pips of the face that was painted last, measured from its middle.
        self.pip_places: Spots = []

    def face(self, pips: Tile) -> Canvas:
        face, self.pip_places = self._blank_face.copy(), []
        gloss = self._look.pip_gloss * self._rng.uniform(0.3, 1.1)
        for count, outward in zip(pips, (-1, 1), strict=True):
            if count and self._look.pip_shape == "numeral":
                self._paint_numeral(face, count, outward)
            elif count:
                self._paint_pips(face, count, outward, gloss)
        return self._worn(face)

    def back(self) -> Canvas:
        return self._worn(self._blank_back)

    def _step(self, distance: Raster) -> Array:
        edge: Array = np.clip(distance * self._side + 0.5, 0, 1)
        return edge

    def _distance_from_edge(self) -> Raster:
        radius = self._look.corner
        x, y = np.abs(self._x) - (1 - radius), np.abs(self._y) - (0.5 - radius)
        outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
        distance: Array = radius - outside - np.minimum(np.maximum(x, y), 0)
        return distance

    def _slab(self, colour: Colours) -> Canvas:
        look, rng = self._look, self._rng
        rim = np.clip(1 - self._inset / look.bevel, 0, 1)
        slope_y, slope_x = np.gradient(self._inset * self._side)
        facing = slope_x * self._light.real + slope_y * self._light.imag
        slab: Array = colour * (1 - look.edge_shade * rim * (0.7 + 0.5 * facing))[..., None]
        shine = rng.uniform(0, 0.5) ** 2 * rim * np.clip(rng.uniform(0, 0.6) - facing, 0, 1)
        return mix(slab, 255, shine).astype(np.float32)

    def _with_lattice(self, face: Canvas) -> Canvas:
        if not self._look.lattice:
            return face
        pitch = self._rng.uniform(12, 45)
        waves = np.sin((self._x + self._y) * pitch) * np.sin((self._x - self._y) * pitch)
        # In the sun, each boss of the pattern has a small highlight of its own.
        waves += np.clip(waves - 0.6, 0, 1) * self._rng.choice([0, 0, 8])
        embossed: Array = face + (waves * 120 * self._look.lattice)[..., None]
        return embossed.astype(np.float32)

    def _with_sockets(self, face: Canvas) -> Canvas:
        look = self._look
        if not look.sockets:
            return face

        def from_nearest(line: Array, pitch: float) -> Array:
            offset: Array = line - np.clip(np.round(line / pitch), -1, 1) * pitch
            return offset

        along = from_nearest(
            np.abs(self._x) - 0.5 - look.pip_shift, look.pip_spread * look.pip_stretch
        )
        spot = (
            along * np.sign(self._x) + 1j * from_nearest(self._y, look.pip_spread)
        ) / look.pip_radius
        rim = np.exp(-(((np.abs(spot) - self._rng.uniform(0.8, 1.15)) / 0.25) ** 2))
        lit = np.clip((spot * self._light).real + self._rng.uniform(0, 1), 0, 1.5)
        dented = mix(face, 0, (np.abs(spot) < 1) * look.sockets * 1.5)
        return mix(dented, 255, rim * lit * look.sockets).astype(np.float32)

    def _with_divider(self, face: Canvas) -> Canvas:
        look = self._look
        line = self._step(look.divider_width / 2 - np.abs(self._x))
        line *= self._step(look.divider_length / 2 - np.abs(self._y))
        face = mix(face, look.divider_colour, line * look.divider_strength)
        if look.pin_radius:
            radius = np.hypot(self._x, self._y)
            face = mix(face, look.pin_colour * 0.5, self._step(look.pin_radius - radius))
            face = mix(face, look.pin_colour, self._step(look.pin_radius * 0.7 - radius))
        return face.astype(np.float32)

    def _with_ornament(self, back: Canvas) -> Canvas:
        rng, look = self._rng, self._look
        if look.back_print is not None:
            printed = cv2.resize(look.back_print, back.shape[1::-1], interpolation=cv2.INTER_AREA)
            return np.asarray(printed * (back + 8) / (look.back + 8), np.float32)
        if not look.back_ornament:
            return back
        panel = self._step(self._inset - rng.uniform(0.08, 0.2))
        kind = rng.integers(5)
        if kind == 0:
            figure = panel * (smooth_noise(rng, panel.shape, 8, 16) > 0.2)
        elif kind == 1:
            figure = panel - self._step(self._inset - rng.uniform(0.22, 0.3))
        elif kind == 2:
            wave = np.abs(self._x) * rng.uniform(0, 1) + np.abs(self._y)
            figure = panel * (np.sin(wave * rng.uniform(15, 50)) > 0)
        elif kind == 3:
            ring = np.hypot(self._x * rng.uniform(0.4, 1), self._y) - rng.uniform(0.2, 0.38)
            figure = self._step(rng.uniform(0.01, 0.04) - np.abs(ring))
        else:
            emblem = np.hypot(self._x * rng.uniform(0.4, 1), self._y) < rng.uniform(0.2, 0.4)
            figure = emblem * (smooth_noise(rng, panel.shape, 12, 24) > -0.3)
        contrast = 255 if brightness(look.back) < 128 else 0
        return mix(back, contrast, figure * look.back_ornament).astype(np.float32)

    def _paint_numeral(self, face: Canvas, count: int, outward: int) -> None:
        side, font = self._side, cv2.FONT_HERSHEY_SIMPLEX
        glyph = np.zeros((96, 96), np.uint8)
        (width, height), _ = cv2.getTextSize(str(count), font, 2.6, 8)
        cv2.putText(glyph, str(count), (48 - width // 2, 44 + height // 2), font, 2.6, (255,), 8)
        cover = cv2.resize(np.rot90(glyph, -outward), (side, side), interpolation=cv2.INTER_AREA)
        half = face[:, side:] if outward > 0 else face[:, :side]
        half += (self._look.pip_colours[count] - half) * (cover[..., None] / np.float32(255))

    def _paint_pips(self, face: Canvas, count: int, outward: int, gloss: float) -> None:
        look, rng, side = self._look, self._rng, self._side
        radius = min(look.pip_radius, look.pip_spread * 0.35) if count > 9 else look.pip_radius
        colour, cover = self._pip(look.pip_colours[count], radius * side, gloss)
        size = len(cover)
        diagonal = self._diagonal if rng.random() < 0.8 else -self._diagonal
        for spot in _LAYOUTS[count]:
            along, across = spot[::-1] if look.rows_across else spot
            x = 1 + outward * (0.5 + look.pip_shift) + along * look.pip_spread * look.pip_stretch
            y = 0.5 + across * diagonal * look.pip_spread
            self.pip_places.append((x - 1, y - 0.5))
            left = min(max(round(x * side - size / 2), 0), 2 * side - size)
            top = min(max(round(y * side - size / 2), 0), side - size)
            paint_left = rng.uniform(0.45, 0.9) if rng.random() < 0.03 else 1
            patch = face[top : top + size, left : left + size]
            patch += (colour - patch) * (cover * paint_left)

    def _pip(self, paint: Colours, radius: float, gloss: float) -> tuple[Array, Array]:
        look = self._look
        size = 2 * int(radius * 1.25 + 1)
        line = (np.arange(size, dtype=np.float32) + 0.5 - size / 2) / radius
        spot = (line[None, :] + 1j * line[:, None]) * self._light
        distance = np.abs(spot)
        colour = paint * (1 - look.pip_dent * np.clip(spot.real + 0.3, 0, 1))[..., None]
        offset, width = self._highlight
        shine = np.exp(-(((spot.real + offset) / width) ** 2) - (spot.imag / (1.3 * width)) ** 2)
        colour = mix(colour, 255, np.clip(shine * gloss * 1.3, 0, 1))
        inside = {
            "round": 1 - distance,
            "ring": np.minimum(1.1 - distance, distance - 0.7),
            "cross": np.minimum(1.2 - distance, 0.2 - np.minimum(abs(spot.real), abs(spot.imag))),
            "slotted": np.minimum(1.2 - distance, abs(spot.imag) - 0.45),
        }[look.pip_shape]
        painted = np.clip(inside * radius + 0.5, 0, 1)
        if not look.pip_rim:
            return colour, painted[..., None]
        rim = look.body * (1 - abs(look.pip_rim)) + max(look.pip_rim, 0) * 200
        cover = np.clip((1.22 - distance) * radius + 0.5, 0, 1)
        return mix(colour, rim, 1 - painted), cover[..., None]

    def _worn(self, face: Canvas) -> Canvas:
        """Each tile has its own tone, stains and reflection."""
        look, rng = self._look, self._rng
        gain = np.full(face.shape[:2], rng.uniform(0.94, 1.04), np.float32)
        if look.texture:
            gain += look.texture * smooth_noise(rng, face.shape, rng.integers(3, 20), 4)
        face = face * cv2.merge([gain] * 3)
        if look.sheen and rng.random() < 0.6:
            slant = unit(rng.uniform(0, 7))
            across = self._x * slant.real + self._y * slant.imag - rng.uniform(-0.9, 0.9)
            band = np.exp(-((across / rng.uniform(0.06, 1.0)) ** 2))
            strength = look.sheen * (2.0 if rng.random() < 0.08 else rng.random())
            face += (255 - face) * cv2.merge([(band * strength).astype(np.float32)] * 3)
        if look.glints and rng.random() < 0.6:
            face = self._glinting(face)
        return cv2.convertScaleAbs(np.maximum(face, 0))

    def _glinting(self, face: Canvas) -> Canvas:
        """Ragged flecks of reflected lamp, or of dirt, which are easy to take for pips."""
        rng, shape = self._rng, face.shape
        bumps = int(rng.integers(5, 18))
        flecks = smooth_noise(rng, shape, bumps, 2 * bumps) + 0.5 * smooth_noise(rng, shape, 24, 48)
        flecks += 0.6 * smooth_noise(rng, shape, 2, 3) - rng.uniform(1.3, 2.4)
        strength = np.clip(flecks * 2.5, 0, 1) * self._look.glints
        return mix(face, 255, strength) if rng.random() < 0.8 else mix(face, 40, strength * 0.45)
