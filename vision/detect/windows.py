"""The parts of a picture that are worth the detector's time: left, top, width and height."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from tranque.arrays import Array, Points, Windows
from tranque.models.crops import Pyramid
from tranque.models.detector import Boxes
from tranque.vision.config.detect import WINDOWS


def fine_marks(pyramid: Pyramid, width: float) -> Points:
    """Points where something as small as a pip or a divider stands out. A table's edge does not."""
    level = max(int(np.log2(width / WINDOWS.least_tile_pixels)), 0)
    small = pyramid.level(level)
    kernel = np.ones((int(width / 2**level * 0.2) * 2 + 1,) * 2, np.uint8)
    closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, kernel)
    marks = cv2.subtract(closed, cv2.morphologyEx(small, cv2.MORPH_OPEN, kernel))
    strong = cv2.subtract(marks, cv2.convertScaleAbs(closed, None, WINDOWS.least_contrast, 8))
    points = cv2.findNonZero(cv2.transform(strong, np.ones((1, 3))))
    found: Array = np.zeros((0, 2)) if points is None else points.reshape(-1, 2) * 2**level
    return found


def windows_around(pyramid: Pyramid, points: Points, width: float) -> Windows:
    """With space for any tile of this width that one of the points is on."""
    cell = max(round(width / 2), 1)
    marked = np.zeros((pyramid.height // cell + 1, pyramid.width // cell + 1), np.uint8)
    x, y = (points // cell).astype(int).T
    marked[y.clip(0, len(marked) - 1), x.clip(0, marked.shape[1] - 1)] = 1
    around = cv2.dilate(marked, np.ones((2 * WINDOWS.cells_around + 1,) * 2, np.uint8))
    windows: Array = cv2.connectedComponentsWithStats(around)[2][1:, :4] * cell
    return windows


def share_covered(pyramid: Pyramid, windows: Windows) -> float:
    return float(windows[:, 2:].prod(axis=1).sum() / (pyramid.width * pyramid.height))


def in_window(pyramid: Pyramid, window: Windows, find: Callable[[Pyramid], Boxes]) -> Boxes:
    """What `find` gives for a part of the picture."""
    left, top, width, height = window.tolist()
    boxes = find(Pyramid(pyramid.level(0)[top : top + height, left : left + width]))
    return replace(boxes, frames=boxes.frames + np.array([[0, 0, left], [0, 0, top]]))
