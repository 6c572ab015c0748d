"""Everything in one data folder, opened together."""

from pathlib import Path

import platformdirs

from tranque.app.store.backups import Backups
from tranque.app.store.database import Database
from tranque.app.store.files.album import DEFAULT_CAP_MB, Album
from tranque.app.store.files.lessons import Lessons
from tranque.app.store.files.space import Space
from tranque.app.store.files.table_key import TableKey
from tranque.app.store.house_rules import HouseRules
from tranque.app.store.ledger import Ledger
from tranque.app.store.restore import restore
from tranque.app.store.roster import Roster
from tranque.app.store.seasons import Seasons
from tranque.app.store.tables import RoomTables
from tranque.firmware.appliance import Calendar
from tranque.firmware.uptime import Uptime


def default_folder() -> Path:
    return platformdirs.user_data_path("tranque", appauthor=False)


class Store:
    def __init__(
        self,
        folder: Path | None = None,
        photo_cap_mb: float = DEFAULT_CAP_MB,
        uptime: Uptime | None = None,
        keep_space: bool = False,
        in_memory: bool = False,
    ) -> None:
        """`keep_space` is for a server. `in_memory` reads a folder that cannot be written."""
        self.folder = folder or default_folder()
        self.album = Album(self.folder, int(photo_cap_mb * 10**6))
        before_writing = Space(self.folder, self.album).make_room if keep_space else None
        self.database = Database(self.folder, before_writing, in_memory)
        self.uptime = uptime = uptime or Uptime()
        self.calendar = Calendar()
        self.ledger = Ledger(self.database, uptime, self.calendar)
        self.room = RoomTables(self.database, self.ledger)
        self.roster, self.seasons = Roster(self.database), Seasons(self.database)
        self.house_rules = HouseRules(self.database)
        self.backups = Backups(self.database, self.album, uptime)
        self.lessons = Lessons(self.folder)
        self.key = TableKey(self.folder)

    def folder_of(self, table: int) -> Path:
        """Where a table's camera settings and lesson are kept."""
        return self.folder if table == 1 else self.folder / "tables" / str(table)

    def restore(self, backup: Path) -> int:
        return restore(backup, self.database, self.ledger, self.album)

    def close(self) -> None:
        self.database.close()
