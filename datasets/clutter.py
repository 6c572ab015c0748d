"""Everything on a table that is not a tile: glasses, phones, paper, pens and arms."""

import string

import cv2
import numpy as np

from tranque.arrays import Array, Canvas, Colours, Raster
from tranque.datasets.colours import any_colour, blackish, hsv, ink, whitish
from tranque.datasets.groups import any_heading
from tranque.datasets.noise import smooth_noise, tinted
from tranque.datasets.pieces import unit
from tranque.datasets.surfaces import random_surface

_WRITING = list(string.ascii_letters + string.digits * 3 + "....::oo00   ")


def add_clutter(rng: np.random.Generator, picture: Canvas, scale: float, count: int) -> None:
    painters = (_glass, _phone, _paper, _stick, _coins, _box, _crumbs, _crumbs, _mat, _mat)
    for _ in range(count):
        at = complex(rng.uniform(0, picture.shape[1]), rng.uniform(0, picture.shape[0]))
        painters[rng.integers(len(painters))](rng, picture, at, scale)


def add_arm(rng: np.random.Generator, picture: Canvas, scale: float) -> Raster:
    """Paint an arm reaching in, and return how much it covers each pixel."""
    height, width = picture.shape[:2]
    outward = any_heading(rng)
    palm = complex(width, height) / 2 + outward * rng.uniform(0.1, 0.6) * max(width, height)
    mask = np.zeros((height, width), np.uint8)
    _line(mask, palm, palm + outward * 2 * (width + height), 2.2 * scale, (255,))
    _line(mask, palm, palm + outward * scale, 3.1 * scale, (255,))
    fan = rng.uniform(0.1, 0.35)
    tips = []
    for finger in range(-2, 3):
        knuckle = palm + outward * scale * complex(-0.7, 0.62 * finger)
        tips.append(knuckle - outward * unit(-fan * finger) * scale * rng.uniform(1.2, 3.2))
        _line(mask, knuckle, tips[-1], 0.66 * scale, (255,))
    cover: Array = cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.6, 2)).astype(np.float32) / 255
    soft = cv2.blur(cover, (int(scale * 0.6) + 1,) * 2)
    shadow = np.roll(soft, tuple(rng.integers(-int(scale), int(scale), 2)), axis=(0, 1))
    tone = hsv(rng, (0.02, 0.09), (0.22, 0.6), (0.25, 0.95))
    shade = 0.5 + 0.5 * soft + 0.04 * smooth_noise(rng, cover.shape, 30, 30)
    skin = cv2.convertScaleAbs(tinted(shade, tone))
    nail = ink(tone * 0.6 + 90 if rng.random() < 0.7 else any_colour(rng))
    for tip in tips:
        _line(skin, tip, tip + outward * 0.15 * scale, 0.38 * scale, nail)
    under = cv2.convertScaleAbs(picture * (1 - rng.uniform(0.1, 0.5) * shadow)[..., None])
    picture[:] = cv2.blendLinear(skin, under, cover, 1 - cover)
    return cover


def _pixel(at: complex) -> tuple[int, int]:
    return round(at.real), round(at.imag)


def _line(
    picture: Canvas, start: complex, end: complex, width: float, colour: tuple[float, ...]
) -> None:
    cv2.line(picture, _pixel(start), _pixel(end), colour, max(int(width), 1), cv2.LINE_AA)


def _slab(picture: Canvas, at: complex, heading: complex, size: complex, colour: Colours) -> None:
    corners = [
        at + heading * half / 2 for half in (size, size.conjugate(), -size, -size.conjugate())
    ]
    cv2.fillConvexPoly(
        picture, np.array([_pixel(one) for one in corners]), ink(colour), cv2.LINE_AA
    )


def _glass(rng: np.random.Generator, picture: Canvas, at: complex, scale: float) -> None:
    radius = scale * rng.uniform(0.7, 1.8)
    layer = picture.copy()
    cv2.circle(layer, _pixel(at), int(radius), ink(any_colour(rng)), -1, cv2.LINE_AA)
    for _ in range(3):
        centre = _pixel(at + any_heading(rng) * radius * 0.2)
        ring = int(radius * rng.uniform(0.6, 1.1))
        cv2.circle(layer, centre, ring, ink(whitish(rng)), int(rng.integers(1, 4)), cv2.LINE_AA)
    opacity = rng.uniform(0.4, 1)
    cv2.addWeighted(layer, opacity, picture, 1 - opacity, 0, picture)


