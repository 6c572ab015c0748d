"""Check what somebody asks of a match, and give the event to record.

None means that the match is already as asked, so the request is safe to repeat.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from tranque.scoring.game.hand import NEEDS_LEFT, Hand, checked_hand
from tranque.scoring.game.offers import require
from tranque.scoring.game.seats import Side
from tranque.scoring.match import events
from tranque.scoring.match.allowed import (
    NO_LEFT,
    NO_SUCH_BONUS,
    left_under,
    pass_under,
    under_other_rules,
)
from tranque.scoring.match.events import Entry, Event, Evidence, next_to_undo, standing, undoable
from tranque.scoring.match.leftovers import Round, going_with
from tranque.scoring.match.state import Line, Match
from tranque.scoring.messages import Conflict, Message, Missing, Refusal

CABALLEROS = -20

_FINISHED = Message(
    "match_finished",
    "The match is over. Undo or edit a hand, or start a new match.",
    "La partida ya terminó. Deshaz o corrige una mano, o empieza otra partida.",
)
_NUMBER_TAKEN = Message(
    "number_taken",
    "Hand {number} is already on the pad, with another result: {line}.",
    "La mano {number} ya está anotada, con otro resultado: {line}.",
)
_NUMBER_SKIPS = Message(
    "number_skips",
    "The next hand is number {expected}, not {number}.",
    "La próxima mano es la {expected}, no la {number}.",
)
_NO_SUCH_HAND = Message("no_such_hand", "There is no hand {number}.", "No existe la mano {number}.")
_HAND_MOVED = Message(
    "hand_moved",
    "The hands have changed on another phone. Look at the pad again.",
    "Las manos cambiaron en otro teléfono. Mira la libreta otra vez.",
)
_NO_SUCH_LINE = Message(
    "no_such_line", "The match has no entry {number}.", "La partida no tiene el apunte {number}."
)
_NOTHING_TO_UNDO = Message(
    "nothing_to_undo", "There is nothing to undo.", "No hay nada que deshacer."
)
_NO_PIPS_YET = Message(
    "no_such_hand",
    "Hand {number} has no pips for {name}.",
    "La mano {number} no tiene puntos de {name}.",
)
_NEEDS_A_DOUBLE = Message(
    "needs_a_double",
    "The opening pass is paid only after a double.",
    "El pase de salida solo se paga si se sale con un doble.",
)
_NOT_AFTER_A_DOUBLE = Message(
    "not_after_a_double",
    "The opening pass is paid only after a tile that is no double.",
    "El pase de salida solo se paga si se sale con una ficha mixta.",
)
_PARTNER_PASSED = Message(
    "partner_passed",
    "The opening pass is not paid if the opener's partner passes too.",
    "El pase de salida no se paga si el compañero también pasa.",
)
_WHOSE = Message("need_side", "Say which side it is for.", "Indica para quién es.")
_TIME_LEFT = Message("time_left", "The clock has not run out.", "Todavía no se acaba el tiempo.")
_STILL_OPEN = Message(
    "still_open", "Answer the open question first.", "Primero responde la pregunta pendiente."
)
_ANSWERED = Message(
    "answered",
    "That question has been settled otherwise. Look at the pad again.",
    "Esa pregunta ya se resolvió de otra forma. Mira la libreta otra vez.",
)
ONE_NUMBER = Message(
    "one_number",
    "A player has one number in each hand: keep the pad's or the other.",
    "Cada quien tiene un solo número por mano: deja el de la libreta o el otro.",
)
_LEVEL = Message(
    "level", "The score is level: play one more hand.", "Van empatados: jueguen una mano más."
)


def add_hand(
    match: Match, number: int | None, hand: Hand, evidence: Evidence | None = None
) -> Event | None:
    hand, expected = checked_hand(hand, match.rules), match.next_hand
    if open_hand(match, number):
        return events.HandPlayed(hand, evidence)
    if number is not None and number < expected:
        line = hand_line(match, number)
        if line.hand and line.hand.pays_the_same_as(hand, match.rules):
            return None
        raise Conflict(_NUMBER_TAKEN(number=number, line=line.message))
    if number not in (None, expected):
        raise Conflict(_NUMBER_SKIPS(number=number, expected=expected))
    return in_play(match, events.HandPlayed(hand, evidence))


def pips_left(
    match: Match,
    number: int | None,
    left: Mapping[Side, int],
    evidence: Evidence | None = None,
    may_skip: bool = False,
) -> list[events.PipsLeft]:
    """Without `number`, for the first hand that waits for all these sides.

    A device `may_skip` a hand, as another that is offline may hold that hand's pips.
    """
    rules, rounds = match.rules, match.rounds
    if not rules.lowest_wins:
        raise Refusal(NO_LEFT)
    sides = set(map(rules.checked_side, left))
    if number is None:
        number = next(
            (one.number for one in rounds if sides <= {*one.waiting_for}), match.next_hand
        )
    if match.winner and number > len(rounds):
        raise Conflict(_FINISHED)
    begun = max((one.number for one in rounds if one.left), default=0)
    if begun + 1 < number <= len(rounds) and not may_skip:
        raise Conflict(_NUMBER_SKIPS(number=number, expected=begun + 1))
    written = (events.PipsLeft(number, side, pips, evidence) for side, pips in left.items())
    return [left_under(rules, one) for one in written]


def open_hand(match: Match, number: int | None) -> int | None:
    """The entry that holds this hand's line open, if one does."""
    numbered = {line.hand_number: line.event for line in match.open_lines if line.hand_number}
    return numbered.get(number or 0)


