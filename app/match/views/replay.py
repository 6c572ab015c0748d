"""A followed hand as JSON for its replay, with what the referee finds in it."""

from tranque.app.match.followed import followed_hand
from tranque.app.match.views.match import Json
from tranque.app.match.views.result import finding_view, moves_view
from tranque.app.match.writing.findings import Case
from tranque.app.match.writing.seats import Reseated, version_of
from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.tiles import HAND_SIZE, canonical, flipped
from tranque.scoring.match import events
from tranque.scoring.match.events import Entry, Event
from tranque.scoring.match.state import Line, Match
from tranque.scoring.review.followed import FollowedHand, chains


def replay_view(match: Match, line: Line, followed: FollowedHand | None = None) -> Json:
    followed = followed or followed_hand(line, match.rules)
    laid = chains(followed.moves)
    outlines = {
        tuple(tile["pips"]): tile["corners"]
        for tile in (line.evidence or {}).get("tiles", ())
        if tile.get("corners") and not tile.get("photo")
    }
    for tile, corners in list(outlines.items()):
        outlines.setdefault(flipped(tile), corners[2:] + corners[:2])
    return {
        "event": line.event,
        "number": line.hand_number,
        "version": version_of(match, line),
        "explanation": line.message.as_json(),
        "dealt": HAND_SIZE[match.rules.set],
        "chain": [{"pips": tile, "corners": outlines.get(tile)} for tile in laid[-1]],
        "moves": [
            move | {"ends": ends_of(chain) if chain else None}
            for move, chain in zip(moves_view(followed.moves), laid, strict=True)
        ],
        "hands": {seat: list(map(canonical, hand)) for seat, hand in followed.hands.items()},
        "pooled": list(map(canonical, followed.pooled)),
        "unseen": sorted(followed.unseen),
    }


def correction_view(match: Match, reseated: Reseated) -> Json:
    line = reseated.line
    changes = reseated.changes_the_score and not reseated.problem
    others = (one for one in match.lines if one.hand_number == line.hand_number and one.points)
    return {
        "replay": replay_view(match, line, reseated.followed),
        "problem": reseated.problem and reseated.problem.as_json(),
        "would_be": _effect(match, reseated.edit(reseated.result), line.event) if changes else None,
        "other_lines": [one.message.as_json() for one in others if not one.hand],
    }


def case_view(match: Match, case: Case) -> Json:
    view = finding_view(case.finding, match.names) | {
        "id": case.id,
        "event": case.line.event,
        "number": case.line.hand_number,
        "played": case.played,
        "note": case.finding.is_a_note,
        "before_correction": case.before_correction,
    }
    if entry := case.settled_by:
        given = isinstance(entry.event, events.Infraction)
        words = (line.message.as_json() for line in match.lines if line.event == entry.number)
        settled = {"event": entry.number, "penalty": next(words, None) if given else None}
        return view | {"settled": settled, "offer": None}
    infraction = case.infraction
    offer = infraction and _effect(match, infraction, len(match.log) + 1)
    return view | {"settled": None, "offer": offer}


def _effect(match: Match, event: Event, line_event: int) -> Json:
    """What that line would say, and how the match would stand, if the event were written."""
    after = match.with_entries([Entry(len(match.log) + 1, event)])
    line = next(one for one in after.lines if one.event == line_event)
    return {
        "kind": line.kind,
        "explanation": line.message.as_json(),
        "score": after.score,
        "winner": after.winner,
        "now": {"score": match.score, "winner": match.winner},
    }
