"""Follow a game through its observations: the chain, the passes and the end of each hand."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tranque.arrays import Array, Picture
from tranque.scoring import doubts
from tranque.scoring.chain import bad_joints
from tranque.scoring.messages import Doubt, Message, Point
from tranque.scoring.names import Names
from tranque.scoring.result import Result
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Seat
from tranque.scoring.tiles import Tile, canonical, flipped, tile_name
from tranque.vision.config.live import PHASES
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Outlines, Progress
from tranque.vision.live.frames.view import View
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.lifecycle import HandEstimate, Phase, Table
from tranque.vision.live.progress import progress_of
from tranque.vision.live.tiles.lines import Line
from tranque.vision.live.tiles.observations import Observation
from tranque.vision.live.tiles.observe import Observer
from tranque.vision.live.tiles.track import Sight
from tranque.vision.reading import Reading, SeenTile
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

_BRANCH = Message(
    "branch",
    "The {tile} is joined to the side of the chain, and not to an end.",
    "La ficha {tile} está puesta a un lado de la cadena, y no en una punta.",
)
_NO_PICTURE = np.zeros((1, 1, 3), np.uint8)


class GameTracker:
    """`rules`, `bottom`, `south` and `names` are as in `Table`, and may be changed at any time."""

    def __init__(self, rules: Rules, bottom: Seat = "south", south: Point | None = None) -> None:
        self.rules, self.bottom, self.south = rules, bottom, south
        self.names: Names = {}
        self.tells_progress = False  # it weighs the turns at every move, which only onlookers need
        self.last_hand: HandFile | None = None  # never one that is still in play
        self._observer = Observer()
        self._hand = HandEstimate(self._table)
        self._earlier: HandEstimate | None = None
        self._run, self._serial = secrets.token_hex(4), 1
        self._begun = 0  # the serial of the latest hand that was surely under way
        self._chain = ChainChanged(0, ())
        self._told: Result | None = None
        self._evidence: tuple[Array, Outlines] = (_NO_PICTURE, {})

    @property
    def _table(self) -> Table:
        return Table(self.rules, self.bottom, self.south, self.names)

    @property
    def phase(self) -> Phase:
        return self._hand.phase

    @property
    def played(self) -> tuple[Array, ...]:
        """The corners, in pixels, of the published chain's tiles that are in sight."""
        tracks = (one.track for one in self._hand.line if one.track)
        frames = (one.stays[-1].frames for one in tracks if one.sight is Sight.VISIBLE)
        return tuple(SeenTile((0, 0), one, 1).corners for one in frames)

    def unsure(self, time: float, at_once: bool) -> bool:
        """Whether the tiles have been shown, and a closer look might spare a question."""
        hand = self._hand
        if hand.concluded or hand.disturbed_at < np.inf or not hand.may_be_shown:
            return False
        quiet = at_once or time - hand.changed_at >= PHASES.before_second_looks
        return quiet and not (hand.outcome and hand.outcome.result.sure)

    def see(self, view: View, reading: Reading) -> Iterator[Event]:
        yield from self.observe(self._observer.observe(view, reading), view.picture)

    def observe(self, seen: Observation, picture: Picture = _NO_PICTURE) -> Iterator[Event]:
        if seen:
            self._hand.table = self._table
            if self._hand.tiles.highest != self.rules.set:
                self._start_again(-np.inf)
            self._hand.see(seen)
            if seen.still and self._hand.phase is Phase.SHUFFLING:
                yield from self._next_hand(seen.time)
            self._resume()
            self._keep_evidence(picture)
            yield from self._hand.passes(seen.time)
        yield from self.wait(seen.time)

    def wait(self, time: float) -> Iterator[Event]:
        """Nothing has changed up to this time."""
        hand, outcome = self._hand, self._hand.outcome
        if hand.phase is Phase.SHUFFLING and time - hand.disturbed_at >= PHASES.lost_for:
            yield from self._next_hand(time)
        chain = self._chain_now(time)
        if (chain.tiles, chain.doubts) != (self._chain.tiles, self._chain.doubts):
            self._chain = chain
            yield replace(chain, progress=self._progress())
        if not outcome or hand.concluded or not hand.is_decided:
            return
        quiet, told = time - hand.changed_at, outcome.result == self._told
        if outcome.result.sure:
            yield from self.finish(time) if quiet >= outcome.patience else ()
        elif quiet >= PHASES.more_to_show and outcome.over > PHASES.over and not told:
            yield self._ended(time, final=False)

    def finish(self, time: float) -> Iterator[Event]:
        """Nothing more of this hand will be seen."""
        hand = self._hand
        if not hand.concluded:
            hand.judge_at_the_end()
        ends = hand.outcome and not hand.concluded and (hand.watched or hand.outcome.shown)
        if ends:
            hand.concluded = True
            yield from hand.passes(time)
        yield from hand.passes_in_doubt(time)
        if ends:
            yield self._ended(time, final=True)
        if hand.concluded:
            self._save(hand)

    def _save(self, hand: HandEstimate) -> None:
        table = hand.table
        self.last_hand = HandFile.model_construct(
            rules=table.rules, bottom=table.bottom, south=table.south, observations=list(hand.log)
        )

    def _ended(self, time: float, final: bool) -> HandEnded:
        hand, (picture, corners) = self._hand, self._evidence
        assert hand.outcome
        self._told, moves = hand.outcome.result, hand.outcome.moves
        return HandEnded(
            time,
            self._serial,
            final,
            self._told,
            hand.moved_at,
            hand.watched,
            picture,
            corners,
            moves,
            hand.outcome.chance,
        )

    def _next_hand(self, time: float) -> Iterator[Event]:
        yield from self.finish(time)
        self._earlier, self._serial = self._hand, self._serial + 1
        self._start_again(self._hand.disturbed_at)

    def _start_again(self, since: float) -> None:
        log, self._hand = self._hand.log, HandEstimate(self._table, since)
        self._told, self._evidence = None, (_NO_PICTURE, {})
        for seen in log:
            if seen.time >= since:
                self._hand.see(seen)

    def _resume(self) -> None:
        """Go on with the earlier hand if its chain was only hidden for a while."""
        hand, earlier = self._hand, self._earlier
        if not earlier or len(hand.line) < PHASES.surely_a_hand:
            return
        old, new = _joints(earlier.line), _joints(hand.line)
        if (
            len(old & new) > PHASES.same_chain * len(old)
            and earlier.tiles.highest == self.rules.set
        ):
            hand.take_over_from(earlier)
            self._earlier, self._serial = None, self._serial - 1
        elif len(new - old) >= PHASES.surely_a_hand:
            # A new chain proves the earlier hand over, so saving it reveals no rack.
            self._save(earlier)
            self._earlier = None

    def _keep_evidence(self, picture: Picture) -> None:
        """The picture that shows most of the tiles that the result rests on."""
        hand = self._hand
        if hand.concluded or hand.disturbed_at < np.inf:
            return
        named = {one.track: canonical(one.pips) for one in hand.line if one.track}
        named |= hand.outcome.shown if hand.outcome else {}
        outlines: Outlines = {}
        for track, name in named.items():
            if track.sight is Sight.VISIBLE:
                pips = max(name, flipped(name), key=track.odds.__getitem__)
                outlines[name] = (pips, SeenTile(pips, track.frames_at(track.stays[-1]), 1).corners)
        if len(outlines) >= len(self._evidence[1]) or not hand.outcome:
            self._evidence = (picture, outlines)

    def _progress(self) -> Progress | None:
        if not (self.tells_progress and self._hand.line):
            return None
        progress = progress_of(self._hand, f"{self._run}-{self._serial}")
        if progress.turn or len(self._hand.line) >= SHORTEST_FINISHED_CHAIN:
            self._begun = self._serial
        return progress if self._begun == self._serial else None

    def _chain_now(self, time: float) -> ChainChanged:
        hand = self._hand
        tiles = tuple(one.pips for one in hand.line)
        joints = [map(tile_name, tiles[n : n + 2]) for n in bad_joints(tiles)]
        found = [doubts.BAD_JOINT(left=left, right=right) for left, right in joints]
        if hand.phase is Phase.PLAYING or hand.phase is Phase.DEALING:
            found += [_BRANCH(tile=tile_name(tile)) for tile in hand.branches]
        return ChainChanged(time, tiles, tuple(map(Doubt, found)))


def _joints(line: Line) -> set[frozenset[Tile]]:
    return set(map(frozenset, pairwise(canonical(one.pips) for one in line)))
