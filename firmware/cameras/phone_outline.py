"""Find the table in a phone's picture, to outline it while the phone is being placed."""

import cv2
import numpy as np

from tranque.arrays import Picture
from tranque.scoring.messages import Point

_SIDE = 160  # the long one: wood grain and cloth patterns blur to one colour
_SURE = 0.2  # of the short side, from the middle: this is taken to be table
_LIKELY = 0.4
_OPPONENTS = np.array([[1, 1, 1], [1, -1, 0], [0.5, 0.5, -1]]).T  # lightness, and two of hue
_LEAST_SPREAD = 0.02
_MOST = 0.93  # of the picture: then the table fills it, or looks like the floor
_STRAIGHT = 0.012  # of the outline's length: a smaller bend is no corner


def table_outline(picture: Picture) -> list[Point]:
    """Its corners, in shares of the picture, or none. It is what is coloured like the middle."""
    scale = _SIDE / max(picture.shape)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    # In logarithms, and spread out, a dark table and floor differ as much as light ones do.
    logs = np.log(cv2.medianBlur(small, 5) + 10.0) @ _OPPONENTS
    spread = (logs - np.median(logs, axis=(0, 1))) / (logs.std(axis=(0, 1)) + _LEAST_SPREAD)
    small = (128 + 40 * spread).clip(0, 255).astype(np.uint8)
    height, width = small.shape[:2]
    middle, short = (width // 2, height // 2), min(width, height)
    labels = np.full((height, width), cv2.GC_PR_BGD, np.uint8)
    cv2.circle(labels, middle, round(_LIKELY * short), (cv2.GC_PR_FGD,), -1)
    cv2.circle(labels, middle, round(_SURE * short), (cv2.GC_FGD,), -1)
    labels[np.s_[:, [0, -1]] if width > height else np.s_[[0, -1]]] = cv2.GC_BGD
    models = np.zeros((2, 1, 65))
    cv2.grabCut(small, labels, (0, 0, 0, 0), models[0], models[1], 4, cv2.GC_INIT_WITH_MASK)
    # Opening it parts the table from arms and from a floor of its colour.
    table = cv2.morphologyEx(labels & 1, cv2.MORPH_OPEN, np.ones((7, 7), np.uint8))
    shapes, _ = cv2.findContours(table, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    hull = cv2.convexHull(max(shapes, key=cv2.contourArea)) if shapes else None
    least = 1.1 * np.pi * (_LIKELY * short) ** 2
    if hull is None or not least < cv2.contourArea(hull) < _MOST * width * height:
        return []
    corners = cv2.approxPolyDP(hull, _STRAIGHT * cv2.arcLength(hull, True), True)[:, 0]
    return [(x, y) for x, y in ((corners + 0.5) / (width, height)).round(3).tolist()]