def edit_hand(
    match: Match, number: int, changes: dict[str, Any], event: int | None = None
) -> Event | None:
    """What `changes` leaves out stays as it was. `event` guards against a hand that has moved."""
    if match.rules.lowest_wins:
        raise Refusal(NEEDS_LEFT)
    line = hand_line(match, number)
    assert line.hand
    if event not in (None, line.event):
        raise Conflict(_HAND_MOVED)
    hand = replace(line.hand, **changes)
    if hand.winner is None and "ending" not in changes:
        hand = replace(hand, ending="tranque")
    if hand.winner != line.hand.winner:
        hand = replace(hand, leader=changes.get("leader"))
    if not hand.same_score_as(line.hand):
        hand = replace(hand, compared=changes.get("compared"))
    hand = checked_hand(hand, match.rules)
    return None if hand == line.hand else events.HandEdited(line.event, hand)


def number_of_hand(match: Match, event: int) -> int:
    for line in match.hands:
        if line.event == event:
            return line.hand_number
    raise Conflict(_HAND_MOVED)


def hand_line(match: Match, number: int) -> Line:
    for line in match.hands:
        if line.hand_number == number:
            return line
    raise Missing(_NO_SUCH_HAND(number=number))


def round_with(match: Match, number: int, side: Side) -> Round:
    for one in match.rounds:
        if one.number == number and side in one.left:
            return one
    raise Missing(_NO_PIPS_YET(number=number, name=match.name_of(side)))


def pass_bonus(
    match: Match,
    kind: Literal["opening", "all"],
    side: Side | None,
    after_double: bool = True,
    partner_passed: bool = False,
) -> Event | None:
    rules = match.rules
    if not (rules.pays_an_opening_pass if kind == "opening" else rules.all_pass):
        raise Refusal(NO_SUCH_BONUS)
    if kind == "opening":
        if not rules.pass_points(kind, after_double):
            raise Refusal(_NOT_AFTER_A_DOUBLE if after_double else _NEEDS_A_DOUBLE)
        if rules.opening_pass_needs_partner and partner_passed:
            raise Refusal(_PARTNER_PASSED)
        if match.opening_pass_paid:
            return None
        side = side or match.opener
    return in_play(match, pass_under(rules, _scoring_side(match, side), kind, after_double))


def score_ends(match: Match, side: Side | None, points: int | None) -> Event:
    return checked_in_play(match, events.EndsScored(_scoring_side(match, side), points or 0))


