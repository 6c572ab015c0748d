"""The server's side of one worker: a thread that exchanges orders and reports with it."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Protocol

from tranque.firmware.workers.messages import Report, pack, unpack
from tranque.firmware.workers.remote import RemoteFollower

SILENT_SECONDS = 8.0  # without an answer, after which a worker is given up
STUCK_SECONDS = 30.0  # on one frame or view, likewise
STARTING_SECONDS = 90.0  # a Pi, or a laptop whose antivirus reads each library, starts slowly
_IDLE_SECONDS = 1.0  # between exchanges with a worker that has no table

_log = logging.getLogger(__name__)


class Peer(Protocol):
    seconds_between_exchanges: float

    def exchange(self, orders: bytes, patience: float) -> bytes:
        """Raises whatever its transport does, and TimeoutError."""

    def close(self) -> None:
        """Any thread may call it, and more than once."""


class Link:
    """Once it is `gone` it stays so. A worker that comes back has a new one."""

    def __init__(
        self, name: str, peer: Peer, here: bool, followers: Callable[[], Sequence[RemoteFollower]]
    ) -> None:
        self.name, self.here, self.ready, self.gone = name, here, False, False
        self._peer, self._all_followers, self._woken = peer, followers, threading.Event()
        threading.Thread(target=self._run, name=name, daemon=True).start()

    @property
    def followers(self) -> list[RemoteFollower]:
        return [one for one in self._all_followers() if one.worker is self]

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self.gone = True
        self.wake()
        self._peer.close()

    def _run(self) -> None:
        with closing(self):
            try:
                self._peer.exchange(pack({}), STARTING_SECONDS)
                self.ready = True
                while not self.gone:
                    self._woken.clear()
                    self._exchange(followers := self.followers)
                    pause = self._peer.seconds_between_exchanges if followers else _IDLE_SECONDS
                    self._woken.wait(pause)
            except Exception as error:  # a pipe, TLS and Dask each have errors of their own
                if not self.gone:
                    _log.warning("The worker %s is lost (%r). Its tables move.", self.name, error)

    def _exchange(self, followers: list[RemoteFollower]) -> None:
        orders = {one: order for one in followers if (order := one.order(self))}
        packed = self._peer.exchange(pack(dict(orders.values())), SILENT_SECONDS)
        reports: dict[int, Report] = unpack(packed)
        for follower, (key, _) in orders.items():
            follower.take(key, reports[key])
        if any(report.stuck_for > STUCK_SECONDS for report in reports.values()):
            raise TimeoutError("it hangs on a picture")
