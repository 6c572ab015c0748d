"""A job that a thread of its own does again and again."""

import logging
import threading
from collections.abc import Callable

_AFTER_A_FAILURE_SECONDS = 5

_log = logging.getLogger(__name__)


class Ticker:
    """It outlives a job that fails, as on a full disk, and logs the `failure`."""

    def __init__(self, job: Callable[[], object], seconds: float, failure: str) -> None:
        self._job, self._seconds, self._failure = job, seconds, failure
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name=job.__qualname__, daemon=True)

    @property
    def started(self) -> bool:
        return self._thread.ident is not None

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Waits for a job that is under way."""
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while not self._closed.wait(self._seconds):
            try:
                self._job()
            except Exception:
                _log.exception(self._failure)
                self._closed.wait(_AFTER_A_FAILURE_SECONDS)
