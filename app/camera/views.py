"""The camera's results as JSON."""

from dataclasses import asdict

from tranque.app.camera.auto_scorer import COUNTDOWN_SECONDS, AutoScorer
from tranque.app.camera.proposals import Proposal
from tranque.app.store.ledger import Record
from tranque.app.views.match import Json
from tranque.arrays import Picture
from tranque.scoring.chain import chain_as_json
from tranque.scoring.hand import explain, hand_sum
from tranque.scoring.match import PASSES, Match
from tranque.scoring.messages import Message
from tranque.scoring.names import name_of
from tranque.vision.reading import Reading
from tranque.vision.tools.advice import assess


def scorer_view(scorer: AutoScorer) -> Json:
    """Safe for anyone to see: played tiles, and no result of a hand that may not be over."""
    with scorer.lock:
        chain = scorer.chain
        view = {
            "chain": chain_as_json(chain.tiles),
            "misplays": [doubt.as_json() for doubt in chain.doubts],
            "waiting": None,
            "entering": None,
        }
        record = scorer.current() if scorer.proposals else None
        if record is None:
            return view
        first, *later = scorer.proposals
        entering = [
            _waiting(scorer, one, record) for one in later if one.id == scorer.counting_down
        ]
        return view | {
            "waiting": _waiting(scorer, first, record),
            "entering": next(iter(entering), None),
        }


def _waiting(scorer: AutoScorer, proposal: Proposal, record: Record) -> Json:
    explanation = _explanation(proposal, record.match) if proposal.final else None
    doubt = proposal.question or next(iter(proposal.doubts), None)
    deadline = scorer.deadline if proposal.id == scorer.counting_down else None
    return {
        "id": proposal.id,
        "kind": proposal.kind,
        "count": len(scorer.proposals),
        "final": proposal.final,
        "superseded": proposal.superseded,
        "explanation": explanation and explanation.as_json(),
        "doubt": doubt.as_json() if doubt and proposal.final else None,
        "ends": [*proposal.position.chain[:1], *proposal.position.chain[-1:]],
        "from_another_match": proposal.match != record.id,
        "line_in": proposal.line_in,
        "countdown": deadline
        and {"left": max(deadline - scorer.store.uptime.now(), 0), "of": COUNTDOWN_SECONDS},
    }


def proposal_view(proposal: Proposal) -> Json:
    """With its tiles and its picture, for those who have the key."""
    facts = ("winner", "ending", "opener", "last", "last_tile")
    said = {name: value for name, value in asdict(proposal.position).items() if name in facts}
    doubts = [doubt.as_json() for doubt in proposal.doubts]
    return {"id": proposal.id, "said": said, "doubts": doubts} | (proposal.evidence or {})


def sight_view(frame: Picture, picture: Picture, reading: Reading) -> Json:
    """`picture` is the table's area of the `frame`, and the places of the advice are in it."""
    sight = assess(picture, reading)
    return {
        "size": frame.shape[1::-1],
        "tile_width": sight.width and round(sight.width),
        "brightness": round(sight.brightness),
        "advice": [advice.as_json() for advice in sight.advice],
    }


def _explanation(proposal: Proposal, match: Match) -> Message | None:
    rules, hand = match.rules, proposal.hand
    if proposal.kind != "hand" and proposal.seat:
        points = rules.opening_pass if proposal.kind == "opening" else rules.all_pass
        name = name_of(rules.side_of(proposal.seat), match.names)
        return PASSES[proposal.kind](points=points, name=name)
    return explain(hand, hand_sum(hand, rules, match.next_premio), match.names) if hand else None
