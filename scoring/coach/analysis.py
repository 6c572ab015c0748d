"""All that the coach makes of one hand: for its replay, and for one player's figures."""

from dataclasses import dataclass
from itertools import pairwise

from tranque.scoring.coach.advice import advise
from tranque.scoring.coach.decisions import Judged, Study
from tranque.scoring.coach.outlook import Leads, outlook
from tranque.scoring.game.seats import Seat


@dataclass(frozen=True)
class Analysis:
    """`unjudged` counts the choices that are left out, as the record is in doubt."""

    judged: list[Judged]
    unjudged: int
    outlook: list[Leads]


@dataclass(frozen=True)
class Tally:
    """One player's part in one hand. `loss` is the points given away in all the `decisions`."""

    decisions: int
    loss: float
    mistakes: int
    fine_moves: int
    passes_forced: int
    opened: bool


def judge(study: Study, seat: Seat | None = None) -> list[Judged]:
    """Everybody's decisions, or that seat's."""
    decisions = (one for one in study.decisions if seat in (None, one.question.seat))
    return [Judged(one, advise(one.question)) for one in decisions]


def analyse(study: Study) -> Analysis:
    judged = judge(study)
    return Analysis(judged, len(study.choices) - len(judged), outlook(study))


def tally(study: Study, seat: Seat) -> Tally:
    """A pass is forced by whoever played the tile just before it, unless it shows a tranque."""
    judged, turns = judge(study, seat), list(study.turns())
    while not turns[-1].option:
        turns.pop()
    verdicts = [one.verdict for one in judged]
    own = [(one, after) for one, after in pairwise(turns) if one.seat == seat and one.sure]
    return Tally(
        decisions=len(judged),
        loss=sum(one.loss for one in judged),
        mistakes=verdicts.count("mistake"),
        fine_moves=verdicts.count("fine"),
        passes_forced=sum(
            bool(one.option) and after.sure and not after.option for one, after in own
        ),
        opened=turns[0].seat == seat and turns[0].sure,
    )
