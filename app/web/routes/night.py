"""Routes for a night's queue."""

from typing import Annotated, Self

from fastapi import APIRouter
from pydantic import Field, StrictInt, model_validator

from tranque.app.match.bodies import ChosenRules, Count, Name
from tranque.app.match.views.match import MatchView
from tranque.app.schemas import Body, Schema
from tranque.app.tables.views import NightView, night_view
from tranque.app.web.routes.players import PlayerId
from tranque.app.web.routes.rules import chosen_rules
from tranque.app.web.routes.tables import Number
from tranque.app.web.routes.writer import Write
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State
from tranque.scoring.club.queue import QueueRules
from tranque.scoring.game.seats import Seat

router = APIRouter(tags=["club"])

MOST_TABLES_A_NIGHT = 50


class NightRules(ChosenRules):
    tables: Annotated[StrictInt, Field(ge=1, le=MOST_TABLES_A_NIGHT)] = 1
    winners_stay: bool = True
    most_wins: Annotated[StrictInt, Field(ge=0, le=99, description="In a row; 0 for no limit")] = 0
    split_winners: bool = False


class Arrival(Body):
    """One player or a pair, each by id or by name."""

    players: list[PlayerId] = Field(default_factory=list)
    names: list[Name] = Field(default_factory=list)

    @model_validator(mode="after")
    def _one_or_two(self) -> Self:
        if len(self.players) + len(self.names) not in (1, 2):
            raise ValueError("give one player or two")
        return self


class Departure(Body):
    players: Annotated[list[PlayerId], Field(min_length=1, max_length=2)]


class OnePlayer(Body):
    player: PlayerId


class Move(OnePlayer):
    before: PlayerId | None = Field(None, description="Left out: to the end of the line")


class SeenCall(Body):
    seats: dict[Seat, PlayerId] | None = Field(None, description="Refused if others are called now")


class SeenMatch(Body):
    match: PlayerId


class SeenStep(Body):
    revision: Count


class Arrived(Schema):
    players: list[str]


@router.put("/api/night")
@Caller.OWNER
def set_up_night(body: NightRules, state: State) -> NightView:
    """Open a night, or change the open one. Its tables are added to the room."""
    rules = chosen_rules(state, body)
    for number in range(2, body.tables + 1):
        state.room.open(number)
    own = QueueRules(body.tables, body.winners_stay, body.most_wins, body.split_winners)
    state.room.nights.set_up(body.rules, rules, own)
    return night_view(state.room)


@router.delete("/api/night")
@Caller.OWNER
def close_night(state: State) -> NightView:
    state.room.nights.close()
    return night_view(state.room)


@router.post("/api/night/arrivals")
@Caller.PLAYER
def check_in(body: Arrival, state: State) -> Arrived:
    """Somebody who is here already keeps their place."""
    return Arrived(players=list(state.room.nights.check_in(body.players, body.names)))


@router.post("/api/night/departures")
@Caller.PLAYER
def leave(body: Departure, state: State) -> NightView:
    state.room.nights.leave(tuple(dict.fromkeys(body.players)))
    return night_view(state.room)


@router.post("/api/night/splits")
@Caller.PLAYER
def split_pair(body: OnePlayer, state: State) -> NightView:
    state.room.nights.split(body.player)
    return night_view(state.room)


@router.post("/api/night/moves")
@Caller.OWNER
def move_in_line(body: Move, state: State) -> NightView:
    state.room.nights.move(body.player, body.before)
    return night_view(state.room)


@router.post("/api/night/tables/{at}/start", status_code=201)
@Caller.TABLE
def start_called_match(
    at: Number, state: State, write: Write, body: SeenCall | None = None
) -> MatchView:
    """Two who send the same `seats` start one match."""
    seats = body.seats if body else None
    return write.commit(lambda: (state.room.nights.seat(at, seats), True))


@router.post("/api/night/tables/{number}/clear")
@Caller.OWNER
def clear_table(number: Number, body: SeenMatch, state: State) -> NightView:
    """All four go to the end of the line. An unfinished match stays in the history."""
    state.room.nights.clear(number, body.match)
    return night_view(state.room)


@router.post("/api/night/undo")
@Caller.OWNER
def undo_step(body: SeenStep, state: State) -> NightView:
    state.room.nights.undo(body.revision)
    return night_view(state.room)
