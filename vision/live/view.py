"""A settled look at the table: what travels from the camera's thread to the reader's."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from tranque.models.crops import Array

_FEWEST_CELLS = 100  # on the short side
_CHANGE = 0.075  # of a cell's brightness
_ABOVE_NOISE = 4
_ENOUGH_LIT = 0.25
_DARK = 25.0  # keeps noise in the dark from counting as change


@dataclass(frozen=True)
class Touch:
    """A sign of who is playing. `side` counts seats from the picture's bottom, to the right."""

    time: float
    side: int
    at: complex  # pixels: an arm's fingertips, or a small change such as a gap in a rack
    arm: bool


@dataclass(frozen=True)
class View:
    """`picture` keeps the last still content of whatever is moving now.

    `cells` is a small copy of it at a steady exposure, and `changed` marks the cells that are new.
    """

    time: float
    picture: Array
    cells: Array
    changed: Array
    touches: tuple[Touch, ...] = ()
    upheaval: bool = False

    @property
    def cell_size(self) -> int:
        return int(self.picture.shape[0] // self.cells.shape[0])

    def after(self, skipped: "View") -> "View":
        """This view, standing in for an earlier one as well."""
        if skipped.changed.shape != self.changed.shape:
            return self
        touches = skipped.touches + self.touches
        return replace(self, changed=self.changed | skipped.changed, touches=touches[-200:])


def cells_of(picture: Array) -> Array:
    while min(picture.shape[:2]) >= 2 * _FEWEST_CELLS:
        even = picture[: picture.shape[0] & ~1, : picture.shape[1] & ~1]
        picture = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return picture.astype(np.float32)


def exposed_like(cells: Array, other: Array) -> Array:
    """`other`, as it would look at the exposure and white balance of `cells`."""
    now, then = (one[::7, ::7].reshape(-1, 3).T for one in (cells, other))
    gains = []
    for ratios, lit in zip((now + 1) / (then + 1), np.minimum(now, then) > _DARK, strict=True):
        gains.append(np.median(ratios[lit]) if lit.mean() > _ENOUGH_LIT else 1.0)
    return cv2.transform(other, np.diag(gains))


def differing(cells: Array, other: Array) -> Array:
    change = _largest(cv2.absdiff(cells, other)) / (_largest(cv2.max(cells, other)) + _DARK)
    noise = min(_ABOVE_NOISE * float(np.median(change[::7, ::7])), 2 * _CHANGE)
    mask: Array = change > max(_CHANGE, noise)
    return mask


def _largest(colours: Array) -> Array:
    red, green, blue = cv2.split(colours)
    return cv2.max(cv2.max(red, green), blue)


def grown(mask: Array, cells: int) -> Array:
    wider: Array = cv2.dilate(mask.view(np.uint8), np.ones((2 * cells + 1,) * 2, np.uint8)) > 0
    return wider


def patches(mask: Array) -> tuple[Array, Array]:
    """Each cell's patch, counted from 1; and for each patch its left, top, width, height, area."""
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8))
    return labels, boxes
