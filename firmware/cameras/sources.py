"""What `--source` may name, and the camera for each."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tranque.firmware.cameras.attached import ChosenCamera
from tranque.firmware.cameras.camera import Camera
from tranque.firmware.cameras.demo import DemoCamera
from tranque.firmware.cameras.pi import PiCamera, has_pi_camera
from tranque.firmware.cameras.pinning import FirstSeen
from tranque.firmware.cameras.recording import FileCamera, video_frames
from tranque.firmware.cameras.streams import open_usb
from tranque.scoring.messages import Message, Refusal, quoted

_ADDRESS = re.compile(r"(rtsps?|https?)://[^\s/]\S*", re.IGNORECASE)
_UNKNOWN = Message(
    "unknown_source",
    "The source {source} is not auto, pi, phone, demo, none, a USB camera's number,"
    " an RTSP or HTTP address, or a video file that exists.",
    "La fuente {source} no es auto, pi, phone, demo, none, el número de una cámara USB,"
    " una dirección RTSP o HTTP, ni un video que exista.",
)


@dataclass(frozen=True)
class Source:
    kind: Literal["none", "pi", "usb", "network", "file", "demo", "phone"]
    name: str  # as `--source` takes it. An address may hold a password
    _usb: ChosenCamera = field(default_factory=ChosenCamera, init=False, compare=False, repr=False)

    @property
    def is_device(self) -> bool:
        return self.kind in ("pi", "usb", "network", "phone")

    def open(self, mains_hertz: int = 60, first_seen: FirstSeen | None = None) -> Camera:
        match self.kind:
            case "pi":
                return PiCamera(mains_hertz)
            case "usb":
                return open_usb(int(self.name), self._usb)
            case "network":
                from tranque.firmware.cameras.network import open_network  # loads PyAV

                return open_network(self.name, first_seen=first_seen)
            case "file":
                return FileCamera(Path(self.name))
            case "demo":
                return DemoCamera()
        raise ValueError("there is no camera to open")


NO_SOURCE = Source("none", "none")


def source_named(name: str, chosen_before: str | None = None) -> Source:
    """`auto` is the camera that was chosen before, else a Pi camera, else none."""
    match name.strip().lower():
        case "auto":
            return source_named(chosen_before or ("pi" if has_pi_camera() else "none"))
        case "none" | "pi" | "demo" | "phone" as word:
            return Source(word, word)
        case word if number := re.fullmatch("(?:/dev/video)?([0-9]{1,3})", word):
            return Source("usb", str(int(number[1])))
    if _ADDRESS.fullmatch(name.strip()):
        return Source("network", name.strip())
    if not Path(name).is_file():
        raise Refusal(_UNKNOWN(source=quoted(re.sub("//.*@", "//", name))))
    next(video_frames(Path(name)))  # refuses what is no video, before the server starts
    return Source("file", name)
