"""The server's side of a table that a worker follows. It holds all that the next one would need."""

import itertools
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any, Protocol, TypeVar

from tranque.arrays import Correction
from tranque.firmware.camera_worker import Aim, CameraWorker, Focusing
from tranque.firmware.cameras.phone_inbox import STEP, Frame, FrameInbox
from tranque.firmware.glimpses import Glimpse
from tranque.firmware.watchdog import State
from tranque.firmware.workers.messages import (
    Checkpoint,
    Kept,
    News,
    Order,
    Question,
    Report,
    Setup,
    Start,
    StartedOver,
)
from tranque.firmware.workers.resuming import Told
from tranque.scoring.messages import Message
from tranque.vision.config.tracking import TRACKING
from tranque.vision.live.events import Event
from tranque.vision.live.hand_file import MOST_OBSERVATIONS, HandFile

T = TypeVar("T")

ANSWER_SECONDS = 3.0  # the longest that a request waits for a worker
_FRAMES_AHEAD = 15  # at a worker. More wait in the inbox, which holds their sender back
_UNFOLLOWED_SECONDS = 10  # without a worker, after which the camera counts as lost
_MOST_FAILURES = 3  # of its workers in a row, after which its own frames may be the cause
_SOUND_SECONDS = 30  # of film that a worker follows, after which earlier failures are forgotten

NO_WORKER = Message(
    "no_worker",
    "No computer is following this camera. Ask the organiser to join a laptop.",
    "Ninguna computadora sigue esta cámara. Pide a la organización que conecte una.",
)

_keys = itertools.count()
_log = logging.getLogger(__name__)


class Sender(Protocol):
    """What fills the inbox: a phone, or a camera of this machine."""

    @property
    def status(self) -> tuple[State, Message | None]: ...

    def close(self) -> None: ...


class Host(Protocol):
    def wake(self) -> None: ...


@dataclass(frozen=True)
class Listener:
    """As for `CameraWorker`. `interrupt` is called when a worker is lost."""

    tell: Callable[[Event], None]
    look: Callable[[Glimpse], None]
    keep: Callable[[HandFile], None]
    start_over: Callable[[], None]
    interrupt: Callable[[], None]


