"""A player's latest matches, and what their moves say."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from tranque.app.coach.analyst import Analyst, Job
from tranque.app.coach.hands import study_of
from tranque.app.match.followed import has_moves
from tranque.app.schemas import Schema
from tranque.app.store.folder import Store
from tranque.app.store.record import Record, Score
from tranque.scoring.club.players import counted_as
from tranque.scoring.coach.analysis import Tally, tally
from tranque.scoring.game.offers import not_offered
from tranque.scoring.game.rules import Worth
from tranque.scoring.game.seats import SEATS, AnySeat, Side
from tranque.scoring.match.state import Line

MOST_MATCHES, MOST_HANDS = 30, 100
ENOUGH_HANDS = 30


class OwnMatch(Score):
    """`side` is the player's. `replays` are the numbers of the hands that have one."""

    side: Side
    replays: list[int]


class MoveFigures(Schema):
    """Of the `hands` studied so far. They tell little until there are `enough_hands`.

    `loss` is the points given away per decision, and `margin` half of its 95% interval. Points of
    different `worth` do not mix, so only the hands of the player's commonest one are taken.
    """

    hands: int
    pending: int
    enough_hands: int
    worth: Worth
    decisions: int
    loss: float | None
    margin: float | None
    mistakes: int
    fine_moves: int
    passes_forced: int
    opened: int
    won_opening: int
    won: int


class PlayersMoves(Schema):
    """The latest match comes first."""

    matches: list[OwnMatch]
    figures: MoveFigures


def players_moves(
    store: Store, analyst: Analyst, player: str, matches: Sequence[str]
) -> PlayersMoves:
    """`matches` are oldest first. Hands that are not studied yet are left to the `analyst`."""
    latest = matches[::-1][:MOST_MATCHES]
    seats = store.seatings.seats(player, latest, counted_as(store.roster.all()))
    seated = [(store.ledger.get(one), seats[one]) for one in latest if one in seats]
    own = [
        OwnMatch(
            **dict(record.score),
            side=record.match.rules.side_of(seat),
            replays=[line.hand_number for line in _followed(record)],
        )
        for record, seat in seated
    ]
    return PlayersMoves(matches=own, figures=_figures(seated, analyst))


def _followed(record: Record) -> list[Line]:
    return [line for line in record.match.hands if line.counted and has_moves(line)]


def _figures(seated: Sequence[tuple[Record, AnySeat]], analyst: Analyst) -> MoveFigures:
    hands = [
        (record, seat, line)
        for record, seat in seated
        if seat in SEATS and "coach" not in not_offered(record.match.rules)
        for line in _followed(record)[::-1]
    ]
    worths = Counter(record.match.rules.worth for record, _, _ in hands)
    worth: Worth = max(worths, key=worths.__getitem__, default="pips")
    hands = [one for one in hands if one[0].match.rules.worth == worth][:MOST_HANDS]
    studied: list[tuple[Tally, bool]] = []
    for record, seat, line in hands:
        if done := analyst.answer(Job(tally, study_of(record, line), seat, urgent=False)):
            winner = line.hand and line.hand.winner
            studied.append((done, winner == record.match.rules.side_of(seat)))
    tallies = [one for one, _ in studied]
    decisions = sum(one.decisions for one in tallies)
    loss = sum(one.loss for one in tallies) / (decisions or 1)
    error = sqrt(sum((one.loss - loss * one.decisions) ** 2 for one in tallies)) / (decisions or 1)
    return MoveFigures(
        hands=len(studied),
        pending=len(hands) - len(studied),
        enough_hands=ENOUGH_HANDS,
        worth=worth,
        decisions=decisions,
        loss=round(loss, 3) if decisions else None,
        margin=round(1.96 * error, 3) if decisions and len(tallies) > 1 else None,
        mistakes=sum(one.mistakes for one in tallies),
        fine_moves=sum(one.fine_moves for one in tallies),
        passes_forced=sum(one.passes_forced for one in tallies),
        opened=sum(one.opened for one in tallies),
        won_opening=sum(one.opened and won for one, won in studied),
        won=sum(won for _, won in studied),
    )
