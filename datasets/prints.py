"""Flags and brands, as most Caribbean sets have printed on their backs."""

import string

import cv2
import numpy as np

from tranque.arrays import Array, Colours
from tranque.datasets.colours import any_colour, blackish, brightness, ink, whitish

_WIDTH, _HEIGHT = 192, 96
_FLAG_COLOURS = ((205, 25, 40), (10, 55, 150), (245, 245, 245), (250, 200, 20), (10, 130, 60))
_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)
_LETTERS = list(string.ascii_uppercase + string.digits + "OOOQ08BRD")

Ink = tuple[float, ...]


def random_print(rng: np.random.Generator, back: Colours) -> Array:
    """An RGB picture twice as wide as it is high, for backs of this colour."""
    picture = np.full((_HEIGHT, _WIDTH, 3), back.clip(0, 255), np.uint8)
    if rng.random() < 0.5:
        margin = int(rng.choice([0, 6, 10, 16]))
        side = margin * int(rng.choice([1, 1, 2, 3]))
        size = (_WIDTH - 2 * side, _HEIGHT - 2 * margin)
        picture[margin : _HEIGHT - margin, side : _WIDTH - side] = cv2.resize(_flag(rng), size)
        return picture
    upright = rng.random() < 0.55
    picture = np.rot90(picture).copy() if upright else picture
    _brand(rng, picture, back)
    return np.rot90(picture, -1).copy() if upright else picture


def _flag(rng: np.random.Generator) -> Array:
    colours = [ink(np.add(one, rng.normal(0, 14, 3))) for one in rng.permutation(_FLAG_COLOURS)]
    if rng.random() < 0.2:
        colours[0] = ink(blackish(rng))
    flag = np.empty((_HEIGHT, _WIDTH, 3), np.uint8)
    stripes, kinds = int(rng.choice([1, 2, 3, 3, 5, 5, 9])), int(rng.integers(2, 4))
    bands = np.array_split(flag, stripes, axis=int(stripes < 4 and rng.random() < 0.3))
    for n, band in enumerate(bands):
        band[:] = np.clip(colours[n % kinds], 0, 255)
    field, light = colours[kinds], ink(whitish(rng)) if rng.random() < 0.7 else colours[4]
    match rng.choice(
        ["triangle", "canton", "cross", "saltire", "arc"], p=[0.35, 0.15, 0.2, 0.1, 0.2]
    ):
        case "triangle":
            tip = int(rng.uniform(60, 100))
            cv2.fillConvexPoly(flag, np.array([[0, 0], [tip, 48], [0, _HEIGHT]]), field)
            _star(flag, complex(tip / 3, 48), rng.uniform(10, 22), light)
        case "canton":
            flag[:52, :80] = np.clip(field, 0, 255)
            across = int(rng.integers(1, 6))
            for x, y in np.ndindex(across, max(across - 1, 1)):
                at = complex((x + 0.5) * 80 / across, (y + 0.5) * 52 / max(across - 1, 1))
                _star(flag, at, 20 / across, light)
        case "cross":
            flag[:48, :96] = flag[48:, 96:] = np.clip(field, 0, 255)
            width = int(rng.integers(8, 24))
            cv2.line(flag, (96, 0), (96, _HEIGHT), light, width)
            cv2.line(flag, (0, 48), (_WIDTH, 48), light, width)
            cv2.circle(flag, (96, 48), int(rng.integers(0, 14)), ink(any_colour(rng)), -1)
        case "saltire":
            for y in (0, _HEIGHT):
                cv2.line(flag, (0, y), (_WIDTH, _HEIGHT - y), field, 16, cv2.LINE_AA)
        case _:
            count = int(rng.integers(1, 9))
            for angle in np.linspace(-1.1, 1.1, count):
                _star(flag, 96 + 62j - 34j * np.exp(1j * angle), 4 + 14 / count, light)
    return flag


def _brand(rng: np.random.Generator, picture: Array, back: Colours) -> None:
    height, width = picture.shape[:2]
    plain = blackish(rng) if brightness(back) > 128 else whitish(rng)
    pen = ink(plain if rng.random() < 0.55 else any_colour(rng))
    middle = (width // 2, int(height * rng.uniform(0.4, 0.55)))
    if rng.random() < 0.35:
        axes = (
            int(width * rng.uniform(0.3, 0.46)),
            int(min(height, width) * rng.uniform(0.25, 0.45)),
        )
        filled = rng.random() < 0.5
        cv2.ellipse(picture, middle, axes, 0, 0, 360, pen, -1 if filled else 3, cv2.LINE_AA)
        pen = ink(back) if filled else pen
    y = middle[1] - height * rng.choice([0, 0, 0.15])
    for line in range(rng.integers(1, 4)):
        letters = rng.integers(4, 11) if line else rng.integers(1, 4 if height > width else 8)
        y += _write(rng, picture, "".join(rng.choice(_LETTERS, letters)), y, pen)
    if rng.random() < 0.2:
        _star(picture, complex(width / 2, height * 0.18), rng.uniform(6, 18), pen)


def _write(rng: np.random.Generator, picture: Array, word: str, y: float, pen: Ink) -> float:
    """Centre a word at this height, and return the space that it takes."""
    font, bold = int(rng.choice(_FONTS)), int(rng.integers(1, 10))
    (width, height), _ = cv2.getTextSize(word, font, 2, bold)
    glyphs: Array = np.zeros((height + 2 * bold, width + 2 * bold), np.uint8)
    cv2.putText(glyphs, word, (bold, height + bold), font, 2, (255,), bold, cv2.LINE_AA)
    glyphs = cv2.dilate(glyphs, np.ones((int(rng.choice([1, 1, 2, 4])),) * 2))
    if len(word) > 3 and rng.random() < 0.3:
        glyphs = 255 - glyphs
    wide = min(picture.shape[1] * rng.uniform(0.65, 0.97), 60 * len(word))
    high = min(wide / glyphs.shape[1] * glyphs.shape[0] * rng.uniform(0.9, 1.7), 70)
    glyphs = cv2.resize(glyphs, (int(wide), int(high) + 1), interpolation=cv2.INTER_AREA)
    place = np.array([[1, 0, (picture.shape[1] - wide) / 2], [0, 1, y - high / 2]])
    cover = cv2.warpAffine(glyphs, place, picture.shape[1::-1])[..., None] / 255
    picture[:] = picture * (1 - cover) + np.clip(pen, 0, 255) * cover
    return high / 2 + 11


def _star(picture: Array, at: complex, radius: float, colour: Ink) -> None:
    points = at + radius * np.tile([1, 0.42], 5) * np.exp(1j * np.pi * np.arange(10) / 5)
    cv2.fillPoly(picture, [np.c_[points.real, points.imag].astype(np.int32)], colour, cv2.LINE_AA)
