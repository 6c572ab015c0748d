"""A proposal's place on the pad: an open line while it waits for a person, and then its entry."""

import contextlib
from dataclasses import replace

from tranque.app.camera.results.proposals import Proposal
from tranque.app.match.writing.requests import Request, submit_one
from tranque.app.store.ledger import Ledger
from tranque.app.store.record import Record
from tranque.scoring.game.offers import not_offered, require
from tranque.scoring.match import actions, events
from tranque.scoring.match.allowed import under_other_rules
from tranque.scoring.match.events import Event, Stamp
from tranque.scoring.match.lineup import CAMERA, JUST_BEFORE
from tranque.scoring.match.state import Match, OpenLine
from tranque.scoring.match.timing import age_at
from tranque.scoring.messages import Conflict, Message, Refusal

_NO_RESULT = Message(
    "no_result", "Review or type this hand first.", "Primero revisa o escribe esta mano."
)


def is_followed(record: Record) -> bool:
    return "camera" not in not_offered(record.match.rules)


def open_line_of(proposal: Proposal, match: Match) -> OpenLine | None:
    for line in match.open_lines:
        event = match.log[line.event - 1].event
        if isinstance(event, events.LeftOpen) and event.proposal == proposal.id:
            return line
    return None


def was_filled(proposal: Proposal, match: Match) -> bool:
    filled = (match.log[one.stamp.fills - 1].event for one in match.log if one.stamp.fills)
    return any(isinstance(one, events.LeftOpen) and one.proposal == proposal.id for one in filled)


def leave_open(ledger: Ledger, proposal: Proposal, record: Record) -> None:
    require(record.match.rules, "camera")
    event = events.LeftOpen(proposal.kind, proposal.id, proposal.stopped)
    stamp = replace(_stamp_in(proposal, record), request=f"{proposal.id}-open")
    submit_one(ledger, record.id, Request(lambda _: event, stamp))
    proposal.line_in = record.id


def close_line(ledger: Ledger, proposal: Proposal) -> None:
    def decide(record: Record) -> Event | None:
        line = open_line_of(proposal, record.match)
        return events.Struck(line.event, undo=True) if line else None

    if proposal.line_in:
        submit_one(ledger, proposal.line_in, Request(decide, Stamp(CAMERA)))


def enter(ledger: Ledger, proposal: Proposal, record: Record) -> Record:
    match, hand, line = record.match, proposal.hand, open_line_of(proposal, record.match)
    event: Event | None
    require(match.rules, "camera")
    if proposal.turns_in_question and proposal.question:
        raise Conflict(proposal.question)
    if proposal.kind != "hand":
        # With an open line the pass came earlier, so the pad as it is now cannot refuse it.
        then = Match(match.rules, {}, []) if line else match
        event = actions.pass_bonus(then, proposal.kind, proposal.seat, proposal.after_double)
    elif hand is None or proposal.question:
        raise Conflict(_NO_RESULT)
    else:
        event = under_other_rules(events.HandPlayed(hand, proposal.evidence), match.rules)
        event = event if line else actions.in_play(match, event)
    stamp, opener = _stamp_in(proposal, record), proposal.position.opener
    if line:
        stamp = Stamp(CAMERA, match.log[line.event - 1].made, age=match.log[line.event - 1].age)
    if opener and hand and not (line or match).opener:
        before = replace(stamp, age=(stamp.age or 0) - JUST_BEFORE)
        submit_one(ledger, record.id, Request(lambda _: events.OpenerNamed(opener), before))
    stamp = replace(stamp, fills=line.event if line else None, request=proposal.id)
    return submit_one(ledger, record.id, Request(lambda _: event, stamp, does="add"))[0]


def add_evidence(ledger: Ledger, seen: Proposal, match_id: str, typed: int) -> bool:
    """Give a typed hand the moves that the camera saw, if both name the same winner."""
    evidence = seen.evidence or {}

    def decide(now: Record) -> Event | None:
        line = next((one for one in now.match.hands if one.event == typed), None)
        agrees = line and line.hand and seen.hand and line.hand.winner == seen.hand.winner
        if line and line.hand and agrees and not line.evidence:
            return events.HandEdited(typed, line.hand, evidence)
        return None

    if seen.final and evidence.get("moves"):
        with contextlib.suppress(Refusal):  # the hand counts all the same
            return bool(submit_one(ledger, match_id, Request(decide, Stamp(CAMERA)))[1].entry)
    return False


def _stamp_in(proposal: Proposal, record: Record) -> Stamp:
    """When it was seen. In another match than its own, now."""
    if proposal.match != record.id or proposal.made is None:
        return Stamp(CAMERA, record.elapsed, age=record.age)
    age = proposal.age or age_at(proposal.made, record.match.log, record.now)
    return Stamp(CAMERA, min(proposal.made, record.elapsed), age=min(age, record.age))
