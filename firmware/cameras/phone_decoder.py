"""Turn a phone's frames into pictures. It has no threads or locks, so any process may run it."""

from dataclasses import replace

from tranque.arrays import Picture
from tranque.firmware.cameras.camera import pixels_of
from tranque.firmware.cameras.phone_cut import UNCUT
from tranque.firmware.cameras.phone_inbox import Frame, Report
from tranque.firmware.cameras.phone_turns import TurnFinder, turned, turned_box, turned_window
from tranque.firmware.watchdog import Shot
from tranque.vision.live.frames.sharp import Window


class FrameDecoder:
    """Give it every frame of `FrameInbox.take` in order, and the inbox its `report` afterwards.

    `turns` are the inbox's, for one that takes over in the middle of a stream.
    """

    def __init__(self, turns: int = 0) -> None:
        self._turns, self._cut = turns, UNCUT
        self._finder = TurnFinder()
        self._last: Shot | None = None
        self._sharp: Picture | None = None  # what was sent of the picture, if parts may follow
        self._sharp_turns = turns

    @property
    def report(self) -> Report:
        return Report(self._turns, self._cut, needs_whole=self._sharp is None)

    def shot(self, frame: Frame) -> Shot | None:
        """None until there has been a whole picture."""
        if shot := self._decoded(frame):
            self._last = replace(shot, can_wait=frame.early)
        elif last := self._last:
            self._last = replace(last, time=frame.time, can_wait=frame.early, parts=())
        return self._last

    def _decoded(self, frame: Frame) -> Shot | None:
        whole, small = pixels_of(frame.whole), pixels_of(frame.small)
        if (either := whole if small is None else small) is None:
            self._sharp = None if frame.weight else self._sharp
            return None
        before = self._turns if frame.turns is None else frame.turns
        if self._cut not in (turned_box(frame.cut, turns) for turns in range(4)):
            self._finder = TurnFinder()  # another cut cannot be compared with earlier pictures
        turns = self._turns = self._finder.turns(either, before)
        cut = turned_box(frame.cut, turns)
        small = None if small is None else turned(small, turns)
        if whole is not None:
            self._cut, self._sharp, self._sharp_turns = cut, turned(whole, turns), turns
            return Shot(frame.time, self._sharp, small, cut=cut)
        if frame.whole or turns != self._sharp_turns or cut != self._cut:
            self._sharp = None
        if not self._last or self._last.cut != cut:
            return None
        if not (parts := self._patch(frame)) or self._sharp is None:
            return Shot(frame.time, self._last.picture, small, stale=True, cut=cut, parts=())
        return Shot(frame.time, self._sharp, small, cut=cut, parts=parts)

    def _patch(self, frame: Frame) -> tuple[Window, ...]:
        """Lays the parts on a copy of the sharp picture, and gives their places in it."""
        if not (frame.parts and frame.size) or self._sharp is None:
            return ()
        if self._sharp.shape[1::-1] != (frame.size[::-1] if self._turns % 2 else frame.size):
            self._sharp = None
            return ()
        self._sharp, windows = self._sharp.copy(), []
        for part in frame.parts:
            if (pixels := pixels_of(part.jpeg)) is None:
                self._sharp = None
                return ()
            sent = (part.left, part.top, pixels.shape[1], pixels.shape[0])
            left, top, width, height = turned_window(sent, frame.size, self._turns)
            self._sharp[top : top + height, left : left + width] = turned(pixels, self._turns)
            windows.append((left, top, width, height))
        return tuple(windows)
