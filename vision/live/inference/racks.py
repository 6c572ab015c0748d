"""What the racks that the camera can read say about whose each tile is. None of it is published."""

from collections.abc import Sequence
from math import log

import numpy as np

from tranque.arrays import Numbers
from tranque.scoring.game.state import TileSet, tile_bit
from tranque.scoring.game.tiles import Tile, flipped, is_double
from tranque.vision.config.tracking import Racking
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.tiles.poses import Posed
from tranque.vision.live.tiles.track import Sight, Stay, Track


class Racks:
    """`hidden` has the seat and track of each tile that was seen in a rack and nowhere else."""

    def __init__(self, posed: Posed, seats: Seats, hand_size: float, config: Racking) -> None:
        self._seats, self._config = seats, config
        lying = {track.name for track in posed.lying if track.solid}
        self.hidden: dict[Tile, tuple[int, Track]] = {}
        for track in sorted(posed.upright, key=lambda one: one.worth):
            if track.name not in lying and (seat := self._seat_of(track.stays)) is not None:
                self.hidden[track.name] = (seat, track)
        self._left = {
            track: seat
            for track in posed.lying
            if track.rack and (seat := self._seat_of([track.rack])) is not None
        }
        known = [*self._left.values(), *(seat for seat, _ in self.hidden.values())]
        unread = np.maximum(hand_size - np.bincount(known, minlength=seats.count), 0)
        self._unread: Numbers = (unread + config.miscounted) / (unread + config.miscounted).mean()

    def _seat_of(self, stays: Sequence[Stay]) -> int | None:
        """A tile in the air is upright too, but only for a moment, or over the middle."""
        for stay in stays:
            by_a_seat = abs(self._seats.place(stay)) > self._seats.config.before_a_seat
            lasted = stay.seen_at - stay.first_seen_at >= self._config.lasts
            if by_a_seat and lasted and stay.worth > stay.config.solid:
                return int(self._seats.by_place(stay).argmax())
        return None

    def seat_of(self, track: Track | None, name: Tile) -> int | None:
        """Whose rack had this tile. One that was played unseen has no `track`."""
        if track:
            return self._left.get(track)
        return self.hidden[name][0] if name in self.hidden else None

    def owners(self, track: Track | None, name: Tile) -> Numbers:
        """How much likelier each seat is than any seat to have been dealt it."""
        seat, wrong = self.seat_of(track, name), self._config.misread
        if seat is None:
            return self._unread
        count = self._seats.count
        ratios: Numbers = count * (1 - wrong) * np.eye(count)[seat] + wrong
        return ratios

    def counts(self, among: TileSet) -> list[int]:
        """How many of these tiles each seat has `hidden`."""
        seats = [seat for name, (seat, _) in self.hidden.items() if among & tile_bit(name)]
        return [seats.count(seat) for seat in range(self._seats.count)]

    def drawn(
        self, tiles: Sequence[Tile], space: Sequence[int], rng: np.random.Generator
    ) -> dict[Tile, int]:
        """A sample of those of these tiles that are truly in a rack, each with its seat."""
        found: dict[Tile, int] = {}
        for name in (one for one in tiles if one in self.hidden):
            seat, track = self.hidden[name]
            read = np.exp(track.odds[name]) + np.exp(track.odds[flipped(name)]) * (
                not is_double(name)
            )
            has_space = list(found.values()).count(seat) < space[seat]
            if has_space and rng.random() < read * (1 - self._config.misread):
                found[name] = seat
        return found

    def if_played_unseen(self, name: Tile) -> float:
        """A gain if it left its rack while others stayed, and a cost if it is still there."""
        if name not in self.hidden:
            return 0
        if self.still_stands(name):
            return log(self._config.phantom)
        seat, track = self.hidden[name]
        racks = [(one.rack, at) for one, at in self._left.items()]
        racks += [(one.stays[-1], at) for at, one in self.hidden.values()]
        others = max(stay.seen_at for stay, at in racks if stay and at == seat)
        last = track.stays[-1]
        gone = min(last.left_at, last.seen_at + self._config.hidden_for) < others
        return self._config.vanished * gone

    def still_stands(self, name: Tile) -> bool:
        return name in self.hidden and self.hidden[name][1].sight is Sight.VISIBLE
