"""Routes between a tournament's desk and its tables."""

from typing import Annotated

from fastapi import APIRouter, Header, Request
from fastapi.responses import RedirectResponse
from pydantic import StringConstraints
from starlette.concurrency import run_in_threadpool

from tranque.app.match.evidence import Body
from tranque.app.match.views.match import Json
from tranque.app.store.files.album import PHOTO_ID, as_jpeg
from tranque.app.tournament.remote.protocol import Reply, Report
from tranque.app.tournament.remote.reports import check_photo, take_report
from tranque.app.web.routes.access import COOKIE_SECONDS
from tranque.app.web.schemas.common import Nothing
from tranque.app.web.schemas.table import JoinedDesk
from tranque.app.web.security.guard import TABLE_COOKIE
from tranque.app.web.security.permissions import for_anyone, needs_code, needs_key
from tranque.app.web.state import State
from tranque.vision.photos import decode_photo

router = APIRouter(tags=["tournament"])

Short = Annotated[str, StringConstraints(min_length=1, max_length=100)]


class Joining(Body):
    address: Short
    code: Short


@router.get("/t/{code}", response_class=RedirectResponse, status_code=303)
@for_anyone
def sit_down(code: str, state: State) -> RedirectResponse:
    """Where a table's printed QR code leads."""
    admitted = state.admit(code)
    if admitted is None:
        return RedirectResponse("/where#/old-code", 303)
    response = RedirectResponse(f"/?table={admitted.table}", 303)
    tidy = "".join(filter(str.isalnum, code))
    response.set_cookie(TABLE_COOKIE, tidy, COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


@router.post("/api/reports")
@needs_code
async def report(body: Report, state: State, authorization: Annotated[str, Header()] = "") -> Reply:
    """At the desk: what a table has written, under its code. Safe to repeat."""
    code = authorization.removeprefix("Bearer ")
    reply, changed = await run_in_threadpool(take_report, state.store, code, body)
    if changed:
        await state.channels.announce_table(reply.table)
    return reply


@router.put("/api/reports/photos/{photo_id}", response_model=Nothing)
@needs_code
async def report_photo(
    photo_id: Annotated[str, StringConstraints(pattern=f"^{PHOTO_ID.pattern}$")],
    request: Request,
    state: State,
) -> Json:
    """At the desk: the photo of a hand that was reported. It never replaces one."""
    content, album = await request.body(), state.store.album

    def keep() -> None:
        if not request.state.has_key:
            check_photo(state.store, request.state.admitted.table, photo_id)
        if not album.find(photo_id):
            album.restore(photo_id, as_jpeg(decode_photo(content).pixels))
            album.trim()

    await state.on_photo_worker(keep)
    return {}


@router.put("/api/desk", response_model=JoinedDesk)
@needs_key
async def join_desk(body: Joining, state: State) -> Json:
    """At a table: take pairs and rules from this desk from now on."""
    await run_in_threadpool(state.link.join, body.address, body.code)
    await state.room.table(1).announce()
    return {"desk": state.link.view()}


@router.delete("/api/desk", response_model=JoinedDesk)
@needs_key
async def leave_desk(state: State) -> Json:
    await run_in_threadpool(state.link.leave)
    await state.room.table(1).announce()
    return {"desk": None}
