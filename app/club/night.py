"""Run a night: every change to its queue, the start of a called match, and undo."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from tranque.app.store import nights, roster
from tranque.app.store.database import StorageFailure
from tranque.app.store.folder import Store
from tranque.app.store.ledger import Record, mark_withdrawn
from tranque.app.store.nights import Night, Step, Stored
from tranque.scoring.club.calls import Floor, Seats
from tranque.scoring.club.players import Player, counted_as
from tranque.scoring.club.queue import Party, Queue, QueueRules
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Side
from tranque.scoring.messages import Conflict, Message, Refusal

_NOT_OPEN = Message("no_night", "No night is open.", "No hay ninguna noche abierta.")
_ANOTHER_CALL = Message(
    "call_changed",
    "Those four are no longer the ones called to table {table}.",
    "Esos cuatro ya no son los llamados a la mesa {table}.",
)
_ANOTHER_STEP = Message(
    "undo_changed",
    "The queue has changed meanwhile. Nothing was undone.",
    "La cola cambió mientras tanto. No se deshizo nada.",
)
_ONE_PERSON = Message("one_person", "A pair is two people.", "Una pareja son dos personas.")


@dataclass(frozen=True)
class Tonight:
    """The latest night, with the matches as they stand. `undo` is the step that can be undone."""

    stored: Stored
    floor: Floor
    players: dict[str, Player]
    undo: Stored | None

    @property
    def night(self) -> Night:
        return replace(self.stored.night, queue=self.floor.queue)

    @cached_property
    def calls(self) -> dict[int, Seats]:
        return self.floor.calls()

    @cached_property
    def called(self) -> dict[str, int]:
        """The table that each player is called to."""
        return {player: table for table, seats in self.calls.items() for player in seats.values()}


class Nights:
    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database
        self._known: tuple[int, Tonight | None] = (-1, None)  # by the count of the store's changes

    def latest(self) -> Tonight | None:
        """Open or not. It also stores the order in which matches have ended."""
        with self._database.transaction() as sql:
            changes, (known_at, known) = sql.total_changes, self._known
        if changes == known_at:
            return known
        tables = self._tables()
        with self._database.transaction() as sql:
            tonight = self._load(sql, tables)
        if tonight and tonight.night != tonight.stored.night and self.is_open(tonight):
            with contextlib.suppress(StorageFailure), self._database.transaction(write=True) as sql:
                if tonight := self._load(sql, tables):
                    nights.update(sql, tonight.stored.revision, tonight.night)
        self._known = changes, tonight
        return tonight

    def is_open(self, tonight: Tonight) -> bool:
        return tonight.night.is_open(self._store.calendar.now())

    def open(self) -> Tonight | None:
        return tonight if (tonight := self.latest()) and self.is_open(tonight) else None

    def set_up(self, preset: str, rules: Rules, queue_rules: QueueRules) -> None:
        """Open a night, or change the open one's rules for its next matches."""
        with self._loaded() as (sql, tonight):
            if not (tonight and self.is_open(tonight)):
                nights.drop_since(sql, 0)
                night = Night(self._store.calendar.stamp(), preset, rules, Queue(queue_rules))
                return nights.append(sql, night, Step("opened"))
            queue = replace(tonight.night.queue, rules=queue_rules)
            night = replace(tonight.night, preset=preset, rules=rules, queue=queue)
            return self._keep(sql, tonight, night, Step("rules"))

    def close(self) -> None:
        with self._writing() as (sql, tonight):
            self._keep(sql, tonight, replace(tonight.night, closed=True), Step("closed"))

    def check_in(self, ids: Sequence[str], names: Sequence[str]) -> Party:
        """One player or a pair. Those given by name are added to the roster if they are new."""
        with self._writing() as (sql, tonight):
            found = [
                *(roster.find(sql, one) for one in ids),
                *(roster.enrol(sql, one) for one in names),
            ]
            party = tuple(player.id for player in found)
            if len(set(party)) < len(party):
                raise Refusal(_ONE_PERSON)
            night = replace(tonight.night, queue=tonight.night.queue.check_in(party))
            self._keep(sql, tonight, night, Step("arrived", party))
            return party

    def leave(self, players: Party) -> None:
        self._change(Step("left", players), lambda floor: floor.queue.leave(players))

    def split(self, player: str) -> None:
        self._change(Step("split", (player,)), lambda floor: floor.queue.split(player))

    def move(self, player: str, before: str | None) -> None:
        self._change(Step("moved", (player,)), lambda floor: floor.queue.move(player, before))

    def clear(self, table: int, match: str) -> None:
        self._change(Step("cleared", table=table), lambda floor: floor.cleared(match))

    def seat(self, table: int, seats: Seats | None = None, request: str | None = None) -> Record:
        """Start the match of those called to the table. `seats` is the call that was seen."""
        ledger = self._store.ledger
        with self._writing() as (sql, tonight):
            if (playing := tonight.floor.in_play.get(table)) and playing.seats == seats:
                return ledger.load(sql, playing.match)
            called, night = tonight.calls.get(table), tonight.night
            if not called or seats not in (None, called):
                raise Conflict(_ANOTHER_CALL(table=table))
            names: dict[Side, str] = {
                seat: tonight.players[one].name for seat, one in called.items()
            }
            ledger.drop_empty_rematch(sql, table)
            record = ledger.create(sql, night.preset, night.rules, names, request, table)
            nights.append(sql, night, Step("seated", table=table, match=record.id))
            return record

    def undo(self, revision: int) -> None:
        """`revision` names the step, so that two taps take back one."""
        with self._loaded() as (sql, tonight):
            if not (tonight and tonight.undo and tonight.undo.revision == revision):
                raise Conflict(_ANOTHER_STEP)
            if tonight.undo.step.match:
                mark_withdrawn(sql, tonight.undo.step.match)
            nights.drop_since(sql, revision)

    def _change(self, step: Step, change: Callable[[Floor], Queue]) -> None:
        with self._writing() as (sql, tonight):
            self._keep(sql, tonight, replace(tonight.night, queue=change(tonight.floor)), step)

    @staticmethod
    def _keep(sql: sqlite3.Connection, tonight: Tonight, night: Night, step: Step) -> None:
        if night != tonight.night:
            nights.append(sql, night, step)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[tuple[sqlite3.Connection, Tonight]]:
        with self._loaded() as (sql, tonight):
            if not (tonight and self.is_open(tonight)):
                raise Conflict(_NOT_OPEN)
            yield sql, tonight

    @contextlib.contextmanager
    def _loaded(self) -> Iterator[tuple[sqlite3.Connection, Tonight | None]]:
        """In a write transaction. The tables come first, as finding them takes its own."""
        tables = self._tables()
        with self._database.transaction(write=True) as sql:
            yield sql, self._load(sql, tables)

    def _tables(self) -> list[int]:
        """The room's, but for those where a tournament's match is in play."""
        with self._database.transaction() as sql:
            stored = next(nights.steps(sql, 1), None)
        if not (stored and stored.night.is_open(self._store.calendar.now())):
            return []
        room, most = self._store.room, stored.night.queue.rules.tables
        return [n for n in room.numbers() if n <= most and not _of_a_tournament(room.in_play(n))]

    def _load(self, sql: sqlite3.Connection, tables: list[int]) -> Tonight | None:
        if not (stored := next(nights.steps(sql, 1), None)):
            return None
        players, night = roster.all_players(sql), stored.night
        same, now = counted_as(players), self._store.calendar.now()
        sittings = nights.sittings(sql, night, same) if night.is_open(now) else []
        floor = Floor(night.queue.after_merges(same), sittings, tables).followed()
        undo = self._last_step(sql, floor) if replace(night, closed=False).is_open(now) else None
        return Tonight(stored, floor, players, undo)

    def _last_step(self, sql: sqlite3.Connection, floor: Floor) -> Stored | None:
        """A match that has begun stays, and Undo goes on to the step before it."""
        in_play = {sitting.match for sitting in floor.in_play.values()}
        for stored, _ in pairwise(nights.steps(sql)):
            match = stored.step.match
            if not match or (
                match in in_play and not self._store.ledger.load(sql, match).has_begun
            ):
                return stored
        return None


def _of_a_tournament(record: Record | None) -> bool:
    return bool(record and record.fixture and not (record.match.winner or record.fixture.settled))
