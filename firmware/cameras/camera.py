"""What every camera offers."""

import time
from typing import Protocol

import cv2
import numpy as np

from tranque.arrays import Picture
from tranque.scoring.messages import Message, Refusal

FRAMES_A_SECOND = 5
PATIENCE_SECONDS = 5.0  # without a frame, before a camera counts as lost
MOST_FRAME_PIXELS = 17_000_000

STALLED = Message(
    "camera_stalled", "The camera has stopped sending pictures.", "La cámara dejó de dar imagen."
)
TOO_LARGE = Message(
    "frame_too_large",
    "The video's frames are too large: the limit is {most} megapixels.",
    "Los cuadros del video son demasiado grandes: el límite es de {most} megapíxeles.",
)(most=MOST_FRAME_PIXELS // 10**6)


class CameraLost(Refusal):
    """The camera cannot be opened, or has stopped. Opening it again may help."""


class VideoCutOff(Refusal):
    """A file is shorter than it says. Raised after the last frame that there is."""


class Camera(Protocol):
    def read(self) -> Picture | None:
        """The newest RGB frame, as soon as one is due. None once a recording is over."""

    def close(self) -> None: ...


def check_size(width: int, height: int) -> None:
    if width * height > MOST_FRAME_PIXELS:
        raise CameraLost(TOO_LARGE)


def pixels_of(jpeg: bytes) -> Picture | None:
    """None for a damaged picture, which then counts as a frame that was lost on the way."""
    pixels = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    return None if pixels is None else cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, pixels)


def jpeg_of(picture: Picture) -> bytes:
    """Fine enough to be read as the picture itself is."""
    pixels = cv2.cvtColor(picture, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()


class Pace:
    """Picks about five frames a second out of however many come."""

    def __init__(self) -> None:
        self._due = -float("inf")

    def is_due(self, seconds: float) -> bool:
        step = 1 / FRAMES_A_SECOND
        if seconds < self._due - step / 4:
            return False
        self._due = max(self._due, seconds - step / 2) + step
        return True

    def wait(self) -> None:
        time.sleep(max(self._due - time.monotonic(), 0))
        self.is_due(time.monotonic())
