"""One hand, watched from its first tile until the shuffle."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tranque.models.crops import Array
from tranque.scoring.messages import Doubt
from tranque.scoring.position import Position, impossibilities
from tranque.scoring.result import Result
from tranque.scoring.rules import Rules
from tranque.scoring.seats import SEATS, Seat
from tranque.scoring.tiles import HAND_SIZE, tiles_in_play
from tranque.vision.live.events import Event, HandEnded, Outlines
from tranque.vision.live.leftovers import Leftovers
from tranque.vision.live.outcome import Judgement, judge
from tranque.vision.live.passes import paid_passes
from tranque.vision.live.play import Laid, Play, is_legal
from tranque.vision.live.tracks import Track
from tranque.vision.live.turns import histories
from tranque.vision.live.view import View
from tranque.vision.reading import Reading
from tranque.vision.table.seating import BY_THE_CHAIN, SHORTEST_FINISHED_CHAIN

# Shares of the chain's joints.
_IN_VIEW = 0.25
_DISTURBED = 0.2
_SHUFFLED = 0.45

_OVER = 0.8
_BEHIND = 3  # tiles by which a whole reading must beat the chain as it was followed
_WATCHED_STEPS = 2
_HIDDEN_SECONDS = 2.5
_MORE_TO_SHOW_SECONDS = 3.0


class WatchedHand:
    def __init__(
        self, serial: int, line: list[Laid], view: View, rules: Rules, bottom: Seat
    ) -> None:
        self.play = Play(line)
        self.rules, self.bottom = rules, bottom
        self.seen_at = view.time  # when the chain was last in view
        self.cleared = False
        self._serial, self._steps = serial, 0
        self._shuffled = self._concluded = False
        self._hidden_at: float | None = None
        self._moved_at = self._shown_at = view.time
        # Where several tiles were down at first sight, nobody was seen to pass among them.
        self._passes_judged = len(line) if len(line) > 2 else 1
        self._longest = {move.name for move in self.play.moves}
        self._leftovers = Leftovers()
        self._histories: tuple[object, Array, Array] | None = None
        self._judgement: Judgement | None = None
        self._told: Result | None = None
        self._evidence: tuple[Array, Outlines] = (view.picture, {})

    @property
    def lost_from_view(self) -> bool:
        return self._hidden_at is not None

    @property
    def _revealing(self) -> bool:
        """A tile that lay face up before the last move is a touched one, not a reveal."""
        return any(track.placed_at >= self._moved_at for track in self._leftovers.tracks)

    def see(
        self, view: View, reading: Reading, tracks: list[Track], line: list[Laid]
    ) -> Iterator[Event]:
        if self._shuffled:
            return
        holding, broken = self.play.condition()
        if broken > _SHUFFLED and len(self.play.line) > 4 and not self.play.holds(line):
            self._shuffled, self._hidden_at = True, view.time - _HIDDEN_SECONDS
            return
        # Once the shuffle starts, what was shown stands.
        shuffling = (
            broken > 0 and self._revealing and self._is_over(_OVER) and not self.play.is_in(line)
        )
        hidden = self.lost_from_view and len(self.play.line) > 3 and not holding
        if not (self._concluded or shuffling or hidden):
            self._follow_chain(view.time, tracks, line)
            holding, broken = self.play.condition() if self.play.line else (0, 1)
        if holding < _IN_VIEW:
            self._hidden_at = view.time if self._hidden_at is None else self._hidden_at
            self._shuffled = not self.play.line
            return
        self._hidden_at, self.seen_at, self.cleared = None, view.time, False
        if not (self._concluded or shuffling) and broken <= _DISTURBED:
            yield from self._passes(view.time, len(self.play.moves) - 1)
            self._judge(view, reading, tracks, line)

    def wait(self, time: float) -> Iterator[Event]:
        if self._hidden_at is not None and time - self._hidden_at >= _HIDDEN_SECONDS:
            self.cleared = True
            yield from self.conclude(time)
        judgement = self._judgement
        if not (judgement and self._revealing and self._is_over(_OVER)) or self._concluded:
            return
        if judgement.waits and time - self._shown_at < _MORE_TO_SHOW_SECONDS:
            return
        if judgement.result.sure:
            yield from self.conclude(time)
        elif judgement.result != self._told:
            yield self._ended(time, judgement.result, final=False)

    def conclude(self, time: float) -> Iterator[Event]:
        if self._judgement and (self._is_over(0.5) or self._told) and not self._concluded:
            self._concluded = True
            yield from self._passes(time, len(self.play.moves))
            yield self._ended(time, self._judgement.result, final=True)

    def _is_over(self, chance: float) -> bool:
        return self._judgement is not None and self._judgement.over > chance

    def _ended(self, time: float, result: Result, final: bool) -> HandEnded:
        self._told = result
        watched = self._steps >= _WATCHED_STEPS
        return HandEnded(
            time, self._serial, final, result, self._moved_at, watched, *self._evidence
        )

    def _follow_chain(self, time: float, tracks: list[Track], line: list[Laid]) -> None:
        play, before = self.play, list(self.play.moves)
        # Tiles that no story explains may be the chain itself, parted by a push.
        over = self._judgement is not None and self._judgement.explained and self._is_over(_OVER)
        play.mend(line)
        if len(line) >= len(before) + _BEHIND and is_legal(line) and play.shares(line):
            play.adopt(line)
        elif not (over and self._revealing):
            play.drop_what_was_taken_back()
            loose = [one for one in tracks if not one.gone and one not in play.moves]
            if play.line:
                play.grow([one for one in loose if one.seen.confidence > 0.3], misplays=not over)
        if len(play.moves) >= len(self._longest):
            self._longest = {move.name for move in play.moves}
        if play.moves[-1:] != before[-1:]:
            self._steps += len(play.moves) > len(before)
            self._moved_at = self._shown_at = time
            self._judgement, self._evidence = None, (self._evidence[0], {})
            self._leftovers.clear()

    def _passes(self, time: float, until: int) -> Iterator[Event]:
        """The move after a pass confirms it, so each is judged one move late."""
        while self._passes_judged < until:
            yield from paid_passes(
                time, self.play.moves, self._passes_judged, self.rules, self.bottom
            )
            self._passes_judged += 1

    def _judge(self, view: View, reading: Reading, tracks: list[Track], line: list[Laid]) -> None:
        play, rules, leftovers = self.play, self.rules, self._leftovers
        played = self._longest.union(move.name for move in play.moves)
        loose = [track for track in tracks if track not in play.moves]
        # Played tiles that turn up elsewhere are being shuffled, though they seemed taken back.
        strays = [one for one in loose if one.visible and any(one.pips) and one.name in played]
        if len(play.line) < SHORTEST_FINISHED_CHAIN or len(strays) > 1:
            return
        count, room = len(leftovers.tracks), tiles_in_play(rules.set) - len(play.line)
        leftovers.note(loose, play, room)
        if len(leftovers.tracks) != count:
            self._shown_at = view.time
        visible = [track for track in (*play.moves, *leftovers.tracks) if track.visible]
        if len(visible) >= len(self._evidence[1]):
            self._evidence = (
                view.picture,
                {track.name: (track.pips, track.seen.corners) for track in visible},
            )
        chain = Position(chain=play.tiles, last_tile=play.last_tile)
        groups = leftovers.groups(play, reading.size, self.bottom)
        judgement = judge(chain, groups, *self._who_has_what(), rules)
        result = judgement.result
        if len(line) == len(play.line) + 1 and play.is_in(line) and is_legal(line):
            result = replace(result, doubts=(*result.doubts, Doubt(BY_THE_CHAIN)))
        # In a whole double six the other 27 tiles name each one.
        if not (rules.set == 6 and len(leftovers.tracks) == room) or impossibilities(
            result.position, rules
        ):
            result = replace(result, doubts=(*result.doubts, *leftovers.unclear(play)))
        # A line that nobody was seen to lay, amid tiles that cannot be, is part of a shuffle.
        if self._steps < _WATCHED_STEPS and impossibilities(result.position, rules):
            return
        # Nor does a table that was whole gain tiles.
        if not (count == room < len(leftovers.tracks) and self._is_over(_OVER)):
            self._judgement = replace(judgement, result=result)

    def _who_has_what(self) -> tuple[Array, Array]:
        """The histories, with the picture's sides turned into seats."""
        moves, rules = self.play.moves, self.rules
        key = (tuple(moves), rules.set, rules.direction)
        if self._histories is None or self._histories[0] != key:
            self._histories = (key, *histories(moves, HAND_SIZE[rules.set], rules.direction))
        steps = SEATS.index(self.bottom)
        _, left, turns = self._histories
        return np.roll(left, steps, axis=1), np.roll(turns, steps, axis=(1, 2))
