"""Routes for the machine itself: its card, its date and its power."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from tranque.app.card import table_card
from tranque.app.evidence import Body
from tranque.app.views import Json
from tranque.app.web.table import TheTable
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


@router.get("/card.svg", response_class=Response)
def get_card(request: Request, table: TheTable) -> Response:
    store, port = table.store, request.url.port or 80
    card = table_card(store.key.value, port, hotspot_of(store.folder))
    return Response(card, media_type="image/svg+xml")


@router.post("/date")
def offer_date(body: Date, table: TheTable) -> Json:
    """A Pi without a network takes the date from a phone."""
    if not table.control:
        raise Conflict(_NOT_A_PI)
    table.store.calendar.learn(body.seconds)
    return {"now": table.store.calendar.stamp()}


@router.post("/shutdown", status_code=202)
def shut_down(table: TheTable) -> Json:
    if not table.control:
        raise Conflict(_NOT_A_PI)
    ask_for_shutdown(table.control)
    return {"shutting_down": True}
