"""A tournament's live streams: one for the room, and one for each table that somebody watches."""

import asyncio
from functools import partial

from tranque.app.store.folder import Store
from tranque.app.tournament.desk import Desk
from tranque.app.tournament.table_codes import match_at
from tranque.app.tournament.views import tournament_view
from tranque.app.views.match import Json, match_view
from tranque.app.web.broadcast import Broadcast

_GATHER_SECONDS = 0.1


class Channels:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.room = Broadcast(lambda: {"tournament": tournament_view(store)})
        self._tables: dict[int, Broadcast] = {}
        self._room_is_behind = False
        self._telling: asyncio.Task[None] | None = None

    def table(self, number: int) -> Broadcast:
        return self._tables.setdefault(number, Broadcast(partial(self.table_snapshot, number)))

    def table_snapshot(self, number: int) -> Json:
        contest = Desk(self._store).load(with_results=False)
        match_id = contest and match_at(contest, number)
        match = match_view(self._store.ledger.get(match_id)) if match_id else None
        typed = contest.state.started[-1].typed.get(number) if contest and match else None
        return {"match": match, "typed_at_the_desk": bool(typed and typed.outcome)}

    async def announce_table(self, number: int) -> None:
        self._tell_the_room()
        if number in self._tables:
            await self._tables[number].announce()

    async def announce_round(self) -> None:
        self._tell_the_room()
        for live in list(self._tables.values()):
            await live.announce()

    def close(self) -> None:
        for live in (self.room, *self._tables.values()):
            live.close()

    def _tell_the_room(self) -> None:
        """Many tables write at once, and the room's view is large, so changes go out together."""
        self._room_is_behind = True
        if self._telling is None or self._telling.done():
            self._telling = asyncio.create_task(self._catch_the_room_up())

    async def _catch_the_room_up(self) -> None:
        while self._room_is_behind:
            self._room_is_behind = False
            await self.room.announce()
            await asyncio.sleep(_GATHER_SECONDS)
