"""The clocks of a tournament's matches. Those that began together share one."""

from typing import NamedTuple

from tranque.app.store.bus import Change
from tranque.app.store.database import Database
from tranque.firmware.uptime import Uptime


class Clock(NamedTuple):
    elapsed: float
    running: bool


class Clocks:
    def __init__(self, database: Database, uptime: Uptime) -> None:
        self._database, self._uptime = database, uptime

    def read(self, clock: str) -> Clock:
        """After a reboot it goes on from when it was last set."""
        (row,) = self._database.read("SELECT * FROM clocks WHERE id = ?", clock)
        since = self._uptime.since(row["boot"], row["uptime"]) if row["running"] else 0
        return Clock(row["elapsed"] + since, bool(row["running"]))

    def set(self, clock: str, elapsed: float, running: bool, change: Change | None = None) -> None:
        values = (clock, elapsed, running, self._uptime.boot, self._uptime.now())
        query = "INSERT OR REPLACE INTO clocks VALUES (?, ?, ?, ?, ?)"
        self._database.write(query, *values, change=change)

    def note_the_time(self) -> None:
        """So that a reboot takes no more than a few seconds off a running clock."""
        with self._database.transaction(write=True):
            query = "SELECT id FROM clocks WHERE running AND elapsed < 86400"
            for (clock,) in self._database.read(query):
                self.set(clock, *self.read(clock))
