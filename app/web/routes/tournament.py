"""Routes for the organiser's desk, and for the room."""

from collections.abc import AsyncIterator, Callable
from dataclasses import asdict
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response, UploadFile
from fastapi.sse import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool

from tranque.app.match.views.match import Json
from tranque.app.store.tournaments import Contest
from tranque.app.tournament.desk import exports
from tranque.app.tournament.desk.actions import NO_TOURNAMENT
from tranque.app.tournament.desk.audit import audit_trail
from tranque.app.tournament.desk.bodies import (
    Decision,
    Drawing,
    NewFinal,
    NewSeat,
    NewTournament,
    PairChanges,
    PaperResult,
    Pasted,
    PlanChanges,
    Swap,
    Switch,
)
from tranque.app.tournament.desk.table_codes import table_code
from tranque.app.tournament.desk.views import tournament_view
from tranque.app.tournament.remote import disputes
from tranque.app.tournament.spreadsheets import entries
from tranque.app.tournament.spreadsheets.sheets import MOST_BYTES
from tranque.app.web.routes.access import qr_code, site_of, with_room
from tranque.app.web.routes.rules import chosen_rules
from tranque.app.web.schemas.common import QrLink
from tranque.app.web.schemas.tournament import (
    Audit,
    Desk,
    Dispute,
    Entry,
    TableCodes,
    Tournaments,
    TypedResult,
)
from tranque.app.web.security.permissions import for_anyone, needs_key
from tranque.app.web.state import AppState, State
from tranque.app.web.streams.broadcast import Broadcast
from tranque.scoring.competition.formats import Plan
from tranque.scoring.competition.tournament import Pair
from tranque.scoring.match.events import Keep
from tranque.scoring.messages import Missing

router = APIRouter(prefix="/api/tournament", tags=["tournament"])

Preview = Annotated[bool, Query(description="Answer 200 with the pairs as read, and enter none")]

_KEEP: dict[str, Keep] = {"desk": "pad", "table": "write", "both": "both"}


async def _done(state: AppState, action: Callable[[], object]) -> Json:
    await run_in_threadpool(action)
    await state.channels.announce_round()
    return await run_in_threadpool(get_tournament, state)


def _contest(state: AppState, contest_id: str | None = None) -> Contest:
    if (contest := state.desk.load(contest_id)) is None:
        raise Missing(NO_TOURNAMENT)
    return contest


@router.get("", response_model=Desk)
@for_anyone
def get_tournament(state: State, shown: Annotated[int | None, Query(alias="round")] = None) -> Json:
    """The latest tournament. Pairs go by their index in `pairs`."""
    return {"tournament": tournament_view(state.store, shown)}


async def _watched(state: State) -> Broadcast:
    return with_room(state.channels.room)


@router.get("/live", response_class=EventSourceResponse)
@for_anyone
async def watch_tournament(
    broadcast: Annotated[Broadcast, Depends(_watched)],
) -> AsyncIterator[ServerSentEvent]:
    """What /api/tournament gives, as server-sent events: at once, and after each change."""
    async for event in broadcast.stream():
        yield event


@router.post("", status_code=201, response_model=Desk)
@needs_key
async def create_tournament(body: NewTournament, state: State) -> Json:
    plan = Plan(**body.changes)
    return await _done(
        state, lambda: state.desk.create(body.name, body.rules, chosen_rules(state, body), plan)
    )


@router.patch("/plan", response_model=Desk)
@needs_key
async def change_plan(body: PlanChanges, state: State) -> Json:
    """The number of tables and the tie-breaks at any time, and the format until play starts."""
    return await _done(state, lambda: state.desk.change_plan(body.changes))


async def _enter(
    state: AppState, read: Callable[[bool], list[Pair]], preview: bool, response: Response
) -> Json:
    pairs = await run_in_threadpool(lambda: read(_contest(state).state.plan.individual))
    if not preview:
        return await _done(state, lambda: state.desk.enter(pairs))
    await run_in_threadpool(state.desk.check_entry, pairs)
    response.status_code = 200
    return await run_in_threadpool(get_tournament, state) | {"preview": list(map(asdict, pairs))}


@router.post("/pairs", status_code=201, response_model=Entry)
@needs_key
async def enter_pairs(
    body: Pasted, state: State, response: Response, preview: Preview = False
) -> Json:
    """A pair a line. Its players may follow, after tabs or semicolons.

    With rotating partners, a player a line.
    """
    return await _enter(state, partial(entries.pasted_pairs, body.text), preview, response)


@router.post("/import", status_code=201, response_model=Entry)
@needs_key
async def import_pairs(
    file: UploadFile, state: State, response: Response, preview: Preview = False
) -> Json:
    """CSV, XLSX, XLS or ODS."""
    content = await file.read(MOST_BYTES + 1)
    return await _enter(state, partial(entries.read_pairs, content), preview, response)


@router.patch("/pairs/{index}", response_model=Desk)
@needs_key
async def change_pair(index: int, body: PairChanges, state: State) -> Json:
    return await _done(
        state, lambda: state.desk.change_pair(index, body.model_dump(exclude_none=True))
    )


@router.post("/draw", response_model=Desk)
@needs_key
async def draw_round(state: State, body: Drawing | None = None) -> Json:
    """Pair the next round, or pair again one that has not started."""
    asked = body or Drawing()
    await run_in_threadpool(state.store.backups.take)
    return await _done(state, lambda: state.desk.draw(asked.seed, asked.allow_repeats))


