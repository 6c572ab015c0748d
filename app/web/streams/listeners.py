"""The open connections of one stream."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

RETRY_MILLISECONDS = 1000


class Listeners:
    """Any thread may `wake` or `close` them."""

    def __init__(self, most: int) -> None:
        self._most, self.closed = most, False
        self._waiting: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    @property
    def watched(self) -> bool:
        return bool(self._waiting)

    @property
    def full(self) -> bool:
        return len(self._waiting) >= self._most

    def close(self) -> None:
        self.closed = True
        self.wake()

    def wake(self) -> None:
        for changed, loop in self._waiting.copy().items():
            loop.call_soon_threadsafe(changed.set)

    @contextmanager
    def listening(self) -> Iterator[asyncio.Event]:
        self._waiting[changed := asyncio.Event()] = asyncio.get_running_loop()
        try:
            yield changed
        finally:
            del self._waiting[changed]
