"""A table's side: take pairs and rules from a desk, and report to it whenever it can be reached.

The ledger is the outbox. Whatever the desk has not counted is sent again, also after a restart.
"""

import re
import threading
import time
from collections.abc import Callable

from tranque.app.schemas import CameraHealth, Schema, Text, text_or_none
from tranque.app.store.bus import EVERYTHING
from tranque.app.store.codec import encode
from tranque.app.store.files.document import load
from tranque.app.store.folder import Store
from tranque.app.store.record import Fixture, Record
from tranque.app.tournament.remote.desk_client import Membership, send, send_report
from tranque.app.tournament.remote.protocol import (
    MOST_ENTRIES,
    Assignment,
    Reply,
    Report,
    Written,
    event_of,
)
from tranque.firmware.ticker import Ticker
from tranque.scoring.game.rules import Rules
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Message, Refusal

_LOOK_SECONDS, _ASK_SECONDS = 0.2, 1.5

_DISPUTED = Message(
    "disputed",
    "A change to the pad needs the desk. The judge will decide.",
    "Un cambio en la libreta necesita a la organización. Lo decide el juez.",
)


class LinkView(Schema):
    tournament: str
    table: int
    settled: bool
    problem: Text | None


class DeskLink:
    """`camera` gives the health of this table's, which goes with each report."""

    def __init__(self, store: Store, camera: Callable[[], CameraHealth | None]) -> None:
        self._store, self._path, self._camera = store, store.folder / "desk.json", camera
        self._joined = load(Membership, self._path)
        self._problem: Message | None = None
        self._version_agreed = False
        self._photos_sent: set[str] = set()
        self._lock = threading.Lock()
        self._asked_at = -_ASK_SECONDS
        self._ticker = Ticker(self._report_if_due, _LOOK_SECONDS, "Reporting to the desk failed")

    def start(self) -> None:
        self._ticker.start()

    def close(self) -> None:
        self._ticker.close()

    def view(self) -> LinkView | None:
        joined = self._joined
        if not joined.code:
            return None
        record = self._store.ledger.current()
        return LinkView(
            tournament=joined.tournament,
            table=joined.table,
            settled=bool(record and record.settled),
            problem=text_or_none(self._problem),
        )

    def join(self, address: str, code: str) -> None:
        with self._lock:
            offer = Membership(address=address.strip(), code=re.sub("[^a-z0-9]", "", code.lower()))
            reply = send_report(offer, Report())
            offer.tournament, offer.table = reply.tournament, reply.table
            offer.save(self._path)
            self._joined = offer
        self.exchange()
        # This table may have played here before, and at another table since.
        for match_id in self._store.twins.latest(self._joined.code):
            self._store.ledger.resume(match_id)
        self._store.bus.publish(EVERYTHING)

    def leave(self) -> None:
        with self._lock:
            Membership().save(self._path)
            self._joined, self._problem = Membership(), None
        self._store.bus.publish(EVERYTHING)

    def exchange(self) -> None:
        """Report each match that the desk is behind on, and the latest in any case."""
        with self._lock:
            if not (code := self._joined.code):
                return
            before, twins = self._problem, self._store.twins
            try:
                due = twins.behind(code) | twins.latest(code)
                # An empty report goes first, so that a desk of another version is sent no entry.
                if not (due and self._version_agreed):
                    asking = Report(camera=self._camera())
                    self._take_up(send_report(self._joined, asking).assignment)
                self._version_agreed = True
                disputed = [self._exchange_about(*one) for one in due.items()]
                self._problem = _DISPUTED if any(disputed) else None
            except Refusal as refusal:
                self._problem, self._version_agreed = refusal.message, False
        if before != self._problem:
            self._store.bus.publish(EVERYTHING)

    def _report_if_due(self) -> None:
        if self._joined.code and (
            time.monotonic() - self._asked_at > _ASK_SECONDS
            or (not self._problem and self._store.twins.behind(self._joined.code))
        ):
            self.exchange()
            self._asked_at = time.monotonic()

    def _exchange_about(self, match_id: str, counted: int) -> bool:
        """Whether an entry waits for the judge."""
        record = self._store.ledger.get(match_id)
        reply = send_report(self._joined, self._report_of(record, counted))
        with self._store.transaction(write=True):
            self._apply(record, reply)
            self._take_up(reply.assignment)
        for photo in set(reply.wanted_photos) - self._photos_sent:
            if path := self._store.album.find(photo):
                send(self._joined, "PUT", f"/api/reports/photos/{photo}", path.read_bytes())
            self._photos_sent.add(photo)
        return reply.disputed

    def _report_of(self, record: Record, counted: int) -> Report:
        assert record.fixture
        match, entries = record.match, []
        twins = self._store.twins.of(record.id, record.fixture.desk_match or "")
        copies = {ours: theirs for theirs, ours in twins.items()}
        for entry in match.log[counted : counted + MOST_ENTRIES]:
            kind, body = encode(entry.event)
            written = Written(number=entry.number, kind=kind, body=body, elapsed=entry.elapsed)
            written.copy_of = copies.get(entry.number)
            written.stamp = entry.stamp
            written.hand_number = Match(match.rules, {}, match.log[: entry.number - 1]).next_hand
            entries.append(written)
        return Report(
            match=record.fixture.desk_match,
            own_match=record.id,
            entries=entries,
            length=len(match.log),
            camera=self._camera(),
        )

    def _apply(self, reported: Record, reply: Reply) -> None:
        assert reported.fixture
        ledger, twins, desk_match = (
            self._store.ledger,
            self._store.twins,
            reported.fixture.desk_match,
        )
        if twins.note_reply(reported.id, reply.counted, reply.settled, reply.verdict):
            ledger.summarise(reported.id)
        # What was written here meanwhile has to reach the desk first: it may be the same hand.
        if len((record := ledger.get(reported.id)).match.log) == len(reported.match.log):
            for written in reply.entries:
                record = ledger.add(record, event_of(written), written.stamp, written.elapsed)
                twins.add(record.id, len(record.match.log), desk_match or "", written.number)

    def _take_up(self, assigned: Assignment | None) -> None:
        """Start the desk's match here, or keep its clock in step."""
        if not assigned:
            return
        store, code = self._store, self._joined.code
        with store.transaction(write=True):
            known = store.twins.clock_of_copy(code, assigned.match)
            clock = known or f"{code}/{assigned.match}"
            fixture = Fixture(assigned.round, assigned.table, clock, assigned.match)
            if assigned.age is not None:
                store.ledger.set_age(fixture, assigned.age)
            if known:
                elapsed, running = store.clocks.read(known)
                if running == assigned.running and abs(elapsed - assigned.elapsed) < 1:
                    return
            store.clocks.set(clock, assigned.elapsed, assigned.running, EVERYTHING)
            if not known:
                rules = Rules().with_options(assigned.rules)
                store.ledger.start(
                    Origin.JOINED, assigned.preset, rules, assigned.names, fixture=fixture
                )
