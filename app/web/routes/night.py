"""Routes for a night's queue."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated, Self

from fastapi import APIRouter, Depends, Request
from fastapi.responses import RedirectResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Field, StrictInt, model_validator
from starlette.concurrency import run_in_threadpool

from tranque.app.match.bodies import ChosenRules, Count, Name
from tranque.app.match.evidence import Body
from tranque.app.match.views.match import Json
from tranque.app.web.routes.access import COOKIE_SECONDS, qr_code, site_of, with_room
from tranque.app.web.routes.players import PlayerId
from tranque.app.web.routes.rules import chosen_rules
from tranque.app.web.routes.tables import Number
from tranque.app.web.routes.writer import Write
from tranque.app.web.schemas.club import Arrived
from tranque.app.web.schemas.common import QrLink
from tranque.app.web.schemas.match import Match
from tranque.app.web.schemas.table import NightView
from tranque.app.web.security.guard import PLAYER_COOKIE
from tranque.app.web.security.permissions import for_anyone, needs_key, needs_players_link
from tranque.app.web.state import AppState, State
from tranque.app.web.streams.broadcast import Broadcast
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


@router.get("/api/night", response_model=NightView)
@for_anyone
def get_night(state: State) -> Json:
    return state.night_snapshot()


async def _watched(state: State) -> Broadcast:
    return with_room(state.night_live)


@router.get("/api/night/live", response_class=EventSourceResponse)
@for_anyone
async def watch_night(
    broadcast: Annotated[Broadcast, Depends(_watched)],
) -> AsyncIterator[ServerSentEvent]:
    """What /api/night gives, as server-sent events: at once, and after each change."""
    async for event in broadcast.stream():
        yield event


@router.put("/api/night", response_model=NightView)
@needs_key
async def set_up_night(body: NightRules, state: State) -> Json:
    """Open a night, or change the open one. Its tables are added to the room."""
    rules = await run_in_threadpool(chosen_rules, state, body)
    for number in range(2, body.tables + 1):
        await state.open_table(number)
    own = QueueRules(body.tables, body.winners_stay, body.most_wins, body.split_winners)
    return await _after(state, lambda: state.nights.set_up(body.rules, rules, own))


@router.delete("/api/night", response_model=NightView)
@needs_key
async def close_night(state: State) -> Json:
    return await _after(state, state.nights.close)


@router.post("/api/night/arrivals", response_model=Arrived)
@needs_players_link
async def check_in(body: Arrival, state: State) -> Json:
    """Somebody who is here already keeps their place."""
    party = await run_in_threadpool(state.nights.check_in, body.players, body.names)
    await state.announce_night()
    return {"players": party}


@router.post("/api/night/departures", response_model=NightView)
@needs_players_link
async def leave(body: Departure, state: State) -> Json:
    return await _after(state, lambda: state.nights.leave(tuple(dict.fromkeys(body.players))))


@router.post("/api/night/splits", response_model=NightView)
@needs_players_link
async def split_pair(body: OnePlayer, state: State) -> Json:
    return await _after(state, lambda: state.nights.split(body.player))


@router.post("/api/night/moves", response_model=NightView)
@needs_key
async def move_in_line(body: Move, state: State) -> Json:
    return await _after(state, lambda: state.nights.move(body.player, body.before))


@router.post("/api/night/tables/{number}/start", status_code=201, response_model=Match)
@needs_key
async def start_called_match(
    number: Number, state: State, write: Write, body: SeenCall | None = None
) -> Json:
    """Two who send the same `seats` start one match."""
    seats = body.seats if body else None
    return await write.commit(lambda: (state.nights.seat(number, seats), True))


@router.post("/api/night/tables/{number}/clear", response_model=NightView)
@needs_key
async def clear_table(number: Number, body: SeenMatch, state: State) -> Json:
    """All four go to the end of the line. An unfinished match stays in the history."""
    return await _after(state, lambda: state.nights.clear(number, body.match))


@router.post("/api/night/undo", response_model=NightView)
@needs_key
async def undo_step(body: SeenStep, state: State) -> Json:
    view = await _after(state, lambda: state.nights.undo(body.revision))
    await state.announce_everywhere()
    return view


@router.get("/api/night/link", response_model=QrLink)
@needs_key
def get_players_link(request: Request, state: State) -> Json:
    link = f"{site_of(request, state)}/p/{state.store.key.players_token}"
    return {"url": link, "qr": qr_code(link)}


@router.get("/p/{token}", response_class=RedirectResponse, status_code=303)
@for_anyone
async def join_as_a_player(token: str, state: State) -> RedirectResponse:
    """Where the players' QR code leads. It lets a phone check in, but not score."""
    if not state.store.key.fits_players(token):
        return RedirectResponse("/night#/old-link", 303)
    response = RedirectResponse("/night", 303)
    response.set_cookie(PLAYER_COOKIE, token, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


async def _after(state: AppState, change: Callable[[], None]) -> Json:
    await run_in_threadpool(change)
    await state.announce_night()
    return await run_in_threadpool(state.night_snapshot)
