"""A pinhole camera that looks at the table."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tranque.arrays import Array, Numbers, Points, SpacePoints, TablePoint
from tranque.datasets.pieces import unit


@dataclass(frozen=True)
class Camera:
    """It looks at `aim`, where a tile is `scale` pixels wide. Angles are in radians.

    Tilt leans towards south, or towards the side that `yaw` turns south to.
    """

    width: int
    height: int
    scale: float
    distance: float = 40.0
    tilt: float = 0.0
    roll: float = 0.0
    yaw: float = 0.0
    aim: TablePoint = 0
    shift: complex = 0  # pixels from the picture's middle to `aim`, where the picture is a crop

    @property
    def position(self) -> SpacePoints:
        foot = self.aim + 1j * unit(self.yaw) * self.distance * math.sin(self.tilt)
        return np.array([foot.real, foot.imag, self.distance * math.cos(self.tilt)])

    @property
    def reach(self) -> float:
        """Roughly how far from the origin the picture shows the table."""
        return max(self.width, self.height) / 2 / self.scale

    def depth(self, points: SpacePoints) -> Numbers:
        nearer = self._turned(points).imag * math.sin(self.tilt)
        depth: Array = self.distance - nearer - points[..., 2] * math.cos(self.tilt)
        return np.maximum(depth, self.distance * 0.15)

    def project(self, points: SpacePoints) -> Points:
        """Pixels of world points (x, y, z)."""
        flat = self._turned(points)
        down = flat.imag * math.cos(self.tilt) - points[..., 2] * math.sin(self.tilt)
        seen = (flat.real + 1j * down) * (self.scale * self.distance / self.depth(points))
        seen = seen * unit(self.roll) + complex(self.width - 1, self.height - 1) / 2 + self.shift
        return np.stack([seen.real, seen.imag], axis=-1).astype(np.float32)

    def _turned(self, points: SpacePoints) -> Array:
        flat: Array = (points[..., 0] + 1j * points[..., 1] - self.aim) / unit(self.yaw)
        return flat

    def cropped(self, left: int, top: int, width: int, height: int) -> "Camera":
        """The camera whose picture is this part of ours."""
        moved = complex(self.width - width, self.height - height) / 2 - complex(left, top)
        return replace(self, width=width, height=height, shift=self.shift + moved)

    def table_to_picture(self) -> Array:
        square = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]], np.float32)
        return cv2.getPerspectiveTransform(square[:, :2].copy(), self.project(square))


def random_camera(rng: np.random.Generator, size: int, scale: float) -> Camera:
    steepest = rng.choice([15, 40, 64], p=[0.45, 0.25, 0.3])
    tilt = math.radians(rng.uniform(0 if steepest < 60 else 38, steepest))
    # Far enough that the horizon stays out of the picture.
    nearest = max(0.7 * size / scale * (1.5 * math.tan(tilt) + 0.8), 7)
    roll = rng.uniform(0, 2 * math.pi) if rng.random() < 0.15 else rng.normal(0, 0.06)
    return Camera(size, size, scale, nearest * rng.uniform(1.1, rng.choice([3, 3, 15])), tilt, roll)
