"""Glare or a thumb can hide a pip and leave a pattern that exists, of which the reader is sure.

So each of a half's nine places is checked, and the odds are spread over the counts that differ
from the one that was read only where nothing can be seen.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from tranque.arrays import Array, Colours, Indices, Mask, Numbers
from tranque.models.crops import Pyramid, half_sizes
from tranque.models.layout import NOT_A_TILE
from tranque.models.reader import Halves, log_softmax
from tranque.vision.config.detect import BLUR, GLARE, THUMBS
from tranque.vision.detect.appearance import BLACK_LEVEL, colours_at

_GRID = np.array([[x, y] for x in (-1, 0, 1) for y in (-1, 0, 1)])
_MIDDLE = 4  # of the nine places
_MEDIAN = 4  # of a place's nine points, by level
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
    possible = _Faces(pyramid, halves[real]).possible_counts()
    if not possible.any():
        return halves
    classes = halves.classes.copy()
    pips = classes[real, :NOT_A_TILE]
    spread = np.where(possible, np.maximum(pips, pips.max(axis=1)[:, None] - GLARE.cost), pips)
    classes[real, :NOT_A_TILE] = log_softmax(spread) + np.log(halves.real[real, None])
    return replace(halves, classes=classes)


class _Faces:
    """The colours of each half, on its places and round them, to compare with its neighbours'."""

    def __init__(self, pyramid: Pyramid, halves: Halves) -> None:
        self._pyramid, self._frames = pyramid, halves.frames
        pips = halves.classes[:, :NOT_A_TILE]
        self._counts, self._clear = pips.argmax(axis=1), pips.max(axis=1) > np.log(THUMBS.clear)
        typical = self._clear & (self._counts > 0)
        self._typical = typical if typical.any() else np.ones_like(typical)
        colours = colours_at(pyramid, halves.frames, _POINTS)
        places, self._around = np.split(colours, [len(_GRID) ** 2], axis=1)
        self._places = places.reshape(len(halves), len(_GRID), -1, 3)
        self._levels = np.sort(_whiteness(self._places), axis=2)
        self._levels_around = np.sort(_whiteness(self._around), axis=1)
        self._body = self._levels_around[:, self._around.shape[1] // 2]
        self._apart = np.linalg.norm(halves.centres[:, None] - halves.centres, axis=2)
        self._touching = self._apart < GLARE.touching * half_sizes(self._frames)
        # The nearest other halves, and clear ones first.
        last = np.where(np.eye(len(halves)), 2, ~self._clear) * (pyramid.width + pyramid.height)
        wanted = min(GLARE.nearest, max(self._clear.sum() - 1, 1))
        self._others = np.argsort(self._apart + last, axis=1)[:, :wanted]

    def possible_counts(self) -> Mask:
        """For each half, the other counts that it may have."""
        counts, pale_pips = self._counts, self._has_pale_pips()
        more = np.arange(NOT_A_TILE) - counts[:, None]
        white = self._in_glare(pale_pips)
        hidden = white | self._in_a_veil() | self._under_something()
        possible: Array = _CONFUSABLE[hidden @ _BITS, counts] & (more > 0)
        # Among dark pips, a white spot that was counted may be none.
        possible |= _CONFUSABLE[white @ _BITS, counts] & (not pale_pips)
        possible |= self._blurred()[:, None] & (np.abs(more) <= BLUR.miscount)
        return possible

    def _has_pale_pips(self) -> bool:
        level = self._levels[..., _MEDIAN]
        midway = (level.max(axis=1) + level.min(axis=1)) / 2
        return bool(np.median((midway - self._body)[self._typical]) > 0)

    def _in_glare(self, pale_pips: bool) -> Mask:
        """Places that are whiter than the tiles round them."""
        levels, around, body = self._levels, self._levels_around, self._body
        even = (self._counts % 2 == 0) & (self._counts < 10)
        uncounted = np.outer(even, np.arange(len(_GRID)) == _MIDDLE)
        # Most of a place must be white. Half is enough where one pip alone would change the count.
        level = np.where(uncounted, levels[..., _MEDIAN], levels[..., 2])
        # Dark pips that run together dim a half, so its lightest parts stand for it.
        own = body if pale_pips else np.maximum(levels[..., -3].max(axis=1), around[:, -2])
        usual = np.median(own[self._others], axis=1, keepdims=True)
        white = (level > GLARE.bright) & (_lighter(level, usual) > GLARE.brighter)
        plain = usual if pale_pips else np.maximum(usual, self._merely_lit())
        white |= (level >= GLARE.white) & (level - plain >= GLARE.whiter)
        if pale_pips:
            # Pips are as white. Glare also lights the tile round them, or an uncounted middle.
            lit = around[:, -around.shape[1] // 3, None] > (usual + 255) / 2
            return np.asarray(white & (lit | uncounted))
        # A fleck of light beside a dark remnant is a pip that is partly hidden.
        darkest, lightest = levels[..., 0], levels[..., -1]
        remnant = _lighter(body[:, None], darkest) > GLARE.remnant
        fleck = (lightest > GLARE.bright) & (_lighter(lightest, body[:, None]) > GLARE.brighter)
        return np.asarray(white | (remnant & fleck & uncounted))

    def _merely_lit(self) -> Numbers:
        """The level of an evenly lit tile whose pips are as dark as ever. Glare would fade them."""
        pips = np.sort(self._levels[..., _MEDIAN], axis=1)
        palest = pips[np.arange(len(pips)), np.clip(self._counts - 1, 0, len(_GRID) - 1)]
        kept = (256 - palest) / np.median(256 - palest[self._typical])
        low, others = self._levels_around[:, 2], self._touching & ~np.eye(len(pips), dtype=bool)
        level = np.minimum(low, np.where(others, low, 0).max(axis=1))
        level *= (self._counts > 0) & (kept > GLARE.unfaded)
        return np.asarray(np.where(self._touching, level, 0).max(axis=1, keepdims=True))

    def _in_a_veil(self) -> Mask:
        """On a white set glare is no whiter than the tile. It shows in the pips that it fades."""
        contrast = 256 - self._levels[..., 0].min(axis=1)
        kept = np.where(self._counts > 0, contrast / np.median(contrast[self._typical]), 1)
        faintest = np.where(self._touching, kept, 1).min(axis=1, keepdims=True)
        warm = np.minimum(self._places[..., 0], self._places[..., 1]).min(axis=2)
        lighter = warm - np.median(warm.max(axis=1)[self._typical]) >= GLARE.whiter
        faded = faintest < np.where(lighter, *GLARE.faded)
        return np.asarray(faded & (warm >= GLARE.nearly_white))

    def _blurred(self) -> Mask:
        """Halves whose pips have far less contrast than those of the clear ones."""
        channels = np.moveaxis(self._places, -1, 0).reshape(3, len(self._places), -1)
        contrast = np.ptp(channels, axis=2).max(axis=0)
        faint = contrast < BLUR.contrast * np.median(contrast[self._typical])
        return np.asarray(faint & (self._counts > 0))

    def _under_something(self) -> Mask:
        """Places whose colour is no tile's, and runs on over the edge as no pip does."""
        bodies = np.median(self._around[:, len(_BETWEEN) :], axis=1)
        under = np.zeros((len(bodies), len(_GRID)), bool)

        def foreign(colours: Colours, which: Indices) -> Mask:
            others = self._others[which, None]
            apart = _unlike(colours[:, :, None], bodies[others])
            least = np.where(self._clear[others], apart, np.inf).min(axis=2)
            return np.asarray((least > THUMBS.other_colour) & np.isfinite(least))

        # For speed: what comes from outside shows in the margin first.
        margins = colours_at(self._pyramid, self._frames, _PATHS[:, -1])
        edged = np.flatnonzero(foreign(margins, np.arange(len(bodies))).any(axis=1))
        if not len(edged):
            return under
        paths = colours_at(self._pyramid, self._frames[edged], _PATHS.reshape(-1, 2))
        outside = colours_at(self._pyramid, self._frames[edged], _OUTSIDE)[:, :, None]
        rim = foreign(paths, edged).reshape(len(edged), len(_RIM), -1).all(axis=2)
        rim &= _unlike(paths.reshape(*rim.shape, -1, 3), outside).max(axis=2) < THUMBS.same_thing
        # A fingertip that reaches the middle, with a nail of any colour.
        beside = foreign(self._around[edged, : len(_BETWEEN)], edged).sum(axis=1) > 1
        on_it = foreign(self._places[edged, _MIDDLE], edged).mean(axis=1) > 0.5
        under[edged] = np.insert(rim, _MIDDLE, rim.any(axis=1) & beside & on_it, axis=1)
        return under


def _lighter(first: Numbers, second: Numbers) -> Numbers:
    return np.asarray(np.log((first + BLACK_LEVEL) / (second + BLACK_LEVEL)))


def _whiteness(colours: Colours) -> Numbers:
    least: Array = np.minimum(np.minimum(colours[..., 0], colours[..., 1]), colours[..., 2])
    return least


def _unlike(first: Colours, second: Colours) -> Numbers:
    """Mostly by hue, as a shadow hides nothing."""
    change = np.log(first + BLACK_LEVEL) - np.log(second + BLACK_LEVEL)
    # Channel by channel, as sums over so short an axis are slow.
    red, green, blue = np.moveaxis(change, -1, 0)
    light = (red + green + blue) / 3
    hue = np.sqrt((red - light) ** 2 + (green - light) ** 2 + (blue - light) ** 2)
    return np.asarray(hue + THUMBS.for_light * np.abs(light))