class RemoteFollower:
    """It is used as a `CameraWorker` is. The thread of its `worker` calls `order` and `take`."""

    def __init__(
        self,
        sender: Sender,
        inbox: FrameInbox,
        aim: Aim,
        lesson: Callable[[], Correction | None],
        listener: Listener,
        between_looks: float | None,
    ) -> None:
        self.aim, self.overloaded, self.stopped = aim, False, False
        self.between_looks = between_looks
        self.worker: Host | None = None
        self._sender, self._inbox, self._lesson, self._listener = sender, inbox, lesson, listener
        self._lock = threading.Lock()
        self._key: int | None = None  # None until its worker has had the start
        self._setup: Setup | None = None
        self._frames: deque[Frame] = deque()  # since the checkpoint
        self._checkpoint: Checkpoint | None = None
        self._observations: deque[Kept] = deque(maxlen=MOST_OBSERVATIONS)
        self._told, self._has_picture, self._ahead = Told(), False, 0
        self._followed_to = self._given = self._failed_at = -inf
        self._failures, self._alone_since = 0, inf
        self._unasked: deque[tuple[Question, Future[Any]]] = deque()
        self._asked: list[Future[Any]] = []

    @property
    def status(self) -> tuple[State, Message | None]:
        if time.monotonic() - self._alone_since > _UNFOLLOWED_SECONDS:
            return "lost", NO_WORKER
        state, problem = self._sender.status
        if state in ("starting", "watching"):
            return "watching" if self._has_picture else "starting", None
        return state, problem

    @property
    def delay(self) -> float:
        return max(self._given - self._followed_to, 0) if self._given > -inf else 0

    @property
    def has_frames(self) -> bool:
        """Until then it needs no worker."""
        return self._inbox.heard_at > -inf

    @property
    def between_hands(self) -> bool:
        return len(self._told.chain) < TRACKING.phases.surely_a_hand

    def ask(self, question: Callable[[CameraWorker], T | None]) -> T | None:
        """None if no worker answers in time. The question must be one that pickle can name."""
        if not (worker := self.worker):
            return None
        answer: Future[T | None] = Future()
        self._unasked.append((question, answer))
        worker.wake()
        with suppress(TimeoutError):
            return answer.result(ANSWER_SECONDS)
        answer.cancel()
        return None

    def stop(self) -> None:
        """The listener hears nothing afterwards."""
        with self._lock:
            self.stopped, self.worker = True, None
        self._sender.close()

    def move_to(self, worker: Host | None, after_a_failure: bool = False) -> None:
        with self._lock:
            if self.stopped:
                return
            if after_a_failure and self._key is not None:
                self._note_a_failure()
            self.worker, self._key, self._setup, self._ahead = worker, None, None, 0
            self._alone_since = inf if worker else min(self._alone_since, time.monotonic())
            self.overloaded = False
        if worker:
            worker.wake()

    def order(self, worker: Host) -> tuple[int, Order] | None:
        """With the key that its report is to come under. None if it has just moved."""
        with self._lock:
            if self.worker is not worker:
                return None
            ended, room = self._sender.status[0] == "ended", max(_FRAMES_AHEAD - self._ahead, 0)
            frames = list(itertools.islice(iter(lambda: self._inbox.take(0), None), room))
            self._frames += frames
            if frames and self._given == -inf:
                self._followed_to = frames[0].time - STEP
            self._given = frames[-1].time if frames else self._given
            if self._given == -inf:
                return None
            start, ended = None, ended and len(frames) < room
            if self._key is None:
                self._key, start, frames = next(_keys), self._start(), list(self._frames)
            asked = [self._unasked.popleft() for _ in range(len(self._unasked))]
            asked = [one for one in asked if one[1].set_running_or_notify_cancel()]
            questions, self._asked = [one[0] for one in asked], [one[1] for one in asked]
            setup = self._new_setup()
            return self._key, Order(frames, start, setup, self.between_looks, ended, questions)

    def take(self, key: int, report: Report) -> None:
        with self._lock:
            if self.stopped or key != self._key:
                return
            self._followed_to = max(self._followed_to, report.followed_to)
            self._ahead, self.overloaded = report.waiting, report.overloaded
            if report.decoding:
                self._inbox.note(report.decoding)
            self._has_picture |= report.has_picture
            for future, answer in zip(self._asked, report.answers, strict=True):
                future.set_result(answer)
            for news in report.news:
                try:
                    self._hear(news)
                except Exception:  # the fault is the server's, and no reason to end the worker
                    _log.exception("What a table's camera saw could not be used")
            while self._observations and self._observations[0].time < report.open_since:
                self._observations.popleft()
            if report.sees_tiles and isinstance(self._sender, Focusing):
                self._sender.tiles_seen()

    def _start(self) -> Start:
        kept = list(self._observations)
        return Start(self._followed_to, self._inbox.turns, self._checkpoint, kept, self._told)

    def _new_setup(self) -> Setup | None:
        before, now = self._setup, Setup(self.aim, self._lesson())
        self._setup = now
        return None if before and before.aim == now.aim and before.lesson is now.lesson else now

    def _hear(self, news: News) -> None:
        match news:
            case Kept():
                self._observations.append(news)
                self._followed_to = max(self._followed_to, news.time)
            case Checkpoint():
                self._checkpoint = news
                while self._frames and self._frames[0].time <= news.time:
                    self._frames.popleft()
            case StartedOver():
                self._start_over()
            case Glimpse():
                self._listener.look(news)
            case HandFile():
                self._listener.keep(news)
            case _:
                self._told = self._told.after(news)
                self._listener.tell(news)

    def _note_a_failure(self) -> None:
        went_on = self._followed_to - self._failed_at > _SOUND_SECONDS
        self._failures, self._failed_at = 1 if went_on else self._failures + 1, self._followed_to
        self._listener.interrupt()
        if self._failures >= _MOST_FAILURES:
            self._frames.clear()
            self._failures, self._checkpoint, self._followed_to = 0, None, self._given
            self._start_over()

    def _start_over(self) -> None:
        self._observations.clear()
        self._told = Told()
        self._listener.start_over()
