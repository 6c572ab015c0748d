"""The results that wait for a match's pad, as JSON."""

from tranque.app.camera.results.auto_scorer import COUNTDOWN_SECONDS, AutoScorer
from tranque.app.camera.results.entering import open_line_of
from tranque.app.camera.results.proposals import Proposal
from tranque.app.match.views.match import Json
from tranque.app.store.ledger import Record
from tranque.scoring.game.names import name_of
from tranque.scoring.match.state import PASSES, Match
from tranque.scoring.messages import Message


def waiting_view(scorer: AutoScorer, record: Record | None) -> Json:
    """Safe for anyone to see: no result of a hand that may not be over."""
    proposals = scorer.waiting_for(record) if record else []
    if not (record and proposals):
        return {"waiting": None, "entering": None}
    first, *later = proposals
    entering = (one for one in later if one.id == scorer.counting_down)
    return {
        "waiting": _waiting(scorer, first, record),
        "entering": next((_waiting(scorer, one, record) for one in entering), None),
    }


def _waiting(scorer: AutoScorer, proposal: Proposal, record: Record) -> Json:
    explanation = _explanation(proposal, record.match) if proposal.final else None
    doubt = proposal.question or next(iter(proposal.doubts), None)
    deadline = scorer.deadline if proposal.id == scorer.counting_down else None
    chain = proposal.position.chain if proposal.final else ()
    return {
        "id": proposal.id,
        "kind": proposal.kind,
        "count": len(scorer.waiting_for(record)),
        "final": proposal.final,
        "superseded": proposal.superseded,
        "explanation": explanation and explanation.as_json(),
        "doubt": doubt.as_json() if doubt and proposal.final else None,
        "ends": [*chain[:1], *chain[-1:]],
        "lost": proposal.lost,
        "from_another_match": proposal.match != record.id,
        "line_in": proposal.line_in,
        "countdown": deadline
        and {"left": max(deadline - scorer.store.uptime.now(), 0), "of": COUNTDOWN_SECONDS},
    }


def _explanation(proposal: Proposal, match: Match) -> Message | None:
    rules, hand = match.rules, proposal.hand
    if proposal.kind != "hand" and proposal.seat:
        points = rules.pass_points(proposal.kind, proposal.after_double)
        name = name_of(rules.side_of(proposal.seat), match.names)
        return PASSES[proposal.kind](points=points, name=name)
    return match.would_pay(hand, open_line_of(proposal, match)).message if hand else None
