"""A phone's own lens, on a stand, a shelf or a fridge over one corner of the table."""

import cmath
import math

import numpy as np

from tranque.arrays import SpacePoints, TablePoint
from tranque.datasets.camera import Camera
from tranque.datasets.films.habits import Habits, Mount
from tranque.datasets.pieces import unit
from tranque.scoring.messages import Point

_FIELD_OF_VIEW = math.radians(67)  # along the picture's long side
_TILES_A_METRE = 40
# Metres above the table, and from its middle.
_PLACES: dict[Mount, tuple[float, float]] = {
    "stand": (0.85, 0.8),
    "shelf": (1.15, 1.5),
    "fridge": (1.0, 1.9),
}
_STREAM, _SENSOR = (1920, 1080), (3840, 2160)
_CROP_STEP = 16  # pixels: video codecs work in such blocks


def phone_camera(rng: np.random.Generator, habits: Habits, edge: float) -> Camera:
    """It never zooms, so the table is as large as its distance makes it."""
    above, away = np.array(_PLACES[habits.mount]) * _TILES_A_METRE * rng.uniform(0.93, 1.07, 2)
    corner = math.radians(45 + 90 * int(rng.integers(4)) + rng.uniform(-8, 8))
    foot = away * unit(corner)
    # From a stand, the table nearly fills the picture.
    widest = 0.1 if habits.mount == "stand" else 0.3
    pan = rng.choice([-1, 1]) * widest * rng.uniform(*(0.6, 1) if habits.off_centre else (0, 0.15))
    aim = foot - foot * unit(pan / math.sin(math.atan2(away, above))) * rng.uniform(0.93, 1.03)
    # A stand is near enough for the stream, and its crop would be nearly the whole sensor.
    cropped = habits.sensor and habits.mount != "stand"
    width, height = _SENSOR if cropped else _STREAM
    distance = math.hypot(abs(foot - aim), above)
    scale = width / 2 / math.tan(_FIELD_OF_VIEW / 2) / distance
    tilt, yaw = math.atan2(abs(foot - aim), above), cmath.phase((foot - aim) / 1j)
    camera = Camera(width, height, scale, distance, tilt, rng.normal(0, 0.03), yaw, aim)
    return camera.cropped(*table_box(camera, edge)) if cropped else camera


def table_box(camera: Camera, edge: float) -> tuple[int, int, int, int]:
    """The left, top, width and height of the pixels that the table and its tiles can take."""
    pixels = camera.project(np.concatenate([corners(edge + 1, 0), corners(edge + 1, 6)]))
    size = np.array([camera.width, camera.height])
    low = np.clip(pixels.min(axis=0) // _CROP_STEP * _CROP_STEP, 0, size).astype(int)
    high = np.clip(np.ceil(pixels.max(axis=0) / _CROP_STEP) * _CROP_STEP, 0, size).astype(int)
    (left, top), (width, height) = low.tolist(), (high - low).tolist()
    return left, top, width, height


def corners(edge: float, height: float = 0) -> SpacePoints:
    return np.array([[x * edge, y * edge, height] for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])


def south_of(camera: Camera, edge: float, off: TablePoint = 0) -> Point:
    """A tap on the table before south, in shares of the picture. `off` is how far it misses."""
    at = 0.87j * edge + off
    x, y = camera.project(np.array([at.real, at.imag, 0])) / [camera.width, camera.height]
    return float(x), float(y)
