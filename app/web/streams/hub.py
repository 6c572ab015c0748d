"""Which streams each change reaches. A snapshot is built once, and only if it is watched."""

from functools import cache, partial

from tranque.app.club.views import calls_view
from tranque.app.store.bus import EVERYTHING, Change
from tranque.app.tables.channel import channel_view
from tranque.app.tables.room import Room
from tranque.app.tables.views import (
    TableView,
    hall_view,
    home_view,
    night_view,
    room_view,
    table_view,
)
from tranque.app.web.streams.broadcast import Broadcast
from tranque.app.web.streams.journal import Journal
from tranque.app.web.streams.subscriber import Subscriber, logged

_GATHER_SECONDS = 0.1  # between snapshots of an overview, which many tables change at once
_RETURN_SECONDS = 60  # after a start, for which events are kept for programs that may come back

Named = int | None  # the table in a request. None is table 1 with its own match: see `home_view`


class Hub:
    def __init__(self, room: Room) -> None:
        self._room, store = room, room.store
        self._calls = calls_view(room.nights.open())
        self._existing = set(store.tables.in_use(after_the_end=True))
        self._pages: dict[Named, Broadcast] = {}
        self._journals = {n: Journal(self.snapshot(n)) for n in (None, *self._existing)}
        self._followed: set[Named] = set()
        self._started_at, self._closed = store.uptime.now(), False
        self._tables = Subscriber(store.bus, self._tell_tables)
        self._overviews = Subscriber(store.bus, self._tell_overviews, _GATHER_SECONDS)
        self.room = Broadcast(self._overviews, partial(room_view, room))
        self.night = Broadcast(self._overviews, partial(night_view, room))
        self.tournament = Broadcast(self._overviews, partial(hall_view, room))
        self.channel = Broadcast(self._overviews, partial(channel_view, room))

    def snapshot(self, named: Named) -> TableView:
        view = table_view(self._room, named or 1)
        return view if named else home_view(self._room, view)

    def pages(self, named: Named) -> Broadcast:
        new = Broadcast(self._tables, partial(self.snapshot, named))
        new.closed = self._closed
        return self._pages.setdefault(named, new)

    async def journal(self, named: Named) -> Journal:
        def follow() -> Journal:
            if named not in self._journals:
                self._journals[named] = Journal(self.snapshot(named))
            self._followed.add(named)
            self._journals[named].closed = self._closed
            return self._journals[named]

        return await self._tables.run(follow)

    async def caught_up(self) -> None:
        """Wait until the tables' streams have every change so far."""
        await self._tables.caught_up()

    def hang_up(self) -> None:
        self._closed, overviews = True, (self.room, self.night, self.tournament, self.channel)
        for stream in (*overviews, *self._pages.values(), *self._journals.copy().values()):
            stream.close()

    def close(self) -> None:
        self._tables.close()
        self._overviews.close()

    def _tell_tables(self, changes: set[Change]) -> None:
        if self._room.store.uptime.now() - self._started_at > _RETURN_SECONDS:
            self._journals = {named: self._journals[named] for named in self._followed}
        built, changed = cache(partial(table_view, self._room)), self._changed_tables(changes)
        watched = {named for named, pages in self._pages.copy().items() if pages.watched}
        for named in watched | self._journals.keys():
            if (named or 1) in changed:
                with logged():
                    view = built(named) if named else home_view(self._room, built(1))
                    if named in watched:
                        self._pages[named].send(view)
                    if named in self._journals:
                        self._journals[named].note(view)

    def _changed_tables(self, changes: set[Change]) -> set[int]:
        changed = {change.table for change in changes if change.table}
        if EVERYTHING in changes:
            changed |= self._existing  # a table that is removed is told so
            self._existing = set(self._room.store.tables.in_use(after_the_end=True))
        # One table's result changes who is called, and every table shows that.
        before, self._calls = self._calls, calls_view(self._room.nights.open())
        return (
            changed | self._existing if EVERYTHING in changes or before != self._calls else changed
        )

    def _tell_overviews(self, changes: set[Change]) -> None:
        kinds = {change.what for change in changes}
        for broadcast, shown in (
            (self.room, {"match", "camera", "night", "health"}),
            (self.night, {"match", "night"}),
            (self.tournament, {"tournament", "health"}),
            (self.channel, {"match", "night", "tournament", "health"}),
        ):
            if broadcast.watched and kinds & {*shown, "everything"}:
                with logged():
                    broadcast.send(broadcast.snapshot())
