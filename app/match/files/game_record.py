"""A hand or a match as a JSON record that imports again. See docs/reference/replay.md."""

import json
import re
from dataclasses import asdict
from typing import Any

from tranque.app.match.evidence import stored_moves
from tranque.app.match.followed import followed_hand, has_moves
from tranque.app.match.writing.findings import opening_of
from tranque.app.store.record import Record
from tranque.scoring.game.hand import hand_sum
from tranque.scoring.game.rules import Rules
from tranque.scoring.match import events
from tranque.scoring.match.events import Entry, Event
from tranque.scoring.match.state import Line, Match
from tranque.scoring.messages import Conflict, Message

Json = dict[str, Any]

VERSION = 1
HAND, MATCH = "tranque-hand", "tranque-match"

_TYPES: dict[type, str] = {
    events.HandPlayed: "hand",
    events.PipsLeft: "left",
    events.EndsScored: "ends",
    events.PassBonus: "pass",
    events.Adjusted: "adjustment",
    events.Infraction: "infraction",
    events.Redealt: "redeal",
    events.OpenerNamed: "opener",
    events.TimeCalled: "time",
    events.Ruled: "ruling",
    events.LeftOpen: "open",
}
# A tile or a move. No text matches, as a line break inside one is escaped.
_SHORT_PART = re.compile(r'\[\n\s+\d+,\s+\d+\s+\]|\{\n\s+"seat": "\w+",\s+"tile": [^{}]*\}')
_TWO_VERSIONS = Message(
    "still_open",
    "The match has two versions of a line. Answer that question first.",
    "La partida tiene dos versiones de un apunte. Responde primero esa pregunta.",
)


def as_text(content: Json) -> str:
    """Indented, but with each move on one line."""
    text = json.dumps(content, indent=1, ensure_ascii=False)
    return _SHORT_PART.sub(lambda part: json.dumps(json.loads(part[0])), text) + "\n"


def hand_record(record: Record, line: Line) -> Json:
    match, premio = record.match, line.parts.get("premio", 0)
    assert line.hand
    return _heading(HAND, record) | {
        "number": line.hand_number,
        "opening": asdict(opening_of(match, line)),
        "premio": premio,
        # A hand that ended a streak has none to end when it is on its own.
        "points": sum(hand_sum(line.hand, match.rules, premio).values()),
        **_result(line),
        **play_of(line, match.rules),
    }


def match_record(record: Record) -> Json:
    if record.match.versions.questions:
        raise Conflict(_TWO_VERSIONS)
    match = record.match
    totals = {"score": match.score, "winner": match.winner, "winners": match.winners}
    return _heading(MATCH, record) | totals | {"entries": entries_of(match)}


def entries_of(match: Match) -> list[Json]:
    """What counts, as corrected and in the pad's order."""
    versions, lines = match.versions, {line.event: line for line in match.hands}
    cells = [cell for one in match.rounds for cell in one.left.values()]
    # A corrected number keeps the place of the first one.
    first = {min(one.number for one in cell.entries): cell for cell in cells}

    def hand_cited(event: Event) -> int | None:
        cites = event.cites if isinstance(event, events.Infraction | events.Ruled) else None
        hand = versions.current(cites.hand) if cites else None
        return hand.number if hand and hand.number in lines else None

    def counts(entry: Entry) -> bool:
        event = entry.event
        if isinstance(event, events.PipsLeft):
            return entry.number in first
        idle = isinstance(event, events.Ruled) and event.cites and not hand_cited(event)
        return type(event) in _TYPES and entry.number not in versions.held and not idle

    kept = list(filter(counts, versions.in_order))
    places = {entry.number: place for place, entry in enumerate(kept, 1)}

    def facts(entry: Entry) -> Json:
        match event := entry.event:
            case events.HandPlayed():
                line = lines[entry.number]
                return _result(line) | (play_of(line, match.rules) if has_moves(line) else {})
            case events.PipsLeft(number, side):
                return {"number": number, "side": side, "pips": first[entry.number].pips}
            case events.OpenerNamed():
                return {"opener": event.opener, "by_camera": entry.stamp.author == events.CAMERA}
            case events.LeftOpen():
                return {"kind": event.kind}
            case events.PassBonus(side, kind, after_double=True):
                return {"side": side, "kind": kind}
        fields = asdict(event)
        cites, hand = fields.pop("cites", None), hand_cited(event)
        return fields | ({"cites": cites | {"hand": places[hand]}} if hand else {})

    return [
        {"type": _TYPES[type(entry.event)], "time": entry.made} | facts(entry) for entry in kept
    ]


def play_of(line: Line, rules: Rules) -> Json:
    followed = followed_hand(line, rules)
    pooled = {"pooled": followed.pooled} if followed.pooled else {}
    unseen = {"unseen": sorted(followed.unseen)} if followed.unseen else {}
    return {"moves": stored_moves(followed.moves), "hands": followed.hands, **pooled, **unseen}


def _result(line: Line) -> Json:
    return {"hand": line.hand and asdict(line.hand)}


def _heading(name: str, record: Record) -> Json:
    return {
        "format": name,
        "version": VERSION,
        "started_at": record.started_at,
        "rules": record.preset,
        "options": record.match.rules.as_options(),
        "names": record.match.names,
    }
