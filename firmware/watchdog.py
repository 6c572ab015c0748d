"""Keep frames coming: a camera that stalls or goes away is opened again, however often."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from tranque.arrays import Picture
from tranque.firmware.cameras.camera import PATIENCE_SECONDS, STALLED, Camera
from tranque.firmware.cameras.phone_cut import UNCUT, Box, put_back
from tranque.scoring.messages import Message, Refusal
from tranque.vision.live.frames.sharp import Window

State = Literal["starting", "watching", "lost", "ended"]

_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 8.0

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shot:
    """`time` is on `time.monotonic()`, and ahead of it when frames come faster than they were made.

    `small` is a reduced copy of this moment, to follow motion in. If the sender spared the whole
    frame, only the `parts` of `picture` are new, and the rest is earlier. It is `stale` if all of
    it is behind `small`. A shot `can_wait` for the reader if it is of a backlog or a recording,
    where every view matters more than haste.
    """

    time: float
    picture: Picture
    small: Picture | None = None
    stale: bool = False
    can_wait: bool = False
    cut: Box = UNCUT  # the part of the camera's picture that `picture` and `small` show
    parts: tuple[Window, ...] | None = None

    @property
    def whole(self) -> Picture:
        """Made anew each time, as a hall has no memory for one of each table."""
        return put_back(self.picture, self.cut)


@runtime_checkable
class RemoteCamera(Camera, Protocol):
    """Its frames are sent to it, with their own times. Opening it again would not bring more."""

    @property
    def status(self) -> tuple[State, Message | None]: ...

    def shot(self) -> Shot | None:
        """None if nothing comes within a moment."""


class Watchdog:
    def __init__(self, open_camera: Callable[[], Camera], stop: threading.Event) -> None:
        self._open, self._stop = open_camera, stop
        self.camera: Camera | None = None  # the open one
        self._remote: RemoteCamera | None = None
        self._status: tuple[State, Message | None] = ("starting", None)
        self._heard_at = time.monotonic()

    @property
    def status(self) -> tuple[State, Message | None]:
        if remote := self._remote:
            return remote.status
        # A driver can hang past its own timeout. The page must not wait for it.
        silent = time.monotonic() - self._heard_at > PATIENCE_SECONDS
        return ("lost", STALLED) if silent and self._status[0] == "watching" else self._status

    def shots(self) -> Iterator[Shot]:
        """Until a recording ends or `stop` is set."""
        pause = _FIRST_PAUSE_SECONDS
        while not self._stop.is_set():
            try:
                with closing(self._open()) as self.camera:
                    for shot in self._shots_of(self.camera):
                        self._status, self._heard_at = ("watching", None), time.monotonic()
                        pause = _FIRST_PAUSE_SECONDS
                        yield shot
                self._status = ("ended", None)
                return
            except Refusal as lost:
                self._note(lost.message)
            except Exception:  # drivers raise what they like, and the next try may go better
                _log.exception("The camera failed")
                self._note(STALLED)
            finally:
                self.camera = self._remote = None
            self._stop.wait(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _shots_of(self, camera: Camera) -> Iterator[Shot]:
        self._remote = camera if isinstance(camera, RemoteCamera) else None
        while not self._stop.is_set():
            if self._remote:
                if shot := self._remote.shot():
                    yield shot
            elif (frame := camera.read()) is None:
                return
            else:
                yield Shot(time.monotonic(), frame)

    def _note(self, problem: Message) -> None:
        if self._status[1] != problem:
            _log.warning("%s", problem.en)
        self._status = ("lost", problem)