def adjust(match: Match, side: Side | None, points: int | None) -> Event:
    """Without `points` this is De caballeros, by default for whoever opened the last hand."""
    if points is None:
        require(match.rules, "penalties")
        opener = match.last_opener or match.opener
        side = _scoring_side(match, side or opener)
        return in_play(match, events.Adjusted(side, CABALLEROS, "caballeros"))
    return in_play(match, events.Adjusted(_scoring_side(match, side), points, "manual"))


def name_opener(match: Match, opener: Side) -> Event | None:
    named = under_other_rules(events.OpenerNamed(opener), match.rules)
    return None if opener == match.opener else in_play(match, named)


def call_time(match: Match, elapsed: float) -> Event | None:
    if match.won_by == "time":
        return None
    if match.provisional:
        raise Conflict(_STILL_OPEN)
    if not match.out_of_time(elapsed):
        raise Conflict(_TIME_LEFT)
    first, second = sorted(match.score.values(), reverse=True)[:2]
    if first == second:
        raise Conflict(_LEVEL)
    return in_play(match, events.TimeCalled())


def strike(match: Match, number: int, undo: bool = False) -> Event | None:
    if not 1 <= number <= len(match.log):
        raise Missing(_NO_SUCH_LINE(number=number))
    if not any(entry.number == number for entry in standing(match.log)):
        return None
    others = going_with(match.versions, match.log[number - 1], undo)
    replaced = (one for kept in (number, *others) for one in match.versions.replaced_by(kept))
    return events.Struck(number, undo, (*others, *replaced))


def own_versions(match: Match) -> dict[str, Entry]:
    """While the last entry is in question, Undo takes back each author's own version of it.

    Where all write their own pips at once, it always takes back the author's own last entry.
    """
    last, own = next_to_undo(match.log), dict[str, Entry]()
    if match.rules.lowest_wins:
        kept = [one for one in undoable(match.log) if match.versions.current(one.number) is one]
        own = {one.stamp.author: one for one in reversed(kept)}
    for question in match.versions.questions.values():
        if question.held is last and not match.rules.lowest_wins:
            own |= {one.stamp.author: one for one in (question.rival, question.held) if one}
    return {author: entry for author, entry in own.items() if author not in ("", events.CAMERA)}


def undo(match: Match, number: int | None = None, author: str = "") -> Event | None:
    """With the `number` of the entry in view, two people who tap at once undo only that."""
    if number is None:
        entry = own_versions(match).get(author) or next_to_undo(match.log)
        if entry is None:
            raise Conflict(_NOTHING_TO_UNDO)
        number = entry.number
    return strike(match, number, undo=True)


def answer(match: Match, number: int, keep: events.Keep) -> Event | None:
    if question := match.versions.questions.get(number):
        if keep == "both" and isinstance(question.held.event, events.PipsLeft):
            raise Refusal(ONE_NUMBER)
        return events.Answered(number, keep)
    if match.versions.answers.get(number, "pad") != keep:
        raise Conflict(_ANSWERED)
    return None


def ruling(match: Match, reason: str, side: Side | None, points: int) -> Event:
    if not points:
        return events.Ruled(reason)
    return events.Ruled(reason, _scoring_side(match, side), points, bool(match.winner))


def is_the_judges(match: Match, event: Event) -> bool:
    """Whether, in a tournament, the players may not write this themselves."""
    while isinstance(event, events.Struck):
        event = match.log[event.target - 1].event
    judged = events.Infraction | events.Adjusted | events.Ruled | events.ClockSet | events.Renamed
    return isinstance(event, judged)


def in_play(match: Match, event: Event) -> Event:
    if match.winner:
        raise Conflict(_FINISHED)
    return event


def checked_in_play(match: Match, event: Event) -> Event:
    return in_play(match, under_other_rules(event, match.rules))


def _scoring_side(match: Match, side: Side | None) -> Side:
    if side is None:
        raise Refusal(_WHOSE)
    return match.rules.checked_side(side)
