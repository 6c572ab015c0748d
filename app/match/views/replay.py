"""A followed hand's replay, and what a correction of its seats would come to."""

from collections.abc import Sequence

from tranque.app.match.followed import followed_hand
from tranque.app.match.writing.seats import Reseated, version_of
from tranque.app.schemas import Pips, Pixel, Schema, Text, text_or_none
from tranque.scoring.game.chain import ends_of
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.game.state import Lie, Move
from tranque.scoring.game.tiles import canonical, flipped
from tranque.scoring.match.events import Entry, Event
from tranque.scoring.match.state import Line, Match
from tranque.scoring.review.followed import FollowedHand, chains


class LaidTile(Schema):
    pips: Pips
    corners: list[Pixel] | None


class ReplayedMove(Schema):
    """`ends` are the chain's after the move, so for a pass the numbers that it passed on."""

    seat: Seat
    tile: Pips | None
    end: int | None = None
    time: float | None = None
    sure: bool = True
    lies: Lie | None = None
    drew: int = 0
    chair: Seat | None = None
    ends: Pips | None


class Replay(Schema):
    """`hands` are the tiles left at the end, of the seats that showed them."""

    event: int
    number: int
    version: int
    explanation: Text
    dealt: int
    chain: list[LaidTile]
    moves: list[ReplayedMove]
    hands: dict[Seat, list[Pips]]
    pooled: list[Pips]
    unseen: list[Pips]


class Totals(Schema):
    score: dict[Side, int]
    winner: Side | None


class Effect(Totals):
    """A line as it would read, and the match's totals as they would be and as they are `now`."""

    kind: str
    explanation: Text
    now: Totals


class CorrectionPreview(Schema):
    """`would_be` is null if the score stays. `other_lines`, the hand's bonuses and fines, stay."""

    replay: Replay
    problem: Text | None
    would_be: Effect | None
    other_lines: list[Text]


def replay_view(match: Match, line: Line, followed: FollowedHand | None = None) -> Replay:
    followed = followed or followed_hand(line, match.rules)
    chain = chains(followed.moves)[-1]
    outlines = {
        tuple(tile["pips"]): tile["corners"]
        for tile in (line.evidence or {}).get("tiles", ())
        if tile.get("corners") and not tile.get("photo")
    }
    for tile, corners in list(outlines.items()):
        outlines.setdefault(flipped(tile), corners[2:] + corners[:2])
    return Replay(
        event=line.event,
        number=line.hand_number,
        version=version_of(match, line),
        explanation=Text.of(line.message),
        dealt=match.rules.hand_size,
        chain=[LaidTile(pips=tile, corners=outlines.get(tile)) for tile in chain],
        moves=replayed_moves(followed.moves),
        hands={seat: list(map(canonical, hand)) for seat, hand in followed.hands.items()},
        pooled=list(map(canonical, followed.pooled)),
        unseen=sorted(followed.unseen),
    )


def replayed_moves(moves: Sequence[Move]) -> list[ReplayedMove]:
    return [
        ReplayedMove(**vars(move), ends=ends_of(chain) if chain else None)
        for move, chain in zip(moves, chains(moves), strict=True)
    ]


def correction_view(match: Match, reseated: Reseated) -> CorrectionPreview:
    line = reseated.line
    changes = reseated.changes_the_score and not reseated.problem
    others = (one for one in match.lines if one.hand_number == line.hand_number and one.points)
    return CorrectionPreview(
        replay=replay_view(match, line, reseated.followed),
        problem=text_or_none(reseated.problem),
        would_be=effect_of(match, reseated.edit(reseated.result), line.event) if changes else None,
        other_lines=[Text.of(one.message) for one in others if not one.hand],
    )


def effect_of(match: Match, event: Event, line_event: int) -> Effect:
    after = match.with_entries([Entry(len(match.log) + 1, event)])
    line = next(one for one in after.lines if one.event == line_event)
    return Effect(
        kind=line.kind,
        explanation=Text.of(line.message),
        score=after.score,
        winner=after.winner,
        now=Totals(score=match.score, winner=match.winner),
    )
