"""A club's players, its night and its ranking."""

from typing import Literal

from tranque.app.web.schemas.common import Schema, Text
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat, Side


class Person(Schema):
    id: str
    name: str


class Member(Person):
    merged: list[Person]
    matches: int


class Roster(Schema):
    """Whoever played last comes first. `alike` has the ids of those who may be one person."""

    players: list[Member]
    alike: list[list[str]]


class Call(Schema):
    table: int
    seats: dict[Seat, Person]


class Calls(Schema):
    """`next` are the first of those who wait, alone or in pairs."""

    calls: list[Call]
    next: list[list[Person]]


class QueueTable(Call):
    """`match` is in play, or is the last of the `wins` in a row of those `staying`."""

    state: Literal["playing", "called", "waiting", "tournament"]
    match: str | None
    score: dict[Side, int] | None
    staying: list[Person]
    wins: int


class InLine(Schema):
    players: list[Person]
    called: int | None


class Queue(Schema):
    """`parties` are all who are here, and `line` those of them who are not at a table."""

    preset: str
    rules: Rules
    tables: int
    winners_stay: bool
    most_wins: int
    split_winners: bool
    floor: list[QueueTable]
    line: list[InLine]
    parties: list[list[Person]]
    away: list[Person]


class Undoable(Schema):
    revision: int
    explanation: Text


class Arrived(Schema):
    players: list[str]


class Record(Person):
    played: int
    won: int


class Ranked(Record):
    rank: int
    rating: int


class Period(Schema):
    id: str
    kind: Literal["night", "season", "month", "year", "all"]
    name: str | None


class OfAPeriod(Schema):
    period: str
    periods: list[Period]
    matches: int


class Ranking(OfAPeriod):
    players: list[Ranked]


class RatingThen(Schema):
    date: str
    rating: int


class PlayerPage(OfAPeriod):
    """Capicúas and tranques are those of the player's side. `history` is thinned to 300 points."""

    player: Person
    standing: Ranked | None
    history: list[RatingThen]
    partners: list[Record]
    rivals: list[Record]
    capicuas: int
    tranques: int
    zapatos_given: int
    zapatos_taken: int


class NightResult(Schema):
    """The winners come first."""

    sides: list[list[str]]
    points: list[int]
    shutout: bool


class LastNight(Schema):
    date: str | None
    players: list[Ranked]
    results: list[NightResult]
