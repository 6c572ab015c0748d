"""Run a night: every change to its queue, the start of a called match, undo and redo."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tranque.app.club.tonight import Tonight, caught_up
from tranque.app.store.database import StorageFailure
from tranque.app.store.folder import Store
from tranque.app.store.nights import Night
from tranque.app.store.record import ByCamera, Record
from tranque.scoring.club.calls import Seats
from tranque.scoring.club.floor import Floor
from tranque.scoring.club.players import counted_as
from tranque.scoring.club.queue import Party
from tranque.scoring.club.replay import Replay
from tranque.scoring.club.steps import Setup, Step
from tranque.scoring.game.seats import Side
from tranque.scoring.match.origin import Origin
from tranque.scoring.messages import Conflict, Message, Refusal

_UNDOABLE = ("rules", "arrived", "left", "split", "moved", "cleared", "closed")

_NOT_OPEN = Message("no_night", "No night is open.", "No hay ninguna noche abierta.")
_ANOTHER_CALL = Message(
    "call_changed",
    "Those four are no longer the ones called to table {table}.",
    "Esos cuatro ya no son los llamados a la mesa {table}.",
)
_ANOTHER_STEP = Message(
    "undo_changed",
    "The queue has changed meanwhile. Nothing was done.",
    "La cola cambió mientras tanto. No se hizo nada.",
)
_ONE_PERSON = Message("one_person", "A pair is two people.", "Una pareja son dos personas.")


class Nights:
    def __init__(self, store: Store) -> None:
        self._store, self._log, self._replay = store, store.nights, Replay()
        self._known: tuple[object, Tonight | None] = (None, None)  # by `_version`
        store.ledger.queue_needs = self._needs

    def latest(self) -> Tonight | None:
        """Open or not. It also stores the order in which matches have begun and ended."""
        known_at, known = self._known
        if self._version(known) == known_at:
            return known
        with self._store.transaction():
            stored, tonight = self._log.latest(), self._load()
            self._known = (version := self._version(tonight)), tonight
        if tonight and tonight.night != stored:
            with contextlib.suppress(StorageFailure):
                self._known = self._saved(tonight, version)
        return tonight

    def open(self) -> Tonight | None:
        return tonight if (tonight := self.latest()) and tonight.is_open else None

    @contextlib.contextmanager
    def writing(self) -> Iterator[Tonight]:
        with self._store.transaction(write=True):
            if not ((tonight := self._load(save=True)) and tonight.is_open):
                raise Conflict(_NOT_OPEN)
            yield tonight

    def set_up(self, setup: Setup) -> None:
        """Open a night, or change the open one's rules."""
        with self._store.transaction(write=True):
            if not ((tonight := self._load(save=True)) and tonight.is_open):
                self._store.roster.unlist(tonight.night.newcomers if tonight else ())
                self._log.save(caught_up(self._store, self._log.new(setup)))
            elif setup != tonight.night.setup:
                self.take(tonight, Step("rules", setup=setup))

    def close(self) -> None:
        with self.writing() as tonight:
            self.take(tonight, Step("closed"))

    def named(self, ids: Sequence[str], names: Sequence[str]) -> Party:
        """The players meant. Those given by name are added to the roster if they are new."""
        roster = self._store.roster
        party = tuple(one.id for one in (*map(roster.find, ids), *map(roster.called, names)))
        if len(set(party)) < len(party):
            raise Refusal(_ONE_PERSON)
        return party

    def check_in(self, ids: Sequence[str], names: Sequence[str]) -> Party:
        """One player or a pair."""
        with self.writing() as tonight:
            party = self.named(ids, names)
            self._store.roster.enlist(party)
            self.change(tonight, Step("arrived", party))
            return party

    def leave(self, players: Party) -> None:
        with self.writing() as tonight:
            self.change(tonight, Step("left", players))

    def split(self, player: str) -> None:
        with self.writing() as tonight:
            self.change(tonight, Step("split", (player,)))

    def move(self, player: str, before: str | None) -> None:
        with self.writing() as tonight:
            self.change(tonight, Step("moved", (player, before) if before else (player,)))

    def clear(self, table: int, match: str) -> None:
        with self.writing() as tonight:
            if tonight.floor.clear(match) != tonight.floor:
                self.take(tonight, Step("cleared", match=match, table=table))

    def remove_player(self, player: str) -> None:
        """From the roster, and so from the queue."""
        with self._store.transaction(write=True):
            self._store.roster.remove(player)
            if (tonight := self._load(save=True)) and tonight.is_open:
                self.change(tonight, Step("forgotten", (player,)))

    def seat(
        self, table: int, seats: Seats | None = None, by_camera: ByCamera | None = None
    ) -> Record:
        """Start the match of those called to the table. `seats` is the call that was seen."""
        ledger = self._store.ledger
        with self.writing() as tonight:
            seen = seats and {seat: tonight.same.get(one, one) for seat, one in seats.items()}
            if (playing := tonight.floor.in_play.get(table)) and playing.seats == seen:
                return ledger.get(playing.match)
            called, setup = tonight.calls.get(table), tonight.night.setup
            if not called or seen not in (None, called):
                raise Conflict(_ANOTHER_CALL(table=table))
            names: dict[Side, str] = {
                seat: tonight.players[one].name for seat, one in called.items()
            }
            record = ledger.start(
                Origin.CALL, setup.preset, setup.rules, names, table, by_camera=by_camera
            )
            ids = {seat: tonight.ids_of(one)[0] for seat, one in called.items()}
            self._store.seatings.assign(record.id, ids)
            self.take(tonight, Step("seated", match=record.id, table=table))
            return record

    def undo(self, number: int) -> None:
        """`number` names the step, so that two taps take back one."""
        with self._store.transaction(write=True):
            tonight = self._load(save=True)
            if not (tonight and tonight.undo and tonight.undo[0] == number):
                raise Conflict(_ANOTHER_STEP)
            night, step = tonight.night, tonight.undo[1]
            if number == len(night.steps):
                night = replace(night, reopened=self._log.now())
            elif step.kind == "seated" and step.match:
                self._store.ledger.withdraw(self._store.ledger.get(step.match))
            else:
                night = night.changing(number, replace(step, undone=True))
                night = replace(night, redo=(*night.redo, number))
            self._log.save(night)

    def redo(self, number: int) -> None:
        with self.writing() as tonight:
            if not (tonight.redo and tonight.redo[0] == number):
                raise Conflict(_ANOTHER_STEP)
            night = tonight.night.changing(number, replace(tonight.redo[1], undone=False))
            self._log.save(replace(night, redo=night.redo[:-1]))

    def change(self, tonight: Tonight, step: Step) -> None:
        """Take a step about players, unless it would change nothing. Raises if it cannot be."""
        queue, players = tonight.floor.queue, [tonight.same.get(one, one) for one in step.players]
        match step.kind:
            case "arrived":
                changed = queue.check_in(tuple(players))
            case "invited":
                changed = queue.invite(*players)
            case "split":
                changed = queue.split(players[0])
            case "moved":
                changed = queue.move(players[0], players[1] if players[1:] else None)
            case "left":
                changed = queue.leave(tuple(players))
            case _:
                changed = queue.forget(tuple(players))
        if changed != queue:
            every = step.kind in ("left", "forgotten")
            ids = (tonight.ids_of(one)[: None if every else 1] for one in step.players)
            self.take(tonight, replace(step, players=sum(ids, ())))

    def take(self, tonight: Tonight, step: Step) -> None:
        """After another step of the organiser's, what was undone cannot be redone."""
        night = tonight.night.adding(step)
        self._log.save(night if step.phone or step.kind == "seated" else replace(night, redo=()))

    def _needs(self, record: Record) -> bool:
        """Whether a rematch would cancel a call, or seat somebody who plays at another table."""
        with self._store.transaction():
            if not ((tonight := self._load()) and tonight.is_open):
                return False
            floor, played = tonight.floor, self._log.played([record.id]).get(record.id)
        ids = played.sitting.seats.values() if played else ()
        others = (one.seats for table, one in floor.in_play.items() if table != record.table)
        busy = set(floor.called).union(*(seats.values() for seats in others))
        return record.table in floor.calls or any(tonight.same.get(one, one) in busy for one in ids)

    def _saved(self, tonight: Tonight, version: object) -> tuple[object, Tonight | None]:
        """Store what was noticed. If there has been a write since `version`, look again first."""
        with self._store.transaction(write=True):
            if self._version(tonight) == version:
                self._log.save(tonight.night)
                return self._version(tonight), tonight
            newer = self._load(save=True)
            return self._version(newer), newer

    def _version(self, tonight: Tonight | None) -> object:
        """It changes whenever the night may have: with every write, and when its time is up."""
        night, log = tonight.night if tonight else None, self._log
        lapsed = night and (log.has_lapsed(night), log.may_have_jumped(night))
        return self._store.database.revision, lapsed

    def _load(self, save: bool = False) -> Tonight | None:
        """Call it in a transaction, which also guards the replay."""
        if not (stored := self._log.latest()):
            return None
        is_open = self._log.is_open(stored)
        night = caught_up(self._store, stored) if is_open else stored
        if save and night != stored:
            self._log.save(night)
        players = self._store.roster.all()
        same, matches = counted_as(players), self._log.played(night.matches if is_open else ())
        floor = self._replay.run(night.steps, matches, same) if is_open else Floor()
        redo = (night.redo[-1], night.steps[night.redo[-1]]) if night.redo else None
        return Tonight(night, is_open, floor, players, same, self._last_step(night, floor), redo)

    def _last_step(self, night: Night, floor: Floor) -> tuple[int, Step] | None:
        """The step that Undo takes back. It passes over players' own, and a match with a line."""
        if self._log.has_lapsed(night):
            by_a_jump = self._log.may_have_jumped(night) and not night.closed
            return (len(night.steps), Step("closed")) if by_a_jump else None
        in_play, ledger = {one.match for one in floor.in_play.values()}, self._store.ledger
        for number in reversed(range(night.fixed, len(night.steps))):
            step = night.steps[number]
            if step.kind == "seated" and step.match in in_play:
                if not ledger.get(step.match).has_begun:
                    return number, step
            elif step.kind in _UNDOABLE and not (step.undone or step.phone):
                return number, step
        return None
