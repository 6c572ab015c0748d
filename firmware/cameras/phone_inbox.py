"""The frames that a phone has sent and the camera has not yet taken, on the server's clock."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import inf

from tranque.firmware.cameras.camera import FRAMES_A_SECOND, Pace
from tranque.firmware.cameras.phone_cut import UNCUT, Box
from tranque.scoring.messages import Conflict, Message

STEP = 1 / FRAMES_A_SECOND
GONE_SECONDS = 10.0  # the silence after which the phone counts as lost
MOST_WAITING_BYTES = 4_000_000
MOST_WAITING_FRAMES = 50

# How long a silent sender's last picture is repeated: the gate's memory, and any wait for a result.
_REPEATED_SECONDS = 8.0
_LONGEST_GAP_SECONDS = 30.0  # the longest gap kept between frames, as a sender's clock may leap
_OUT_OF_ORDER_SECONDS = 2.0  # how far a frame's time may go back before its clock counts as reset
_LATE_SECONDS = 0.3  # the wait for a late frame before the last is repeated: a network's jitter
_VERY_LATE_SECONDS = 2.5  # the same wait for the page or a recording, which need no quick repeat
_BURST = 4  # more frames in a row than this, at twice their pace, are a backlog and not jitter
# The share cut from each gap while times run ahead of ours. It is too small for the gate to notice.
_CATCHING_UP = 0.05

REPLACED = Message(
    "camera_replaced",
    "Another phone is now this table's camera.",
    "Ahora la cámara de esta mesa es otro teléfono.",
)


@dataclass(frozen=True)
class Part:
    """A JPEG to be laid over the last whole one, with its corner at this pixel."""

    left: int
    top: int
    jpeg: bytes


@dataclass(frozen=True)
class Frame:
    """JPEGs of one moment. With none, the picture is as it was.

    `parts` are of a picture of this `size`. With the sharp frame of the time `after`, which is
    whole or has parts itself, they show all that has changed.
    `turns` is what the sender was last told of `FrameInbox.turns`, which a restart forgets.
    A frame is `early` if it is of a backlog or a recording, which come faster than they were made.
    """

    time: float
    whole: bytes = b""
    small: bytes = b""
    turns: int | None = None
    early: bool = False
    cut: Box = UNCUT  # the part of the sender's picture that they show
    parts: tuple[Part, ...] = ()
    size: tuple[int, int] | None = None
    after: float | None = None

    @property
    def weight(self) -> int:
        return len(self.whole) + len(self.small) + sum(len(one.jpeg) for one in self.parts)


@dataclass(frozen=True)
class Report:
    """What was learnt from the frames so far, for the inbox to tell their sender."""

    turns: int = 0
    cut: Box = UNCUT
    needs_whole: bool = False


class FrameInbox:
    """Takes frames as they come, and gives five for each second of the sender's clock.

    Where the sender is silent the picture is taken to be as it was, since the gate must see it at
    rest. Frames that then turn out to be late follow at their own spacing, which puts the times
    ahead of the server's clock until that is slowly made up. Any thread may call it.
    """

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self.battery: tuple[float, bool] | None = None  # its level from 0 to 1, and if it charges
        self.turns = 0  # quarter turns anticlockwise that put the sender's picture as it first was
        self.cut = UNCUT  # the part of the picture in the latest frame, once turned back
        self.full: int | None = None  # the long side of the camera's picture, if it can be cut
        self.now = now
        self.heard_at = -inf
        self._arrived = threading.Condition()
        self._waiting: deque[Frame] = deque()
        self._sender: str | None = None
        self._replaced: deque[str | None] = deque(maxlen=16)
        self._pace, self._skipped = Pace(), Frame(0)
        self._has_whole = self._from_the_page = self._unread = self._rests_unread = False
        self._wanted = False  # a whole frame, by whatever decodes them
        self._sharp_at: float | None = None  # of the last sharp frame, if none was missed before it
        self._latest = self._sent = -inf  # on the sender's clock: of any frame, and of one kept
        self._queued = self._given = -inf  # on ours: of the last frame kept, and the last given out
        self._idle_since = -inf
        self._kept_at, self._hurried, self._early = -inf, 0, False

    @property
    def has_space(self) -> bool:
        with self._arrived:
            weight = sum(frame.weight for frame in self._waiting)
            return len(self._waiting) < MOST_WAITING_FRAMES and weight < MOST_WAITING_BYTES

    @property
    def delay(self) -> float:
        """The seconds of film that wait."""
        with self._arrived:
            return self._waiting[-1].time - self._waiting[0].time if self._waiting else 0

    @property
    def needs_whole(self) -> bool:
        """Whether to ask for a whole frame: there is none, or a change at rest never came."""
        with self._arrived:
            wanted = self._wanted and not any(one.whole for one in self._waiting)
            return self._sharp_at is None or self._rests_unread or wanted

    def put(self, frame: Frame, sender: str = "") -> None:
        """`frame.time` is on the clock of `sender`. One that is new takes over from the last."""
        with self._arrived:
            if sender != self._sender:
                self._hand_over(sender)
            elif frame.time < self._latest - _OUT_OF_ORDER_SECONDS:
                self._restart_clock()
            self.heard_at = self.now()
            if frame.time <= self._latest:
                return
            self._latest, self._from_the_page = frame.time, bool(frame.small or not frame.whole)
            self._has_whole |= bool(frame.whole)
            self._wanted &= not frame.whole
            if sharp := frame.whole or frame.parts:
                follows = frame.whole or (frame.after is not None and frame.after == self._sharp_at)
                self._sharp_at = frame.time if follows else None
            self._unread = not sharp and (self._unread or bool(frame.small))
            self._rests_unread = self._unread and not frame.small
            if not self._has_whole:
                return
            if frame.time - self._sent > 1.75 * STEP:
                self._keep_skipped()
            # The page chooses its own frames. A script may send more than are needed.
            if self._from_the_page or self._pace.is_due(frame.time):
                self._keep(frame)
            else:
                self._skipped = frame

    def take(self, patience: float) -> Frame | None:
        """The next frame, timed on the server's clock."""
        with self._arrived:
            if not self._waiting and (wait := self._repeat_at() - self.now()) > 0:
                self._arrived.wait(min(wait, patience))
            if not self._waiting:
                if self.now() < self._repeat_at():
                    return None
                self._keep_skipped()
            if not self._waiting:
                frame = Frame(self._given + STEP)
            elif (first := self._waiting[0]).time - self._given < 1.5 * STEP:
                frame, self._idle_since = self._waiting.popleft(), self.now()
            else:
                repeat_at = max(self._given + STEP, first.time - 2 * _REPEATED_SECONDS)
                frame = Frame(repeat_at, early=first.early)
            self._given = frame.time
            return frame

    def note(self, report: Report) -> None:
        with self._arrived:
            self.turns, self.cut, self._wanted = report.turns, report.cut, report.needs_whole

    def clear(self) -> None:
        """Forget every picture, as the camera has been closed."""
        with self._arrived:
            self._waiting.clear()
            self._restart_clock()
            self._queued = self._given = self.heard_at = -inf
            self.battery, self.turns, self.cut, self.full = None, 0, UNCUT, None

    def _hand_over(self, sender: str) -> None:
        if sender in self._replaced and self.now() - self.heard_at < GONE_SECONDS:
            raise Conflict(REPLACED)
        self._replaced.append(self._sender)
        self._sender, self.battery = sender, None
        self._restart_clock()

    def _restart_clock(self) -> None:
        self._latest = self._sent = -inf
        self._sharp_at = None
        self._pace, self._skipped, self._has_whole = Pace(), Frame(0), False

    def _keep_skipped(self) -> None:
        """Keep the frame that pacing dropped before a silence: it shows the picture at rest."""
        if self._skipped.whole:
            self._keep(replace(self._skipped, time=self._sent + STEP))

    def _keep(self, frame: Frame) -> None:
        now, gap, first = self.now(), frame.time - self._sent, self._sent == -inf
        self._hurried = self._hurried + 1 if now - self._kept_at < gap / 2 else 0
        if not self._hurried and self._queued + gap > now + _LATE_SECONDS:
            gap *= 1 - _CATCHING_UP
        latest = max(now, self._queued + _LONGEST_GAP_SECONDS)
        placed = now if first else min(self._queued + gap, latest)
        if placed <= (last := max(self._given, self._queued)):
            placed = last + STEP
        if self._given == -inf:
            self._given = placed - STEP
        # An outage puts a live sender ahead by the repeats at most, so more means a recording.
        recording = not self._from_the_page and placed > now + _REPEATED_SECONDS + 1
        self._early = recording or self._hurried > _BURST
        self._sent, self._queued, self._kept_at, self._skipped = frame.time, placed, now, Frame(0)
        turns = frame.turns if first else None
        self._waiting.append(replace(frame, time=placed, turns=turns, early=self._early))
        self._arrived.notify()

    def _repeat_at(self) -> float:
        """When to give the last picture again, if nothing has come by then."""
        if (
            self._given == -inf
            or (silence := self._given + STEP - self._queued) > _REPEATED_SECONDS
        ):
            return inf
        # The page says when its picture rests, and a recording is in no hurry.
        late = _VERY_LATE_SECONDS if self._from_the_page or self._early else _LATE_SECONDS
        return self._idle_since + silence + late
