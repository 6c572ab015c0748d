"""Matches and their append-only event logs."""

import json
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from math import inf

from pydantic import TypeAdapter

from tranque.app.store.bus import TOURNAMENT, Change
from tranque.app.store.clocks import Clocks
from tranque.app.store.codec import decode, decode_stamp, encode, encode_stamp
from tranque.app.store.database import Database
from tranque.app.store.record import ByCamera, Fixture, Record, Summary
from tranque.app.store.seatings import Seatings
from tranque.app.store.tournaments import Tournaments
from tranque.app.store.twins import VERDICT
from tranque.firmware.appliance import Calendar
from tranque.firmware.uptime import Uptime
from tranque.scoring.club.players import Player, counted_as
from tranque.scoring.game.names import Names, name_key, of_those_who_play
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import ALL_SEATS, Side
from tranque.scoring.match.events import Entry, Event, Stamp
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Conflict, Message, Missing, Refusal, quoted

MOST_EVENTS = 2000

_IN_HISTORY = "NOT withdrawn AND origin != 'desk'"  # a desk's matches belong to its tournament
# An import goes in behind the first match, and is in play only once somebody resumes it.
_PLAYED_HERE = f"{_IN_HISTORY} AND (position > 0 OR origin != 'import')"
_LAST = "(SELECT coalesce(max(position), 0) + 1 FROM matches)"
_FIRST = "(SELECT coalesce(min(position), 1) - 1 FROM matches)"
_NEXT = "(SELECT coalesce(max(began), 0) + 1 FROM matches)"
_NAMES = TypeAdapter(dict[Side, str])
_NO_SUCH_MATCH = Message("no_such_match", "There is no match {id}.", "No existe la partida {id}.")
_AGE = "/age"  # after the id of a joined table's clock
_SEATED_TWICE = Message(
    "seated_twice",
    "{first} and {second} are one player, in two seats. If they are two people, add a surname.",
    "{first} y {second} son el mismo jugador, en dos asientos. Si son dos personas, añade un"
    " apellido.",
)
_TOO_LONG = Message(
    "match_too_long",
    "A match holds {most} entries at most. Start a new one.",
    "Una partida admite {most} apuntes como mucho. Empieza otra.",
)(most=MOST_EVENTS)


