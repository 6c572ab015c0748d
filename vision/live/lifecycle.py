"""One hand, from the end of the last one's shuffle to its own."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import lru_cache
from itertools import pairwise
from math import exp, inf
from operator import attrgetter

import numpy as np

from tranque.scoring.chain import ends_of
from tranque.scoring.game import legal_plays
from tranque.scoring.messages import Point
from tranque.scoring.names import Names
from tranque.scoring.review import prescribes_the_lie
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Seat
from tranque.scoring.tiles import HAND_SIZE, Tile, canonical, flipped, full_set
from tranque.vision.config.live import JOINING, PHASES, PLAYING, SEARCH, SHOWING
from tranque.vision.live.events import Passed
from tranque.vision.live.hand_file import MOST_OBSERVATIONS
from tranque.vision.live.inference.endings import Followed, weigh
from tranque.vision.live.inference.histories import clues_of, histories
from tranque.vision.live.inference.outcome import Outcome, decide
from tranque.vision.live.inference.passes import Chances, paid_passes
from tranque.vision.live.inference.record import with_the_lie
from tranque.vision.live.inference.seats import Seats
from tranque.vision.live.tiles.join import joint_gains
from tranque.vision.live.tiles.lines import Laid, Line, find_lines
from tranque.vision.live.tiles.observations import Observation
from tranque.vision.live.tiles.track import Sight, TileTracker, Track
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN


class Phase(Enum):
    DEALING = "dealing"  # up to a few tiles, which may only have turned up by chance
    PLAYING = "playing"
    SHOWING = "showing"
    SHUFFLING = "shuffling"  # or the chain is out of sight, and may come back


@dataclass(frozen=True)
class Table:
    """How this table plays, and who sits where. `south` is as in `Seats`."""

    rules: Rules
    bottom: Seat = "south"
    south: Point | None = None
    names: Names = field(default_factory=dict)


class HandEstimate:
    """`line` and `outcome` stand as they were when the chain was last in one piece."""

    def __init__(self, table: Table, shuffled_at: float = -inf) -> None:
        self.table, self.phase = table, Phase.DEALING
        self._soonest_end = shuffled_at + PHASES.shortest_hand
        self.tiles = TileTracker(table.rules.set)
        self.log: deque[Observation] = deque(maxlen=MOST_OBSERVATIONS)
        self.line: Line = ()
        self.outcome: Outcome | None = None
        self.tracks: list[Track] = []
        self.branches: list[Tile] = []
        self.may_be_shown = self.concluded = False
        self.changed_at = -inf  # when a tile was last played or shown
        self.disturbed_at = inf
        self._lines: list[Line] = []
        self._followed_at = -inf
        self._gist: list[object] = []
        self._size, self._passes_judged = (1, 1), 1
        self._passes_in_doubt: list[int] = []
        self._histories = lru_cache(2 * SEARCH.most_lines + 4)(histories)
        self._seats_of = lru_cache(1)(Seats)

    @property
    def moved_at(self) -> float:
        return max((one.stay.arrival.time for one in self.line if one.stay), default=-inf)

    @property
    def watched(self) -> bool:
        """False if it was over when the camera first saw it."""
        times = {
            one.stay.arrival.time
            for one in self.line
            if one.stay and one.stay.arrival.since is not None
        }
        return len(times) >= PHASES.watched_moves

    def see(self, seen: Observation) -> None:
        self.log.append(seen)
        self.tiles.update(seen)
        if self.phase is Phase.DEALING:
            stays, since = self.tiles.stays.values(), seen.time - PHASES.tossed_for
            self.tiles.keep_only(
                one for one in stays if self._in_the_deal(one.sight, one.seen_at > since)
            )
        tracks, self._size = self.tiles.tracks(), seen.size
        if self.phase is not Phase.DEALING and not self._in_one_piece(tracks, seen.time):
            return
        gist = [track.gist for track in tracks if track.worth > SHOWING.faintest]
        if not self.concluded and (gist != self._gist or self.phase is Phase.DEALING):
            self._gist = gist
            self._follow(tracks, seen.time)

    def _in_the_deal(self, sight: Sight, recent: bool) -> bool:
        return recent or sight is Sight.VISIBLE or (sight is Sight.COVERED and bool(self.line))

    def _in_one_piece(self, tracks: list[Track], time: float) -> bool:
        holding, broken = condition(self.line, tracks, self._followed_at)
        showing = self.phase is Phase.SHOWING or (self.outcome and self.outcome.shown)
        allowed = max(PHASES.broken_joints, 0 if showing else PHASES.broken_share * len(self.line))
        lost = holding < PHASES.holding_share * (len(self.line) - 1)
        if lost:
            self.disturbed_at = self.disturbed_at if self.phase is Phase.SHUFFLING else time
            self.phase = Phase.SHUFFLING
        elif broken > allowed:
            self.disturbed_at = min(self.disturbed_at, time)
            self.phase = Phase.SHOWING if showing else Phase.PLAYING
            # A chain that stays partly broken in mid-hand was laid out anew.
            return not showing and time - self.disturbed_at > PHASES.lost_for
        else:
            self.disturbed_at, self.phase = inf, Phase.SHOWING if showing else Phase.PLAYING
        return not lost

    def _follow(self, tracks: list[Track], time: float) -> None:
        before = (len(self.line), self.outcome and set(self.outcome.shown.values()))
        self.tracks, self._lines = tracks, find_lines(tracks)
        self._followed_at = time if self.disturbed_at == inf else self._followed_at
        if self.phase is Phase.DEALING:
            self._lines = [line for line in self._lines if self._opens(line)]
        self.line = _as_before(self._lines[0], self.line) if self._lines else ()
        self.phase = Phase.PLAYING if len(self.line) >= PHASES.surely_a_hand else Phase.DEALING
        laid, moved_at = {one.track for one in self.line}, self.moved_at
        fresh = [one for one in tracks if one.solid and one.stays[-1].arrival.time >= moved_at]
        if (self.outcome and not self._rests_on_the_turns) or not laid.issuperset(fresh):
            self.judge()
        else:
            self.outcome = self._sure_domino()
        self.may_be_shown = bool(self.outcome or len(set(fresh) - laid) > 1)
        self.branches = _branches(self.line, tracks)
        if before != (len(self.line), self.outcome and set(self.outcome.shown.values())):
            self.changed_at = time

    def _opens(self, line: Line) -> bool:
        """Whether a line starts a hand. In a shuffle a few tiles match by chance."""
        laid = [one.track for one in line if one.track]
        if not any(track.sight is Sight.VISIBLE and track.solid for track in laid):
            return False
        if len(line) >= SHORTEST_FINISHED_CHAIN:
            return sum(one.joint > JOINING.holds for one in line) > PHASES.well_joined * len(line)
        if any(track.sight is Sight.GONE for track in laid) or not any(
            any(one.pips) for one in line
        ):
            return False
        centre, width = np.array(self._size) / 2, laid[0].stays[-1].width
        off_centre = min(np.linalg.norm(track.stays[-1].centre - centre) for track in laid)
        others = sum(
            np.linalg.norm(one.stays[-1].centre - laid[0].stays[-1].centre) < PHASES.crowded * width
            for one in self.tracks
            if one.solid and one.sight is Sight.VISIBLE and one not in laid
        )
        central = len(line) > 2 or off_centre < PHASES.central * min(self._size)
        return bool(central and others <= len(line) // 3)

    def take_over_from(self, earlier: "HandEstimate") -> None:
        self.concluded, self._passes_judged = earlier.concluded, earlier._passes_judged
        self._passes_in_doubt = earlier._passes_in_doubt
        lost, self._soonest_end = earlier.disturbed_at, earlier._soonest_end
        before = [one for one in earlier.log if one.time < lost]
        self.log = deque([*before, *self.log], MOST_OBSERVATIONS)
        kept = {spot: one for spot, one in earlier.tiles.stays.items() if one.arrival.time < lost}
        for spot, stay in self.tiles.stays.items():
            stay.arrival = kept.get(spot, stay).arrival
        self.tiles.stays = kept | self.tiles.stays
        if not self.concluded:
            self._follow(self.tiles.tracks(), self.changed_at)

    @property
    def _rests_on_the_turns(self) -> bool:
        return bool(self.outcome and self.outcome.needs_no_reveal and not self.outcome.shown)

    def _sure_domino(self) -> Outcome | None:
        """For one point nobody shows a tile, so the turns must say that a player is out."""
        rules = self.table.rules
        if rules.worth != "one" or len(self.line) < HAND_SIZE[rules.set]:
            return None
        found = self._followed(self.line, self.seats()).histories
        whole = (one for one in found if one.stop - one.start == len(self.line))
        likeliest = max(whole, key=attrgetter("weight"), default=None)
        outcome = self._weighed() if likeliest and likeliest.state.out else None
        sure = outcome and outcome.result.sure and len(outcome.line) == len(self.line)
        return outcome if sure else None

    @property
    def is_decided(self) -> bool:
        """Whether the outcome may be told before the shuffle."""
        if self.phase is Phase.PLAYING and self.outcome and self.disturbed_at == inf:
            return self._rests_on_the_turns and self.outcome.result.sure
        return self.phase is Phase.SHOWING

    def judge_at_the_end(self) -> None:
        """The shuffle itself says that the hand is over, which a reveal would have said sooner."""
        known = self.outcome
        if not known or (known.needs_no_reveal and known.over > 0.5 and not known.result.sure):
            self.judge()

    def judge(self) -> None:
        # Raking the tiles in can spoil what was seen. Only a later move undoes an ending.
        before, self.outcome = self.outcome, None
        if before and before.shown and len(self.line) <= len(before.line):
            self.outcome = before.in_doubt()
        outcome = self._weighed()
        if outcome and outcome.over > 0.5:
            self.outcome, self.line = outcome, _as_before(outcome.line, self.line)
            self.phase = (
                Phase.SHOWING if self.phase is Phase.PLAYING and outcome.shown else self.phase
            )

    def _weighed(self) -> Outcome | None:
        if len(self.line) < SHORTEST_FINISHED_CHAIN - 1:
            return None
        if self.log[-1].time < self._soonest_end and not self.log[-1].still:
            return None
        seats, table = self.seats(), self.table
        lines = [*self._lines, *_with_an_unseen_end(self._lines[0], self.tracks, table.rules)]
        followed = [self._followed(line, seats) for line in lines]
        abandoned = PLAYING.abandoned * (self.phase is Phase.SHUFFLING)
        endings = weigh(followed, self.tracks, seats, table.rules, abandoned)
        outcome = decide(*endings, table.rules, table.names)
        if outcome and prescribes_the_lie(table.rules):
            return replace(outcome, moves=with_the_lie(outcome.moves, outcome.line, seats))
        return outcome

    def passes(self, time: float) -> Iterator[Passed]:
        """The move after a pass confirms it, so each is judged one move late.

        One that is not sure waits for the hand's end, when the tiles left show who played what.
        """
        rules, until = self.table.rules, len(self.line) - (not self.concluded)
        counts = [n for n in range(self._passes_judged, until) if rules.all_pass or n == 1]
        if not (counts and (rules.all_pass or rules.pays_an_opening_pass)):
            return
        self._passes_judged, chances = until, self.chances()
        for count in counts:
            passes = list(paid_passes(time, chances, count, rules))
            if all(one.sure for one in passes):
                yield from passes
            else:
                self._passes_in_doubt.append(count)

    def passes_in_doubt(self, time: float) -> Iterator[Passed]:
        counts, self._passes_in_doubt = self._passes_in_doubt, []
        for count in counts if self.line else ():
            yield from paid_passes(time, self.chances(), count, self.table.rules)

    def chances(self) -> Chances:
        """The rival records of the hand so far. It needs a `line`."""
        if self.concluded and self.outcome:
            return self.outcome.histories
        found = self._followed(self.line, self.seats()).histories
        longest = max(one.stop - one.start for one in found)
        whole = [one for one in found if one.stop - one.start == longest]
        best = max(one.weight for one in whole)
        return [(exp(one.weight - best), one.moves) for one in whole]

    def seats(self) -> Seats:
        stays = frozenset(one.track.stays[-1] for one in self._lines[0] if one.track)
        chain, south = tuple(sorted(stays, key=lambda one: one.spot)), self.table.south
        return self._seats_of(chain, self._size, south and (south[0], south[1]), self.table.bottom)

    def _followed(self, line: Line, seats: Seats) -> Followed:
        clues = clues_of(line, seats)
        return Followed(line, clues, self._histories(clues, self.table.rules))


def condition(line: Line, tracks: Sequence[Track], since: float) -> tuple[int, int]:
    """How many of a line's joints are in sight and hold, and how many broke `since`."""
    latest = {stay: track.stays[-1] for track in tracks for stay in track.stays}
    seen = [one for one in line if one.stay]
    then = [one.track.stays[-1] for one in seen if one.track]
    now = [latest.get(stay, stay) for stay in then]
    before, after = (
        joint_gains(np.array([stay.frames for stay in stays]))[0].max(axis=(1, 3)).diagonal(1)
        for stays in (then, now)
    )
    holding = broken = 0
    for pair, was, gain in zip(pairwise(now), before, after, strict=True):
        sights = {stay.sight for stay in pair}
        whole = Sight.GONE not in sights and gain > 0
        holding += whole and sights == {Sight.VISIBLE}
        broken += not whole and was > JOINING.holds and min(one.left_at for one in pair) > since
    return holding, broken


