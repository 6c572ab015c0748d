"""The table under a chain: its plane, its centre, and the part of the picture that it takes up."""

from cmath import phase, rect
from collections.abc import Sequence
from functools import cached_property
from math import atanh, exp

import numpy as np

from tranque.arrays import Array, Frames, Points
from tranque.models.crops import half_sizes
from tranque.vision.config.tracking import Locating
from tranque.vision.live.frames.view import TableArea
from tranque.vision.table.plane import Framed, Plane

_ROUND = np.exp(2j * np.pi * np.arange(24) / 24)


class TableEstimate:
    """Places are x + iy, in tile widths from the centre. `chain` is where its tiles lie now."""

    def __init__(
        self, chain: Sequence[Framed], opening: Framed, size: tuple[int, int], config: Locating
    ) -> None:
        self.size, self._config = size, config
        self._plane, self._centre = Plane(chain, size), 0j
        self._pixels = np.array([_centre(tile) for tile in chain])
        self._width = float(np.median(half_sizes(np.concatenate([tile.frames for tile in chain]))))
        laid = self.places(self._pixels)
        middle = complex(laid.real.min() + laid.real.max(), laid.imag.min() + laid.imag.max()) / 2
        middle += config.trust_in_the_opening * (self.place(opening) - middle)
        # A camera is often aimed at the table. One that points far from the chain is not.
        to_the_aim = complex(self.places(np.array(size) / 2)) - middle
        trust = config.trust_in_the_aim * exp(-((abs(to_the_aim) / config.aim_within) ** 4))
        self._centre = middle + trust * to_the_aim

    @property
    def tilt(self) -> float:
        return self._plane.tilt

    @cached_property
    def away(self) -> complex:
        """The heading from the camera. Raised things seem to lie that way, and tiles to shrink."""
        middle, step = self._pixels.mean(axis=0), 4 * self._width
        right, down = self.places(middle + np.eye(2)) - self.places(middle)
        flattened = np.array([[right.real, down.real], [right.imag, down.imag]])
        on_the_table, _, in_the_picture = np.linalg.svd(flattened)
        way = in_the_picture[0] * step
        behind, here, ahead = self.places(middle + np.outer([-1, 0, 1], way))
        further = np.log(abs(ahead - here) / abs(here - behind))
        upright = -self._config.right_way_up * way[1] / step
        return complex(*on_the_table[:, 0]) * (1 if further + upright > 0 else -1)

    def places(self, pixels: Points) -> Array:
        places: Array = self._plane(pixels) @ [1, 1j] - self._centre
        return places

    def place(self, tile: Framed) -> complex:
        return complex(self.places(_centre(tile)))

    def has_on_it(self, tile: Framed) -> bool:
        return abs(self.place(tile)) < self._config.reach

    def shape(self, frames: Frames) -> tuple[complex, float]:
        """The tile's `stretch` on the table's plane, and the log of its size. Lying, both are 0."""
        centre, axes = frames[:, :, 2].mean(axis=0), frames[:, :, :2].mean(axis=0).T / 2
        ends = self.places(np.concatenate([centre + axes, centre - axes]))
        sides = ends[:2] - ends[2:]
        flat = np.array([sides.real, sides.imag])
        return stretch(flat), float(np.log(max(abs(np.linalg.det(flat)), 1e-6)) / 2)

    @cached_property
    def area(self) -> TableArea:
        outline, playing = (
            self.pixels(one * _ROUND) for one in (self._config.reach, self._config.playing)
        )
        return TableArea(self.size, outline, playing, self._width)

    def pixels(self, places: Array) -> Points:
        flat = places + self._centre
        return self._plane.pixels(np.array([flat.real, flat.imag]).T)

    def chairs(self, south: Points) -> Points:
        """A pixel before each chair, in the order of `SEATS`, from this one before south's."""
        return self.pixels(self.places(south) * (-1j) ** np.arange(4))


def _centre(tile: Framed) -> Points:
    return np.asarray(tile.frames[:, :, 2].mean(axis=0))


def stretch(axes: Array) -> complex:
    """How a square with these two sides, as columns, is distorted.

    Its size is the log of the longest over the shortest diameter, and its angle is twice the
    longest one's. So it is positive for what is flattened from above, and negative from the side.
    """
    (a, b), (c, d) = axes.tolist()
    wide, high, skew = a * a + b * b, c * c + d * d, a * c + b * d
    uneven = complex(wide - high, 2 * skew) / (wide + high)
    return rect(atanh(min(abs(uneven), 0.999)), phase(uneven))
