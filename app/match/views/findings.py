"""What the referee finds in a hand, and what has been done about it."""

from collections.abc import Sequence

from tranque.app.match.views.replay import Effect, effect_of
from tranque.app.match.writing.findings import Case
from tranque.app.schemas import Pips, Schema, Text, left_out_if_none, text_or_none
from tranque.scoring.game.names import Names
from tranque.scoring.game.seats import Seat
from tranque.scoring.match import events
from tranque.scoring.match.state import Match
from tranque.scoring.messages import Message
from tranque.scoring.review.findings import Finding, Kind

MOST_OFFERS = 40  # in one answer, as each counts the whole match again


class FindingView(Schema):
    kind: Kind
    move: int
    seat: Seat
    tiles: list[Pips]
    offence: events.Offence | None
    message: str
    message_es: str


class Review(Schema):
    findings: list[FindingView]
    notes: list[FindingView] | None = left_out_if_none()


class Settled(Schema):
    """`penalty` is null for a finding that was dismissed. Removing `event` opens it again."""

    event: int
    penalty: Text | None


class CaseView(FindingView):
    """`played` tiles lay in the chain before its move. `offer` is the rule's warning or fine."""

    id: str
    event: int
    number: int
    played: int
    note: bool
    before_correction: bool
    settled: Settled | None
    offer: Effect | None


def review_view(findings: Sequence[Finding]) -> Review:
    return Review(
        findings=[_finding_view(one, {}) for one in findings if not one.is_a_note],
        notes=[_finding_view(one, {}) for one in findings if one.is_a_note] or None,
    )


def case_views(match: Match, cases: Sequence[Case]) -> list[CaseView]:
    """Only the latest `MOST_OFFERS` that can be penalised have an `offer`."""
    words = {line.event: line.message for line in match.lines}
    due = [(one.id, fault) for one in cases if not one.settled_by and (fault := one.infraction)]
    offers = {
        name: effect_of(match, fault, len(match.log) + 1) for name, fault in due[-MOST_OFFERS:]
    }
    return [_case_view(match, one, _settled(one, words), offers.get(one.id)) for one in cases]


def _settled(case: Case, words: dict[int, Message]) -> Settled | None:
    if not (entry := case.settled_by):
        return None
    penalty = words.get(entry.number) if isinstance(entry.event, events.Infraction) else None
    return Settled(event=entry.number, penalty=text_or_none(penalty))


def _case_view(match: Match, case: Case, settled: Settled | None, offer: Effect | None) -> CaseView:
    return CaseView(
        **dict(_finding_view(case.finding, match.names)),
        id=case.id,
        event=case.line.event,
        number=case.line.hand_number,
        played=case.played,
        note=case.finding.is_a_note,
        before_correction=case.before_correction,
        settled=settled,
        offer=offer,
    )


def _finding_view(finding: Finding, names: Names) -> FindingView:
    message = finding.message(names)
    return FindingView(
        kind=finding.kind,
        move=finding.move,
        seat=finding.seat,
        tiles=list(finding.tiles),
        offence=finding.offence,
        message=message.en,
        message_es=message.es,
    )
