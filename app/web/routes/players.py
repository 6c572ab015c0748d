"""Routes for the roster."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import StringConstraints

from tranque.app.club.phones import end_keys_of, key_of
from tranque.app.club.views import Person, person_view
from tranque.app.match.bodies import Name
from tranque.app.schemas import Body, Schema
from tranque.app.tables.links import QrLink, qr_link
from tranque.app.web.routes.access import site_of
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State
from tranque.scoring.club.players import spelled_alike

router = APIRouter(prefix="/api/players", tags=["club"])

PlayerId = Annotated[str, StringConstraints(max_length=64)]


class PlayerName(Body):
    name: Name


class Merge(Body):
    into: PlayerId


class MemberView(Person):
    """`former` are the other names that mean the player, in lower case."""

    merged: list[Person]
    matches: int
    former: list[str]


class RosterView(Schema):
    """Whoever played last comes first. `alike` has the ids of those who may be one person."""

    players: list[MemberView]
    alike: list[list[str]]


@router.get("")
@Caller.MEMBER
def list_players(state: State) -> RosterView:
    members = state.store.roster.members()
    players = [
        MemberView(
            id=one.player.id,
            name=one.player.name,
            merged=list(map(person_view, one.merged)),
            matches=one.matches,
            former=one.former,
        )
        for one in members
    ]
    alike = spelled_alike(one.player for one in members)
    return RosterView(players=players, alike=[[one.id for one in group] for group in alike])


@router.post("")
@Caller.OWNER
def add_player(body: PlayerName, state: State) -> Person:
    """Or the player who has that name already."""
    return person_view(state.store.roster.add(body.name))


@router.patch("/{player}")
@Caller.OWNER
def rename_player(player: str, body: PlayerName, state: State) -> RosterView:
    state.store.roster.rename(player, body.name)
    return list_players(state)


@router.delete("/{player}")
@Caller.OWNER
def remove_player(player: str, state: State) -> RosterView:
    """Only one who has no match. They leave the night's queue too."""
    state.room.nights.remove_player(player)
    return list_players(state)


@router.post("/{player}/merge")
@Caller.OWNER
def merge_player(player: str, body: Merge, state: State) -> RosterView:
    """From now on this player's matches count as the other's."""
    state.store.roster.merge(player, body.into)
    return list_players(state)


@router.delete("/{player}/merge")
@Caller.OWNER
def unmerge_player(player: str, state: State) -> RosterView:
    """The player gets back the matches that were played under their name."""
    state.store.roster.unmerge(player)
    return list_players(state)


@router.post("/{player}/link")
@Caller.OWNER
def renew_own_link(player: str, request: Request, state: State) -> QrLink:
    """The phone that opens it becomes this player's, in place of any other."""
    found = state.store.roster.find(player)
    end_keys_of(state.store, found.id)
    return qr_link(f"{site_of(request, state)}/p/own/{key_of(state.store, found.id)[1]}")
