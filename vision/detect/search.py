"""Find tiles of any size: try the picture small, then larger, then at the size that suits them."""

import math
from dataclasses import replace

import numpy as np

from tranque.arrays import Points, Windows
from tranque.models.crops import Pyramid, brightened, half_sizes
from tranque.models.detector import BEST_TILE_WIDTH, Boxes, Detector
from tranque.vision.config.detect import ZOOMING
from tranque.vision.detect.windows import fine_marks, in_window, share_covered, windows_around

_PIXEL_CENTRE = np.array([0, 0, 0.5])


def find_boxes(detector: Detector, pyramid: Pyramid) -> Boxes:
    """Boxes in the pixels of the pyramid's picture, all of about one size."""
    area = pyramid.width * pyramid.height
    largest = min(
        max(math.sqrt(ZOOMING.ample_pixels / area), ZOOMING.least_finest_zoom), ZOOMING.most_zoom
    )
    finest = min(largest, 1)
    coarser = math.log(
        max(pyramid.width, pyramid.height) * finest / ZOOMING.smallest_side, ZOOMING.step
    )
    looks: dict[float, Boxes] = {}
    for steps in range(max(int(coarser), 0), -1, -1):
        zoom = finest / ZOOMING.step**steps
        looks[zoom] = _look(detector, pyramid, zoom)
        # Many faint boxes, as in the gaps between slats, must not outweigh one clear tile.
        clearest = max(boxes.scores.max(initial=0) for boxes in looks.values())
        rivals = [
            one for one in looks.values() if one.scores.max(initial=0) >= ZOOMING.rival * clearest
        ]
        best = max(rivals, key=_evidence)
        # Tiles that were small at this zoom may have smaller neighbours that it missed.
        settled = _evidence(best) > ZOOMING.enough_evidence and _typical_width(best) * zoom > 13
        if settled and area * (zoom * ZOOMING.step) ** 2 > ZOOMING.always_up_to_pixels:
            break
    if not _evidence(best):
        return max(looks.values(), key=lambda boxes: boxes.scores.max(initial=0))
    width = _typical_width(best)
    ideal = min(BEST_TILE_WIDTH / width, largest)
    for wanted in (ideal, ideal * 1.25):
        affordable = wanted == ideal or area * wanted**2 < ZOOMING.second_look_pixels
        if affordable and all(abs(math.log(wanted / tried)) > 0.1 for tried in looks):
            looks[wanted] = _look_closer(detector, pyramid, wanted, looks, width)
    return Boxes.joined([_in_range(boxes, tried, width) for tried, boxes in looks.items()])


def find_boxes_of_width(detector: Detector, pyramid: Pyramid, width: float) -> Boxes:
    """One look, for a fixed camera whose tiles are known to be this many pixels wide."""
    zoom = min(BEST_TILE_WIDTH / width, ZOOMING.most_zoom)
    return _in_range(_look(detector, pyramid, zoom), zoom, width)


def find_boxes_on_a_table(detector: Detector, pyramid: Pyramid, width: float) -> Boxes:
    """As `find_boxes_of_width`, for a whole picture. Most of it is bare, and is left out."""
    quick, ideal = (
        min(wanted / width, ZOOMING.most_zoom) for wanted in (ZOOMING.quick_width, BEST_TILE_WIDTH)
    )
    windows = windows_around(pyramid, fine_marks(pyramid, width), width)
    # On a patterned cloth everything is a mark, and a quick look tells more.
    if share_covered(pyramid, windows) > (quick / ideal) ** 2:
        boxes = _look_closer(
            detector, pyramid, ideal, {quick: _look(detector, pyramid, quick)}, width
        )
    else:
        boxes = _look_in(detector, pyramid, ideal, windows)
    return _in_range(boxes, ideal, width)


def find_boxes_near(detector: Detector, pyramid: Pyramid, points: Points, width: float) -> Boxes:
    """Around these points only, and larger than usual."""
    zoom = min(ZOOMING.close_width / width, ZOOMING.most_zoom)
    windows = windows_around(pyramid, points.reshape(-1, 2), 1.5 * width)
    if (
        share_covered(pyramid, windows) * pyramid.width * pyramid.height * zoom**2
        > ZOOMING.second_look_pixels
    ):
        return Boxes.joined([])
    return _in_range(_look_in(detector, pyramid, zoom, windows), zoom, width)


def find_boxes_all_round(
    detector: Detector, pyramid: Pyramid, points: Points, width: float
) -> Boxes:
    """Larger than usual, over all of a table that has tiles at these points."""
    zoom = min(ZOOMING.close_width / width, ZOOMING.most_zoom)
    low, high = (
        (corner + side * ZOOMING.space_for_a_hand * width).clip(0, (pyramid.width, pyramid.height))
        for side, corner in ((-1, points.min(axis=0)), (1, points.max(axis=0)))
    )
    if (high - low).prod() * zoom**2 > ZOOMING.whole_table_pixels:
        return Boxes.joined([])
    window = np.array([[*low, *(high - low)]], int)
    return _in_range(_look_in(detector, pyramid, zoom, window), zoom, width)


def _look_closer(
    detector: Detector, pyramid: Pyramid, zoom: float, looks: dict[float, Boxes], width: float
) -> Boxes:
    """A large picture is searched again only where an earlier look saw a hint of a tile."""
    if (
        pyramid.width * pyramid.height * zoom**2 < ZOOMING.always_up_to_pixels
        or max(looks) * width < 13
    ):
        return _look(detector, pyramid, zoom)
    hints = Boxes.joined([_in_range(boxes, tried, width) for tried, boxes in looks.items()])
    windows = windows_around(pyramid, hints.frames[..., 2].reshape(-1, 2), width)
    return _look_in(detector, pyramid, zoom, windows)


def _look_in(detector: Detector, pyramid: Pyramid, zoom: float, windows: Windows) -> Boxes:
    if not 0 < share_covered(pyramid, windows) < 1:
        return _look(detector, pyramid, zoom)
    return Boxes.joined(
        [in_window(pyramid, window, lambda part: _look(detector, part, zoom)) for window in windows]
    )


def _look(detector: Detector, pyramid: Pyramid, zoom: float) -> Boxes:
    width, height = max(round(pyramid.width * zoom), 1), max(round(pyramid.height * zoom), 1)
    boxes = detector.detect(brightened(pyramid.resized(width, height)))
    stretch = np.array([[pyramid.width / width], [pyramid.height / height]])
    return replace(boxes, frames=(boxes.frames + _PIXEL_CENTRE) * stretch - _PIXEL_CENTRE)


def _evidence(boxes: Boxes) -> float:
    return float((boxes.scores[boxes.scores > ZOOMING.confident] ** 4).sum())


def _typical_width(boxes: Boxes) -> float:
    good = boxes.scores >= 0.75 * boxes.scores.max()
    return float(np.median(half_sizes(boxes.frames[good, 0])))


def _in_range(boxes: Boxes, zoom: float, width: float) -> Boxes:
    """The boxes near this width, and of a size that the detector knows at this zoom."""
    sizes = half_sizes(boxes.frames[:, 0])
    return boxes[
        (sizes > width / 2.2) & (sizes < width * 2.2) & (sizes * zoom > 11) & (sizes * zoom < 42)
    ]
