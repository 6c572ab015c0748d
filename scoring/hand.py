"""A hand's outcome, and what it is worth."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tranque.scoring.messages import Message, Refusal, side_name
from tranque.scoring.names import Names, name_of
from tranque.scoring.rules import Rules
from tranque.scoring.seats import Seat, Side, seats_of
from tranque.scoring.tiles import full_set, pip_sum

Ending = Literal["domino", "tranque"]


@dataclass(frozen=True)
class Hand:
    """How a hand ended. `winner` is None for a scoreless tie, and `pips` are before bonuses."""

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


def checked_hand(hand: Hand, rules: Rules) -> Hand:
    """The hand for the record. What cannot happen is refused; what is never paid is dropped."""
    most = pip_sum(full_set(rules.set))
    if not 0 <= hand.pips <= most:
        raise Refusal(_TOO_MANY_PIPS(pips=hand.pips, most=most, set=rules.set))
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


def hand_sum(hand: Hand, rules: Rules, premio: int = 0) -> dict[str, int]:
    """The parts that add up to the winners' points: the pips, then each bonus that is paid."""
    if hand.winner is None or hand.touched:
        return {"pips": 0}
    capicua = hand.pips if rules.capicua == "double" else rules.capicua
    going_out = {"capicua": capicua * hand.capicua, "chuchazo": rules.chuchazo * hand.chuchazo}
    # The two do not add up, so the larger is paid.
    larger = max(going_out, key=going_out.__getitem__)
    bonuses = {larger: going_out[larger], "premio": premio}
    return {"pips": hand.pips} | {name: points for name, points in bonuses.items() if points}


def explain(hand: Hand, parts: Mapping[str, int], names: Names) -> Message:
    """One line, such as "Tranque: 21 against 25. 25 for Us"."""
    how = _ENDINGS[hand.ending]
    if hand.compared:
        how = _COMPARED(low=hand.compared[0], high=hand.compared[1])
    if hand.winner is None:
        return _TIED(how=how)
    name = name_of(hand.winner, names)
    if hand.touched:
        return _TOUCHED(name=name)
    total = sum(parts.values())
    if len(parts) == 1:
        return _SCORES(how=how, name=name, points=total)
    addition = Message("", str(parts["pips"]), str(parts["pips"]))
    for part, points in list(parts.items())[1:]:
        addition = _PLUS(before=addition, points=points, bonus=_BONUSES[part])
    return _SCORES_WITH_BONUS(how=how, name=name, points=total, sum=addition)


_ENDINGS = {"domino": Message("", "Domino", "Dominó"), "tranque": Message("", "Tranque", "Tranque")}
_BONUSES = {
    "capicua": Message("", "for the capicúa", "de capicúa"),
    "chuchazo": Message("", "for the chuchazo", "de chuchazo"),
    "premio": Message("", "premio", "de premio"),
}
_COMPARED = Message("", "Tranque: {low} against {high}", "Tranque: {low} contra {high}")
_PLUS = Message("", "{before} + {points} {bonus}", "{before} + {points} {bonus}")
_TIED = Message("tie", "{how}. A tie: nobody scores", "{how}. Empate: nadie anota")
_TOUCHED = Message(
    "touched",
    "{name} went out with a touched tile: no points",
    "{name} dominó con una ficha tocada: no anota",
)
_SCORES = Message("scores", "{how}. {points} for {name}", "{how}. {name} anota {points}")
_SCORES_WITH_BONUS = Message(
    "scores", "{how}. {points} for {name} ({sum})", "{how}. {name} anota {points} ({sum})"
)
_TOO_MANY_PIPS = Message(
    "too_many_points",
    "A hand cannot be worth {pips} pips: a double-{set} set holds {most}.",
    "Una mano no puede valer {pips} puntos: el doble {set} tiene {most} en total.",
)
_DOMINO_NEEDS_WINNER = Message(
    "domino_needs_winner",
    "A domino has a winner. Only a tranque can be tied.",
    "Un dominó tiene ganador. Solo un tranque puede quedar empatado.",
)
_LEADER_LOST = Message(
    "leader_lost", "{seat} is not on the winning side.", "{seat} no es del lado que ganó."
)
