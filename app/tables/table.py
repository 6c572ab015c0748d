"""One table of the room: its camera, its lesson, and the pages that watch it."""

from collections.abc import Awaitable, Callable
from functools import cached_property

from tranque.app.camera.service import CameraService
from tranque.app.match.views.match import Json, match_view
from tranque.app.match.views.wins import evening
from tranque.app.store.files.lessons import Lessons
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record
from tranque.app.web.streams.broadcast import Broadcast
from tranque.app.web.streams.journal import Journal
from tranque.firmware.reading_turns import ReadingTurns
from tranque.vision.table_reader import TableReader

_MOST_MATCHES_AN_EVENING = 60
_MOST_EARLIER = 3


class Table:
    """`of_the_server` gives what every table's pages are told."""

    def __init__(
        self,
        store: Store,
        number: int,
        networks: Callable[[], TableReader],
        turns: ReadingTurns,
        of_the_server: Callable[[], Json],
        source: str = "auto",
    ) -> None:
        self._store, self.number = store, number
        self._networks, self._of_the_server = networks, of_the_server
        self.lessons = Lessons(store.folder_of(number))
        self.camera = CameraService(store, lambda: self.eyes, source, number, turns)
        self.live = Broadcast(self.snapshot)
        self.watchers: list[Callable[[], Awaitable[object]]] = []
        self.journal = Journal(self.snapshot)

    @cached_property
    def eyes(self) -> TableReader:
        """The room's networks, with a lesson of this table's own."""
        return self._networks().taught(None)

    def current(self) -> Record | None:
        return self._store.room.in_play(self.number)

    async def announce(self) -> None:
        await self.live.announce()
        await self.journal.note()
        for watcher in self.watchers:
            await watcher()

    def snapshot(self) -> Json:
        return self._view_of(self.current())

    def home_snapshot(self) -> Json:
        """Its own match, even while a tournament's is played at it."""
        in_play = self.current()
        if not (in_play and in_play.at_the_desk):
            return self._view_of(in_play)
        view = self._view_of(self._store.ledger.current(self.number))
        if not view["camera"]["demo"]:
            view["camera"] |= {} if view["match"] else {"waiting": None, "entering": None}
            of_the_hand = dict.fromkeys(("chain", "play", "count"))
            view["camera"] |= of_the_hand | {"misplays": []}
        return view | {"in_tournament": True}

    def _view_of(self, record: Record | None) -> Json:
        ledger, of_the_round = self._store.ledger, bool(record and record.at_the_desk)
        recent = ledger.summaries(0 if of_the_round else _MOST_MATCHES_AN_EVENING, 0, self.number)
        asking = [one for one in recent[1:] if one.get("questions")][:_MOST_EARLIER]
        return self._of_the_server() | {
            "table": self.number,
            "match": record and match_view(record),
            "earlier": [match_view(ledger.get(one["id"])) for one in asking],
            "evening": evening(recent),
            "camera": self.camera.view(record),
            "may_be_withdrawn": bool(record and record.may_be_withdrawn),
            "in_tournament": of_the_round,
            "typed_at_the_desk": bool(
                of_the_round and record and record.fixture and record.fixture.settled
            ),
        }
