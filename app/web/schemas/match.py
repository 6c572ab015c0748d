"""Matches, rules and the records over them."""

from typing import Literal

from tranque.app.store.evidence import Evidence
from tranque.app.web.schemas.common import Schema, Text
from tranque.app.web.schemas.vision import HandFacts
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Seat, Side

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
    sum: dict[str, int]
    edited: bool
    photo: bool


class HandWithEvidence(HandLine):
    evidence: Evidence | None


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
    calls_judge: bool


class Match(_AnyMatch):
    revision: int
    rules: Rules
    needed: dict[Side, int]
    hands: list[HandLine]
    extras: list[Line]
    opener: Side | None
    shuffler: Side | None
    premio: int
    opening_pass_paid: bool
    warned: list[Seat]
    touched: list[Seat]
    clock: MatchClock
    tournament: Fixture | None
    undo: NextUndo | None


class Summary(_AnyMatch):
    updated_at: str
    hand_count: int
    # Summaries that were stored in format 1 lack these.
    won_by: WonBy | None = None
    calls_judge: bool = False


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
