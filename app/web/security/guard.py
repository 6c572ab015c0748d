"""The one gate before every route: Host, Origin, rate, who may call it, and body size."""

import asyncio
import ipaddress
import logging
import re
import time
from collections.abc import Callable, Iterable, Sequence

from fastapi.routing import iter_route_contexts
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute, Match
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Packet
from starlette.websockets import WebSocketClose

from tranque.app.store.files.table_key import TableKey
from tranque.app.tournament.desk.table_codes import Admission
from tranque.app.tournament.remote.reports import WRONG_CODE
from tranque.app.web.errors import Denial, refusal
from tranque.app.web.security.limits import RateLimit, most_bytes
from tranque.app.web.security.permissions import Caller, caller_of
from tranque.firmware.network import own_names
from tranque.scoring.messages import Message, quoted

COOKIE = "tranque_key"
TABLE_COOKIE = "tranque_table"
CAMERA_COOKIE = "tranque_camera"
PLAYER_COOKIE = "tranque_player"
STALLED_SECONDS = 30

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

_FOREIGN_HOST = Message(
    "foreign_host",
    "This table does not answer to the name {host}. Start it with --allow-host to add one.",
    "Esta mesa no responde al nombre {host}. Iníciala con --allow-host para añadirlo.",
)
_FOREIGN_ORIGIN = Message(
    "foreign_origin", "Another site may not use this table.", "Otro sitio no puede usar esta mesa."
)
_NEEDS_KEY = Message(
    "needs_key",
    "This needs the table key. Scan the table's QR code.",
    "Para esto hace falta la clave de la mesa. Escanea su código QR.",
)
_NEEDS_CAMERA_LINK = Message(
    "needs_camera_link",
    "This needs the link of this table's camera. Scan its QR code, under Camera.",
    "Para esto hace falta el enlace de la cámara de esta mesa. Escanea su código QR, en Cámara.",
)
_NEEDS_PLAYERS_LINK = Message(
    "needs_players_link",
    "This needs the players' link. Scan the organiser's QR code.",
    "Para esto hace falta el enlace de los jugadores. Escanea el código QR de quien organiza.",
)
_STALLED = Message("stalled_request", "The request stopped halfway.", "El envío se quedó a medias.")
_NOT_THIS_TABLE = Message(
    "not_this_table",
    "A table's code scores that table's match in play, and nothing else. Ask the desk.",
    "El código de una mesa solo anota su partida en juego. Habla con la organización.",
)
_UNDECLARED = Message(
    "undeclared_route",
    "This route does not say who may call it.",
    "Esta ruta no dice quién puede usarla.",
)
_TOO_FAST = Message(
    "too_fast", "Too many requests. Wait a moment.", "Demasiadas peticiones. Espera un momento."
)
_TOO_LARGE = Message(
    "too_many_bytes",
    "The request is too large: the limit here is {most}.",
    "El envío pesa demasiado: aquí el límite es de {most}.",
)

