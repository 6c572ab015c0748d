"""A night and its queue. Anyone may see it, as anyone may see the names at a table."""

from collections.abc import Iterable
from typing import Literal

from tranque.app.club.night import Tonight
from tranque.app.schemas import Schema, Text
from tranque.app.store.folder import Store
from tranque.app.store.nights import Kind
from tranque.scoring.club.calls import Seats
from tranque.scoring.club.players import Player
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.messages import Message

_NEXT_SHOWN = 6

_STEPS: dict[Kind, Message] = {
    "rules": Message("rules", "The change of the night's rules", "El cambio de reglas de la noche"),
    "arrived": Message("arrived", "Checked in: {who}", "Llegada de {who}"),
    "left": Message("left", "Left: {who}", "Salida de {who}"),
    "split": Message("split", "{who} left their partner", "{who} dejó su pareja"),
    "moved": Message("moved", "{who} changed places", "{who} cambió de turno"),
    "seated": Message("seated", "The match at table {table}", "La partida de la mesa {table}"),
    "cleared": Message("cleared", "All rose from table {table}", "Se levantó la mesa {table}"),
    "closed": Message("closed", "The end of the night", "El cierre de la noche"),
}


class Person(Schema):
    id: str
    name: str


class Call(Schema):
    table: int
    seats: dict[Seat, Person]


class Calls(Schema):
    """`next` are the first of those who wait, alone or in pairs."""

    calls: list[Call]
    next: list[list[Person]]


class QueueTable(Call):
    """`match` is in play, or is the last of the `wins` in a row of those `staying`."""

    state: Literal["playing", "called", "waiting", "tournament"]
    match: str | None
    score: dict[Side, int] | None
    staying: list[Person]
    wins: int


class InLine(Schema):
    players: list[Person]
    called: int | None


class QueueView(Schema):
    """`parties` are all who are here, and `line` those of them who are not at a table."""

    preset: str
    rules: Rules
    tables: int
    winners_stay: bool
    most_wins: int
    split_winners: bool
    floor: list[QueueTable]
    line: list[InLine]
    parties: list[list[Person]]
    away: list[Person]


class Undoable(Schema):
    revision: int
    explanation: Text


def person_view(player: Player) -> Person:
    return Person(id=player.id, name=player.name)


def calls_view(tonight: Tonight | None) -> Calls | None:
    """What every table's screens show."""
    if not tonight:
        return None
    waiting = [party for party in tonight.floor.waiting if party[0] not in tonight.called]
    return Calls(
        calls=[Call(table=n, seats=_seats(tonight, seats)) for n, seats in tonight.calls.items()],
        next=[_people(tonight, party) for party in waiting[:_NEXT_SHOWN]],
    )


def queue_view(store: Store, tonight: Tonight) -> QueueView:
    night, floor = tonight.night, tonight.floor
    numbers = [number for number in store.tables.numbers() if number <= night.queue.rules.tables]
    return QueueView(
        **vars(night.queue.rules),
        preset=night.preset,
        rules=night.rules,
        floor=[_table(store, tonight, number) for number in numbers],
        line=[
            InLine(players=_people(tonight, party), called=tonight.called.get(party[0]))
            for party in floor.queue.leave(tuple(floor.at_a_table)).line
        ],
        parties=[_people(tonight, party) for party in night.queue.line],
        away=_people(tonight, night.queue.away),
    )


def undo_view(tonight: Tonight | None) -> Undoable | None:
    if not (tonight and (undo := tonight.undo)) or undo.step.kind not in _STEPS:
        return None
    who = " / ".join(one.name for one in _people(tonight, undo.step.players))
    message = _STEPS[undo.step.kind](who=who, table=undo.step.table)
    return Undoable(revision=undo.revision, explanation=Text.of(message))


def _table(store: Store, tonight: Tonight, number: int) -> QueueTable:
    floor, call = tonight.floor, tonight.calls.get(number)
    playing, last = floor.in_play.get(number), floor.last.get(number)
    staying = [one for one in floor.staying.get(number, ()) if call or one not in tonight.called]
    free = number in floor.staying
    return QueueTable(
        table=number,
        state="playing" if playing else "called" if call else "waiting" if free else "tournament",
        match=last.match if last and (playing or staying) else None,
        seats=_seats(tonight, playing.seats if playing else call or {}),
        score=store.ledger.get(playing.match).match.score if playing else None,
        staying=_people(tonight, staying),
        wins=max((floor.wins_in_a_row(one, number) for one in staying), default=0),
    )


def _people(tonight: Tonight, players: Iterable[str]) -> list[Person]:
    return [person_view(tonight.players[one]) for one in players if one in tonight.players]


def _seats(tonight: Tonight, seats: Seats) -> dict[Seat, Person]:
    return dict(zip(seats, _people(tonight, seats.values()), strict=True))
