"""The table's camera: which one is on, how it is set up, and where its results go."""

import copy
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal

from tranque.app.camera import pictures
from tranque.app.camera.demo import Demo
from tranque.app.camera.results.auto_scorer import AutoScorer
from tranque.app.camera.settings import FILE_NAME, KeptSettings, Settings
from tranque.app.camera.stored_view import StoredLook
from tranque.app.camera.view_watch import ViewWatch
from tranque.app.club.night import Nights
from tranque.app.store.bus import Change
from tranque.app.store.folder import Store
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.camera import Camera
from tranque.firmware.cameras.phone import PhoneCamera
from tranque.firmware.cameras.phone_cut import trimmed
from tranque.firmware.cameras.phone_inbox import FrameInbox
from tranque.firmware.cameras.sources import NO_SOURCE, Source, source_named
from tranque.firmware.glimpses import Glimpse
from tranque.firmware.ticker import Ticker
from tranque.firmware.workers.pool import Following, Workers
from tranque.firmware.workers.remote import Listener, RemoteFollower
from tranque.firmware.workers.sending import CameraSender
from tranque.scoring.game.offers import not_offered
from tranque.scoring.game.seats import Seat
from tranque.scoring.match.origin import Origin
from tranque.scoring.messages import Message, Point, Refusal
from tranque.vision.config.viewpoint import WATCHING
from tranque.vision.live.events import Event
from tranque.vision.live.frames.viewpoint import Look
from tranque.vision.table_reader import TableReader

Watching = Literal["off", "starting", "watching", "lost", "ended"]

_TICK_SECONDS = 0.5
_LOW_BATTERY = 0.2
_BEHIND_SECONDS = 25  # of film that waits, from which a phone drops frames: as good as an outage
_RETRY_SECONDS = 10  # between tries to save the settings on a full disk

_log = logging.getLogger(__name__)


