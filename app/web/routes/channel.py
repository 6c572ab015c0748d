"""Routes for the room's television channel."""

from fastapi import APIRouter, Request
from pydantic import Field, StrictBool

from tranque.app.match.bodies import Name
from tranque.app.schemas import Body, Schema
from tranque.app.store.bus import EVERYTHING
from tranque.app.store.files.channel import choose, chosen
from tranque.app.tables.channel import ChannelView, channel_view
from tranque.app.tables.links import QrLink, qr_link
from tranque.app.web.routes.access import get_players_link, site_of
from tranque.app.web.routes.tables import Number
from tranque.app.web.security.holders import Asking
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State

router = APIRouter(prefix="/api/channel", tags=["room"])


class ChannelChanges(Body):
    """What is left out stays as it is."""

    place: Name = ""
    shows_players_code: StrictBool = Field(False, description="To anybody on the network")
    featured: Number | None = Field(None, description="Null: the overlay chooses by itself")


class ChannelLinks(Schema):
    """`watch` is the channel's own address, and `where` tells a tournament's players their table.

    `players` is a key. It is null except for the owner, or while the owner has the channel show it.
    """

    watch: QrLink
    where: QrLink
    players: QrLink | None


@router.get("")
@Caller.ANYONE
def get_channel(state: State) -> ChannelView:
    return channel_view(state.room)


@router.patch("")
@Caller.OWNER
def change_channel(body: ChannelChanges, state: State) -> ChannelView:
    choose(state.store.folder, body.model_dump(exclude_unset=True))
    state.store.bus.publish(EVERYTHING)
    return channel_view(state.room)


@router.get("/links")
@Caller.ANYONE
def get_channel_links(request: Request, holder: Asking, state: State) -> ChannelLinks:
    site = site_of(request, state)
    is_shown = state.room.nights.open() and chosen(state.store.folder).shows_players_code
    return ChannelLinks(
        watch=qr_link(f"{site}/tables"),
        where=qr_link(f"{site}/where"),
        players=get_players_link(request, state) if holder.owner or is_shown else None,
    )
