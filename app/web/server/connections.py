"""Take connections, and drop those that would crowd others out.

asyncio's own server takes any number, and on Windows it stops for good when one accept fails.
"""

import asyncio
import logging
import socket
import ssl
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tranque.app.web.security.guard import is_loopback

MOST_CONNECTIONS = 900
MOST_FOR_AN_ADDRESS = 64  # connections from one address, where a browser opens six
SILENT_SECONDS = 10.0  # the time that a connection has to send a request's head

_FILES_BESIDE = 124  # open files to allow beside the connections
_SWEEP_SECONDS = 1.0
_AFTER_A_FAILURE_SECONDS = 0.05

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Connection:
    address: str
    opening: asyncio.Task[None] = field(init=False)
    transport: asyncio.Transport | None = None
    protocol: Any = None  # uvicorn's, which has a `cycle` for each request
    heard_at: float = field(default_factory=time.monotonic)
    last_request: object = None

    @property
    def closed(self) -> bool:
        return self.transport.is_closing() if self.transport else self.opening.done()

    @property
    def busy(self) -> bool:
        cycle = self.protocol and self.protocol.cycle
        return bool(cycle and not cycle.response_complete)

    def silent_for(self, now: float) -> float:
        request = self.protocol and self.protocol.cycle
        if self.busy or request is not self.last_request:
            self.heard_at, self.last_request = now, request
        return now - self.heard_at

    def drop(self) -> None:
        if self.transport:
            self.transport.close()
        else:
            self.opening.cancel()


class Connections:
    def __init__(self, new_protocol: Callable[[], asyncio.Protocol]) -> None:
        self._new_protocol = new_protocol
        self._open: list[_Connection] = []
        _allow_files(MOST_CONNECTIONS + _FILES_BESIDE)

    async def accept(
        self, listener: socket.socket, context: Callable[[], ssl.SSLContext] | None = None
    ) -> None:
        listener.setblocking(False)
        while True:
            try:
                accepted, (address, *_) = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:
                await asyncio.sleep(_AFTER_A_FAILURE_SECONDS)
                continue
            if self._make_room(address):
                connection = _Connection(address)
                connection.opening = asyncio.create_task(self._begin(connection, accepted, context))
                self._open.append(connection)
            else:
                accepted.close()
            await asyncio.sleep(0)  # lets dropped sockets close between the accepts of a burst

    async def drop_the_silent(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            self._open, now = [one for one in self._open if not one.closed], time.monotonic()
            for connection in self._open:
                if connection.silent_for(now) > SILENT_SECONDS:
                    connection.drop()

    def _make_room(self, address: str) -> bool:
        """At a limit, the connection that has been silent longest goes. False if all are busy."""
        self._open = rivals = [one for one in self._open if not one.closed]
        own = [] if is_loopback(address) else [one for one in rivals if one.address == address]
        if len(own) >= MOST_FOR_AN_ADDRESS:
            rivals = own
        elif len(rivals) < MOST_CONNECTIONS:
            return True
        now, idle = time.monotonic(), [one for one in rivals if not one.busy]
        if idle:
            longest = max(idle, key=lambda one: one.silent_for(now))
            longest.drop()
            self._open.remove(longest)
        return bool(idle)

    async def _begin(
        self,
        connection: _Connection,
        accepted: socket.socket,
        context: Callable[[], ssl.SSLContext] | None,
    ) -> None:
        try:
            secure = await asyncio.to_thread(context) if context else None
        except OSError as error:
            _log.warning("No certificate could be kept, so https is off: %s", error.strerror)
            return accepted.close()
        try:
            # Without this a small answer can wait 40 ms for an acknowledgement.
            accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            loop = asyncio.get_running_loop()
            connection.transport, connection.protocol = await loop.connect_accepted_socket(
                self._new_protocol, accepted, ssl=secure
            )
        except OSError:  # a browser hangs up on our certificate before it shows its warning
            accepted.close()


def _allow_files(count: int) -> None:
    """Raise the limit on open files, which on macOS starts at 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < count:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (count if most < 0 else min(count, most), most)
            )