class CameraService:
    """`source`, `worker` and `own_scorer` are the table's, also while its pages show the `demo`.

    A setting that cannot be saved raises OSError, and changes nothing. Before `start` it is the
    command line's, and is kept in memory instead, so that a full disk does not stop the server.
    """

    def __init__(
        self,
        store: Store,
        table_reader: Callable[[], TableReader],
        nights: Nights,
        workers: Workers,
        table: int,
        source: str,
    ) -> None:
        self._table_reader, self._kept = (
            table_reader,
            KeptSettings(store.folder_of(table) / FILE_NAME),
        )
        self._table, self._bus = table, store.bus
        self._workers, self.inbox = workers, FrameInbox()
        self._started = False
        self._first_source = self.source_called(source)
        self.source = NO_SOURCE if self._first_source.kind == "demo" else self._first_source
        self.own_scorer = AutoScorer(store, store.uptime.now, table, nights)
        self.worker: Following | None = None
        self.demo: Demo | None = None
        self.filmed_by_a_guest = False  # whose link is a tournament's, and scores only its matches
        stored = self.settings.view
        self._saved_looks = None if stored is None else tuple(one.look() for one in stored)
        self._watch = ViewWatch(self._saved_looks, self.settings.south)
        self._view_saved_at = time.monotonic()
        self._switching = threading.RLock()
        self._ticker = Ticker(self.tick, _TICK_SECONDS, "The camera's results could not be entered")
        self._published: object = None

    @property
    def settings(self) -> Settings:
        return self._kept.current

    @property
    def scorer(self) -> AutoScorer:
        """The one that the pages show."""
        demo = self.demo
        return demo.scorer if demo else self.own_scorer

    @property
    def shown_worker(self) -> Following | None:
        demo = self.demo
        return demo.worker if demo else self.worker

    @property
    def seats_to_confirm(self) -> bool:
        """The camera has another view than the one that its seats were given in."""
        return self._watch.new_view is not None

    @property
    def state(self) -> Watching:
        worker = self.shown_worker
        return worker.status[0] if worker else "off"

    @property
    def plays_the_tournament(self) -> bool:
        record = self.own_scorer.recent()
        return bool(record and record.origin is Origin.DESK)

    @property
    def not_offered(self) -> Message | None:
        """Why the match in play is of a game that no camera follows."""
        record = self.own_scorer.recent()
        return not_offered(record.match.rules).get("camera") if record else None

    @property
    def in_own_use(self) -> bool:
        """Whether the table's own camera is filming, and not a tournament's guest."""
        return self.state == "watching" and not self.filmed_by_a_guest

    @property
    def overloaded(self) -> bool:
        return bool((worker := self.shown_worker) and worker.overloaded)

    @property
    def low_battery(self) -> bool:
        level, charging = self.inbox.battery or (1, True)
        return self.source.kind == "phone" and level <= _LOW_BATTERY and not charging

    @contextmanager
    def answering(self) -> Iterator[AutoScorer]:
        """For what people decide about a result that waits."""
        yield self.scorer
        self._publish()

    def start(self) -> None:
        self.switch(self._first_source, remember=self._first_source.is_device)
        self._started = True
        self._ticker.start()

    def close(self) -> None:
        if self._ticker.closed:
            return
        self._ticker.close()
        self.own_scorer.note_the_stop()
        self.switch(NO_SOURCE, remember=False)

    def choose(self, name: str) -> None:
        """In the demo, `auto` only leaves it, unless no camera has been tried yet."""
        with self._changing():
            if name == "auto" and self.demo and self._first_source.kind != "demo":
                self._end_the_demo()
            else:
                self.switch(self.source_called(name), remember=name != "auto")

    def switch(self, source: Source, remember: bool) -> None:
        with self._changing():
            is_kept = self.settings.source == source.name and not self._kept.unsaved
            if remember and source.kind != "demo" and not is_kept:
                self.adjust({"source": source.name})
            self._end_the_demo()
            if source.kind == "demo":
                self.demo = Demo(self._table_reader(), self._workers.turns, self._tell)
                return
            if self.worker:
                self.worker.stop()
            self.source, self._first_source, self.worker = source, source, None
            self._save_view(at_once=True)
            self.filmed_by_a_guest = False
            self._watch.start_over()
            self.own_scorer.start_over()
            if source.kind != "none":
                self.worker = self._follow(source)
                self._workers.add(self._table, self.worker)

    def _follow(self, source: Source) -> Following:
        scorer, reader, is_a_phone = self.own_scorer, self._table_reader(), source.kind == "phone"
        open_camera, aim, looks = partial(self._open, source), self._aim(), self._between_looks()
        hears = (self._look, scorer.casebook.keep, scorer.start_over)
        if self._workers.stays_inside(is_a_phone):
            turns = self._workers.turns
            return CameraWorker(open_camera, reader, aim, self._see, turns, *hears, looks)
        sender = PhoneCamera(self.inbox) if is_a_phone else CameraSender(open_camera, self.inbox)
        listener = Listener(self._see, *hears, scorer.interrupt)
        return RemoteFollower(
            sender, self.inbox, aim, lambda: reader.reader.taught, listener, looks
        )

    def _end_the_demo(self) -> None:
        demo, self.demo = self.demo, None
        if demo:
            demo.close()

    def _open(self, source: Source) -> Camera:
        if source.kind == "phone":
            return PhoneCamera(self.inbox)
        return source.open(self.settings.mains_hertz, self._kept.first_seen)

    def adjust(self, changes: dict[str, Any]) -> None:
        with self._changing():
            before = self.settings
            self._kept.change(changes, must_save=self._started)
            if self.source.kind == "pi" and before.mains_hertz != self.settings.mains_hertz:
                self.switch(self.source, remember=False)

    def seat(self, south: Point | None, bottom: Seat | None = None) -> None:
        """Say who sits where, in either way. It replaces what was said before."""
        if south or bottom:
            worker = self.worker
            in_sight = bool(worker and worker.status[0] == "watching")
            self._take_seats({"south": south, "bottom": bottom or self.settings.bottom}, in_sight)

    def confirm_seats(self) -> None:
        """The seats are right as they are, for the view that was asked about."""
        self._take_seats({}, as_it_is=True)

    def _take_seats(self, seats: dict[str, Any], as_it_is: bool) -> None:
        worker = self.worker
        now = worker.ask(pictures.glimpse) if worker and as_it_is else None
        with self._changing():
            watch = copy.copy(self._watch)  # the old one goes on if the seats cannot be saved
            watch.accept(seats.get("south", self.settings.south), as_it_is, now)
            looks = watch.looks
            changes = seats | {"seated": True, "new": False, "view": _stored(looks)}
            with self._kept.changing(changes, self._started) as changed, self.own_scorer.lock:
                self._tell_the_scorer()
                before, first = self._aim(), self.settings.new
                self._kept.current, self._watch = changed, watch
                self._saved_looks, self._view_saved_at = looks, time.monotonic()
                after = self._aim()
                if self.worker:
                    self.worker.aim, self.worker.between_looks = after, self._between_looks()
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

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._switching:
            yield
        self._publish()

    def _publish(self) -> None:
        self._bus.publish(Change("camera", self._table))

    def _aim(self) -> Aim:
        record = None if self.not_offered else self.own_scorer.recent()
        rules = record.match.rules if record else self.own_scorer.starter.last_rules()[1]
        names, settings = record.match.names if record else {}, self.settings
        area = trimmed(settings.area, self.inbox.cut)  # a phone may send only the table
        return Aim(rules, settings.bottom, area, settings.south, names)

    def _between_looks(self) -> float | None:
        return None if self.settings.new else self._watch.between_looks

    def _look(self, glimpse: Glimpse) -> None:
        self._watch.see(glimpse, fixed=self.source.kind != "phone")
        if worker := self.worker:
            worker.between_looks = self._between_looks()

    def _see(self, event: Event) -> None:
        self._tell_the_scorer()
        if self.plays_the_tournament or not self.filmed_by_a_guest:
            self._tell(self.own_scorer, event)

    def _tell(self, scorer: AutoScorer, event: Event) -> None:
        try:
            scorer.see(event)
        except Refusal as refusal:  # the disk has failed, which the page reports
            _log.warning("%s", refusal)
        self._publish()

    def _tell_the_scorer(self) -> None:
        with (scorer := self.own_scorer).lock:
            new_view = self._watch.new_view
            scorer.confirm_each = self.settings.confirm_each
            scorer.seats_known = not (self.settings.new or new_view)
            scorer.look_from(new_view)

    def _save_view(self, at_once: bool) -> None:
        looks, saved = self._watch.looks, self._saved_looks
        waited = time.monotonic() - self._view_saved_at
        due = at_once or waited > WATCHING.between_saves or len(looks or ()) != len(saved or ())
        retry = self._kept.unsaved and (at_once or waited > _RETRY_SECONDS)
        if retry or (looks is not saved and due):
            self._saved_looks, self._view_saved_at = looks, time.monotonic()
            self._kept.change({"view": _stored(looks)}, must_save=False)

    def tick(self) -> None:
        with self._switching:
            scorer, worker = self.own_scorer, self.worker
            self._tell_the_scorer()
            self._save_view(at_once=False)
            if worker:
                keeps_up = worker.delay + self.inbox.delay < _BEHIND_SECONDS
                scorer.watch(worker.status[0] == "watching" and keeps_up)
            scorer.tick()
            if self.demo:
                self.demo.scorer.tick()
            if worker:
                worker.aim = self._aim()
                if worker.status[0] == "watching":
                    scorer.call_time()
            shown = self.shown_worker
            troubles = shown and (shown.status, shown.overloaded)
            results = [_results_of(one) for one in (scorer, self.scorer)]
            state = (troubles, self.low_battery, self.seats_to_confirm, self.not_offered, results)
        if state != self._published:
            self._published = state
            self._publish()


def _stored(looks: tuple[Look, ...] | None) -> tuple[StoredLook, ...] | None:
    return None if looks is None else tuple(map(StoredLook.of, looks))


def _results_of(scorer: AutoScorer) -> object:
    with scorer.lock:
        waiting = [(one.id, one.line_in, len(one.doubts)) for one in scorer.proposals]
        return waiting, scorer.deadline
