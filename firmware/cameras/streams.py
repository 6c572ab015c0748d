"""USB cameras, and RTSP or HTTP ones, through OpenCV."""

import time
from pathlib import Path

import cv2

from tranque.arrays import Picture
from tranque.firmware.cameras.camera import PATIENCE_SECONDS, CameraLost, Pace
from tranque.firmware.cameras.recording import MOST_FRAME_PIXELS, TOO_LARGE, quiet_opencv
from tranque.scoring.messages import Message

VIDEO_DEVICES = Path("/sys/class/video4linux")

_NO_USB_CAMERA = Message(
    "no_usb_camera",
    "USB camera {index} is unplugged, or another program is using it.",
    "La cámara USB {index} está desconectada, o la usa otro programa.",
)
_NO_STREAM = Message(
    "no_stream",
    "The network camera does not answer. Check that it is on, and its address and password.",
    "La cámara de red no responde. Revisa que esté encendida, y su dirección y contraseña.",
)
STALLED = Message(
    "camera_stalled", "The camera has stopped sending pictures.", "La cámara dejó de dar imagen."
)


class StreamCamera:
    def __init__(self, capture: cv2.VideoCapture, absent: Message) -> None:
        if not capture.isOpened():
            raise CameraLost(absent)
        self._capture, self._pace = capture, Pace()

    def read(self) -> Picture:
        # Every frame is taken off the queue, or the picture would fall ever further behind.
        while self._capture.grab():
            if self._pace.is_due(time.monotonic()):
                frame = self._capture.retrieve()[1]
                if frame is None:
                    break
                if frame.size > 3 * MOST_FRAME_PIXELS:
                    raise CameraLost(TOO_LARGE)
                return cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, frame)
        raise CameraLost(STALLED)

    def close(self) -> None:
        self._capture.release()


def open_usb(index: int) -> StreamCamera:
    quiet_opencv()
    capture = cv2.VideoCapture(index)
    # Uncompressed 1080p does not fit through USB 2. A camera takes the nearest mode that it has.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1920)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 1080)
    capture.set(cv2.CAP_PROP_FPS, 10)
    return StreamCamera(capture, _NO_USB_CAMERA(index=index))


def open_network(address: str, patience: float = PATIENCE_SECONDS) -> StreamCamera:
    quiet_opencv()
    wait = round(patience * 1000)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 2 * wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
    return StreamCamera(cv2.VideoCapture(address, cv2.CAP_FFMPEG, limits), _NO_STREAM)


def usb_cameras(devices: Path = VIDEO_DEVICES) -> dict[int, str]:
    """Their names by index, on Linux. None is opened, so no light goes on."""
    found = {}
    for device in devices.glob("video[0-9]*"):
        try:
            # A Pi's codecs are video devices too, and each camera has a second one for metadata.
            on_usb = (device / "device" / "bInterfaceClass").exists()
            if on_usb and (device / "index").read_text().strip() == "0":
                name = (device / "name").read_text(errors="replace").strip()
                found[int(device.name.removeprefix("video"))] = name
        except OSError:
            continue
    return dict(sorted(found.items()))
