"""Hands in which each player's leftovers count against them."""

from tranque.app.schemas import Schema
from tranque.scoring.game.seats import Side
from tranque.scoring.match.events import PipsLeft
from tranque.scoring.match.leftovers import Round
from tranque.scoring.match.state import Match


class LeftView(Schema):
    """One player's pips in one hand. Removing `event` empties it."""

    pips: int
    event: int
    edited: bool
    photo: bool
    in_question: bool


class LeftRound(Schema):
    """A hand, which opens with its `double`. Its pips are in the score once it is `closed`."""

    number: int
    double: int
    closed: bool
    waiting_for: list[Side]
    left: dict[Side, LeftView]


class TwoNumbers(Schema):
    pad: int | None
    write: int


def round_view(round_: Round) -> LeftRound:
    return LeftRound(
        number=round_.number,
        double=round_.double,
        closed=round_.closed,
        waiting_for=round_.waiting_for,
        left={side: left_view(round_, side) for side in round_.left},
    )


def left_view(round_: Round, side: Side) -> LeftView:
    cell = round_.left[side]
    return LeftView(
        pips=cell.pips,
        event=cell.entry.number,
        edited=cell.edited,
        photo=bool(cell.evidence and cell.evidence.get("photos")),
        in_question=side in round_.in_question,
    )


def two_numbers(match: Match, held: PipsLeft) -> TwoNumbers:
    return TwoNumbers(pad=match.rounds[held.number - 1].pips.get(held.side), write=held.pips)
