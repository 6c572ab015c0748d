"""Send the frames of a camera of this machine as a phone would, so that any worker can follow."""

import threading
import time
from collections.abc import Callable
from math import inf

from tranque.firmware.camera_worker import STOP_SECONDS, Focusing
from tranque.firmware.cameras.camera import Camera, jpeg_of
from tranque.firmware.cameras.phone_inbox import Frame, FrameInbox
from tranque.firmware.watchdog import State, Watchdog
from tranque.scoring.messages import Message

_BLIND_SECONDS = 3  # after a dropped frame, for which the camera counts as lost

TOO_SLOW = Message(
    "frames_dropped",
    "The computer cannot keep up with this camera, and is missing part of the game.",
    "La computadora no da abasto con esta cámara y se está perdiendo parte del juego.",
)


class CameraSender:
    """A camera cannot be held back, so frames with no room are dropped. That is an outage."""

    def __init__(self, open_camera: Callable[[], Camera], inbox: FrameInbox) -> None:
        self._inbox, self._stop = inbox, threading.Event()
        self._watchdog, self._dropped_at = Watchdog(open_camera, self._stop), -inf
        self._thread = threading.Thread(target=self._send, name="capture", daemon=True)
        self._thread.start()

    @property
    def status(self) -> tuple[State, Message | None]:
        if time.monotonic() - self._dropped_at < _BLIND_SECONDS:
            return "lost", TOO_SLOW
        return self._watchdog.status

    def tiles_seen(self) -> None:
        if isinstance(camera := self._watchdog.camera, Focusing):
            camera.tiles_seen()

    def close(self) -> None:
        self._stop.set()
        self._thread.join(STOP_SECONDS)
        self._inbox.clear()

    def _send(self) -> None:
        for shot in self._watchdog.shots():
            if self._inbox.has_space:
                self._inbox.put(Frame(shot.time, jpeg_of(shot.picture)), "attached")
            else:
                self._dropped_at = time.monotonic()
