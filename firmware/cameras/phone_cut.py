"""The part of its picture that a phone sends: the table, at the sharpness that tiles need.

Seats and areas are always shares of the whole picture, so that no cut changes what they mean.
"""

import math
from dataclasses import dataclass

import numpy as np

from tranque.arrays import Picture
from tranque.scoring.messages import Point
from tranque.vision.table.outline import TableTop

Box = tuple[float, float, float, float]  # left, top, right and bottom, as shares of a picture

UNCUT: Box = (0, 0, 1, 1)
LEAST_SHARE = 0.1  # the smallest cut, as a share of each side of the picture
MOST_WHOLE_PIXELS = 17_000_000  # the largest whole picture that a cut may be put back into
_ENOUGH_WIDTH = 30  # a tile's width in pixels, above which it is read no better
_FAIR_WIDTH = 26  # the width that tiles may shrink to, to keep a cut within _USUAL_PIXELS
_USUAL_PIXELS, _MOST_PIXELS = 1920 * 1080, 4_000_000
_MOST_ELONGATION = 3
_NEARLY_FLAT = 30  # degrees from overhead, within which a phone may turn its picture
_STEPS = 200  # a cut's edges lie on a grid of this many steps a side


@dataclass(frozen=True)
class Cut:
    """`scale` is the share of the camera's own sharpness to send the `area` at."""

    area: Box
    scale: float


def cut_to(table: TableTop, seen_in: Box, sensor: tuple[float, float], tile_width: float) -> Cut:
    """`table` was found in the part `seen_in`. Both sizes are in the camera's own pixels."""
    low, high = np.array([outside(table.bounds[:2], seen_in), outside(table.bounds[2:], seen_in)])
    if table.tilt < _NEARLY_FLAT:  # a centred cut is the same whichever way the picture turns
        low = np.minimum(low, 1 - high)
        high = 1 - low
    longest = ((high - low) * sensor).max()
    least = np.maximum(longest / _MOST_ELONGATION / np.array(sensor), 2 * LEAST_SHARE)
    sides = np.maximum(high - low, least).clip(max=1)
    low = ((low + high - sides) / 2).clip(0, 1 - sides)
    left, top = (np.floor((low * _STEPS).round(6)) / _STEPS).tolist()
    right, bottom = (np.ceil(((low + sides) * _STEPS).round(6)) / _STEPS).tolist()
    whole = sensor[0] * sensor[1]
    pixels = whole * (right - left) * (bottom - top)
    light = max(math.sqrt(_USUAL_PIXELS / pixels), _FAIR_WIDTH / tile_width)
    most = math.sqrt(min(1, _MOST_PIXELS / pixels, 0.9 * MOST_WHOLE_PIXELS / whole))
    scale = min(_ENOUGH_WIDTH / tile_width, light, most)
    return Cut((left, top, right, bottom), round(scale, 3))


def outside(point: Point, box: Box) -> Point:
    """A point in shares of the `box`, as shares of the picture round it."""
    (x, y), (left, top, right, bottom) = point, box
    return left + x * (right - left), top + y * (bottom - top)


def trimmed(area: Box, cut: Box) -> Box:
    """The part of `area` that was sent, or all of the `cut` if the two hardly overlap."""
    if cut == UNCUT:
        return area
    left, top = max(area[0], cut[0]), max(area[1], cut[1])
    right, bottom = min(area[2], cut[2]), min(area[3], cut[3])
    return (left, top, right, bottom) if min(right - left, bottom - top) >= LEAST_SHARE else cut


def put_back(part: Picture, cut: Box) -> Picture:
    """The whole picture, black but for the `part`."""
    if cut == UNCUT:
        return part
    top, height = _placed(part.shape[0], *cut[1::2])
    left, width = _placed(part.shape[1], *cut[::2])
    whole = np.zeros((height, width, 3), np.uint8)
    whole[top : top + part.shape[0], left : left + part.shape[1]] = part
    return whole


def window(picture: Picture, area: Box, cut: Box = UNCUT) -> tuple[slice, slice]:
    """The rows and columns of `area`, in a picture that shows only the `cut`."""
    top, height = _placed(picture.shape[0], *cut[1::2])
    left, width = _placed(picture.shape[1], *cut[::2])
    rows = slice(round(area[1] * height) - top, round(area[3] * height) - top)
    return rows, slice(round(area[0] * width) - left, round(area[2] * width) - left)


def _placed(length: int, start: float, end: float) -> tuple[int, int]:
    """A part's first pixel, and a whole side's length at which the part is exactly `length`."""
    side = round(length / (end - start))
    while off := length - (round(end * side) - round(start * side)):
        side += 1 if off > 0 else -1
    return round(start * side), side
