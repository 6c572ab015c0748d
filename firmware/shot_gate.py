"""Give a camera's shots to the motion gate, cropped to the table's area."""

from tranque.firmware.cameras.phone_cut import Box, trimmed, window
from tranque.firmware.watchdog import Shot
from tranque.vision.live.frames.gate import MotionGate
from tranque.vision.live.frames.view import TableArea, View


class ShotGate:
    def __init__(self) -> None:
        self._gate = MotionGate()

    def see(self, shot: Shot, area: Box, table: TableArea | None) -> View | None:
        """`area` is in shares of the whole picture, and `table` is the tracker's."""
        area, self._gate.table = trimmed(area, shot.cut), table
        rows, columns = window(shot.picture, area, shot.cut)
        if shot.small is None:
            return self._gate.see(shot.time, shot.picture[rows, columns])
        parts = shot.parts and tuple(
            (left - columns.start, top - rows.start, width, height)
            for left, top, width, height in shot.parts
        )
        small = shot.small[window(shot.small, area, shot.cut)]
        return self._gate.see(shot.time, shot.picture[rows, columns], small=small, parts=parts)
