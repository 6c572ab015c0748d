"""Tell the tiles that lie on the table from those that stand, sit in a rack or are held up."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from tranque.vision.config.tracking import Posing
from tranque.vision.live.tiles.table import TableEstimate, stretch
from tranque.vision.live.tiles.track import Stay, Track


class Posed(NamedTuple):
    """`lying` have only their lying stays. `upright` have never been seen to lie."""

    lying: list[Track]
    upright: list[Track]


def stands(stay: Stay, table: TableEstimate | None, config: Posing) -> bool:
    """With no table to compare it with, the camera is taken to be the right way up."""
    if not table:
        return stretch(stay.frames[:, :, :2].mean(axis=0)).real < -config.from_the_side
    skew, size = table.shape(stay.frames)
    return abs(skew) > config.off_the_plane or abs(size) > config.other_size


class Poses:
    """The poses on one table. Its hand's first tile came after `opened_at`."""

    def __init__(
        self, table: TableEstimate | None, config: Posing, opened_at: float = -inf
    ) -> None:
        self._table, self._config, self._opened_at = table, config, opened_at
        self._known: dict[Stay, tuple[object, bool]] = {}
        self._racked: list[tuple[complex, complex]] = []  # each one's place and stretch

    def of(self, tracks: Sequence[Track], played: set[Stay]) -> Posed:
        """The `played` stays are known to lie. What is off the table is no tile."""
        if table := self._table:
            on_it = (
                one for one in tracks if any(s in played or table.has_on_it(s) for s in one.stays)
            )
            tracks = list(on_it)
        stays = sorted((one for track in tracks for one in track.stays), key=_arrival)
        upright = {stay for stay in stays if stay not in played and self._is_upright(stay)}
        posed = Posed([], [])
        for track in tracks:
            lying = [stay for stay in track.stays if stay not in upright]
            if len(lying) == len(track.stays):
                posed.lying.append(track)
            elif lying:
                rack = track.stays[0] if track.stays[0] in upright else None
                posed.lying.append(Track(lying, track.odds, track.turned, rack))
            else:
                posed.upright.append(track)
        return posed

    def _is_upright(self, stay: Stay) -> bool:
        look, upright = self._known.get(stay, (None, False))
        if look is not stay.latest:
            upright = self._is_racked(stay) or stands(stay, self._table, self._config)
            self._known[stay] = (stay.latest, upright)
        return upright

    def _is_racked(self, stay: Stay) -> bool:
        """A rack that faces the camera squarely looks as if it lay. But it was there first."""
        table, config = self._table, self._config
        if not table or abs(place := table.place(stay)) < config.by_a_seat:
            return False
        skew, _ = table.shape(stay.frames)
        if stay.arrival.time <= self._opened_at:
            self._racked += [(place, skew)] * (stay.worth > 0)
            return True
        return any(
            abs(place - other) < config.same_rack and abs(skew - shape) + config.nearer < abs(skew)
            for other, shape in self._racked
        )


def _arrival(stay: Stay) -> float:
    return stay.arrival.time
