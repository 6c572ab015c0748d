"""Matches and their append-only event logs."""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from tranque.app.store.codec import decode, decode_stamp, encode, encode_stamp
from tranque.app.store.database import Database
from tranque.app.store.rounds import Fixture, fixture_of, read_clock
from tranque.app.store.seatings import note_seating
from tranque.firmware.appliance import Calendar
from tranque.firmware.uptime import Uptime
from tranque.scoring.game.names import Names
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Side
from tranque.scoring.match.events import Entry, Event, Stamp
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Conflict, Message, Missing, quoted

MOST_EVENTS = 2000
BY_THE_CAMERA = "camera-rematch-"  # how the request of a match that the camera started begins
FIRST_BY_THE_CAMERA = "camera-first-"  # and of a table's first, which has none to go back to
IMPORTED = "import-"

Summary = dict[str, Any]

# A tournament's matches are played at its tables, not at the desk that holds them.
_AT_HOME = (
    "matches WHERE NOT withdrawn"
    " AND NOT EXISTS (SELECT 1 FROM fixtures WHERE match = id AND desk_match IS NULL)"
)
# An import goes in behind the first match, and is in play only once somebody resumes it.
_PLAYED_HERE = f"(position > 0 OR coalesce(request, '') NOT LIKE '{IMPORTED}%')"
_LATEST_FIRST = "ORDER BY position DESC"
_NAMES = TypeAdapter(dict[Side, str])
_NO_SUCH_MATCH = Message("no_such_match", "There is no match {id}.", "No existe la partida {id}.")
_TOO_LONG = Message(
    "match_too_long",
    "A match holds {most} entries at most. Start a new one.",
    "Una partida admite {most} apuntes como mucho. Empieza otra.",
)(most=MOST_EVENTS)


@dataclass(frozen=True)
class Record:
    """A stored match, with the seconds on its clock when it was loaded."""

    id: str
    preset: str
    started_at: str
    match: Match
    elapsed: float
    fixture: Fixture | None = None
    table: int = 1
    by_the_camera: bool = False

    @property
    def at_the_desk(self) -> bool:
        """Whether it is a match of this server's own tournament."""
        return bool(self.fixture and not self.fixture.desk_match)

    @property
    def may_be_withdrawn(self) -> bool:
        return self.by_the_camera and not self.has_begun

    @property
    def has_begun(self) -> bool:
        return bool(self.match.lines or self.match.open_lines)

    def summary(self, updated_at: str) -> Summary:
        """What lists and statistics need. It is stored too, but only as a cache."""
        match = self.match
        return {
            "id": self.id,
            "preset": self.preset,
            "started_at": self.started_at,
            "updated_at": updated_at,
            "names": match.names,
            "score": match.score,
            "winner": match.winner,
            "won_by": match.won_by,
            "calls_judge": match.calls_judge,
            "shutout": match.shutout,
            "six_love": match.six_love,
            "questions": len(match.versions.questions),
            "hand_count": sum(hand.counted for hand in match.hands),
        }


