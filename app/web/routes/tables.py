"""Routes for the room: every table at a glance, and adding or removing one."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Path
from fastapi.sse import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from tranque.app.match.views.match import Json
from tranque.app.store.tables import MOST_TABLES
from tranque.app.web.routes.access import with_room
from tranque.app.web.schemas.table import RoomView
from tranque.app.web.security.permissions import for_anyone, needs_key
from tranque.app.web.state import State
from tranque.app.web.streams.broadcast import Broadcast
from tranque.scoring.messages import Conflict, Message

router = APIRouter(prefix="/api/room", tags=["room"])

Number = Annotated[int, Path(ge=1, le=MOST_TABLES)]

_ALWAYS_THERE = Message(
    "first_table", "Table 1 cannot be removed.", "La mesa 1 no se puede quitar."
)


@router.get("", response_model=RoomView)
@for_anyone
def get_room(state: State) -> Json:
    return state.room.snapshot()


async def _watched(state: State) -> Broadcast:
    return with_room(state.room.live)


@router.get("/live", response_class=EventSourceResponse)
@for_anyone
async def watch_room(
    broadcast: Annotated[Broadcast, Depends(_watched)],
) -> AsyncIterator[ServerSentEvent]:
    """What /api/room gives, as server-sent events: at once, and after each change."""
    async for event in broadcast.stream():
        yield event


@router.put("/tables/{number}", response_model=RoomView)
@needs_key
async def add_table(number: Number, state: State) -> Json:
    await state.open_table(number)
    return await run_in_threadpool(state.room.snapshot)


@router.delete("/tables/{number}", response_model=RoomView)
@needs_key
async def remove_table(number: Number, state: State) -> Json:
    """Its camera is switched off. Its matches are kept, and are there if it is added again."""
    if number == 1:
        raise Conflict(_ALWAYS_THERE)
    await run_in_threadpool(state.room.remove, number)
    await state.announce_everywhere()
    return await run_in_threadpool(state.room.snapshot)
