"""The uptime on Windows, whose own clocks run on through sleep and through its usual shutdown."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tranque.app.store.files.document import Document, load
from tranque.firmware.ticker import Ticker
from tranque.firmware.uptime import Uptime

TICK_SECONDS = 10  # between readings, each of which is saved
MOST_GAP_SECONDS = 30  # the most that counts between two readings: the rest was sleep
SAME_BOOT_SECONDS = 1800  # a start this soon after the last reading goes on from it


class _Reading(Document):
    expendable = True

    boot: str = ""
    seconds: float = 0
    date: float = 0


class AwakeClock:
    """Counts the seconds in which the server runs. `tick` must be called every `TICK_SECONDS`."""

    def __init__(
        self,
        path: Path,
        monotonic: Callable[[], float] = time.monotonic,
        date: Callable[[], float] = time.time,
    ) -> None:
        self._path, self._monotonic, self._date = path, monotonic, date
        self._lock, self._read_at = threading.Lock(), monotonic()
        last = load(_Reading, path)
        if last.boot and 0 <= (gap := date() - last.date) < SAME_BOOT_SECONDS:
            self.boot, self._seconds = last.boot, last.seconds + min(gap, MOST_GAP_SECONDS)
        else:
            self.boot, self._seconds = secrets.token_hex(8), 0.0

    def now(self) -> float:
        with self._lock:
            before, self._read_at = self._read_at, self._monotonic()
            self._seconds += min(self._read_at - before, MOST_GAP_SECONDS)
            return self._seconds

    def tick(self) -> None:
        _Reading(boot=self.boot, seconds=self.now(), date=self._date()).save(self._path)


@contextmanager
def awake_uptime(folder: Path) -> Iterator[Uptime]:
    clock = AwakeClock(folder / "clock.json")
    ticker = Ticker(clock.tick, TICK_SECONDS, "The clock was not saved")
    clock.tick()
    ticker.start()
    with closing(ticker):
        yield Uptime(clock.now, clock.boot)
