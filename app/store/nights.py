"""The latest night, as it stood after each of its last steps."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import TypeAdapter

from tranque.app.store.bus import NIGHT
from tranque.app.store.database import Database
from tranque.app.store.ledger import Ledger
from tranque.scoring.club.calls import Sitting
from tranque.scoring.club.queue import Queue
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS

STEPS_KEPT = 100
LASTS = timedelta(hours=16)  # after which a night closes itself, in case nobody does
_STILL_IN_PLAY = timedelta(minutes=30)

Kind = Literal[
    "opened", "rules", "arrived", "left", "split", "moved", "seated", "cleared", "closed"
]


@dataclass(frozen=True)
class Night:
    opened_at: str
    preset: str
    rules: Rules
    queue: Queue
    closed: bool = False

    def is_open(self, now: datetime) -> bool:
        return not self.closed and now - datetime.fromisoformat(self.opened_at) < LASTS


@dataclass(frozen=True)
class Step:
    kind: Kind
    players: tuple[str, ...] = ()
    table: int | None = None
    match: str | None = None  # that it started


@dataclass(frozen=True)
class Stored:
    revision: int
    night: Night
    step: Step


_NIGHT, _STEP = TypeAdapter(Night), TypeAdapter(Step)
_SITTINGS = """
    SELECT id, at_table, south, east, north, west, json_extract(summary, '$.winner') AS winner,
        json_extract(summary, '$.hand_count') AS hands
    FROM matches LEFT JOIN seatings ON match = id
    WHERE id IN (
        SELECT id FROM matches WHERE started_at >= ?1
        UNION SELECT id FROM matches WHERE id IN (SELECT value FROM json_each(?2))
        AND json_extract(summary, '$.updated_at') >=
            iif(json_extract(summary, '$.winner') IS NULL, ?3, ?1)
    ) AND NOT withdrawn AND origin NOT IN ('desk', 'joined')
    ORDER BY position
"""


class NightLog:
    def __init__(self, database: Database, ledger: Ledger) -> None:
        self._database, self._ledger = database, ledger

    def steps(self, most: int = STEPS_KEPT) -> Iterator[Stored]:
        """The latest first."""
        query = "SELECT revision, night, step FROM nights ORDER BY revision DESC LIMIT ?"
        return (stored(*row) for row in self._database.read(query, most))

    def append(self, night: Night, step: Step) -> None:
        bodies = (_NIGHT.dump_json(night).decode(), _STEP.dump_json(step).decode())
        query = "INSERT INTO nights VALUES (NULL, ?, ?, ?)"
        self._database.write(query, night.opened_at, *bodies, change=NIGHT)
        kept = "SELECT revision FROM nights ORDER BY revision DESC LIMIT ?"
        self._database.write(f"DELETE FROM nights WHERE revision NOT IN ({kept})", STEPS_KEPT)

    def update(self, revision: int, night: Night) -> None:
        body = _NIGHT.dump_json(night).decode()
        self._database.write("UPDATE nights SET night = ? WHERE revision = ?", body, revision)

    def drop_since(self, revision: int) -> None:
        self._database.write("DELETE FROM nights WHERE revision >= ?", revision, change=NIGHT)

    def sittings(self, night: Night, counted_as: Mapping[str, str]) -> list[Sitting]:
        """The night's matches, and any that its tables were playing as it began."""
        tables = range(1, night.queue.rules.tables + 1)
        current = json.dumps([self._ledger.current_id(table) for table in tables])
        shortly_before = (datetime.fromisoformat(night.opened_at) - _STILL_IN_PLAY).isoformat()
        found = []
        for row in self._database.read(_SITTINGS, night.opened_at, current, shortly_before):
            seats = {seat: counted_as[row[seat]] for seat in SEATS if row[seat]}
            # A match with neither a name nor a hand does not hold its table.
            if seats or row["hands"]:
                found.append(Sitting(row["id"], row["at_table"], seats, row["winner"]))
        return found


def stored(revision: int, night: str, step: str) -> Stored:
    return Stored(revision, _NIGHT.validate_json(night), _STEP.validate_json(step))
