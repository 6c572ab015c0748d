"""What an installed Raspberry Pi adds: a shutdown switch, a hotspot, and no clock of its own."""

import platform
import sys
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

HOTSPOT_FILE = "hotspot.txt"
HOTSPOT_ADDRESS = "10.42.0.1"
_SET_BY_THE_NETWORK = Path("/run/systemd/timesync/synchronized")
_CLOSE_ENOUGH_SECONDS = 60


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str


def hotspot_of(data: Path) -> Hotspot | None:
    """The installer writes its name and its password, a line each."""
    try:
        name, password = (data / HOTSPOT_FILE).read_text(errors="replace").splitlines()[:2]
    except (OSError, ValueError):
        return None
    return Hotspot(name, password)


def ask_for_shutdown(control: Path) -> None:
    """The service has no privileges. A systemd path unit watches for this file."""
    (control / "shutdown").touch()


class Calendar:
    """The date for the record. The system's own is left alone, so no privilege is needed."""

    def __init__(self, synchronised: Path = _SET_BY_THE_NETWORK) -> None:
        self._synchronised = synchronised
        self._at_boot: float | None = None

    def now(self) -> datetime:
        if self._at_boot is None or self._synchronised.exists():
            return datetime.now(UTC)
        return datetime.fromtimestamp(self._at_boot + time.monotonic(), UTC)

    def stamp(self) -> str:
        return self.now().isoformat(timespec="seconds")

    def learn(self, seconds: float) -> None:
        """Take a phone's Unix time, until the network gives one."""
        if abs(seconds - self.now().timestamp()) > _CLOSE_ENOUGH_SECONDS:
            self._at_boot = seconds - time.monotonic()


def is_a_pi() -> bool:
    """Or a board like it, whether the installer has set it up or not."""
    return sys.platform == "linux" and platform.machine().startswith(("aarch64", "arm"))
