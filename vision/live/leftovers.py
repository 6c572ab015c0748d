"""The tiles shown since the last move, each where it was first laid down."""

from dataclasses import replace

import numpy as np

from tranque.scoring.messages import Doubt
from tranque.scoring.seats import SEATS, Seat
from tranque.scoring.tiles import tile_name
from tranque.vision.live.ownership import Group
from tranque.vision.live.play import Play, clusters
from tranque.vision.live.tracks import Track, gap
from tranque.vision.table.doubts import UNCLEAR_TILE

_SAME_GROUP = 2.3  # tile widths
_SAME_HEAP = 3.5
_BY_THE_CHAIN = 2.8
_SAME_PLACE = 0.7
_LIKELY = 0.5


class Leftovers:
    """A hand may be turned down again, or pushed away, before the next is shown."""

    def __init__(self) -> None:
        self._first_seen: dict[Track, Track] = {}

    def clear(self) -> None:
        self._first_seen = {}

    def note(self, loose: list[Track], play: Play, room: int) -> None:
        """`room` is how many tiles the players can still hold."""
        names = {track.name for track, _ in play.line}
        # What lies on top of the chain is one of its tiles, misread under a finger.
        apart = (
            one
            for one in loose
            if all(gap(one.seen, move.seen) > _SAME_PLACE for move in play.moves)
        )
        for track in apart:
            if (
                track.visible
                and track.seen.confidence > _LIKELY
                and not self._is_a_back(track, play)
            ):
                self._first_seen.setdefault(track, replace(track))
        kept: list[Track] = []
        for track in sorted(
            self._first_seen, key=lambda one: (not one.visible, -one.seen.confidence)
        ):
            doubtful = not track.sure and (track.gone or track.name in names or len(kept) >= room)
            if not (doubtful or track in play.moves or (not track.visible and track.name in names)):
                kept.append(track)
                names.add(track.name)
        self._first_seen = {track: self._first_seen[track] for track in kept}

    def _is_a_back(self, track: Track, play: Play) -> bool:
        """The back of a tile, or the top of a rack, can pass for the double blank."""
        if any(track.pips):
            return False
        taken = any(not any(one.pips) for one in (*play.moves, *self._first_seen))
        turned_down = any(gap(track.seen, one.seen) < _SAME_PLACE for one in self._first_seen)
        return taken or turned_down or track.placed_at < play.moves[-1].placed_at

    @property
    def tracks(self) -> list[Track]:
        return list(self._first_seen)

    def groups(self, play: Play, size: tuple[int, int], bottom: Seat) -> list[Group]:
        chain = [track.seen for track, _ in play.line]
        spots = np.array([tile.centre for tile in chain])
        middle = complex(*(spots.min(axis=0) + spots.max(axis=0)) / 6 + np.array(size) / 3)
        now = {first: track for track, first in self._first_seen.items()}
        return [
            Group(
                tuple(now[first].pips for first in group),
                (complex(*np.mean([first.seen.centre for first in group], axis=0)) - middle)
                * (-1j) ** SEATS.index(bottom),
                min(gap(first.seen, tile) for first in group for tile in chain) < _BY_THE_CHAIN,
            )
            for group in clusters(list(now), _SAME_GROUP, _SAME_HEAP)
        ]

    def unclear(self, play: Play) -> list[Doubt]:
        """Inside the chain its neighbours vouch for a tile. Nothing does for these."""
        unvouched = [*self._first_seen, play.line[0][0], play.line[-1][0]]
        return [
            Doubt(UNCLEAR_TILE(tile=tile_name(track.pips)), track.seen.centre)
            for track in unvouched
            if not track.sure
        ]
