"""Routes that let a device join a table."""

from urllib.parse import urlsplit

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from tranque.app.schemas import Schema, left_out_if_none
from tranque.app.tables.card import wifi_code
from tranque.app.web.security.guard import COOKIE, PLAYER_COOKIE, TABLE_COOKIE, is_loopback
from tranque.app.web.security.permissions import for_anyone, needs_key
from tranque.app.web.state import AppState, State, TableNumber
from tranque.firmware.appliance import hotspot_of

router = APIRouter(tags=["table"])

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one


class QrLink(Schema):
    url: str
    qr: str


class Me(Schema):
    """`table` is the tournament table whose code this device holds."""

    has_key: bool
    may_check_in: bool | None = left_out_if_none()
    table: int | None = left_out_if_none()


class Wifi(Schema):
    name: str
    password: str
    qr: str


class Invitation(Schema):
    wifi: Wifi | None
    key: str
    reachable: bool
    join: QrLink
    watch: QrLink


@router.get("/api/me")
@for_anyone
def get_access(request: Request, state: State) -> Me:
    code = request.cookies.get(TABLE_COOKIE)
    admitted = state.admit(code) if code else None
    is_a_player = state.store.key.fits_players(request.cookies.get(PLAYER_COOKIE, ""))
    return Me(
        has_key=request.state.has_key,
        may_check_in=is_a_player or None,
        table=admitted.table if admitted else None,
    )


@router.get("/join/{key}", response_class=RedirectResponse, status_code=303)
@for_anyone
async def join(key: str, state: State, number: TableNumber = None) -> RedirectResponse:
    """Where the QR code leads: it leaves the key in a cookie, and out of the address bar."""
    if not state.store.key.fits(key):
        return RedirectResponse("/#/old-key", 303)
    response = RedirectResponse(f"/{_query(number)}", 303)
    _leave_key(response, state)
    return response


@router.get("/api/invitation")
@needs_key
def get_invitation(request: Request, state: State, number: TableNumber = None) -> Invitation:
    """The link that carries the key and the link that only shows the score, each with a QR code."""
    base = site_of(request, state)
    query = _query(number or (1 if len(state.store.tables.numbers()) > 1 else None))
    key, hotspot = state.store.key.value, hotspot_of(state.store.folder)
    return Invitation(
        wifi=Wifi(**vars(hotspot), qr=qr_code(wifi_code(hotspot))) if hotspot else None,
        key=key,
        reachable=not is_loopback(urlsplit(base).hostname or ""),
        join=qr_link(f"{base}/join/{key}{query}"),
        watch=qr_link(f"{base}/tv{query}"),
    )


@router.post("/api/invitation")
@needs_key
def renew_key(
    request: Request, response: Response, state: State, number: TableNumber = None
) -> Invitation:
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


def qr_link(url: str) -> QrLink:
    return QrLink(url=url, qr=qr_code(url))


def qr_code(link: str) -> str:
    return segno.make(link, error="m").svg_data_uri(scale=8, border=3, light="#fff")
