"""The events of a followed game as JSON, the same for `tranque replay` and for Python."""

from tranque.app.match.views.match import Json
from tranque.app.match.views.result import moves_view, result_view
from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.tiles import Tile, canonical
from tranque.scoring.match.direction import as_played
from tranque.vision.live.events import ChainChanged, Event, HandEnded, Passed


def is_final(event: Event) -> bool:
    """A result in doubt is told early for the page, and again once the hand is over."""
    return event.final if isinstance(event, HandEnded) else True


def unseen_in(ended: HandEnded) -> set[Tile]:
    """The result's tiles that were worked out: not in its picture, nor seen to be played."""
    arrived = {canonical(one.tile) for one in ended.moves if one.tile and one.time is not None}
    return set(map(canonical, ended.result.position.tiles)) - arrived - ended.corners.keys()


def pass_points(event: Passed, rules: Rules) -> int:
    return rules.pass_points(event.kind, event.after_double)


def event_view(event: Event, rules: Rules) -> Json:
    time = round(event.time, 2)
    match event:
        case ChainChanged(tiles=tiles, doubts=doubts):
            ends = ends_of(tiles) if tiles else []
            found = [doubt.as_json() for doubt in doubts]
            otherwise = {"direction": event.direction, "set": event.highest}
            view = {"event": "chain", "time": time, "tiles": tiles, "ends": ends, "doubts": found}
            return view | {name: value for name, value in otherwise.items() if value}
        case Passed(kind=kind, seat=seat, sure=sure):
            paid = {"side": rules.side_of(seat), "points": pass_points(event, rules), "sure": sure}
            return {"event": "pass", "time": time, "kind": kind, "seat": seat} | paid
        case HandEnded(result=result, moves=moves):
            played = {
                "moves": moves_view(moves),
                "direction": as_played(rules, moves).direction,
                "unseen": sorted(unseen_in(event)),
                "chance": round(event.chance, 4),
            }
            return {"event": "hand", "time": time} | result_view(result) | played
