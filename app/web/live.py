"""Tell every open page of each change, as server-sent events."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable

from starlette.concurrency import run_in_threadpool

from tranque.app.views import Json

MOST_PAGES = 300
_HEARTBEAT_SECONDS = 5


class Live:
    """Each message is the table's whole state, so a page that missed some needs only the last."""

    def __init__(self, snapshot: Callable[[], Json]) -> None:
        self._snapshot = snapshot
        self._pages: set[asyncio.Event] = set()
        self._latest = ""
        self._in_order = asyncio.Lock()
        self._closed = False

    @property
    def full(self) -> bool:
        return len(self._pages) >= MOST_PAGES

    async def announce(self) -> None:
        if self._pages:
            await self._refresh()
        for page in self._pages:
            page.set()

    def close(self) -> None:
        self._closed = True
        for page in self._pages:
            page.set()

    async def stream(self) -> AsyncIterator[str]:
        changed = asyncio.Event()
        self._pages.add(changed)
        try:
            await self._refresh()
            yield "retry: 1000\n" + self._latest
            while not self._closed:
                try:
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    yield "event: ping\ndata:\n\n"
                else:
                    changed.clear()
                    yield self._latest
        finally:
            self._pages.discard(changed)

    async def _refresh(self) -> None:
        async with self._in_order:
            self._latest = f"data: {json.dumps(await run_in_threadpool(self._snapshot))}\n\n"
