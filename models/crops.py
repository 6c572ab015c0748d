"""What the networks are shown. Training and reading share these functions."""

import math

import cv2
import numpy as np

from tranque.arrays import Array, Crops, Frames, Numbers, Picture

CROP_PIXELS = 40
CROP_SPAN = 1.6  # halves; the margin shows the edges, the divider and the neighbours
PADDING_GREY = 114

_SMALLEST_HALF_AT_A_LEVEL = 22


class Pyramid:
    """A picture and its halvings, made when first needed."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [picture]
        self.height, self.width = picture.shape[:2]

    def level(self, index: int) -> Picture:
        while len(self._levels) <= index:
            last = self._levels[-1]
            if min(last.shape[:2]) >= 2:
                last = cv2.resize(last, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(last)
        return self._levels[index]

    def resized(self, width: int, height: int) -> Picture:
        index = max(0, math.floor(math.log2(self.width / width)))
        # Under a factor of two, linear interpolation is sharp enough and much faster than area.
        return cv2.resize(self.level(index), (width, height), interpolation=cv2.INTER_LINEAR)


def half_sizes(frames: Frames) -> Numbers:
    """The side, in pixels, of a square with each half's area."""
    area = frames[..., 0, 0] * frames[..., 1, 1] - frames[..., 0, 1] * frames[..., 1, 0]
    sizes: Array = np.sqrt(np.abs(area))
    return sizes


def half_crops(pyramid: Pyramid, frames: Frames) -> Crops:
    """Cut each half out, square and upright. A frame maps the half's unit square to pixels."""
    return square_crops(pyramid, frames, CROP_PIXELS, CROP_SPAN, cv2.BORDER_REPLICATE)


def square_crops(pyramid: Pyramid, frames: Frames, pixels: int, span: float, border: int) -> Crops:
    """`span` halves wide round each frame's middle. A constant `border` is the padding's grey."""
    crops = np.empty((len(frames), pixels, pixels, 3), np.uint8)
    step = span / pixels
    edge = -step * (pixels - 1) / 2
    levels = np.log2(np.maximum(half_sizes(frames) / _SMALLEST_HALF_AT_A_LEVEL, 1)).astype(int)
    warps = frames @ np.array([[step, 0, edge], [0, step, edge], [0, 0, 1]])
    warps[:, :, 2] += 0.5
    warps /= (2.0**levels)[:, None, None]
    warps[:, :, 2] -= 0.5
    for index, (warp, level) in enumerate(zip(warps, levels, strict=True)):
        crops[index] = cv2.warpAffine(
            pyramid.level(level),
            warp,
            (pixels, pixels),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=border,
            borderValue=(PADDING_GREY,) * 3,
        )
    return crops


def brightened(picture: Picture) -> Picture:
    """Lift a dim picture so that its brightest parts are nearly white."""
    step = max(1, min(picture.shape[:2]) // 128)
    levels = np.maximum.reduce(cv2.split(picture[::step, ::step]))
    # A percentile, in a fraction of np.percentile's time.
    darker = cv2.calcHist([levels], [0], None, [256], [0, 256]).cumsum()
    brightest = int(np.searchsorted(darker, 0.998 * levels.size))
    if brightest > 200:
        return picture
    return cv2.convertScaleAbs(picture, alpha=220 / max(brightest, 30))
