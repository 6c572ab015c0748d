"""The coach's answers about one hand."""

from collections.abc import Collection, Iterable

from tranque.app.match.views.replay import LaidTile, ReplayedMove, replayed_moves
from tranque.app.schemas import Pips, Schema, Text
from tranque.scoring.coach.advice import Valued
from tranque.scoring.coach.analysis import Analysis
from tranque.scoring.coach.attempt import Attempt
from tranque.scoring.coach.decisions import Judged, Study, Verdict, moments
from tranque.scoring.coach.history import played
from tranque.scoring.coach.reasons import reasons
from tranque.scoring.game.hand import payout
from tranque.scoring.game.names import Names
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.game.tiles import Tile
from tranque.scoring.messages import Conflict, Message
from tranque.scoring.review.followed import chains

Chains = Collection[frozenset[Tile]]  # those of the hands that are in play in the room

_IN_PLAY = Message(
    "in_play",
    "A table has this very chain in play. Try again in a moment.",
    "En una mesa se está jugando esta misma cadena. Prueba otra vez en un momento.",
)


class Play(Schema):
    """`end` is the number that the tile joins, and null for the opening."""

    tile: Pips
    end: int | None


class Choice(Play):
    """`value` is the points that the side can expect from the hand, less the opponents'.

    `wins` is its chance of winning the hand.
    """

    value: float
    wins: float
    played: bool = False


class DecisionView(Schema):
    """`choices` are best first. A `verdict` needs a difference that is neither small nor uncertain.

    `reasons` come with one: why the best is better than the one played, or than the next.
    """

    move: int
    seat: Seat
    loss: float
    choices: list[Choice]
    verdict: Verdict | None
    reasons: list[Text]


class Coaching(Schema):
    """`moments` are the moves that mattered most. `unjudged` counts the choices that are in doubt.

    `outlook` has each side's expected lead after each move, with all known tiles face up.
    """

    decisions: list[DecisionView]
    moments: list[int]
    unjudged: int
    outlook: list[dict[Side, float]]


class AttemptView(Schema):
    """`options` are `seat`'s. Send `plays` back with one of them added.

    Once it is over, `lead` is that side's points less the others', paid passes included.
    """

    seat: Seat
    chain: list[LaidTile]
    moves: list[ReplayedMove]
    hands: dict[Seat, list[Pips]]
    plays: list[Play]
    options: list[Play]
    explanation: Text | None
    lead: int | None


def choice_view(valued: Valued, **more: bool) -> Choice:
    tile, end = valued.option
    value, wins = round(valued.value, 2), round(valued.wins, 3)
    return Choice(tile=tile, end=end, value=value, wins=wins, **more)


def coaching_view(analysis: Analysis, names: Names, in_play: Chains = ()) -> Coaching:
    """Anybody at a table can write a hand, so a position that is `in_play` is left out."""
    judged = [
        one
        for one in analysis.judged
        if frozenset(played(one.decision.question.turns)) not in in_play
    ]
    return Coaching(
        decisions=[_decision_view(one, names) for one in judged],
        moments=[one.decision.move for one in moments(judged)],
        unjudged=analysis.unjudged,
        outlook=[
            {side: round(lead, 2) for side, lead in leads.items()}
            for leads in (analysis.outlook if judged == analysis.judged else ())
        ],
    )


def _decision_view(judged: Judged, names: Names) -> DecisionView:
    question = judged.decision.question
    choices = [
        choice_view(one, played=True) if one is judged.played else choice_view(one)
        for one in judged.advice.choices
    ]
    why = reasons(question, *judged.compared, names) if judged.verdict else []
    return DecisionView(
        move=judged.decision.move,
        seat=question.seat,
        loss=round(choices[0].value - next(one.value for one in choices if one.played), 2),
        choices=choices,
        verdict=judged.verdict,
        reasons=[Text.of(one) for one in why],
    )


def attempt_view(
    attempt: Attempt, study: Study, names: Names, given: int, in_play: Chains
) -> AttemptView:
    """After the first `given` of its plays come the coach's, which are advice too."""
    hand, rules = attempt.hand, study.rules
    tiles = [move.tile for move in hand.moves if move.tile]
    advised = range(len(tiles) - len(attempt.plays) + given, len(tiles))
    if any(frozenset(tiles[:count]) in in_play for count in advised):
        raise Conflict(_IN_PLAY)
    result = hand.scored(rules).hand if attempt.leads else None
    return AttemptView(
        seat=attempt.seat,
        chain=[LaidTile(pips=tile, corners=None) for tile in [(), *chains(hand.moves)][-1]],
        moves=replayed_moves(hand.moves),
        hands={seat: list(held) for seat, held in hand.hands.items()},
        plays=_plays(attempt.plays),
        options=_plays(attempt.options),
        explanation=Text.of(payout(result, rules, names, study.premio).message) if result else None,
        lead=round(attempt.leads[rules.side_of(attempt.seat)]) if attempt.leads else None,
    )


def _plays(options: Iterable[tuple[Tile, int | None]]) -> list[Play]:
    return [Play(tile=tile, end=end) for tile, end in options]