def _branches(line: Line, tracks: Sequence[Track]) -> list[Tile]:
    """Tiles that are joined squarely to the chain's side, by a number that it has there."""
    laid = [one.track for one in line if one.track]
    loose = [one for one in tracks if one.solid and one.sight is Sight.VISIBLE and one not in laid]
    if not (loose and laid):
        return []
    both = [*loose, *laid]
    gains = joint_gains(np.array([one.frames_at(one.stays[-1]) for one in both]))[0]
    pips = np.array([one.pips for one in both])
    joined = ((gains > JOINING.holds) & (pips[..., None, None] == pips))[
        : len(loose), :, len(loose) :
    ]
    return [one.name for one, joints in zip(loose, joined, strict=True) if joints.any()]


def _as_before(line: Line, earlier: Line) -> Line:
    """Turned so that the chain keeps its left end from move to move."""
    known = {one.pips for one in earlier}
    if sum((one.pips in known) - (flipped(one.pips) in known) for one in line) >= 0:
        return line
    joints = [0, *(one.joint for one in line[:0:-1])]
    return tuple(
        one._replace(pips=flipped(one.pips), joint=joint)
        for one, joint in zip(line[::-1], joints, strict=True)
    )


def _with_an_unseen_end(line: Line, tracks: Sequence[Track], rules: Rules) -> Iterator[Line]:
    """In double six a tile that is nowhere to be seen may be at an end, and in nobody's hand."""
    seen = {canonical(one.pips) for one in line} | {track.name for track in tracks if track.solid}
    missing = [tile for tile in full_set(rules.set) if tile not in seen]
    if len(missing) <= SEARCH.most_missing:
        for tile, on_left in legal_plays(ends_of([one.pips for one in line]), missing):
            laid = Laid(flipped(tile) if on_left else tile, None, None, -JOINING.unseen, 0)
            yield (laid, *line) if on_left else (*line, laid)
