"""The results that wait for a match's pad."""

from typing import Literal

from tranque.app.camera.results.auto_scorer import COUNTDOWN_SECONDS, AutoScorer
from tranque.app.camera.results.entering import open_line_of
from tranque.app.camera.results.proposals import Proposal
from tranque.app.match.evidence import PlacedTile, StoredMove, StoredPhoto
from tranque.app.schemas import Pips, Schema, Text, left_out_if_none, text_or_none
from tranque.app.store.record import Record
from tranque.scoring.game.hand import Ending
from tranque.scoring.game.names import name_of
from tranque.scoring.game.rules import Rules
from tranque.scoring.game.seats import Direction, Seat, Side
from tranque.scoring.match.state import PASSES, Match
from tranque.scoring.messages import Message
from tranque.vision.reading import Link


class Countdown(Schema):
    left: float
    of: float


class WaitingView(Schema):
    """One of the `count` results that wait. `ends` are the chain's first and last tiles.

    It is `superseded` once a later hand is under way. `line_in` is the match with its open line.
    A `lost` hand has no result to enter, and has to be typed.
    """

    id: str
    kind: Literal["hand", "opening", "all"]
    count: int
    final: bool
    superseded: bool
    explanation: Text | None
    doubt: Text | None
    ends: list[Pips]
    lost: bool
    from_another_match: bool
    line_in: str | None
    countdown: Countdown | None


class Said(Schema):
    winner: Side | None
    ending: Ending | None
    opener: Side | None
    last: Seat | None
    last_tile: Pips | None


class ProposalView(Schema):
    """A pass has no photos, tiles, links or moves, and nor has a hand that may be in play.

    `own_doubts` are those of the `doubts` that scoring the tiles again would not find.
    """

    id: str
    said: Said
    direction: Direction | None
    doubts: list[Text]
    own_doubts: list[Text]
    photos: list[StoredPhoto] | None = left_out_if_none()
    tiles: list[PlacedTile] | None = left_out_if_none()
    links: list[Link] | None = left_out_if_none()
    moves: list[StoredMove] | None = left_out_if_none()


def waiting_view(scorer: AutoScorer, proposal: Proposal, record: Record) -> WaitingView:
    """Safe for anyone to see: no result of a hand that may not be over."""
    final, doubt = proposal.final, proposal.question or next(iter(proposal.doubts), None)
    chain, countdown = proposal.position.chain if final else (), None
    if scorer.deadline and proposal.id == scorer.counting_down:
        left = max(scorer.deadline - scorer.store.uptime.now(), 0)
        countdown = Countdown(left=left, of=COUNTDOWN_SECONDS)
    return WaitingView(
        id=proposal.id,
        kind=proposal.kind,
        count=len(scorer.waiting_for(record)),
        final=final,
        superseded=proposal.superseded,
        explanation=text_or_none(_explanation(proposal, record.match) if final else None),
        doubt=text_or_none(doubt if final else None),
        ends=[*chain[:1], *chain[-1:]],
        lost=proposal.lost,
        from_another_match=proposal.match != record.id,
        line_in=proposal.line_in,
        countdown=countdown,
    )


def proposal_view(proposal: Proposal, rules: Rules) -> ProposalView:
    """With its tiles and its picture, for those who have the key."""
    return ProposalView(
        **proposal.evidence or {},
        id=proposal.id,
        said=Said(**{name: getattr(proposal.position, name) for name in Said.model_fields}),
        direction=proposal.direction,
        doubts=list(map(Text.of, proposal.doubts)),
        own_doubts=list(map(Text.of, proposal.own_doubts(rules))),
    )


def _explanation(proposal: Proposal, match: Match) -> Message | None:
    rules, hand = match.rules, proposal.hand
    if proposal.kind != "hand" and proposal.seat:
        points = rules.pass_points(proposal.kind, proposal.after_double)
        name = name_of(rules.side_of(proposal.seat), match.names)
        return PASSES[proposal.kind](points=points, name=name)
    return match.would_pay(hand, open_line_of(proposal, match)).message if hand else None
