"""Routes that anyone may watch: each snapshot, as one answer and as server-sent events."""

from collections.abc import AsyncIterator, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent

from tranque.app.tables.events import StreamedEvent
from tranque.app.tables.views import (
    HallView,
    NightView,
    RoomView,
    TableView,
    hall_view,
    night_view,
    room_view,
)
from tranque.app.web.errors import Denial
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State, TableNumber
from tranque.app.web.streams.broadcast import Broadcast
from tranque.app.web.streams.hub import Hub
from tranque.app.web.streams.journal import MOST_STREAMS, Journal
from tranque.scoring.messages import Message

router = APIRouter(prefix="/api", tags=["live"])

_TOO_MANY_PAGES = Message(
    "too_many_pages", "Too many pages are open.", "Hay demasiadas páginas abiertas."
)
_TOO_MANY_STREAMS = Message(
    "too_many_streams",
    "A table has {most} event streams at most. Close one first.",
    "Una mesa admite {most} flujos de eventos como mucho. Cierra uno primero.",
)(most=MOST_STREAMS)


@router.get("/table")
@Caller.ANYONE
def get_table(state: State, number: TableNumber = None) -> TableView:
    """The current match and the evening's tally. With `table`, a tournament's match comes first."""
    return state.streams.snapshot(number)


@router.get("/room")
@Caller.ANYONE
def get_room(state: State) -> RoomView:
    return room_view(state.room)


@router.get("/night")
@Caller.ANYONE
def get_night(state: State) -> NightView:
    return night_view(state.room)


@router.get("/tournament")
@Caller.ANYONE
def get_tournament(
    state: State, shown: Annotated[int | None, Query(alias="round")] = None
) -> HallView:
    """The latest tournament. Pairs go by their index in `pairs`."""
    return hall_view(state.room, shown)


def _add_stream(path: str, of: str, choose: Callable[[Hub, int | None], Broadcast]) -> None:
    # A dependency, as a stream that has begun can no longer be refused.
    async def watched(state: State, number: TableNumber = None) -> Broadcast:
        if (broadcast := choose(state.streams, number)).full:
            raise Denial(429, _TOO_MANY_PAGES)
        return broadcast

    about = f"What /api/{of} gives, as server-sent events: at once, and after each change."

    @router.get(path, name=f"watch_{of}", description=about, response_class=EventSourceResponse)
    @Caller.ANYONE
    async def watch(
        pages: Annotated[Broadcast, Depends(watched)],
    ) -> AsyncIterator[ServerSentEvent]:
        async for event in pages.stream():
            yield event


_add_stream("/live", "table", Hub.pages)
_add_stream("/room/live", "room", lambda hub, _: hub.room)
_add_stream("/channel/live", "channel", lambda hub, _: hub.channel)
_add_stream("/night/live", "night", lambda hub, _: hub.night)
_add_stream("/tournament/live", "tournament", lambda hub, _: hub.tournament)


async def _followed(state: State, number: TableNumber = None) -> Journal:
    if (journal := await state.streams.journal(number)).full:
        raise Denial(429, _TOO_MANY_STREAMS)
    return journal


@router.get("/events", response_class=EventSourceResponse)
@Caller.ANYONE
async def follow_events(
    journal: Annotated[Journal, Depends(_followed)],
    last_event_id: Annotated[str | None, Header()] = None,
) -> AsyncIterator[StreamedEvent]:
    """Events named move, hand, question and match, from now on or from after `Last-Event-ID`.

    An id that is too old, or from before a restart, is answered with a match event that says
    `missed`, and then with every event that is still kept.
    """
    async for event in journal.stream(last_event_id):
        # FastAPI documents the declared type as each event's data, and sends this wrapper as it is.
        yield event  # type: ignore[misc]
