"""Routes for a finished hand's record: its replay, its review, and its file."""

from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from tranque.app.match import bodies
from tranque.app.match.files import game_record, imports
from tranque.app.match.files.game_import import parse_record
from tranque.app.match.views.findings import CaseView, case_views
from tranque.app.match.views.match import MatchView, match_view
from tranque.app.match.views.replay import CorrectionPreview, Replay, correction_view, replay_view
from tranque.app.match.writing import seats
from tranque.app.match.writing.decisions import correction_of
from tranque.app.match.writing.findings import cases_in
from tranque.app.schemas import Schema
from tranque.app.store.files import referee_switch
from tranque.app.store.ledger import Ledger
from tranque.app.store.record import Record
from tranque.app.web.routes.writer import Write
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AtTable, State
from tranque.scoring.match import actions

router = APIRouter(prefix="/api", tags=["replays"])

_FILE_BODY = {"requestBody": {"required": True, "content": {"application/json": {}}}}


class Findings(Schema):
    findings: list[CaseView]


class TableFindings(Findings):
    table: int
    match: MatchView


class RoundFindings(Schema):
    tables: list[TableFindings]


class ImportedRecord(Schema):
    """`hand` is the number of a single hand in `match`."""

    match: MatchView
    hand: int | None
    added: bool


class RefereeSwitch(Schema):
    on: bool


@router.get("/matches/{match_id}/hands/{number}/replay")
@Caller.READER
def get_replay(match_id: str, number: int, state: State) -> Replay:
    """Only a hand that is on the pad, and so over, has one."""
    match = state.store.ledger.get(match_id).match
    return replay_view(match, actions.hand_line(match, number))


@router.post("/matches/{match_id}/seats/preview")
@Caller.READER
def preview_seats(match_id: str, body: bodies.SeatCorrection, state: State) -> CorrectionPreview:
    """What a correction would come to. Nothing is written."""
    match = state.store.ledger.get(match_id).match
    return correction_view(match, seats.reseated(match, correction_of(body)))


@router.post("/matches/{match_id}/seats")
@Caller.SCORER
def correct_seats(match_id: str, body: bodies.SeatCorrection, write: Write) -> MatchView:
    """Where the hand would score otherwise, it is refused with 409 unless it has `score`."""
    return write(match_id, body)


@router.get("/matches/{match_id}/findings")
@Caller.TABLE
def get_findings(match_id: str, state: State, hand: int | None = None) -> Findings:
    """What the referee finds in the match's followed hands, or in that one."""
    record = state.store.ledger.get(match_id)
    cases = [one for one in cases_in(record) if hand in (None, one.line.hand_number)]
    return Findings(findings=case_views(record.match, cases))


@router.post("/matches/{match_id}/dismissals")
@Caller.TABLE
def dismiss_finding(match_id: str, body: bodies.Dismissal, write: Write) -> MatchView:
    return write(match_id, body)


@router.get("/tournament/findings")
@Caller.OWNER
def get_round_findings(
    state: State, number: Annotated[int | None, Query(alias="round")] = None
) -> RoundFindings:
    """The findings that wait for the judge, in the latest round that has started or in that one."""
    contest = state.store.tournaments.load(with_results=False)
    started = contest.state.started if contest else []
    rounds = [one for one in started if number in (None, one.number)]
    ledger = state.store.ledger
    seats = list(rounds[-1].seats.values()) if rounds else []
    waiting = (_waiting_in(ledger, one.match, len(ledger.dates(one.match))) for one in seats)
    return RoundFindings(tables=[one for one in waiting if one.findings])


@lru_cache(maxsize=512)
def _waiting_in(ledger: Ledger, match_id: str, _revision: int) -> TableFindings:
    """The desk asks every few seconds, and by then few of its matches have changed."""
    record = ledger.get(match_id)
    waiting = case_views(record.match, [one for one in cases_in(record) if not one.settled_by])
    return TableFindings(table=record.table, match=match_view(record), findings=waiting)


@router.get("/referee")
@Caller.TABLE
def get_referee(state: State, table: AtTable) -> RefereeSwitch:
    """Whether the table's pages show the referee's findings without being asked."""
    return RefereeSwitch(on=referee_switch.is_on(state.store.folder, table.number))


@router.put("/referee")
@Caller.TABLE
def switch_referee(body: bodies.RefereeSetting, state: State, table: AtTable) -> RefereeSwitch:
    referee_switch.switch(state.store.folder, table.number, body.on)
    return get_referee(state, table)


@router.get("/matches/{match_id}/hands/{number}/record", response_class=Response)
@Caller.READER
def export_hand(match_id: str, number: int, state: State) -> Response:
    """The file that `tranque review` reads."""
    record = state.store.ledger.get(match_id)
    line = actions.hand_line(record.match, number)
    return _file(record, f"-{number}", game_record.hand_record(record, line))


@router.get("/matches/{match_id}/record", response_class=Response)
@Caller.READER
def export_match(match_id: str, state: State) -> Response:
    record = state.store.ledger.get(match_id)
    return _file(record, "", game_record.match_record(record))


@router.post("/imports", status_code=201, openapi_extra=_FILE_BODY)
@Caller.OWNER
async def import_record(
    request: Request, response: Response, state: State, rules: bodies.Name | None = None
) -> ImportedRecord:
    """The body is a hand's or a match's record. One that is here already is answered 200."""
    imported = await run_in_threadpool(parse_record, await request.body(), rules)
    record, line, added = await run_in_threadpool(imports.keep, state.store.ledger, imported)
    if not added:
        response.status_code = 200
    return ImportedRecord(
        match=match_view(record), hand=line.hand_number if line else None, added=added
    )


def _file(record: Record, suffix: str, content: game_record.Json) -> Response:
    name = f"tranque-{record.started_at[:10]}-{record.id[:6]}{suffix}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(game_record.as_text(content), media_type="application/json", headers=headers)
