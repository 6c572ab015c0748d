"""A tournament's live stream, and how its changes reach the tables' own."""

from starlette.concurrency import run_in_threadpool

from tranque.app.store.folder import Store
from tranque.app.tables.room import Room
from tranque.app.tables.table import Table
from tranque.app.tournament.desk.views import tournament_view
from tranque.app.web.streams.broadcast import Broadcast


class Channels:
    def __init__(self, store: Store, tables: Room) -> None:
        self._tables = tables
        self.room = Broadcast(lambda: {"tournament": tournament_view(store)})
        self._told: dict[int, tuple[str, int]] = {}

    async def announce_table(self, number: int) -> None:
        await self.room.announce_soon()
        await self._tables.table(number).announce()

    async def announce_round(self) -> None:
        await self.room.announce_soon()
        await self._tables.live.announce_soon()
        for table in self._tables.tables:
            await table.announce()

    async def announce_camera(self, table: Table) -> None:
        """Most of what a camera sees changes no score, and is nothing to the tournament."""
        await table.announce()
        record = await run_in_threadpool(table.current) if self.room.watched else None
        if record and record.at_the_desk:
            before, self._told[table.number] = (
                self._told.get(table.number),
                (record.id, len(record.match.log)),
            )
            if before != self._told[table.number]:
                await self.room.announce_soon()
