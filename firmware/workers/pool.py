"""Which worker follows which table: start workers, spread the tables, and replace what is lost."""

import itertools
import math
import os
import threading
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tranque.firmware.camera_worker import CameraWorker
from tranque.firmware.network import machine_name
from tranque.firmware.reading_turns import ReadingTurns
from tranque.firmware.ticker import Ticker
from tranque.firmware.workers.link import Link, Peer
from tranque.firmware.workers.process import WorkerProcess
from tranque.firmware.workers.remote import RemoteFollower

MOST_PROCESSES = 32
_MOST_BY_DEFAULT = 8
_TABLES_FOR_A_PROCESS = 3  # while there are cores to spare. Each process takes 300 MB
_TICK_SECONDS = 0.2
_AFTER_A_FALSE_START = 10  # seconds until the next try, if a process ended before it was ready

Following = CameraWorker | RemoteFollower
Newcomers = Callable[[], Iterable[tuple[str, Peer]]]


def usual_processes() -> int:
    """One for each core, but for one that a larger machine leaves to the pages."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min((cores or 1) - ((cores or 1) > 2), _MOST_BY_DEFAULT)


class Placement(NamedTuple):
    name: str
    here: bool
    tables: list[int]
    overloaded: bool


class Workers:
    """`processes` is how many to run on this machine, or None for as many as its tables need.

    With None the first camera that is plugged in is followed in the server's own process, which
    spares copying its frames. So is the first phone, on a machine that is to `save_memory`.
    """

    def __init__(self, processes: int | None = None, save_memory: bool = True) -> None:
        self.turns = ReadingTurns()  # for what the server follows itself
        self.newcomers: Newcomers = list  # the workers that have joined from other laptops
        self._processes, self._save_memory = processes, save_memory
        # These are replaced and never changed, so that a page reads them without the lock.
        self._followers: dict[int, Following] = {}
        self._links: tuple[Link, ...] = ()
        self._lock, self._next_start = threading.Lock(), 0.0
        self._ticker = Ticker(self._tick, _TICK_SECONDS, "The tables could not be given workers")

    @property
    def overloaded(self) -> bool:
        return any(one.overloaded for one in self._followers.values() if not one.stopped)

    def placements(self) -> list[Placement]:
        """The server itself is listed while it follows a table."""

        def placed(name: str, here: bool, on: Callable[[object], bool]) -> Placement:
            found = {n: one for n, one in self._followers.items() if on(one) and not one.stopped}
            return Placement(name, here, sorted(found), any(f.overloaded for f in found.values()))

        inside = placed(machine_name(), True, lambda one: isinstance(one, CameraWorker))
        links = (one for one in self._links if one.ready and not one.gone)
        others = [placed(one.name, one.here, one.followers.__contains__) for one in links]
        return [inside] * bool(inside.tables) + others

    def stays_inside(self, is_a_phone: bool) -> bool:
        followers = (one for one in self._followers.values() if not one.stopped)
        taken = any(isinstance(one, CameraWorker) for one in followers)
        return self._processes is None and not taken and (self._save_memory or not is_a_phone)

    def add(self, table: int, follower: Following) -> None:
        """It is forgotten once it is stopped."""
        with self._lock:
            self._followers = self._followers | {table: follower}
        if isinstance(follower, RemoteFollower):
            self.start(needed=True)

    def start(self, needed: bool = False) -> None:
        """No thread runs until a worker is `needed`, or some were asked for."""
        with self._lock:
            if (needed or self._processes) and not self._ticker.started:
                self._ticker.start()

    def dismiss_the_laptops(self) -> None:
        for link in self._links:
            if not link.here:
                link.close()

    def close(self) -> None:
        self._ticker.close()
        for link in self._links:
            link.close()

    def _remote(self) -> list[RemoteFollower]:
        return [one for one in self._followers.values() if isinstance(one, RemoteFollower)]

    def _tick(self) -> None:
        with self._lock:
            self._followers = {n: one for n, one in self._followers.items() if not one.stopped}
        for link in [one for one in self._links if one.gone]:
            self._links = tuple(one for one in self._links if one is not link)
            if link.here and not link.ready:
                self._next_start = time.monotonic() + _AFTER_A_FALSE_START
            for follower in link.followers:
                follower.move_to(None, after_a_failure=True)
        for machine, peer in self.newcomers():
            self._link(machine, peer, here=False)
        followers = [one for one in self._remote() if one.has_frames]
        while self._lacks_a_process(len(followers)) and time.monotonic() >= self._next_start:
            self._link(machine_name(), WorkerProcess(), here=True)
        for follower in [one for one in followers if not one.worker]:
            follower.move_to(min(self._links, key=_load, default=None))
        self._even_out()

    def _lacks_a_process(self, tables: int) -> bool:
        here = sum(one.here for one in self._links)
        if self._processes is not None:
            return here < self._processes
        return here < usual_processes() and len(self._links) < math.ceil(
            tables / _TABLES_FOR_A_PROCESS
        )

    def _link(self, machine: str, peer: Peer, here: bool) -> None:
        names = (f"{machine} {number}" for number in itertools.count(1))
        name = next(one for one in names if all(link.name != one for link in self._links))
        self._links = (*self._links, Link(name, peer, here, self._remote))

    def _even_out(self) -> None:
        """A table moves between its hands, or at once from a worker that does not keep up."""
        ready = sorted((one for one in self._links if one.ready), key=_load)
        for link in reversed(ready[1:]):
            followers, fewest = link.followers, ready[0].followers
            free = [one for one in followers if one.between_hands]
            if not any(one.overloaded for one in fewest):
                free += [one for one in followers if one.overloaded]
            if free and len(followers) > len(fewest) + 1:
                free[0].move_to(ready[0])
                return


def _load(link: Link) -> tuple[int, bool, bool]:
    """Of two with as many tables, one that is ready goes first, and then another laptop's."""
    return len(link.followers), not link.ready, link.here
