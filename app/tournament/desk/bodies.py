"""The JSON that the desk's routes take."""

from typing import Annotated, Any

from pydantic import Field, StrictInt, StringConstraints

from tranque.app.match.bodies import ChosenRules, Count, Name, Points, Reason
from tranque.app.schemas import Body
from tranque.app.store.tables import MOST_TABLES
from tranque.scoring.competition.formats import Format
from tranque.scoring.competition.standings import Outcome, Sides, Status, TieBreak
from tranque.scoring.competition.swiss import MOST_PAIRS

Filled = Annotated[Name, Field(min_length=1)]
Table = Annotated[StrictInt, Field(ge=1, le=MOST_TABLES)]


class PlanChanges(Body):
    format: Format | None = None
    tables: Table | None = Field(None, description="How many are played at once. Null: all")
    tie_breaks: Annotated[tuple[TieBreak, ...], Field(max_length=10)] | None = None
    third_place: bool | None = Field(None, description="Whether the semi-finals' losers meet")

    @property
    def changes(self) -> dict[str, Any]:
        given = self.model_dump(include=set(PlanChanges.model_fields), exclude_unset=True)
        return {key: value for key, value in given.items() if value is not None or key == "tables"}


class NewTournament(ChosenRules, PlanChanges):
    name: Name = ""
    rules: Name = "sfda"


class Pasted(Body):
    text: Annotated[str, StringConstraints(max_length=100_000)]


class PairChanges(Body):
    name: Filled | None = None
    players: Annotated[tuple[Filled, ...], Field(max_length=2)] | None = None
    active: bool | None = None
    table: Table | None = Field(None, description="The table that it keeps. Null: none")

    @property
    def changes(self) -> dict[str, Any]:
        given = self.model_dump(exclude_unset=True)
        return {key: value for key, value in given.items() if value is not None or key == "table"}


class Drawing(Body):
    seed: Count | None = None
    allow_repeats: bool = False


class NewFinal(Body):
    size: Count = Field(description="2, 4 or 8 pairs, or 4 or 8 players")
    target: Count | None = None
    minutes: Count | None = None


class NewSeat(Body):
    table: Table | None = Field(None, description="The match's number. Left out: the first waiting")
    at: Table | None = Field(None, description="The room's table. Left out: the first free one")


class Swap(Body):
    pairs: tuple[Count, Count]


class Switch(Body):
    on: bool


class TieOrder(Body):
    order: Annotated[tuple[Count, ...], Field(min_length=2, max_length=MOST_PAIRS)] = Field(
        description="All who are level, best first"
    )


class Seen(Body):
    """These fields of the match, as the tournament's view had them when the form was opened."""

    sides: Sides
    reported: Outcome | None
    outcome: Outcome | None


class PaperResult(Body):
    points: tuple[Points, Points] = (0, 0)
    winner: Annotated[StrictInt, Field(ge=0, le=1)] | None = Field(
        None, description="0 or 1. Left out: the higher score, or neither pair for a no-show"
    )
    status: Status = "played"
    reason: Reason = ""
    seen: Seen | None = None

    @property
    def outcome(self) -> Outcome:
        first, second = self.points
        by_points = int(second > first) if self.status == "played" and first != second else None
        return Outcome(self.points, by_points if self.winner is None else self.winner, self.status)


class TablesCall(Body):
    waiting: bool = Field(True, description="False once the judge has come")
