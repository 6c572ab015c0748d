"""The sheets of past results that were imported, and which matches came with each."""

import json
import secrets
from collections.abc import Sequence

from tranque.app.schemas import Schema
from tranque.app.store.bus import EVERYTHING
from tranque.app.store.database import Database
from tranque.firmware.appliance import Calendar
from tranque.scoring.game.names import tidy_name
from tranque.scoring.messages import Message, Missing, quoted

_LONGEST_NAME = 100
_STANDING = """
    SELECT past_sheets.id, name, imported_at,
        count(*) AS matches, min(started_at) AS since, max(started_at) AS until
    FROM past_sheets JOIN matches ON past_sheet = past_sheets.id
    WHERE NOT withdrawn GROUP BY past_sheets.id ORDER BY max(began) DESC
"""
_NO_SUCH_IMPORT = Message(
    "no_such_import",
    "There is no import {id}, or it has been taken back.",
    "No existe la importación {id}, o ya se deshizo.",
)


class PastSheet(Schema):
    """`name` is the file's. `since` and `until` are the dates of its first and last match."""

    id: str
    name: str
    imported_at: str
    matches: int
    since: str
    until: str


class PastSheets:
    def __init__(self, database: Database, calendar: Calendar) -> None:
        self._database, self._calendar = database, calendar

    def all(self) -> list[PastSheet]:
        """Those that have not been taken back, the latest first."""
        return [PastSheet(**row) for row in map(dict, self._database.read(_STANDING))]

    def add(self, name: str, matches: Sequence[str]) -> str:
        sheet, name = secrets.token_hex(4), tidy_name(name)[:_LONGEST_NAME]
        with self._database.transaction(write=True):
            query = "INSERT INTO past_sheets VALUES (?, ?, ?)"
            self._database.write(query, sheet, name, self._calendar.stamp(), change=EVERYTHING)
            query = "UPDATE matches SET past_sheet = ? WHERE id IN (SELECT value FROM json_each(?))"
            self._database.write(query, sheet, json.dumps(matches))
        return sheet

    def take_back(self, sheet: str) -> int:
        """Its matches leave the history and the ranking. Gives how many."""
        query = "UPDATE matches SET withdrawn = 1 WHERE past_sheet = ? AND NOT withdrawn"
        if not (count := self._database.write(query, sheet, change=EVERYTHING)):
            raise Missing(_NO_SUCH_IMPORT(id=quoted(sheet)))
        return count

    def requests(self) -> dict[str, bool]:
        """The request of each match that came with a sheet, and whether that still counts."""
        query = "SELECT request, withdrawn FROM matches WHERE request GLOB 'import-*'"
        return {row["request"]: not row["withdrawn"] for row in self._database.read(query)}
