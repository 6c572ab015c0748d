"""The camera's results as JSON."""

from dataclasses import asdict

from tranque.app.camera.auto_scorer import COUNTDOWN_SECONDS, AutoScorer
from tranque.app.camera.proposals import Proposal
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
        chain, deadline = scorer.chain, scorer.deadline
        view = {
            "chain": chain_as_json(chain.tiles),
            "misplays": [doubt.as_json() for doubt in chain.doubts],
            "waiting": None,
        }
        record = scorer.store.ledger.current() if scorer.proposals else None
        if record is None:
            return view
        first = scorer.proposals[0]
        explanation = _explanation(first, record.match) if first.final else None
        doubt = first.question or next(iter(first.doubts), None)
        waiting = {
            "id": first.id,
            "kind": first.kind,
            "count": len(scorer.proposals),
            "final": first.final,
            "explanation": explanation and explanation.as_json(),
            "doubt": doubt.as_json() if doubt and first.final else None,
            "ends": [*first.position.chain[:1], *first.position.chain[-1:]],
            "from_another_match": first.match != record.id,
            "countdown": deadline
            and {"left": max(deadline - scorer.store.uptime.now(), 0), "of": COUNTDOWN_SECONDS},
        }
        return view | {"waiting": waiting}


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
