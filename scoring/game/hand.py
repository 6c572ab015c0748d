"""A hand's outcome, and what it is worth."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from tranque.scoring.game.names import Names, name_of
from tranque.scoring.game.rules import Rules, Worth
from tranque.scoring.game.seats import Seat, Side, seats_of
from tranque.scoring.game.tiles import Tile, full_set
from tranque.scoring.messages import Message, Refusal, side_name

Ending = Literal["domino", "tranque"]

_LEAST_BY_TENS = 2


@dataclass(frozen=True)
class Hand:
    """How a hand ended. `winner` is None for a scoreless tie, and `pips` are as counted.

    Where a hand is worth one point nobody need count, and `pips` are then 0.
    """

    winner: Side | None
    pips: int
    ending: Ending = "domino"
    capicua: bool = False
    chuchazo: bool = False
    touched: bool = False  # went out with a touched tile, which scores nothing
    leader: Seat | None = None  # who went out, or the winners' lower hand
    compared: tuple[int, int] | None = None  # the two counts that decided a tranque

    def same_score_as(self, other: "Hand") -> bool:
        fields = ("winner", "pips", "capicua", "chuchazo", "touched")
        return all(getattr(self, name) == getattr(other, name) for name in fields)

    def pays_the_same_as(self, other: "Hand", rules: Rules) -> bool:
        """Pips and bonuses that these rules do not pay for make no difference."""
        alike = (self.winner, self.touched) == (other.winner, other.touched)
        return alike and hand_sum(self, rules) == hand_sum(other, rules)


class Payout(NamedTuple):
    """What a hand pays at its place in a match. One that `resets` sends all back to 0."""

    parts: dict[str, int]
    message: Message
    resets: bool = False

    @property
    def points(self) -> int:
        return sum(self.parts.values())


def checked_hand(hand: Hand, rules: Rules) -> Hand:
    """The hand as it is stored. Impossible facts are refused, and unpaid bonuses dropped."""
    if rules.lowest_wins:
        raise Refusal(NEEDS_LEFT)
    checked_pips(hand.pips, rules)
    if hand.winner is None:
        if hand.ending == "domino":
            raise Refusal(_DOMINO_NEEDS_WINNER)
        return Hand(None, 0, "tranque", compared=hand.compared)
    winner = rules.checked_side(hand.winner)
    players = seats_of(hand.winner)
    leader = players[0] if len(players) == 1 else hand.leader
    if leader and leader not in players:
        raise Refusal(_LEADER_LOST(seat=side_name(leader)))
    if hand.ending == "tranque":
        return Hand(winner, hand.pips, "tranque", leader=leader, compared=hand.compared)
    return Hand(winner, hand.pips, "domino", hand.capicua, hand.chuchazo, hand.touched, leader)


def pips_left(tiles: Iterable[Tile], rules: Rules) -> int:
    """What the tiles count, with the 0-0 as the table has it."""
    return sum(sum(tile) or rules.double_blank for tile in tiles)


def most_pips(rules: Rules) -> int:
    return pips_left(full_set(rules.set), rules)


def checked_pips(pips: int, rules: Rules) -> int:
    if not 0 <= pips <= (most := most_pips(rules)):
        raise Refusal(_TOO_MANY_PIPS(pips=pips, most=most, set=rules.set))
    return pips


def _worth_of(pips: int, worth: Worth) -> int:
    tens, fives = max(ceil(pips / 10), _LEAST_BY_TENS), (pips + 2) // 5 * 5
    return {"pips": pips, "tens": tens, "one": 1, "fives": fives}[worth]


def hand_sum(hand: Hand, rules: Rules, premio: int = 0) -> dict[str, int]:
    """The parts of the winners' points: what the pips are worth, then each bonus that is paid."""
    if hand.winner is None or hand.touched:
        return {"pips": 0}
    paid = _worth_of(hand.pips, rules.worth)
    capicua = paid if rules.capicua == "double" else rules.capicua
    going_out = {"capicua": capicua * hand.capicua, "chuchazo": rules.chuchazo * hand.chuchazo}
    # Only the larger of a capicúa and a chuchazo is paid.
    larger = max(going_out, key=going_out.__getitem__)
    bonuses = {larger: going_out[larger], "premio": premio}
    return {"pips": paid} | {name: points for name, points in bonuses.items() if points}


