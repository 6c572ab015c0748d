"""Routes for the ranking, a player's page and the seasons."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from tranque.app.club.periods import midnight, season_id
from tranque.app.club.rankings import LastNight, PlayerPage, Ranking
from tranque.app.match.bodies import Name
from tranque.app.schemas import Body
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State
from tranque.scoring.messages import Message, Refusal

router = APIRouter(prefix="/api", tags=["club"])

PeriodId = Annotated[
    str | None, Query(max_length=40, description="One of `periods`. Left out: the season, or all")
]

_NEEDS_NAME = Message("needs_name", "Give the season a name.", "Ponle un nombre a la temporada.")


class NewSeason(Body):
    name: Name
    since: Annotated[date, Field(ge=date(2000, 1, 1), le=date(2200, 1, 1))]


@router.get("/ratings")
@Caller.MEMBER
def get_ranking(state: State, period: PeriodId = None) -> Ranking:
    return state.rankings.ranking(period)


@router.get("/ratings/{player}")
@Caller.MEMBER
def get_player_page(player: str, state: State, period: PeriodId = None) -> PlayerPage:
    return state.rankings.player(player, period)


@router.get("/night/results")
@Caller.MEMBER
def get_last_night(state: State) -> LastNight:
    """The latest night's matches. Without a queue, the latest run with no pause of six hours."""
    return state.rankings.last_night()


@router.post("/seasons", status_code=201)
@Caller.OWNER
def start_season(body: NewSeason, state: State) -> Ranking:
    """It lasts until the next one. One that starts on that day already is renamed."""
    if not body.name:
        raise Refusal(_NEEDS_NAME)
    state.store.seasons.save(midnight(body.since), body.name)
    return state.rankings.ranking()


@router.delete("/seasons/{period}")
@Caller.OWNER
def delete_season(period: str, state: State) -> Ranking:
    """No match is lost: its matches fall to the season before."""
    for since in state.store.seasons.all():
        if season_id(since) == period:
            state.store.seasons.delete(since)
    return state.rankings.ranking()
