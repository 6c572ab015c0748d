"""Share the processor between the tables' cameras: a reveal first, and then in order of arrival."""

import heapq
import itertools
import os
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

_JUDGED_OVER_SECONDS = 30
_FEWEST_TURNS = 10
_LONGEST_MEAN_WAIT = 1.0


class Urgency(IntEnum):
    """The seconds for which a view lets more urgent ones go first. None waits for ever."""

    REVEAL = 0
    MOVE = 2
    SHUFFLE = 4


class ReadingTurns:
    def __init__(
        self, at_once: int | None = None, now: Callable[[], float] = time.monotonic
    ) -> None:
        # One core is left to the pages and to decoding frames.
        self._free, self._now = at_once or max((os.cpu_count() or 1) - 1, 1), now
        self._waiting: list[tuple[float, int]] = []
        self._tickets = itertools.count()
        self._waits: deque[tuple[float, float]] = deque(maxlen=200)  # when, and for how long
        self._changed = threading.Condition()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def overloaded(self) -> bool:
        """Whether the tables have lately held each other up enough to lose moves."""
        with self._changed:
            waits = [wait for at, wait in self._waits if at > self._now() - _JUDGED_OVER_SECONDS]
        return len(waits) >= _FEWEST_TURNS and sum(waits) / len(waits) > _LONGEST_MEAN_WAIT

    @contextmanager
    def turn(self, urgency: Urgency) -> Iterator[None]:
        with self._changed:
            asked_at = self._now()
            ticket = (asked_at + urgency, next(self._tickets))
            heapq.heappush(self._waiting, ticket)
            self._changed.wait_for(lambda: self._free and self._waiting[0] == ticket)
            heapq.heappop(self._waiting)
            self._free -= 1
            if urgency is not Urgency.SHUFFLE:
                self._waits.append((self._now(), self._now() - asked_at))
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._free += 1
                self._changed.notify_all()