@router.post("/final", response_model=Desk)
@needs_key
async def draw_final(body: NewFinal, state: State) -> Json:
    """Pair the first round of a knockout among the best. `/draw` pairs its later ones."""
    await run_in_threadpool(state.store.backups.take)
    return await _done(state, lambda: state.desk.draw_final(body.size, body.target, body.minutes))


@router.post("/swap", response_model=Desk)
@needs_key
async def swap_pairs(body: Swap, state: State) -> Json:
    return await _done(state, lambda: state.desk.swap(*body.pairs))


@router.post("/start", response_model=Desk)
@needs_key
async def start_round(state: State) -> Json:
    return await _done(state, state.desk.start)


@router.post("/seat", response_model=Desk)
@needs_key
async def seat_match(state: State, body: NewSeat | None = None) -> Json:
    """Start a match that waits, at a table that is free, with its full time."""
    asked = body or NewSeat(table=None, at=None)
    return await _done(state, lambda: state.desk.seat(asked.table, asked.at))


@router.post("/rounds/{number}/tables/{place}/replay", response_model=Desk)
@needs_key
async def replay_match(number: int, place: int, state: State) -> Json:
    """Void a knockout's match, which then waits for a table with its `rightful` sides."""
    return await _done(state, lambda: state.desk.replay(number, place))


@router.put("/clock", response_model=Desk)
@needs_key
async def run_clock(body: Switch, state: State) -> Json:
    return await _done(state, lambda: state.desk.run_clock(body.on))


@router.put("/closed", response_model=Desk)
@needs_key
async def close_tournament(body: Switch, state: State) -> Json:
    view = await _done(state, lambda: state.desk.close(body.on))
    await run_in_threadpool(state.store.backups.take)
    return view


@router.put("/rounds/{number}/tables/{place}/result", response_model=Desk)
@needs_key
async def type_result(number: int, place: int, body: PaperResult, state: State) -> Json:
    return await _done(
        state, lambda: state.desk.type_result(number, place, body.outcome, body.reason)
    )


@router.get("/rounds/{number}/tables/{place}/result", response_model=TypedResult)
@needs_key
def get_typed_result(number: int, place: int, state: State) -> Json:
    """The desk's reason is not for the room, so the tournament's view lacks it."""
    typed = (one.typed.get(place) for one in _contest(state).state.started if one.number == number)
    return {"reason": next((one.reason for one in typed if one), "")}


@router.delete("/rounds/{number}/tables/{place}/result", response_model=Desk)
@needs_key
async def take_the_tables_result(number: int, place: int, state: State) -> Json:
    return await _done(state, lambda: state.desk.type_result(number, place, None))


@router.get("/disputes/{match_id}", response_model=Dispute)
@needs_key
def get_dispute(match_id: str, state: State) -> Json:
    """A hand that a table has reported and the desk has otherwise."""
    if not (found := disputes.dispute_in(state.store, match_id)):
        return {"hand": None}
    versions = {"desk": found.desk.as_json(), "table": found.table.as_json()}
    return {"hand": found.hand, "both": found.both} | versions


@router.post("/disputes/{match_id}", response_model=Desk)
@needs_key
async def settle_dispute(match_id: str, body: Decision, state: State) -> Json:
    return await _done(state, lambda: disputes.settle(state.store, match_id, _KEEP[body.keep]))


@router.get("/codes", response_model=TableCodes)
@needs_key
def get_codes(request: Request, state: State) -> Json:
    """Each table's code and link."""
    contest, site = _contest(state), site_of(request, state)
    plan = contest.state.plan
    tables = plan.tables_for(len(contest.state.pairs) // (4 if plan.individual else 2))
    codes = [table_code(contest, n + 1) for n in range(tables)]
    return {
        "address": site.removeprefix("http://"),
        "tables": [{"code": code, "qr": qr_code(f"{site}/t/{code}")} for code in codes],
    }


@router.get("/where", response_model=QrLink)
@for_anyone
def get_where_link(request: Request, state: State) -> Json:
    link = f"{site_of(request, state)}/where"
    return {"url": link, "qr": qr_code(link)}


@router.get("/audit", response_model=Audit)
@needs_key
def get_audit(state: State) -> Json:
    trail = audit_trail(state.store, _contest(state))
    return {"trail": [{"date": date} | words.as_json() for date, words in trail]}


@router.get("/all", response_model=Tournaments)
@needs_key
def list_tournaments(state: State) -> Json:
    with state.store.database.transaction() as sql:
        rows = sql.execute("SELECT id, name, created_at FROM tournaments ORDER BY position DESC")
        return {"tournaments": [dict(row) for row in rows]}


@router.get("/{contest_id}/tournament.xlsx", response_class=Response)
@needs_key
def export_workbook(contest_id: str, state: State) -> Response:
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return Response(exports.as_workbook(state.store, _contest(state, contest_id)), media_type=kind)


@router.get("/{contest_id}/{sheet}.csv", response_class=Response)
@needs_key
def export_sheet(
    contest_id: str, sheet: Literal["standings", "results", "pairs", "audit"], state: State
) -> Response:
    rows = exports.sheet(state.store, _contest(state, contest_id), sheet)
    return Response(exports.as_csv(rows), media_type="text/csv")
