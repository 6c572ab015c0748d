"""Follow a game through its observations: the chain, the passes and the end of each hand."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import inf
from typing import Final, Literal

from tranque.arrays import Array, Picture
from tranque.scoring.game import doubts
from tranque.scoring.game.chain import bad_joints
from tranque.scoring.game.names import Names
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import Result
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Direction, Seat
from tranque.scoring.game.tiles import Tile, canonical, tile_name
from tranque.scoring.messages import Doubt, Message, Point
from tranque.vision.config.tracking import TRACKING, Tracking
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Progress
from tranque.vision.live.evidence import NO_PICTURE, Evidence
from tranque.vision.live.frames.view import TableArea, View
from tranque.vision.live.hand import HandEstimate
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.inference.judge import Setting
from tranque.vision.live.lifecycle import Phase
from tranque.vision.live.progress import progress_of
from tranque.vision.live.tiles.lines import Line
from tranque.vision.live.tiles.observations import Back, Observation
from tranque.vision.live.tiles.observe import Observer
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.live.tiles.track import Sight
from tranque.vision.reading import Reading, SeenTile
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

_BRANCH = Message(
    "branch",
    "The {tile} is joined to the side of the chain, and not to an end.",
    "La ficha {tile} está puesta a un lado de la cadena, y no en una punta.",
)
_LOST = Message(
    "lost",
    "The camera followed this hand, but did not see how it ended.",
    "La cámara siguió esta mano, pero no vio cómo terminó.",
)
_OTHER_SET = Message(
    "other_set",
    "These are double-nine tiles, and the match is for double six.",
    "Estas fichas son de doble nueve, y la partida es de doble seis.",
)
_DOUBLE_NINE: Final = 9


@dataclass
class _Hand:
    """A hand's estimate, and what has been told of it."""

    estimate: HandEstimate
    serial: int
    evidence: Evidence = field(default_factory=Evidence)
    told: Result | None = None
    begun: bool = False  # it is surely under way


