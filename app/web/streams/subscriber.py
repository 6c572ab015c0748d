"""Take the bus's changes to a thread, which builds snapshots one at a time."""

import asyncio
import contextlib
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from tranque.app.store.bus import Bus, Change

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Subscriber:
    """`tell` gets all the changes since its last call, and then the thread rests for `pause`."""

    def __init__(self, bus: Bus, tell: Callable[[set[Change]], None], pause: float = 0) -> None:
        self._tell, self._pause = tell, pause
        self._thread = ThreadPoolExecutor(1, "streams")
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._changes: set[Change] = set()
        self._telling: Future[None] | None = None
        self._unsubscribe = bus.subscribe(self._note)

    async def run(self, job: Callable[[], T]) -> T:
        """After the changes so far."""
        return await asyncio.wrap_future(self._thread.submit(job))

    async def caught_up(self) -> None:
        if self._telling and not self._telling.done():
            await self.run(lambda: None)

    def close(self) -> None:
        with self._lock:
            if not self._closed.is_set():
                self._unsubscribe()
            self._closed.set()
        self._thread.shutdown(cancel_futures=True)

    def _note(self, change: Change) -> None:
        with self._lock:
            if not (self._changes or self._closed.is_set()):
                self._telling = self._thread.submit(self._tell_all)
            self._changes.add(change)

    def _tell_all(self) -> None:
        with self._lock:
            changes, self._changes = self._changes, set()
        with logged():
            self._tell(changes)
        self._closed.wait(self._pause)


@contextlib.contextmanager
def logged() -> Iterator[None]:
    """So that one stream's failure does not keep a change from the others."""
    try:
        yield
    except Exception:
        _log.exception("A change could not be sent to the open pages")