class Ledger:
    def __init__(
        self,
        database: Database,
        uptime: Uptime,
        calendar: Calendar,
        clocks: Clocks,
        seatings: Seatings,
        tournaments: Tournaments,
    ) -> None:
        self._database, self._uptime, self._calendar = database, uptime, calendar
        self._clocks, self._seatings, self._tournaments = clocks, seatings, tournaments
        # Whether a night's queue has other plans for a match's table or players. `Nights` sets it.
        self.queue_needs: Callable[[Record], bool] = lambda _: False

    def writing(self) -> AbstractContextManager[object]:
        return self._database.transaction(write=True)

    def start(
        self,
        origin: Origin,
        preset: str,
        rules: Rules,
        names: Names,
        table: int = 1,
        *,
        request: str | None = None,
        by_camera: ByCamera | None = None,
        fixture: Fixture | None = None,
        date: str | None = None,
    ) -> Record:
        """The one way that a match begins. An empty one that the camera started gives way to it."""
        names = of_those_who_play(names, rules)
        with self.writing():
            before = self.current(table) if origin in (Origin.CASUAL, Origin.CALL) else None
            if before and before.by_camera and not before.has_begun:
                self.withdraw(before)
            match_id, date = secrets.token_hex(6), date or self._calendar.stamp()
            position = _FIRST if origin is Origin.IMPORT else _LAST
            self._database.write(
                "INSERT INTO matches"
                f" VALUES (?, {position}, ?, ?, ?, ?, ?, ?, ?, '', ?, 0, ?, ?, {_NEXT}, NULL)",
                *(match_id, request, preset, json.dumps(rules.as_options()), json.dumps(names)),
                *(date, self._uptime.boot, self._uptime.now(), table, origin, by_camera),
            )
            if fixture:
                self._database.write(
                    "INSERT INTO fixtures VALUES (?, ?, ?, ?, ?, 0, 0, NULL)",
                    *(match_id, fixture.round, fixture.table, fixture.clock, fixture.desk_match),
                )
            return self.summarise(match_id)

    def withdraw(self, record: Record) -> None:
        """Leave it out of the history. Its table returns to the match before it."""
        self._update(record, "withdrawn = 1")

    def resume(self, match_id: str) -> Record:
        """Make an earlier match its table's current one."""
        self._update(record := self.get(match_id), f"position = {_LAST}, withdrawn = 0")
        return record

    def add(self, record: Record, event: Event, stamp: Stamp, at: float | None = None) -> Record:
        """To a record loaded in this transaction. `at` is for an entry made earlier elsewhere."""
        elapsed = record.elapsed if at is None else at
        if at is None or stamp.stored is None:
            stamp = replace(stamp, stored=record.age + (elapsed - record.elapsed))
        entry = Entry(len(record.match.log) + 1, event, elapsed, stamp)
        return self.extend(record, [entry], self._calendar.stamp())

    def extend(self, record: Record, entries: Sequence[Entry], date: str) -> Record:
        self.check_length(record, len(entries))
        with self.writing():
            for one in entries:
                self._database.write(
                    "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    *(record.id, one.number, *encode(one.event), one.elapsed, date),
                    *(self._uptime.boot, self._uptime.now(), encode_stamp(one.stamp)),
                )
            return self.summarise(record.id)

    @staticmethod
    def check_length(record: Record, more: int) -> None:
        if len(record.match.log) + more > MOST_EVENTS:
            raise Conflict(_TOO_LONG)

    def summarise(self, match_id: str) -> Record:
        record = self.get(match_id)
        summary = record.summary(max(self.dates(match_id), default=record.started_at))
        # A late write brings a withdrawn match back, or its question would be seen by nobody.
        changes = "summary = ?, withdrawn = withdrawn AND ?"
        stays_out = record.may_be_withdrawn or record.origin is Origin.IMPORT
        self._update(record, changes, summary.model_dump_json(), stays_out)
        self._seatings.note(match_id, record.match)
        return record

    def _update(self, record: Record, changes: str, *values: object) -> None:
        with self.writing():
            self._database.write(f"UPDATE matches SET {changes} WHERE id = ?", *values, record.id)
            self._database.publish(Change("match", record.table))
            if record.origin is Origin.DESK:
                self._database.publish(TOURNAMENT)

    def current_id(self, table: int | None = 1) -> str | None:
        """Of the table's own latest match. With None, of the room's."""
        only = "" if table is None else f"AND at_table = {table:d}"
        query = f"SELECT id FROM matches WHERE {_PLAYED_HERE} {only} ORDER BY position DESC LIMIT 1"
        return next((row["id"] for row in self._database.read(query)), None)

    def current(self, table: int | None = 1) -> Record | None:
        match_id = self.current_id(table)
        return self.get(match_id) if match_id else None

    def following(self, record: Record, most: int) -> list[str]:
        """The matches that came after it at its table, in order."""
        query = (
            f"SELECT id FROM matches WHERE {_PLAYED_HERE} AND at_table = ?"
            " AND position > (SELECT position FROM matches WHERE id = ?) ORDER BY position LIMIT ?"
        )
        return [row["id"] for row in self._database.read(query, record.table, record.id, most)]

    def lead_of(self, first: Record, second: Record) -> float:
        """The first's age when the second began. Stored uptimes give it after a reboot too."""
        query = """
            SELECT own.number, began.uptime - own.uptime AS gap FROM matches AS began, (
                SELECT number, boot, uptime FROM events WHERE match = ?1
                UNION ALL SELECT 0, boot, uptime FROM matches WHERE id = ?1
            ) AS own
            WHERE began.id = ?2 AND began.boot = own.boot ORDER BY abs(gap) LIMIT 1
        """
        for number, gap in self._database.read(query, first.id, second.id):
            return float(gap + (first.match.log[number - 1].stored if number else 0))
        return first.age - second.age

    def set_age(self, fixture: Fixture, age: float) -> None:
        """A joined table's match is as old as the desk's. This is kept as a stopped clock."""
        if abs(self._desks_age(fixture, -inf) - age) >= 1:
            self._clocks.set(fixture.clock + _AGE, age, running=False)

    def check_seats(self, names: Names) -> None:
        """A match with one player in two seats would be in no ranking."""
        rows = self._database.read("SELECT id, name, merged_into FROM players") if names else []
        same, seated = counted_as({row["id"]: Player(*row) for row in rows}), dict[str, str]()
        for name in filter(name_key, (names.get(seat, "") for seat in ALL_SEATS)):
            query = "SELECT player FROM player_names WHERE key = ?"
            known = self._database.read(query, name_key(name))
            player = same[known[0]["player"]] if known else name_key(name)
            if player in seated:
                raise Refusal(_SEATED_TWICE(first=seated[player], second=name))
            seated[player] = name

    def started_by(self, request: str | None) -> Record | None:
        rows = self._database.read("SELECT id FROM matches WHERE request = ?", request)
        return self.get(rows[0]["id"]) if rows else None

    def started_at(self, date: str | None) -> list[Record]:
        rows = self._database.read("SELECT id FROM matches WHERE started_at = ?", date)
        return [self.get(row["id"]) for row in rows]

    def place_of(self, match_id: str) -> tuple[Origin, int]:
        """Its origin and its table."""
        for row in self._database.read(
            "SELECT origin, at_table FROM matches WHERE id = ?", match_id
        ):
            return Origin(row["origin"]), row["at_table"]
        raise Missing(_NO_SUCH_MATCH(id=quoted(match_id)))

    def is_later(self, first: Record, second: Record) -> bool:
        query = "SELECT id FROM matches WHERE id IN (?, ?) ORDER BY position DESC"
        return bool(self._database.read(query, first.id, second.id)[0]["id"] == first.id)

    def knows(self, match_id: str, request: str | None) -> bool:
        query = "SELECT 1 FROM requests WHERE match = ? AND id = ?"
        return bool(self._database.read(query, match_id, request))

    def note_request(self, match_id: str, request: str, author: str, repeats: int | None) -> None:
        """`repeats` is another author's entry that says the same."""
        query = "INSERT OR REPLACE INTO requests VALUES (?, ?, ?, ?)"
        self._database.write(query, match_id, request, repeats, author)

    def repeated_by(self, match_id: str, author: str) -> set[int]:
        query = "SELECT entry FROM requests WHERE match = ? AND author = ? AND entry"
        return {row["entry"] for row in self._database.read(query, match_id, author)}

    def repeats_of(self, match_id: str, entry: int) -> list[tuple[str, str]]:
        """Each other request that said the same as the entry, with its author."""
        query = "SELECT id, author FROM requests WHERE match = ? AND entry = ? ORDER BY id"
        return [(row["id"], row["author"]) for row in self._database.read(query, match_id, entry)]

    def dates(self, match_id: str) -> list[str]:
        query = "SELECT written_at FROM events WHERE match = ? ORDER BY number"
        return [row["written_at"] for row in self._database.read(query, match_id)]

    def summaries(self, limit: int = -1, skip: int = 0, table: int | None = None) -> list[Summary]:
        """One table's or the room's, the latest first, by a counter. Then the imports, by date."""
        only = "" if table is None else f"AND at_table = {table:d}"
        listed = f"FROM matches WHERE {_IN_HISTORY} {only} AND position"
        page = "SELECT json_set(summary, '$.table', at_table) {} LIMIT ? OFFSET ?"
        read = self._database.read
        with self._database.transaction():
            rows = read(page.format(f"{listed} > 0 ORDER BY position DESC"), limit, skip)
            if len(rows) != limit:
                played = skip if rows or not skip else read(f"SELECT count(*) {listed} > 0")[0][0]
                imports = f"{listed} <= 0 ORDER BY started_at DESC, began DESC"
                rows += read(page.format(imports), max(limit - len(rows), -1), skip - played)
        return [Summary.model_validate_json(row[0]) for row in rows]

    def records(self) -> Iterator[Record]:
        return (self.get(summary.id) for summary in reversed(self.summaries()))

    def get(self, match_id: str) -> Record:
        read = self._database.read
        with self._database.transaction():
            if not (found := read("SELECT * FROM matches WHERE id = ?", match_id)):
                raise Missing(_NO_SUCH_MATCH(id=quoted(match_id)))
            rows = read("SELECT * FROM events WHERE match = ? ORDER BY number", match_id)
            fixture = self.fixture_of(match_id)
        log = list(map(_entry, rows))
        row, last = found[0], (found + rows)[-1]
        rules = Rules().with_options(json.loads(row["rules"]))
        match = Match(rules, _NAMES.validate_json(row["names"]), log)
        elapsed = log[-1].elapsed if log else 0
        since = self._uptime.since(last["boot"], last["uptime"])
        age = (log[-1].stored if log else 0) + since
        if fixture:
            written, (elapsed, match.clock_running) = elapsed, self._clocks.read(fixture.clock)
            if last["boot"] != self._uptime.boot:  # a tournament's clock loses less in a reboot
                age += max(elapsed - written - since, 0)
            age = self._desks_age(fixture, age) if fixture.desk_match else age
        elif match.clock_running and not match.winner:
            elapsed += since
        return Record(
            *(match_id, Origin(row["origin"]), row["preset"], row["started_at"], match),
            *(row["at_table"], elapsed, fixture, row["by_camera"]),
            age=age,
            request=row["request"],
        )

    def _desks_age(self, fixture: Fixture, own: float) -> float:
        for row in self._database.read("SELECT * FROM clocks WHERE id = ?", fixture.clock + _AGE):
            age: float = row["elapsed"] + self._uptime.since(row["boot"], row["uptime"])
            return age if row["boot"] == self._uptime.boot else max(age, own)
        return own

    def fixture_of(self, match_id: str) -> Fixture | None:
        for row in self._database.read("SELECT * FROM fixtures WHERE match = ?", match_id):
            place = (row["round"], row["table_number"], row["clock"], row["desk_match"])
            if row["desk_match"]:
                verdict = row["verdict"] and VERDICT.validate_json(row["verdict"])
                return Fixture(*place, bool(row["settled"]), verdict)
            contest = self._tournaments.load(row["clock"].partition("/")[0], with_results=False)
            verdict = contest.verdict(row["round"], match_id) if contest else None
            return Fixture(*place, bool(verdict), verdict, bool(contest and contest.state.closed))
        return None


def _entry(row: sqlite3.Row) -> Entry:
    event = decode(row["kind"], row["body"])
    return Entry(row["number"], event, row["elapsed"], decode_stamp(row["stamp"]))