class GameTracker:
    """`rules`, `bottom`, `south` and `names` are as in `Setting`, and may change at any time."""

    def __init__(
        self,
        rules: Rules,
        bottom: Seat = "south",
        south: Point | None = None,
        config: Tracking = TRACKING,
    ) -> None:
        self.rules, self.bottom, self.south, self.config = rules, bottom, south, config
        self.names: Names = {}
        self.tells_progress = False  # it weighs the turns at every move, which only onlookers need
        self.last_hand: HandFile | None = None  # never one that is still in play
        self._observer, self._run = Observer(), secrets.token_hex(4)
        # What play has shown, whatever the rules say.
        self._table: TableEstimate | None = None
        self._direction: Direction | None = None
        self._chairs: tuple[Seat, ...] = ()
        self._double_nine = False
        self._hand = _Hand(HandEstimate(self._setting, config), 1)
        self._earlier: _Hand | None = None
        self._chain = ChainChanged(0, ())

    @property
    def highest(self) -> Literal[6, 9]:
        """The most pips on a half of the set that is on the table."""
        return _DOUBLE_NINE if self._double_nine or self.rules.set != 6 else 6

    @property
    def _setting(self) -> Setting:
        direction = self._direction or self.rules.direction
        rules = replace(self.rules, direction=direction, set=self.highest)
        return Setting(rules, self.bottom, self.south, self.names, self._chairs)

    @property
    def phase(self) -> Phase:
        return self._hand.estimate.life.phase

    @property
    def open_since(self) -> float:
        """Observations before this time are of hands that are over."""
        earlier = self._earlier
        log = (earlier if earlier and not earlier.estimate.life.closed else self._hand).estimate.log
        return log[0].time if log else -inf

    @property
    def table(self) -> TableEstimate | None:
        """Where this hand is played, or else the last one was."""
        return self._hand.estimate.chain.table if self.area else self._table

    @property
    def area(self) -> TableArea | None:
        """Where the table is, while a chain proves it."""
        table = self._hand.estimate.chain.table
        return table.area if table and self.phase in (Phase.PLAYING, Phase.SHOWING) else None

    @property
    def played(self) -> tuple[Array, ...]:
        """The corners, in pixels, of the published chain's tiles that are in sight."""
        tracks = (one.track for one in self._hand.estimate.public_line if one.track)
        frames = (one.stays[-1].frames for one in tracks if one.sight is Sight.VISIBLE)
        return tuple(SeenTile((0, 0), one, 1).corners for one in frames)

    def unsure(self, time: float, at_once: bool) -> bool:
        """Whether the tiles have been shown, and a closer look might spare a question."""
        hand = self._hand.estimate
        if hand.life.closed or hand.life.disturbed or not hand.may_be_shown:
            return False
        quiet = at_once or time - hand.life.changed_at >= self.config.phases.before_second_looks
        return quiet and not (hand.outcome and hand.outcome.result.sure)

    def see(
        self, view: View, reading: Reading, backs: tuple[Back, ...] | None = None
    ) -> Iterator[Event]:
        seen = replace(self._observer.observe(view, reading), backs=backs)
        yield from self.observe(seen, view.picture)

    def observe(self, seen: Observation, picture: Picture = NO_PICTURE) -> Iterator[Event]:
        if seen:
            self._table = None if seen.new_view else self._table
            self._hand.estimate.judge.setting = self._setting
            self._hand.estimate.see(seen)
            self._notice_the_set()
            if seen.still and self._hand.estimate.life.lost:
                yield from self._next_hand(seen.time)
            yield from self._resume(seen.time)
            self._hand.evidence.offer(picture, self._hand.estimate)
            yield from self._hand.estimate.passes(seen.time)
        yield from self.wait(seen.time)

    def wait(self, time: float) -> Iterator[Event]:
        """Nothing has changed up to this time."""
        if self._hand.estimate.life.is_past(time):
            yield from self._next_hand(time)
        earlier, hand = self._earlier, self._hand
        hand.estimate.wait(time)
        awaited = earlier and earlier.estimate.may_have_been_pushed(time)
        if earlier and not awaited and earlier.estimate.life.is_given_up(time):
            yield from self._give_up(earlier, time)
        yield from self._tell_the_chain(time)
        outcome = hand.estimate.outcome
        if outcome and hand.estimate.life.is_due(outcome, time):
            if outcome.result.sure:
                yield from self._close(hand, time)
            elif outcome.result != hand.told:
                yield self._ended(hand, time, final=False)

    def finish(self, time: float) -> Iterator[Event]:
        """Nothing more will be seen."""
        for hand in filter(None, (self._earlier, self._hand)):
            yield from self._close(hand, time)

    def _close(self, hand: _Hand, time: float) -> Iterator[Event]:
        """Tells the hand's result, or that it vanished with none. A chain that still lies stays."""
        estimate, life = hand.estimate, hand.estimate.life
        if life.closed:
            return
        estimate.decide_for_good()
        if outcome := estimate.outcome:
            life.closed = estimate.watched or bool(outcome.shown)
        else:
            life.closed = life.lost and estimate.was_played
        if life.closed:
            yield from estimate.passes(time)
        yield from estimate.passes_in_doubt(time)
        if life.closed:
            self._learn_from(estimate)
            if outcome:  # a hand that was lost may still be in play
                self._save(estimate)
            yield self._ended(hand, time, final=True)

    def _give_up(self, hand: _Hand, time: float) -> Iterator[Event]:
        """A hand that was only hidden may still be in play, so no guess is made at its tiles."""
        life = hand.estimate.life
        if life.phase is Phase.HIDDEN and not life.closed:
            hand.estimate.leave_undecided()
        yield from self._close(hand, time)

    def _learn_from(self, hand: HandEstimate) -> None:
        if hand.watched and len(hand.line) >= SHORTEST_FINISHED_CHAIN:
            self._table, self._chairs = hand.chain.table, hand.judge.seated().chairs
            self._direction = hand.judge.direction(hand.line) or self._direction

    def _save(self, hand: HandEstimate) -> None:
        self.last_hand = HandFile.model_construct(
            rules=self.rules, bottom=self.bottom, south=self.south, observations=list(hand.log)
        )

    def _ended(self, hand: _Hand, time: float, final: bool) -> HandEnded:
        estimate, evidence = hand.estimate, hand.evidence
        moved_at, watched = estimate.moved_at, estimate.watched
        if not (outcome := estimate.outcome):
            # Its picture is of a hand in play, with the racks in it.
            chain = Position({}, [one.pips for one in estimate.public_line])
            lost = Result(chain, self.rules, None, (Doubt(_LOST()),))
            return HandEnded(time, hand.serial, final, lost, moved_at, watched, NO_PICTURE, {})
        hand.told = result = outcome.result
        if estimate.tiles.highest != self.rules.set:
            result = replace(result, doubts=(Doubt(_OTHER_SET()), *result.doubts))
        picture, outlines = evidence.picture, evidence.outlines
        ended = HandEnded(time, hand.serial, final, result, moved_at, watched, picture, outlines)
        return replace(ended, moves=outcome.moves, chance=outcome.chance)

    def _next_hand(self, time: float) -> Iterator[Event]:
        """A hand with no outcome, or only hidden, stays open until a new chain or a wait."""
        hand, life = self._hand, self._hand.estimate.life
        if self._earlier:
            yield from self._give_up(self._earlier, time)
        if shuffled := life.phase is Phase.SHUFFLING and not life.closed:
            hand.estimate.decide_for_good()
        if (shuffled and hand.estimate.outcome) or hand.estimate.log[-1].still:
            yield from self._close(hand, time)
        self._earlier = hand
        self._start_again(life.disturbed_at, hand.serial + 1)

    def _start_again(self, since: float, serial: int) -> None:
        log = self._hand.estimate.log
        self._hand = _Hand(HandEstimate(self._setting, self.config, self._table, since), serial)
        for seen in log:
            if seen.time >= since:
                self._hand.estimate.see(seen)

    def _notice_the_set(self) -> None:
        """Double-nine tiles are followed as such, whatever the rules say."""
        hand, config = self._hand.estimate, self.config.phases
        lying = hand.chain.lying_above(6) if self.rules.set < _DOUBLE_NINE else 0
        if lying >= config.of_a_larger_set:
            self._double_nine = True
        elif not lying and len(hand.line) >= config.of_a_smaller_set:
            self._double_nine = False
        if hand.tiles.highest != self.highest:
            self._start_again(-inf, self._hand.serial)
            self._hand.estimate.life.closed = hand.life.closed

    def _resume(self, time: float) -> Iterator[Event]:
        """Go on with the earlier hand if its chain was only hidden for a while."""
        hand, earlier, config = self._hand.estimate, self._earlier, self.config.phases
        if not earlier or len(hand.line) < config.surely_a_hand:
            return
        old, new = _joints(earlier.estimate.line), _joints(hand.line)
        same_set = earlier.estimate.tiles.highest == hand.tiles.highest
        # Part of an open hand's chain may still be hidden.
        in_part = len(old & new) >= config.of_the_same_hand and not earlier.estimate.life.closed
        compared = min(len(old), len(new)) if in_part else len(old)
        same = len(old & new) > config.same_chain * compared
        if same_set and (same or hand.unmoved_since(earlier.estimate) >= config.unmoved):
            hand.take_over_from(earlier.estimate)
            self._earlier, self._hand.serial = None, earlier.serial
        elif len(new - old) >= config.surely_a_hand:
            # A new chain proves the earlier hand over, so saving it reveals no rack.
            yield from self._close(earlier, time)
            self._save(earlier.estimate)
            self._earlier = None

    def _tell_the_chain(self, time: float) -> Iterator[ChainChanged]:
        hand, told = self._hand.estimate, self._chain
        tiles = tuple(one.pips for one in hand.public_line)
        joints = [map(tile_name, tiles[n : n + 2]) for n in bad_joints(tiles)]
        found = [doubts.BAD_JOINT(left=left, right=right) for left, right in joints]
        if self.phase in (Phase.DEALING, Phase.PLAYING):
            found += [_BRANCH(tile=tile_name(tile)) for tile in hand.chain.branches]
        if len(told.tiles) < self.config.phases.to_know_the_direction <= len(tiles):
            self._direction = hand.judge.direction(hand.line) or self._direction
        direction = self._direction if self._direction != self.rules.direction else None
        highest = self.highest if self.highest != self.rules.set else None
        chain = ChainChanged(told.time, tiles, tuple(map(Doubt, found)), None, direction, highest)
        if chain != told:
            self._chain = replace(chain, time=time)
            yield replace(self._chain, progress=self._progress())

    def _progress(self) -> Progress | None:
        hand = self._hand
        if not (self.tells_progress and self._chain.tiles):
            return None
        progress = progress_of(hand.estimate, f"{self._run}-{hand.serial}")
        hand.begun |= bool(progress.turn) or len(self._chain.tiles) >= SHORTEST_FINISHED_CHAIN
        return progress if hand.begun else None


def _joints(line: Line) -> set[frozenset[Tile]]:
    return set(map(frozenset, pairwise(canonical(one.pips) for one in line)))
