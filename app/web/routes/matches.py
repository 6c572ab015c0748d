"""Routes that start a match and write in it."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field, StrictInt
from starlette.concurrency import run_in_threadpool

from tranque.app.match import bodies
from tranque.app.match.evidence import Evidence
from tranque.app.match.views.match import Json, line_view, match_view
from tranque.app.store.tables import MOST_TABLES
from tranque.app.web.routes.rules import chosen_rules
from tranque.app.web.routes.writer import Write
from tranque.app.web.schemas.match import HandWithEvidence, Match, Matches, RunOutcome
from tranque.app.web.security.permissions import for_anyone, needs_code, needs_key
from tranque.app.web.state import State, TableNumber
from tranque.scoring.match import actions

router = APIRouter(prefix="/api/matches", tags=["matches"])


class MatchAtATable(bodies.NewMatch):
    table: Annotated[StrictInt, Field(ge=1, le=MOST_TABLES)] | None = None


@router.post("", status_code=201, response_model=Match)
@needs_key
async def start_match(
    state: State, write: Write, body: MatchAtATable | None = None, number: TableNumber = None
) -> Json:
    new = body or MatchAtATable.model_validate({})
    ledger, table = state.store.ledger, new.table or number or 1
    rules = await run_in_threadpool(chosen_rules, state, new)
    await state.open_table(table)
    return await write.commit(lambda: ledger.start(new.rules, rules, new.names, new.request, table))


@router.get("", response_model=Matches)
@needs_key
def list_matches(
    state: State,
    limit: Annotated[int, Query(ge=1, le=200)] = 30,
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
    number: TableNumber = None,
) -> Json:
    """One table's, or without `table` the whole room's."""
    return {"matches": state.store.ledger.summaries(limit, skip, number)}


@router.get("/{match_id}", response_model=Match)
@for_anyone
def get_match(match_id: str, state: State) -> Json:
    return match_view(state.store.ledger.get(match_id))


@router.post("/{match_id}/resume", response_model=Match)
@needs_key
async def resume_match(match_id: str, state: State, write: Write) -> Json:
    """Make an earlier match the one that its table's pages show."""
    return await write.commit(lambda: (state.store.ledger.resume(match_id), True))


@router.post("/{match_id}/writes", response_model=RunOutcome)
@needs_code
async def write_a_run(match_id: str, body: bodies.Run, write: Write) -> Json:
    """All that one device has yet to send, in order, to be lined up against the pad together."""
    return await write.run(match_id, body.writes)


@router.post("/{match_id}/hands", status_code=201, response_model=Match)
@needs_code
async def add_hand(match_id: str, body: bodies.NewHand, write: Write) -> Json:
    """The same hand under the same `number` is answered 200 and counted once."""
    return await write(match_id, body)


@router.get("/{match_id}/hands/{number}", response_model=HandWithEvidence)
@needs_code
def get_hand(match_id: str, number: int, state: State) -> Json:
    """A hand with its photos and tiles. A photo that the disk cap has dropped has a null `id`."""
    line = actions.hand_line(state.store.ledger.get(match_id).match, number)
    evidence = line.evidence and Evidence.model_validate(line.evidence)
    for photo in evidence.photos if evidence else []:
        photo.id = photo.id if state.store.album.find(photo.id or "") else None
    return line_view(line) | {"evidence": evidence.model_dump() if evidence else None}


@router.patch("/{match_id}/hands/{number}", response_model=Match)
@needs_code
async def edit_hand(match_id: str, number: int, body: bodies.HandEdit, write: Write) -> Json:
    """Change only the fields given. Everything after the hand is counted again."""
    return await write(match_id, body, number)


@router.post("/{match_id}/bonuses", status_code=201, response_model=Match)
@needs_code
async def add_pass_bonus(match_id: str, body: bodies.Bonus, write: Write) -> Json:
    return await write(match_id, body)


@router.post("/{match_id}/adjustments", status_code=201, response_model=Match)
@needs_key
async def add_adjustment(match_id: str, body: bodies.Adjustment, write: Write) -> Json:
    return await write(match_id, body)


@router.post("/{match_id}/infractions", status_code=201, response_model=Match)
@needs_key
async def add_infraction(match_id: str, body: bodies.Infraction, write: Write) -> Json:
    """The rules decide between a warning, a fine and a forfeit."""
    return await write(match_id, body)


@router.post("/{match_id}/rulings", status_code=201, response_model=Match)
@needs_key
async def add_ruling(match_id: str, body: bodies.Ruling, write: Write) -> Json:
    return await write(match_id, body)


@router.post("/{match_id}/judge", response_model=Match)
@needs_code
async def call_judge(match_id: str, body: bodies.JudgeCall, write: Write) -> Json:
    return await write(match_id, body)


@router.post("/{match_id}/redeals", status_code=201, response_model=Match)
@needs_code
async def add_redeal(match_id: str, body: bodies.Redeal, write: Write) -> Json:
    return await write(match_id, body)


@router.post("/{match_id}/opener", response_model=Match)
@needs_code
async def name_opener(match_id: str, body: bodies.Opener, write: Write) -> Json:
    return await write(match_id, body)


@router.post("/{match_id}/names", response_model=Match)
@needs_key
async def rename(match_id: str, body: bodies.Naming, write: Write) -> Json:
    return await write(match_id, body)


@router.post("/{match_id}/clock", response_model=Match)
@needs_code
async def set_clock(match_id: str, body: bodies.Clock, write: Write) -> Json:
    """`end` closes a match whose time ran out between two hands."""
    return await write(match_id, body)


@router.post("/{match_id}/undo", response_model=Match)
@needs_code
async def undo(match_id: str, state: State, write: Write, body: bodies.Undo | None = None) -> Json:
    """In a match that the camera started, and that has nothing on its pad, this takes back the
    match itself. The answer is then the match before it."""
    names_nothing = not (body and (body.event or body.write))
    if names_nothing and (
        earlier := await run_in_threadpool(state.store.ledger.withdraw, match_id)
    ):
        return await write.commit(lambda: (earlier, True))
    return await write(match_id, body or bodies.Undo.model_validate({}))


@router.post("/{match_id}/removals", response_model=Match)
@needs_code
async def remove_line(match_id: str, body: bodies.Removal, write: Write) -> Json:
    """Take any hand, bonus, penalty or open line off the pad. Undo puts it back."""
    return await write(match_id, body)


@router.post("/{match_id}/answers", response_model=Match)
@needs_code
async def answer_question(match_id: str, body: bodies.Answer, write: Write) -> Json:
    """Say which of a question's versions count."""
    return await write(match_id, body)
