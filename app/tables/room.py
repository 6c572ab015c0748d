"""The room's tables, which share one pair of networks and the processor."""

import threading
from collections.abc import Callable
from functools import cached_property

from tranque.app.match.views.match import Json, match_view
from tranque.app.store import tournaments
from tranque.app.store.folder import Store
from tranque.app.tables.table import Table
from tranque.app.web.streams.broadcast import Broadcast
from tranque.firmware.cameras.sources import NO_SOURCE
from tranque.firmware.reading_turns import ReadingTurns
from tranque.vision.table_reader import TableReader

_AT_A_GLANCE = ("names", "score", "winner", "provisional", "next_hand", "tournament")


class Room:
    """`prepare` is called for each table as it is first asked for, and `switch_on` once it is the
    room's. A table that is only looked at costs no thread and no file."""

    def __init__(
        self,
        store: Store,
        of_the_server: Callable[[], Json],
        prepare: Callable[[Table], None],
        source: str = "none",
    ) -> None:
        self._store, self._of_the_server, self._prepare = store, of_the_server, prepare
        self._first_source, self._turns = source, ReadingTurns()
        self._tables: dict[int, Table] = {}
        self._running: set[int] = set()
        self._lock = threading.RLock()
        self.switch_on: Callable[[Table], None] | None = None
        self.live = Broadcast(self.snapshot)

    @cached_property
    def _networks(self) -> TableReader:
        return TableReader()

    @property
    def tables(self) -> list[Table]:
        return list(self._tables.values())

    def table(self, number: int) -> Table:
        with self._lock:
            if number not in self._tables:
                source = self._first_source if number == 1 else "auto"
                table = Table(
                    *(self._store, number, lambda: self._networks, self._turns),
                    *(self._of_the_server, source),
                )
                self._prepare(table)
                self._tables[number] = table
            return self._tables[number]

    def open(self, number: int) -> bool:
        """Make it one of the room's tables. False if it was."""
        if new := number not in self._store.room.numbers():
            self._store.room.add(number)
            self.start()
        return new

    def remove(self, number: int) -> None:
        self._store.room.remove(number)
        if (camera := self.table(number).camera).source != NO_SOURCE or camera.demo:
            camera.switch(NO_SOURCE, remember=True)

    def start(self) -> None:
        """Switch on each of the room's tables that is not on yet."""
        for table in map(self.table, self._store.room.numbers()):
            with self._lock:
                if not self.switch_on or table.number in self._running:
                    continue
                self._running.add(table.number)
            self.switch_on(table)

    def close(self) -> None:
        for table in self.tables:
            table.camera.close()

    def snapshot(self) -> Json:
        """Every table at a glance, a tournament's too."""
        with self._store.database.transaction() as sql:
            contest = tournaments.load(sql, with_results=False)
        rounds = contest.state.started if contest and not contest.state.closed else []
        of_the_round = [one.at for one in rounds[-1].seatings] if rounds else []
        numbers = sorted({*self._store.room.numbers(), *of_the_round})
        return self._of_the_server() | {
            "room": [self._glance(number) for number in numbers],
            "overloaded": self._turns.overloaded,
        }

    def _glance(self, number: int) -> Json:
        record, table = self._store.room.in_play(number), self._tables.get(number)
        match = record and match_view(record)
        camera = table.camera.view() if table else {"state": "off", "low_battery": False}
        return {
            "table": number,
            "match": match and {name: match[name] for name in _AT_A_GLANCE},
            "camera": camera["state"],
            "low_battery": camera["low_battery"],
        }
