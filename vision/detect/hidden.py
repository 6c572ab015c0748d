"""Glare or a thumb can hide a pip and leave a pattern that exists, of which the reader is sure.

So each of a half's nine places is checked, and the odds are spread over the counts that differ
from the one that was read only where nothing can be seen.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from tranque.arrays import Array, Colours, Frames, Indices, Mask, Numbers
from tranque.models.crops import Pyramid, half_sizes
from tranque.models.layout import NOT_A_TILE
from tranque.models.reader import Halves, log_softmax
from tranque.vision.config.detect import BLUR, GLARE, THUMBS
from tranque.vision.detect.appearance import BLACK_LEVEL, colours_at

_GRID = np.array([[x, y] for x in (-1, 0, 1) for y in (-1, 0, 1)])
_MIDDLE = 4
_ON_PLACES = 0.27 * _GRID[:, None] + 0.05 * _GRID  # nine points on each place
_BETWEEN = 0.135 * _GRID[[0, 2, 6, 8]]
_MARGIN = 0.42 * np.array([at for at in product((-1, -0.33, 0.33, 1), repeat=2) if 1 in np.abs(at)])
_POINTS = np.vstack([*_ON_PLACES, _BETWEEN, _MARGIN])
# From each outer place, past the pip and over the tile's edge.
_RIM = np.delete(_GRID, _MIDDLE, axis=0)
_ASIDE = _RIM[:, ::-1] * [1, -1] / np.linalg.norm(_RIM, axis=1, keepdims=True)
_PATHS = np.stack(
    [
        out * _RIM + side * _ASIDE
        for out, side in ((0.27, 0), (0.33, 0.14), (0.33, -0.14), (0.42, 0))
    ],
    axis=1,
)
_OUTSIDE = 0.62 * _RIM

# Each count's places in the order of _GRID, either way round. Ten to twelve fill the rim.
_PATTERNS = [
    ("000000000",),
    ("000010000",),
    ("100000001", "001000100"),
    ("100010001", "001010100"),
    ("101000101",),
    ("101010101",),
    ("111000111", "101101101"),
    ("111010111", "101111101"),
    ("111101111",),
    ("111111111",),
    ("111101111",),
    ("111111111",),
    ("111111111",),
]


def _confusable() -> Mask:
    """By hidden places as bits, then by the count read: which counts would look the same."""
    table, hidden = np.zeros((512, NOT_A_TILE, NOT_A_TILE), bool), np.arange(512)
    for read, true in product(range(NOT_A_TILE), repeat=2):
        for one, other in product(_PATTERNS[read], _PATTERNS[true]):
            differing = int(one, 2) ^ int(other, 2)
            if differing and (read > 9) == (true > 9):
                table[:, read, true] |= differing & ~hidden == 0
    return table


_CONFUSABLE = _confusable()
_BITS = 1 << np.arange(8, -1, -1)


def allowing_for_hidden_pips(pyramid: Pyramid, halves: Halves) -> Halves:
    real = np.flatnonzero(halves.real > 0.5)
    if len(real) < 2:
        return halves
    frames, pips = halves.frames[real], halves.classes[real, :NOT_A_TILE]
    counts = pips.argmax(axis=1)
    places, around = np.split(colours_at(pyramid, frames, _POINTS), [len(_GRID) ** 2], axis=1)
    places = places.reshape(len(real), len(_GRID), -1, 3)
    apart = np.linalg.norm(frames[:, None, :, 2] - frames[:, :, 2], axis=2)
    clear = pips.max(axis=1) > np.log(THUMBS.clear)
    # Each half is compared with the nearest others, and with clear ones first.
    last = np.where(np.eye(len(real)), 2, ~clear) * (pyramid.width + pyramid.height)
    others = np.argsort(apart + last, axis=1)[:, : min(GLARE.nearest, max(clear.sum() - 1, 1))]
    touching = apart < GLARE.touching * half_sizes(frames)
    typical = clear & (counts > 0) if (clear & (counts > 0)).any() else counts >= 0
    pale_pips = _has_pale_pips(places[typical], around[typical])
    white = _in_glare(places, around, others, counts, pale_pips)
    veiled = _in_a_veil(places, touching, counts, clear)
    bodies = np.median(around[:, len(_BETWEEN) :], axis=1)
    under = _under_something(pyramid, frames, places, around, bodies[others], clear[others])
    more = np.arange(NOT_A_TILE) > counts[:, None]
    possible = _CONFUSABLE[(white | veiled | under) @ _BITS, counts] & more
    # Among dark pips, a white spot that was counted may be none.
    possible |= _CONFUSABLE[white @ _BITS, counts] & (not pale_pips)
    nearly = np.abs(np.arange(NOT_A_TILE) - counts[:, None]) <= BLUR.miscount
    possible |= nearly & _blurred(places, counts, clear)[:, None]
    if not possible.any():
        return halves
    spread = np.where(possible, np.maximum(pips, pips.max(axis=1)[:, None] - GLARE.cost), pips)
    classes = halves.classes.copy()
    classes[real, :NOT_A_TILE] = log_softmax(spread) + np.log(halves.real[real, None])
    return replace(halves, classes=classes)


def _has_pale_pips(places: Colours, around: Colours) -> bool:
    level, body = np.median(_whiteness(places), axis=2), np.median(_whiteness(around), axis=1)
    return bool(np.median((level.max(axis=1) + level.min(axis=1)) / 2 - body) > 0)


def _in_glare(
    places: Colours, around: Colours, others: Indices, counts: Indices, pale_pips: bool
) -> Mask:
    """Places that are whiter than the tiles round them."""
    levels, around = np.sort(_whiteness(places), axis=2), np.sort(_whiteness(around), axis=1)
    uncounted = np.outer((counts % 2 == 0) & (counts < 10), np.arange(len(_GRID)) == _MIDDLE)
    # Most of a place must be white. Half is enough where one pip alone would change the count.
    level = np.where(uncounted, levels[..., 4], levels[..., 2])
    body = around[:, around.shape[1] // 2]
    # Dark pips that run together dim a half, so its lightest parts stand for it.
    own = body if pale_pips else np.maximum(levels[..., -3].max(axis=1), around[:, -2])
    usual = np.median(own[others], axis=1, keepdims=True)
    brighter = np.log((level + BLACK_LEVEL) / (usual + BLACK_LEVEL))
    white = (level > GLARE.bright) & (brighter > GLARE.brighter)
    white |= (level >= GLARE.white) & (level - usual >= GLARE.whiter)
    if pale_pips:
        # Pips are as white. Glare also lights the tile round them, or an uncounted middle.
        veiled = around[:, -len(around.T) // 3, None] > (usual + 255) / 2
        return np.asarray(white & (veiled | uncounted))
    # A fleck of light beside a dark remnant is a pip that is partly hidden.
    ends = levels[..., [0, -1]]
    darkest, lightest = np.log((ends + BLACK_LEVEL) / (body[:, None, None] + BLACK_LEVEL)).T
    flecked = (darkest < -GLARE.remnant).T & (lightest > GLARE.brighter).T
    return np.asarray(white | (flecked & uncounted & (ends[..., 1] > GLARE.bright)))


def _in_a_veil(places: Colours, touching: Mask, counts: Indices, clear: Mask) -> Mask:
    """On a white set glare is no whiter than the tile. It shows in the pips that it fades."""
    darkest = _whiteness(places).min(axis=(1, 2))
    marked = counts > 0
    if not (marked & clear).any():
        return np.zeros(places.shape[:2], bool)
    usual = np.median(darkest[marked & clear])
    kept = np.where(marked, (255 - darkest) / (256 - usual), 1)
    faintest = np.where(touching, kept, 1).min(axis=1, keepdims=True)
    warm = places[..., :2].min(axis=(2, 3))
    lighter = warm - np.median(warm.max(axis=1)[clear]) >= GLARE.whiter
    veiled: Array = (warm >= GLARE.nearly_white) & (faintest < np.where(lighter, *GLARE.faded))
    return veiled


def _blurred(places: Colours, counts: Indices, clear: Mask) -> Mask:
    """Halves whose pips have far less contrast than those of the clear ones."""
    contrast, marked = np.ptp(places, axis=(1, 2)).max(axis=1), counts > 0
    usual = np.median(contrast[marked & clear]) if (marked & clear).any() else 0
    blurred: Array = marked & (contrast < BLUR.contrast * usual)
    return blurred


def _under_something(
    pyramid: Pyramid, frames: Frames, places: Colours, around: Colours, bodies: Colours, clear: Mask
) -> Mask:
    """Places whose colour runs on over the tile's edge, as no pip does, and is no tile's.

    `bodies` are the colours of each half's neighbours, and those that are `clear` count.
    """

    def foreign(colours: Colours) -> Mask:
        apart = _unlike(colours[:, :, None], bodies[:, None])
        least: Array = apart.min(axis=2, where=clear[:, None], initial=np.inf)
        return (least > THUMBS.other_colour) & np.isfinite(least)

    paths = colours_at(pyramid, frames, _PATHS.reshape(-1, 2))
    rim = foreign(paths).reshape(len(frames), len(_RIM), -1).all(axis=2)
    paths = paths.reshape(*rim.shape, -1, 3)
    outside = colours_at(pyramid, frames, _OUTSIDE)[:, :, None]
    rim &= _unlike(paths, outside).max(axis=2) < THUMBS.same_thing
    middle = places[:, _MIDDLE]
    beside = foreign(around[:, : len(_BETWEEN)]).sum(axis=1) > 1
    # A fingertip that reaches the middle, with a nail of any colour.
    reached = rim.any(axis=1) & beside & (foreign(middle).mean(axis=1) > 0.5)
    return np.asarray(np.insert(rim, _MIDDLE, reached, axis=1))


def _whiteness(colours: Colours) -> Numbers:
    least: Array = np.minimum(np.minimum(colours[..., 0], colours[..., 1]), colours[..., 2])
    return least


def _unlike(first: Colours, second: Colours) -> Numbers:
    """Mostly by hue, as a shadow hides nothing."""
    change = np.log((first + BLACK_LEVEL) / (second + BLACK_LEVEL))
    light = change.mean(axis=-1, keepdims=True)
    apart: Array = np.linalg.norm(change - light, axis=-1) + THUMBS.for_light * np.abs(
        light[..., 0]
    )
    return apart
