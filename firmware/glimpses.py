"""Take a camera's landmarks now and then, by which its view is recognised elsewhere."""

import math
import weakref
from dataclasses import dataclass

from tranque.arrays import Picture
from tranque.firmware.watchdog import Shot
from tranque.vision.live.frames.viewpoint import Landmarks, landmarks_of


@dataclass(frozen=True)
class Glimpse:
    time: float
    landmarks: Landmarks


class Glimpses:
    """A picture with nothing to go by gives none."""

    def __init__(self) -> None:
        self._shot: Shot | None = None
        self._found: tuple[weakref.ref[Picture], Landmarks | None] | None = None
        self._looked_at = -math.inf

    def see(self, shot: Shot, between_looks: float | None) -> Glimpse | None:
        """One if so many seconds have passed, or the cut has changed. With None, never."""
        recut, self._shot = self._shot and self._shot.cut != shot.cut, shot
        if between_looks is None:
            return None
        if not recut and (shot.stale or abs(shot.time - self._looked_at) < between_looks):
            return None
        self._looked_at = shot.time
        return self.latest()

    def latest(self) -> Glimpse | None:
        if not (shot := self._shot):
            return None
        # A phone's picture is given again for as long as its table is still.
        if not ((found := self._found) and found[0]() is shot.picture):
            found = self._found = (weakref.ref(shot.picture), landmarks_of(shot.whole, shot.cut))
        return Glimpse(shot.time, found[1]) if found[1] else None
