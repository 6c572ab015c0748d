"""A table's latest events, numbered, for programs that follow it and may drop out for a while."""

import threading
import time
from collections import deque
from collections.abc import AsyncIterator
from typing import NamedTuple

from fastapi.sse import ServerSentEvent

from tranque.app.tables.changes import Changes
from tranque.app.tables.events import StreamedEvent, StreamedMatch
from tranque.app.tables.views import TableView
from tranque.app.web.streams.listeners import RETRY_MILLISECONDS, Listeners

MOST_KEPT = 1000
MOST_STREAMS = 50


class _Kept(NamedTuple):
    event: ServerSentEvent
    match_before: StreamedMatch | None  # for a client that starts here, having missed the rest


class Journal(Listeners):
    """It must be given each of the table's snapshots, even while nobody listens."""

    def __init__(self, snapshot: TableView) -> None:
        super().__init__(MOST_STREAMS)
        self._changes, self._lock = Changes(snapshot), threading.Lock()
        self._kept: deque[_Kept] = deque(maxlen=MOST_KEPT)
        # Ids start at the clock's microseconds, so that an earlier run's are not taken for these.
        self._last = time.time_ns() // 1000

    def note(self, snapshot: TableView) -> None:
        with self._lock:
            before = self._changes.current()
            for event in self._changes.until(snapshot):
                self._last += 1
                self._kept.append(_Kept(_sent(event, self._last), before))
        self.wake()

    async def stream(self, last_id: str | None = None) -> AsyncIterator[ServerSentEvent]:
        with self.listening() as changed:
            with self._lock:
                at, current = _number(last_id) if last_id else self._last, self._changes.current()
            if last_id:
                yield ServerSentEvent(retry=RETRY_MILLISECONDS)
            else:
                yield _starting_point(current, at, missed=False)
            while at != self._last or not self.closed:
                if at == self._last:
                    await changed.wait()
                    changed.clear()
                else:
                    at, event = self._after(at)
                    yield event

    def _after(self, at: int) -> tuple[int, ServerSentEvent]:
        with self._lock:
            if 0 < (behind := self._last - at) <= len(self._kept):
                return at + 1, self._kept[-behind].event
            at = self._last - len(self._kept)
            match = self._kept[0].match_before if self._kept else self._changes.current()
            return at, _starting_point(match, at, missed=True)


def _number(last_id: str) -> int:
    try:
        return int(last_id)
    except ValueError:  # treated like any other id that this journal does not know
        return 0


def _sent(event: StreamedEvent, number: int, retry: int | None = None) -> ServerSentEvent:
    data = event.model_dump_json()
    return ServerSentEvent(raw_data=data, event=event.event, id=str(number), retry=retry)


def _starting_point(match: StreamedMatch | None, number: int, missed: bool) -> ServerSentEvent:
    """Without a match there is only an id to resume from."""
    if not match:
        return ServerSentEvent(id=str(number), retry=RETRY_MILLISECONDS)
    return _sent(match.model_copy(update={"missed": missed}), number, RETRY_MILLISECONDS)
