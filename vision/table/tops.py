"""Say from its edges whether a tile stands.

Light comes from above, and so does the view. A standing tile shows its top above its face, and
brighter. A lying tile shows its side below its face, and darker.
"""

import numpy as np

from tranque.arrays import Array, Colours, Frames, Indices, LogOdds, Numbers, Points
from tranque.models.crops import Pyramid
from tranque.vision.config.refine import TOPS
from tranque.vision.detect.appearance import BLACK_LEVEL, body_colours
from tranque.vision.geometry import covered

# Points on each of a face's four edges, from its middle, and the way out at each.
_OUTWARD = np.array([[0, -1], [0, 1], [-1, 0], [1, 0]])
_ALONG = np.linspace(-0.7, 0.7, 7)[:, None] * np.abs(_OUTWARD[:, None, ::-1])
_EDGES = (_OUTWARD[:, None] + _ALONG) * [1, 0.5]


def looks_upright(pyramid: Pyramid, frames: Frames, asked: Indices) -> LogOdds:
    """The log odds that each `asked` tile stands. `frames` are those of every tile."""
    own, halves = frames[asked], frames.reshape(-1, 2, 3)
    axes = own[..., :2].mean(axis=1)
    outward = _OUTWARD @ np.linalg.inv(axes)
    outward /= np.linalg.norm(outward, axis=2, keepdims=True)
    edges = own[:, None, None, :, :, 2].mean(axis=3) + _EDGES @ axes.swapaxes(1, 2)[:, None]
    step = (outward * np.linalg.norm(axes, axis=1).max(axis=1)[:, None, None])[:, :, None]
    bodies = body_colours(pyramid, own.reshape(-1, 2, 3)).reshape(-1, 2, 3)
    face = np.log(bodies.max(axis=1) + BLACK_LEVEL)[:, None, None]
    beyond = _colours(pyramid, edges + TOPS.beyond * step)
    strips = _colours(pyramid, np.array([edges + out * step for out in TOPS.strips]))
    brighter, off_hue = _light_and_hue(strips - face)
    light, hue = _light_and_hue(strips - beyond)
    uneven = np.abs(np.diff(brighter, axis=3)).mean(axis=3)
    brighter = np.median(brighter, axis=3)
    off_hue = np.median(off_hue, axis=3) - TOPS.hue_with_light * np.abs(brighter)
    distinct = np.median(np.abs(light) + hue, axis=3)
    solid = np.interp(off_hue, TOPS.same_hue, (1, 0)) * np.interp(distinct, TOPS.distinct, (0, 1))
    solid *= np.interp(uneven, TOPS.even, (1, 0))
    # What has the table's hue, and is darker, may be a shadow or a soft edge.
    shade = (np.median(light, axis=3) < 0) & (np.median(hue, axis=3) < TOPS.same_hue[0])
    solid *= np.where(shade, TOPS.for_a_shade, 1)
    free = ~covered(halves, edges + max(TOPS.strips) * step, TOPS.on_a_tile)
    lit = (solid * np.interp(brighter, TOPS.brighter, (0, 1))).max(axis=0)
    shown = np.median(solid, axis=0) * (free.mean(axis=2) > 0.4)
    up, down = (np.interp(way * outward[..., 1], TOPS.facing, (0, 1)) for way in (-1, 1))
    top = (lit * up).max(axis=1) - (lit * down).max(axis=1)
    thickness = (shown * up).max(axis=1) - (shown * down).max(axis=1)
    odds = TOPS.prior + TOPS.for_a_lit_top * top.clip(0) + TOPS.for_thickness * thickness
    # One side of a standing face runs up the picture.
    lean = np.arctan2(*np.abs(axes).swapaxes(0, 1)).min(axis=1)
    return np.asarray(odds - np.interp(lean, *TOPS.by_lean))


def _colours(pyramid: Pyramid, points: Points) -> Colours:
    """As logarithms, in which light adds."""
    x, y = np.moveaxis(points.round().astype(int), -1, 0)
    pixels = pyramid.level(0)[y.clip(0, pyramid.height - 1), x.clip(0, pyramid.width - 1)]
    logarithms: Array = np.log(pixels + BLACK_LEVEL)
    return logarithms


def _light_and_hue(change: Colours) -> tuple[Numbers, Numbers]:
    light = change.mean(axis=-1)
    return light, np.linalg.norm(change - light[..., None], axis=-1)
