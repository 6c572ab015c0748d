"""Routes that start a match and write in it."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field, StrictInt

from tranque.app.match import bodies
from tranque.app.match.evidence import Evidence
from tranque.app.match.views.leftovers import LeftView, left_view
from tranque.app.match.views.match import HandLine, MatchView, line_view, match_view
from tranque.app.schemas import Schema
from tranque.app.store.record import Record, Summary
from tranque.app.store.tables import MOST_TABLES
from tranque.app.web.routes.rules import chosen_rules
from tranque.app.web.routes.writer import RunOutcome, Write
from tranque.app.web.security.holders import Asking
from tranque.app.web.security.permissions import NOT_THIS_TABLE, Caller
from tranque.app.web.state import AppState, State, TableNumber
from tranque.scoring.game.names import of_those_who_play
from tranque.scoring.game.seats import Side
from tranque.scoring.match import actions, events
from tranque.scoring.match.origin import Origin
from tranque.scoring.messages import Forbidden

router = APIRouter(prefix="/api/matches", tags=["matches"])


class MatchAtATable(bodies.NewMatch):
    table: Annotated[StrictInt, Field(ge=1, le=MOST_TABLES)] | None = None


class Matches(Schema):
    matches: list[Summary]


class HandWithEvidence(HandLine):
    evidence: Evidence | None


class LeftWithEvidence(LeftView):
    evidence: Evidence | None


@router.post("", status_code=201)
@Caller.ANY_TABLE
def start_match(
    holder: Asking,
    state: State,
    write: Write,
    body: MatchAtATable | None = None,
    number: TableNumber = None,
) -> MatchView:
    new = body or MatchAtATable.model_validate({})
    ledger, table = state.store.ledger, new.table or number or 1
    if not holder.has_key_of(table):
        raise Forbidden(NOT_THIS_TABLE)
    rules = chosen_rules(state, new)
    state.room.open(table)

    def start() -> tuple[Record, bool]:
        if known := ledger.started_by(new.request):
            return known, False
        ledger.check_seats(of_those_who_play(new.names, rules))
        return ledger.start(
            Origin.CASUAL, new.rules, rules, new.names, table, request=new.request
        ), True

    return write.commit(start)


@router.get("")
@Caller.ANY_TABLE
def list_matches(
    state: State,
    limit: Annotated[int, Query(ge=1, le=200)] = 30,
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
    number: TableNumber = None,
) -> Matches:
    """One table's, or without `table` the whole room's."""
    return Matches(matches=state.store.ledger.summaries(limit, skip, number))


@router.get("/{match_id}")
@Caller.ANYONE
def get_match(match_id: str, state: State) -> MatchView:
    return match_view(state.store.ledger.get(match_id))


@router.post("/{match_id}/resume")
@Caller.TABLE
def resume_match(match_id: str, state: State, write: Write) -> MatchView:
    """Make an earlier match the one that its table's pages show."""
    return write.commit(lambda: (state.store.ledger.resume(match_id), True))


@router.post("/{match_id}/writes")
@Caller.SCORER
def write_a_run(match_id: str, body: bodies.Run, write: Write) -> RunOutcome:
    """All that one device has yet to send, in order, to be lined up against the pad together."""
    return write.run(match_id, body.writes)


@router.post("/{match_id}/hands", status_code=201)
@Caller.SCORER
def add_hand(match_id: str, body: bodies.NewHand, write: Write) -> MatchView:
    """The same hand under the same `number` is answered 200 and counted once.

    Under `lowest_wins` it takes some sides' `left`, and closes when all are in.
    """
    return write(match_id, body)


@router.get("/{match_id}/hands/{number}")
@Caller.READER
def get_hand(match_id: str, number: int, state: State) -> HandWithEvidence:
    """A hand with its photos and tiles. A photo that the disk cap has dropped has a null `id`."""
    match = state.store.ledger.get(match_id).match
    line = actions.hand_line(match, number)
    view = line_view(line, match.lines.index(line))
    return HandWithEvidence(**dict(view), evidence=_as_kept(line.evidence, state))


