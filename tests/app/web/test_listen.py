import asyncio
import re
import resource
import socket
import ssl
import webbrowser
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import httpx2
import pytest
from cryptography import x509

from tests.forked_server import ForkedServer
from tranque.app.store.files.keys import FIRST_TABLE
from tranque.app.store.folder import Store
from tranque.app.tables.links import terminal_code
from tranque.app.web.security import certificate
from tranque.app.web.security.certificate import FILE_NAME, Https, kept_context
from tranque.app.web.server import connections
from tranque.app.web.server.listen import HttpsOptions, greeting, listen
from tranque.app.web.state import AppState
from tranque.scoring.messages import Refusal


def test_the_greeting_has_the_address_the_code_and_the_link_for_the_television(tmp_path):
    table = AppState(Store(tmp_path), lambda: ["http://192.168.1.20:8000"])
    text = greeting(table, "http://localhost:8000")
    table.close()
    assert f"http://192.168.1.20:8000/join/{table.store.keys.token(FIRST_TABLE)}" in text
    assert "http://192.168.1.20:8000/tv" in text
    assert text.count("\n") > 18


def test_the_terminals_code_sets_its_own_colours():
    rows = terminal_code("http://192.168.1.20:8000/join/abcdefghjkmnpqrs")
    assert all(re.match(r"\x1b\[(97;40|107)m", row) for row in rows)


def test_a_second_server_on_a_folder_is_refused_or_opens_the_first(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    with ForkedServer(tmp_path) as first:
        address = f"http://127.0.0.1:{first.port}"
        with pytest.raises(Refusal, match=f"already running .* at {address}"):
            listen("127.0.0.1", 0, tmp_path, [], 1)
        listen("127.0.0.1", 0, tmp_path, [], 1, open_browser=True)
    assert opened == [address]


def certificate_of(server):
    link = urlsplit(server.owner.get("/api/camera/secure").json()["url"])
    return link, ssl.get_server_certificate(("127.0.0.1", link.port))


def test_https_has_a_certificate_that_phones_take_and_keeps_it(tmp_path):
    with ForkedServer(tmp_path) as server:
        link, pem = certificate_of(server)
        trusting = ssl.create_default_context(cadata=pem)
        trusting.verify_flags &= ~ssl.VERIFY_X509_STRICT
        answer = httpx2.get(link.geturl(), verify=trusting, trust_env=False)
        assert answer.headers["location"] == "/camera?table=1"
    with ForkedServer(tmp_path) as server:
        assert certificate_of(server)[1] == pem
    made = x509.load_pem_x509_certificate(pem.encode())
    names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert "table.test" in names.get_values_for_type(x509.DNSName)
    assert (made.not_valid_after_utc - made.not_valid_before_utc).days <= 825
    assert (made.public_key().key_size, (tmp_path / FILE_NAME).stat().st_mode & 0o77) == (2048, 0)


@pytest.mark.parametrize("restarted", [True, False])
@pytest.mark.parametrize("years", [5, -5])
def test_a_certificate_made_by_a_wrong_clock_is_made_anew(tmp_path, monkeypatch, years, restarted):
    class WrongClock:
        @staticmethod
        def now(zone):
            return datetime.now(zone) + timedelta(days=365 * years)

    def server():
        return Https(8443, 8000, lambda: kept_context(tmp_path, ["table.test"]))

    def is_valid():
        kept = x509.load_pem_x509_certificate((tmp_path / FILE_NAME).read_bytes())
        return kept.not_valid_before_utc < datetime.now(UTC) < kept.not_valid_after_utc

    with monkeypatch.context() as patch:
        patch.setattr(certificate, "datetime", WrongClock)
        https = server()
        first = https.context()
    assert not is_valid()
    https = server() if restarted else https
    assert https.context() is https.context() is not first
    assert is_valid()


def test_a_users_own_certificate_is_served_under_its_name_or_refused_by_name(tmp_path):
    kept_context(tmp_path / "own", ["table.test"])
    own = tmp_path / "own" / FILE_NAME
    with ForkedServer(tmp_path / "data", options=["--certificate", own]) as server:
        link, pem = certificate_of(server)
        assert (link.hostname, pem in own.read_text()) == ("table.test", True)
        assert server.owner.post("/api/camera/link").json()["url"] == link.geturl()
    own.write_text(pem)
    with pytest.raises(Refusal, match="not a certificate with its private key"):
        listen("127.0.0.1", 0, tmp_path / "data", [], 1, https=HttpsOptions(certificate=own))


def test_a_thousand_silent_connections_lock_nobody_out(tmp_path):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most), most))
    with ForkedServer(tmp_path) as server, ExitStack() as held:
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (1024, 1024))
        with server.owner.stream("GET", "/api/live") as page:
            lines = page.iter_lines()
            next(lines)
            for _ in range(1030):
                held.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            server.start_match(us="Los Primos")
            assert any("Los Primos" in line for line in lines)


class Greeter(asyncio.Protocol):
    cycle = None

    def connection_made(self, transport):
        transport.write(b"hola")


def test_silent_connections_go_at_the_cap_or_in_time_and_a_failed_accept_stops_nothing(monkeypatch):
    monkeypatch.setattr(connections, "is_loopback", lambda _: False)
    monkeypatch.setattr(connections, "MOST_FOR_AN_ADDRESS", 2)

    async def play(listener):
        loop, taker = asyncio.get_running_loop(), connections.Connections(Greeter)
        accept, failures = loop.sock_accept, [OSError(64, "The network name is gone")]

        async def failing_once(listening):
            if failures:
                raise failures.pop()
            return await accept(listening)

        loop.sock_accept = failing_once
        jobs = [
            asyncio.create_task(one) for one in (taker.accept(listener), taker.drop_the_silent())
        ]
        clients = []
        for _ in range(3):
            clients.append(await asyncio.open_connection(*listener.getsockname()))
            assert await clients[-1][0].read(4) == b"hola"
        assert await clients[0][0].read() == b""
        assert not clients[2][0].at_eof()
        monkeypatch.setattr(connections, "SILENT_SECONDS", 0)
        assert await clients[2][0].read() == b""
        for job in jobs:
            job.cancel()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        asyncio.run(asyncio.wait_for(play(listener), 30))
