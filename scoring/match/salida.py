"""Who opens the next hand, and who shuffles for it."""

from tranque.scoring.game.hand import Hand
from tranque.scoring.game.rules import FirstOpener, Rules
from tranque.scoring.game.seats import Direction, Side, pair_of, seats_of


def goes_round(hand: Hand, rules: Rules) -> bool:
    """Whether the salida passes to the opener's neighbour after this hand."""
    if hand.winner is None:
        return rules.after_tie == "next"
    return hand.touched or rules.next_opener == "rotate"


def next_opener(
    opener: Side | None, hand: Hand, rules: Rules, direction: Direction | None = None
) -> Side | None:
    """A seat where it is known, else a pair, else None. `direction` is the one that is played."""
    if goes_round(hand, rules):
        return _neighbour(opener, rules, direction)
    if hand.winner is None:
        return opener if rules.after_tie == "same" else None
    return (hand.leader if rules.next_opener == "winner" else None) or hand.winner


def next_opening_tile(hand: Hand, rules: Rules) -> FirstOpener | None:
    """None where the salida is a player's, who may open with any tile."""
    return "double-six" if hand.winner is None and rules.after_tie == "double-six" else None


def shuffler(opener: Side | None, rules: Rules) -> Side | None:
    return _neighbour(opener, rules, "left")


def _neighbour(side: Side | None, rules: Rules, direction: Direction | None) -> Side | None:
    if side is None:
        return None
    seats = seats_of(side)
    seat = rules.seat_after(seats[0], direction=direction)
    return seat if len(seats) == 1 else pair_of(seat)
