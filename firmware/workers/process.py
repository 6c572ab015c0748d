"""A worker process on this machine. It is a new interpreter, so it starts alike on every system.

It talks over its standard input and output, and ends when they close: no port is opened, and a
server that is killed leaves no process behind.
"""

import os
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

# Each process has one core. glibc would keep a heap for each of a table's threads.
_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "1"}


def start_module(name: str) -> "subprocess.Popen[bytes]":
    """Runs it with this interpreter and its modules, and pipes for its input and output."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )


def end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()
    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            pipe.close()


def leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


class WorkerProcess:
    seconds_between_exchanges = 0.1

    def __init__(self) -> None:
        self._process, self._pipes = start_module(__name__), ThreadPoolExecutor(1, "worker")

    def exchange(self, orders: bytes, patience: float) -> bytes:
        return self._pipes.submit(self._exchange, orders).result(patience)

    def close(self) -> None:
        end(self._process)
        self._pipes.shutdown(wait=False)

    def _exchange(self, orders: bytes) -> bytes:
        assert self._process.stdin
        assert self._process.stdout
        pickle.dump(orders, self._process.stdin)
        self._process.stdin.flush()
        reports: bytes = pickle.load(self._process.stdout)
        return reports


def _serve() -> None:
    leave_ctrl_c_to_the_parent()
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not pass for a report
    from tranque.firmware.workers.followers import Followers

    followers = Followers()
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            pickle.dump(followers.exchange(pickle.load(sys.stdin.buffer)), reports)
            reports.flush()
    os._exit(0)  # without waiting for a view that is being read


if __name__ == "__main__":
    _serve()
