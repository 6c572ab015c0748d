"""What the routes share: the store, the room, the streams and the worker for photos."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Depends, Query, Request
from starlette.concurrency import run_in_threadpool

from tranque.app.club.rankings import Rankings
from tranque.app.coach.analyst import Analyst
from tranque.app.store.database import StorageFailure
from tranque.app.store.folder import Store
from tranque.app.store.tables import MOST_TABLES
from tranque.app.tables.address import AddressWatch
from tranque.app.tables.room import Room, Table
from tranque.app.tournament.desk.actions import Desk
from tranque.app.web.errors import Denial
from tranque.app.web.security.certificate import Https
from tranque.app.web.streams.hub import Hub
from tranque.firmware.cameras.attached import ask_for_camera_permission
from tranque.firmware.workers.pool import Workers
from tranque.scoring.messages import Message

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
        workers: Workers | None = None,
    ) -> None:
        self.store = store
        self.control = control  # on an installed Pi: the folder that takes a shutdown request
        self.links = links  # where other devices reach this server, asked anew as addresses change
        self.address = AddressWatch(store.folder, links)
        self.names: list[str] = []  # that may lead here whatever the address
        self.https: Https | None = None
        # Its own thread, so that a slow photo never holds up a score.
        self._photo_worker, self._photos_waiting = ThreadPoolExecutor(1, "photos"), 0
        self.room = Room(store, self._photo_worker, source, bool(control), workers or Workers())
        self.desk, self.rankings, self.streams = Desk(store), Rankings(store), Hub(self.room)
        self.analyst = Analyst()
        self._timekeeper: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Load the networks and switch the cameras on. It needs the running event loop."""
        if any(table.camera.source.kind == "usb" for table in self.room.tables.values()):
            ask_for_camera_permission()
        self.room.start()
        self._timekeeper = asyncio.create_task(self._keep_round_time())

    async def _keep_round_time(self) -> None:
        while True:
            await asyncio.sleep(_NOTE_TIME_SECONDS)
            with contextlib.suppress(StorageFailure):
                await run_in_threadpool(self.store.clocks.note_the_time)

    async def on_photo_worker(self, job: Callable[[], T]) -> T:
        if self._photos_waiting >= MOST_PHOTOS_WAITING:
            raise Denial(429, _BUSY)
        self._photos_waiting += 1
        try:
            return await asyncio.wrap_future(self._photo_worker.submit(job))
        finally:
            self._photos_waiting -= 1

    def close(self) -> None:
        if self._timekeeper:
            self._timekeeper.cancel()
        self.streams.close()
        self.analyst.close()
        self.room.close()
        self._photo_worker.shutdown(cancel_futures=True)
        self.store.close()


async def _state_of(request: Request) -> AppState:
    state: AppState = request.app.state.shared
    return state


State = Annotated[AppState, Depends(_state_of)]
TableNumber = Annotated[
    int | None, Query(alias="table", ge=1, le=MOST_TABLES, description="Left out: the first table")
]


async def _table_of(state: State, number: TableNumber = None) -> Table:
    return state.room.table(number or 1)


AtTable = Annotated[Table, Depends(_table_of)]
