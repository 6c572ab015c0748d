"""Send the frames of a camera of this machine as a phone would, so that any worker can follow."""

import threading
from collections.abc import Callable

from tranque.firmware.camera_worker import STOP_SECONDS, Focusing
from tranque.firmware.cameras.camera import Camera, jpeg_of
from tranque.firmware.cameras.phone_inbox import Frame, FrameInbox
from tranque.firmware.watchdog import State, Watchdog
from tranque.scoring.messages import Message


class CameraSender:
    def __init__(self, open_camera: Callable[[], Camera], inbox: FrameInbox) -> None:
        self._inbox, self._stop = inbox, threading.Event()
        self._watchdog = Watchdog(open_camera, self._stop)
        self._thread = threading.Thread(target=self._send, name="capture", daemon=True)
        self._thread.start()

    @property
    def status(self) -> tuple[State, Message | None]:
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
