"""Give a camera's shots to the motion gate, cropped to the table's area."""

import numpy as np

from tranque.arrays import Picture
from tranque.firmware.cameras.phone_cut import Box, trimmed
from tranque.firmware.watchdog import Shot
from tranque.vision.live.frames.gate import MotionGate
from tranque.vision.live.frames.view import TableArea, View


class ShotGate:
    def __init__(self) -> None:
        self._gate = MotionGate()

    def see(self, shot: Shot, area: Box, table: TableArea | None) -> View | None:
        """`area` is in shares of the whole picture, and `table` is the tracker's."""
        area, self._gate.table = trimmed(area, shot.cut), table
        small = None if shot.small is None else _cropped(shot.small, area)
        frame = _cropped(shot.picture, area)
        return self._gate.see(shot.time, frame, small=small, stale=shot.stale)


def window(frame: Picture, area: Box) -> tuple[slice, slice]:
    (height, width), (left, top, right, bottom) = frame.shape[:2], area
    rows = slice(round(top * height), round(bottom * height))
    return rows, slice(round(left * width), round(right * width))


def _cropped(frame: Picture, area: Box) -> Picture:
    return np.ascontiguousarray(frame[window(frame, area)])
