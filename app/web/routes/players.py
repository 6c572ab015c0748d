"""Routes for the roster."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import StringConstraints
from starlette.concurrency import run_in_threadpool

from tranque.app.club.views import person_view
from tranque.app.match.bodies import Name
from tranque.app.match.evidence import Body
from tranque.app.match.views.match import Json
from tranque.app.web.schemas.club import Person, Roster
from tranque.app.web.security.permissions import needs_key, needs_players_link
from tranque.app.web.state import AppState, State
from tranque.scoring.club.players import spelled_alike

router = APIRouter(prefix="/api/players", tags=["club"])

PlayerId = Annotated[str, StringConstraints(max_length=64)]


class PlayerName(Body):
    name: Name


class Merge(Body):
    into: PlayerId


@router.get("", response_model=Roster)
@needs_players_link
def list_players(state: State) -> Json:
    members = state.store.roster.members()
    return {
        "players": [
            person_view(one.player)
            | {"merged": list(map(person_view, one.merged)), "matches": one.matches}
            for one in members
        ],
        "alike": [
            [player.id for player in group]
            for group in spelled_alike(one.player for one in members)
        ],
    }


@router.post("", response_model=Person)
@needs_key
def add_player(body: PlayerName, state: State) -> Json:
    """Or the player who has that name already."""
    return person_view(state.store.roster.add(body.name))


@router.patch("/{player}", response_model=Roster)
@needs_key
async def rename_player(player: str, body: PlayerName, state: State) -> Json:
    await run_in_threadpool(state.store.roster.rename, player, body.name)
    return await _changed(state)


@router.delete("/{player}", response_model=Roster)
@needs_key
async def remove_player(player: str, state: State) -> Json:
    """Only one who has no match."""
    await run_in_threadpool(state.store.roster.remove, player)
    return await _changed(state)


@router.post("/{player}/merge", response_model=Roster)
@needs_key
async def merge_player(player: str, body: Merge, state: State) -> Json:
    """From now on this player's matches count as the other's."""
    await run_in_threadpool(state.store.roster.merge, player, body.into)
    return await _changed(state)


@router.delete("/{player}/merge", response_model=Roster)
@needs_key
async def unmerge_player(player: str, state: State) -> Json:
    """The player gets back the matches that were played under their name."""
    await run_in_threadpool(state.store.roster.unmerge, player)
    return await _changed(state)


async def _changed(state: AppState) -> Json:
    await state.announce_night()
    return await run_in_threadpool(list_players, state)
