"""USB and built-in cameras, through OpenCV."""

import time
from pathlib import Path

import cv2

from tranque.arrays import Picture
from tranque.firmware.cameras import attached
from tranque.firmware.cameras.camera import STALLED, CameraLost, Pace, check_size
from tranque.scoring.messages import Message

_NO_USB_CAMERA = Message(
    "no_usb_camera",
    "Camera {index} is unplugged, or another program is using it.{privacy}",
    "La cámara {index} está desconectada, o la usa otro programa.{privacy}",
)
_PRIVACY = {
    cv2.CAP_AVFOUNDATION: Message(
        "mac_privacy",
        " Or allow Terminal to use it, in System Settings, Privacy & Security, Camera.",
        " O deja que Terminal la use, en Ajustes del Sistema, Privacidad y seguridad, Cámara.",
    ),
    cv2.CAP_DSHOW: Message(
        "windows_privacy",
        " Or allow desktop apps to use it, in Settings, Privacy, Camera.",
        " O deja que la usen las aplicaciones de escritorio, en Configuración, Privacidad, Cámara.",
    ),
}


class UsbCamera:
    """With `queued`, the driver keeps frames in line until they are taken."""

    def __init__(self, capture: cv2.VideoCapture, queued: bool = True) -> None:
        self._capture, self._queued, self._pace = capture, queued, Pace()

    def read(self) -> Picture:
        frame = self._capture.retrieve()[1] if self._grab() else None
        if frame is None:
            raise CameraLost(STALLED)
        check_size(frame.shape[1], frame.shape[0])
        return cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, frame)

    def _grab(self) -> bool:
        if not self._queued:
            self._pace.wait()
            return self._capture.grab()
        # Every frame is taken off the queue, or the picture would fall ever further behind.
        while self._capture.grab():
            if self._pace.is_due(time.monotonic()):
                return True
        return False

    def close(self) -> None:
        self._capture.release()


def usb_cameras(devices: Path = attached.VIDEO_DEVICES) -> dict[int, str]:
    """Their names by number, with the built-in ones."""
    return {one.number: one.name for one in attached.attached_cameras(devices)}


def open_usb(index: int, chosen: attached.ChosenCamera) -> UsbCamera:
    # OpenCV's warnings repeat what is reported anyway.
    (getattr(cv2, "setLogLevel", None) or cv2.utils.logging.setLogLevel)(0)
    number, backend = chosen.number(index, attached.attached_cameras()), attached.BACKEND
    if number is None or not (capture := cv2.VideoCapture(number, backend)).isOpened():
        raise CameraLost(_NO_USB_CAMERA(index=index, privacy=_PRIVACY.get(backend, "")))
    # Uncompressed 1080p does not fit through USB 2. A camera takes the nearest mode that it has.
    wanted = [
        (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
        (cv2.CAP_PROP_FRAME_WIDTH, 1920),
        (cv2.CAP_PROP_FRAME_HEIGHT, 1080),
        (cv2.CAP_PROP_FPS, 10),
    ]
    # DirectShow forgets the format at each other setting, and its grab() does not wait.
    direct_show = backend == cv2.CAP_DSHOW
    for setting, value in reversed(wanted) if direct_show else wanted:
        capture.set(setting, value)
    return UsbCamera(capture, queued=not direct_show)
