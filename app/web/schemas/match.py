"""Matches, rules and the records over them."""

from typing import Literal

from tranque.app.match.evidence import Evidence
from tranque.app.web.schemas.common import Schema, Text
from tranque.app.web.schemas.vision import HandFacts
from tranque.scoring.game.rules import FirstOpener, Rules
from tranque.scoring.game.seats import Direction, Seat, Side
from tranque.scoring.match.events import Cause, Kind

WonBy = Literal["target", "time", "forfeit"]


class Line(Schema):
    """A line of the pad. It is not `counted` if the match was over by then."""

    event: int
    kind: str
    number: int
    side: Side | None
    points: int
    counted: bool
    score: dict[Side, int]
    explanation: Text


class HandLine(HandFacts, Line):
    """`replay` says that its moves are known. One that `resets` sent all back to 0."""

    sum: dict[str, int]
    edited: bool
    resets: bool
    photo: bool
    replay: bool


class HandWithEvidence(HandLine):
    evidence: Evidence | None


class PlacedLine(Line):
    row: int


class PlacedHand(HandLine):
    row: int


class Question(Schema):
    """A line that waits for an answer, before the line in `row`.

    The camera's has a `proposal`. Any other has what a held `write` says, and what the `pad` says
    in hand `about`.
    """

    event: int
    number: int | None
    row: int
    cause: Cause | Literal["camera", "stopped"]
    kind: Kind | Literal["correction", "extra"]
    proposal: str | None = None
    about: int | None = None
    write: Text | None = None
    pad: Text | None = None


class MatchClock(Schema):
    elapsed: float
    running: bool


class Fixture(Schema):
    """`remote` says that the desk is another Tranque."""

    round: int
    table: int
    remote: bool


class NextUndo(Schema):
    event: int
    explanation: Text


class _AnyMatch(Schema):
    id: str
    preset: str
    started_at: str
    names: dict[Side, str]
    score: dict[Side, int]
    winner: Side | None
    won_by: WonBy | None
    shutout: bool
    six_love: bool
    calls_judge: bool


class Match(_AnyMatch):
    revision: int
    rules: Rules
    needed: dict[Side, int]
    on_the_board: list[Side]
    hands: list[PlacedHand]
    extras: list[PlacedLine]
    next_hand: int
    provisional: bool
    questions: list[Question]
    writes: list[str]
    direction: Direction
    last_opener: Side | None
    opener: Side | None
    opening_tile: FirstOpener | None
    shuffler: Side | None
    premio: int
    opening_pass_paid: bool
    warned: list[Seat]
    touched: list[Seat]
    clock: MatchClock
    tournament: Fixture | None
    undo: NextUndo | None


class WriteOutcome(Schema):
    outcome: Literal["written", "unchanged", "repeated", "asked", "refused"]
    problem: Text | None


class RunOutcome(Schema):
    match: Match
    outcomes: list[WriteOutcome]


class Summary(_AnyMatch):
    updated_at: str
    hand_count: int
    table: int = 1
    # Summaries that were stored in earlier formats lack these.
    won_by: WonBy | None = None
    calls_judge: bool = False
    six_love: bool = False
    questions: int = 0


class Matches(Schema):
    matches: list[Summary]


class Wins(Schema):
    """`side` stands for a side that has no name, which the page names in its language."""

    name: str
    side: Side | None
    played: int
    won: int
    shutouts: int


class Stats(Schema):
    players: list[Wins]
    pairs: list[Wins]


class RecentNames(Schema):
    players: list[str]
    pairs: list[str]


class Restored(Schema):
    restored: int


class KnownRules(Schema):
    presets: dict[str, Rules]
    saved: dict[str, Rules]
    choices: dict[str, list[bool | int | str]]


class RulesSaved(KnownRules):
    name: str
