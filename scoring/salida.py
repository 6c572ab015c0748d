"""Who opens the next hand, and who shuffles for it."""

from tranque.scoring.hand import Hand
from tranque.scoring.rules import FirstOpener, Rules
from tranque.scoring.seats import Direction, Side, pair_of, seat_after, seats_of


def next_opener(opener: Side | None, hand: Hand, rules: Rules) -> Side | None:
    """A seat where it is known, else a pair, else None."""
    if hand.winner is None and rules.after_tie != "next":
        return opener if rules.after_tie == "same" else None
    if hand.winner is None or hand.touched or rules.next_opener == "rotate":
        return _neighbour(opener, rules.direction)
    return (hand.leader if rules.next_opener == "winner" else None) or hand.winner


def next_opening_tile(hand: Hand, rules: Rules) -> FirstOpener | None:
    """None where the salida is a player's, who may open with any tile."""
    return "double-six" if hand.winner is None and rules.after_tie == "double-six" else None


def shuffler(opener: Side | None) -> Side | None:
    return _neighbour(opener, "left")


def _neighbour(side: Side | None, direction: Direction) -> Side | None:
    if side is None:
        return None
    seats = seats_of(side)
    seat = seat_after(seats[0], direction)
    return seat if len(seats) == 1 else pair_of(seat)
