"""Find the table top round the tiles that lie on it, wherever it is in the picture.

Lengths are in tile widths on the table. A domino table is 30 to 40 across.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from tranque.arrays import Array, Mask, Picture, Points
from tranque.scoring.messages import Point
from tranque.vision.reading import Reading, SeenTile
from tranque.vision.table.plane import Plane

_FEWEST_TILES = 3
_CLEAR = 0.5  # confidence
_TOGETHER = 6  # loose tiles further from the rest are somebody's own
_PIXELS_A_WIDTH = 2.5  # wood grain and cloth patterns blur to one colour
_MOST_SIDE = 320  # pixels
_SURELY_TABLE, _LIKELY_TABLE, _SURELY_FLOOR = 4, 10, 42  # from the tiles' middle
_LEAST_SIDE = 22  # anything smaller is a mat, a painted emblem or a patch of light
_LEAST_REACH = 28  # from the tiles and from the table's middle: kept whatever the colours say
_BLIND_REACH = 36  # kept where the table looks like its floor
_MARGIN = 7  # kept beyond the outline, for arms and for the corners that people hide
_FOCAL_LENGTH = 0.75  # of a phone's main lens, in long sides of the picture
_MOST_LARGER = 1.15  # the most that perspective is allowed for on the near side
_OPPONENTS = np.array([[1, 1, 1], [1, -1, 0], [0.5, 0.5, -1]]).T  # lightness, and two of hue
_ALIKE = (0.9, 0.08, 0.08)  # in each of those: shade changes the lightness, and hardly the hue
_LEAST_SPREAD = 0.02
_STRAIGHT = 0.012  # of the outline's length: a smaller bend is no corner
_LEAST_SPACE = 13  # from the table's middle to the picture's edge: racks stand about this far out


@dataclass(frozen=True)
class TableTop:
    """Places are shares of the picture.

    `outline` is empty if the table looks like its floor. `bounds` are the left, top, right and
    bottom that hold it, its racks and the arms at its edge. `cut_off` is where it leaves the
    picture, if it does so by more than a corner.
    """

    outline: list[Point]
    bounds: tuple[float, float, float, float]
    cut_off: Point | None
    tile_width: float  # pixels
    tilt: float  # degrees from overhead


def tiles_in_the_middle(reading: Reading) -> list[SeenTile]:
    """The chain, or else a few tiles laid together. None if they are too few to measure on."""
    tiles = [reading.tiles[link.tile] for link in reading.links]
    if len(tiles) < _FEWEST_TILES:
        clear = [tile for tile in reading.tiles if tile.confidence > _CLEAR]
        centres = np.array([complex(*tile.centre) for tile in clear])
        groups = [
            [clear[n] for n in np.flatnonzero(abs(centres - centre) < _TOGETHER * tile.width)]
            for tile, centre in zip(clear, centres, strict=True)
        ]
        tiles = max(groups, key=len, default=[])
    return tiles if len(tiles) >= _FEWEST_TILES else []


def table_top(picture: Picture, reading: Reading) -> TableTop | None:
    """It is what is coloured like the ground between the tiles. Without tiles there is none."""
    if not (tiles := tiles_in_the_middle(reading)):
        return None
    plane, width = Plane(tiles, reading.size), float(np.median([tile.width for tile in tiles]))
    scale = min(_PIXELS_A_WIDTH / width, _MOST_SIDE / max(reading.size))
    size = np.maximum(np.rint(np.multiply(reading.size, scale)).astype(int), 2)
    small = cv2.resize(picture, size.tolist(), interpolation=cv2.INTER_AREA)
    pixels = np.stack(np.meshgrid(*map(np.arange, size)), axis=2) + 0.5
    places = plane(pixels / size * reading.size).astype(np.float32)
    away = np.linalg.norm(places, axis=2)
    table = _coloured_like_the_middle(small, away)
    # A few tiles show the slant of the view, but not how much larger the near side looks.
    below = (pixels[..., 1] - pixels[..., 1].flat[away.argmin()]).clip(min=0) / size.max()
    larger = (1 + below * np.tan(plane.tilt) / _FOCAL_LENGTH).clip(max=_MOST_LARGER)
    bounded = table.any() and away[table].max() < _SURELY_FLOOR - 1
    if bounded and min(cv2.minAreaRect(places[table])[1]) >= _LEAST_SIDE:
        outline, middle = _corners(table), _middle_of(places[table])
        away = np.minimum(away, np.linalg.norm(places - middle, axis=2))
        kept = (away < _LEAST_REACH * larger) | _near(places, table)
    else:
        outline, middle, kept = [], (0, 0), table | (away < _BLIND_REACH * larger)
    cut_off = _nearest_edge(places, middle)
    left, top, across, down = cv2.boundingRect(kept.view(np.uint8))
    bounds = np.array([left, top, left + across, top + down]) / np.tile(size, 2)
    return TableTop(outline, tuple(bounds.tolist()), cut_off, width, float(np.degrees(plane.tilt)))


def _coloured_like_the_middle(small: Picture, away: Array) -> Mask:
    """The patch that the tiles are on. `away` is each pixel's distance from them."""
    # In logarithms, and spread out, a dark table and floor differ as much as light ones do.
    logs = np.log(cv2.medianBlur(small, 5) + 10.0) @ _OPPONENTS
    spread = (logs - np.median(logs, axis=(0, 1))) / (logs.std(axis=(0, 1)) + _LEAST_SPREAD)
    near = away <= max(_LIKELY_TABLE, away.min())
    # Without this start, a part in shade is learned as one of the floor's colours.
    unlike = np.abs(logs - np.median(logs[near], axis=0))
    alike = (unlike < _ALIKE).all(axis=2) & (away < _SURELY_FLOOR)
    labels = np.select(
        [away < _SURELY_TABLE, near | alike, away < _SURELY_FLOOR],
        [cv2.GC_FGD, cv2.GC_PR_FGD, cv2.GC_PR_BGD],
        cv2.GC_BGD,
    ).astype(np.uint8)
    if min(np.count_nonzero(labels & 1), np.count_nonzero(~labels & 1)) < 20:
        return np.ones(away.shape, bool)  # GrabCut needs some of both
    colours, models = (128 + 40 * spread).clip(0, 255).astype(np.uint8), np.zeros((2, 1, 65))
    cv2.setRNGSeed(0)  # GrabCut starts from random clusters
    cv2.grabCut(colours, labels, (0, 0, 0, 0), models[0], models[1], 3, cv2.GC_INIT_WITH_MASK)
    # Opening it parts the table from arms and from a floor of its colour.
    opened = cv2.morphologyEx(labels & 1, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
    patches = cv2.connectedComponents(opened)[1]
    table: Array = (patches == patches.flat[away.argmin()]) & (opened > 0)
    return table


def _near(places: Points, table: Mask) -> Mask:
    """All that is within the margin of its convex hull."""
    angles = np.linspace(0, 2 * np.pi, 16, endpoint=False)
    reaches = places @ np.array([np.cos(angles), np.sin(angles)])
    near: Array = (reaches < reaches[table].max(axis=0) + _MARGIN).all(axis=2)
    return near


def _corners(table: Mask) -> list[Point]:
    hull = cv2.convexHull(cv2.findNonZero(table.view(np.uint8)))
    corners = cv2.approxPolyDP(hull, _STRAIGHT * cv2.arcLength(hull, True), True)[:, 0]
    return [(x, y) for x, y in ((corners + 0.5) / table.shape[::-1]).round(3).tolist()]


def _middle_of(places: Points) -> Point:
    moments = cv2.moments(cv2.convexHull(places))
    return moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]


def _nearest_edge(places: Points, middle: Point) -> Point | None:
    """The place where the picture ends too near the table's middle, if it does."""
    away = np.linalg.norm(places - middle, axis=2)
    away[1:-1, 1:-1] = np.inf
    if away.min() >= _LEAST_SPACE:
        return None
    row, column = divmod(int(away.argmin()), away.shape[1])
    return column / (away.shape[1] - 1), row / (away.shape[0] - 1)
