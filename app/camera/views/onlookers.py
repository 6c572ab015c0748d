"""What a television draws of a hand. It needs no key, so it gives out only what the table sees."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tranque.app.camera.results.entering import open_line_of
from tranque.app.camera.results.proposals import Proposal
from tranque.app.schemas import Pips, Schema, Text, left_out_if_none
from tranque.app.store.record import Record
from tranque.scoring.game.hand import Ending, Hand, Payout
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import Result, score_position
from tranque.scoring.game.seats import SEATS, Seat, Side
from tranque.scoring.game.tiles import Tile, canonical, pip_sum
from tranque.scoring.match.events import Evidence
from tranque.vision.config.tracking import TRACKING
from tranque.vision.live.events import ChainChanged, Corners


class PlayedTile(Schema):
    """`order` counts the tiles as they were played, from 1. `end` is the number that it joined.

    `corners` start at the first half, in tile widths from the table's centre, with south towards +y
    and east towards +x. An `unseen` tile was worked out from its neighbours.
    """

    pips: Pips
    corners: Corners | None
    unseen: bool
    order: int | None
    seat: Seat | None
    end: int | None


class HandInPlay(Schema):
    """`tiles` run from end to end. `passed` did so just before the latest tile.

    A seat or a count that the camera is not sure of is null or left out. With fewer than four
    players, `chairs` says at which side of the table each seat is.
    """

    id: str
    tiles: list[PlayedTile]
    turn: Seat | None
    held: dict[Seat, int]
    passed: list[Seat]
    chairs: dict[Seat, Seat] | None = left_out_if_none()


class Leftovers(Schema):
    """Tiles that were pushed together have no `seat`.

    Those of the `tiles` that are `unseen` were worked out from the others.
    """

    seat: Seat | None
    tiles: list[Pips]
    unseen: list[Pips]
    counted: bool


class HandCount(Schema):
    """The latest hand, from when it is surely over until another is in play."""

    groups: list[Leftovers]
    ending: Ending
    winner: Side | None
    points: int
    explanation: Text


def play_view(chain: ChainChanged, seats_known: bool) -> HandInPlay | None:
    """Until somebody says who sits where, no seat is named."""
    if not (progress := chain.progress):
        return None
    plays = [(canonical(move.tile), move) for move in progress.moves if move.tile]
    moves = {tile: (order, move) for order, (tile, move) in enumerate(plays, 1)}

    def played(pips: Tile, corners: Corners | None) -> PlayedTile:
        order, move = moves.get(canonical(pips), (None, None))
        return PlayedTile(
            pips=pips,
            corners=corners,
            unseen=corners is None,
            order=order,
            seat=move.seat if move and move.sure and seats_known else None,
            end=move.end if move else None,
        )

    return HandInPlay(
        id=progress.name,
        tiles=[played(*one) for one in zip(chain.tiles, progress.corners, strict=True)],
        turn=progress.turn if seats_known else None,
        held=progress.held if seats_known else {},
        passed=progress.passed if seats_known else [],
        chairs=progress.chairs if seats_known and progress.chairs else None,
    )


class _Finished(NamedTuple):
    hand: Hand
    paid: Payout
    tiles: list[Evidence]


def count_view(
    chain: ChainChanged, proposals: Sequence[Proposal], record: Record
) -> HandCount | None:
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
        shown = Position({seat: at[seat] for seat in match.rules.seats}, winner=hand.winner)
        adds_up = not shown.out and score_position(shown, match.rules).sure
    if not left or (hand.winner and not adds_up):  # it was typed, or corrected since
        return None
    leftovers = {canonical(tile) for held in left.values() for tile in held}
    goes_on = not leftovers.isdisjoint(map(canonical, chain.tiles))
    if chain.progress and (goes_on or not same_chain(chain.tiles, at["chain"])):
        return None
    unseen = {canonical(one["pips"]) for one in tiles if one.get("unseen")}
    groups = [
        Leftovers(
            seat=next((seat for seat in SEATS if seat == place), None),
            tiles=sorted(map(canonical, held), key=sum, reverse=True),
            unseen=sorted(unseen.intersection(map(canonical, held)), key=sum, reverse=True),
            counted=place in (*counted, "pool") and match.rules.worth != "one",
        )
        for place, held in left.items()
    ]
    return HandCount(
        groups=groups,
        ending=hand.ending,
        winner=hand.winner,
        points=paid.points,
        explanation=Text.of(paid.message),
    )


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