def _phone(rng: np.random.Generator, picture: Canvas, at: complex, scale: float) -> None:
    """A phone, a remote control or a keyboard: a slab with a grid of keys."""
    heading, size = any_heading(rng), scale * complex(rng.uniform(3, 7), rng.uniform(1.6, 3.2))
    _slab(picture, at, heading, size, blackish(rng) if rng.random() < 0.6 else any_colour(rng))
    if rng.random() < 0.5:
        _slab(picture, at, heading, size * 0.9, any_colour(rng))
    columns, rows = rng.integers(0, 9), rng.integers(2, 5)
    colour, round_keys = any_colour(rng), rng.random() < 0.5
    for column in range(columns):
        for row in range(rows):
            x, y = (
                ((column + 0.5) / columns - 0.5) * size.real,
                ((row + 0.5) / rows - 0.5) * size.imag,
            )
            key, side = at + heading * complex(x, y) * 0.85, size.imag / rows * 0.5
            if round_keys:
                _line(picture, key, key, side, ink(colour))
            else:
                _slab(picture, key, heading, complex(side, side) * 1.3, colour)


def _paper(rng: np.random.Generator, picture: Canvas, at: complex, scale: float) -> None:
    sheet = np.full((160, int(rng.uniform(100, 240)), 3), 255, np.uint8)
    sheet[:] = whitish(rng) if rng.random() < 0.7 else any_colour(rng)
    pen, size = ink(blackish(rng) if rng.random() < 0.6 else any_colour(rng)), rng.uniform(0.3, 1.4)
    ruled = rng.random() < 0.4
    for y in range(20, 160, int(32 * size)):
        words = "".join(rng.choice(_WRITING, rng.integers(0, 24)))
        cv2.putText(
            sheet, words, (6, y), int(rng.integers(4)), size, pen, 1 + int(size), cv2.LINE_AA
        )
        if ruled:
            cv2.line(sheet, (0, y + 3), (240, y + 3), (150, 160, 190))
    place = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), scale * rng.uniform(2, 7) / 160)
    place[:, 2] = at.real, at.imag
    cv2.warpAffine(sheet, place, picture.shape[1::-1], picture, borderMode=cv2.BORDER_TRANSPARENT)


def _stick(rng: np.random.Generator, picture: Canvas, at: complex, scale: float) -> None:
    """A pen, a cable or a tripod's leg."""
    colour = blackish(rng) if rng.random() < 0.5 else any_colour(rng)
    width, heading = scale * rng.uniform(0.08, 0.9), any_heading(rng)
    for _ in range(rng.integers(1, 5)):
        end = at + heading * scale * rng.uniform(1, 6)
        _line(picture, at, end, width, ink(colour))
        _line(picture, at, end, width / 5, ink(colour * 0.7 + rng.uniform(0, 75)))
        at, heading = end, heading * unit(rng.normal(0, 0.4))
        width *= rng.uniform(0.7, 1.3)


def _coins(rng: np.random.Generator, picture: Canvas, at: complex, scale: float) -> None:
    colour, width = any_colour(rng), scale * rng.uniform(0.12, 1.1)
    for _ in range(rng.integers(1, 9)):
        coin = at + any_heading(rng) * width * rng.uniform(0, 4)
        _line(picture, coin + 1 + 1j, coin + 1 + 1j, width, ink(colour * 0.4))
        _line(picture, coin, coin, width, ink(colour))


def _box(rng: np.random.Generator, picture: Canvas, at: complex, scale: float) -> None:
    """A lighter, a card or the dominoes' own box. Some are the size of a tile."""
    heading, colour = any_heading(rng), any_colour(rng)
    size = scale * complex(rng.uniform(1.2, 7), rng.uniform(0.6, 2.5))
    _slab(picture, at + any_heading(rng) * scale * 0.25, heading, size, colour * 0.5)
    _slab(picture, at, heading, size, colour)
    if rng.random() < 0.6:
        _slab(picture, at + heading * size.real * 0.15, heading, size * 0.55, any_colour(rng))


def _crumbs(rng: np.random.Generator, picture: Canvas, at: complex, scale: float) -> None:
    """Dust and crumbs, or the stitches of a seam."""
    colour, largest = ink(whitish(rng) * rng.uniform(0.1, 1)), scale * rng.uniform(0.02, 0.14)
    seam = any_heading(rng) * scale * rng.uniform(0.15, 0.4) if rng.random() < 0.25 else 0
    for n in range(-60, 60, int(rng.integers(1, 3))):
        speck = at + (seam * n or any_heading(rng) * scale * rng.uniform(0, 9))
        _line(picture, speck, speck + seam / 3, largest * rng.uniform(0.4, 1), colour)


def _mat(rng: np.random.Generator, picture: Canvas, at: complex, scale: float) -> None:
    """A patterned plate, coaster, strap or sleeve."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    end = at + any_heading(rng) * scale * rng.choice([0, 1.5, 8])
    _line(mask, at, end, scale * rng.uniform(0.7, 6), (1,))
    pattern = cv2.resize(random_surface(rng), picture.shape[1::-1])
    cv2.copyTo(cv2.convertScaleAbs(pattern, alpha=rng.choice([0.25, 1, 1])), mask, picture)
