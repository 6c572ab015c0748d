"""The latest night, as it stood after each of its last steps."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import TypeAdapter

from tranque.app.store.ledger import current_id
from tranque.scoring.club.calls import Sitting
from tranque.scoring.club.queue import Queue
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import SEATS

STEPS_KEPT = 100
LASTS = timedelta(hours=16)  # so that a night left open does not call last week's players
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
        SELECT id FROM matches WHERE started_at >= :opened
        UNION SELECT id FROM matches WHERE id IN (SELECT value FROM json_each(:current))
        AND json_extract(summary, '$.updated_at') >=
            iif(json_extract(summary, '$.winner') IS NULL, :shortly_before, :opened)
    ) AND NOT withdrawn AND NOT EXISTS (SELECT 1 FROM fixtures WHERE fixtures.match = id)
    ORDER BY position
"""


def steps(sql: sqlite3.Connection, most: int = STEPS_KEPT) -> Iterator[Stored]:
    """The latest first."""
    query = "SELECT revision, night, step FROM nights ORDER BY revision DESC LIMIT ?"
    for revision, night, step in sql.execute(query, [most]).fetchall():
        yield Stored(revision, _NIGHT.validate_json(night), _STEP.validate_json(step))


def append(sql: sqlite3.Connection, night: Night, step: Step) -> None:
    bodies = (_NIGHT.dump_json(night).decode(), _STEP.dump_json(step).decode())
    sql.execute("INSERT INTO nights VALUES (NULL, ?, ?, ?)", [night.opened_at, *bodies])
    kept = "SELECT revision FROM nights ORDER BY revision DESC LIMIT ?"
    sql.execute(f"DELETE FROM nights WHERE revision NOT IN ({kept})", [STEPS_KEPT])


def update(sql: sqlite3.Connection, revision: int, night: Night) -> None:
    body = _NIGHT.dump_json(night).decode()
    sql.execute("UPDATE nights SET night = ? WHERE revision = ?", [body, revision])


def drop_since(sql: sqlite3.Connection, revision: int) -> None:
    sql.execute("DELETE FROM nights WHERE revision >= ?", [revision])


def sittings(sql: sqlite3.Connection, night: Night, counted_as: Mapping[str, str]) -> list[Sitting]:
    """The night's matches, and any that its tables were playing as it began."""
    current = [current_id(sql, table) for table in range(1, night.queue.rules.tables + 1)]
    rows = sql.execute(
        _SITTINGS,
        {
            "opened": night.opened_at,
            "shortly_before": (
                datetime.fromisoformat(night.opened_at) - _STILL_IN_PLAY
            ).isoformat(),
            "current": json.dumps(current),
        },
    )
    found = []
    for row in rows:
        seats = {seat: counted_as[row[seat]] for seat in SEATS if row[seat]}
        # A match with neither a name nor a hand does not hold its table.
        if seats or row["hands"]:
            found.append(Sitting(row["id"], row["at_table"], seats, row["winner"]))
    return found
