"""Where the players sit on the table's plane, and which of them a place or an arm points to."""

from functools import cache

import numpy as np

from tranque.arrays import Array, LogOdds, Numbers, Points
from tranque.scoring.game.seats import SEATS, Seat
from tranque.scoring.messages import Point
from tranque.vision.config.tracking import Seating
from tranque.vision.live.tiles.arrivals import HEADINGS
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.live.tiles.track import Stay


class Seats:
    """`south` is a point before that chair, in shares of the picture.

    Arrays follow the `chairs` that are taken.
    """

    def __init__(
        self,
        table: TableEstimate,
        south: Point | None,
        bottom: Seat,
        config: Seating,
        chairs: tuple[Seat, ...] = SEATS,
    ) -> None:
        self._table, self.config, self.count = table, config, len(chairs)
        if south:
            towards = complex(table.places(np.multiply(south, table.size)))
        else:
            towards = 1j * 1j ** SEATS.index(bottom)
        ways = np.exp(1j * np.angle(towards)) * (-1j) ** np.arange(len(SEATS))
        self._south, self._ways = ways[0], ways[[SEATS.index(one) for one in chairs]]
        # Arms are above the table, so a tilted camera sees them further away.
        lift = table.away * self.config.shoulder_height * np.tan(table.tilt)
        self._shoulders = self.config.to_a_shoulder * self._ways + lift
        # Each stay is measured once, so that a trembling frame does not start a search anew.
        self.place, self.by_arm = cache(table.place), cache(self._by_arm)
        self.places = table.places

    def from_above(self, pixels: Points) -> Array:
        """As x + iy in tile widths from the table's centre, with south at +y and east at +x."""
        places: Array = self._table.places(pixels) * 1j / self._south
        return places

    def off_a_chair(self, place: complex) -> float:
        """The angle to the nearest player, from the table's centre."""
        return float(np.abs(np.angle(place / self._ways)).min())

    def by_place(self, stay: Stay) -> Numbers:
        """How much likelier each seat is than any seat to have left a tile there."""
        towards = (self.place(stay) * self._ways.conj()).real
        return _ratios(self.config.for_each_width * towards, self.config.any_place)

    def _by_arm(self, stay: Stay) -> Numbers:
        """How much likelier each seat is than any seat to have put it there."""
        if stay.arrival.arm is None:
            return np.ones(self.count)
        at = self.place(stay)
        rays = self._table.places(stay.centre + np.array([HEADINGS.real, HEADINGS.imag]).T) - at
        off = np.abs(np.angle(rays / (self._shoulders - at)[:, None]))
        beyond = np.maximum(off - self.config.either_arm, 0) / self.config.arm_spread
        reach = (np.array(stay.arrival.arm) * np.exp(-(beyond**2) / 2)).max(axis=1)
        return _ratios(self.config.for_a_whole_arm * reach, self.config.any_arm)


def _ratios(logs: LogOdds, floor: float) -> Numbers:
    chances = np.exp(logs - logs.max())
    ratios: Array = len(logs) * (1 - floor) * chances / chances.sum() + floor
    return ratios
