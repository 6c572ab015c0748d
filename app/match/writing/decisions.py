"""What each body of the API asks of a match."""

import re
from dataclasses import replace
from functools import partial

from pydantic import ValidationError

from tranque.app.match import bodies
from tranque.app.match.writing import findings, seats
from tranque.app.match.writing.leftovers import Leftovers
from tranque.app.match.writing.requests import Request
from tranque.app.schemas import bad_field
from tranque.app.store.record import Record
from tranque.scoring.game.hand import NEEDS_LEFT, Hand
from tranque.scoring.game.names import of_those_who_play
from tranque.scoring.match import actions, events
from tranque.scoring.match.events import Event, Stamp
from tranque.scoring.messages import Message, Missing, Refusal, quoted

_PATHS: dict[str, type[bodies.Write]] = {
    "hands": bodies.NewHand,
    "bonuses": bodies.Bonus,
    "adjustments": bodies.Adjustment,
    "infractions": bodies.Infraction,
    "dismissals": bodies.Dismissal,
    "seats": bodies.SeatCorrection,
    "rulings": bodies.Ruling,
    "judge": bodies.JudgeCall,
    "redeals": bodies.Redeal,
    "opener": bodies.Opener,
    "names": bodies.Naming,
    "clock": bodies.Clock,
    "undo": bodies.Undo,
    "removals": bodies.Removal,
    "answers": bodies.Answer,
}
_NEEDS_POINTS = Message(
    "needs_points",
    "points: say how many pips the hand is worth.",
    "Falta decir cuántos puntos vale la mano.",
)
_NEEDS_WINNER = Message(
    "bad_request",
    "winner: say who won the hand, or null for a tie.",
    "Falta decir quién ganó la mano (winner), o null si hubo empate.",
)
_ONE_SIDES_EVIDENCE = Message(
    "bad_request",
    "evidence: here it goes only with one player's pips, in left.",
    "Aquí una foto (evidence) solo va con los puntos de un jugador, en left.",
)
_POINTS_OF_A_PASS = Message(
    "bad_request",
    "points: the rules say what a pass pays.",
    "Lo que paga un pase lo dicen las reglas: quita points.",
)
_NO_SUCH_PATH = Message(
    "no_such_write", "A match takes no write {path}.", "Una partida no admite el apunte {path}."
)


def parsed(item: bodies.RunItem) -> tuple[bodies.Write, int | None]:
    """The body, and the number of the hand that it corrects."""
    correction = re.fullmatch("hands/([0-9]{1,9})", item.path)
    kind = bodies.HandEdit if correction else _PATHS.get(item.path)
    if kind is None:
        raise Missing(_NO_SUCH_PATH(path=quoted(item.path)))
    try:
        return kind.model_validate(item.body), int(correction[1]) if correction else None
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal(bad_field(first["loc"], first["msg"])) from error


def request_for(body: bodies.Write, number: int | None = None) -> Request:
    stamp = Stamp(body.author, body.made, request=body.request, age=body.age)
    request = Request(partial(_decide, body, number or 0), stamp, body.seen)
    if isinstance(body, bodies.HandFields) and body.left:
        return request
    if isinstance(body, bodies.Undo | bodies.Removal | bodies.HandEdit) and body.author:

        def renumbered(event: int) -> Request:
            return request_for(body.model_copy(update={"event": event}), number)

        request = replace(request, about=(body.event, renumbered) if body.event else None)
    match body:
        case bodies.NewHand():
            stamp = replace(stamp, fills=body.fills)
            return replace(request, stamp=stamp, does="add", hand_number=body.number)
        case bodies.SeatCorrection() | bodies.Dismissal() | bodies.Infraction(finding=str()):
            # These name what they are about, so they are not lined up against others by their time.
            return replace(request, stamp=Stamp(request=body.request))
        case bodies.Bonus() | bodies.Adjustment() | bodies.Infraction() | bodies.Redeal():
            return replace(request, does="add")
        case bodies.Undo():
            return replace(request, does="remove", withdraws=body.write)
        case bodies.Removal():
            return replace(request, does="remove")
        case bodies.Answer(keep="next"):
            return replace(request, does="pass_on")
    return request


def correction_of(body: bodies.SeatCorrection) -> seats.Correction:
    return seats.Correction(body.event, body.turn, {one.tile: one.seat for one in body.tiles})


