"""A hand's result, the same for the API, the commands and Python."""

from collections.abc import Collection, Sequence

from tranque.app.schemas import Doubt, Pips, Schema, Text, doubt_view
from tranque.scoring.game import result as scoring
from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.hand import Ending, payout
from tranque.scoring.game.names import Names
from tranque.scoring.game.seats import SEATS, Seat, Side
from tranque.scoring.game.tiles import canonical, pip_sum


class Chain(Schema):
    tiles: list[Pips]
    ends: Pips


class HandFacts(Schema):
    winner: Side | None
    pips: int
    ending: Ending
    capicua: bool
    chuchazo: bool
    touched: bool
    leader: Seat | None
    compared: tuple[int, int] | None


class Result(Schema):
    """`points` is the total of `sum`: what the pips are worth, and each bonus.

    A hand that `resets` ends a streak in its match, and pays nothing.
    Under `lowest_wins`, `points` is what the `pooled` tiles count against their holder.
    """

    ending: Ending | None
    winner: Side | None
    points: int | None
    capicua: bool
    sure: bool
    doubts: list[Doubt]
    hands: dict[Seat, list[Pips]]
    pooled: list[Pips]
    chain: Chain | None
    pips: dict[Seat, int]
    counted: list[Seat]
    sum: dict[str, int]
    resets: bool = False
    hand: HandFacts | None
    explanation: Text | None


def chain_view(chain: Sequence[Pips]) -> Chain | None:
    return Chain(tiles=list(chain), ends=ends_of(chain)) if chain else None


def result_view(
    result: scoring.Result,
    names: Names | None = None,
    premio: int = 0,
    breakers: Collection[Side] = (),
) -> Result:
    hand, position = result.hand, result.position
    paid = payout(hand, result.rules, names or {}, premio, breakers) if hand else None
    shown = [seat for seat in SEATS if seat in position.hands]
    return Result(
        ending=hand.ending if hand else None,
        winner=hand.winner if hand else None,
        points=paid.points if paid else result.points,
        capicua=bool(hand and hand.capicua),
        sure=result.sure,
        doubts=list(map(doubt_view, result.doubts)),
        hands={seat: list(map(canonical, position.hands[seat])) for seat in shown},
        pooled=list(map(canonical, position.pooled)),
        chain=chain_view(position.chain),
        pips={seat: pip_sum(tiles) for seat, tiles in position.hands.items()},
        counted=list(result.counted_seats),
        sum=paid.parts if paid else {},
        resets=bool(paid and paid.resets),
        hand=HandFacts(**vars(hand)) if hand else None,
        explanation=Text.of(paid.message) if paid else None,
    )
