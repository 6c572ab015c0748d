"""What the routes share: the store, the camera, the open pages and the worker for photos."""

import asyncio
import contextlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool

from tranque.aliases import with_old_attributes
from tranque.app.camera import personalisation
from tranque.app.camera.service import CameraService
from tranque.app.store.database import StorageFailure
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.app.tournament.desk import Desk
from tranque.app.tournament.link import DeskLink
from tranque.app.tournament.table_codes import Admission, admission
from tranque.app.views.match import Json, match_view
from tranque.app.views.standings import evening
from tranque.app.web.broadcast import Broadcast
from tranque.app.web.channels import Channels
from tranque.app.web.errors import Denial
from tranque.scoring.messages import Message
from tranque.vision.table_reader import TableReader

MOST_PHOTOS_WAITING = 8
_MOST_MATCHES_AN_EVENING = 60
_MOST_EARLIER = 3
_NOTE_TIME_SECONDS = 10

_BUSY = Message(
    "busy",
    "Several photos are waiting to be read. Try again in a moment.",
    "Hay varias fotos esperando. Prueba otra vez en un momento.",
)

T = TypeVar("T")


@with_old_attributes
class AppState:
    def __init__(
        self,
        store: Store,
        links: Callable[[], list[str]] = list,
        source: str = "none",
        control: Path | None = None,
    ) -> None:
        self.store = store
        self.camera = CameraService(store, lambda: self.eyes, source)
        self.control = control  # on an installed Pi: the folder that takes a shutdown request
        self.live = Broadcast(self.snapshot)
        self.desk, self.channels, self.link = Desk(store), Channels(store), DeskLink(store)
        self._timekeeper: asyncio.Task[None] | None = None
        self.links = links  # where other devices reach this server, asked anew as addresses change
        # Its own thread, so that a slow photo never holds up a score.
        self._photo_worker = ThreadPoolExecutor(1, "photos")
        self._photos_waiting = 0

    @cached_property
    def eyes(self) -> TableReader:
        return TableReader()

    def start(self) -> None:
        """Load the networks and switch the camera on. It needs the running event loop."""
        loop = asyncio.get_running_loop()
        self.camera.changed = lambda: asyncio.run_coroutine_threadsafe(self.live.announce(), loop)
        self.link.changed = self.camera.changed
        self.camera.start()
        self.link.start()
        self._timekeeper = loop.create_task(self._keep_round_time())
        self._photo_worker.submit(lambda: personalisation.recall(self.eyes, self.store.lessons))

    async def _keep_round_time(self) -> None:
        while True:
            await asyncio.sleep(_NOTE_TIME_SECONDS)
            with contextlib.suppress(StorageFailure):
                await run_in_threadpool(self.desk.note_the_time)

    def admit(self, code: str) -> Admission | None:
        return admission(self.desk.load(with_results=False), code)

    async def announce(self, record: Record) -> None:
        if record.fixture and not record.fixture.desk_match:
            await self.channels.announce_table(record.fixture.table)
        else:
            await self.live.announce()

    def hang_up(self) -> None:
        self.live.close()
        self.channels.close()

    async def on_photo_worker(self, job: Callable[[], T]) -> T:
        if self._photos_waiting >= MOST_PHOTOS_WAITING:
            raise Denial(429, _BUSY)
        self._photos_waiting += 1
        try:
            return await asyncio.wrap_future(self._photo_worker.submit(job))
        finally:
            self._photos_waiting -= 1

    def snapshot(self) -> Json:
        store = self.store
        recent, damage = store.ledger.summaries(_MOST_MATCHES_AN_EVENING), store.database.damage
        asking = [one for one in recent[1:] if one.get("questions")]
        return {
            "match": match_view(store.ledger.get(recent[0]["id"])) if recent else None,
            "earlier": [match_view(store.ledger.get(one["id"])) for one in asking[:_MOST_EARLIER]],
            "evening": evening(recent),
            "camera": self.camera.view(),
            "desk": self.link.view(),
            "appliance": bool(self.control),
            "damage": damage and damage.as_json() | {"has_backup": bool(store.backups.latest())},
        }

    def close(self) -> None:
        if self._timekeeper:
            self._timekeeper.cancel()
        self.link.close()
        self.camera.close()
        self._photo_worker.shutdown(cancel_futures=True)
        self.store.close()


async def _state_of(request: Request) -> AppState:
    state: AppState = request.app.state.table
    return state


State = Annotated[AppState, Depends(_state_of)]
