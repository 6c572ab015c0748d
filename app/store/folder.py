"""Everything in one data folder, opened together."""

from pathlib import Path

import platformdirs

from tranque.app.store.backups import Backups
from tranque.app.store.bus import Bus
from tranque.app.store.clocks import Clocks
from tranque.app.store.database import Database
from tranque.app.store.files.album import DEFAULT_CAP_MB, Album
from tranque.app.store.files.keys import Keys
from tranque.app.store.files.space import Space
from tranque.app.store.house_rules import HouseRules
from tranque.app.store.ledger import Ledger
from tranque.app.store.nights import NightLog
from tranque.app.store.past_sheets import PastSheets
from tranque.app.store.roster import Roster
from tranque.app.store.seasons import Seasons
from tranque.app.store.seatings import Seatings
from tranque.app.store.tables import Tables
from tranque.app.store.tournaments import Tournaments
from tranque.app.store.twins import Twins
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
        self.folder, self.bus = folder or default_folder(), Bus()
        self.uptime, self.calendar = uptime or Uptime(), Calendar()
        self.album = Album(self.folder, int(photo_cap_mb * 10**6))
        before_writing = Space(self.folder, self.album).keep_free if keep_space else None
        self.database = database = Database(self.folder, self.bus, before_writing, in_memory)
        self.transaction = database.transaction
        self.roster, self.clocks = Roster(database), Clocks(database, self.uptime)
        self.seatings = Seatings(database, self.roster)
        self.tournaments, self.twins = Tournaments(database, self.calendar), Twins(database)
        self.ledger = Ledger(
            database, self.uptime, self.calendar, self.clocks, self.seatings, self.tournaments
        )
        self.tables = Tables(database, self.ledger, self.tournaments)
        self.nights = NightLog(database, self.ledger, self.calendar, self.uptime)
        self.seasons, self.past_sheets = Seasons(database), PastSheets(database, self.calendar)
        self.house_rules = HouseRules(database)
        self.backups = Backups(database, self.album, self.uptime)
        self.keys = Keys(self.folder)

    def folder_of(self, table: int) -> Path:
        """Where a table's camera settings and lesson are kept."""
        return self.folder if table == 1 else self.folder / "tables" / str(table)

    def close(self) -> None:
        self.database.close()
