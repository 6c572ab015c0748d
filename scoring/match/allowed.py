"""What a match's rules allow on its pad."""

from dataclasses import replace
from typing import Literal

from tranque.scoring.game.hand import NEEDS_LEFT, checked_hand, checked_pips
from tranque.scoring.game.offers import require
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Side
from tranque.scoring.match import events
from tranque.scoring.match.events import Event
from tranque.scoring.messages import Conflict, Message, Refusal

NO_SUCH_BONUS = Message(
    "no_such_bonus",
    "This table's rules do not pay that pass.",
    "Las reglas de esta mesa no pagan ese pase.",
)
_NO_ENDS = Message(
    "no_such_bonus",
    "This table's rules do not score the ends in play.",
    "Las reglas de esta mesa no anotan las puntas.",
)
_NOT_FIVES = Message(
    "not_fives",
    "points: the ends score a multiple of five, from 5 to {most}.",
    "Las puntas anotan un múltiplo de cinco, de 5 a {most}.",
)
NO_LEFT = Message(
    "needs_winner",
    'In this game a hand pays its winner. Give "winner" and "points", not "left".',
    'En este juego la mano se le anota a quien gana. Indica "winner" y "points", no "left".',
)
_NO_SUCH_ROUND = Message(
    "no_such_hand",
    "This match has {count} hands, so there is no hand {number}.",
    "Esta partida tiene {count} manos, así que no existe la mano {number}.",
)
_NO_SALIDA = Message(
    "no_salida",
    "In this game each hand opens with its double.",
    "En este juego cada mano sale con su doble.",
)


def under_other_rules(event: Event, rules: Rules) -> Event:
    """An event that may have been written under any rules, checked as if under these."""
    match event:
        case events.HandPlayed() | events.HandEdited():
            return replace(event, hand=checked_hand(event.hand, rules))
        case events.PassBonus(side, kind, after_double):
            return pass_under(rules, side, kind, after_double)
        case events.PipsLeft():
            return left_under(rules, event)
        case events.EndsScored(side, points):
            if not rules.score_ends:
                raise Refusal(_NO_ENDS)
            if points not in range(5, rules.most_for_ends + 1, 5):
                raise Refusal(_NOT_FIVES(most=rules.most_for_ends))
            return replace(event, side=rules.checked_side(side))
        case events.Infraction(seat):
            require(rules, "penalties")
            rules.checked_seat(seat)
        case events.Redealt() if event.seat:
            rules.checked_seat(event.seat)
        case events.OpenerNamed(opener):
            if rules.lowest_wins:
                raise Refusal(_NO_SALIDA)
            rules.checked_side(opener)
        case events.LeftOpen() if rules.lowest_wins:
            raise Refusal(NEEDS_LEFT)
        case events.Adjusted():
            return replace(event, side=rules.checked_side(event.side))
        case events.Ruled() if event.side:
            return replace(event, side=rules.checked_side(event.side))
    return event


def left_under(rules: Rules, left: events.PipsLeft) -> events.PipsLeft:
    if not rules.hand_count:
        raise Refusal(NO_LEFT)
    if not 1 <= left.number <= rules.hand_count:
        raise Conflict(_NO_SUCH_ROUND(number=left.number, count=rules.hand_count))
    return replace(left, side=rules.checked_side(left.side), pips=checked_pips(left.pips, rules))


def pass_under(
    rules: Rules, side: Side, kind: Literal["opening", "all"], after_double: bool
) -> events.PassBonus:
    if rules.lowest_wins:
        raise Refusal(NO_SUCH_BONUS)
    as_a_double = rules.pass_points(kind, after_double) == rules.pass_points(kind)
    return events.PassBonus(rules.checked_side(side), kind, as_a_double)
