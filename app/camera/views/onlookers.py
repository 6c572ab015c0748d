"""What a television draws of a hand. It needs no key, so it gives out only what the table sees."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tranque.app.camera.results.entering import open_line_of
from tranque.app.camera.results.proposals import Proposal
from tranque.app.match.views.match import Json
from tranque.app.store.ledger import Record
from tranque.scoring.game.hand import Hand, Payout
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import Result, score_position
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.tiles import Tile, canonical, pip_sum
from tranque.vision.config.tracking import TRACKING
from tranque.vision.live.events import ChainChanged


def play_view(chain: ChainChanged, seats_known: bool) -> Json | None:
    """Until somebody says who sits where, no seat is named."""
    progress = chain.progress
    if not progress:
        return None
    plays = [move for move in progress.moves if move.tile]
    moves = {
        canonical(move.tile): {
            "order": order,
            "seat": move.seat if move.sure and seats_known else None,
            "end": move.end,
        }
        for order, move in enumerate(plays, 1)
        if move.tile
    }
    unknown = {"order": None, "seat": None, "end": None}
    return {
        "id": progress.name,
        "tiles": [
            {"pips": pips, "corners": corners, "unseen": corners is None}
            | moves.get(canonical(pips), unknown)
            for pips, corners in zip(chain.tiles, progress.corners, strict=True)
        ],
        "turn": progress.turn if seats_known else None,
        "held": progress.held if seats_known else {},
        "passed": progress.passed if seats_known else [],
    }


class _Finished(NamedTuple):
    hand: Hand
    paid: Payout
    tiles: list[Json]  # as in its evidence


def count_view(chain: ChainChanged, proposals: Sequence[Proposal], record: Record) -> Json | None:
    """The latest hand's leftover tiles, from when it is surely over until another is in play."""
    finished = _latest_finished(proposals, record)
    if not finished:
        return None
    (hand, paid, tiles), match = finished, record.match
    at = {
        place: [(one["pips"][0], one["pips"][1]) for one in tiles if one["place"] == place]
        for place in (*SEATS, "pool", "chain")
    }
    counted = Result(Position(), match.rules, hand, ()).counted_seats
    left = {place: at[place] for place in (*SEATS, "pool") if at[place]}
    adds_up = sum(pip_sum(at[place]) for place in (*counted, "pool")) == hand.pips
    if match.rules.worth == "one":  # only a tranque is counted, to see who has won it
        shown = Position({seat: at[seat] for seat in SEATS}, winner=hand.winner)
        adds_up = not shown.out and score_position(shown, match.rules).sure
    if not left or (hand.winner and not adds_up):  # it was typed, or corrected since
        return None
    leftovers = {canonical(tile) for held in left.values() for tile in held}
    goes_on = not leftovers.isdisjoint(map(canonical, chain.tiles))
    if chain.progress and (goes_on or not same_chain(chain.tiles, at["chain"])):
        return None
    unseen = {canonical(one["pips"]) for one in tiles if one.get("unseen")}
    return {
        "groups": [
            {
                "seat": None if place == "pool" else place,
                "tiles": sorted(map(canonical, held), key=sum, reverse=True),
                "unseen": sorted(unseen.intersection(map(canonical, held)), key=sum, reverse=True),
                "counted": place in (*counted, "pool") and match.rules.worth != "one",
            }
            for place, held in left.items()
        ],
        "ending": hand.ending,
        "winner": hand.winner,
        "points": paid.points,
        "explanation": paid.message.as_json(),
    }


def _latest_finished(proposals: Sequence[Proposal], record: Record) -> _Finished | None:
    """The camera's sure result, or what is on the pad. A hand in doubt may still be in play."""
    match = record.match
    waiting = [one for one in proposals if one.kind == "hand" and not one.superseded]
    if waiting:
        latest = waiting[-1]
        sure = latest.final and not (latest.doubts or latest.stopped)
        if not (sure and latest.hand and latest.evidence):
            return None
        paid = match.would_pay(latest.hand, open_line_of(latest, match))
        return _Finished(latest.hand, paid, latest.evidence["tiles"])
    for line in match.hands[-1:]:
        if line.hand and line.evidence and line.hand_number == match.next_hand - 1:
            paid = Payout(line.parts, line.message, line.resets)
            return _Finished(line.hand, paid, line.evidence.get("tiles", []))
    return None


def same_chain(first: Sequence[Tile], second: Sequence[Tile]) -> bool:
    ours, theirs = (set(map(frozenset, pairwise(map(canonical, one)))) for one in (first, second))
    return len(ours & theirs) > TRACKING.phases.same_chain * len(theirs)
