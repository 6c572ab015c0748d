"""A followed hand's replay, and the referee's findings."""

from tranque.app.web.schemas.common import Pips, Pixel, Schema, Text
from tranque.app.web.schemas.match import Match
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.game.state import Lie
from tranque.scoring.match.events import Offence
from tranque.scoring.review.findings import Kind


class LaidTile(Schema):
    pips: Pips
    corners: list[Pixel] | None


class ReplayedMove(Schema):
    """`ends` are the chain's after the move, so for a pass the numbers that it passed on."""

    seat: Seat
    tile: Pips | None
    end: int | None = None
    time: float | None = None
    sure: bool = True
    lies: Lie | None = None
    ends: Pips | None


class Replay(Schema):
    """`hands` are the tiles left at the end, of the seats that showed them."""

    event: int
    number: int
    version: int
    explanation: Text
    dealt: int
    chain: list[LaidTile]
    moves: list[ReplayedMove]
    hands: dict[Seat, list[Pips]]
    pooled: list[Pips]
    unseen: list[Pips]


class Totals(Schema):
    score: dict[Side, int]
    winner: Side | None


class Effect(Totals):
    """A line as it would read, and the match's totals as they would be and as they are `now`."""

    kind: str
    explanation: Text
    now: Totals


class CorrectionPreview(Schema):
    """`would_be` is null if the score stays. `other_lines`, the hand's bonuses and fines, stay."""

    replay: Replay
    problem: Text | None
    would_be: Effect | None
    other_lines: list[Text]


class Settled(Schema):
    """`penalty` is null for a finding that was dismissed. Removing `event` opens it again."""

    event: int
    penalty: Text | None


class Finding(Schema):
    """`played` tiles lay in the chain before its move. `offer` is the rule's warning or fine."""

    id: str
    event: int
    number: int
    kind: Kind
    move: int
    played: int
    seat: Seat
    tiles: list[Pips]
    offence: Offence | None
    message: str
    message_es: str
    note: bool
    before_correction: bool
    settled: Settled | None
    offer: Effect | None


class Findings(Schema):
    findings: list[Finding]


class TableFindings(Findings):
    table: int
    match: Match


class RoundFindings(Schema):
    tables: list[TableFindings]


class ImportedRecord(Schema):
    """`hand` is the number of a single hand in `match`."""

    match: Match
    hand: int | None
    added: bool


class RefereeSwitch(Schema):
    on: bool
