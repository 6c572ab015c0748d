"""What the referee finds in a hand, and what has been done about it."""

from collections.abc import Sequence

from tranque.app.match.views.replay import Effect, effect_of
from tranque.app.match.writing.findings import Case
from tranque.app.schemas import Pips, Schema, Text, left_out_if_none
from tranque.scoring.game.names import Names
from tranque.scoring.game.seats import Seat
from tranque.scoring.match import events
from tranque.scoring.match.state import Match
from tranque.scoring.review.findings import Finding, Kind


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


def case_view(match: Match, case: Case) -> CaseView:
    settled = offer = None
    if entry := case.settled_by:
        fined = isinstance(entry.event, events.Infraction)
        words = (Text.of(line.message) for line in match.lines if line.event == entry.number)
        settled = Settled(event=entry.number, penalty=next(words, None) if fined else None)
    elif case.infraction:
        offer = effect_of(match, case.infraction, len(match.log) + 1)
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
