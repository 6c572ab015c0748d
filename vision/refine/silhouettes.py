"""Find a tile by the set's own colour and size, where a busy cloth hid it from the networks."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from tranque.arrays import Array, Frames, Raster
from tranque.models.crops import Pyramid, half_sizes
from tranque.models.detector import Boxes
from tranque.models.layout import NOT_A_TILE
from tranque.models.reader import Halves, Reader, log_softmax
from tranque.vision.config.refine import SILHOUETTES
from tranque.vision.detect.appearance import body_colours, colour_distance
from tranque.vision.detect.halves import halves_of
from tranque.vision.geometry import thinned

_WIDTH = 9  # pixels; odd, so that a window has a middle
_RIM = 3
_CORNERS = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5], [1, 1, 1, 1]])


def silhouettes(pyramid: Pyramid, read: Frames) -> Boxes:
    """Patches as large as a tile and of its colour, apart from the halves that were `read`."""
    zoom = _WIDTH / float(np.median(half_sizes(read)))
    affordable = pyramid.width * pyramid.height * zoom**2 < SILHOUETTES.most_pixels
    found = list(_shapes(_likeness(pyramid, read, zoom))) if affordable else []
    if not found:
        return Boxes.joined([])
    frames, contrasts = map(np.array, zip(*found, strict=True))
    frames /= zoom
    frames[..., 2] += (1 / zoom - 1) / 2
    best = thinned(frames.mean(axis=1), contrasts, 1)[: SILHOUETTES.most_shapes]
    return Boxes(
        frames[best], contrasts[best].clip(max=SILHOUETTES.most_score), np.zeros(len(best))
    )


def counted_as_tiles(reader: Reader, pyramid: Pyramid, shapes: Boxes) -> Halves:
    """The halves of these shapes, each at least as likely as not to be one."""
    frames = shapes.frames.copy()
    seen = reader.read(pyramid, frames.reshape(-1, 2, 3), views=2)
    nudges = (seen.centres.reshape(-1, 2, 2) - frames[..., 2]) * seen.real.reshape(-1, 2, 1)
    frames[..., 2] += nudges.mean(axis=1, keepdims=True)
    seen = reader.read(pyramid, frames.reshape(-1, 2, 3), views=4)
    real = seen.real[:, None].clip(0.5, 0.999)
    counts = np.exp(log_softmax(seen.classes[:, :NOT_A_TILE]))
    counts += 2 * (1 - real) * SILHOUETTES.any_count * (1 / NOT_A_TILE - counts)
    return halves_of(replace(shapes, frames=frames), np.hstack([real * counts, 1 - real]))


def _likeness(pyramid: Pyramid, read: Frames, zoom: float) -> Raster:
    """How much each pixel of a small copy is like a tile that was not read, as bytes."""
    small = pyramid.resized(round(pyramid.width * zoom), round(pyramid.height * zoom))
    body = np.median(body_colours(pyramid, read), axis=0)
    unlike = colour_distance(small.astype(np.float32), body.astype(np.float32))
    like = cv2.merge([np.exp(-((unlike / most) ** 2)) for most in SILHOUETTES.likenesses])
    for outline in (zoom * read @ _CORNERS).transpose(0, 2, 1):
        cv2.fillConvexPoly(like, outline.round().astype(np.int32), (0, 0))
    return cv2.convertScaleAbs(like, alpha=255)


def _shapes(like: Raster) -> Iterator[tuple[Array, float]]:
    """Each tile-sized window, at any heading, that stands out most from what lies round it."""
    height, width = like.shape[:2]
    without_pips = cv2.morphologyEx(like, cv2.MORPH_CLOSE, np.ones((3, 3)))
    for degrees in range(0, 180, SILHOUETTES.degrees_apart):
        turn = cv2.getRotationMatrix2D((0, 0), degrees, 1)
        corners = turn[:, :2] @ [[0, width, 0, width], [0, 0, height, height]]
        turn[:, 2] = -corners.min(axis=1)
        size = np.ptp(corners, axis=1).round().astype(int).tolist()
        contrast = _contrast(*(cv2.warpAffine(one, turn, size) for one in (without_pips, like)))
        peaks = contrast == cv2.dilate(contrast, np.ones((_WIDTH, _WIDTH)))
        for y, x in np.argwhere(peaks & (contrast > 255 * SILHOUETTES.stands_out)):
            halves = [
                [[_WIDTH, 0, x + at * _WIDTH], [0, _WIDTH, y], [0, 0, 1]] for at in (-0.5, 0.5)
            ]
            yield cv2.invertAffineTransform(turn) @ np.array(halves), contrast[y, x] / 255


def _contrast(without_pips: Raster, like: Raster) -> Raster:
    """For a level tile about each pixel: its less alike half, less its most alike side."""
    length = 2 * _WIDTH + 1
    halves = _either_way(cv2.blur(without_pips, (_WIDTH, _WIDTH)), _WIDTH, axis=1)
    sides = _either_way(cv2.blur(like, (length, _RIM)), _WIDTH + _RIM, axis=0)
    ends = _either_way(cv2.blur(like, (_RIM, _WIDTH)), length + _RIM, axis=1)
    contrast = cv2.subtract(np.minimum(*halves), np.maximum.reduce([*sides, *ends]))
    best: Array = np.maximum.reduce(cv2.split(contrast))
    return best


def _either_way(picture: Raster, apart: int, axis: int) -> list[Array]:
    return [np.roll(picture, sign * (apart // 2), axis) for sign in (-1, 1)]
