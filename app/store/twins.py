"""What a desk and a joined table know of each other's logs. Twins are one entry in both."""

from typing import NamedTuple

from pydantic import TypeAdapter

from tranque.app.store.bus import EVERYTHING, TOURNAMENT
from tranque.app.store.database import Database
from tranque.scoring.competition.standings import Outcome

VERDICT = TypeAdapter(Outcome)

_OF_A_CODE = "FROM fixtures WHERE clock GLOB ? || '/*'"


class Held(NamedTuple):
    """A joined table's entry that waits for the judge, as JSON."""

    remote_match: str
    written: str


class Twins:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, match_id: str, remote_match: str) -> dict[int, int | None]:
        """Our number for each of the other side's entries. None where it was left out."""
        query = "SELECT remote_number, number FROM twins WHERE match = ? AND remote_match = ?"
        return {row[0]: row[1] for row in self._database.read(query, match_id, remote_match)}

    def add(self, match_id: str, number: int | None, remote_match: str, remote_number: int) -> None:
        values = (match_id, number, remote_match, remote_number)
        self._database.write("INSERT INTO twins VALUES (?, ?, ?, ?)", *values)
        query = "DELETE FROM disputes WHERE match = ? AND remote_match = ?"
        self._database.write(query, match_id, remote_match, change=TOURNAMENT)

    def hold(self, match_id: str, held: Held) -> None:
        query = "INSERT OR IGNORE INTO disputes VALUES (?, ?, ?)"
        self._database.write(query, match_id, *held, change=TOURNAMENT)

    def held(self) -> dict[str, Held]:
        """The first for each match that has any."""
        rows = self._database.read("SELECT * FROM disputes ORDER BY remote_match DESC")
        return {match: Held(*held) for match, *held in rows}

    def desk_matches_at(self, table: int) -> list[str]:
        query = (
            "SELECT id FROM matches WHERE origin = 'desk' AND at_table = ? ORDER BY position DESC"
        )
        return [row["id"] for row in self._database.read(query, table)]

    def behind(self, code: str) -> dict[str, int]:
        """At a joined table: the matches that the desk has not counted whole, and how far it is."""
        length = "(SELECT count(*) FROM events WHERE events.match = fixtures.match)"
        query = f"SELECT match, counted {_OF_A_CODE} AND counted < {length} ORDER BY round, rowid"
        return {row[0]: row[1] for row in self._database.read(query, code)}

    def latest(self, code: str) -> dict[str, int]:
        """As `behind`, for the match that was taken up last, if any."""
        query = f"SELECT match, counted {_OF_A_CODE} ORDER BY round DESC, rowid DESC LIMIT 1"
        return {row[0]: row[1] for row in self._database.read(query, code)}

    def clock_of_copy(self, code: str, desk_match: str) -> str | None:
        rows = self._database.read(
            f"SELECT clock {_OF_A_CODE} AND desk_match = ?", code, desk_match
        )
        return rows[0]["clock"] if rows else None

    def note_reply(
        self, match_id: str, counted: int, settled: bool, verdict: Outcome | None
    ) -> bool:
        """Whether the desk's result has changed."""
        query = "UPDATE fixtures SET {0} = ?1 WHERE match = ?2 AND {0} IS NOT ?1"
        self._database.write(query.format("counted"), counted, match_id)
        self._database.write(query.format("settled"), settled, match_id, change=EVERYTHING)
        typed = verdict and VERDICT.dump_json(verdict).decode()
        return bool(self._database.write(query.format("verdict"), typed, match_id))
