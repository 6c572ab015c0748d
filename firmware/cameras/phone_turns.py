"""Undo a phone's turning of its picture, which would move the seats.

A phone that lies nearly flat turns its frames at the least nudge, and browsers do not reliably say
so. The turn is therefore found in the pictures.
"""

import cv2
import numpy as np

from tranque.arrays import Picture, Raster
from tranque.firmware.cameras.phone_cut import Box
from tranque.scoring.messages import Point
from tranque.vision.live.frames.sharp import Window
from tranque.vision.live.frames.view import halved

_SIDE = 64  # the side, in pixels, at which pictures are compared: sway is under one of them
_ALIKE = 0.5  # the least correlation of one scene: another scene, or a mirror image, has less
_BETTER = 0.2  # the lead that a new turn needs, as a table may look alike both ways round
_MEMORY = 0.2  # each frame's weight in the running mean picture, low so that arms stay faint
_BLANK = 0.5  # the detail, in grey levels, below which the lens counts as covered


class TurnFinder:
    def __init__(self) -> None:
        self._usual: Raster | None = None
        self._wide = True

    def turns(self, picture: Picture, before: int) -> int:
        """The quarter turns anticlockwise that make it like earlier ones. `before` was the last."""
        detail, wide = _detail(picture), picture.shape[1] >= picture.shape[0]
        if detail.std() < _BLANK:
            return before
        turns, usual = before, self._usual
        if usual is not None:
            square = picture.shape[0] == picture.shape[1]
            fitting = [k for k in range(4) if square or (wide == self._wide) == (k % 2 == 0)]
            likeness = {k: _likeness(np.rot90(detail, k), usual) for k in fitting}
            best = max(likeness, key=likeness.__getitem__)
            if likeness[best] > max(_ALIKE, likeness.get(before, 0) + _BETTER):
                turns = best
            elif before not in fitting:  # the phone itself was turned, and shows another scene
                turns, usual = 0, None
        detail = np.rot90(detail, turns)
        self._usual = detail if usual is None else usual + _MEMORY * (detail - usual)
        self._wide = wide == (turns % 2 == 0)
        return turns


def turned(picture: Picture, turns: int) -> Picture:
    ways = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}
    return cv2.rotate(picture, ways[turns]) if turns else picture


def turned_point(point: Point, turns: int) -> Point:
    """Where `turned` takes a point that is given in shares of the picture."""
    x, y = point
    for _ in range(turns % 4):
        x, y = y, 1 - x
    return x, y


def turned_box(box: Box, turns: int) -> Box:
    xs, ys = zip(turned_point(box[:2], turns), turned_point(box[2:], turns), strict=True)
    # Rounded, so that a box is equal to itself after turning there and back.
    return round(min(xs), 6), round(min(ys), 6), round(max(xs), 6), round(max(ys), 6)


def turned_window(window: Window, size: tuple[int, int], turns: int) -> Window:
    """Where `turned` takes these pixels of a picture of this size."""
    for _ in range(turns):
        left, top, width, height = window
        window, size = (top, size[0] - left - width, height, width), size[::-1]
    return window


def _detail(picture: Picture) -> Raster:
    grey = cv2.cvtColor(halved(picture, _SIDE), cv2.COLOR_RGB2GRAY)
    square = cv2.resize(grey, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
    return cv2.subtract(square, cv2.blur(square, (5, 5)))


def _likeness(one: Raster, other: Raster) -> float:
    return float((one * other).sum() / np.sqrt((one**2).sum() * (other**2).sum()))
