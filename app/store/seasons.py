"""A club's seasons. Each lasts until the next begins."""

from tranque.app.store.database import Database
from tranque.scoring.messages import Conflict, Message

MOST_SEASONS = 200

_TOO_MANY = Message(
    "too_many_seasons",
    "There are {most} seasons already. Delete one first.",
    "Ya hay {most} temporadas. Borra alguna primero.",
)(most=MOST_SEASONS)


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, str]:
        """Their names by their starts, the earliest first."""
        with self._database.transaction() as sql:
            return dict(sql.execute("SELECT since, name FROM seasons ORDER BY since").fetchall())

    def save(self, since: str, name: str) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("INSERT OR REPLACE INTO seasons VALUES (?, ?)", [since, name])
            if sql.execute("SELECT count(*) FROM seasons").fetchone()[0] > MOST_SEASONS:
                raise Conflict(_TOO_MANY)

    def delete(self, since: str) -> None:
        """Its matches fall to the season before it."""
        with self._database.transaction(write=True) as sql:
            sql.execute("DELETE FROM seasons WHERE since = ?", [since])
