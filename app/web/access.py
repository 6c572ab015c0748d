"""Routes for watching the table and for joining it."""

from dataclasses import asdict
from typing import Annotated
from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from tranque.app.card import wifi_code
from tranque.app.views import Json
from tranque.app.web.errors import Denial
from tranque.app.web.guard import COOKIE, TABLE_COOKIE, is_loopback
from tranque.app.web.live import Live
from tranque.app.web.table import Table, TheTable
from tranque.firmware.appliance import hotspot_of
from tranque.scoring.messages import Message
from tranque.scoring.swiss import MOST_PAIRS

router = APIRouter(tags=["table"])

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
_TOO_MANY_PAGES = Message(
    "too_many_pages", "Too many pages are open.", "Hay demasiadas páginas abiertas."
)


AtTable = Annotated[
    int | None, Query(alias="table", ge=1, le=MOST_PAIRS // 2, description="A tournament's table")
]


@router.get("/api/table")
def get_table(table: TheTable, number: AtTable = None) -> Json:
    """The current match and the evening's tally."""
    return table.channels.table_snapshot(number) if number else table.snapshot()


@router.get("/api/live", response_class=StreamingResponse)
async def watch_table(table: TheTable, number: AtTable = None) -> StreamingResponse:
    """What /api/table gives, as server-sent events: at once, and after each change."""
    return event_stream(table.channels.table(number) if number else table.live)


def event_stream(live: Live) -> StreamingResponse:
    if live.full:
        raise Denial(429, _TOO_MANY_PAGES)
    return StreamingResponse(live.stream(), media_type="text/event-stream")


@router.get("/api/me")
def get_access(request: Request, table: TheTable) -> Json:
    """`table` is the tournament table whose code this device holds."""
    code = request.cookies.get(TABLE_COOKIE)
    admitted = table.admit(code) if code else None
    return {"has_key": request.state.has_key} | ({"table": admitted.table} if admitted else {})


@router.get("/join/{key}", response_class=RedirectResponse, status_code=303)
async def join(key: str, table: TheTable) -> RedirectResponse:
    """Where the QR code leads: it leaves the key in a cookie, and out of the address bar."""
    if not table.store.key.fits(key):
        return RedirectResponse("/#/old-key", 303)
    response = RedirectResponse("/", 303)
    _leave_key(response, table)
    return response


@router.get("/api/invitation")
def get_invitation(request: Request, table: TheTable) -> Json:
    """The link that carries the key and the link that only shows the score, each with a QR code."""
    base = site_of(request, table)
    join, watch = f"{base}/join/{table.store.key.value}", f"{base}/tv"
    hotspot = hotspot_of(table.store.folder)
    return {
        "wifi": hotspot and asdict(hotspot) | {"qr": qr_code(wifi_code(hotspot))},
        "key": table.store.key.value,
        "reachable": not is_loopback(urlsplit(base).hostname or ""),
        "join": {"url": join, "qr": qr_code(join)},
        "watch": {"url": watch, "qr": qr_code(watch)},
    }


@router.post("/api/invitation")
def renew_key(request: Request, response: Response, table: TheTable) -> Json:
    """Make a new key. Every device but this one has to scan again."""
    table.store.key.renew()
    _leave_key(response, table)
    return get_invitation(request, table)


def site_of(request: Request, table: Table) -> str:
    """This server's address, as other devices know it."""
    links = table.links() if is_loopback(request.url.hostname or "") else []
    return links[0] if links else str(request.base_url).rstrip("/")


def _leave_key(response: Response, table: Table) -> None:
    response.set_cookie(
        COOKIE, table.store.key.value, COOKIE_SECONDS, httponly=True, samesite="lax"
    )


def qr_code(link: str) -> str:
    return segno.make(link, error="m").svg_data_uri(scale=8, border=3, light="#fff")
