"""Routes for the organiser's desk, and for the room."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import Field, StrictInt, StringConstraints
from starlette.concurrency import run_in_threadpool

from tranque.app.evidence import Body
from tranque.app.store.tournaments import Contest
from tranque.app.tournament import entries, exports, reports
from tranque.app.tournament.audit import audit_trail
from tranque.app.tournament.desk import NO_TOURNAMENT
from tranque.app.tournament.sheets import MOST_BYTES
from tranque.app.tournament.table_codes import table_code
from tranque.app.tournament.views import tournament_view
from tranque.app.views import Json
from tranque.app.web.access import event_stream, qr_code, site_of
from tranque.app.web.bodies import ChosenRules, Count, Name, Points, Reason
from tranque.app.web.rules import chosen_rules
from tranque.app.web.table import Table, TheTable
from tranque.scoring import referee
from tranque.scoring.hand import explain, hand_sum
from tranque.scoring.messages import Missing
from tranque.scoring.standings import Outcome, Status

router = APIRouter(prefix="/api/tournament", tags=["tournament"])

Filled = Annotated[Name, Field(min_length=1)]


class NewTournament(ChosenRules):
    name: Name = ""
    rules: Name = "sfda"


class Pasted(Body):
    text: Annotated[str, StringConstraints(max_length=100_000)]


class PairChanges(Body):
    name: Filled | None = None
    players: Annotated[tuple[Filled, ...], Field(max_length=2)] | None = None
    active: bool | None = None


class Drawing(Body):
    seed: Count | None = None
    allow_repeats: bool = False


class Swap(Body):
    pairs: tuple[Count, Count]


class Switch(Body):
    on: bool


class PaperResult(Body):
    points: tuple[Points, Points] = (0, 0)
    winner: Annotated[StrictInt, Field(ge=0, le=1)] | None = Field(
        None, description="0 or 1. Left out: the higher score, or neither pair for a no-show"
    )
    status: Status = "played"
    reason: Reason = ""

    @property
    def outcome(self) -> Outcome:
        first, second = self.points
        by_points = int(second > first) if self.status == "played" and first != second else None
        return Outcome(self.points, by_points if self.winner is None else self.winner, self.status)


class Decision(Body):
    keep: Literal["desk", "table"]


async def _done(table: Table, action: Callable[[], object]) -> Json:
    await run_in_threadpool(action)
    await table.channels.announce_round()
    return await run_in_threadpool(get_tournament, table)


def _contest(table: Table, contest_id: str | None = None) -> Contest:
    if (contest := table.desk.load(contest_id)) is None:
        raise Missing(NO_TOURNAMENT)
    return contest


@router.get("")
def get_tournament(
    table: TheTable, shown: Annotated[int | None, Query(alias="round")] = None
) -> Json:
    """The latest tournament. Pairs go by their index in `pairs`."""
    return {"tournament": tournament_view(table.store, shown)}


@router.get("/live", response_class=StreamingResponse)
async def watch_tournament(table: TheTable) -> StreamingResponse:
    return event_stream(table.channels.room)


@router.post("", status_code=201)
async def create_tournament(body: NewTournament, table: TheTable) -> Json:
    return await _done(
        table, lambda: table.desk.create(body.name, body.rules, chosen_rules(table, body))
    )


@router.post("/pairs", status_code=201)
async def enter_pairs(body: Pasted, table: TheTable) -> Json:
    """A pair a line. Its players may follow, after tabs or semicolons."""
    return await _done(table, lambda: table.desk.enter(entries.pasted_pairs(body.text)))


@router.post("/import", status_code=201)
async def import_pairs(file: UploadFile, table: TheTable) -> Json:
    return await _done(
        table, lambda: table.desk.enter(entries.read_pairs(file.file.read(MOST_BYTES + 1)))
    )


@router.patch("/pairs/{index}")
async def change_pair(index: int, body: PairChanges, table: TheTable) -> Json:
    return await _done(
        table, lambda: table.desk.change_pair(index, body.model_dump(exclude_none=True))
    )


@router.post("/draw")
async def draw_round(table: TheTable, body: Drawing | None = None) -> Json:
    """Pair the next round, or pair again one that has not started."""
    asked = body or Drawing()
    await run_in_threadpool(table.store.backups.take)
    return await _done(table, lambda: table.desk.draw(asked.seed, asked.allow_repeats))


@router.post("/swap")
async def swap_pairs(body: Swap, table: TheTable) -> Json:
    return await _done(table, lambda: table.desk.swap(*body.pairs))


@router.post("/start")
async def start_round(table: TheTable) -> Json:
    return await _done(table, table.desk.start)


@router.put("/clock")
async def run_clock(body: Switch, table: TheTable) -> Json:
    return await _done(table, lambda: table.desk.run_clock(body.on))


@router.put("/closed")
async def close_tournament(body: Switch, table: TheTable) -> Json:
    view = await _done(table, lambda: table.desk.close(body.on))
    await run_in_threadpool(table.store.backups.take)
    return view


@router.put("/rounds/{number}/tables/{place}/result")
async def type_result(number: int, place: int, body: PaperResult, table: TheTable) -> Json:
    return await _done(
        table, lambda: table.desk.type_result(number, place, body.outcome, body.reason)
    )


@router.delete("/rounds/{number}/tables/{place}/result")
async def take_the_tables_result(number: int, place: int, table: TheTable) -> Json:
    return await _done(table, lambda: table.desk.type_result(number, place, None))


@router.get("/disputes/{match_id}")
def get_dispute(match_id: str, table: TheTable) -> Json:
    """A hand that a table has reported and the desk has otherwise."""
    match, found = (
        table.store.ledger.get(match_id).match,
        reports.disputed_hand(table.store, match_id),
    )
    if not found:
        return {"hand": None}
    number, hand = found
    claimed = explain(hand, hand_sum(hand, match.rules), match.names)
    own = referee.hand_line(match, number).message
    return {"hand": number, "desk": own.as_json(), "table": claimed.as_json()}


@router.post("/disputes/{match_id}")
async def settle_dispute(match_id: str, body: Decision, table: TheTable) -> Json:
    return await _done(
        table, lambda: reports.settle_hand(table.store, match_id, body.keep == "table")
    )


@router.get("/codes")
def get_codes(request: Request, table: TheTable) -> Json:
    """Each table's code and link."""
    contest, site = _contest(table), site_of(request, table)
    codes = [table_code(contest, n + 1) for n in range(len(contest.state.pairs) // 2)]
    return {
        "address": site.removeprefix("http://"),
        "tables": [{"code": code, "qr": qr_code(f"{site}/t/{code}")} for code in codes],
    }


@router.get("/where")
def get_where_link(request: Request, table: TheTable) -> Json:
    link = f"{site_of(request, table)}/where"
    return {"url": link, "qr": qr_code(link)}


@router.get("/audit")
def get_audit(table: TheTable) -> Json:
    trail = audit_trail(table.store, _contest(table))
    return {"trail": [{"date": date} | words.as_json() for date, words in trail]}


@router.get("/all")
def list_tournaments(table: TheTable) -> Json:
    with table.store.database.transaction() as sql:
        rows = sql.execute("SELECT id, name, created_at FROM tournaments ORDER BY position DESC")
        return {"tournaments": [dict(row) for row in rows]}


@router.get("/{contest_id}/tournament.xlsx", response_class=Response)
def export_workbook(contest_id: str, table: TheTable) -> Response:
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return Response(exports.as_workbook(table.store, _contest(table, contest_id)), media_type=kind)


@router.get("/{contest_id}/{sheet}.csv", response_class=Response)
def export_sheet(
    contest_id: str, sheet: Literal["standings", "results", "pairs", "audit"], table: TheTable
) -> Response:
    rows = exports.sheet(table.store, _contest(table, contest_id), sheet)
    return Response(exports.as_csv(rows), media_type="text/csv")