@router.get("/{match_id}/hands/{number}/left/{side}")
@Caller.READER
def get_leftovers(match_id: str, number: int, side: Side, state: State) -> LeftWithEvidence:
    """Under `lowest_wins`: one player's pips in a hand, with their photo and tiles."""
    round_ = actions.round_with(state.store.ledger.get(match_id).match, number, side)
    evidence = _as_kept(round_.left[side].evidence, state)
    return LeftWithEvidence(**dict(left_view(round_, side)), evidence=evidence)


def _as_kept(stored: events.Evidence | None, state: AppState) -> Evidence | None:
    evidence = Evidence.model_validate(stored) if stored else None
    for photo in evidence.photos if evidence else []:
        photo.id = photo.id if state.store.album.find(photo.id or "") else None
    return evidence


@router.patch("/{match_id}/hands/{number}")
@Caller.SCORER
def edit_hand(match_id: str, number: int, body: bodies.HandEdit, write: Write) -> MatchView:
    """Change only the fields given. Everything after the hand is counted again."""
    return write(match_id, body, number)


@router.post("/{match_id}/bonuses", status_code=201)
@Caller.SCORER
def add_bonus(match_id: str, body: bodies.Bonus, write: Write) -> MatchView:
    return write(match_id, body)


@router.post("/{match_id}/adjustments", status_code=201)
@Caller.TABLE
def add_adjustment(match_id: str, body: bodies.Adjustment, write: Write) -> MatchView:
    return write(match_id, body)


@router.post("/{match_id}/infractions", status_code=201)
@Caller.TABLE
def add_infraction(match_id: str, body: bodies.Infraction, write: Write) -> MatchView:
    """The rules decide between a warning, a fine and a forfeit."""
    return write(match_id, body)


@router.post("/{match_id}/rulings", status_code=201)
@Caller.TABLE
def add_ruling(match_id: str, body: bodies.Ruling, write: Write) -> MatchView:
    return write(match_id, body)


@router.post("/{match_id}/judge")
@Caller.CALLING
def call_judge(match_id: str, body: bodies.JudgeCall, write: Write) -> MatchView:
    return write(match_id, body)


@router.post("/{match_id}/redeals", status_code=201)
@Caller.SCORER
def add_redeal(match_id: str, body: bodies.Redeal, write: Write) -> MatchView:
    return write(match_id, body)


@router.post("/{match_id}/opener")
@Caller.SCORER
def name_opener(match_id: str, body: bodies.Opener, write: Write) -> MatchView:
    return write(match_id, body)


@router.post("/{match_id}/names")
@Caller.TABLE
def rename(match_id: str, body: bodies.Naming, write: Write) -> MatchView:
    return write(match_id, body)


@router.post("/{match_id}/clock")
@Caller.SCORER
def set_clock(match_id: str, body: bodies.Clock, write: Write) -> MatchView:
    """`end` closes a match whose time ran out between two hands."""
    return write(match_id, body)


@router.post("/{match_id}/undo")
@Caller.SCORER
def undo(match_id: str, state: State, write: Write, body: bodies.Undo | None = None) -> MatchView:
    """In a match that the camera started, and that has nothing on its pad, this takes back the
    match itself. The answer is then the match before it."""
    ledger = state.store.ledger
    with ledger.writing():
        if (
            not (body and (body.event or body.write))
            and (new := ledger.get(match_id)).may_be_withdrawn
        ):
            ledger.withdraw(new)
            if earlier := ledger.current_id(new.table):
                return match_view(ledger.resume(earlier))
    return write(match_id, body or bodies.Undo.model_validate({}))


@router.post("/{match_id}/removals")
@Caller.SCORER
def remove_line(match_id: str, body: bodies.Removal, write: Write) -> MatchView:
    """Take any hand, bonus, penalty or open line off the pad. Undo puts it back."""
    return write(match_id, body)


@router.post("/{match_id}/answers")
@Caller.SCORER
def answer_question(match_id: str, body: bodies.Answer, write: Write) -> MatchView:
    """Say which of a question's versions count."""
    return write(match_id, body)
