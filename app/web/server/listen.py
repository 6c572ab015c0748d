"""Run the server, on http and on https."""

import asyncio
import errno
import gc
import logging
import socket
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import FrameType
from urllib.parse import urlsplit

import uvicorn
from rich.console import Console
from rich.text import Text

from tranque.app.store.files.awake_clock import awake_uptime
from tranque.app.store.files.server_lock import Address, AlreadyRunning, note_address, only_server
from tranque.app.store.folder import Store, default_folder
from tranque.app.tables.links import link_to
from tranque.app.web.security.certificate import Https, context_of, kept_context
from tranque.app.web.security.guard import is_loopback, plain_names
from tranque.app.web.server.app import create_app
from tranque.app.web.server.connections import Connections
from tranque.app.web.server.greeting import greeting
from tranque.app.web.server.terminal import TerminalLog
from tranque.app.web.state import AppState
from tranque.firmware.appliance import is_a_pi
from tranque.firmware.laptop import ignore_console_clicks, stay_awake
from tranque.firmware.network import lan_addresses, local_name, own_names
from tranque.firmware.ticker import Ticker
from tranque.firmware.workers.pool import Workers
from tranque.scoring.messages import Message, Point, Refusal

_BACKLOG = 2048
_ADDRESS_SECONDS = 5  # between looks at this machine's address
_NEW_ADDRESS = Message(
    "new_address",
    "Tranque's address has changed to {address}. The page here has the new codes.",
    "Tranque cambió de dirección: ahora es {address}. Los códigos nuevos están en la página.",
)
_CANNOT_LISTEN = Message(
    "cannot_listen",
    "Cannot listen on {host}, port {port}: {cause}.",
    "No se puede usar {host}, puerto {port}: {cause}.",
)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HttpsOptions:
    port: int | None = None
    certificate: Path | None = None
    key: Path | None = None


class _Server(uvicorn.Server):
    """It takes its own connections, from `plain` and `secure`."""

    state: AppState
    plain: socket.socket
    secure: socket.socket | None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        connections = Connections(
            partial(
                self.config.http_protocol_class,
                config=self.config,  # type: ignore[call-arg]
                server_state=self.server_state,
                app_state=self.lifespan.state,
            )
        )
        jobs = [connections.accept(self.plain), connections.drop_the_silent()]
        if self.secure and self.state.https:
            jobs.append(connections.accept(self.secure, self.state.https.context))
        self._jobs = [asyncio.create_task(job) for job in jobs]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for job in self._jobs:
            job.cancel()
        await super().shutdown()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # The open pages' streams would otherwise keep the server from stopping.
        asyncio.get_running_loop().call_soon_threadsafe(self.state.streams.hang_up)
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
    https: HttpsOptions | None = None,
    open_browser: bool = False,
    processes: int | None = None,
) -> None:
    folder, https = data or default_folder(), https or HttpsOptions()
    ignore_console_clicks()
    logging.basicConfig(format="%(message)s", level=logging.INFO, handlers=[TerminalLog()])
    logging.getLogger("httpx2").setLevel(logging.WARNING)  # it would log each report to a desk
    with ExitStack() as held:
        try:
            held.enter_context(only_server(folder))
        except AlreadyRunning as running:
            if not (open_browser and running.address):
                raise
            webbrowser.open(running.address)
            print(running.message.en)
            return
        plain = held.enter_context(_bound(host, port, "--port"))
        secure = _bound_for_https(host, port, https.port)
        held.enter_context(secure or ExitStack())
        port, everywhere = plain.getsockname()[1], host in ("0.0.0.0", "::")
        names = [*allowed_hosts, *([] if everywhere else [host])]

        def links() -> list[str]:
            addresses = lan_addresses() if everywhere else [] if is_loopback(host) else [host]
            return [link_to(address, port) for address in addresses]

        stay_awake()
        uptime = held.enter_context(awake_uptime(folder)) if sys.platform == "win32" else None
        store = Store(folder, photo_cap_mb, uptime=uptime, keep_space=True)
        state = AppState(store, links, source, control, Workers(processes, is_a_pi()))
        state.names = plain_names([*allowed_hosts, *([local_name()] if everywhere else [])])
        state.room.table(1).camera.seat(south)
        if secure:
            state.https = _https(secure.getsockname()[1], port, https, state, names)
        config = uvicorn.Config(
            create_app(state, names),
            log_config=None,  # its own handlers would write from the event loop
            log_level="warning",  # an access log would hold the key, which is in the join link
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        here = link_to("localhost" if everywhere else host, port)
        https_port, name = (state.https.port, state.https.name) if state.https else (None, None)
        note_address(
            folder,
            Address(
                address=here, https_port=https_port, host=name or (None if everywhere else host)
            ),
        )
        # rich gives an old Windows console its colours, and a log none.
        Console(soft_wrap=True).print(Text.from_ansi(greeting(state, here)))
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        held.enter_context(closing(_watch_the_address(state)))
        server = _Server(config)
        server.state, server.plain, server.secure = state, plain, secure
        gc.freeze()  # or each full collection stalls the pages while it walks every loaded module
        server.run()


def _watch_the_address(state: AppState) -> Ticker:
    def look() -> None:
        if address := state.address.look():
            told = _NEW_ADDRESS(address=address)
            _log.warning("\n%s\n%s", told.es, told.en)

    look()
    ticker = Ticker(look, _ADDRESS_SECONDS, "This machine's address could not be read")
    ticker.start()
    return ticker


def _https(
    port: int, plain: int, options: HttpsOptions, state: AppState, names: list[str]
) -> Https:
    if options.certificate:
        given = partial(context_of, options.certificate, options.key)
        return Https(port, plain, given, own=True, name=next(iter(names), None))

    def hosts() -> list[str]:
        addresses = [urlsplit(link).hostname or "" for link in state.links()]
        return ["localhost", *own_names(), *names, *addresses]

    return Https(port, plain, lambda: kept_context(state.store.folder, hosts()))


def _bound_for_https(host: str, http_port: int, asked: int | None) -> socket.socket | None:
    """Its port follows from http's, so that a camera phone finds it again after a restart."""
    if asked is not None:
        return _bound(host, asked, "--https-port")
    port = {0: 0, 80: 443}.get(http_port, (http_port + 443) % 65536)
    try:
        return _bound(host, port, "--https-port")
    except Refusal as refusal:
        _log.warning("%s Until then a phone cannot be the camera.", refusal)
        return None


def _bound(host: str, port: int, option: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        cause = f"{'it is in use' if in_use else error.strerror}. Choose another with {option}"
        raise Refusal(_CANNOT_LISTEN(host=host, port=port, cause=cause)) from error
