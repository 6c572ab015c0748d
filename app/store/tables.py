"""Which tables the room has, and which match is being played at each."""

import sqlite3
from dataclasses import replace

from tranque.app.store import tournaments
from tranque.app.store.database import Database
from tranque.app.store.ledger import Ledger, Record, current_id
from tranque.scoring.competition.swiss import MOST_PAIRS

MOST_TABLES = MOST_PAIRS // 2


class RoomTables:
    def __init__(self, database: Database, ledger: Ledger) -> None:
        self._database, self._ledger = database, ledger

    def numbers(self) -> list[int]:
        with self._database.transaction() as sql:
            return _numbers(sql)

    def add(self, number: int) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("INSERT OR IGNORE INTO room SELECT ?1 WHERE ?1 > 1", [number])

    def remove(self, number: int) -> None:
        """Its matches stay in the history."""
        with self._database.transaction(write=True) as sql:
            sql.execute("DELETE FROM room WHERE number = ?", [number])

    def in_play(self, number: int) -> Record | None:
        """The tournament's match at this table while a round is on, else the table's own."""
        with self._database.transaction() as sql:
            own_id, of_the_round = current_id(sql, number), self._of_the_round(sql, number)
            own = self._ledger.load(sql, own_id) if own_id else None
            if not (own and of_the_round and of_the_round.fixture):
                return of_the_round or own
            # Once the round's match is decided, people may start one of their own.
            decided = of_the_round.match.winner or of_the_round.fixture.settled
            moved_on = decided and _position(sql, own) > _position(sql, of_the_round)
            # The desk's own machine may have joined its tournament as another table.
            joined = own.fixture and own.fixture.desk_match in _matches_of_the_round(sql)
            return own if moved_on or joined else of_the_round

    def _of_the_round(self, sql: sqlite3.Connection, number: int) -> Record | None:
        contest = tournaments.load(sql, with_results=False)
        if not contest or not contest.state.started:
            return None
        round_ = contest.state.started[-1]
        seat = round_.latest.get(number)
        # After the end, a table that only the tournament had goes on showing its last match.
        if not seat or (contest.state.closed and number in _numbers(sql)):
            return None
        record = self._ledger.load(sql, seat.match)
        assert record.fixture
        return replace(record, fixture=replace(record.fixture, settled=round_.is_typed(seat.table)))


def _numbers(sql: sqlite3.Connection) -> list[int]:
    return [1, *(row[0] for row in sql.execute("SELECT number FROM room ORDER BY number"))]


def _position(sql: sqlite3.Connection, record: Record) -> int:
    return int(sql.execute("SELECT position FROM matches WHERE id = ?", [record.id]).fetchone()[0])


def _matches_of_the_round(sql: sqlite3.Connection) -> list[str]:
    contest = tournaments.load(sql, with_results=False)
    return [one.match for one in contest.state.started[-1].seatings] if contest else []
