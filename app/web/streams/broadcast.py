"""Send a snapshot to every page that watches it, as server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Callable

from fastapi.sse import ServerSentEvent

from tranque.app.schemas import Schema
from tranque.app.web.streams.listeners import RETRY_MILLISECONDS, Listeners
from tranque.app.web.streams.subscriber import Subscriber

MOST_PAGES = 300
_HEARTBEAT_SECONDS = 5


class Broadcast(Listeners):
    """Each message is the whole state, so a page that missed some needs only the last."""

    def __init__(self, subscriber: Subscriber, snapshot: Callable[[], Schema]) -> None:
        super().__init__(MOST_PAGES)
        self._subscriber, self.snapshot, self._latest = subscriber, snapshot, ""

    def send(self, snapshot: Schema) -> None:
        self._keep(snapshot)
        self.wake()

    async def stream(self) -> AsyncIterator[ServerSentEvent]:
        with self.listening() as changed:
            await self._subscriber.run(lambda: self._keep(self.snapshot()))
            changed.clear()
            yield ServerSentEvent(raw_data=self._latest, retry=RETRY_MILLISECONDS)
            while not self.closed:
                try:
                    await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
                except TimeoutError:
                    # An event, since a page cannot see the comments that FastAPI sends.
                    yield ServerSentEvent(event="ping", raw_data="")
                else:
                    changed.clear()
                    yield ServerSentEvent(raw_data=self._latest)

    def _keep(self, snapshot: Schema) -> None:
        self._latest = snapshot.model_dump_json(ensure_ascii=True)
