"""A clock for durations. A Pi has no clock chip, so its wall time can jump by days."""

import time
from collections.abc import Callable
from pathlib import Path


class Uptime:
    """Monotonic seconds, which compare only with others of the same `boot`."""

    def __init__(self, now: Callable[[], float] = time.monotonic, boot: str | None = None) -> None:
        self.now = now
        self.boot = boot or _boot_id()
        self._started = now()

    def since(self, boot: str, then: float) -> float:
        """Seconds since a moment, or since this program began if the machine has restarted."""
        return self.now() - (then if boot == self.boot else self._started)


def _boot_id() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:  # Windows and macOS have no such id, so the minute of the boot stands for it
        return str(round((time.time() - time.monotonic()) / 60))
