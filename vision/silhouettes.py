"""Find a lone tile by the set's own colour and size, where a checked cloth hid it from the net."""

import cv2
import numpy as np

from tranque.models.crops import Array, Pyramid, half_sizes
from tranque.models.detector import Boxes
from tranque.vision.geometry import covered
from tranque.vision.kinship import body_colours, colour_distance

_TILE_PIXELS = 12
_MOST_PIXELS = 600_000
_LIKENESSES = (0.1, 0.2, 0.3)  # the looser ones reach into shade, the tighter out of a like cloth
_SIZE_ERROR = 0.25  # log ratio
_FILLED = 0.8  # of its rectangle
_FACE, _BACK = 0.5, 0.3  # a shape does not tell which
_SQUARE = np.ones((3, 3), np.uint8)


def silhouettes(pyramid: Pyramid, read: Array) -> Boxes:
    """Patches as large as a tile and of its colour, apart from the halves that were `read`."""
    width = float(np.median(half_sizes(read)))
    zoom = min(_TILE_PIXELS / width, 1)
    if pyramid.width * pyramid.height * zoom**2 > _MOST_PIXELS:
        return Boxes.joined([])
    small = pyramid.resized(round(pyramid.width * zoom), round(pyramid.height * zoom))
    body = np.median(body_colours(pyramid, read), axis=0)
    unlike = colour_distance(small.astype(np.float32), body.astype(np.float32))
    found = [one for most in _LIKENESSES for one in _tile_shapes(unlike < most, width * zoom)]
    frames = np.reshape(found, (-1, 2, 2, 3)) / zoom
    frames[..., 2] += (1 / zoom - 1) / 2
    frames = frames[~covered(read, frames[..., 2], 0.5).any(axis=1)]
    return Boxes(frames, np.full(len(frames), _FACE), np.full(len(frames), _BACK))


def _tile_shapes(mask: Array, width: float) -> list[Array]:
    # Closing joins the halves across a divider, and opening cuts off the cloth's threads.
    joined = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _SQUARE)
    patches = cv2.morphologyEx(joined, cv2.MORPH_OPEN, _SQUARE, iterations=2)
    shapes = []
    for outline in cv2.findContours(patches, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        centre, (first, second), degrees = cv2.minAreaRect(outline)
        long, short = max(first, second) + 1, min(first, second) + 1
        sized = np.abs(np.log([long / (2 * width), short / width])).max() < _SIZE_ERROR
        if sized and cv2.contourArea(outline) > _FILLED * first * second:
            angle = np.radians(degrees + 90 * (second > first))
            along = np.array([np.cos(angle), np.sin(angle)])
            axes = np.column_stack([along * long / 2, along[::-1] * [-short, short]])
            halves = [np.column_stack([axes, centre + side * axes[:, 0]]) for side in (-0.5, 0.5)]
            shapes.append(np.array(halves))
    return shapes
