"""Dask as both sides use it. It runs whatever a peer sends, so it has mutual TLS and no HTTP.

Only this module and the two that import it need the extra `hall`.
"""

import faulthandler
import logging
import os
from functools import cache
from typing import Any

import dask.config
from distributed import Scheduler, Security, Worker

from tranque.firmware.workers.code import Code
from tranque.firmware.workers.followers import Followers

FORGOTTEN_SECONDS = 20  # without an exchange, after which a laptop's process ends and starts anew

# A hall has a few actors and no task graphs, so Dask's bookkeeping would only cost time.
dask.config.set(
    {
        "distributed.admin.tick.interval": "1s",
        "distributed.admin.tick.limit": "1h",
        "distributed.admin.system-monitor.interval": "60s",
        "distributed.comm.compression": None,
        "distributed.comm.timeouts.connect": "5s",
        "distributed.scheduler.active-memory-manager.start": False,
        "distributed.scheduler.http.routes": [],
        "distributed.scheduler.work-stealing": False,
        "distributed.worker.http.routes": [],
        "distributed.worker.profile.enabled": False,
    }
)
# A closed laptop is an everyday thing here, and is told in one line of our own.
for name in ("distributed", "tornado.application", "tornado.general"):
    logging.getLogger(name).setLevel(logging.CRITICAL)


def security_of(code: Code) -> Security:
    certificate, key = code.credentials()
    roles = ("client", "scheduler", "worker")
    own = {f"tls_{role}_cert": certificate for role in roles}
    own |= {f"tls_{role}_key": key for role in roles}
    return Security(require_encryption=True, tls_ca_file=certificate, **own)


class SchedulerWithoutHttp(Scheduler):
    def start_http_server(self, *_: Any, **__: Any) -> None:
        pass


class WorkerWithoutHttp(Worker):
    def start_http_server(self, *_: Any, **__: Any) -> None:
        pass


class LaptopFollowers(Followers):
    """The actor. Its process ends by itself if it hangs, or no longer hears from the server."""

    def exchange(self, packed: bytes) -> bytes:
        end_unless_heard_within(FORGOTTEN_SECONDS)
        return super().exchange(packed)


def end_unless_heard_within(seconds: float) -> None:
    """faulthandler's timer needs no interpreter lock, which the thread that hangs may hold."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_nowhere())


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)
