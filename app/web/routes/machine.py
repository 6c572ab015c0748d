"""Routes for the machine itself: its card, its date and its power."""

from typing import Annotated
from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response
from pydantic import Field

from tranque.app.schemas import Body, Schema
from tranque.app.store.files.keys import Scope
from tranque.app.tables.card import table_card
from tranque.app.web.routes.access import site_of
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State, TableNumber
from tranque.firmware.appliance import ask_for_shutdown, hotspot_of
from tranque.scoring.messages import Conflict, Message

router = APIRouter(prefix="/api", tags=["machine"])

_NOT_A_PI = Message(
    "not_installed",
    "Only a Raspberry Pi that the installer has set up does this.",
    "Esto solo lo hace una Raspberry Pi preparada con el instalador.",
)


class Date(Body):
    seconds: Annotated[float, Field(gt=1.7e9, lt=4.1e9, description="Unix time")]


class Now(Schema):
    now: str


class ShuttingDown(Schema):
    shutting_down: bool


@router.get("/card.svg", response_class=Response)
@Caller.TABLE
def get_card(request: Request, state: State, number: TableNumber = None) -> Response:
    store, port = state.store, urlsplit(site_of(request, state)).port or 80
    key = store.keys.token(Scope(role="table", table=number or 1))
    card = table_card(key, port, hotspot_of(store.folder))
    return Response(card, media_type="image/svg+xml")


@router.post("/date")
@Caller.FAMILY_PI
def offer_date(body: Date, state: State) -> Now:
    """A Pi without a network takes the date from a phone."""
    if not state.control:
        raise Conflict(_NOT_A_PI)
    state.store.calendar.learn(body.seconds)
    return Now(now=state.store.calendar.stamp())


@router.post("/shutdown", status_code=202)
@Caller.FAMILY_PI
def shut_down(state: State) -> ShuttingDown:
    if not state.control:
        raise Conflict(_NOT_A_PI)
    ask_for_shutdown(state.control)
    return ShuttingDown(shutting_down=True)
