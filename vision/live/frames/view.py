"""A settled look at the table: what travels from the camera's thread to the reader's."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from tranque.arrays import Array, Cells, Colours, Frames, Mask, Picture, Points
from tranque.vision.config.live import GATE


@dataclass(frozen=True)
class View:
    """`picture` keeps the last still content of whatever is moving now.

    `cells` is a small copy of it at a steady exposure, and `changed` marks the cells that are new.
    `held` marks those that are moving, and `recent` has the time and cells of the latest frames.
    """

    time: float
    picture: Picture
    cells: Cells
    changed: Mask
    upheaval: bool = False
    held: Mask | None = None
    recent: tuple[tuple[float, Cells], ...] = ()
    astir: bool = False  # nothing would settle, so it shows things in motion
    new_view: bool = False  # the camera has been moved since the view before

    @property
    def cell_size(self) -> int:
        return int(self.picture.shape[0] // self.cells.shape[0])

    def after(self, skipped: "View") -> "View":
        """This view, standing in for an earlier one as well."""
        if skipped.changed.shape != self.changed.shape:
            return replace(self, new_view=True)
        new_view = self.new_view or skipped.new_view
        return replace(self, changed=self.changed | skipped.changed, new_view=new_view)


@dataclass(frozen=True, eq=False)
class TableArea:
    """The table and its playing area, in a picture of this `size`. `width` is a tile's."""

    size: tuple[int, int]
    outline: Points
    playing: Points
    width: float


def cells_of(picture: Picture) -> Cells:
    return halved(picture, GATE.fewest_cells).astype(np.float32)


def halved(picture: Picture, least_side: int) -> Picture:
    """As often as leaves it this many pixels on its short side."""
    while min(picture.shape[:2]) >= 2 * least_side:
        even = picture[: picture.shape[0] & ~1, : picture.shape[1] & ~1]
        picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return picture


def light_of(settled: Cells, cells: Cells) -> Array:
    """The gain that gives each of `cells` the exposure, colour and shade of `settled`."""
    then, now = settled[2::5, 2::5], cells[2::5, 2::5]
    ratios = (then + 2) / (now + 2)
    lit = _largest(np.minimum(now, then)) > GATE.dark / 2
    enough = np.count_nonzero(lit) > GATE.enough_lit * lit.size
    overall = _middle(ratios[lit]) if enough else np.ones(3, np.float32)
    # A median over several tiles' widths follows a shadow, and passes over a tile or an arm.
    steps = cv2.convertScaleAbs(ratios @ (1 / overall), alpha=100 / 3)
    shade = (cv2.medianBlur(steps, 7) / np.float32(100)).clip(GATE.most_shade, 1 / GATE.most_shade)
    gain: Array = shade[..., None] * overall
    return cv2.resize(gain, cells.shape[1::-1])


def _middle(values: Array) -> Array:
    """The median along the first axis, in a fraction of np.median's time."""
    middle: Array = np.partition(values, len(values) // 2, axis=0)[len(values) // 2]
    return middle


def differing(cells: Cells, other: Cells, dark: float, allowed: Array | float = 0) -> Mask:
    change = _largest(cv2.absdiff(cells, other)) - allowed
    change /= _largest(cv2.max(cells, other)) + dark
    noise = min(GATE.above_noise * float(_middle(change[::7, ::7].ravel())), 2 * GATE.change)
    mask: Array = change > max(GATE.change, noise)
    return mask


def moving_since(previous: Cells, cells: Cells, dark: float) -> Mask:
    """As `differing`, but for an edge that trembles within its cell, and for grain in the dark."""
    grey = cv2.cvtColor(cells, cv2.COLOR_RGB2GRAY)
    edges = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3)))
    return differing(cells, previous, GATE.moving_in_the_dark * dark, GATE.tremble * edges)


def _largest(colours: Colours) -> Array:
    largest: Array = np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2])
    return largest


def grown(mask: Mask, cells: int) -> Mask:
    wider: Array = cv2.dilate(mask.view(np.uint8), np.ones((2 * cells + 1,) * 2, np.uint8)) > 0
    return wider


def footprint(view: View, frames: Frames, reach: float = 1) -> Mask:
    """The cells under these halves, each made `reach` times as wide."""
    mask = np.zeros(view.changed.shape, np.uint8)
    square = np.array([[-1, 1, 1, -1], [-1, -1, 1, 1], [2 / reach] * 4]) * reach / 2
    for corners in (frames @ square).transpose(0, 2, 1) / view.cell_size - 0.5:
        cv2.fillConvexPoly(mask, np.rint(corners * 8).astype(np.int32), (1,), shift=3)
    return mask.view(bool)


def under(mask: Array, view: View, points: Points) -> Array:
    """The mask's value at each of these pixels."""
    rows = (points[..., 1] // view.cell_size).astype(int).clip(0, mask.shape[0] - 1)
    columns = (points[..., 0] // view.cell_size).astype(int).clip(0, mask.shape[1] - 1)
    values: Array = mask[rows, columns]
    return values


def patches(mask: Mask) -> tuple[Array, int]:
    """Each cell's patch, counted from 1; and the number of labels, with the 0 of the rest."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8))
    return labels, count


def boxes_round(mask: Mask) -> Array:
    """The left, top, width and height of each patch that is not inside another."""
    rims, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.array([cv2.boundingRect(rim) for rim in rims], int).reshape(-1, 4)


def inside(polygon: Points, shape: tuple[int, ...]) -> Mask:
    mask = np.zeros(shape, np.uint8)
    cv2.fillPoly(mask, [polygon.clip(-1e4, 1e4).round().astype(np.int32)], (1,))
    return mask.view(bool)
