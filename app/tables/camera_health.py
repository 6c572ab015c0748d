"""How each table's camera is doing, for the desk and the owner."""

import threading
from collections import deque
from collections.abc import Callable
from math import inf
from statistics import median_low
from typing import NamedTuple

from tranque.app.camera.service import CameraService
from tranque.app.schemas import CameraHealth, CameraTrouble, Seats, Signal
from tranque.app.store.bus import HEALTH
from tranque.app.store.folder import Store
from tranque.firmware.cameras.phone_inbox import GONE_SECONDS
from tranque.firmware.ticker import Ticker
from tranque.firmware.workers.pool import Following

_BETWEEN_SAMPLES = 1.0  # seconds
_SAMPLES = 60
_SILENT_SECONDS = 3  # a phone's page speaks about once a second, even of a still table
_MOST_SILENCES = 5  # among the samples, of a good signal
_DELAY_SAMPLES = 9  # their median is told, as one slow view is no delay
_LATE_SECONDS = 3

_GONE = CameraHealth(signal="none", trouble="lost")


class _Sample(NamedTuple):
    silent: bool
    delay: float


class _Report(NamedTuple):
    health: CameraHealth
    time: float


class HealthWatch:
    """`cameras` gives this server's own, by table. `latest` also has those of joined Pis."""

    def __init__(self, store: Store, cameras: Callable[[], dict[int, CameraService]]) -> None:
        self.latest: dict[int, CameraHealth] = {}
        self._store, self._cameras = store, cameras
        self._samples: dict[Following, deque[_Sample]] = {}
        self._reports: dict[int, _Report] = {}
        self._tournament: str | None = None  # that the reports are of
        self._lock = threading.Lock()
        self._ticker = Ticker(self.sample, _BETWEEN_SAMPLES, "The cameras could not be checked")

    def start(self) -> None:
        self._ticker.start()

    def close(self) -> None:
        self._ticker.close()

    def take_report(self, table: int, health: CameraHealth | None) -> None:
        """From a Pi that has joined this desk. None says that it has no camera on."""
        with self._lock:
            self._follow_the_tournament()
            self._reports.pop(table, None)
            if health and self._tournament:
                self._reports[table] = _Report(health, self._store.uptime.now())

    def sample(self) -> None:
        with self._lock:
            if self._reports:
                self._follow_the_tournament()
            heard_since = self._store.uptime.now() - GONE_SECONDS
            found = {
                table: one.health if one.time > heard_since else _GONE
                for table, one in self._reports.items()
            }
        earlier, self._samples = self._samples, {}
        for table, camera in self._cameras().items():
            if worker := camera.worker:
                samples = self._samples[worker] = earlier.get(worker, deque(maxlen=_SAMPLES))
                samples.append(_sample_of(camera, worker))
                found.setdefault(table, _health_of(camera, worker, list(samples)))
        if found != self.latest:
            self.latest = dict(sorted(found.items()))
            self._store.bus.publish(HEALTH)

    def _follow_the_tournament(self) -> None:
        if (running := self._store.tournaments.running()) != self._tournament:
            self._tournament, self._reports = running, {}


def _sample_of(camera: CameraService, worker: Following) -> _Sample:
    if camera.source.kind != "phone":
        return _Sample(worker.status[0] == "lost", worker.delay + camera.inbox.delay)
    inbox = camera.inbox
    # A phone that waits for space in the inbox is held up by the server, and not by the Wi-Fi.
    silent = _SILENT_SECONDS < inbox.now() - inbox.heard_at < inf and inbox.has_space
    return _Sample(silent, worker.delay + inbox.delay)


def _health_of(camera: CameraService, worker: Following, samples: list[_Sample]) -> CameraHealth:
    state = worker.status[0]
    if state != "watching":
        return _GONE if state == "lost" else CameraHealth(signal="none")
    signal: Signal = "weak" if sum(one.silent for one in samples) > _MOST_SILENCES else "good"
    seats: Seats = "set" if camera.settings.seated else "unset"
    seats = "to_confirm" if camera.seats_to_confirm else seats
    delay = round(median_low(one.delay for one in samples[-_DELAY_SAMPLES:]))
    level, charging = camera.inbox.battery or (None, False)
    troubles: dict[CameraTrouble, bool] = {
        "seats": seats != "set",
        "battery": camera.low_battery,
        "late": delay >= _LATE_SECONDS,
        "weak": signal == "weak",
    }
    return CameraHealth(
        signal=signal,
        battery=None if level is None else round(100 * level),
        charging=charging,
        seats=seats,
        delay=delay,
        trouble=next((name for name, found in troubles.items() if found), None),
    )