def payout(
    hand: Hand, rules: Rules, names: Names, premio: int = 0, breakers: Collection[Side] = ()
) -> Payout:
    """`breakers` are the sides whose win ends a streak. A touched tile wins nothing."""
    if hand.winner and hand.winner in breakers and not hand.touched:
        return Payout({"pips": 0}, _RESETS(how=_how(hand), name=name_of(hand.winner, names)), True)
    parts = hand_sum(hand, rules, premio)
    return Payout(parts, explain(hand, parts, names, rules.worth))


def explain(hand: Hand, parts: Mapping[str, int], names: Names, worth: Worth = "pips") -> Message:
    """One line, such as "Tranque: 21 against 25. 25 for Us"."""
    how = _how(hand)
    if hand.winner is None:
        return _TIED(how=how)
    name = name_of(hand.winner, names)
    if hand.touched:
        return _TOUCHED(name=name)
    total = sum(parts.values())
    is_rounded = worth == "tens" or (worth == "fives" and hand.pips != parts["pips"])
    counted = _PIPS[hand.pips == 1](pips=hand.pips) if is_rounded else None
    if len(parts) == 1:
        template = _SCORES_WITH_SUM if counted else _SCORES
        return template(how=how, name=name, points=total, sum=counted)
    addition = (_FOR_PIPS if counted else _FIGURE)(points=parts["pips"], pips=counted)
    for part, points in list(parts.items())[1:]:
        addition = _PLUS(before=addition, points=points, bonus=_BONUSES[part])
    return _SCORES_WITH_SUM(how=how, name=name, points=total, sum=addition)


def _how(hand: Hand) -> Message:
    if hand.compared:
        return _COMPARED(low=hand.compared[0], high=hand.compared[1])
    return _ENDINGS[hand.ending]


_ENDINGS = {"domino": Message("", "Domino", "Dominó"), "tranque": Message("", "Tranque", "Tranque")}
_BONUSES = {
    "capicua": Message("", "for the capicúa", "de capicúa"),
    "chuchazo": Message("", "for the chuchazo", "de chuchazo"),
    "premio": Message("", "premio", "de premio"),
}
_COMPARED = Message("", "Tranque: {low} against {high}", "Tranque: {low} contra {high}")
_PIPS = {
    False: Message("", "{pips} pips", "{pips} tantos"),
    True: Message("", "{pips} pip", "{pips} tanto"),
}
_FIGURE = Message("", "{points}", "{points}")
_FOR_PIPS = Message("", "{points} for {pips}", "{points} por {pips}")
_RESETS = Message(
    "streak_broken",
    "{how}. The hand goes to {name}: all back to 0",
    "{how}. La mano es de {name}: todos vuelven a 0",
)
_PLUS = Message("", "{before} + {points} {bonus}", "{before} + {points} {bonus}")
_TIED = Message("tie", "{how}. A tie: nobody scores", "{how}. Empate: nadie anota")
_TOUCHED = Message(
    "touched",
    "{name} went out with a touched tile: no points",
    "Dominó con una ficha tocada: sin puntos para {name}",
)
_SCORES = Message("scores", "{how}. {points} for {name}", "{how}. {points} para {name}")
_SCORES_WITH_SUM = Message(
    "scores", "{how}. {points} for {name} ({sum})", "{how}. {points} para {name} ({sum})"
)
_TOO_MANY_PIPS = Message(
    "too_many_points",
    "A hand cannot be worth {pips} pips: a double-{set} set holds {most}.",
    "Una mano no puede valer {pips} puntos: el doble {set} tiene {most} en total.",
)
NEEDS_LEFT = Message(
    "needs_left",
    'In this game each player\'s leftover pips count against them. Give only those, in "left".',
    'En este juego a cada quien le cuentan en contra sus puntos. Indica solo esos, en "left".',
)
_DOMINO_NEEDS_WINNER = Message(
    "domino_needs_winner",
    "A domino has a winner. Only a tranque can be tied.",
    "Un dominó tiene ganador. Solo un tranque puede quedar empatado.",
)
_LEADER_LOST = Message(
    "leader_lost", "{seat} is not on the winning side.", "{seat} no es del lado que ganó."
)
