"""Where the set's tiles have a divider, a blank without one is a back, a rack's top or a cloth."""

import numpy as np

from tranque.arrays import Array, Numbers
from tranque.models.crops import CROP_PIXELS, Pyramid, half_crops
from tranque.models.reader import Halves
from tranque.vision.config.decode import DIVIDERS
from tranque.vision.decode.pairing import Couple
from tranque.vision.detect.appearance import BLACK_LEVEL

_MIDDLE = CROP_PIXELS // 2
_ACROSS, _ALONG = np.s_[_MIDDLE - 7 : _MIDDLE + 7], np.s_[_MIDDLE - 6 : _MIDDLE + 6]


def less_undivided_blanks(
    pyramid: Pyramid, halves: Halves, weights: dict[Couple, float]
) -> dict[Couple, float]:
    """`halves` are in the pyramid's pixels."""
    marked = halves.classes[:, :-1].argmax(axis=1) > 0
    ranked = sorted(weights, key=weights.__getitem__, reverse=True)
    clear = [one for one in ranked[: DIVIDERS.tiles_compared] if weights[one] > DIVIDERS.clear_tile]
    # Glare can hide the divider of a 0-0 that both networks are sure of.
    blanks = [
        one for one in ranked if weights[one] < DIVIDERS.clear_blank and not marked[list(one)].any()
    ]
    if not blanks or len(clear) < 2:
        return weights
    usual = np.median(_contrasts(pyramid, halves, clear))
    if usual < DIVIDERS.plain_to_see:
        return weights
    costs = np.interp(
        _contrasts(pyramid, halves, blanks) / usual, DIVIDERS.missing, (DIVIDERS.most_cost, 0)
    )
    return weights | {
        one: weights[one] - float(cost) for one, cost in zip(blanks, costs, strict=True)
    }


def _contrasts(pyramid: Pyramid, halves: Halves, couples: list[Couple]) -> Numbers:
    """How much a line between each two halves stands out, along nearly all of its length."""
    first, second = halves.frames[np.array(couples).T]
    along = second[..., 2] - first[..., 2]
    # The half's own axis that crosses the tile keeps the line upright in an oblique view.
    crossing = np.abs(np.linalg.solve(first[..., :2], along[..., None])).argmin(axis=1)
    across = np.take_along_axis(first, crossing[..., None], axis=2)[..., 0]
    frames = np.stack([along, across, first[..., 2] + along / 2], axis=-1)
    strips = np.log(half_crops(pyramid, frames)[:, _ACROSS, _ALONG] + BLACK_LEVEL)
    # A pip may lie by the line, so it must differ from both sides of it.
    left, line, right = strips[:, :, :-6], strips[:, :, 3:-3], strips[:, :, 6:]
    ridge = np.maximum(line - np.maximum(left, right), np.minimum(left, right) - line).clip(0)
    contrasts: Array = np.median(ridge.max(axis=(2, 3)), axis=1)
    return contrasts