class Ledger:
    def __init__(
        self, database: Database, uptime: Uptime, calendar: Calendar | None = None
    ) -> None:
        self._database, self._uptime = database, uptime
        self._calendar = calendar or Calendar()

    def start(
        self, preset: str, rules: Rules, names: Names, request: str | None = None, table: int = 1
    ) -> tuple[Record, bool]:
        """The new match, and False if this `request` had already started it."""
        with self._database.transaction(write=True) as sql:
            if known := sql.execute(
                "SELECT id FROM matches WHERE request = ?", [request]
            ).fetchone():
                return self.load(sql, known["id"]), False
            self.drop_empty_rematch(sql, table)
            return self.create(sql, preset, rules, names, request, table), True

    def drop_empty_rematch(self, sql: sqlite3.Connection, table: int) -> None:
        if not (earlier := current_id(sql, table)) or self._withdraw(sql, earlier):
            return
        request = sql.execute("SELECT request FROM matches WHERE id = ?", [earlier]).fetchone()[0]
        if (request or "").startswith(FIRST_BY_THE_CAMERA) and not self.load(
            sql, earlier
        ).has_begun:
            mark_withdrawn(sql, earlier)

    def withdraw(self, match_id: str) -> Record | None:
        """Take back a match that the camera started. Gives the one that its table returns to."""
        with self._database.transaction(write=True) as sql:
            table = self.load(sql, match_id).table
            if not (self._withdraw(sql, match_id) and (earlier := current_id(sql, table))):
                return None
            _make_current(sql, earlier)
            return self.load(sql, earlier)

    def _withdraw(self, sql: sqlite3.Connection, match_id: str) -> bool:
        if may := self.load(sql, match_id).may_be_withdrawn:
            mark_withdrawn(sql, match_id)
        return may

    def create(
        self,
        sql: sqlite3.Connection,
        preset: str,
        rules: Rules,
        names: Names,
        request: str | None = None,
        table: int = 1,
    ) -> Record:
        match, stamp = Match(rules, names, []), self._calendar.stamp()
        record = Record(secrets.token_hex(6), preset, stamp, match, 0, table=table)
        sql.execute(
            "INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
            [
                *(record.id, _next_position(sql), request, preset),
                *(json.dumps(rules.as_options()), json.dumps(names), record.started_at),
                *(self._uptime.boot, self._uptime.now()),
                json.dumps(record.summary(record.started_at)),
                table,
            ],
        )
        note_seating(sql, record.id, match)
        return record

    def write(
        self, match_id: str, decide: Callable[[Record], Event | None], request: str | None = None
    ) -> tuple[Record, bool]:
        """Append the event that `decide` gives, if any. A `request` seen before changes nothing."""
        with self._database.transaction(write=True) as sql:
            record = self.load(sql, match_id)
            if request is not None:
                noted = sql.execute(
                    "INSERT OR IGNORE INTO requests (match, id) VALUES (?, ?)", [match_id, request]
                )
                if not noted.rowcount:
                    return record, False
            event = decide(record)
            return (self.add(sql, record, event, Stamp()), True) if event else (record, False)

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._database.transaction(write=True)

    def append(
        self,
        sql: sqlite3.Connection,
        match_id: str,
        event: Event,
        elapsed: float | None = None,
        stamp: Stamp | None = None,
    ) -> None:
        """Within the caller's transaction. `elapsed` is for what was written earlier elsewhere."""
        record = self.load(sql, match_id)
        timed = record if elapsed is None else replace(record, elapsed=elapsed)
        self.add(sql, timed, event, stamp or Stamp())

    def add(self, sql: sqlite3.Connection, record: Record, event: Event, stamp: Stamp) -> Record:
        """As `append`, to a record that was loaded in this transaction."""
        self.check_room(record, 1)
        number = len(record.match.log) + 1
        now = (self._calendar.stamp(), self._uptime.boot, self._uptime.now())
        sql.execute(
            "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [record.id, number, *encode(event), record.elapsed, *now, encode_stamp(stamp)],
        )
        return self.summarise(sql, record.id)

    @staticmethod
    def check_room(record: Record, entries: int) -> None:
        if len(record.match.log) + entries > MOST_EVENTS:
            raise Conflict(_TOO_LONG)

    def summarise(self, sql: sqlite3.Connection, match_id: str) -> Record:
        record = self.load(sql, match_id)
        last = sql.execute(
            "SELECT max(written_at) FROM events WHERE match = ?", [match_id]
        ).fetchone()[0]
        summary = json.dumps(record.summary(last or record.started_at))
        # A late write brings a withdrawn match back, or its question would be seen by nobody.
        sql.execute(
            "UPDATE matches SET summary = ?, withdrawn = withdrawn AND ? WHERE id = ?",
            [summary, record.may_be_withdrawn, match_id],
        )
        note_seating(sql, match_id, record.match)
        return record

    def resume(self, match_id: str) -> Record:
        """Make an earlier match its table's current one."""
        with self._database.transaction(write=True) as sql:
            _make_current(sql, match_id)
            return self.load(sql, match_id)

    def get(self, match_id: str) -> Record:
        with self._database.transaction() as sql:
            return self.load(sql, match_id)

    def current(self, table: int = 1) -> Record | None:
        with self._database.transaction() as sql:
            match_id = current_id(sql, table)
            return self.load(sql, match_id) if match_id else None

    def latest(self) -> Record | None:
        """Of the matches that were played in this room."""
        with self._database.transaction() as sql:
            query = f"SELECT id FROM {_AT_HOME} AND {_PLAYED_HERE} {_LATEST_FIRST} LIMIT 1"
            row = sql.execute(query).fetchone()
            return self.load(sql, row["id"]) if row else None

    def knows(self, match_id: str, request: str) -> bool:
        with self._database.transaction() as sql:
            query = "SELECT 1 FROM requests WHERE match = ? AND id = ?"
            return bool(sql.execute(query, [match_id, request]).fetchone())

    def dates(self, match_id: str) -> list[str]:
        with self._database.transaction() as sql:
            query = "SELECT written_at FROM events WHERE match = ? ORDER BY number"
            return [row[0] for row in sql.execute(query, [match_id])]

    def summaries(self, limit: int = -1, skip: int = 0, table: int | None = None) -> list[Summary]:
        """One table's or the room's, the latest first. Order comes from a counter, not the date."""
        only = "" if table is None else f"AND at_table = {table:d}"
        with self._database.transaction() as sql:
            query = (
                f"SELECT summary, at_table FROM {_AT_HOME} {only} {_LATEST_FIRST} LIMIT ? OFFSET ?"
            )
            rows = sql.execute(query, [limit, skip]).fetchall()
        return [json.loads(row["summary"]) | {"table": row["at_table"]} for row in rows]

    def records(self) -> Iterator[Record]:
        return (self.get(summary["id"]) for summary in reversed(self.summaries()))

    def load(self, sql: sqlite3.Connection, match_id: str) -> Record:
        row = sql.execute("SELECT * FROM matches WHERE id = ?", [match_id]).fetchone()
        if row is None:
            raise Missing(_NO_SUCH_MATCH(id=quoted(match_id)))
        rows = sql.execute(
            "SELECT * FROM events WHERE match = ? ORDER BY number", [match_id]
        ).fetchall()
        log = [_entry(one) for one in rows]
        match = Match(
            Rules().with_options(json.loads(row["rules"])), _NAMES.validate_json(row["names"]), log
        )
        record = Record(
            *(row["id"], row["preset"], row["started_at"], match, log[-1].elapsed if log else 0),
            table=row["at_table"],
            by_the_camera=(row["request"] or "").startswith(BY_THE_CAMERA),
        )
        if fixture := fixture_of(sql, match_id):
            elapsed, match.clock_running = read_clock(sql, self._uptime, fixture.clock)
            table = record.table if fixture.desk_match else fixture.table
            return replace(record, elapsed=elapsed, fixture=fixture, table=table)
        if match.winner or not match.clock_running:
            return record
        last = rows[-1] if rows else row
        return replace(
            record, elapsed=record.elapsed + self._uptime.since(last["boot"], last["uptime"])
        )


def current_id(sql: sqlite3.Connection, table: int = 1) -> str | None:
    query = f"SELECT id FROM {_AT_HOME} AND {_PLAYED_HERE} AND at_table = ? {_LATEST_FIRST} LIMIT 1"
    row = sql.execute(query, [table]).fetchone()
    return str(row["id"]) if row else None


def mark_withdrawn(sql: sqlite3.Connection, match_id: str) -> None:
    sql.execute("UPDATE matches SET withdrawn = 1 WHERE id = ?", [match_id])


def _make_current(sql: sqlite3.Connection, match_id: str) -> None:
    query = "UPDATE matches SET position = ?, withdrawn = 0 WHERE id = ?"
    sql.execute(query, [_next_position(sql), match_id])


def _entry(row: sqlite3.Row) -> Entry:
    event = decode(row["kind"], row["body"])
    return Entry(row["number"], event, row["elapsed"], decode_stamp(row["stamp"]))


def _next_position(sql: sqlite3.Connection) -> int:
    return int(sql.execute("SELECT coalesce(max(position), 0) + 1 FROM matches").fetchone()[0])
