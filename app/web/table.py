"""What the routes share: the store, the camera, the open pages and the worker for photos."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Depends, Request

from tranque.app import tutor
from tranque.app.camera.station import Station
from tranque.app.standings import evening
from tranque.app.store.folder import Store
from tranque.app.views import Json, match_view
from tranque.app.web.errors import Denial
from tranque.app.web.live import Live
from tranque.scoring.messages import Message
from tranque.vision.eyes import Eyes

MOST_PHOTOS_WAITING = 8
_MOST_MATCHES_AN_EVENING = 60

_BUSY = Message(
    "busy",
    "Several photos are waiting to be read. Try again in a moment.",
    "Hay varias fotos esperando. Prueba otra vez en un momento.",
)

T = TypeVar("T")


class Table:
    def __init__(
        self,
        store: Store,
        links: Callable[[], list[str]] = list,
        source: str = "none",
        control: Path | None = None,
    ) -> None:
        self.store = store
        self.station = Station(store, lambda: self.eyes, source)
        self.control = control  # on an installed Pi: the folder that takes a shutdown request
        self.live = Live(self.snapshot)
        self.links = links  # where other devices reach this server, asked anew as addresses change
        # Its own thread, so that a slow photo never holds up a score.
        self._photo_worker = ThreadPoolExecutor(1, "photos")
        self._photos_waiting = 0

    @cached_property
    def eyes(self) -> Eyes:
        return Eyes()

    def start(self) -> None:
        """Load the networks and switch the camera on. It needs the running event loop."""
        loop = asyncio.get_running_loop()
        self.station.changed = lambda: asyncio.run_coroutine_threadsafe(self.live.announce(), loop)
        self.station.start()
        self._photo_worker.submit(lambda: tutor.recall(self.eyes, self.store.lessons))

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
        return {
            "match": match_view(store.ledger.get(recent[0]["id"])) if recent else None,
            "evening": evening(recent),
            "camera": self.station.view(),
            "appliance": bool(self.control),
            "damage": damage and damage.as_json() | {"has_backup": bool(store.backups.latest())},
        }

    def close(self) -> None:
        self.station.close()
        self._photo_worker.shutdown(cancel_futures=True)
        self.store.close()


async def _table_of(request: Request) -> Table:
    table: Table = request.app.state.table
    return table


TheTable = Annotated[Table, Depends(_table_of)]
