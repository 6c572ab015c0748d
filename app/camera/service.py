"""The table's camera: which one is on, how it is set up, and where its results go."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from tranque.app.camera.demo import Demo
from tranque.app.camera.results.auto_scorer import AutoScorer
from tranque.app.camera.settings import FILE_NAME, Settings
from tranque.app.camera.stored_view import StoredLook
from tranque.app.camera.view_watch import ViewWatch
from tranque.app.camera.views.state import scorer_view
from tranque.app.camera.views.waiting import waiting_view
from tranque.app.match.views.match import Json, match_view
from tranque.app.store.files.document import load
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.camera import Camera
from tranque.firmware.cameras.phone import FrameInbox, PhoneCamera
from tranque.firmware.cameras.phone_cut import trimmed
from tranque.firmware.cameras.sources import NO_SOURCE, Source, source_named
from tranque.firmware.reading_turns import ReadingTurns
from tranque.firmware.watchdog import Shot
from tranque.scoring.game.seats import Seat
from tranque.scoring.messages import Point, Refusal
from tranque.vision.config.viewpoint import WATCHING
from tranque.vision.live.events import Event
from tranque.vision.table_reader import TableReader

_TICK_SECONDS = 0.5
_LOW_BATTERY = 0.2

_log = logging.getLogger(__name__)


class CameraService:
    """`changed` is called, from any thread, whenever `view` would give something new.

    `source`, `worker` and `own_scorer` are the table's, also while its pages show the `demo`.
    """

    def __init__(
        self,
        store: Store,
        eyes: Callable[[], TableReader],
        source: str = "none",
        table: int = 1,
        turns: ReadingTurns | None = None,
    ) -> None:
        self._eyes, self._settings_path = eyes, store.folder_of(table) / FILE_NAME
        self._table = table
        self._turns, self.inbox = turns or ReadingTurns(), FrameInbox()
        self.settings = load(Settings, self._settings_path)
        self.settings.new |= not self._settings_path.exists()
        self._first_source = self.source_called(source)
        self.source = NO_SOURCE if self._first_source.kind == "demo" else self._first_source
        self.own_scorer = AutoScorer(store, store.uptime.now, table)
        self.worker: CameraWorker | None = None
        self.demo: Demo | None = None
        self.changed: Callable[[], object] = lambda: None
        stored = self.settings.view
        self._saved_looks = None if stored is None else tuple(one.look() for one in stored)
        self._watch = ViewWatch(self._saved_looks, self.settings.south)
        self._view_saved_at = time.monotonic()
        self._switching, self._closed = threading.RLock(), threading.Event()
        self._ticker = threading.Thread(target=self._keep_time, name="camera", daemon=True)
        self._announced: object = None

    @property
    def scorer(self) -> AutoScorer:
        """The one that the pages show."""
        demo = self.demo
        return demo.scorer if demo else self.own_scorer

    @property
    def shown_worker(self) -> CameraWorker | None:
        demo = self.demo
        return demo.worker if demo else self.worker

    @property
    def seats_to_confirm(self) -> bool:
        """The camera has another view than the one that its seats were given in."""
        return self._watch.new_view is not None

    def start(self) -> None:
        self.switch(self._first_source, remember=self._first_source.is_device)
        self._ticker.start()

    def close(self) -> None:
        self._closed.set()
        if self._ticker.is_alive():
            self._ticker.join()
        self.switch(NO_SOURCE, remember=False)

    def choose(self, name: str) -> None:
        """In the demo, `auto` only leaves it, unless no camera has been tried yet."""
        with self._switching:
            if name == "auto" and self.demo and self._first_source.kind != "demo":
                self._end_the_demo()
            else:
                self.switch(self.source_called(name), remember=name != "auto")

    def switch(self, source: Source, remember: bool) -> None:
        with self._switching:
            self._end_the_demo()
            if source.kind == "demo":
                self.demo = Demo(self._eyes(), self._turns, self._tell)
                return
            if self.worker:
                self.worker.stop()
            self.source, self._first_source, self.worker = source, source, None
            self._save_view(at_once=True)
            self._watch.start_over()
            self.own_scorer.start_over()
            if remember and self.settings.source != source.name:
                self.adjust({"source": source.name})
            if source.kind != "none":
                self.worker = CameraWorker(
                    *(lambda: self._open(source), self._eyes(), self._aim(), self._see),
                    *(self._turns, self._look, self.own_scorer.casebook.keep),
                )

    def _end_the_demo(self) -> None:
        demo, self.demo = self.demo, None
        if demo:
            demo.close()

    def _open(self, source: Source) -> Camera:
        if source.kind == "phone":
            return PhoneCamera(self.inbox)
        return source.open(self.settings.mains_hertz)

    def adjust(self, changes: dict[str, Any]) -> None:
        with self._switching:
            before, self.settings = self.settings, self.settings.model_copy(update=changes)
            self.settings.save(self._settings_path)
            if self.source.kind == "pi" and before.mains_hertz != self.settings.mains_hertz:
                self.switch(self.source, remember=False)

    def seat(self, south: Point | None, bottom: Seat | None = None) -> None:
        """Say who sits where, in either way. It replaces what was said before."""
        if south or bottom:
            worker = self.worker
            in_sight = bool(worker and worker.watchdog.status[0] == "watching")
            self._take_seats({"south": south, "bottom": bottom or self.settings.bottom}, in_sight)

    def confirm_seats(self) -> None:
        """The seats are right as they are, for the view that was asked about."""
        self._take_seats({}, as_it_is=True)

    def _take_seats(self, seats: dict[str, Any], as_it_is: bool) -> None:
        with self._switching, self.own_scorer.lock:
            self._tell_the_scorer()
            before, first = self._aim(), self.settings.new
            self._watch.accept(seats.get("south", self.settings.south), as_it_is)
            self.adjust(seats | {"seated": True, "new": False} | self._view_to_save())
            after = self._aim()
            if self.worker:
                self.worker.aim = after
            self.own_scorer.reseat(before, after, first)
            self._tell_the_scorer()
            self.own_scorer.tick()

    def take_note(self, remark: str) -> None:
        """Somebody has read a remark on how the table plays, so no phone shows it again."""
        with self._switching:
            scorer = self.own_scorer
            noted = scorer.remarks.noted(remark, scorer.current(), self.settings.noted)
            self.adjust({"noted": noted})

    def source_called(self, name: str) -> Source:
        """Left to itself, only the first table takes a Pi's camera."""
        return source_named(name, self.settings.source or (None if self._table == 1 else "none"))

    def view(self, match: Record | None = None) -> Json:
        """Safe for anyone to see. What waits is for this `match`, or for the one in play."""
        scorer, worker = self.scorer, self.shown_worker
        state, problem = worker.watchdog.status if worker else ("off", None)
        with scorer.lock:
            in_play = scorer.current()
            demo = in_play if scorer is not self.own_scorer else None
            return (
                scorer_view(scorer, in_play)
                | waiting_view(scorer, demo or match or in_play)
                | {
                    "source": "demo" if demo else self.source.kind,
                    "state": state,
                    "seated": self.settings.seated,
                    "seats_to_confirm": self.seats_to_confirm,
                    "remarks": scorer.remarks.view(in_play, self.settings.noted),
                    "problem": problem and problem.as_json(),
                    "low_battery": self._battery_is_low(),
                    "overloaded": bool(worker and self._turns.overloaded),
                    "demo": demo and match_view(demo),
                }
            )

    def _battery_is_low(self) -> bool:
        level, charging = self.inbox.battery or (1, True)
        return self.source.kind == "phone" and level <= _LOW_BATTERY and not charging

    def _aim(self) -> Aim:
        record = self.own_scorer.current()
        rules = record.match.rules if record else self.own_scorer.starter.last_rules()[1]
        names, settings = record.match.names if record else {}, self.settings
        area = trimmed(settings.area, self.inbox.cut)  # a phone may send only the table
        return Aim(rules, settings.bottom, area, settings.south, names)

    def _look(self, shot: Shot) -> None:
        if not self.settings.new:
            self._watch.see(shot, fixed=self.source.kind != "phone")

    def _see(self, event: Event) -> None:
        self._tell_the_scorer()
        self._tell(self.own_scorer, event)

    def _tell(self, scorer: AutoScorer, event: Event) -> None:
        try:
            scorer.see(event)
        except Refusal as refusal:  # the disk has failed, which the page reports
            _log.warning("%s", refusal)
        self.changed()

    def _tell_the_scorer(self) -> None:
        with (scorer := self.own_scorer).lock:
            new_view = self._watch.new_view
            scorer.confirm_each = self.settings.confirm_each
            scorer.seats_known = not (self.settings.new or new_view)
            scorer.look_from(new_view)

    def _save_view(self, at_once: bool) -> None:
        looks, saved = self._watch.looks, self._saved_looks
        due = at_once or time.monotonic() - self._view_saved_at > WATCHING.between_saves
        if looks is not saved and (due or len(looks or ()) != len(saved or ())):
            self.adjust(self._view_to_save())

    def _view_to_save(self) -> dict[str, Any]:
        looks = self._saved_looks = self._watch.looks
        self._view_saved_at = time.monotonic()
        return {"view": None if looks is None else tuple(map(StoredLook.of, looks))}

    def _keep_time(self) -> None:
        while not self._closed.wait(_TICK_SECONDS):
            try:
                self.tick()
            except Exception:  # the countdown must outlive a failed disk
                _log.exception("The camera's results could not be entered")
                self._closed.wait(5)

    def tick(self) -> None:
        with self._switching:
            scorer, worker = self.own_scorer, self.worker
            self._tell_the_scorer()
            self._save_view(at_once=False)
            scorer.tick()
            if self.demo:
                self.demo.scorer.tick()
            if worker:
                worker.aim = self._aim()
                if worker.watchdog.status[0] == "watching" and scorer.call_time():
                    self.changed()
            shown = self.shown_worker
            troubles = shown and (shown.watchdog.status, self._turns.overloaded)
            results = [_results_of(one) for one in (scorer, self.scorer)]
            state = (troubles, self._battery_is_low(), self.seats_to_confirm, results)
        if state != self._announced:
            self._announced = state
            self.changed()


def _results_of(scorer: AutoScorer) -> object:
    with scorer.lock:
        waiting = [(one.id, one.line_in, len(one.doubts)) for one in scorer.proposals]
        return waiting, scorer.deadline