def _decide(body: bodies.Write, number: int, record: Record) -> Event | Leftovers | None:
    match = record.match
    match body:
        case bodies.NewHand() | bodies.HandEdit() if body.left:
            return _leftovers(body, number, record)
        case bodies.HandEdit() if body.evidence:
            raise Refusal(_ONE_SIDES_EVIDENCE)
        case bodies.NewHand():
            return _add_hand(body, record)
        case bodies.HandEdit(event=int(event)) if body.author:
            return actions.edit_hand(match, actions.number_of_hand(match, event), body.changes())
        case bodies.HandEdit():
            return actions.edit_hand(match, number, body.changes(), body.event)
        case bodies.Bonus():
            return _bonus(body, record)
        case bodies.Adjustment():
            return actions.adjust(match, body.side, body.points)
        case bodies.SeatCorrection():
            return seats.correct(match, correction_of(body), body.version, body.score)
        case bodies.Dismissal():
            return findings.dismiss(record, body.finding)
        case bodies.Infraction(finding=str(finding)):
            return findings.penalise(record, finding, body.seat, body.offence)
        case bodies.Infraction():
            return actions.checked_in_play(match, events.Infraction(body.seat, body.offence))
        case bodies.Ruling():
            return actions.ruling(match, body.reason, body.side, body.points)
        case bodies.JudgeCall():
            return None if match.calls_judge == body.waiting else events.JudgeCalled(body.waiting)
        case bodies.Redeal():
            return actions.checked_in_play(match, events.Redealt(body.seat, body.reason))
        case bodies.Opener():
            return actions.name_opener(match, body.opener)
        case bodies.Naming():
            names = of_those_who_play(body.names, match.rules)
            return None if names == match.names else events.Renamed(names)
        case bodies.Clock(action="end"):
            return actions.call_time(match, record.elapsed)
        case bodies.Clock():
            running = body.action == "resume"
            return None if running == match.clock_running else events.ClockSet(running)
        case bodies.Undo():
            return actions.undo(match, body.event, body.author)
        case bodies.Removal():
            return actions.strike(match, body.event)
        case bodies.Answer(keep="next") if _is_about_leftovers(record, body.event):
            raise Refusal(actions.ONE_NUMBER)
        case bodies.Answer():
            return actions.answer(match, body.event, "pad" if body.keep == "next" else body.keep)
    raise TypeError(type(body))


def _is_about_leftovers(record: Record, number: int) -> bool:
    question = record.match.versions.questions.get(number)
    return bool(question and isinstance(question.held.event, events.PipsLeft))


def _bonus(body: bodies.Bonus, record: Record) -> Event | None:
    if body.kind == "ends":
        return actions.score_ends(record.match, body.side, body.points)
    if body.points is not None:
        raise Refusal(_POINTS_OF_A_PASS)
    facts = (body.kind, body.side, body.after_double, body.partner_passed)
    return actions.pass_bonus(record.match, *facts)


def _leftovers(body: bodies.NewHand | bodies.HandEdit, number: int, record: Record) -> Leftovers:
    match, left, is_new = record.match, body.left or {}, isinstance(body, bodies.NewHand)
    if match.rules.lowest_wins and any(body.changes().values()):
        raise Refusal(NEEDS_LEFT)
    if body.evidence and len(left) > 1:
        raise Refusal(_ONE_SIDES_EVIDENCE)
    evidence = body.evidence.model_dump(mode="json") if body.evidence else None
    hand = body.number if isinstance(body, bodies.NewHand) else number
    return Leftovers(actions.pips_left(match, hand, left, evidence, bool(body.author)), not is_new)


def _add_hand(body: bodies.NewHand, record: Record) -> Event | None:
    if record.match.rules.lowest_wins:
        raise Refusal(NEEDS_LEFT)
    if "winner" not in body.model_fields_set:
        raise Refusal(_NEEDS_WINNER)
    needs_pips = body.winner and record.match.rules.worth != "one"
    if needs_pips and "points" not in body.model_fields_set:
        raise Refusal(_NEEDS_POINTS)
    hand = replace(Hand(None, 0, "domino" if body.winner else "tranque"), **body.changes())
    evidence = body.evidence.model_dump(mode="json") if body.evidence else None
    return actions.add_hand(record.match, None if body.author else body.number, hand, evidence)
