"""Routes that add a table to the room, and remove one."""

from typing import Annotated

from fastapi import APIRouter, Path

from tranque.app.store.tables import MOST_TABLES
from tranque.app.tables.views import RoomView, room_view
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State
from tranque.scoring.messages import Conflict, Message

router = APIRouter(prefix="/api/room", tags=["room"])

Number = Annotated[int, Path(ge=1, le=MOST_TABLES)]

_ALWAYS_THERE = Message(
    "first_table", "Table 1 cannot be removed.", "La mesa 1 no se puede quitar."
)


@router.put("/tables/{number}")
@Caller.OWNER
def add_table(number: Number, state: State) -> RoomView:
    state.room.open(number)
    return room_view(state.room)


@router.delete("/tables/{number}")
@Caller.OWNER
def remove_table(number: Number, state: State) -> RoomView:
    """Its camera is switched off. Its matches are kept, and are there if it is added again."""
    if number == 1:
        raise Conflict(_ALWAYS_THERE)
    state.room.remove(number)
    return room_view(state.room)
