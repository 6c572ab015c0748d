"""Another laptop's side: keep some worker processes joined to a server, whatever happens."""

import asyncio
import os
import secrets
import socket
import ssl
import subprocess
import sys
import threading
import time
from collections.abc import Generator

from tranque.firmware.network import machine_name
from tranque.firmware.workers import cluster
from tranque.firmware.workers.code import Code
from tranque.firmware.workers.link import STARTING_SECONDS
from tranque.firmware.workers.process import end, leave_ctrl_c_to_the_parent, start_module
from tranque.scoring.messages import Message, Refusal

_LOOK_SECONDS, _RETRY_SECONDS, _PATIENCE_SECONDS = 0.5, 2, 5

_UNREACHABLE = Message(
    "server_unreachable",
    "The server at {host} does not answer. Check that both laptops are on the same network, "
    "that its firewall lets Tranque in, and that its page shows the code.",
    "El servidor en {host} no responde. Revisa que las dos computadoras estén en la misma red, "
    "que su firewall deje pasar a Tranque y que su página muestre el código.",
)
_ENDED = Message(
    "code_ended",
    "The server no longer takes this code. Copy the new one from its page.",
    "El servidor ya no acepta este código. Copia el nuevo de su página.",
)
_JOINING = Message(
    "joining",
    "Following tables for the server at {host}. Keep this open and the laptop awake.",
    "Siguiendo mesas para el servidor en {host}. Deja esto abierto y la computadora despierta.",
)


def work_for(code: Code, count: int) -> Generator[Message, None, None]:
    """Runs until it is closed, and says each change. Only a server that it never reached, or one
    that has ended the code, is refused."""
    processes: list[subprocess.Popen[bytes]] = []
    said: Message | None = None
    try:
        while True:
            for process in [one for one in processes if one.poll() is not None]:
                processes.remove(process)
                end(process)
            if len(processes) == count:
                time.sleep(_LOOK_SECONDS)
                continue
            if own_address := _address_towards(code):
                processes += [_start(code, own_address) for _ in range(count - len(processes))]
            now = (_JOINING if own_address else _UNREACHABLE)(host=code.host)
            if not (said or own_address):
                raise Refusal(now)
            if now != said:
                yield (said := now)
            time.sleep(_RETRY_SECONDS)
    finally:
        for process in processes:
            end(process)


def _address_towards(code: Code) -> str | None:
    """This laptop's own, once the server has shown that it knows the secret."""
    context = cluster.security_of(code).get_connection_args("worker")["ssl_context"]
    try:
        with (
            socket.create_connection((code.host, code.port), _PATIENCE_SECONDS) as plain,
            context.wrap_socket(plain) as secure,
        ):
            return str(secure.getsockname()[0])
    except ssl.SSLCertVerificationError as error:
        raise Refusal(_ENDED) from error
    except OSError:
        return None


def _start(code: Code, own_address: str) -> "subprocess.Popen[bytes]":
    """The code goes through a pipe, as any program can read another's arguments."""
    process = start_module(__name__)
    assert process.stdin
    process.stdin.write(f"{code} {own_address}\n".encode())
    process.stdin.flush()
    return process


def _end_with_the_parent() -> None:
    sys.stdin.read()
    os._exit(0)


async def _work(code: Code, own_address: str) -> None:
    worker = await cluster.WorkerWithoutHttp(
        f"tls://{code.host}:{code.port}",
        name=f"{machine_name()}#{secrets.token_hex(4)}",
        host=own_address,
        protocol="tls",
        security=cluster.security_of(code),
        nthreads=1,
        memory_limit=0,
        death_timeout=cluster.FORGOTTEN_SECONDS,
    )
    await worker.finished()


def run_a_worker() -> None:
    leave_ctrl_c_to_the_parent()
    code, own_address = sys.stdin.readline().split()
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    cluster.end_unless_heard_within(STARTING_SECONDS)
    try:
        asyncio.run(_work(Code.parse(code), own_address))
    finally:
        os._exit(0)  # the parent tries again, and says why if the server is gone


if __name__ == "__main__":
    run_a_worker()
