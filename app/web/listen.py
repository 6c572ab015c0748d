"""Run the server, and tell people where to find it."""

import asyncio
import errno
import io
import logging
import socket
import sys
from pathlib import Path
from types import FrameType

import segno
import uvicorn

from tranque.app.store.folder import Store
from tranque.app.web.guard import is_loopback
from tranque.app.web.server import create_app
from tranque.app.web.state import AppState
from tranque.firmware.network import lan_addresses
from tranque.scoring.messages import Message, Point, Refusal

_CANNOT_LISTEN = Message(
    "cannot_listen",
    "Cannot listen on {host}, port {port}: {cause}.",
    "No se puede usar {host}, puerto {port}: {cause}.",
)


class _Server(uvicorn.Server):
    table: AppState

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # The open pages' streams would otherwise keep the server from stopping.
        asyncio.get_running_loop().call_soon_threadsafe(self.table.hang_up)
        super().handle_exit(sig, frame)


def listen(
    host: str,
    port: int,
    data: Path | None,
    allowed_hosts: list[str],
    photo_cap_mb: float,
    source: str = "none",
    control: Path | None = None,
    south: Point | None = None,
) -> None:
    with _bound(host, port) as listener:
        port = listener.getsockname()[1]
        everywhere = host in ("0.0.0.0", "::")

        def links() -> list[str]:
            addresses = lan_addresses() if everywhere else [] if is_loopback(host) else [host]
            return [_link(address, port) for address in addresses]

        logging.basicConfig(format="%(message)s", level=logging.INFO)
        table = AppState(Store(data, photo_cap_mb), links, source, control)
        table.camera.seat(south)
        config = uvicorn.Config(
            create_app(table, [*allowed_hosts, *([] if everywhere else [host])]),
            log_level="warning",  # an access log would hold the key, which is in the join link
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        print(greeting(table, _link("localhost" if everywhere else host, port)), flush=True)
        server = _Server(config)
        server.table = table
        server.run([listener])


def _bound(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except OSError as error:
        cause = (
            "it is in use. Choose another with --port"
            if error.errno == errno.EADDRINUSE
            else error.strerror
        )
        raise Refusal(_CANNOT_LISTEN(host=host, port=port, cause=cause)) from error
    # Without this a small answer can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _link(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def greeting(table: AppState, here: str) -> str:
    store = table.store
    lines = [f"Tranque is at {here}", f"Scores are kept in {store.folder}"]
    if table.camera.source.kind == "none":
        lines += ["No camera is on. The page takes photos, and offers cameras and a demo."]
    # Under a service, standard output is the system's log, which is no place for the key.
    for link in [] if table.control else table.links()[:1]:
        join, code = f"{link}/join/{store.key.value}", io.StringIO()
        segno.make(join).terminal(
            code, compact=(sys.stdout.encoding or "").lower() == "utf-8", border=2
        )
        lines += ["", code.getvalue(), f"Phones on this network: scan the code, or open {join}"]
        lines += [f"Television (score only): {link}/tv"]
    if store.database.damage:
        offer = " The page offers the last backup." if store.backups.latest() else ""
        lines += ["", store.database.damage.en + offer]
    return "\n".join(lines)
