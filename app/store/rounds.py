"""Which matches belong to a tournament's round, and their clocks."""

import sqlite3
from dataclasses import dataclass

from tranque.firmware.uptime import Uptime


@dataclass(frozen=True)
class Fixture:
    """`desk_match` is set at a table that keeps its own copy of a desk's match."""

    round: int
    table: int
    clock: str
    desk_match: str | None = None
    settled: bool = False  # at such a table: the desk has the match's result


def add_fixture(sql: sqlite3.Connection, match_id: str, fixture: Fixture) -> None:
    sql.execute(
        "INSERT INTO fixtures VALUES (?, ?, ?, ?, ?, 0, 0)",
        [match_id, fixture.round, fixture.table, fixture.clock, fixture.desk_match],
    )


def fixture_of(sql: sqlite3.Connection, match_id: str) -> Fixture | None:
    query = "SELECT round, table_number, clock, desk_match, settled FROM fixtures WHERE match = ?"
    row = sql.execute(query, [match_id]).fetchone()
    return Fixture(row[0], row[1], row[2], row[3], bool(row[4])) if row else None


def read_clock(sql: sqlite3.Connection, uptime: Uptime, clock: str) -> tuple[float, bool]:
    """Its seconds, and whether it runs. After a reboot it goes on from when it was last set."""
    row = sql.execute("SELECT * FROM clocks WHERE id = ?", [clock]).fetchone()
    since = uptime.since(row["boot"], row["uptime"]) if row["running"] else 0
    return row["elapsed"] + since, bool(row["running"])


def set_clock(
    sql: sqlite3.Connection, uptime: Uptime, clock: str, elapsed: float, running: bool
) -> None:
    sql.execute(
        "INSERT OR REPLACE INTO clocks VALUES (?, ?, ?, ?, ?)",
        [clock, elapsed, running, uptime.boot, uptime.now()],
    )
