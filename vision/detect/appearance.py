"""The tiles in one picture come from one set and lie on one table.

So a doubtful half counts for less if it differs in colour or shape from all the clear ones. That
tells tiles from a patterned cloth, from their own backs, and from tiles standing in a rack.
"""

import numpy as np

from tranque.arrays import Array, Colours, Frames, LogOdds, Numbers, Points
from tranque.models.crops import Pyramid
from tranque.models.layout import NOT_A_TILE
from tranque.models.reader import Halves
from tranque.vision.config.detect import APPEARANCE

BLACK_LEVEL = 20.0  # keeps noise in the dark from counting as colour

# Where even a twelve shows mostly the tile's own colour: near its edge, and round its middle pip.
_RING = np.array(
    [
        [x, y]
        for x in np.linspace(-1, 1, 7)
        for y in np.linspace(-1, 1, 7)
        if max(abs(x), abs(y)) == 1
    ]
)
_BODY = np.vstack([np.vstack([0.405 * _RING, 0.13 * _RING[::3]]).T, np.ones(32)])
_MIDDLE_TWO = np.s_[15:17]


def body_colours(pyramid: Pyramid, frames: Frames) -> Colours:
    """Each square's own colour, under its pips."""
    x, y = np.moveaxis((frames @ _BODY).round().astype(int), 1, 0)
    pixels = pyramid.level(0)[y.clip(0, pyramid.height - 1), x.clip(0, pyramid.width - 1)]
    # The median, in a fraction of np.median's time.
    colours: Array = np.sort(pixels, axis=1)[:, _MIDDLE_TWO].mean(axis=1)
    return colours


def colours_at(pyramid: Pyramid, frames: Frames, points: Points) -> Colours:
    """For each frame, the pixels at these points of its own square."""
    pixels = (points @ frames[..., :2].swapaxes(1, 2) + frames[:, None, :, 2]).round().astype(int)
    x, y = pixels[..., 0].clip(0, pyramid.width - 1), pixels[..., 1].clip(0, pyramid.height - 1)
    return np.asarray(pyramid.level(0)[y, x], np.float32)


def colour_distance(first: Colours, second: Colours) -> Numbers:
    """Hue counts more than brightness, which light and shade change far more."""
    change = np.log(first + BLACK_LEVEL) - np.log(second + BLACK_LEVEL)
    brighter = change.mean(axis=-1, keepdims=True)
    apart: Array = 1.5 * np.linalg.norm(change - brighter, axis=-1) + 0.5 * np.abs(brighter[..., 0])
    return apart


def strangeness(pyramid: Pyramid, halves: Halves, support: Numbers) -> LogOdds:
    """The log odds that each half loses for being unlike the clear ones."""
    boxed = support.max(axis=1, initial=0)
    with_pips = np.exp(halves.classes[:, 1:NOT_A_TILE]).max(axis=1) > APPEARANCE.clear
    clear = with_pips & (boxed > max(APPEARANCE.well_boxed * boxed.max(initial=0), 0.6))
    if not clear.any():
        return np.zeros(len(halves))
    colour = body_colours(pyramid, halves.frames)
    off_colour = np.sort(colour_distance(colour[:, None], colour[clear]))[
        :, clear.sum() // APPEARANCE.odd_one_in
    ]
    apart = np.linalg.norm(halves.centres[:, None] - halves.centres[clear], axis=2)
    nearest = halves.frames[clear][np.argsort(apart, axis=1)[:, : APPEARANCE.nearest], :, :2]
    stretch = np.linalg.svd(
        np.linalg.inv(nearest) @ halves.frames[:, None, :, :2], compute_uv=False
    )
    off_shape = np.abs(np.log(stretch)).max(axis=2).min(axis=1)
    by_colour = np.interp(off_colour, APPEARANCE.alike_in_colour, (0, APPEARANCE.most_cost))
    cost: Array = by_colour + np.interp(
        off_shape, APPEARANCE.alike_in_shape, (0, APPEARANCE.most_cost)
    )
    return cost
