"""Routes for the organiser's desk."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response, UploadFile

from tranque.app.schemas import Body, Nothing, Schema, Text
from tranque.app.spreadsheets.sheets import MOST_BYTES
from tranque.app.store.contest import Contest
from tranque.app.store.tournaments import Listed
from tranque.app.tables.links import QrLink, link_to, qr_code, qr_link
from tranque.app.tournament.desk import exports
from tranque.app.tournament.desk.actions import NO_TOURNAMENT
from tranque.app.tournament.desk.audit import audit_trail
from tranque.app.tournament.desk.bodies import (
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
    TablesCall,
    TieOrder,
)
from tranque.app.tournament.desk.calls import call_the_judge
from tranque.app.tournament.desk.table_codes import table_code
from tranque.app.tournament.desk.views import DeskView, desk_view
from tranque.app.tournament.remote import disputes
from tranque.app.tournament.spreadsheets import entries
from tranque.app.web.routes.access import site_of
from tranque.app.web.routes.rules import chosen_rules
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AppState, State, TableNumber
from tranque.scoring.competition.formats import Plan
from tranque.scoring.competition.tournament import Pair, kept_tables
from tranque.scoring.match.events import Keep
from tranque.scoring.messages import Conflict, Message, Missing

router = APIRouter(prefix="/api/tournament", tags=["tournament"])

Preview = Annotated[bool, Query(description="Answer 200 with the pairs as read, and enter none")]

_KEEP: dict[str, Keep] = {"desk": "pad", "table": "write", "both": "both"}
_DECIDED_MEANWHILE = Message(
    "no_dispute",
    "That has changed or been decided meanwhile. Look again.",
    "Eso cambió o ya se decidió mientras tanto. Míralo otra vez.",
)


class Decision(Body):
    """With `seen`, it is refused unless that is still the match's dispute."""

    keep: Literal["desk", "table", "both"]
    seen: disputes.Dispute | None = None


class TypedResult(Schema):
    reason: str


class TableCode(Schema):
    code: str
    qr: str


class TableCodes(Schema):
    address: str
    tables: list[TableCode]


class AuditLine(Text):
    date: str


class Audit(Schema):
    trail: list[AuditLine]


class TournamentList(Schema):
    tournaments: list[Listed]


def _contest(state: AppState, contest_id: str | None = None) -> Contest:
    if (contest := state.store.tournaments.load(contest_id)) is None:
        raise Missing(NO_TOURNAMENT)
    return contest


@router.post("", status_code=201)
@Caller.OWNER
def create_tournament(body: NewTournament, state: State) -> DeskView:
    plan = Plan(**body.changes)
    state.desk.create(body.name, body.rules, chosen_rules(state, body), plan)
    return desk_view(state.store)


@router.patch("/plan")
@Caller.OWNER
def change_plan(body: PlanChanges, state: State) -> DeskView:
    """The format until play starts, and the rest at any time."""
    state.desk.change_plan(body.changes)
    return desk_view(state.store)


def _enter(
    state: AppState, read: Callable[[bool], list[Pair]], preview: bool, response: Response
) -> DeskView:
    pairs = read(_contest(state).state.plan.individual)
    if not preview:
        state.desk.enter(pairs)
        return desk_view(state.store)
    state.desk.check_entry(pairs)
    response.status_code = 200
    return DeskView(tournament=desk_view(state.store).tournament, preview=pairs)


@router.post("/pairs", status_code=201)
@Caller.OWNER
def enter_pairs(
    body: Pasted, state: State, response: Response, preview: Preview = False
) -> DeskView:
    """A pair a line. Its players may follow, after tabs or semicolons.

    With rotating partners, a player a line.
    """
    return _enter(state, partial(entries.pasted_pairs, body.text), preview, response)


@router.post("/import", status_code=201)
@Caller.OWNER
def import_pairs(
    file: UploadFile, state: State, response: Response, preview: Preview = False
) -> DeskView:
    """CSV, XLSX, XLS or ODS."""
    content = file.file.read(MOST_BYTES + 1)
    return _enter(state, partial(entries.read_pairs, content), preview, response)


@router.patch("/pairs/{index}")
@Caller.OWNER
def change_pair(index: int, body: PairChanges, state: State) -> DeskView:
    state.desk.change_pair(index, body.changes)
    return desk_view(state.store)


@router.post("/draw")
@Caller.OWNER
def draw_round(state: State, body: Drawing | None = None) -> DeskView:
    """Pair the next round, or pair again one that has not started."""
    asked = body or Drawing()
    state.store.backups.take()
    state.desk.draw(asked.seed, asked.allow_repeats)
    return desk_view(state.store)


@router.post("/final")
@Caller.OWNER
def draw_final(body: NewFinal, state: State) -> DeskView:
    """Pair the first round of a knockout among the best. `/draw` pairs its later ones."""
    state.store.backups.take()
    state.desk.draw_final(body.size, body.target, body.minutes)
    return desk_view(state.store)


@router.delete("/draw")
@Caller.OWNER
def take_back_draw(state: State) -> DeskView:
    """Drop a round that has not started, so that the tables of the one before can play on."""
    state.desk.take_back_draw()
    return desk_view(state.store)


@router.delete("/final")
@Caller.OWNER
def void_final(state: State) -> DeskView:
    """Void a final that has started, once the standings give another."""
    state.desk.void_final()
    return desk_view(state.store)


@router.put("/tie")
@Caller.OWNER
def settle_tie(body: TieOrder, state: State) -> DeskView:
    """Put entrants in order who are level on every tie-break."""
    state.desk.settle_tie(body.order)
    return desk_view(state.store)


