"""A match as JSON, the same for the API and for exports."""

from dataclasses import asdict
from typing import Any

from tranque.app.match.followed import has_moves
from tranque.app.store.ledger import Record
from tranque.scoring.match import events
from tranque.scoring.match.salida import shuffler
from tranque.scoring.match.state import Line, Match, OpenLine, in_words
from tranque.scoring.match.versions import line_of
from tranque.scoring.messages import Message

Json = dict[str, Any]

_WRITES_NAMED = 20  # so that a phone whose answer was lost does not show its write twice

_CHANGES: dict[type, Message] = {
    events.HandEdited: Message("edit", "The correction of a hand", "La corrección de una mano"),
    events.Struck: Message("removal", "The removal of a line", "El borrado de un apunte"),
    events.Answered: Message("answer", "The answer to a question", "La respuesta a una pregunta"),
    events.OpenerNamed: Message("opener", "Who opens", "Quién sale"),
}
_KINDS: dict[type, str] = {events.HandPlayed: "hand", events.HandEdited: "correction"}


def match_view(record: Record) -> Json:
    """Safe for anyone to see: the photos and tiles of a hand have a route of their own."""
    match, fixture = record.match, record.fixture
    lines = [line_view(line) | {"row": row} for row, line in enumerate(match.lines)]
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
        "six_love": match.six_love,
        "on_the_board": match.on_the_board,
        "hands": [line for line in lines if line["kind"] == "hand"],
        "extras": [line for line in lines if line["kind"] != "hand"],
        "next_hand": match.next_hand,
        "provisional": match.provisional,
        "questions": [question_view(match, line) for line in match.open_lines],
        "writes": [
            entry.stamp.request for entry in match.log[-_WRITES_NAMED:] if entry.stamp.request
        ],
        "direction": match.direction,
        "last_opener": match.last_opener,
        "opener": match.opener,
        "opening_tile": match.opening_tile,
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
        view |= asdict(line.hand) | {"sum": line.parts, "edited": line.edited}
        view["resets"] = line.resets
        view["photo"] = bool(line.evidence and line.evidence.get("photos"))
        view["replay"] = has_moves(line)
    return view


def question_view(match: Match, line: OpenLine) -> Json:
    """An open line has no versions: what the camera saw is with the camera."""
    view = {"event": line.event, "number": line.hand_number, "row": line.lines_before}
    event = match.log[line.event - 1].event
    if isinstance(event, events.LeftOpen):
        cause = "stopped" if event.stopped else "camera"
        return view | {"cause": cause, "kind": event.kind, "proposal": event.proposal}
    question = match.versions.questions[line.event]
    held, rival = question.held, question.rival
    subject = line_of(rival or held)
    on_the_pad = next((one for one in match.lines if one.event == subject), None)
    other = on_the_pad.hand if on_the_pad else None
    rivals = events.HandPlayed(other) if other else rival and match.as_corrected(rival)
    return view | {
        "cause": question.asked.cause,
        "kind": _KINDS.get(type(held.event), "extra"),
        "about": on_the_pad and on_the_pad.hand_number,
        "write": in_words(match.as_corrected(held), match.rules, match.names).as_json(),
        "pad": rivals and in_words(rivals, match.rules, match.names).as_json(),
    }


def _undo_view(match: Match) -> Json | None:
    entry = events.next_to_undo(match.log)
    if entry is None:
        return None
    lines = {line.event: line.message for line in match.lines}
    message = lines.get(entry.number) or _CHANGES[type(entry.event)]
    return {"event": entry.number, "explanation": message.as_json()}
