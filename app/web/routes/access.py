"""Routes that give a device a key, say what it holds, and end keys."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from tranque.app.schemas import Schema, Text, left_out_if_none, text_or_none
from tranque.app.store.files.keys import OWNER, PLAYERS, Scope
from tranque.app.tables.card import wifi_code
from tranque.app.tables.links import OwnerLink, QrLink, link_to, owner_link, qr_code, qr_link
from tranque.app.web.security.guard import is_loopback
from tranque.app.web.security.holders import Asking, leave_key
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AppState, State, TableNumber
from tranque.firmware.appliance import hotspot_of

router = APIRouter(tags=["keys"])


class Me(Schema):
    """`has_key` is for the table that was asked about, and `tables` are all whose keys are held.

    `table` is the one whose tournament code is held. `locked_out` says why a key no longer works.
    A `family` has the only table's key, and may save house rules and run its Pi.
    """

    has_key: bool
    owner: bool | None = left_out_if_none()
    family: bool | None = left_out_if_none()
    tables: list[int] | None = left_out_if_none()
    table: int | None = left_out_if_none()
    may_check_in: bool | None = left_out_if_none()
    players: list[str] | None = left_out_if_none()
    locked_out: Text | None = left_out_if_none()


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
@Caller.ANYONE
def get_access(holder: Asking, state: State, number: TableNumber = None) -> Me:
    has_key = holder.has_key_of(number or 1)
    return Me(
        has_key=has_key,
        owner=holder.owner or None,
        family=(1 in holder.tables and state.room.is_a_home) or None,
        tables=sorted(holder.tables) or None,
        table=holder.code_table,
        may_check_in=holder.players_link or None,
        players=sorted(holder.players) or None,
        locked_out=text_or_none(None if has_key else holder.lost),
    )


@router.get("/join/{key}", response_class=RedirectResponse, status_code=303)
@Caller.ANYONE
def join(key: str, state: State, number: TableNumber = None) -> RedirectResponse:
    """Where a table's QR code leads: it leaves the key in a cookie, and out of the address bar."""
    scope = state.store.keys.find(key)
    if not (scope and scope.role == "table" and number in (None, scope.table)):
        return RedirectResponse(f"/{_query(number)}#/old-key", 303)
    response = RedirectResponse(f"/{_query(number or _named(state, scope.table))}", 303)
    leave_key(response, scope, state.store.keys.token(scope))
    return response


@router.get("/api/invitation")
@Caller.TABLE
def get_invitation(request: Request, state: State, number: TableNumber = None) -> Invitation:
    """The link that carries the table's key and the link that only shows its score."""
    base, query = site_of(request, state), _query(number or _named(state, 1))
    key = state.store.keys.token(Scope(role="table", table=number or 1))
    hotspot = hotspot_of(state.store.folder)
    return Invitation(
        wifi=Wifi(**vars(hotspot), qr=qr_code(wifi_code(hotspot))) if hotspot else None,
        key=key,
        reachable=not is_loopback(urlsplit(base).hostname or ""),
        join=qr_link(f"{base}/join/{key}{query}"),
        watch=qr_link(f"{base}/tv{query}"),
    )


@router.post("/api/invitation")
@Caller.OWNER
def renew_table_key(request: Request, state: State, number: TableNumber = None) -> Invitation:
    """Its phones and its camera have to scan again. Without `table`, so have the players'."""
    if not number:
        state.store.keys.renew(PLAYERS)
    state.store.keys.renew(Scope(role="table", table=number or 1))
    return get_invitation(request, state, number)


@router.post("/api/night/link")
@Caller.OWNER
def renew_players_link(request: Request, state: State) -> QrLink:
    """Every player's phone has to scan again."""
    state.store.keys.renew(PLAYERS)
    return get_players_link(request, state)


@router.get("/api/night/link")
@Caller.OWNER
def get_players_link(request: Request, state: State) -> QrLink:
    return qr_link(f"{site_of(request, state)}/p/{state.store.keys.token(PLAYERS)}")


@router.get("/p/{token}", response_class=RedirectResponse, status_code=303)
@Caller.ANYONE
def join_as_a_player(token: str, state: State) -> RedirectResponse:
    """Where the players' QR code leads. It lets a phone check in, but not score."""
    if state.store.keys.find(token) != PLAYERS:
        return RedirectResponse("/night#/old-link", 303)
    leave_key(response := RedirectResponse("/night", 303), PLAYERS, state.store.keys.token(PLAYERS))
    return response


@router.get("/api/owner")
@Caller.OWNER
def get_owner_link(request: Request, state: State) -> OwnerLink:
    """For the owner's own phone, and a tournament's judges."""
    return owner_link(state.store.keys.token(OWNER), secure_site_of(request, state))


@router.post("/api/owner")
@Caller.OWNER
def renew_owner_key(request: Request, response: Response, state: State) -> OwnerLink:
    """Every owner's device but this one has to scan again, as have the cameras that they set up."""
    state.store.keys.renew(OWNER)
    if request.url.scheme == "https":
        leave_key(response, OWNER, state.store.keys.token(OWNER))
    return get_owner_link(request, state)


@router.get("/owner/{key}", response_class=RedirectResponse, status_code=303)
@Caller.ANYONE
def become_the_owner(key: str, request: Request, state: State) -> RedirectResponse:
    """Where the owner's QR code leads. It works only over https."""
    if state.store.keys.find(key) != OWNER or request.url.scheme != "https":
        return RedirectResponse("/#/old-key", 303)
    leave_key(response := RedirectResponse("/", 303), OWNER, state.store.keys.token(OWNER))
    return response


def site_of(request: Request, state: AppState) -> str:
    """This server's address for other devices. It is plain http, which no browser warns about."""
    host, https = request.url.hostname or "", state.https
    if is_loopback(host) and (links := state.links()):
        return links[0]
    if request.url.scheme == "https" and https and not https.own:
        return link_to(host, https.plain_port)
    return str(request.base_url).rstrip("/")


def secure_site_of(request: Request, state: AppState) -> str | None:
    if not (https := state.https):
        return None
    return link_to(
        https.name or urlsplit(site_of(request, state)).hostname or "", https.port, "https"
    )


def _named(state: AppState, table: int | None) -> int | None:
    """A room's only table goes without a number."""
    return None if table == 1 and state.store.tables.numbers() == [1] else table


def _query(table: int | None) -> str:
    return f"?table={table}" if table else ""