@router.post("/judge")
@Caller.SCORER
def call_from_a_table(body: TablesCall, state: State, number: TableNumber = None) -> Nothing:
    """Call the judge to a table, also once its result is typed or the next round is paired."""
    call_the_judge(state.store, number or 1, body.waiting)
    return Nothing()


@router.post("/swap")
@Caller.OWNER
def swap_pairs(body: Swap, state: State) -> DeskView:
    state.desk.swap(*body.pairs)
    return desk_view(state.store)


@router.post("/start")
@Caller.OWNER
def start_round(state: State) -> DeskView:
    state.desk.start()
    return desk_view(state.store)


@router.delete("/start")
@Caller.OWNER
def unstart_round(state: State) -> DeskView:
    """Make a round with no hand played a draw again, for `/swap` or `/draw`."""
    state.desk.unstart()
    return desk_view(state.store)


@router.post("/seat")
@Caller.OWNER
def seat_match(state: State, body: NewSeat | None = None) -> DeskView:
    """Start a match that waits, at a table that is free, with its full time."""
    asked = body or NewSeat(table=None, at=None)
    state.desk.seat(asked.table, asked.at)
    return desk_view(state.store)


@router.post("/rounds/{number}/tables/{place}/replay")
@Caller.OWNER
def replay_match(number: int, place: int, state: State) -> DeskView:
    """Void a knockout's match, which then waits for a table with its `rightful` sides."""
    state.desk.replay(number, place)
    return desk_view(state.store)


@router.put("/clock")
@Caller.OWNER
def run_clock(body: Switch, state: State) -> DeskView:
    state.desk.run_clock(body.on)
    return desk_view(state.store)


@router.put("/closed")
@Caller.OWNER
def close_tournament(body: Switch, state: State) -> DeskView:
    running = state.store.tournaments.running()
    state.desk.close(body.on)
    if running and body.on:
        with suppress(OSError):  # on a full disk the tournament has ended all the same
            state.room.switch_off_guests(running)
    state.store.backups.take()
    return desk_view(state.store)


@router.put("/rounds/{number}/tables/{place}/result")
@Caller.OWNER
def type_result(number: int, place: int, body: PaperResult, state: State) -> DeskView:
    state.desk.type_result(number, place, body.outcome, body.reason, body.seen)
    return desk_view(state.store)


@router.get("/rounds/{number}/tables/{place}/result")
@Caller.OWNER
def get_typed_result(number: int, place: int, state: State) -> TypedResult:
    """The desk's reason is private, so the tournament's view lacks it."""
    typed = (one.typed.get(place) for one in _contest(state).state.started if one.number == number)
    return TypedResult(reason=next((one.reason for one in typed if one), ""))


@router.delete("/rounds/{number}/tables/{place}/result")
@Caller.OWNER
def take_the_tables_result(number: int, place: int, state: State) -> DeskView:
    state.desk.type_result(number, place, None)
    return desk_view(state.store)


@router.get("/disputes/{match_id}")
@Caller.OWNER
def get_dispute(match_id: str, state: State) -> disputes.Dispute:
    """A hand that a table has reported and the desk has otherwise."""
    return disputes.dispute_in(state.store, match_id)


@router.post("/disputes/{match_id}")
@Caller.OWNER
def settle_dispute(match_id: str, body: Decision, state: State) -> DeskView:
    with state.store.transaction(write=True):
        if body.seen and body.seen != disputes.dispute_in(state.store, match_id):
            raise Conflict(_DECIDED_MEANWHILE)
        disputes.settle(state.store, match_id, _KEEP[body.keep])
    return desk_view(state.store)


def _plain_site(request: Request, state: AppState) -> str:
    """This server over plain http, which every phone and Pi takes, whatever its certificate."""
    site = site_of(request, state)
    if state.https and site.startswith("https:"):
        return link_to(request.url.hostname or "", state.https.plain_port)
    return site


@router.get("/codes")
@Caller.OWNER
def get_codes(request: Request, state: State) -> TableCodes:
    """Each table's code and link."""
    contest, site = _contest(state), _plain_site(request, state)
    plan = contest.state.plan
    tables = plan.tables_for(len(contest.state.pairs) // (4 if plan.individual else 2))
    tables = max((tables, *kept_tables(contest.state.pairs).values()))
    codes = [table_code(contest, n + 1) for n in range(tables)]
    return TableCodes(
        address=site.removeprefix("http://"),
        tables=[TableCode(code=code, qr=qr_code(f"{site}/t/{code}")) for code in codes],
    )


@router.get("/where")
@Caller.ANYONE
def get_where_link(request: Request, state: State) -> QrLink:
    return qr_link(f"{_plain_site(request, state)}/where")


@router.get("/audit")
@Caller.OWNER
def get_audit(state: State) -> Audit:
    trail = audit_trail(state.store, _contest(state))
    return Audit(trail=[AuditLine.of(words, date=date) for date, words in trail])


@router.get("/all")
@Caller.OWNER
def list_tournaments(state: State) -> TournamentList:
    return TournamentList(tournaments=state.store.tournaments.all())


@router.get("/{contest_id}/tournament.xlsx", response_class=Response)
@Caller.OWNER
def export_workbook(contest_id: str, state: State) -> Response:
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    return Response(exports.as_workbook(state.store, _contest(state, contest_id)), media_type=kind)


@router.get("/{contest_id}/{sheet}.csv", response_class=Response)
@Caller.OWNER
def export_sheet(
    contest_id: str, sheet: Literal["standings", "results", "pairs", "audit"], state: State
) -> Response:
    rows = exports.sheet(state.store, _contest(state, contest_id), sheet)
    return Response(exports.as_csv(rows), media_type="text/csv")
