"""Tell every open page of each change, as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable

from fastapi.sse import ServerSentEvent
from starlette.concurrency import run_in_threadpool

from tranque.app.match.views.match import Json

MOST_PAGES = 300
_HEARTBEAT_SECONDS = 5
_RETRY_MILLISECONDS = 1000
_GATHER_SECONDS = 0.1


class Broadcast:
    """Each message is the table's whole state, so a page that missed some needs only the last."""

    def __init__(self, snapshot: Callable[[], Json]) -> None:
        self._snapshot = snapshot
        self._pages: set[asyncio.Event] = set()
        self._latest = ""
        self._in_order = asyncio.Lock()
        self._closed = self._is_behind = False
        self._telling: asyncio.Task[None] | None = None

    @property
    def watched(self) -> bool:
        return bool(self._pages)

    @property
    def full(self) -> bool:
        return len(self._pages) >= MOST_PAGES

    async def announce(self) -> None:
        if self._pages:
            await self._refresh()
        for page in self._pages:
            page.set()

    async def announce_soon(self) -> None:
        """For a large view that many tables change at once: their changes go out together."""
        self._is_behind = bool(self._pages)
        if self._is_behind and (self._telling is None or self._telling.done()):
            self._telling = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while self._is_behind:
            self._is_behind = False
            await self.announce()
            await asyncio.sleep(_GATHER_SECONDS)

    def close(self) -> None:
        self._closed = True
        for page in self._pages:
            page.set()

    async def stream(self) -> AsyncIterator[ServerSentEvent]:
        changed = asyncio.Event()
        self._pages.add(changed)
        try:
            await self._refresh()
            yield ServerSentEvent(raw_data=self._latest, retry=_RETRY_MILLISECONDS)
            while not self._closed:
                try:
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    # An event, since a page cannot see the comments that FastAPI sends.
                    yield ServerSentEvent(event="ping", raw_data="")
                else:
                    changed.clear()
                    yield ServerSentEvent(raw_data=self._latest)
        finally:
            self._pages.discard(changed)

    async def _refresh(self) -> None:
        async with self._in_order:
            self._latest = json.dumps(await run_in_threadpool(self._snapshot))
