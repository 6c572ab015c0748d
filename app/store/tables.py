"""Which tables the room has, and which match is being played at each."""

from tranque.app.store.bus import EVERYTHING
from tranque.app.store.database import Database
from tranque.app.store.ledger import Ledger
from tranque.app.store.record import Record
from tranque.app.store.tournaments import Tournaments
from tranque.scoring.competition.swiss import MOST_PAIRS

MOST_TABLES = MOST_PAIRS // 2


class Tables:
    def __init__(self, database: Database, ledger: Ledger, tournaments: Tournaments) -> None:
        self._database, self._ledger, self._tournaments = database, ledger, tournaments

    def numbers(self) -> list[int]:
        return [1, *(row[0] for row in self._database.read("SELECT number FROM room ORDER BY 1"))]

    def in_use(self, after_the_end: bool = False) -> list[int]:
        """With the tables of the tournament's latest round."""
        contest = self._tournaments.load(with_results=False)
        shown = contest and (after_the_end or not contest.state.closed)
        rounds = contest.state.started[-1:] if contest and shown else []
        return sorted({*self.numbers(), *(seat.at for one in rounds for seat in one.seatings)})

    def add(self, number: int) -> None:
        query = "INSERT OR IGNORE INTO room SELECT ?1 WHERE ?1 > 1"
        self._database.write(query, number, change=EVERYTHING)

    def remove(self, number: int) -> None:
        """Its matches stay in the history."""
        with self._database.transaction(write=True):
            self.add(number)  # a table may have a key or a tournament's match, and no row yet
            self._database.write("DELETE FROM room WHERE number = ?", number, change=EVERYTHING)

    def is_removed(self, number: int) -> bool:
        """Whether the room had it once, and has it no more."""
        had = "SELECT 1 FROM versions WHERE kind = 'room' AND key = ?"
        return number not in self.numbers() and bool(self._database.read(had, str(number)))

    def in_play(self, number: int) -> Record | None:
        """The tournament's match at this table while a round is on, else the table's own."""
        with self._database.transaction():
            own, contest = self._ledger.current(number), self._tournaments.load(with_results=False)
            if not (contest and contest.state.started):
                return own
            round_ = contest.state.started[-1]
            seat = round_.latest.get(number)
            # After the end, a table that only the tournament had goes on showing its last match.
            if not seat or (contest.state.closed and number in self.numbers()):
                return own
            record = self._ledger.get(seat.match)
            # Once the round's match is decided, people may start one of their own.
            moved_on = own and record.is_over and self._ledger.is_later(own, record)
            # The desk's own machine may have joined its tournament as another table.
            copied = own and own.fixture and own.fixture.desk_match
            return own if moved_on or copied in [one.match for one in round_.seatings] else record