_log = logging.getLogger(__name__)


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        key: TableKey,
        admit: Callable[[str], Admission | None],
        allowed_hosts: Iterable[str] = (),
        routes: Sequence[BaseRoute] = (),
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._routes = list(iter_route_contexts(routes))
        self._app, self._key, self._admit_table = app, key, admit
        self._names = own_names() | {
            _host_name(name.lower()) or name.lower() for name in allowed_hosts
        }
        self._rate = RateLimit(burst=200, per_second=20, now=now)
        # The page is some sixty files.
        self._file_rate = RateLimit(burst=2000, per_second=200, now=now)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(packet: Packet) -> None:
            if packet["type"] == "http.response.start":
                headers = MutableHeaders(scope=packet)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(packet)

        request = HTTPConnection(scope)
        try:
            self._admit(request)
            await self._authorise(request)
        except Denial as denial:
            if denial.status_code != 429:
                _note_refusal(request, denial)
            answer = (
                refusal(denial.status_code, denial.message)
                if scope["type"] == "http"
                else WebSocketClose(WS_1008_POLICY_VIOLATION, denial.message.code)
            )
            await answer(scope, receive, send_with_headers)
            return
        await self._app(scope, _limited(receive, most_bytes(scope["path"])), send_with_headers)

    def _admit(self, request: HTTPConnection) -> None:
        headers, scope = request.headers, request.scope
        host = headers.get("host", "").lower()
        name = _host_name(host)
        reached_at = (scope.get("server") or [""])[0]
        if not name or not (is_loopback(name) or name == reached_at or name in self._names):
            raise Denial(403, _FOREIGN_HOST(host=quoted(host)))
        origin = headers.get("origin", f"http://{host}").lower()
        if origin not in (f"http://{host}", f"https://{host}"):
            raise Denial(403, _FOREIGN_ORIGIN)
        if scope["path"].startswith("/api/") and headers.get("sec-fetch-site") in (
            "cross-site",
            "same-site",
        ):
            raise Denial(403, _FOREIGN_ORIGIN)
        owner = is_loopback(_client(request)) and is_loopback(name)
        rate = self._file_rate if scope["path"].startswith("/page/") else self._rate
        if not (owner or rate.allows(_client(request))):
            raise Denial(429, _TOO_FAST)
        request.state.has_key = owner
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > most_bytes(scope["path"]):
            raise _too_large(most_bytes(scope["path"]))

    async def _authorise(self, request: HTTPConnection) -> None:
        state, path = request.state, request.scope["path"]
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        state.has_key |= any(map(self._key.fits, (bearer, request.cookies.get(COOKIE, ""))))
        caller, match_id = self._declared(request.scope)
        if caller is None:
            raise Denial(403, _UNDECLARED)
        if state.has_key or caller is Caller.ANYONE:
            return
        if caller is Caller.PLAYER:
            if not self._key.fits_players(bearer or request.cookies.get(PLAYER_COOKIE, "")):
                raise Denial(401, _NEEDS_PLAYERS_LINK)
            return
        table = request.query_params.get("table", "1")
        if caller is Caller.CAMERA:
            token = bearer or request.cookies.get(CAMERA_COOKIE, "")
            if not (own := self._key.table_of_camera(token)) or table != str(own):
                raise Denial(401, _NEEDS_CAMERA_LINK)
            return
        code = bearer or request.cookies.get(TABLE_COOKIE)
        state.admitted = admitted = (
            await run_in_threadpool(self._admit_table, code) if code else None
        )
        if admitted is None:
            raise Denial(401, WRONG_CODE if path.startswith("/api/reports") else _NEEDS_KEY)
        allowed = {
            Caller.CODE: match_id in (None, admitted.match),
            Caller.TABLE: table == str(admitted.table) and not admitted.ended,
        }
        if not allowed.get(caller):
            raise Denial(403, _NOT_THIS_TABLE)

    def _declared(self, scope: Scope) -> tuple[Caller | None, str | None]:
        """Who may call the route, and the match in its path.

        A dependency could not do this, as FastAPI takes in a whole upload before it runs one.
        """
        for route in self._routes:
            fit, found = route.matches(scope)
            if fit is Match.FULL:
                return caller_of(found["endpoint"]), found["path_params"].get("match_id")
        return Caller.KEY, None  # only the key's holder learns that there is no such route


def _note_refusal(request: HTTPConnection, denial: Denial) -> None:
    # The rest of such a path is a key.
    path = re.sub("^(/join/|/t/|/c/|/p/).*", r"\1", request.scope["path"])[:60]
    method, reason = request.scope.get("method", "WebSocket"), denial.message.code
    _log.info("Refused %s %r from %s: %s", method, path, _client(request), reason)


def _limited(receive: Receive, most: int) -> Receive:
    """A chunked body states no length, so it is counted as it comes."""
    received, more_to_come = 0, True

    async def counting() -> Packet:
        nonlocal received, more_to_come
        try:
            async with asyncio.timeout(STALLED_SECONDS if more_to_come else None):
                packet = await receive()
        except TimeoutError:
            raise Denial(408, _STALLED) from None
        more_to_come = packet.get("more_body", False)
        received += len(packet.get("body", b""))
        if received > most:
            raise _too_large(most)
        return packet

    return counting


def _too_large(most: int) -> Denial:
    return Denial(
        413, _TOO_LARGE(most=f"{most // 10**6} MB" if most >= 10**6 else f"{most // 1000} kB")
    )


def _host_name(host: str) -> str | None:
    parts = _HOST.fullmatch(host)
    return (parts[1] or parts[2].rstrip(".")) if parts else None


def _client(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
