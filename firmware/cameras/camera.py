"""What every camera offers."""

import time
from typing import Protocol

from tranque.arrays import Picture
from tranque.scoring.messages import Refusal

FRAMES_A_SECOND = 5
PATIENCE_SECONDS = 5.0  # without a frame, before a camera counts as lost


class CameraLost(Refusal):
    """The camera cannot be opened, or has stopped. Opening it again may help."""


class Camera(Protocol):
    def read(self) -> Picture | None:
        """The newest RGB frame, as soon as one is due. None once a recording is over."""

    def close(self) -> None: ...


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
