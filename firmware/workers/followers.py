"""A worker's side: the followers of its tables. They know nothing of the store or the web."""

import logging
import queue
import time
from collections import deque
from dataclasses import replace
from math import inf

import cv2

from tranque.arrays import Picture
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.phone_decoder import FrameDecoder
from tranque.firmware.cameras.phone_inbox import STEP, Frame
from tranque.firmware.cameras.phone_inbox import Report as Decoding
from tranque.firmware.reading_turns import ReadingTurns
from tranque.firmware.watchdog import Shot, State
from tranque.firmware.workers.messages import (
    Checkpoint,
    Kept,
    News,
    Order,
    Question,
    Report,
    Start,
    StartedOver,
    pack,
    unpack,
)
from tranque.firmware.workers.resuming import ResumingTracker
from tranque.scoring.messages import Message
from tranque.vision.live.events import Event
from tranque.vision.live.tiles.observations import Observation
from tranque.vision.table_reader import TableReader

# Between checkpoints, and so about the most that the server holds of a table's frames.
_MOST_BYTES, _MOST_FRAMES = 2_000_000, 600
_BEHIND = 8  # frames that wait, from which they are a backlog, with no idle moments

_log = logging.getLogger(__name__)


class Followers:
    """One process has one, and uses one core. A table that an exchange leaves out is dropped."""

    def __init__(self) -> None:
        cv2.setNumThreads(1)
        self._networks, self._turns = TableReader(threads=1), ReadingTurns(at_once=1)
        self._tables: dict[int, Follower] = {}

    def exchange(self, packed: bytes) -> bytes:
        """Takes orders and gives reports, each by its table's key. It never waits for a view."""
        orders: dict[int, Order] = unpack(packed)
        for key in self._tables.keys() - orders.keys():
            self._tables.pop(key).stop()
        for key, order in orders.items():
            if order.start:
                self._tables[key] = Follower(order, self._networks, self._turns)
        return pack({key: self._tables[key].exchange(order) for key, order in orders.items()})


class Follower:
    def __init__(self, first: Order, networks: TableReader, turns: ReadingTurns) -> None:
        assert first.start
        assert first.setup
        self._start: Start | None = first.start
        self._networks = networks
        self._table_reader = networks.taught(first.setup.lesson)
        self._camera = _SentCamera(first.start)
        self._news: deque[News] = deque()
        self._tracker: ResumingTracker | None = None
        self._worker = CameraWorker(
            *(lambda: self._camera, self._table_reader, first.setup.aim, self._tell, turns),
            look=self._news.append,
            keep=self._news.append,
            start_over=lambda: self._news.append(StartedOver()),
            between_looks=first.between_looks,
            new_tracker=self._new_tracker,
            since=first.start.time,
            frames_can_wait=True,
        )

    def exchange(self, order: Order) -> Report:
        worker, camera, tracker = self._worker, self._camera, self._tracker
        if order.setup:
            worker.aim = order.setup.aim
            self._table_reader.reader = self._networks.taught(order.setup.lesson).reader
        worker.between_looks = order.between_looks
        camera.put(order.frames, order.ended)
        # Taken before the news, so that they never run ahead of it.
        followed_to, open_since = worker.followed_to, tracker.open_since if tracker else -inf
        while camera.checkpoints and camera.checkpoints[0].time <= followed_to:
            self._news.append(camera.checkpoints.popleft())
        return Report(
            news=[self._news.popleft() for _ in range(len(self._news))],
            answers=list(map(self._answer, order.questions)),
            followed_to=followed_to,
            open_since=open_since,
            waiting=camera.waiting,
            decoding=camera.decoding,
            has_picture=worker.shot is not None,
            sees_tiles=bool((seen := worker.seen) and seen[1].tiles),
            overloaded=worker.overloaded,
            stuck_for=max(worker.stuck_for, camera.stuck_for),
        )

    def stop(self) -> None:
        self._worker.stop(wait=False)

    def _answer(self, question: Question) -> object:
        try:
            return question(self._worker)
        except Exception:  # it must not cost every table here its worker
            _log.exception("A question about a table's picture failed")
            return None

    def _new_tracker(self, aim: Aim) -> ResumingTracker:
        tracker, start, self._start = ResumingTracker(aim.rules, self._keep), self._start, None
        if start:
            aim.set_up(tracker)
            observations = [unpack(one.packed) for one in start.observations]
            tracker.resume(observations, start.time, start.told)
        self._tracker = tracker
        self._news.extend(tracker.news(()))
        return tracker

    def _keep(self, seen: Observation) -> None:
        self._news.append(Kept(seen.time, pack(seen)))

    def _tell(self, event: Event) -> None:
        assert self._tracker
        self._news.extend(self._tracker.news([event]))


class _SentCamera:
    """The frames of the orders. Those up to the start's time only bring its picture up to date."""

    def __init__(self, start: Start) -> None:
        self.checkpoints: deque[Checkpoint] = deque()
        self.decoding: Decoding | None = None
        self._decoder: FrameDecoder = (
            unpack(start.checkpoint.packed) if start.checkpoint else FrameDecoder(start.turns)
        )
        self._frames: queue.SimpleQueue[Frame] = queue.SimpleQueue()
        self._begins_at, self._first = start.time, True
        self._next: Frame | None = None
        self._ended = self._wants_whole = False
        self._bytes = self._count = 0
        self._taken_at = inf

    @property
    def waiting(self) -> int:
        return self._frames.qsize()

    @property
    def stuck_for(self) -> float:
        return max(time.monotonic() - self._taken_at, 0)

    @property
    def status(self) -> tuple[State, Message | None]:
        return "ended" if self._ended and not self.waiting else "watching", None

    def put(self, frames: list[Frame], ended: bool) -> None:
        for frame in frames:
            self._frames.put(frame)
        self._ended = ended

    def shot(self) -> Shot | None:
        try:
            frame, self._next = self._next or self._frames.get(timeout=STEP), None
        except queue.Empty:
            return None
        if frame.time > self._begins_at and self._first:
            # The table as the last worker left it, so that what follows is seen to arrive.
            self._next, self._first = frame, False
            shot = self._decoded(Frame(self._begins_at))
            self._wants_whole = bool(shot)  # to mend what the checkpoint's JPEG has lost
            return shot and replace(shot, small=None, stale=False, parts=None, can_wait=True)
        self._wants_whole &= not frame.whole
        if not (shot := self._decoded(frame)) or frame.time <= self._begins_at:
            return None
        return replace(shot, can_wait=True) if self.waiting > _BEHIND else shot

    def _decoded(self, frame: Frame) -> Shot | None:
        self._taken_at = time.monotonic()
        try:
            shot = self._decoder.shot(frame)
        finally:
            self._taken_at = inf
        report = self._decoder.report
        self.decoding = replace(report, needs_whole=report.needs_whole or self._wants_whole)
        self._bytes, self._count = self._bytes + frame.weight, self._count + 1
        if self._bytes > _MOST_BYTES or self._count > _MOST_FRAMES:
            self.checkpoints.append(Checkpoint(frame.time, pack(self._decoder)))
            self._bytes = self._count = 0
        return shot

    def read(self) -> Picture | None:
        return shot.whole if (shot := self.shot()) else None

    def close(self) -> None:
        pass
