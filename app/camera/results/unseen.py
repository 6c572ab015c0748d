"""Keep track of hands across what the tracker cannot know of: outages, restarts and new matches."""

import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf

from tranque.app.camera.results.held_tiles import LOST
from tranque.app.camera.results.proposals import Proposal
from tranque.app.store.record import Record
from tranque.scoring.game.position import Position
from tranque.scoring.game.tiles import Tile, canonical
from tranque.scoring.messages import Message
from tranque.vision.config.tracking import TRACKING
from tranque.vision.live.events import ChainChanged
from tranque.vision.table.seating import SHORTEST_FINISHED_CHAIN

PATIENCE_SECONDS = 30.0  # that an interrupted hand may be out of sight before its line opens
WHOLE_HAND_SECONDS = 90.0  # the shortest outage in which a whole hand may have been played

_MOVES_THAT_GO_ON = 3  # fewer may be a shuffle's, or the last tiles of a hand that was typed
_MOST_TILES_A_MOVE = 2
_SUFFIX = "-unseen"
_PHASES = TRACKING.phases

_OUTAGE = Message(
    LOST.code,
    "The camera saw nothing for a while. Type any hand that was played meanwhile, or discard this.",
    "La cámara no vio nada durante un rato. Escribe las manos que se jugaron mientras tanto, o "
    "descarta esto.",
)


def new_name() -> str:
    return f"camera-{secrets.token_hex(8)}{_SUFFIX}"


@dataclass
class FollowedHand:
    """`match` is the table's when the hand got under way. `seen_at` is on the server's clock."""

    chain: Sequence[Tile]
    match: str | None
    seen_at: float = -inf
    line: Proposal | None = None  # as of its last move, in case the camera never tells its end
    interrupted: bool = False
    told: bool = False  # the pad has had its result, or its line
    asked: bool = False  # that was a line with no result
    moves_since_typed: float = inf
    name: str = field(default_factory=new_name)

    @property
    def typed(self) -> bool:
        return self.moves_since_typed < _MOVES_THAT_GO_ON

    @property
    def is_owed(self) -> bool:
        return not (self.told or self.typed)

    def may_be_in_play(self, now: float) -> bool:
        """The tracker has had its say on a chain that it saw go long ago."""
        return self.interrupted or now - self.seen_at <= _PHASES.given_up

    def has(self, chain: Sequence[Tile]) -> bool:
        """Whether it is this hand's chain, earlier or later."""
        ours, theirs = _joints(self.chain), _joints(chain)
        fewest = max(min(len(ours), len(theirs)), _PHASES.surely_a_hand - 1)
        return len(ours & theirs) > _PHASES.same_chain * fewest


class FollowedHands:
    def __init__(self) -> None:
        self._hands: deque[FollowedHand] = deque(maxlen=2)  # the tracker tells of no earlier one
        self._tiles = self._moves = 0  # of the chain as last told, and the times it has grown
        self.unseen_until = -inf  # on the camera's clock: tiles up to then came in an outage

    @property
    def latest(self) -> FollowedHand | None:
        return self._hands[-1] if self._hands else None

    def take_up(self, waiting: Sequence[Proposal]) -> None:
        """After a restart, the last hand that was lost may still be in play."""
        for last in [one for one in waiting if one.lost and one.position.chain][-1:]:
            chain, self.unseen_until = last.position.chain, inf
            hand = FollowedHand(chain, last.match, interrupted=True, told=True, asked=True)
            self._hands.append(hand)

    def with_chain(self, chain: Sequence[Tile]) -> FollowedHand | None:
        return next((one for one in reversed(self._hands) if one.has(chain)), None)

    def see(self, chain: ChainChanged, record: Record | None) -> FollowedHand | None:
        """The hand that the chain is of, unless its tiles may have matched by chance."""
        hand, tiles = self.latest, chain.tiles
        self._moves = self._moves + (len(tiles) > self._tiles) if tiles else 0
        self._tiles = len(tiles)
        if tiles and self.unseen_until == inf:
            self.unseen_until = chain.time if len(tiles) >= _MOVES_THAT_GO_ON else -inf
        if hand and record and len(tiles) == self._moves == _MOVES_THAT_GO_ON:
            hand.match = record.id  # play has begun anew, even if the same chain comes of it
        if hand and hand.has(tiles):
            if len(tiles) > len(hand.chain):
                hand.moves_since_typed += len(tiles) - len(hand.chain) <= _MOST_TILES_A_MOVE
                hand.chain = tiles
            return hand
        played = self._moves >= _MOVES_THAT_GO_ON
        if len(tiles) < (_PHASES.surely_a_hand if played else SHORTEST_FINISHED_CHAIN):
            return None
        self._hands.append(FollowedHand(tiles, record.id if record else None))
        return self.latest

    def interrupt(self, now: float, missed_tiles: bool = True) -> None:
        self.unseen_until = inf if missed_tiles else self.unseen_until
        if (hand := self.latest) and hand.may_be_in_play(now):
            hand.interrupted = True


def is_unseen(proposal: Proposal) -> bool:
    return proposal.id.endswith(_SUFFIX)


def line_for(hand: FollowedHand, record: Record) -> Proposal:
    """It has the published chain, and no other tile and no picture."""
    return _line(hand.name, record, LOST, Position(chain=list(hand.chain)), ago=0)


def line_for_an_outage(record: Record, seconds: float) -> Proposal:
    """It goes where the outage began, but not before anything that is on the pad."""
    latest = max((entry.age for entry in record.match.log), default=0)
    ago = min(seconds, max(record.age - latest, 0))
    return _line(new_name(), record, _OUTAGE, Position(), ago)


def _line(name: str, record: Record, why: Message, position: Position, ago: float) -> Proposal:
    return Proposal(
        id=name,
        kind="hand",
        match=record.id,
        in_tournament=record.origin.in_tournament,
        doubts=[why],
        position=position,
        made=max(record.elapsed - ago, 0),
        age=record.age - ago,
    )


def _joints(chain: Sequence[Tile]) -> set[frozenset[Tile]]:
    return set(map(frozenset, pairwise(map(canonical, chain))))
