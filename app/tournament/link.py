"""A table's side: take pairs and rules from a desk, and report to it whenever it can be reached.

The ledger is the outbox. Whatever the desk has not counted is sent again, also after a restart.
"""

import ipaddress
import json
import logging
import socket
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from pydantic import ValidationError

from tranque.app.store import rounds
from tranque.app.store.codec import encode
from tranque.app.store.document import Document, load
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.app.tournament.protocol import MOST_ENTRIES, Assignment, Reply, Report, Written
from tranque.app.tournament.reports import event_of
from tranque.app.views import Json
from tranque.scoring.events import HandPlayed
from tranque.scoring.match import Match
from tranque.scoring.messages import Message, Refusal, quoted
from tranque.scoring.rules import Rules

_LOOK_SECONDS, _ASK_SECONDS, _PATIENCE_SECONDS = 0.2, 1.5, 5
_MOST_REPLY_BYTES = 2_000_000

_NOT_LOCAL = Message(
    "not_local",
    "{address} is not an address on this network, such as 192.168.1.20:8000.",
    "{address} no es una dirección de esta red, como 192.168.1.20:8000.",
)
_UNREACHABLE = Message(
    "desk_unreachable",
    "The tournament's desk cannot be reached.",
    "No hay conexión con la organización del torneo.",
)
_DISPUTED = Message(
    "disputed",
    "The desk has another result for one hand. The judge will decide.",
    "La organización tiene otro resultado para una mano. Lo decide el juez.",
)

_log = logging.getLogger(__name__)


class Membership(Document):
    address: str = ""
    code: str = ""
    tournament: str = ""
    table: int = 0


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
        about = {"tournament": joined.tournament, "table": joined.table}
        return about | {"problem": problem and problem.as_json()} if joined.code else None

    def join(self, address: str, code: str) -> None:
        with self._lock:
            offer = Membership(
                address=address.strip(),
                code="".join(filter(str.isalnum, code.encode("ascii", "ignore").decode())),
            )
            reply = _report(offer, Report())
            self._joined = offer.model_copy(
                update={"tournament": reply.tournament, "table": reply.table}
            )
            self._joined.save(self._path)
        self.exchange()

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
                self._closed.wait(_PATIENCE_SECONDS)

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
                "SELECT match, counted FROM fixtures WHERE clock GLOB ? ORDER BY round DESC LIMIT 1"
            )
            latest = sql.execute(query, [f"{self._joined.code}/*"]).fetchall()
        due = dict([*map(tuple, self._behind()), *map(tuple, latest)])
        return [(self._store.ledger.get(match), counted) for match, counted in due.items()] or [
            (None, 0)
        ]

    def _exchange_about(self, record: Record | None, counted: int) -> bool:
        reply = _report(self._joined, self._report_of(record, counted) if record else Report())
        self._problem = _DISPUTED if reply.disputed else self._problem
        changed = False
        with self._store.database.transaction(write=True) as sql:
            if record:
                changed = self._apply(sql, record, reply)
            if reply.assignment:
                changed |= self._take_up(sql, reply.assignment)
        for photo in set(reply.wanted_photos) - self._photos_sent:
            if path := self._store.album.find(photo):
                _send(self._joined, "PUT", f"/api/reports/photos/{photo}", path.read_bytes())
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
            if isinstance(entry.event, HandPlayed):
                written.hand_number = len(Match(match.rules, {}, match.log[: entry.number]).hands)
            entries.append(written)
        return Report(
            match=record.fixture.desk_match,
            own_match=record.id,
            entries=entries,
            length=len(match.log),
        )

    def _apply(self, sql: sqlite3.Connection, reported: Record, reply: Reply) -> bool:
        assert reported.fixture
        ledger, length = self._store.ledger, len(reported.match.log)
        sql.execute(
            "UPDATE fixtures SET counted = ?1 WHERE match = ?2 AND counted != ?1",
            [reply.counted, reported.id],
        )
        # What was written here meanwhile has to reach the desk first: it may be the same hand.
        if len(ledger.load(sql, reported.id).match.log) != length:
            return False
        for number, written in enumerate(reply.entries, length + 1):
            ledger.append(sql, reported.id, event_of(written), written.elapsed)
            twin = [reported.id, number, reported.fixture.desk_match, written.number]
            sql.execute("INSERT INTO twins VALUES (?, ?, ?, ?)", twin)
        return bool(reply.entries)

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
                rounds.Fixture(assigned.round, assigned.table, clock, assigned.match),
            )
        return True


def _report(desk: Membership, report: Report) -> Reply:
    try:
        return Reply.model_validate_json(
            _send(desk, "POST", "/api/reports", report.model_dump_json().encode())
        )
    except ValidationError as error:
        raise Refusal(_UNREACHABLE) from error


def _send(desk: Membership, method: str, path: str, body: bytes) -> bytes:
    host, port = local_address(desk.address)
    headers = {"Authorization": f"Bearer {desk.code}", "Content-Type": "application/json"}
    try:
        with closing(HTTPConnection(host, port, timeout=_PATIENCE_SECONDS)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            answer = response.read(_MOST_REPLY_BYTES)
        if response.status == 200:
            return answer
        said = json.loads(answer)
        problem = Message(*(str(said[key])[:300] for key in ("reason", "message", "message_es")))
    except (OSError, HTTPException, ValueError, LookupError, TypeError) as error:
        raise Refusal(_UNREACHABLE) from error
    raise Refusal(problem)


def local_address(address: str) -> tuple[str, int]:
    """A phone names the desk, so it may only be on the home network."""
    try:
        parts = urlsplit(address if "//" in address else f"//{address}")
        name, port = parts.hostname or "", parts.port or 8000
        number = ipaddress.ip_address(
            socket.gethostbyname(name) if name.endswith((".local", "localhost")) else name
        )
    except OSError as error:
        raise Refusal(_UNREACHABLE) from error
    except ValueError as error:
        raise Refusal(_NOT_LOCAL(address=quoted(address))) from error
    if (
        not number.is_private
        or number.is_link_local
        or number.is_unspecified
        or number.version != 4
    ):
        raise Refusal(_NOT_LOCAL(address=quoted(address)))
    return str(number), port
