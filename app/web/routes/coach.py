"""Routes for the coach. They take only hands that are on a pad, and so over."""

import asyncio
from typing import Annotated, TypeVar

from fastapi import APIRouter
from pydantic import Field, StrictInt
from starlette.concurrency import run_in_threadpool

from tranque.app.coach.analyst import Job
from tranque.app.coach.hands import study_of
from tranque.app.coach.player import PlayersMoves, players_moves
from tranque.app.coach.views import AttemptView, Chains, Coaching, attempt_view, coaching_view
from tranque.app.match.evidence import MOST_MOVES, Pips
from tranque.app.schemas import Body, Schema
from tranque.app.web.routes.ratings import PeriodId
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AppState, State
from tranque.scoring.coach.analysis import analyse
from tranque.scoring.coach.attempt import attempt
from tranque.scoring.coach.decisions import Study
from tranque.scoring.coach.history import Option
from tranque.scoring.game.names import Names
from tranque.scoring.game.offers import require
from tranque.scoring.game.tiles import canonical, tiles_in_play
from tranque.scoring.match import actions

router = APIRouter(prefix="/api", tags=["coach"])

_LOOKS, _SECONDS_BETWEEN = 60, 0.05  # how long a request waits for the coach

T = TypeVar("T")


class CoachAnswer(Schema):
    """Null while the coach is at work: ask again."""

    coaching: Coaching | None


class AttemptAnswer(Schema):
    """Null while the coach is at work: ask again."""

    attempt: AttemptView | None


class GivenPlay(Body):
    tile: tuple[Pips, Pips]
    end: Pips | None = None


class AttemptBody(Body):
    """`plays` are everybody's tiles from that move on, in place of those that were played."""

    move: Annotated[StrictInt, Field(ge=1, le=MOST_MOVES)]
    plays: list[GivenPlay] = Field([], max_length=tiles_in_play(9))


@router.get("/matches/{match_id}/hands/{number}/coaching")
@Caller.READER
async def get_coaching(match_id: str, number: int, state: State) -> CoachAnswer:
    study, names = await run_in_threadpool(_study, state, match_id, number)
    analysis = await _soon(state, Job(analyse, study))
    return CoachAnswer(
        coaching=coaching_view(analysis, names, _in_play(state)) if analysis else None
    )


@router.post("/matches/{match_id}/hands/{number}/attempt")
@Caller.READER
async def try_again(match_id: str, number: int, body: AttemptBody, state: State) -> AttemptAnswer:
    """The hand again from one move, with the coach in the other seats. Nothing is written."""
    study, names = await run_in_threadpool(_study, state, match_id, number)
    plays = [Option(canonical(one.tile), one.end) for one in body.plays]
    made = await _soon(state, Job(attempt, study, body.move, plays))
    view = attempt_view(made, study, names, len(plays), _in_play(state)) if made else None
    return AttemptAnswer(attempt=view)


@router.get("/ratings/{player}/moves")
@Caller.MEMBER
def get_players_moves(player: str, state: State, period: PeriodId = None) -> PlayersMoves:
    """Ask again while `figures.pending` is above 0."""
    found = state.store.roster.find(player).id
    return players_moves(state.store, state.analyst, found, state.rankings.matches(found, period))


def _study(state: AppState, match_id: str, number: int) -> tuple[Study, Names]:
    record = state.store.ledger.get(match_id)
    require(record.match.rules, "coach")
    return study_of(record, actions.hand_line(record.match, number)), record.match.names


async def _soon(state: AppState, job: Job[T]) -> T | None:
    for _ in range(_LOOKS):
        if answer := state.analyst.answer(job):
            return answer
        await asyncio.sleep(_SECONDS_BETWEEN)
    return None


def _in_play(state: AppState) -> Chains:
    chains = (table.camera.own_scorer.chain for table in list(state.room.tables.values()))
    return [frozenset(map(canonical, chain.tiles)) for chain in chains if chain.progress]
