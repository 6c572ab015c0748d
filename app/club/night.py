"""Run a night: every change to its queue, the start of a called match, and undo."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from tranque.app.store.database import StorageFailure
from tranque.app.store.folder import Store
from tranque.app.store.nights import Night, Step, Stored
from tranque.app.store.record import ByCamera, Record
from tranque.scoring.club.calls import Floor, Seats
from tranque.scoring.club.players import Player, counted_as
from tranque.scoring.club.queue import Party, Queue, QueueRules
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Side
from tranque.scoring.match.origin import Origin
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
        self._store, self._log = store, store.nights
        self._known: tuple[int, Tonight | None] = (-1, None)  # by the database's revision

    def latest(self) -> Tonight | None:
        """Open or not. It also stores the order in which matches have ended."""
        revision, (known_at, known) = self._store.database.revision, self._known
        if revision == known_at:
            return known
        with self._store.transaction():
            tonight = self._load()
        if tonight and tonight.night != tonight.stored.night and self.is_open(tonight):
            with contextlib.suppress(StorageFailure), self._store.transaction(write=True):
                if tonight := self._load():
                    self._log.update(tonight.stored.revision, tonight.night)
        self._known = revision, tonight
        return tonight

    def is_open(self, tonight: Tonight) -> bool:
        return tonight.night.is_open(self._store.calendar.now())

    def open(self) -> Tonight | None:
        return tonight if (tonight := self.latest()) and self.is_open(tonight) else None

    def set_up(self, preset: str, rules: Rules, queue_rules: QueueRules) -> None:
        """Open a night, or change the open one's rules for its next matches."""
        with self._store.transaction(write=True):
            if not ((tonight := self._load()) and self.is_open(tonight)):
                self._log.drop_since(0)
                night = Night(self._store.calendar.stamp(), preset, rules, Queue(queue_rules))
                return self._log.append(night, Step("opened"))
            queue = replace(tonight.night.queue, rules=queue_rules)
            night = replace(tonight.night, preset=preset, rules=rules, queue=queue)
            return self._keep(tonight, night, Step("rules"))

    def close(self) -> None:
        with self._writing() as tonight:
            self._keep(tonight, replace(tonight.night, closed=True), Step("closed"))

    def check_in(self, ids: Sequence[str], names: Sequence[str]) -> Party:
        """One player or a pair. Those given by name are added to the roster if they are new."""
        with self._writing() as tonight:
            roster = self._store.roster
            found = [*map(roster.find, ids), *map(roster.add, names)]
            party = tuple(player.id for player in found)
            if len(set(party)) < len(party):
                raise Refusal(_ONE_PERSON)
            night = replace(tonight.night, queue=tonight.night.queue.check_in(party))
            self._keep(tonight, night, Step("arrived", party))
            return party

    def leave(self, players: Party) -> None:
        self._change(Step("left", players), lambda floor: floor.queue.leave(players))

    def split(self, player: str) -> None:
        self._change(Step("split", (player,)), lambda floor: floor.queue.split(player))

    def move(self, player: str, before: str | None) -> None:
        self._change(Step("moved", (player,)), lambda floor: floor.queue.move(player, before))

    def clear(self, table: int, match: str) -> None:
        self._change(Step("cleared", table=table), lambda floor: floor.cleared(match))

    def seat(
        self, table: int, seats: Seats | None = None, by_camera: ByCamera | None = None
    ) -> Record:
        """Start the match of those called to the table. `seats` is the call that was seen."""
        ledger = self._store.ledger
        with self._writing() as tonight:
            if (playing := tonight.floor.in_play.get(table)) and playing.seats == seats:
                return ledger.get(playing.match)
            called, night = tonight.calls.get(table), tonight.night
            if not called or seats not in (None, called):
                raise Conflict(_ANOTHER_CALL(table=table))
            names: dict[Side, str] = {
                seat: tonight.players[one].name for seat, one in called.items()
            }
            record = ledger.start(
                Origin.CALL, night.preset, night.rules, names, table, by_camera=by_camera
            )
            self._log.append(night, Step("seated", table=table, match=record.id))
            return record

    def undo(self, revision: int) -> None:
        """`revision` names the step, so that two taps take back one."""
        with self._store.transaction(write=True):
            tonight = self._load()
            if not (tonight and tonight.undo and tonight.undo.revision == revision):
                raise Conflict(_ANOTHER_STEP)
            if tonight.undo.step.match:
                self._store.ledger.withdraw(self._store.ledger.get(tonight.undo.step.match))
            self._log.drop_since(revision)

    def _change(self, step: Step, change: Callable[[Floor], Queue]) -> None:
        with self._writing() as tonight:
            self._keep(tonight, replace(tonight.night, queue=change(tonight.floor)), step)

    def _keep(self, tonight: Tonight, night: Night, step: Step) -> None:
        if night != tonight.night:
            self._log.append(night, step)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[Tonight]:
        with self._store.transaction(write=True):
            if not ((tonight := self._load()) and self.is_open(tonight)):
                raise Conflict(_NOT_OPEN)
            yield tonight

    def _load(self) -> Tonight | None:
        if not (stored := next(self._log.steps(1), None)):
            return None
        players, night = self._store.roster.all(), stored.night
        same, now = counted_as(players), self._store.calendar.now()
        sittings = self._log.sittings(night, same) if night.is_open(now) else []
        tables = self._tables(night) if night.is_open(now) else []
        floor = Floor(night.queue.after_merges(same), sittings, tables).followed()
        undo = self._last_step(floor) if replace(night, closed=False).is_open(now) else None
        return Tonight(stored, floor, players, undo)

    def _tables(self, night: Night) -> list[int]:
        """The night's, but for those where a tournament's match is in play."""
        tables, most = self._store.tables, night.queue.rules.tables
        return [
            n for n in tables.numbers() if n <= most and not _of_a_tournament(tables.in_play(n))
        ]

    def _last_step(self, floor: Floor) -> Stored | None:
        """The step that Undo takes back. It skips the start of a match that has a line."""
        in_play = {sitting.match for sitting in floor.in_play.values()}
        for stored, _ in pairwise(self._log.steps()):
            match = stored.step.match
            if not match or (match in in_play and not self._store.ledger.get(match).has_begun):
                return stored
        return None


def _of_a_tournament(record: Record | None) -> bool:
    return bool(record and record.origin.in_tournament and not record.is_over)
