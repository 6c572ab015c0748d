"""What the routes share: the store, the tables, the open pages and the worker for photos."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Depends, Query, Request
from starlette.concurrency import run_in_threadpool

from tranque.app.camera.learning import personalisation
from tranque.app.club.night import Nights
from tranque.app.club.season import Season
from tranque.app.club.views import calls_view, queue_view
from tranque.app.match.views.match import Json
from tranque.app.store.database import StorageFailure
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.app.store.tables import MOST_TABLES
from tranque.app.tables.room import Room
from tranque.app.tables.table import Table
from tranque.app.tournament.desk.actions import Desk
from tranque.app.tournament.desk.table_codes import Admission, admission
from tranque.app.tournament.remote.link import DeskLink
from tranque.app.web.errors import Denial
from tranque.app.web.security.certificate import Https
from tranque.app.web.streams.broadcast import Broadcast
from tranque.app.web.streams.channels import Channels
from tranque.app.web.streams.journal import Journal
from tranque.firmware.cameras.attached import ask_for_camera_permission
from tranque.scoring.messages import Message
from tranque.vision.table_reader import TableReader

MOST_PHOTOS_WAITING = 8
_NOTE_TIME_SECONDS = 10

_BUSY = Message(
    "busy",
    "Several photos are waiting to be read. Try again in a moment.",
    "Hay varias fotos esperando. Prueba otra vez en un momento.",
)

T = TypeVar("T")


class AppState:
    def __init__(
        self,
        store: Store,
        links: Callable[[], list[str]] = list,
        source: str = "none",
        control: Path | None = None,
    ) -> None:
        self.store = store
        self.control = control  # on an installed Pi: the folder that takes a shutdown request
        self.links = links  # where other devices reach this server, asked anew as addresses change
        self.https: Https | None = None
        self.nights, self.season = Nights(store), Season(store)
        self.night_live = Broadcast(self.night_snapshot)
        self._calls_told: Json | None = None
        self.live = Broadcast(self.snapshot)  # for pages that name no table
        self.room = Room(store, self._of_the_server, self._prepare, source)
        self.desk, self.channels = Desk(store), Channels(store, self.room)
        self.link = DeskLink(store)
        self.camera = self.room.table(1).camera
        self.journal = Journal(self.snapshot)  # for programs that name no table
        self.room.table(1).watchers.append(self.journal.note)
        self._timekeeper: asyncio.Task[None] | None = None
        # Its own thread, so that a slow photo never holds up a score.
        self._photo_worker = ThreadPoolExecutor(1, "photos")
        self._photos_waiting = 0

    @property
    def eyes(self) -> TableReader:
        return self.room.table(1).eyes

    def start(self) -> None:
        """Load the networks and switch the cameras on. It needs the running event loop."""
        loop = asyncio.get_running_loop()

        def switch_on(table: Table) -> None:
            table.camera.changed = lambda: asyncio.run_coroutine_threadsafe(
                self.channels.announce_camera(table), loop
            )
            table.camera.start()
            self._photo_worker.submit(lambda: personalisation.recall(table.eyes, table.lessons))

        if any(self.room.table(n).camera.source.kind == "usb" for n in self.store.room.numbers()):
            ask_for_camera_permission()
        self.room.switch_on = switch_on
        self.room.start()
        self.link.changed = self.camera.changed
        self.link.start()
        self._timekeeper = loop.create_task(self._keep_round_time())

    def _prepare(self, table: Table) -> None:
        if table.number == 1:
            table.watchers.append(self.live.announce)
        table.watchers += [self.room.live.announce_soon, self.announce_night]

    async def announce_night(self) -> None:
        """One table's result changes who is called, and every table shows that."""
        await self.night_live.announce_soon()
        calls = await run_in_threadpool(lambda: calls_view(self.nights.open()))
        if calls != self._calls_told:
            self._calls_told = calls
            for table in self.room.tables:
                await table.announce()

    def night_snapshot(self) -> Json:
        return self._of_the_server() | queue_view(self.store, self.nights)

    async def _keep_round_time(self) -> None:
        while True:
            await asyncio.sleep(_NOTE_TIME_SECONDS)
            with contextlib.suppress(StorageFailure):
                await run_in_threadpool(self.desk.note_the_time)

    def admit(self, code: str) -> Admission | None:
        return admission(self.desk.load(with_results=False), code)

    async def announce(self, record: Record) -> None:
        if record.at_the_desk:
            await self.channels.announce_table(record.table)
        else:
            await self.room.table(record.table).announce()

    async def announce_everywhere(self) -> None:
        await self.channels.announce_round()

    async def open_table(self, number: int) -> None:
        if await run_in_threadpool(self.room.open, number):
            await self.announce_everywhere()

    def hang_up(self) -> None:
        tables = (table.live for table in self.room.tables)
        for broadcast in (self.live, self.room.live, self.night_live, self.channels.room, *tables):
            broadcast.close()
        for journal in (self.journal, *(table.journal for table in self.room.tables)):
            journal.close()

    async def on_photo_worker(self, job: Callable[[], T]) -> T:
        if self._photos_waiting >= MOST_PHOTOS_WAITING:
            raise Denial(429, _BUSY)
        self._photos_waiting += 1
        try:
            return await asyncio.wrap_future(self._photo_worker.submit(job))
        finally:
            self._photos_waiting -= 1

    def snapshot(self) -> Json:
        return self.room.table(1).home_snapshot()

    def _of_the_server(self) -> Json:
        store, damage = self.store, self.store.database.damage
        return {
            "tables": store.room.numbers(),
            "desk": self.link.view(),
            "night": calls_view(self.nights.open()),
            "appliance": bool(self.control),
            "damage": damage and damage.as_json() | {"has_backup": bool(store.backups.latest())},
        }

    def close(self) -> None:
        if self._timekeeper:
            self._timekeeper.cancel()
        self.link.close()
        self.room.close()
        self._photo_worker.shutdown(cancel_futures=True)
        self.store.close()


async def _state_of(request: Request) -> AppState:
    state: AppState = request.app.state.table
    return state


State = Annotated[AppState, Depends(_state_of)]
TableNumber = Annotated[
    int | None, Query(alias="table", ge=1, le=MOST_TABLES, description="Left out: the first table")
]


async def _table_of(state: State, number: TableNumber = None) -> Table:
    return state.room.table(number or 1)


AtTable = Annotated[Table, Depends(_table_of)]
