"""A match as JSON, the same for the API and for exports."""

from dataclasses import asdict
from typing import Any

from tranque.app.store.ledger import Record
from tranque.scoring import events
from tranque.scoring.match import Line, Match
from tranque.scoring.messages import Message
from tranque.scoring.salida import shuffler

Json = dict[str, Any]

_CHANGES: dict[type, Message] = {
    events.HandEdited: Message("edit", "The correction of a hand", "La corrección de una mano"),
    events.Struck: Message("removal", "The removal of a line", "El borrado de un apunte"),
    events.OpenerNamed: Message("opener", "Who opens", "Quién sale"),
}


def match_view(record: Record) -> Json:
    """Safe for anyone to see: the photos and tiles of a hand have a route of their own."""
    match, fixture = record.match, record.fixture
    return {
        "id": record.id,
        "revision": len(match.log),
        "preset": record.preset,
        "rules": match.rules.as_options(),
        "started_at": record.started_at,
        "names": match.names,
        "score": match.score,
        "needed": {
            side: max(match.rules.target - points, 0) for side, points in match.score.items()
        },
        "winner": match.winner,
        "won_by": match.won_by,
        "shutout": match.shutout,
        "hands": [line_view(line) for line in match.hands],
        "extras": [line_view(line) for line in match.lines if not line.hand],
        "opener": match.opener,
        "shuffler": shuffler(match.opener),
        "premio": match.next_premio,
        "opening_pass_paid": match.opening_pass_paid,
        "warned": match.warned,
        "touched": match.touched,
        "clock": {
            "elapsed": round(record.elapsed, 1),
            "running": match.clock_running and not match.winner,
        },
        "tournament": fixture
        and {"round": fixture.round, "table": fixture.table, "remote": bool(fixture.desk_match)},
        "calls_judge": match.calls_judge,
        "undo": _undo_view(match),
    }


def line_view(line: Line) -> Json:
    view = {
        "event": line.event,
        "kind": line.kind,
        "number": line.hand_number,
        "side": line.side,
        "points": line.points,
        "counted": line.counted,
        "score": line.score,
        "explanation": line.message.as_json(),
    }
    if line.hand:
        has_photo = bool(line.evidence and line.evidence.get("photos"))
        view |= asdict(line.hand) | {"sum": line.parts, "edited": line.edited, "photo": has_photo}
    return view


def _undo_view(match: Match) -> Json | None:
    entry = events.next_to_undo(match.log)
    if entry is None:
        return None
    lines = {line.event: line.message for line in match.lines}
    message = lines.get(entry.number) or _CHANGES[type(entry.event)]
    return {"event": entry.number, "explanation": message.as_json()}
