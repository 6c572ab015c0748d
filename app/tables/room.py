"""The room's tables, which share one pair of networks and the processor."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import cache, cached_property

from tranque.app.camera.learning import personalisation
from tranque.app.camera.service import CameraService
from tranque.app.club.night import Nights
from tranque.app.store.files.lessons import Lessons
from tranque.app.store.folder import Store
from tranque.app.tables.camera_health import HealthWatch
from tranque.app.tables.laptops import Laptops
from tranque.app.tables.rehearsals import Rehearsals
from tranque.app.tournament.remote.link import DeskLink
from tranque.firmware.cameras.sources import NO_SOURCE
from tranque.firmware.workers.pool import Workers
from tranque.vision.table_reader import TableReader


class Table:
    """One table's camera and lesson."""

    def __init__(self, room: "Room", number: int, source: str) -> None:
        self.number, self._networks = number, room.networks
        self.lessons = Lessons(room.store.folder_of(number))
        self.camera = CameraService(
            room.store, lambda: self.table_reader, room.nights, room.workers, number, source
        )

    @cached_property
    def table_reader(self) -> TableReader:
        """The room's networks, with a lesson of this table's own."""
        return self._networks().taught(None)


class Room:
    """`source` is table 1's camera. An `appliance` is a Pi that the installer has set up."""

    def __init__(
        self, store: Store, photo_worker: Executor, source: str, appliance: bool, workers: Workers
    ) -> None:
        self.store, self._photo_worker, self.appliance = store, photo_worker, appliance
        self.nights, self.workers = Nights(store), workers
        self.laptops, self.rehearsals = Laptops(store, workers), Rehearsals()
        self.health = HealthWatch(store, self._cameras)
        self.link = DeskLink(store, lambda: self.health.latest.get(1))
        self.networks: Callable[[], TableReader] = cache(TableReader)
        self.tables: dict[int, Table] = {}
        self._source, self._lock, self._started = source, threading.Lock(), False
        self.take_up_tables()

    @property
    def is_a_home(self) -> bool:
        """Whether it has one table, and no night or tournament is on."""
        store = self.store
        return store.tables.numbers() == [1] and not (
            self.nights.open() or store.tournaments.running()
        )

    def table(self, number: int) -> Table:
        """One that the room does not have is made for this look, and costs no thread or file."""
        return self.tables.get(number) or Table(self, number, "none")

    def open(self, number: int) -> Table:
        """Make it one of the room's tables."""
        if number not in self.store.tables.numbers():
            self.store.tables.add(number)
        self.take_up_tables()
        return self.table(number)

    def remove(self, number: int) -> None:
        """Its key waits until it is added again. Its cameras' links end."""
        with self._lock:
            self.store.keys.end_cameras(number, bar=self.store.tournaments.running())
            self.store.tables.remove(number)
            if table := self.tables.pop(number, None):
                table.camera.switch(NO_SOURCE, remember=table.camera.source != NO_SOURCE)
                table.camera.close()

    def switch_off_guests(self, tournament: str) -> None:
        """The phone cameras that only that tournament's codes set up: their links end with it."""
        for number, camera in self._cameras().items():
            of_guests = self.store.keys.camera_makers(number) == {tournament}
            if camera.source.kind == "phone" and of_guests and not camera.in_own_use:
                camera.switch(NO_SOURCE, remember=True)

    def take_up_tables(self) -> None:
        """Follow the store, which may have gained or lost some."""
        with self._lock:
            self._follow_the_store()

    @contextmanager
    def switched_off(self, numbers: set[int]) -> Iterator[None]:
        """These tables read their settings anew afterwards."""
        with self._lock:
            for number in numbers & self.tables.keys():
                self.tables.pop(number).camera.close()
            try:
                yield
            finally:
                self._follow_the_store()

    def _follow_the_store(self) -> None:
        numbers = set(self.store.tables.numbers())
        for number in self.tables.keys() - numbers:
            self.tables.pop(number).camera.close()
        for number in sorted(numbers - self.tables.keys()):
            self.tables[number] = Table(self, number, self._source if number == 1 else "auto")
            if self._started:
                self._switch_on(self.tables[number])

    def start(self) -> None:
        with self._lock:
            self._started = True
            for table in self.tables.values():
                self._switch_on(table)
        self.workers.start()
        self.health.start()
        self.link.start()

    def close(self) -> None:
        self.link.close()
        self.health.close()
        for table in list(self.tables.values()):
            table.camera.close()
        self.workers.close()
        self.laptops.close()

    def _cameras(self) -> dict[int, CameraService]:
        return {number: table.camera for number, table in self.tables.copy().items()}

    def _switch_on(self, table: Table) -> None:
        table.camera.start()
        self._photo_worker.submit(lambda: personalisation.recall(table.table_reader, table.lessons))
