"""What happened at a table, found by comparing each of its snapshots with the one before."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from tranque.app.match.views.match import Json
from tranque.scoring.game.seats import Seat
from tranque.scoring.game.tiles import Tile, canonical

_OF_A_HAND = ("number", "winner", "points", "ending", "capicua", "counted")
_OF_A_MATCH = ("names", "score", "winner", "won_by", "provisional")


@dataclass
class _Told:
    """The moves of one hand that have been given out."""

    tiles: dict[Tile, Json] = field(default_factory=dict)
    passes: set[tuple[int, Seat]] = field(default_factory=set)  # each before the tile of that order


class Changes:
    """Its events are as in `web.schemas.events`, without their time."""

    def __init__(self, snapshot: Json) -> None:
        self._latest = snapshot
        self._hands: dict[str, _Told] = {}
        self.until(snapshot)

    def current(self) -> Json | None:
        match = _match_of(self._latest)
        return match and self._context() | _match_event(match, "current")

    def until(self, snapshot: Json) -> list[Json]:
        before, self._latest = self._latest, snapshot
        events = [
            *self._moves(snapshot["camera"]),
            *_scoring(_match_of(before), _match_of(snapshot)),
            *_questions(_open_questions(before), _open_questions(snapshot)),
        ]
        return [self._context() | event for event in events]

    def _context(self) -> Json:
        match, demo = _match_of(self._latest), bool(self._latest["camera"]["demo"])
        return {"table": self._latest["table"], "match": match and match["id"], "demo": demo}

    def _moves(self, camera: Json) -> Iterator[Json]:
        """A chain that is out of sight was not taken back, and may return after another's start."""
        if not (play := camera["play"]):
            return
        told = self._hands.pop(play["id"], None) or _Told()
        self._hands = dict([*self._hands.items(), (play["id"], told)][-2:])
        played = sorted(
            (one for one in play["tiles"] if one["order"]), key=lambda one: one["order"]
        )
        laid = {canonical(one["pips"]): one for one in played}

        def move(change: str, seat: Seat | None, tile: Tile | None, end: int | None) -> Json:
            facts = {"seat": seat, "tile": tile, "end": end, "ends": camera["chain"]["ends"]}
            return {"event": "move", "change": change} | facts

        lying = {canonical(one["pips"]) for one in play["tiles"]}
        for tile in [tile for tile in reversed(told.tiles) if tile not in lying]:
            gone = told.tiles.pop(tile)
            yield move("taken_back", gone["seat"], tile, gone["end"])
        for tile, one in laid.items():
            known = told.tiles.get(tile)
            for seat in play["passed"] if one is played[-1] and not known else ():
                if (one["order"], seat) not in told.passes:
                    told.passes.add((one["order"], seat))
                    yield move("passed", seat, None, None)
            if not known or one["seat"] not in (None, known["seat"]):
                told.tiles[tile] = one
                yield move("corrected" if known else "played", one["seat"], tile, one["end"])


def _match_of(snapshot: Json) -> Json | None:
    match: Json | None = snapshot["camera"]["demo"] or snapshot["match"]
    return match


def _scoring(before: Json | None, after: Json | None) -> Iterator[Json]:
    if not after:
        return
    if not before or before["id"] != after["id"]:
        yield _match_event(after, "started")
        return
    old, new = ({hand["event"]: hand for hand in one["hands"]} for one in (before, after))
    changes = [("removed", hand) for entry, hand in old.items() if entry not in new]
    for entry, hand in new.items():
        if entry not in old or _in_brief(hand) != _in_brief(old[entry]):
            changes.append(("corrected" if entry in old else "entered", hand))
    for change, hand in changes:
        facts = {"explanation": hand["explanation"], "score": after["score"]}
        yield {"event": "hand", "change": change} | _in_brief(hand) | facts
    differs = {name for name in _OF_A_MATCH if before[name] != after[name]}
    if "winner" in differs:
        yield _match_event(after, "won" if after["winner"] else "reopened")
    elif differs - ({"score"} if changes else set()):
        yield _match_event(after, "changed")


def _in_brief(hand: Json) -> Json:
    return {"entry": hand["event"]} | {name: hand[name] for name in _OF_A_HAND}


def _match_event(match: Json, change: str) -> Json:
    facts = {"target": match["rules"]["target"], "hands": list(map(_in_brief, match["hands"]))}
    return {"event": "match", "change": change} | {key: match[key] for key in _OF_A_MATCH} | facts


def _open_questions(snapshot: Json) -> dict[str, Json]:
    """The pads' open lines, and a result of the camera's that waits without one."""
    found = {}
    for match in filter(None, (_match_of(snapshot), *snapshot["earlier"])):
        for one in match["questions"]:
            name = one.get("proposal") or f"{match['id']}-{one['event']}"
            facts = {key: one[key] for key in ("cause", "kind", "number")}
            found[name] = facts | {"match": match["id"], "text": one.get("write")}
    waiting = snapshot["camera"]["waiting"]
    if waiting and waiting["final"] and (waiting["doubt"] or waiting["id"] in found):
        lineless = {"cause": "camera", "kind": waiting["kind"], "number": None}
        text = {"text": waiting["doubt"] or waiting["explanation"]}
        found[waiting["id"]] = found.get(waiting["id"], lineless) | text
    return found


def _questions(before: dict[str, Json], after: dict[str, Json]) -> Iterator[Json]:
    for change, these, others in (("settled", before, after), ("asked", after, before)):
        for name, facts in these.items():
            if name not in others:
                yield {"event": "question", "change": change, "question": name} | facts
