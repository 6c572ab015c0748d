"""The set-up view's picture. Nothing in it may show what a player holds."""

import cv2
import numpy as np

from tranque.arrays import Picture
from tranque.vision.reading import Reading

_CELLS_ACROSS = 28  # of the short side, and never smaller than a tile
_PLAYING_AREA = 0.3  # of the short side, from the middle


def discreet(
    frame: Picture, area: tuple[slice, slice], picture: Picture, reading: Reading
) -> Picture:
    """The frame, grey and blurred but for tiles that lie in the chain or face up in the middle.

    `picture` and `reading` are of the frame's `area`. Grey, because pips can be told by colour.
    """
    height, width = frame.shape[:2]
    widths = [1.2 * tile.width for tile in reading.tiles]
    cell = max(min(height, width) / _CELLS_ACROSS, *widths, 1)
    grid = (max(round(width / cell), 2), max(round(height / cell), 2))
    coarse = cv2.resize(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), grid, interpolation=cv2.INTER_AREA)
    blurred = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    shown = cv2.cvtColor(blurred, cv2.COLOR_GRAY2RGB)
    if shown[area].shape != picture.shape:
        return shown
    # A rack's tiles may match each other by chance, so only a long line is trusted outright.
    chain = {link.tile for link in reading.links} if len(reading.links) > 4 else set()
    clear = np.zeros(picture.shape[:2], np.uint8)
    for index, tile in enumerate(reading.tiles):
        away = abs(complex(*tile.centre) - complex(*reading.size) / 2) / min(reading.size)
        if index in chain or (away < _PLAYING_AREA and tile.confidence > 0.9):
            cv2.fillConvexPoly(clear, tile.corners.round().astype(np.int32), (1,))
    np.copyto(shown[area], picture, where=clear[..., None] > 0)
    return shown
