"""Keep frames coming: a camera that stalls or goes away is opened again, however often."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Literal

from tranque.arrays import Picture
from tranque.firmware.cameras.camera import PATIENCE_SECONDS, Camera
from tranque.firmware.cameras.streams import STALLED
from tranque.scoring.messages import Message, Refusal

State = Literal["starting", "watching", "lost", "ended"]

_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 8.0

_log = logging.getLogger(__name__)


class Watchdog:
    def __init__(self, open_camera: Callable[[], Camera], stop: threading.Event) -> None:
        self._open, self._stop = open_camera, stop
        self._status: tuple[State, Message | None] = ("starting", None)
        self._heard_at = time.monotonic()

    @property
    def status(self) -> tuple[State, Message | None]:
        # A driver can hang past its own timeout. The page must not wait for it.
        silent = time.monotonic() - self._heard_at > PATIENCE_SECONDS
        return ("lost", STALLED) if silent and self._status[0] == "watching" else self._status

    def frames(self) -> Iterator[tuple[float, Picture]]:
        """Each with its monotonic time, until a recording ends or `stop` is set."""
        pause = _FIRST_PAUSE_SECONDS
        while not self._stop.is_set():
            try:
                with closing(self._open()) as camera:
                    while not self._stop.is_set() and (frame := camera.read()) is not None:
                        self._status, self._heard_at = ("watching", None), time.monotonic()
                        pause = _FIRST_PAUSE_SECONDS
                        yield self._heard_at, frame
                self._status = ("ended", None)
                return
            except Refusal as lost:
                self._note(lost.message)
            except Exception:  # drivers raise what they like, and the next try may go better
                _log.exception("The camera failed")
                self._note(STALLED)
            self._stop.wait(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _note(self, problem: Message) -> None:
        if self._status[1] != problem:
            _log.warning("%s", problem.en)
        self._status = ("lost", problem)
