"""A night as JSON. Anyone may see it, as anyone may see the names at a table."""

from collections.abc import Iterable
from dataclasses import asdict

from tranque.app.club.night import Nights, Tonight
from tranque.app.match.views.match import Json
from tranque.app.store.folder import Store
from tranque.app.store.nights import Kind
from tranque.scoring.club.calls import Seats
from tranque.scoring.club.players import Player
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


def person_view(player: Player) -> Json:
    return {"id": player.id, "name": player.name}


def calls_view(tonight: Tonight | None) -> Json | None:
    """What every table's screens show."""
    if not tonight:
        return None
    calls = [
        {"table": table, "seats": _seats(tonight, seats)} for table, seats in tonight.calls.items()
    ]
    return {"calls": calls, "next": _waiting(tonight)[:_NEXT_SHOWN]}


def queue_view(store: Store, nights: Nights) -> Json:
    tonight = nights.latest()
    is_open = tonight and nights.is_open(tonight)
    return {
        "queue": _queue(store, tonight) if tonight and is_open else None,
        "undo": _undo(tonight) if tonight else None,
    }


def _queue(store: Store, tonight: Tonight) -> Json:
    night, floor = tonight.night, tonight.floor
    numbers = [number for number in store.room.numbers() if number <= night.queue.rules.tables]
    return asdict(night.queue.rules) | {
        "preset": night.preset,
        "rules": night.rules.as_options(),
        "floor": [_table(store, tonight, number) for number in numbers],
        "line": [
            {"players": _people(tonight, party), "called": tonight.called.get(party[0])}
            for party in floor.queue.leave(tuple(floor.at_a_table)).line
        ],
        "parties": [_people(tonight, party) for party in night.queue.line],
        "away": _people(tonight, night.queue.away),
    }


def _table(store: Store, tonight: Tonight, number: int) -> Json:
    floor, call = tonight.floor, tonight.calls.get(number)
    playing, last = floor.in_play.get(number), floor.last.get(number)
    staying = [one for one in floor.staying.get(number, ()) if call or one not in tonight.called]
    free = "called" if call else "waiting" if number in floor.staying else "tournament"
    return {
        "table": number,
        "state": "playing" if playing else free,
        "match": last.match if last and (playing or staying) else None,
        "seats": _seats(tonight, playing.seats if playing else call or {}),
        "score": store.ledger.get(playing.match).match.score if playing else None,
        "staying": _people(tonight, staying),
        "wins": max((floor.wins_in_a_row(one, number) for one in staying), default=0),
    }


def _undo(tonight: Tonight) -> Json | None:
    if not (undo := tonight.undo) or undo.step.kind not in _STEPS:
        return None
    who = " / ".join(one["name"] for one in _people(tonight, undo.step.players))
    message = _STEPS[undo.step.kind](who=who, table=undo.step.table)
    return {"revision": undo.revision, "explanation": message.as_json()}


def _waiting(tonight: Tonight) -> list[list[Json]]:
    return [
        _people(tonight, party) for party in tonight.floor.waiting if party[0] not in tonight.called
    ]


def _people(tonight: Tonight, players: Iterable[str]) -> list[Json]:
    known = (tonight.players[one] for one in players if one in tonight.players)
    return [person_view(player) for player in known]


def _seats(tonight: Tonight, seats: Seats) -> Json:
    return dict(zip(seats, _people(tonight, seats.values()), strict=True))
