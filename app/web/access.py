"""Routes for watching the table and for joining it."""

from dataclasses import asdict

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse, StreamingResponse

from tranque.app.card import wifi_code
from tranque.app.views import Json
from tranque.app.web.errors import Denial
from tranque.app.web.guard import COOKIE, is_loopback
from tranque.app.web.table import Table, TheTable
from tranque.firmware.appliance import hotspot_of
from tranque.scoring.messages import Message

router = APIRouter(tags=["table"])

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
_TOO_MANY_PAGES = Message(
    "too_many_pages", "Too many pages are open.", "Hay demasiadas páginas abiertas."
)


@router.get("/api/table")
def get_table(table: TheTable) -> Json:
    """The current match and the evening's tally."""
    return table.snapshot()


@router.get("/api/live", response_class=StreamingResponse)
async def watch_table(table: TheTable) -> StreamingResponse:
    """What /api/table gives, as server-sent events: at once, and after each change."""
    if table.live.full:
        raise Denial(429, _TOO_MANY_PAGES)
    return StreamingResponse(table.live.stream(), media_type="text/event-stream")


@router.get("/api/me")
async def get_access(request: Request) -> Json:
    return {"has_key": request.state.has_key}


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
    on_this_machine = is_loopback(request.url.hostname or "")
    links = table.links()
    base = links[0] if on_this_machine and links else str(request.base_url).rstrip("/")
    join, watch = f"{base}/join/{table.store.key.value}", f"{base}/tv"
    hotspot = hotspot_of(table.store.folder)
    return {
        "wifi": hotspot and asdict(hotspot) | {"qr": _qr(wifi_code(hotspot))},
        "key": table.store.key.value,
        "reachable": bool(links) or not on_this_machine,
        "join": {"url": join, "qr": _qr(join)},
        "watch": {"url": watch, "qr": _qr(watch)},
    }


@router.post("/api/invitation")
def renew_key(request: Request, response: Response, table: TheTable) -> Json:
    """Make a new key. Every device but this one has to scan again."""
    table.store.key.renew()
    _leave_key(response, table)
    return get_invitation(request, table)


def _leave_key(response: Response, table: Table) -> None:
    response.set_cookie(
        COOKIE, table.store.key.value, _COOKIE_SECONDS, httponly=True, samesite="lax"
    )


def _qr(link: str) -> str:
    return segno.make(link, error="m").svg_data_uri(scale=8, border=3, light="#fff")
