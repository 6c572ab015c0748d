"""The table's camera: which one is on, how it is set up, and where its results go."""

import logging
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tranque.app.camera.auto_scorer import AutoScorer
from tranque.app.camera.reseating import reseat
from tranque.app.camera.settings import FILE_NAME, Settings
from tranque.app.camera.views import scorer_view
from tranque.app.camera.waiting_view import waiting_view
from tranque.app.store.document import load
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.app.views.match import Json, match_view
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.camera import Camera
from tranque.firmware.cameras.phone import FrameInbox, PhoneCamera
from tranque.firmware.cameras.phone_cut import trimmed
from tranque.firmware.cameras.sources import NO_SOURCE, Source, source_named
from tranque.firmware.reading_turns import ReadingTurns
from tranque.scoring.messages import Point, Refusal
from tranque.scoring.rules import PRESETS
from tranque.scoring.seats import Seat
from tranque.vision.live.events import Event
from tranque.vision.live.hand_file import HandFile
from tranque.vision.table_reader import TableReader

_TICK_SECONDS = 0.5
_LOW_BATTERY = 0.2
_DEMO_RULES = PRESETS["parejas"].with_options({"target": 100})

_log = logging.getLogger(__name__)


class CameraService:
    """`changed` is called, from any thread, whenever `view` would give something new."""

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
        self.source = self.before_the_demo = self._named(source)
        self.scorer = self._table_scorer = AutoScorer(store, store.uptime.now, table)
        self.worker: CameraWorker | None = None
        self.changed: Callable[[], object] = lambda: None
        self._demo_folder: tempfile.TemporaryDirectory[str] | None = None
        self._switching, self._closed = threading.RLock(), threading.Event()
        self._ticker = threading.Thread(target=self._keep_time, name="camera", daemon=True)
        self._announced: object = None
        self._earlier_hand: HandFile | None = None

    @property
    def last_hand(self) -> HandFile | None:
        """It outlasts a change of camera, as a restart is the first thing that people try."""
        worker = self.worker
        return (worker and worker.last_hand) or self._earlier_hand

    def start(self) -> None:
        self.switch(self.source, remember=self.source.is_device)
        self._ticker.start()

    def close(self) -> None:
        self._closed.set()
        if self._ticker.is_alive():
            self._ticker.join()
        self.switch(NO_SOURCE, remember=False)

    def switch(self, source: Source, remember: bool) -> None:
        with self._switching:
            if self.worker:
                self.worker.stop()
                self._earlier_hand = self.last_hand
            if source.kind != "demo":
                self.before_the_demo = source
            self.source, self.worker = source, None
            self._choose_scorer()
            if remember and self.settings.source != source.name:
                self.adjust({"source": source.name})
            if source.kind != "none":
                self.worker = CameraWorker(
                    lambda: self._open(source), self._eyes(), self._aim(), self._see, self._turns
                )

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
        if not (south or bottom):
            return
        with self._switching, self._table_scorer.lock:
            before, seats = (
                self._table_aim(),
                {"south": south, "bottom": bottom or self.settings.bottom},
            )
            self.adjust(seats | {"seated": True, "new": False})
            reseat(self._table_scorer.proposals, before, self._table_aim())
            self._table_scorer.tick()

    def source_called(self, name: str) -> Source:
        """In the demo, `auto` goes back to the camera that was on before it."""
        if name == "auto" and self.source.kind == "demo" != self.before_the_demo.kind:
            return self.before_the_demo
        return self._named(name)

    def _named(self, name: str) -> Source:
        """Left to itself, only the first table takes a Pi's camera."""
        return source_named(name, self.settings.source or (None if self._table == 1 else "none"))

    def view(self, match: Record | None = None) -> Json:
        """Safe for anyone to see. What waits is for this `match`, or for the one in play."""
        scorer, worker = self.scorer, self.worker
        state, problem = worker.watchdog.status if worker else ("off", None)
        with scorer.lock:
            demo = scorer is not self._table_scorer and scorer.store.ledger.current()
            waiting = waiting_view(scorer, demo or match or scorer.current())
            return (
                scorer_view(scorer)
                | waiting
                | {
                    "source": self.source.kind,
                    "state": state,
                    "seated": self.settings.seated,
                    "problem": problem and problem.as_json(),
                    "low_battery": self._battery_is_low(),
                    "overloaded": bool(worker and self._turns.overloaded),
                    "demo": match_view(demo) if demo else None,
                }
            )

    def _battery_is_low(self) -> bool:
        level, charging = self.inbox.battery or (1, True)
        return self.source.kind == "phone" and level <= _LOW_BATTERY and not charging

    def _choose_scorer(self) -> None:
        """The demo keeps its score in a store of its own, which goes with it."""
        with self.scorer.lock:
            leaving, self.scorer = self.scorer, self._table_scorer
            if self._demo_folder:
                leaving.store.close()
                self._demo_folder.cleanup()
                self._demo_folder = None
        self.scorer.start_over()
        if self.source.kind == "demo":
            self._demo_folder = tempfile.TemporaryDirectory(prefix="tranque-demo-")
            store = Store(Path(self._demo_folder.name), photo_cap_mb=0)
            store.ledger.start("parejas", _DEMO_RULES, {})
            self.scorer = AutoScorer(store, store.uptime.now)

    def _aim(self) -> Aim:
        return Aim(_DEMO_RULES) if self._demo_folder else self._table_aim()

    def _table_aim(self) -> Aim:
        record = self._table_scorer.current()
        rules = record.match.rules if record else self._table_scorer.starter.last_rules()[1]
        names, settings = record.match.names if record else {}, self.settings
        area = trimmed(settings.area, self.inbox.cut)  # a phone may send only the table
        return Aim(rules, settings.bottom, area, settings.south, names)

    def _see(self, event: Event) -> None:
        try:
            self.scorer.see(event)
        except Refusal as refusal:  # the disk has failed, which the page reports
            _log.warning("%s", refusal)
        self.changed()

    def _keep_time(self) -> None:
        while not self._closed.wait(_TICK_SECONDS):
            try:
                self.tick()
            except Exception:  # the countdown must outlive a failed disk
                _log.exception("The camera's results could not be entered")
                self._closed.wait(5)

    def tick(self) -> None:
        with self._switching:
            scorer, worker = self.scorer, self.worker
            scorer.confirm_each = self.settings.confirm_each and not self._demo_folder
            scorer.seats_known = not self.settings.new or bool(self._demo_folder)
            scorer.tick()
            if worker:
                worker.aim = self._aim()
                if worker.watchdog.status[0] == "watching" and scorer.call_time():
                    self.changed()
            with scorer.lock:
                waiting = [(proposal.id, proposal.line_in) for proposal in scorer.proposals]
            troubles = worker and (worker.watchdog.status, self._turns.overloaded)
            state = (troubles, self._battery_is_low(), waiting, scorer.deadline)
        if state != self._announced:
            self._announced = state
            self.changed()
