"""Glare can hide a whole tile, and leave no half to doubt."""

import cv2
import numpy as np

from tranque.arrays import Frames, Picture, Points
from tranque.models.crops import Pyramid, half_sizes
from tranque.vision.config.detect import GLARE
from tranque.vision.geometry import covered

_PIXELS_A_WIDTH = 6


def burnt_out_places(pyramid: Pyramid, frames: Frames) -> Points:
    """The middle of each white patch that lies among these halves and could hide a whole tile."""
    zoom = _PIXELS_A_WIDTH / float(np.median(half_sizes(frames)))
    small = pyramid.resized(*(max(round(zoom * n), 1) for n in (pyramid.width, pyramid.height)))
    white = cv2.inRange(
        small, np.array([GLARE.white, GLARE.white, GLARE.pale], float), np.full(3, 255.0)
    )
    depth = cv2.distanceTransform(white, cv2.DIST_L2, 3) / _PIXELS_A_WIDTH
    _, patches, boxes, _ = cv2.connectedComponentsWithStats(white)
    narrow = boxes[:, 2:4].max(axis=1) < GLARE.widest * _PIXELS_A_WIDTH
    cores = (depth > GLARE.radius) & narrow[patches]
    middles = cv2.connectedComponentsWithStats(cores.view(np.uint8))[3][1:]
    places = middles[[not _on_a_pale_table(small, at) for at in middles]] / zoom
    among = covered(frames, places, GLARE.among) & ~covered(frames, places, 1)
    return np.asarray(places[among])


def _on_a_pale_table(small: Picture, at: Points) -> bool:
    """There, a little more light turns the table white and leaves pips showing."""
    reach = GLARE.widest * _PIXELS_A_WIDTH
    (left, top), (right, bottom) = ((at + way).clip(0).astype(int) for way in (-reach, reach))
    return bool(np.median(small[top:bottom, left:right].min(axis=2)) > GLARE.pale)
