"""A table's side: take pairs and rules from a desk, and report to it whenever it can be reached.

The ledger is the outbox. Whatever the desk has not counted is sent again, also after a restart.
"""

import logging
import re
import sqlite3
import threading
import time
from collections.abc import Callable

from tranque.app.match.views.match import Json
from tranque.app.store import rounds
from tranque.app.store.codec import encode
from tranque.app.store.files.document import load
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.app.tournament.remote.desk_client import Membership, send, send_report
from tranque.app.tournament.remote.protocol import (
    MOST_ENTRIES,
    Assignment,
    Reply,
    Report,
    Written,
    event_of,
)
from tranque.scoring.game.rules import Rules
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Message, Refusal

_LOOK_SECONDS, _ASK_SECONDS, _AFTER_A_FAILURE_SECONDS = 0.2, 1.5, 5

_DISPUTED = Message(
    "disputed",
    "A change to the pad needs the desk. The judge will decide.",
    "Un cambio en la libreta necesita a la organización. Lo decide el juez.",
)

_log = logging.getLogger(__name__)


class DeskLink:
    """`changed` is called, from its own thread, when the ledger or `view` has changed."""

    def __init__(self, store: Store) -> None:
        self._store, self._path = store, store.folder / "desk.json"
        self._joined = load(Membership, self._path)
        self._problem: Message | None = None
        self._photos_sent: set[str] = set()
        self._lock, self._closed = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._keep_reporting, name="desk", daemon=True)
        self.changed: Callable[[], object] = lambda: None

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join()

    def view(self) -> Json | None:
        joined, problem = self._joined, self._problem
        if not joined.code:
            return None
        record = self._store.ledger.current()
        settled = bool(record and record.fixture and record.fixture.settled)
        about = {"tournament": joined.tournament, "table": joined.table, "settled": settled}
        return about | {"problem": problem and problem.as_json()}

    def join(self, address: str, code: str) -> None:
        with self._lock:
            offer = Membership(
                address=address.strip(),
                code=re.sub("[^a-z0-9]", "", code.lower()),
            )
            reply = send_report(offer, Report())
            self._joined = offer.model_copy(
                update={"tournament": reply.tournament, "table": reply.table}
            )
            self._joined.save(self._path)
        self.exchange()
        # This table may have played here before, and at another table since.
        for record, _ in self._matches_to_report()[-1:]:
            if record:
                self._store.ledger.resume(record.id)

    def leave(self) -> None:
        with self._lock:
            self._joined, self._problem = Membership(), None
            self._joined.save(self._path)

    def exchange(self) -> None:
        """Report each match that the desk is behind on, and the latest in any case."""
        with self._lock:
            if not self._joined.code:
                return
            before, self._problem = self._problem, None
            changed = False
            try:
                for record, counted in self._matches_to_report():
                    changed |= self._exchange_about(record, counted)
            except Refusal as refusal:
                self._problem = refusal.message
        if changed or before != self._problem:
            self.changed()

    def _keep_reporting(self) -> None:
        asked_at = -_ASK_SECONDS
        while not self._closed.wait(_LOOK_SECONDS):
            try:
                if self._joined.code and (
                    time.monotonic() - asked_at > _ASK_SECONDS
                    or (not self._problem and self._behind())
                ):
                    self.exchange()
                    asked_at = time.monotonic()
            except Exception:  # play goes on, and so must the reports
                _log.exception("Reporting to the desk failed")
                self._closed.wait(_AFTER_A_FAILURE_SECONDS)

    def _behind(self) -> list[sqlite3.Row]:
        with self._store.database.transaction() as sql:
            return sql.execute(
                "SELECT match, counted FROM fixtures WHERE clock GLOB ? AND counted <"
                " (SELECT count(*) FROM events WHERE events.match = fixtures.match) ORDER BY round",
                [f"{self._joined.code}/*"],
            ).fetchall()

    def _matches_to_report(self) -> list[tuple[Record | None, int]]:
        with self._store.database.transaction() as sql:
            query = (
                "SELECT match, counted FROM fixtures WHERE clock GLOB ?"
                " ORDER BY length(clock) DESC, clock DESC LIMIT 1"  # it ends in a growing number
            )
            latest = sql.execute(query, [f"{self._joined.code}/*"]).fetchall()
        due = dict([*map(tuple, self._behind()), *map(tuple, latest)])
        if not due:
            return [(None, 0)]
        return [(self._store.ledger.get(match), counted) for match, counted in due.items()]

    def _exchange_about(self, record: Record | None, counted: int) -> bool:
        reply = send_report(self._joined, self._report_of(record, counted) if record else Report())
        self._problem = _DISPUTED if reply.disputed else self._problem
        changed = False
        with self._store.database.transaction(write=True) as sql:
            if record:
                changed = self._apply(sql, record, reply)
            if reply.assignment:
                changed |= self._take_up(sql, reply.assignment)
        for photo in set(reply.wanted_photos) - self._photos_sent:
            if path := self._store.album.find(photo):
                send(self._joined, "PUT", f"/api/reports/photos/{photo}", path.read_bytes())
            self._photos_sent.add(photo)
        return changed

    def _report_of(self, record: Record, counted: int) -> Report:
        assert record.fixture
        match, entries = record.match, []
        with self._store.database.transaction() as sql:
            query = "SELECT number, remote_number FROM twins WHERE match = ?"
            copies = dict(sql.execute(query, [record.id]).fetchall())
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
            knows_questions=True,
        )

    def _apply(self, sql: sqlite3.Connection, reported: Record, reply: Reply) -> bool:
        assert reported.fixture
        ledger, length = self._store.ledger, len(reported.match.log)
        sql.execute(
            "UPDATE fixtures SET counted = ?1, settled = ?2"
            " WHERE match = ?3 AND (counted != ?1 OR settled != ?2)",
            [reply.counted, reply.settled, reported.id],
        )
        changed = reply.settled != reported.fixture.settled
        # What was written here meanwhile has to reach the desk first: it may be the same hand.
        if len(ledger.load(sql, reported.id).match.log) != length:
            return changed
        for number, written in enumerate(reply.entries, length + 1):
            ledger.append(sql, reported.id, event_of(written), written.elapsed, written.stamp)
            twin = [reported.id, number, reported.fixture.desk_match, written.number]
            sql.execute("INSERT INTO twins VALUES (?, ?, ?, ?)", twin)
        return changed or bool(reply.entries)

    def _take_up(self, sql: sqlite3.Connection, assigned: Assignment) -> bool:
        """Start the desk's match here, or keep its clock in step."""
        clock, uptime = f"{self._joined.code}/{assigned.round}", self._store.uptime
        known = sql.execute("SELECT 1 FROM fixtures WHERE clock = ?", [clock]).fetchone()
        if known:
            elapsed, running = rounds.read_clock(sql, uptime, clock)
            if running == assigned.running and abs(elapsed - assigned.elapsed) < 1:
                return False
        rounds.set_clock(sql, uptime, clock, assigned.elapsed, assigned.running)
        if not known:
            rules = Rules().with_options(assigned.rules)
            record = self._store.ledger.create(sql, assigned.preset, rules, assigned.names)
            rounds.add_fixture(
                sql,
                record.id,
                rounds.Fixture(
                    assigned.of_round or assigned.round, assigned.table, clock, assigned.match
                ),
            )
        return True
