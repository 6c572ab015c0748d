"""Routes for a night's queue."""

from typing import Annotated, Self

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import Field, StrictInt, model_validator

from tranque.app.club.phones import PlayersPhone
from tranque.app.match.bodies import ChosenRules, Count, Name
from tranque.app.match.views.match import MatchView
from tranque.app.schemas import Body, Schema
from tranque.app.store.files.keys import PLAYERS, Scope
from tranque.app.tables.views import NightView, night_view
from tranque.app.web.routes.players import PlayerId
from tranque.app.web.routes.rules import chosen_rules
from tranque.app.web.routes.tables import Number
from tranque.app.web.routes.writer import Write
from tranque.app.web.security.holders import Asking, leave_cookie, leave_key
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State
from tranque.scoring.club.queue import QueueRules
from tranque.scoring.club.steps import Setup
from tranque.scoring.game.offers import require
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
    request: str | None = Field(
        None,
        min_length=16,
        max_length=64,
        description="A secret, with which a phone that missed the answer gets its key again",
    )

    @model_validator(mode="after")
    def _one_or_two(self) -> Self:
        if len(self.players) + len(self.names) not in (1, 2):
            raise ValueError("give one player or two")
        return self


class Departure(Body):
    players: Annotated[list[PlayerId], Field(min_length=1, max_length=2)]


class OnePlayer(Body):
    player: PlayerId


class NewPlace(OnePlayer):
    before: PlayerId | None = Field(None, description="Left out: to the end of the line")


class SeenCall(Body):
    seats: dict[Seat, PlayerId] | None = Field(None, description="Refused if others are called now")


class SeenMatch(Body):
    match: PlayerId


class SeenStep(Body):
    revision: Count


class Arrived(Schema):
    """Those who are now checked in together. `got_key`: this phone is the first one's from now."""

    players: list[str]
    got_key: bool


def _phone(request: Request, holder: Asking, state: State) -> PlayersPhone | None:
    """None for the owner, who acts for anybody."""
    address = request.client.host if request.client else ""
    phone = PlayersPhone(state.store, state.room.nights, holder.players, address)
    return None if holder.owner else phone


Phone = Annotated[PlayersPhone | None, Depends(_phone)]


@router.put("/api/night")
@Caller.OWNER
def set_up_night(body: NightRules, state: State) -> NightView:
    """Open a night, or change the open one. Its tables are added to the room."""
    require(rules := chosen_rules(state, body), "queue")
    for number in range(2, body.tables + 1):
        state.room.open(number)
    own = QueueRules(body.tables, body.winners_stay, body.most_wins, body.split_winners)
    state.room.nights.set_up(Setup(body.rules, rules, own))
    return night_view(state.room)


@router.delete("/api/night")
@Caller.OWNER
def close_night(state: State) -> NightView:
    state.room.nights.close()
    return night_view(state.room)


@router.post("/api/night/arrivals")
@Caller.PLAYER
def check_in(body: Arrival, state: State, phone: Phone, response: Response) -> Arrived:
    """Somebody who is here already keeps their place. A player's first phone gets their key."""
    key = None
    if phone:
        party, key = phone.check_in(body.players, body.names, body.request)
        if key:
            leave_key(response, *key)
    else:
        party = state.room.nights.check_in(body.players, body.names)
    return Arrived(players=list(party), got_key=bool(key))


@router.post("/api/night/departures")
@Caller.PLAYER
def leave(body: Departure, state: State, phone: Phone) -> NightView:
    (phone or state.room.nights).leave(tuple(dict.fromkeys(body.players)))
    return night_view(state.room)


@router.post("/api/night/returns")
@Caller.PLAYER
def come_back(body: OnePlayer, state: State, phone: Phone) -> NightView:
    """Within two minutes it takes a phone's own departure back. Otherwise it is an arrival."""
    if phone:
        phone.come_back(body.player)
    else:
        state.room.nights.check_in([body.player], [])
    return night_view(state.room)


@router.post("/api/night/splits")
@Caller.PLAYER
def split_pair(body: OnePlayer, state: State, phone: Phone) -> NightView:
    (phone or state.room.nights).split(body.player)
    return night_view(state.room)


@router.delete("/api/night/phone")
@Caller.PLAYER
def give_up_player(holder: Asking, state: State, phone: Phone, response: Response) -> NightView:
    """For a phone that chose the wrong name. That player leaves the queue, and their key ends."""
    if phone:
        phone.give_up()
        for player in holder.players:
            leave_key(response, Scope(role="player", player=player), "")
    return night_view(state.room)


@router.get("/p/own/{token}", response_class=RedirectResponse, status_code=303)
@Caller.ANYONE
def join_as_one_player(token: str, request: Request, state: State) -> RedirectResponse:
    """Where a player's own QR code leads. The phone stops being any other player's."""
    keys = state.store.keys
    if not ((scope := keys.find(token)) and scope.role == "player"):
        return RedirectResponse("/night#/old-link", 303)
    response = RedirectResponse("/night", 303)
    for name in request.cookies:
        if name.startswith("tranque_player_"):
            leave_cookie(response, name, "")
    for one in (PLAYERS, scope):
        leave_key(response, one, keys.token(one))
    return response


@router.post("/api/night/moves")
@Caller.OWNER
def move_in_line(body: NewPlace, state: State) -> NightView:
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
    """The organiser's latest step. What players have done from their own phones stays."""
    state.room.nights.undo(body.revision)
    return night_view(state.room)


@router.post("/api/night/redo")
@Caller.OWNER
def redo_step(body: SeenStep, state: State) -> NightView:
    state.room.nights.redo(body.revision)
    return night_view(state.room)
