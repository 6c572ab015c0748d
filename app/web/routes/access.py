"""Routes for watching the table and for joining it."""

from collections.abc import AsyncIterator
from dataclasses import asdict
from typing import Annotated
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.sse import EventSourceResponse, ServerSentEvent

from tranque.app.match.views.match import Json
from tranque.app.tables.card import wifi_code
from tranque.app.web.errors import Denial
from tranque.app.web.schemas.table import HomeTable, Invitation, Me
from tranque.app.web.security.guard import COOKIE, PLAYER_COOKIE, TABLE_COOKIE, is_loopback
from tranque.app.web.security.permissions import for_anyone, needs_key
from tranque.app.web.state import AppState, State, TableNumber
from tranque.app.web.streams.broadcast import Broadcast
from tranque.firmware.appliance import hotspot_of
from tranque.scoring.messages import Message

router = APIRouter(tags=["table"])

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
_TOO_MANY_PAGES = Message(
    "too_many_pages", "Too many pages are open.", "Hay demasiadas páginas abiertas."
)


@router.get("/api/table", response_model=HomeTable)
@for_anyone
def get_table(state: State, number: TableNumber = None) -> Json:
    """The current match and the evening's tally. With `table`, a tournament's match comes first."""
    return state.room.table(number).snapshot() if number else state.snapshot()


def with_room(broadcast: Broadcast) -> Broadcast:
    """For a dependency, as a stream that has begun can no longer be refused."""
    if broadcast.full:
        raise Denial(429, _TOO_MANY_PAGES)
    return broadcast


async def _watched(state: State, number: TableNumber = None) -> Broadcast:
    return with_room(state.room.table(number).live if number else state.live)


@router.get("/api/live", response_class=EventSourceResponse)
@for_anyone
async def watch_table(
    broadcast: Annotated[Broadcast, Depends(_watched)],
) -> AsyncIterator[ServerSentEvent]:
    """What /api/table gives, as server-sent events: at once, and after each change."""
    async for event in broadcast.stream():
        yield event


@router.get("/api/me", response_model=Me)
@for_anyone
def get_access(request: Request, state: State) -> Json:
    """`table` is the tournament table whose code this device holds."""
    code = request.cookies.get(TABLE_COOKIE)
    admitted = state.admit(code) if code else None
    is_a_player = state.store.key.fits_players(request.cookies.get(PLAYER_COOKIE, ""))
    return {
        "has_key": request.state.has_key,
        "may_check_in": is_a_player or None,
        "table": admitted.table if admitted else None,
    }


@router.get("/join/{key}", response_class=RedirectResponse, status_code=303)
@for_anyone
async def join(key: str, state: State, number: TableNumber = None) -> RedirectResponse:
    """Where the QR code leads: it leaves the key in a cookie, and out of the address bar."""
    if not state.store.key.fits(key):
        return RedirectResponse("/#/old-key", 303)
    response = RedirectResponse(f"/{_query(number)}", 303)
    _leave_key(response, state)
    return response


@router.get("/api/invitation", response_model=Invitation)
@needs_key
def get_invitation(request: Request, state: State, number: TableNumber = None) -> Json:
    """The link that carries the key and the link that only shows the score, each with a QR code."""
    base = site_of(request, state)
    query = _query(number or (1 if len(state.store.room.numbers()) > 1 else None))
    join, watch = f"{base}/join/{state.store.key.value}{query}", f"{base}/tv{query}"
    hotspot = hotspot_of(state.store.folder)
    return {
        "wifi": hotspot and asdict(hotspot) | {"qr": qr_code(wifi_code(hotspot))},
        "key": state.store.key.value,
        "reachable": not is_loopback(urlsplit(base).hostname or ""),
        "join": {"url": join, "qr": qr_code(join)},
        "watch": {"url": watch, "qr": qr_code(watch)},
    }


@router.post("/api/invitation", response_model=Invitation)
@needs_key
def renew_key(
    request: Request, response: Response, state: State, number: TableNumber = None
) -> Json:
    """Make a new key. Every device but this one has to scan again."""
    state.store.key.renew()
    _leave_key(response, state)
    return get_invitation(request, state, number)


def site_of(request: Request, state: AppState) -> str:
    """This server's address, as other devices know it."""
    links = state.links() if is_loopback(request.url.hostname or "") else []
    return links[0] if links else str(request.base_url).rstrip("/")


def link_to(host: str, port: int, scheme: str = "http") -> str:
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def _query(table: int | None) -> str:
    return f"?table={table}" if table else ""


def _leave_key(response: Response, state: AppState) -> None:
    response.set_cookie(
        COOKIE, state.store.key.value, COOKIE_SECONDS, httponly=True, samesite="lax"
    )


def qr_code(link: str) -> str:
    return segno.make(link, error="m").svg_data_uri(scale=8, border=3, light="#fff")
