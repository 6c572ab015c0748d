"""The table's moves, hands, questions and matches, as events for programs."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Header
from fastapi.sse import EventSourceResponse

from tranque.app.web.errors import Denial
from tranque.app.web.schemas.events import StreamedEvent
from tranque.app.web.security.permissions import for_anyone
from tranque.app.web.state import State, TableNumber
from tranque.app.web.streams.journal import MOST_STREAMS, Journal
from tranque.scoring.messages import Message

router = APIRouter(tags=["table"])

_TOO_MANY_STREAMS = Message(
    "too_many_streams",
    "A table has {most} event streams at most. Close one first.",
    "Una mesa admite {most} flujos de eventos como mucho. Cierra uno primero.",
)(most=MOST_STREAMS)


async def _followed(state: State, number: TableNumber = None) -> Journal:
    """A dependency, as a stream that has begun can no longer be refused."""
    journal = state.room.table(number).journal if number else state.journal
    if journal.full:
        raise Denial(429, _TOO_MANY_STREAMS)
    return journal


@router.get("/api/events", response_class=EventSourceResponse)
@for_anyone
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
