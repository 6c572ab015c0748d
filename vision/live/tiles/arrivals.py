"""Look back through the latest frames for when a tile came, and for the arm that brought it."""

import numpy as np

from tranque.arrays import Array, Colours, Mask, Numbers
from tranque.vision.config.live import ARRIVING, GATE
from tranque.vision.live.frames.view import View
from tranque.vision.live.tiles.observations import DIRECTIONS, Arrival
from tranque.vision.reading import SeenTile

Patch = tuple[Array, Array]  # the rows and columns of some cells

HEADINGS = np.exp(2j * np.pi * np.arange(DIRECTIONS) / DIRECTIONS)


def unlikeness(colours: Colours, others: Colours) -> Numbers:
    """The mean difference between two patches, in grey levels."""
    mean: Array = np.abs(colours - others).max(axis=-1).mean(axis=-1)
    return mean


def cloth_of(view: View) -> Colours:
    height, width = view.changed.shape
    middle = view.cells[height // 4 : -height // 4 : 3, width // 3 : -width // 3 : 3]
    colour: Array = np.median(middle, axis=(0, 1))
    return colour


def look_back(view: View, tile: SeenTile, patch: Patch) -> tuple[Arrival, Array | None]:
    """The tile's arrival, and what its patch looked like before, if that was seen."""
    times = np.array([time for time, _ in view.recent])
    past = np.array([cells[patch] for _, cells in view.recent], np.float32)
    unlike = unlikeness(past, view.cells[patch])
    contrast = np.median(unlike[: ARRIVING.oldest_frames])
    there = unlike < ARRIVING.alike * contrast
    # A tile that is nearly the cloth's colour changes its patch very little.
    least = min(ARRIVING.least_contrast, unlikeness(view.cells[patch], cloth_of(view)) / 2)
    if contrast <= least or len(times) < 2:
        return Arrival(None, round(float(times[0]), 2)), None
    bare = np.median(past[~there][: 2 * ARRIVING.oldest_frames], axis=0)
    empty = (unlikeness(past, bare) < ARRIVING.alike * contrast) & ~there
    # An arm can look like the tile, or like the table. So all frames vote on when it came.
    votes = np.cumsum(empty.astype(int) - there)[:-1] + there[1:] / 2
    first = 1 + int(np.argmax(np.where(there[1:], votes, -len(times)))) if there.any() else -1
    since, time = times[:first][empty[:first]].max(initial=times[0]), times[first]
    if view.time - time > ARRIVING.longest_unread:
        return Arrival(None, round(view.time, 2)), None
    start = max(since - ARRIVING.around, time - ARRIVING.longest_reach)
    arm = _arm(view, tile, (times >= start) & (times <= time + ARRIVING.around))
    return Arrival(round(float(since), 2), round(float(time), 2), arm), bare


def _arm(view: View, tile: SeenTile, during: Mask) -> tuple[float, ...]:
    """In each direction, the most of a ray from the tile that any one frame shows covered."""
    steps = np.linspace(*ARRIVING.ray, 16) * tile.width
    points = (complex(*tile.centre) + HEADINGS[:, None] * steps) / view.cell_size
    height, width = view.changed.shape
    inside = (points.real >= 0) & (points.real < width)
    inside &= (points.imag >= 0) & (points.imag < height)
    at = points.imag.clip(0, height - 1).astype(int), points.real.clip(0, width - 1).astype(int)
    rays = np.array([cells[at] for _, cells in view.recent], np.float32)

    def differs(other: Colours) -> Mask:
        change = np.abs(rays[during] - other).max(axis=-1)
        brightness = np.maximum(rays[during], other).max(axis=-1) + GATE.dark
        mask: Array = change > ARRIVING.arm_change * brightness
        return mask

    # A tile that was laid a moment ago differs from the median too, but it is still there.
    usual = differs(np.median(rays, axis=0))
    moving = usual & (differs(rays[-1]) | differs(view.cells[at]))
    filled = (moving & inside).sum(axis=2) / np.maximum(inside.sum(axis=1), len(steps) / 2)
    return tuple(np.round(filled.max(axis=0), 2).tolist())
