"""Where the players sit on the table's plane, and which of them a place or an arm points to."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from tranque.arrays import Array, LogOdds, Numbers, Points
from tranque.scoring.messages import Point
from tranque.scoring.seats import SEATS, Seat
from tranque.vision.config.live import SEATING
from tranque.vision.live.tiles.arrivals import HEADINGS
from tranque.vision.live.tiles.track import Stay
from tranque.vision.table.plane import Plane


class Seats:
    """`south` is a point before that chair, in shares of the picture. Arrays follow `SEATS`."""

    def __init__(
        self, chain: Sequence[Stay], size: tuple[int, int], south: Point | None, bottom: Seat
    ) -> None:
        self._plane = Plane(chain, size)
        laid = self._flat(np.array([stay.centre for stay in chain]))
        middle = complex(laid.real.min() + laid.real.max(), laid.imag.min() + laid.imag.max()) / 2
        aimed_at = self._flat(np.array(size) / 2)
        self._centre = middle + SEATING.trust_in_the_aim * (aimed_at - middle)
        if south:
            towards = complex(self._flat(np.multiply(south, size)) - self._centre)
        else:
            towards = 1j * 1j ** SEATS.index(bottom)
        self._ways = np.exp(1j * np.angle(towards)) * (-1j) ** np.arange(len(SEATS))
        # Arms are above the table, so a tilted camera sees them further up the picture.
        lift = -1j * SEATING.shoulder_height * np.tan(self._plane.tilt)
        self._shoulders = self._centre + SEATING.to_a_shoulder * self._ways + lift
        # Each stay is measured once, so that a trembling frame does not start a search anew.
        self.place, self.by_arm = cache(self._place), cache(self._by_arm)
        self.misfit = cache(lambda stay: self._plane.misfit(stay.frames))

    def _flat(self, pixels: Points) -> Array:
        places: Array = self._plane(pixels) @ [1, 1j]
        return places

    def from_above(self, pixels: Points) -> Array:
        """As x + iy in tile widths from the table's centre, with south at +y and east at +x."""
        places: Array = (self._flat(pixels) - self._centre) * 1j / self._ways[0]
        return places

    def _place(self, stay: Stay) -> complex:
        """From the table's centre."""
        return complex(self._flat(stay.centre) - self._centre)

    def by_place(self, stay: Stay) -> Numbers:
        """How much likelier each seat is than any seat to have left a tile there."""
        towards = (self.place(stay) * self._ways.conj()).real
        return _ratios(SEATING.for_each_width * towards, SEATING.any_place)

    def _by_arm(self, stay: Stay) -> Numbers:
        """How much likelier each seat is than any seat to have put it there."""
        if stay.arrival.arm is None:
            return np.ones(len(SEATS))
        at = self._flat(stay.centre)
        rays = self._flat(stay.centre + np.array([HEADINGS.real, HEADINGS.imag]).T) - at
        off = np.abs(np.angle(rays / (self._shoulders - at)[:, None]))
        beyond = np.maximum(off - SEATING.either_arm, 0) / SEATING.arm_spread
        reach = (np.array(stay.arrival.arm) * np.exp(-(beyond**2) / 2)).max(axis=1)
        return _ratios(SEATING.for_a_whole_arm * reach, SEATING.any_arm)


def _ratios(logs: LogOdds, floor: float) -> Numbers:
    chances = np.exp(logs - logs.max())
    ratios: Array = len(logs) * (1 - floor) * chances / chances.sum() + floor
    return ratios
