"""A table's latest events, numbered, for programs that follow it and may drop out for a while."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import NamedTuple

from fastapi.sse import ServerSentEvent
from pydantic import TypeAdapter
from starlette.concurrency import run_in_threadpool

from tranque.app.match.views.match import Json
from tranque.app.tables.changes import Changes
from tranque.app.web.schemas.events import StreamedEvent

MOST_KEPT = 1000
MOST_STREAMS = 50
_RETRY_MILLISECONDS = 1000

_EVENTS: TypeAdapter[StreamedEvent] = TypeAdapter(StreamedEvent)


class _Kept(NamedTuple):
    event: ServerSentEvent
    match_before: Json | None  # what a client is told that starts here, having missed the rest


class Journal:
    """`note` must be awaited after each change of the `snapshot`, even if nobody listens."""

    def __init__(self, snapshot: Callable[[], Json]) -> None:
        self._snapshot, self._changes = snapshot, Changes(snapshot())
        self._kept: deque[_Kept] = deque(maxlen=MOST_KEPT)
        # Ids start at the clock's microseconds, so that an earlier run's are not taken for these.
        self._last = time.time_ns() // 1000
        self._streams: set[asyncio.Event] = set()
        self._in_order = asyncio.Lock()
        self._closed = False

    @property
    def full(self) -> bool:
        return len(self._streams) >= MOST_STREAMS

    async def note(self) -> None:
        async with self._in_order:
            snapshot, before = await run_in_threadpool(self._snapshot), self._changes.current()
            for event in self._changes.until(snapshot):
                self._kept.append(_Kept(_sent(event, self._last + 1), before))
                self._last += 1
        self._wake()

    def close(self) -> None:
        self._closed = True
        self._wake()

    def _wake(self) -> None:
        for stream in self._streams:
            stream.set()

    async def stream(self, last_id: str | None = None) -> AsyncIterator[ServerSentEvent]:
        changed = asyncio.Event()
        self._streams.add(changed)
        try:
            at = _number(last_id) if last_id else self._last
            if not last_id:
                yield _starting_point(self._changes.current(), at, missed=False)
            else:
                yield ServerSentEvent(retry=_RETRY_MILLISECONDS)
            while at != self._last or not self._closed:
                behind = self._last - at
                if behind == 0:
                    changed.clear()
                    await changed.wait()
                elif 0 < behind <= len(self._kept):
                    at += 1
                    yield self._kept[-behind].event
                else:
                    at = self._last - len(self._kept)
                    match = self._kept[0].match_before if self._kept else self._changes.current()
                    yield _starting_point(match, at, missed=True)
        finally:
            self._streams.discard(changed)


def _number(last_id: str) -> int:
    try:
        return int(last_id)
    except ValueError:  # no id of this journal's, like any other that it does not know
        return 0


def _sent(event: Json, number: int, retry: int | None = None) -> ServerSentEvent:
    data = _EVENTS.validate_python(event | {"time": round(time.time(), 2)}).model_dump_json()
    return ServerSentEvent(raw_data=data, event=event["event"], id=str(number), retry=retry)


def _starting_point(match: Json | None, number: int, missed: bool) -> ServerSentEvent:
    """Without a match there is only an id to resume from."""
    if not match:
        return ServerSentEvent(id=str(number), retry=_RETRY_MILLISECONDS)
    return _sent(match | {"missed": missed}, number, _RETRY_MILLISECONDS)
