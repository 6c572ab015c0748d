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
        rows = self._database.read("SELECT since, name FROM seasons ORDER BY since")
        return {row["since"]: row["name"] for row in rows}

    def save(self, since: str, name: str) -> None:
        with self._database.transaction(write=True):
            self._database.write("INSERT OR REPLACE INTO seasons VALUES (?, ?)", since, name)
            if len(self.all()) > MOST_SEASONS:
                raise Conflict(_TOO_MANY)

    def delete(self, since: str) -> None:
        """Its matches fall to the season before it."""
        self._database.write("DELETE FROM seasons WHERE since = ?", since)
