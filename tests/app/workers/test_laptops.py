"""Other laptops, as real `tranque worker` commands on this machine."""

import socket
import ssl
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import psutil
import pytest

from tests.app.tournament.test_desk_and_tables import eventually
from tests.app.workers.filming import LAST_MOVE, Filming, workers_of
from tests.forked_server import ForkedServer, run_tranque, start_tranque
from tranque.firmware.workers.code import Code, own_build
from tranque.scoring.messages import Refusal

ALONE = ["--source", "none", "--workers", "0"]
CODE = Code("127.0.0.1", 9, own_build(), bytes(range(18)))


def ports_of(pid):
    connections = psutil.Process(pid).net_connections()
    return {one.laddr.port for one in connections if one.status == psutil.CONN_LISTEN}


def invite(server):
    return server.owner.post("/api/workers/invitation").raise_for_status().json()["code"]


def names(server):
    return [one["name"] for one in server.owner.get("/api/workers").json()["workers"]]


@contextmanager
def laptop(server, code):
    """Gives its one worker process, once that has joined."""
    before, command = len(names(server)), start_tranque("worker", code, "--workers", 1)
    processes = []
    try:
        eventually(lambda: len(names(server)), before + 1)
        processes = workers_of(command.pid)
        yield command, *processes
    finally:
        command.kill()
        for process in processes:
            if process.is_running():
                process.kill()


def test_a_hand_goes_on_when_one_laptop_is_killed_and_the_next_is_cut_off(tmp_path, posts):
    with ForkedServer(tmp_path, options=ALONE) as server, ExitStack() as laptops:
        table, code = Filming(server.owner, posts), invite(server)
        first, process = laptops.enter_context(laptop(server, code))
        assert len(ports_of(process.pid)) == 1
        table.show(0.6 * LAST_MOVE, tiles=4)
        _, process = laptops.enter_context(laptop(server, code))
        first.kill()
        eventually(lambda: names(server) == [table.worker], True)
        table.show(0.9 * LAST_MOVE, tiles=7)
        laptops.enter_context(laptop(server, code))
        process.suspend()  # as when its lid is closed: no connection ends, and none answers
        assert table.finish() == ({"us": 51, "them": 0}, [])
        assert names(server) == [table.worker]
        assert workers_of(server.process.pid) == []


def test_nothing_listens_until_the_owner_asks_and_then_only_for_the_codes_holders(api):
    def ports():
        return ports_of(psutil.Process().pid) - before

    before, phone = set(), api.phone(f"/join/{api.key()}")
    before = ports()
    for method, path in (("POST", "/invitation"), ("POST", "/rehearsal"), ("GET", "")):
        assert phone.request(method, f"/api/workers{path}").status_code == 403
    assert (api.owner.get("/api/workers").json()["code"], ports()) == (None, set())

    code = Code.parse(invite(api))
    assert ports() == {code.port}
    without_a_certificate = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    without_a_certificate.check_hostname, without_a_certificate.verify_mode = False, ssl.CERT_NONE
    with socket.create_connection((code.host, code.port), 30) as plain, pytest.raises(OSError):  # noqa: PT011
        read_something(without_a_certificate.wrap_socket(plain))
    refused = run_tranque("worker", replace(code, secret=bytes(18)))
    assert (refused.returncode, "no longer takes this code" in refused.stderr) == (1, True)

    api.state.room.laptops.close()
    assert (ports(), invite(api)) == (set(), str(code))
    api.owner.delete("/api/workers/invitation").raise_for_status()
    assert ports() == set()
    assert Code.parse(invite(api)).secret != code.secret


def read_something(connection):
    """Dask greets a peer that it takes."""
    with connection:
        if not connection.recv(1):
            raise ConnectionResetError


@pytest.mark.parametrize(
    "written", [str.upper, " {}\n".format, lambda code: code.replace("-", " ")]
)
def test_a_code_is_read_as_people_paste_it(written):
    assert Code.parse(written(str(CODE))) == CODE


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "not_a_code"),
        (str(CODE)[:-7], "not_a_code"),
        ("b" + str(CODE)[1:], "not_a_code"),
        (str(replace(CODE, build=b"else")), "other_version"),
    ],
    ids=["empty", "cut short", "mistyped", "another build"],
)
def test_a_bad_code_is_refused_with_its_cause(text, reason):
    with pytest.raises(Refusal) as refused:
        Code.parse(text)
    assert refused.value.message.code == reason


def test_without_the_extra_the_owner_is_told_how_to_install_it(api, monkeypatch):
    monkeypatch.setattr("tranque.firmware.workers.code.find_spec", lambda _: None)
    answer = api.owner.post("/api/workers/invitation")
    assert (answer.status_code, answer.json()["reason"]) == (409, "needs_hall")
