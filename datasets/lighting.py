"""What light and a cheap camera do to a clean picture."""

import cv2
import numpy as np

from tranque.arrays import Array, Canvas, Picture
from tranque.datasets.noise import smooth_noise, tinted


def photograph(
    rng: np.random.Generator, picture: Canvas, scale: float, harshness: float
) -> Picture:
    """Light the picture and pass it through a lens and a sensor. `harshness` runs from 0 to 1."""
    gain = _illumination(rng, picture.shape, scale, harshness) * _exposure(rng, harshness)
    cast = np.exp(rng.normal(0, 0.02 + 0.07 * harshness, 3)).astype(np.float32)
    lit = picture * tinted(gain, cast)
    if rng.random() < 0.4 * harshness:
        lit += cv2.merge([_glare(rng, picture.shape, scale)] * 3)
    if rng.random() < 0.3 * harshness:
        haze = rng.uniform(0, 0.3)
        lit = lit * (1 - haze) + haze * rng.uniform(60, 220)
    return _sensor(rng, _lens(rng, cv2.convertScaleAbs(lit), scale, harshness), harshness)


def _exposure(rng: np.random.Generator, harshness: float) -> float:
    draw = rng.random()
    if draw < 0.15 * harshness:
        return rng.uniform(0.15, 0.55)
    if draw < 0.28 * harshness:
        return rng.uniform(1.15, 1.7)
    return rng.uniform(0.95 - 0.25 * harshness, 1.08)


def _illumination(
    rng: np.random.Generator, shape: tuple[int, ...], scale: float, harshness: float
) -> Array:
    gain: Array = np.exp(
        smooth_noise(rng, shape, 3, 3) * rng.uniform(0.02, 0.05 + 0.25 * harshness)
    )
    if rng.random() < 0.35 * harshness:
        # Few bumps make a sun patch or a player's shadow; many make leaf shadows the size of pips.
        bumps = int(rng.choice([3, 4, 7, min(shape[0] / scale * 2, 50)]))
        field = smooth_noise(rng, shape, bumps, rng.integers(2, bumps + 1) if bumps < 8 else bumps)
        edge = (field - rng.uniform(-0.3, 1) - (0.6 if bumps > 7 else 0)) * rng.uniform(3, 40)
        change = (
            rng.uniform(0.5, 1.8) if rng.random() < 0.35 and bumps < 8 else -rng.uniform(0.2, 0.65)
        )
        gain *= 1 + change * np.clip(edge, 0, 1)
    if rng.random() < 0.05 * harshness:
        gain *= (
            1 + 0.1 * np.sin(np.arange(shape[0], dtype=np.float32) / rng.uniform(3, 20))[:, None]
        )
    return gain


def _glare(rng: np.random.Generator, shape: tuple[int, ...], scale: float) -> Array:
    glare = np.zeros(shape[:2], np.float32)
    for _ in range(rng.integers(1, 4)):
        y, x = (
            np.exp(
                -(((np.arange(size) - rng.uniform(0, size)) / (scale * rng.uniform(0.2, 4))) ** 2)
            )
            for size in shape[:2]
        )
        glare += np.outer(y, x * rng.uniform(40, 190))
    return glare


def _lens(rng: np.random.Generator, picture: Canvas, scale: float, harshness: float) -> Array:
    if rng.random() < 0.7:
        blur = 0.3 + rng.random() ** 2 * harshness * min(scale, 45) / 19
        picture = cv2.GaussianBlur(picture, (0, 0), blur)
    if rng.random() < 0.1 * harshness:
        reach = max(1, int(scale * rng.uniform(0.03, 0.09)))
        streak = np.zeros((2 * reach + 1,) * 2, np.float32)
        slope = int(rng.integers(2 * reach + 1))
        cv2.line(streak, (0, slope), (2 * reach, 2 * reach - slope), (1,))
        picture = cv2.filter2D(
            picture, -1, (streak if rng.random() < 0.5 else streak.T) / streak.sum()
        )
    return picture


def _sensor(rng: np.random.Generator, picture: Canvas, harshness: float) -> Picture:
    height, width = picture.shape[:2]
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.25 * harshness))
    picture = cv2.LUT(picture, curve.astype(np.uint8))
    coarseness = rng.choice([1, 1, 2, 3])
    grain = rng.integers(-32, 33, (height // coarseness, width // coarseness, 3), np.int8)
    strength = (0.03 + rng.random() ** 2 * 0.4 * harshness) * min(1, picture[::8, ::8].max() / 200)
    speckle = cv2.resize(grain.astype(np.float32), (width, height))
    picture = cv2.addWeighted(picture, 1, speckle, strength, 0, dtype=cv2.CV_8U)
    if rng.random() < 0.35 * harshness:
        amount = rng.uniform(0.3, 1.6)
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2.5))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if rng.random() < 0.05 * harshness:
        picture = cv2.merge([cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)] * 3)
    if rng.random() < 0.7:
        quality = int(rng.uniform(90 - 60 * harshness, 96))
        packed = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        picture = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return picture
