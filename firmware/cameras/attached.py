"""The USB and built-in cameras of this machine. Listing them opens none, so no light goes on."""

import sys
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

import cv2

VIDEO_DEVICES = Path("/sys/class/video4linux")
# Each backend has its own numbers, so a camera is opened by the one that listed it.
BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_ANY)
_NO_SUCH_CAMERA = 99


@dataclass(frozen=True)
class Attached:
    name: str
    port: str  # tells two of one model apart
    number: int = field(compare=False)


def attached_cameras(devices: Path = VIDEO_DEVICES) -> list[Attached]:
    if BACKEND != cv2.CAP_ANY:
        listed = import_module("cv2_enumerate_cameras").enumerate_cameras(BACKEND)
        return [Attached(str(one.name), str(one.path), one.index) for one in listed]
    found = []
    for device in devices.glob("video[0-9]*"):
        try:
            # A Pi's codecs are video devices too, and each camera has a second one for metadata.
            on_usb = (device / "device" / "bInterfaceClass").exists()
            if on_usb and (device / "index").read_text().strip() == "0":
                name = (device / "name").read_text(errors="replace").strip()
                port = str((device / "device").resolve())
                found.append(Attached(name, port, int(device.name.removeprefix("video"))))
        except OSError:
            continue
    return sorted(found, key=lambda one: one.number)


class ChosenCamera:
    """Follows the camera that had a number, as plugging it in again may give it another."""

    def __init__(self) -> None:
        self._camera: Attached | None = None
        self._others: set[Attached] = set()

    def number(self, chosen: int, attached: list[Attached]) -> int | None:
        """None while it is unplugged: its number may be another camera's by now."""
        if known := self._camera:
            alike = [one for one in attached if one.name == known.name and one not in self._others]
            if not (camera := min(alike, key=lambda one: one != known, default=None)):
                return None
        elif not (camera := next((one for one in attached if one.number == chosen), None)):
            return chosen  # not every kind of video device is listed
        self._camera, self._others = camera, set(attached) - {camera}
        return camera.number


def ask_for_camera_permission() -> None:
    """Has macOS show its question, if it never did. It can only do so on the main thread."""
    if BACKEND == cv2.CAP_AVFOUNDATION:
        # OpenCV asks before it looks the number up, so no camera is switched on.
        cv2.VideoCapture(_NO_SUCH_CAMERA, BACKEND).release()
