"""What the camera has seen and the ledger does not have yet. It outlasts a restart."""

import hashlib
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, Field

from tranque.app.camera.results.held_tiles import LOST
from tranque.app.camera.views.events import unseen_in
from tranque.app.match.evidence import stored_moves
from tranque.app.store.files.document import Document
from tranque.scoring.game import doubts
from tranque.scoring.game.hand import Hand
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_position
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Direction, Seat
from tranque.scoring.game.tiles import Tile, canonical
from tranque.scoring.match.direction import direction_in
from tranque.scoring.match.events import Evidence
from tranque.scoring.messages import Message
from tranque.vision.live.events import HandEnded

FILE_NAME = "waiting.json"

ALREADY_OVER = Message(
    "not_watched",
    "This hand was over before the camera saw it. Is it still to be entered?",
    "Esta mano ya había terminado cuando la vio la cámara. ¿Falta anotarla?",
)


class Proposal(BaseModel):
    """A hand or a paid pass. Without `doubts` it enters by itself, unless it is `stopped`."""

    id: str  # also the ledger's request id, so that it can enter only once
    kind: Literal["hand", "opening", "all"]
    match: str
    in_tournament: bool = False
    doubts: list[Message] = []
    stopped: bool = False
    seat: Seat | None = None  # who is paid for a pass
    after_double: bool = True
    hand: Hand | None = None
    position: Position = Position()
    evidence: Evidence | None = None
    final: bool = True
    superseded: bool = False  # a later hand is well under way
    made: float | None = None  # on its match's clock
    age: float | None = None  # its match's by then
    line_in: str | None = None  # the match that holds a line open for it
    said: list[str] = []  # the facts of `position` that did not come from the camera
    of_a_new_view: bool = False  # whose seats nobody has confirmed yet
    turns_in_question: float = 0  # quarter turns of the seats since: did people move?
    turned: int = 0  # seats that its tiles have been moved on by, since the camera told it

    @property
    def lost(self) -> bool:
        """The camera followed the hand, and has no result to offer."""
        return any(doubt.code == LOST.code for doubt in self.doubts)

    @property
    def direction(self) -> Direction | None:
        return direction_in(self.evidence)

    @property
    def photos(self) -> list[str]:
        return [photo["id"] for photo in (self.evidence or {}).get("photos", ()) if photo["id"]]

    def own_doubts(self, rules: Rules) -> list[Message]:
        """Those about its result that scoring its tiles again would not find."""
        scored = score_position(self.position, self._as_played(rules)).doubts
        others = {ALREADY_OVER, *(doubt.message for doubt in scored)}
        return [one for one in self.doubts if not (one in others or one.code.startswith("need_"))]

    def _as_played(self, rules: Rules) -> Rules:
        return replace(rules, direction=self.direction or rules.direction)

    @property
    def question(self) -> Message | None:
        """A doubt that one tap answers."""
        return next((doubt for doubt in self.doubts if doubt.code.startswith("need_")), None)

    def told(self, facts: dict[str, Any], rules: Rules) -> None:
        """Score it again with these facts. The camera's own doubts stay."""
        rules = self._as_played(rules)
        before = {doubt.message for doubt in score_position(self.position, rules).doubts}
        result = score_position(replace(self.position, **facts), rules)
        self.position, self.hand = result.position, result.hand
        self.said = sorted({*self.said, *facts})
        missing = [one for one in self.doubts if one.code == doubts.TILES_MISSING.code]
        scored = [one.message for one in result.doubts if one.reason != doubts.TILES_MISSING.code]
        self.doubts = [*scored, *missing, *(one for one in self.doubts if one not in before)]


class Watched(BaseModel):
    """The camera had frames at least `until` this uptime and `date`, with that match in play."""

    match: str
    boot: str
    until: float
    date: float


class Waiting(Document):
    expendable = True  # the camera goes on proposing results on a full disk

    proposals: list[Proposal] = Field(default_factory=list)
    # A finished table may still lie there after a restart. Its chain tells that it is no new hand.
    last_chain: str = ""
    watched: Watched | None = None


def chain_name(position: Position) -> str:
    tiles = [canonical(tile) for tile in position.chain]
    return hashlib.sha256(repr(min(tiles, tiles[::-1])).encode()).hexdigest()[:16]


def evidence_of(ended: HandEnded, photo_id: str | None) -> Evidence:
    """As for a hand by photo, so that the page reviews and shows both alike."""
    position, (height, width) = ended.result.position, ended.picture.shape[:2]
    placed: list[tuple[Tile, str]] = [(tile, "chain") for tile in position.chain]
    placed += [(tile, seat) for seat, hand in position.hands.items() for tile in hand]
    placed += [(tile, "pool") for tile in position.pooled]
    times = [move.time for move in ended.moves if move.time is not None]
    unseen = unseen_in(ended)

    def outline(tile: Tile) -> Evidence:
        if canonical(tile) not in ended.corners:
            return {"unseen": True} if canonical(tile) in unseen else {}
        as_laid, corners = ended.corners[canonical(tile)]
        points = corners.round().astype(int).tolist()
        return {"photo": 0, "corners": points if as_laid == tile else points[2:] + points[:2]}

    return {
        "photos": [{"id": photo_id, "size": [width, height]}],
        "tiles": [{"pips": list(tile), "place": place} | outline(tile) for tile, place in placed],
        "links": [{"tile": n, "turned": False} for n in range(len(position.chain))],
        "moves": stored_moves(ended.moves, min(times, default=0)),
    }
