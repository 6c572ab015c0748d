"""The scorer's lock. Snapshots wait for it, so slow work is done after it is released."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import ParamSpec

P = ParamSpec("P")


class DeferringLock:
    """It is re-entrant. Jobs given to `later` run in order, before the outermost block returns."""

    def __init__(self) -> None:
        self._lock, self._running_jobs = threading.RLock(), threading.Lock()
        self._jobs: deque[Callable[[], object]] = deque()
        self._depth, self._deferred = 0, False

    def later(self, job: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        self._jobs.append(partial(job, *args, **kwargs))
        self._deferred = True

    def __enter__(self) -> None:
        self._lock.acquire()
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if due := self._deferred and not self._depth:
            self._deferred = False
        self._lock.release()
        if due:
            with self._running_jobs:
                while self._jobs:
                    self._jobs.popleft()()
