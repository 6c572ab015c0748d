"""A night and its queue. Anyone may see it, as anyone may see the names at a table."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal

from tranque.app.club.tonight import Tonight
from tranque.app.schemas import Schema, Text
from tranque.app.store.folder import Store
from tranque.scoring.club.calls import Seats
from tranque.scoring.club.players import Player
from tranque.scoring.club.steps import Kind, Step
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
    """`match` is in play, or is the last of the `wins` in a row of those `staying`.

    `due` are those whose turn it was, as the night now stands, where others are playing.
    """

    state: Literal["playing", "called", "waiting", "tournament"]
    match: str | None
    score: dict[Side, int] | None
    staying: list[Person]
    wins: int
    due: list[Person]


class InLine(Schema):
    """One who `needs_partner` is passed over until another is waiting alone."""

    players: list[Person]
    called: int | None
    needs_partner: bool


class Invitation(Schema):
    player: Person
    partner: Person


class Undoable(Schema):
    revision: int
    explanation: Text


class QueueView(Schema):
    """`parties` are all who are here, and `line` those of them who are not at a table.

    `merged` gives the player that each merged id counts as.
    """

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
    invitations: list[Invitation]
    merged: dict[str, str]
    redo: Undoable | None


def person_view(player: Player) -> Person:
    return Person(id=player.id, name=player.name)


def calls_view(tonight: Tonight | None) -> Calls | None:
    """What every table's screens show."""
    if not tonight:
        return None
    waiting = [party for party in tonight.floor.waiting if party[0] not in tonight.floor.called]
    return Calls(
        calls=[Call(table=n, seats=_seats(tonight, seats)) for n, seats in tonight.calls.items()],
        next=[_people(tonight, party) for party in waiting[:_NEXT_SHOWN]],
    )


def queue_view(store: Store, tonight: Tonight) -> QueueView:
    setup, floor, queue = tonight.night.setup, tonight.floor, tonight.floor.queue
    numbers = [n for n in floor.room if n <= floor.rules.tables or n in floor.in_play]
    return QueueView(
        **vars(floor.rules),
        preset=setup.preset,
        rules=setup.rules,
        floor=[_table(store, tonight, number) for number in numbers],
        line=[
            InLine(
                players=_people(tonight, party),
                called=floor.called.get(party[0]),
                needs_partner=party[0] == floor.without_a_partner,
            )
            for party in queue.leave((*floor.playing, *chain(*floor.staying.values()))).line
        ],
        parties=[_people(tonight, party) for party in queue.line],
        away=_people(tonight, queue.away),
        invitations=[
            Invitation(player=two[0], partner=two[1])
            for two in (_people(tonight, two) for two in queue.invitations)
            if len(two) == 2
        ],
        merged={player: into for player, into in tonight.same.items() if player != into},
        redo=_step_view(tonight, *tonight.redo) if tonight.redo else None,
    )


def undo_view(tonight: Tonight | None) -> Undoable | None:
    return _step_view(tonight, *tonight.undo) if tonight and tonight.undo else None


def _step_view(tonight: Tonight, number: int, step: Step) -> Undoable:
    ids = step.players[:1] if step.kind == "moved" else step.players
    people = _people(tonight, dict.fromkeys(tonight.same.get(one, one) for one in ids))
    message = _STEPS[step.kind](who=" / ".join(one.name for one in people), table=step.table)
    return Undoable(revision=number, explanation=Text.of(message))


def _table(store: Store, tonight: Tonight, number: int) -> QueueTable:
    floor, call = tonight.floor, tonight.calls.get(number)
    playing, last = floor.in_play.get(number), floor.last.get(number)
    staying, free = floor.staying.get(number, ()), number in floor.staying
    return QueueTable(
        table=number,
        state="playing" if playing else "called" if call else "waiting" if free else "tournament",
        match=last.match if last and (playing or staying) else None,
        seats=_seats(tonight, playing.seats if playing else call or {}),
        score=store.ledger.get(playing.match).match.score if playing else None,
        staying=_people(tonight, staying),
        wins=max((floor.wins.get(one, 0) for one in staying), default=0),
        due=_people(tonight, filter(tonight.is_here, floor.due[number] if playing else ())),
    )


def _people(tonight: Tonight, players: Iterable[str]) -> list[Person]:
    return [person_view(tonight.players[one]) for one in players if one in tonight.players]


def _seats(tonight: Tonight, seats: Seats) -> dict[Seat, Person]:
    return dict(zip(seats, _people(tonight, seats.values()), strict=True))
