"""Follow a live camera. One thread takes every frame; another reads the settled ones as it can."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol, TypeVar, runtime_checkable

from tranque.arrays import Array
from tranque.firmware.cameras.camera import Camera
from tranque.firmware.glimpses import Glimpse, Glimpses
from tranque.firmware.reading_turns import ReadingTurns, Urgency
from tranque.firmware.shot_gate import ShotGate
from tranque.firmware.watchdog import Shot, State, Watchdog
from tranque.scoring.game.names import Names
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.messages import Message, Point
from tranque.vision.live.events import Event
from tranque.vision.live.frames.backlog import Backlog
from tranque.vision.live.frames.view import TableArea, View
from tranque.vision.live.hand_file import HandFile
from tranque.vision.live.lifecycle import Phase
from tranque.vision.live.pipeline import Pipeline
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.live.tracker import GameTracker
from tranque.vision.reading import Reading
from tranque.vision.table_reader import TableReader

Area = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture

T = TypeVar("T")

WHOLE_PICTURE: Area = (0, 0, 1, 1)
STOP_SECONDS = 15
_IDLE_SECONDS = 0.2  # a frame's time
_VIEWS_AHEAD = 2

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Aim:
    """`south` is a point in front of that chair, in shares of the whole picture."""

    rules: Rules
    bottom: Seat = "south"
    area: Area = WHOLE_PICTURE
    south: Point | None = None
    names: Names = field(default_factory=dict)

    @property
    def south_in_the_area(self) -> Point | None:
        if self.south is None:
            return None
        (x, y), (left, top, right, bottom) = self.south, self.area
        return (x - left) / (right - left), (y - top) / (bottom - top)

    def set_up(self, tracker: GameTracker) -> None:
        tracker.rules, tracker.names = self.rules, self.names
        tracker.bottom, tracker.south = self.bottom, self.south_in_the_area


@runtime_checkable
class Focusing(Protocol):
    def tiles_seen(self) -> None: ...


def _urgency(tracker: GameTracker, view: View) -> Urgency:
    if tracker.phase is Phase.SHOWING:
        return Urgency.REVEAL
    if tracker.phase is Phase.SHUFFLING or view.upheaval:
        return Urgency.SHUFFLE
    return Urgency.MOVE


class CameraWorker:
    """`aim` and `between_looks` may be replaced at any time.

    `tell` gets each event and `keep` each finished hand, on the reading thread. `look` gets a
    glimpse every `between_looks`, on the camera's. `start_over` is called when a new tracker
    replaces one that failed. `since` is where the camera's clock starts, if it is not this one's.
    If `frames_can_wait`, no view is skipped, and so few are held in memory.
    """

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        table_reader: TableReader,
        aim: Aim,
        tell: Callable[[Event], None],
        turns: ReadingTurns | None = None,
        look: Callable[[Glimpse], None] = lambda _: None,
        keep: Callable[[HandFile], None] = lambda _: None,
        start_over: Callable[[], None] = lambda: None,
        between_looks: float | None = None,
        new_tracker: Callable[[Aim], GameTracker] = lambda aim: GameTracker(aim.rules),
        since: float | None = None,
        frames_can_wait: bool = False,
    ) -> None:
        self._frames_can_wait = frames_can_wait
        self.between_looks, self.glimpses, self._new_tracker = (
            between_looks,
            Glimpses(),
            new_tracker,
        )
        self._look, self._keep, self._start_over = look, keep, start_over
        self._turns = turns or ReadingTurns()
        self.aim, self._table_reader, self._tell = aim, table_reader, tell
        self.shot: Shot | None = None  # the camera's latest
        self.seen: tuple[Array, Reading] | None = None  # the latest view of the table's area
        self.played: tuple[Array, tuple[Array, ...]] | None = None  # `seen`, and the chain's tiles
        self.table: TableEstimate | None = None  # in the pixels of that view
        self.last_hand: HandFile | None = None
        self._stop, self._backlog, self._unhurried = threading.Event(), Backlog(), False
        self.followed_to = self._now = time.monotonic() if since is None else since
        self._busy_since = {"gate": math.inf, "reader": math.inf}
        self._area: TableArea | None = None
        self.watchdog = Watchdog(open_camera, self._stop)
        self._threads = [
            threading.Thread(target=job, name=job.__name__, daemon=True)
            for job in (self._capture, self._read)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def status(self) -> tuple[State, Message | None]:
        return self.watchdog.status

    @property
    def frame(self) -> Array | None:
        """The camera's latest picture, whole."""
        return shot.whole if (shot := self.shot) else None

    @property
    def overloaded(self) -> bool:
        return self._turns.overloaded

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    @property
    def stuck_for(self) -> float:
        """The seconds that it has spent on one frame or view, without the wait for its turn."""
        return max(time.monotonic() - min(self._busy_since.values()), 0)

    @property
    def delay(self) -> float:
        """The seconds of film that have been taken and not yet followed."""
        return max(self._now - self.followed_to, 0)

    def ask(self, question: "Callable[[CameraWorker], T | None]") -> T | None:
        """The way to its pictures that also works for a table that is followed elsewhere."""
        return question(self)

    def stop(self, wait: bool = True) -> None:
        """Waits for the camera to close: a Pi's must not be opened twice."""
        self._stop.set()
        for thread in self._threads if wait else ():
            thread.join(STOP_SECONDS)

    @contextmanager
    def _busy(self, part: str) -> Iterator[None]:
        self._busy_since[part] = time.monotonic()
        try:
            yield
        finally:
            self._busy_since[part] = math.inf

    def _capture(self) -> None:
        gate = ShotGate()
        for shot in self.watchdog.shots():
            if glimpse := self.glimpses.see(shot, self.between_looks):
                self._look(glimpse)
            self.shot, self._unhurried = shot, shot.can_wait
            with self._busy("gate"):
                view = gate.see(shot, self.aim.area, self._area)
            if view:
                self._backlog.put(view)
                while self._holds_back(shot) and not self._stop.is_set():
                    self._backlog.wait_for_a_take(_IDLE_SECONDS)
            self._now = shot.time

    def _holds_back(self, shot: Shot) -> bool:
        """Whether capture should wait for the reader, rather than have views skipped.

        A phone's frames can wait as JPEGs while other tables are read, and each view that is
        skipped makes the rest slower to follow.
        """
        if shot.small is not None and self._turns.waiting:
            return len(self._backlog) >= _VIEWS_AHEAD
        if shot.can_wait:
            return len(self._backlog) > 0
        return self._frames_can_wait and len(self._backlog) >= _VIEWS_AHEAD

    def _read(self) -> None:
        while not self._stop.is_set():
            try:
                self._follow()
            except Exception:  # one bad view must not end the evening's scoring
                _log.exception("Following the table failed, and starts over")
                self._start_over()

    def _follow(self) -> None:
        with self._turns.turn(Urgency.MOVE), self._busy("reader"):
            tracker = self._new_tracker(self.aim)
        pipeline, followed_to = Pipeline(self._table_reader, tracker), -math.inf
        while not self._stop.is_set():
            quiet_until, ended = self._now, self.watchdog.status[0] == "ended"
            view, aim = self._backlog.take(_IDLE_SECONDS), self.aim
            aim.set_up(tracker)
            tracker.tells_progress = not self._turns.overloaded  # under load, only scores are told
            if view:
                with self._turns.turn(_urgency(tracker, view)), self._busy("reader"):
                    # A backlog has no idle moments, so the rests between its views are told here.
                    rests = [at for at, _ in view.recent[:-1] if at > followed_to]
                    events = [one for at in rests if self._unhurried for one in pipeline.wait(at)]
                    events += pipeline.see(view)
                self._pass_on(events)
                self._help_to_focus(pipeline.seen and pipeline.seen[1])
            else:
                with self._busy("reader"):
                    events = list((tracker.finish if ended else pipeline.wait)(quiet_until))
                self._pass_on(events)
            self.followed_to = followed_to = view.time if view else quiet_until
            self._area, self.table = tracker.area, tracker.table
            if view or events:
                self.played = pipeline.seen and (pipeline.seen[0].picture, tracker.played)
            self.seen = pipeline.seen and (pipeline.seen[0].picture, pipeline.seen[1])
            if tracker.last_hand and tracker.last_hand is not self.last_hand:
                self.last_hand = tracker.last_hand
                self._keep(self.last_hand)

    def _help_to_focus(self, reading: Reading | None) -> None:
        if reading and reading.tiles and isinstance(camera := self.watchdog.camera, Focusing):
            camera.tiles_seen()

    def _pass_on(self, events: Iterable[Event]) -> None:
        for event in events:
            self._tell(self._backlog.checked(event))
