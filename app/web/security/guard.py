"""The one gate before every route: Host, Origin, rate, who may call it, and body size."""

import asyncio
import ipaddress
import logging
import re
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from fastapi.routing import iter_route_contexts
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute, Match
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Packet
from starlette.websockets import WebSocketClose

from tranque.app.tables.room import Room
from tranque.app.web.errors import Denial, refusal, status_of
from tranque.app.web.security.holders import Holder, holder_of, offered_by
from tranque.app.web.security.limits import RateLimit, most_bytes
from tranque.app.web.security.permissions import Caller, Target, caller_of
from tranque.firmware.network import own_names
from tranque.scoring.messages import Message, Refusal, quoted

STALLED_SECONDS = 30

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_POLICY = "Content-Security-Policy"
_HEADERS = {
    _POLICY: "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; "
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
_STALLED = Message("stalled_request", "The request stopped halfway.", "El envío se quedó a medias.")
_WITH_CAUSE = Message("", "{cause} {refusal}", "{cause} {refusal}")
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
        room: Room,
        allowed_hosts: Iterable[str] = (),
        routes: Sequence[BaseRoute] = (),
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self._routes = list(iter_route_contexts(routes))
        self._app, self._room = app, room
        self._names = own_names() | {
            _host_name(name.lower()) or name.lower() for name in allowed_hosts
        }
        # A page that has lost this address looks for the server by its names.
        sites = " ".join(f"http://{name}:*" for name in plain_names(self._names))
        policy = f"{_HEADERS[_POLICY]}; connect-src 'self' {sites}".strip()
        self._headers = _HEADERS | {_POLICY: policy}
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
                for name, value in self._headers.items():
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
        request.state.holder = Holder(owner)
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > most_bytes(scope["path"]):
            raise _too_large(most_bytes(scope["path"]))

    async def _authorise(self, request: HTTPConnection) -> None:
        caller, target = self._declared(request)
        if caller is None:
            raise Denial(403, _UNDECLARED)
        offered = offered_by(request) if request.scope["path"].startswith("/api/") else []
        if request.state.holder.owner or (caller is Caller.ANYONE and not offered):
            return
        if caller is Caller.CAMERA:  # a hall sends 50 frames a second, and a thread costs more
            with self._room.store.database.if_free() as free:
                if free:
                    self._check_keys(request, caller, target)
                    return
        await run_in_threadpool(self._check_keys, request, caller, target)

    def _check_keys(self, request: HTTPConnection, caller: Caller, target: Target) -> None:
        https = request.scope["scheme"] in ("https", "wss")
        try:
            request.state.holder = holder = holder_of(self._room.store, offered_by(request), https)
            if caller.allows(holder, target, self._room):
                return
        except Refusal as problem:  # there is no such match, or the disk has failed
            raise Denial(status_of(problem), problem.message) from problem
        message = caller.refusal(holder, target, self._room)
        if holder.lost and not holder.has_any:
            message = replace(_WITH_CAUSE(cause=holder.lost, refusal=message), code=message.code)
        raise Denial(403 if holder.has_any else 401, message)

    def _declared(self, request: HTTPConnection) -> tuple[Caller | None, Target]:
        """A dependency could not do this, as FastAPI takes in a whole upload before it runs one."""
        for route in self._routes:
            fit, found = route.matches(request.scope)
            if fit is Match.FULL:
                named = found["path_params"]
                table = named.get("at", request.query_params.get("table", "1"))
                number = int(table) if re.fullmatch("[0-9]{1,3}", table) else None
                return caller_of(found["endpoint"]), Target(number, named.get("match_id"))
        return Caller.OWNER, Target(None)  # only the owner learns that there is no such route


def _note_refusal(request: HTTPConnection, denial: Denial) -> None:
    # The rest of such a path is a key.
    path = re.sub("^(/join/|/owner/|/t/|/c/|/p/).*", r"\1", request.scope["path"])[:60]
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


def plain_names(hosts: Iterable[str]) -> list[str]:
    """Without their ports, and only those that a content policy can name."""
    names = {_host_name(host.lower()) or "" for host in hosts}
    return sorted(name for name in names if re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)*", name))


def _client(request: HTTPConnection) -> str:
    return request.client.host if request.client else ""


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ipaddress.ip_address(name.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False
