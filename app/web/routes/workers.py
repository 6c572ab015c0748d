"""Routes for the processes and laptops that follow the tables."""

import socket
from urllib.parse import urlsplit

from fastapi import APIRouter

from tranque.app.schemas import Nothing, Schema
from tranque.app.tables.rehearsals import RehearsalView
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State

router = APIRouter(prefix="/api/workers", tags=["workers"])


class WorkerView(Schema):
    """One that is not `here` is on another laptop."""

    name: str
    tables: list[int]
    here: bool
    overloaded: bool


class WorkersView(Schema):
    """`code` is null while nothing listens for other laptops."""

    workers: list[WorkerView]
    code: str | None
    rehearsal: RehearsalView


class WorkersInvitation(Schema):
    code: str


@router.get("")
@Caller.OWNER
def get_workers(state: State) -> WorkersView:
    room = state.room
    return WorkersView(
        workers=[WorkerView(**one._asdict()) for one in room.workers.placements()],
        code=str(code) if (code := room.laptops.code) else None,
        rehearsal=room.rehearsals.latest,
    )


@router.post("/rehearsal", status_code=202)
@Caller.OWNER
def start_a_rehearsal(state: State) -> RehearsalView:
    """It takes every core for some seconds. `GET /api/workers` then has its answer."""
    return state.room.rehearsals.start()


@router.post("/invitation")
@Caller.OWNER
def invite_laptops(state: State) -> WorkersInvitation:
    """Starts to listen for them. The code's holder can run programs here, and sees held tiles."""
    hosts = (urlsplit(link).hostname or "" for link in state.links())
    host = next((one for one in hosts if ":" not in one), "127.0.0.1")
    return WorkersInvitation(code=str(state.room.laptops.invite(socket.gethostbyname(host))))


@router.delete("/invitation")
@Caller.OWNER
def end_the_invitation(state: State) -> Nothing:
    """The laptops' tables come back, nothing listens, and the next code is another."""
    state.room.laptops.end()
    return Nothing()
