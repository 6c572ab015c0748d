"""The camera's picture while a hand may be in play. Nothing in it may show what a player holds."""

from collections.abc import Sequence

import cv2
import numpy as np

from tranque.arrays import Array, Picture

_CELLS_ACROSS = 24  # of the short side, at most
_LEAST_CELL = 2  # widths of a played tile, as the near racks are larger
_GREY_STEP = 16  # grey levels are rounded to this, or brightness would give the pips away
_ALL = (slice(None), slice(None))


def discreet(
    frame: Picture, picture: Picture, played: Sequence[Array], area: tuple[slice, slice] = _ALL
) -> Picture:
    """The frame, grey and blurred but for the `played` tiles. Grey, as pips can be told by colour.

    `picture` is of the frame's `area`, and `played` has each tile's four corners in it.
    """
    height, width = frame.shape[:2]
    widths = [np.hypot(*(one - np.roll(one, 1, axis=0)).T).min() for one in played]
    cell = max(min(height, width) / _CELLS_ACROSS, _LEAST_CELL * max(widths, default=0), 1)
    grid = (max(round(width / cell), 2), max(round(height / cell), 2))
    coarse = cv2.resize(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), grid, interpolation=cv2.INTER_AREA)
    lighter = np.sqrt(255.0 * coarse).astype(np.uint8)  # or a dim room would be one step
    stepped = lighter - lighter % _GREY_STEP + _GREY_STEP // 2
    blurred = cv2.resize(stepped, (width, height), interpolation=cv2.INTER_CUBIC)
    shown: Picture = cv2.cvtColor(blurred, cv2.COLOR_GRAY2RGB)
    if shown[area].shape != picture.shape:
        return shown
    clear = np.zeros(picture.shape[:2], np.uint8)
    for corners in played:
        cv2.fillConvexPoly(clear, corners.round().astype(np.int32), (1,))
    np.copyto(shown[area], picture, where=clear[..., None] > 0)
    return shown
