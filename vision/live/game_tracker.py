"""Follow a game through its readings: the chain, the passes and the end of each hand."""

from collections.abc import Iterator
from dataclasses import replace

from tranque.scoring import doubts
from tranque.scoring.chain import bad_joints
from tranque.scoring.messages import Doubt
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Seat
from tranque.scoring.tiles import Tile, tile_name
from tranque.vision.live.events import ChainChanged, Event
from tranque.vision.live.hand import WatchedHand
from tranque.vision.live.play import Laid, is_legal
from tranque.vision.live.tracks import TileTracker, Track
from tranque.vision.live.turns import note_player
from tranque.vision.live.view import Touch, View
from tranque.vision.reading import Reading
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

_LIKELY = 0.7
_FIRST_TILE_WITHIN = 0.33  # of the short side, from the middle
_TOUCH_LASTS_SECONDS = 6
_SHUFFLE_BEGINS = 2  # seconds before the chain is lost from view


class GameTracker:
    """`rules` and `bottom`, the seat at the picture's lower edge, may be changed at any time."""

    def __init__(self, rules: Rules, bottom: Seat = "south") -> None:
        self.rules, self.bottom = rules, bottom
        self.memory = TileTracker()
        self._hand: WatchedHand | None = None
        self._serial = 0
        self._touches: list[Touch] = []
        self._told: tuple[Tile, ...] = ()

    def see(self, view: View, reading: Reading) -> Iterator[Event]:
        tracks = self.memory.update(view, reading)
        self._note_players(view)
        line = [(tracks[link.tile], link.turned) for link in reading.links]
        if self._hand:
            self._hand.rules, self._hand.bottom = self.rules, self.bottom
            yield from self._hand.see(view, reading, self.memory.tracks, line)
        if opening := self._opening(view, tracks, line):
            yield from self.finish(view.time)
            self._serial += 1
            self.memory.keep_only(tracks)
            self._hand = WatchedHand(self._serial, opening, view, self.rules, self.bottom)
            yield from self._hand.see(view, reading, tracks, line)
        yield from self.wait(view.time)

    def wait(self, time: float) -> Iterator[Event]:
        """Nothing has changed up to this time."""
        if self._hand:
            yield from self._hand.wait(time)
        tiles = tuple(self._hand.play.tiles) if self._hand and not self._hand.cleared else ()
        if tiles == ((0, 0),):  # more often a back in the shuffle. The second tile will tell
            tiles = ()
        if tiles != self._told:
            self._told = tiles
            joints = [map(tile_name, tiles[n : n + 2]) for n in bad_joints(tiles)]
            misplays = (doubts.BAD_JOINT(left=left, right=right) for left, right in joints)
            yield ChainChanged(time, tiles, tuple(map(Doubt, misplays)))

    def finish(self, time: float) -> Iterator[Event]:
        """Nothing more of this hand will be seen."""
        if self._hand:
            for event in self._hand.conclude(time):
                yield replace(event, time=time)

    def _note_players(self, view: View) -> None:
        recent = view.time - _TOUCH_LASTS_SECONDS
        self._touches = [touch for touch in self._touches if touch.time > recent] + [*view.touches]
        played = self._hand.play.moves if self._hand and not self._hand.cleared else []
        new = [
            one for one in self.memory.tracks if one.placed_at == view.time and one not in played
        ]
        for track in new:
            note_player(track, self._touches)
        if any(track.seen.confidence > _LIKELY for track in new):
            self._touches = []

    def _opening(self, view: View, tracks: list[Track], line: list[Laid]) -> list[Laid]:
        """A new hand's chain, if these tiles are one. In a shuffle a few match by chance."""
        hand = self._hand
        following = hand is not None and not hand.lost_from_view
        if hand and following:
            # What began the hand may have been no first tile after all.
            stray = len(hand.play.line) < min(len(line), 3)
            if not stray or any(one in hand.play.moves for one, _ in line):
                return []
        since = hand.seen_at if hand and not following else -1.0
        fresh = [one for one in tracks if one.placed_at > since and one.sure]
        laid = {track for track, _ in line}
        # The top of a standing tile can pass for a blank, so those count only in the middle.
        stirred = (one for one in tracks if one.placed_at > since - _SHUFFLE_BEGINS and one.sure)
        others = [
            one for one in stirred if one not in laid and (any(one.pips) or _central(one, view))
        ]
        if len(laid.intersection(fresh)) < 2 or not any(any(one.pips) for one in laid):
            first = [one for one in fresh if _central(one, view)]
            return [(first[0], False)] if len(first) == 1 and not following else []
        if hand and hand.play.holds(line) and len(hand.play.line) > 2:
            return []
        if len(line) >= SHORTEST_FINISHED_CHAIN and (is_legal(line) or not hand):
            return line
        placed = len(line) > 2 or any(_central(one, view) for one in laid)
        return line if placed and len(others) <= len(line) // 3 else []


def _central(track: Track, view: View) -> bool:
    height, width = view.picture.shape[:2]
    away = complex(*track.seen.centre) - complex(width, height) / 2
    return bool(abs(away) < _FIRST_TILE_WITHIN * min(height, width))
