"""Turn a phone's frames into pictures. It has no threads or locks, so any process may run it."""

from dataclasses import replace

from tranque.firmware.cameras.camera import pixels_of
from tranque.firmware.cameras.phone_cut import UNCUT, put_back
from tranque.firmware.cameras.phone_inbox import Frame, Report
from tranque.firmware.cameras.phone_turns import TurnFinder, turned, turned_box
from tranque.firmware.watchdog import Shot


class FrameDecoder:
    """Give it every frame of `FrameInbox.take` in order, and the inbox its `report` afterwards.

    `turns` are the inbox's, for one that takes over in the middle of a stream.
    """

    def __init__(self, turns: int = 0) -> None:
        self._turns, self._cut = turns, UNCUT
        self._finder = TurnFinder()
        self._last: Shot | None = None

    @property
    def report(self) -> Report:
        return Report(self._turns, self._cut, needs_whole=self._last is None)

    def shot(self, frame: Frame) -> Shot | None:
        """None until there has been a whole picture."""
        if shot := self._decoded(frame) or self._last:
            self._last = replace(shot, time=frame.time, can_wait=frame.early)
        return self._last

    def _decoded(self, frame: Frame) -> Shot | None:
        whole, small = pixels_of(frame.whole), pixels_of(frame.small)
        if (either := whole if small is None else small) is None:
            return None
        before = self._turns if frame.turns is None else frame.turns
        if self._cut not in (turned_box(frame.cut, turns) for turns in range(4)):
            self._finder = TurnFinder()  # another cut cannot be compared with earlier pictures
        turns = self._turns = self._finder.turns(either, before)
        cut = turned_box(frame.cut, turns)
        small = None if small is None else put_back(turned(small, turns), cut)
        if whole is not None:
            self._cut = cut
            return Shot(frame.time, put_back(turned(whole, turns), cut), small, cut=cut)
        if not self._last or self._last.cut != cut:
            return None
        return Shot(frame.time, self._last.picture, small, stale=True, cut=cut)
