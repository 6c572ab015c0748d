"""Glare can hide a pip and leave a pattern that exists. The reader is then sure, and wrong."""

from dataclasses import replace

import cv2
import numpy as np

from tranque.arrays import Frames, Mask, Points
from tranque.models.crops import Pyramid, half_sizes
from tranque.models.layout import NOT_A_TILE
from tranque.models.reader import Halves, log_softmax
from tranque.vision.config.detect import GLARE, HALVES
from tranque.vision.detect.appearance import BLACK_LEVEL, body_colours
from tranque.vision.geometry import covered

_GRID = np.array([[x, y] for x in (-1, 0, 1) for y in (-1, 0, 1)])
# Nine points on each of the nine places of a pip.
_POINTS = np.vstack([(0.28 * _GRID[:, None] + 0.05 * _GRID).reshape(-1, 2).T, np.ones(81)])
_CENTRE = 4
_PIXELS_A_WIDTH = 6


def allowing_for_glare(pyramid: Pyramid, halves: Halves) -> Halves:
    """Each place that is whited out, and was not counted, may hold one more pip."""
    counts, real = halves.classes[:, :NOT_A_TILE].argmax(axis=1), halves.real > 0.5
    if not real.any():
        return halves
    clear = (halves.classes[:, 1:NOT_A_TILE].max(axis=1) > np.log(HALVES.clear)) & real
    white, marked = _places(pyramid, halves.frames, clear if clear.any() else real)
    spare = np.minimum(white.sum(axis=1), marked.sum(axis=1) - counts) * real
    more = np.arange(NOT_A_TILE) - counts[:, None]
    # Pips come in opposite pairs, but for the one in the middle.
    middle = (white[:, _CENTRE] & (counts % 2 == 0))[:, None]
    hidden = (more > 0) & (more <= spare[:, None]) & ((more % 2 == 0) | middle)
    if not hidden.any():
        return halves
    classes = halves.classes.copy()
    pips = classes[:, :NOT_A_TILE]
    floor = pips.max(axis=1, keepdims=True) - GLARE.cost * np.sqrt(np.abs(more))
    np.maximum(pips, floor, out=pips, where=hidden)
    return replace(halves, classes=log_softmax(classes))


def _places(pyramid: Pyramid, frames: Frames, typical: Mask) -> tuple[Mask, Mask]:
    """Which of each half's nine places are white, and which show anything but the tile's colour."""
    x, y = np.moveaxis((frames @ _POINTS).round().astype(int), 1, 0)
    pixels = pyramid.level(0)[y.clip(0, pyramid.height - 1), x.clip(0, pyramid.width - 1)]
    points = np.minimum.reduce(cv2.split(pixels)).reshape(len(frames), len(_GRID), -1)
    bodies = body_colours(pyramid, frames).min(axis=1, keepdims=True)
    levels = np.array([points.min(axis=2), points.mean(axis=2), points.max(axis=2)])
    darkest, mean, brightest = np.log((levels + BLACK_LEVEL) / (bodies + BLACK_LEVEL))
    dark = darkest < -GLARE.brighter
    burnt_out = (levels[1] > GLARE.white) & (np.median(bodies[typical]) < GLARE.not_white)
    # A fleck of light beside a dark remnant is a pip that is partly hidden.
    lit = np.where(dark, brightest, mean) > GLARE.brighter
    white = burnt_out | (lit & (levels[2] > GLARE.bright))
    return white, white | dark | (mean > GLARE.brighter)


def burnt_out_places(pyramid: Pyramid, frames: Frames) -> Points:
    """The middle of each white patch that lies among these halves and could hide a whole tile."""
    zoom = _PIXELS_A_WIDTH / float(np.median(half_sizes(frames)))
    small = pyramid.resized(*(max(round(zoom * n), 1) for n in (pyramid.width, pyramid.height)))
    white = cv2.inRange(small, np.full(3, GLARE.white, float), np.full(3, 255.0))
    depth = cv2.distanceTransform(white, cv2.DIST_L2, 3) / _PIXELS_A_WIDTH
    _, _, boxes, middles = cv2.connectedComponentsWithStats((depth > GLARE.radius).view(np.uint8))
    places = middles[1:][boxes[1:, 2:4].max(axis=1) < GLARE.widest * _PIXELS_A_WIDTH] / zoom
    among = covered(frames, places, GLARE.among) & ~covered(frames, places, 1)
    return np.asarray(places[among])
