"""Routes between a tournament's desk and its tables."""

from typing import Annotated

from fastapi import APIRouter, Depends, Header, Request, Response
from fastapi.responses import RedirectResponse
from pydantic import StringConstraints

from tranque.app.schemas import Body, Nothing, Schema
from tranque.app.store.files.album import PHOTO_ID, as_jpeg
from tranque.app.tournament.desk.table_codes import admission
from tranque.app.tournament.remote.link import LinkView
from tranque.app.tournament.remote.protocol import (
    VERSION,
    VERSION_HEADER,
    Reply,
    Report,
    check_versions,
)
from tranque.app.tournament.remote.reports import check_photo, take_report
from tranque.app.web.security.holders import CODE_COOKIE, leave_cookie
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import State
from tranque.vision.photos import decode_photo

router = APIRouter(tags=["tournament"])

Short = Annotated[str, StringConstraints(min_length=1, max_length=100)]


class Joining(Body):
    address: Short
    code: Short


class JoinedDesk(Schema):
    desk: LinkView | None


async def _same_version(
    response: Response, table: Annotated[str, Header(alias=VERSION_HEADER)] = ""
) -> None:
    """A dependency, so that it comes before the body is checked: another version's may differ."""
    check_versions(desk=VERSION, table=table)
    response.headers[VERSION_HEADER] = VERSION


@router.get("/t/{code}", response_class=RedirectResponse, status_code=303)
@Caller.ANYONE
def sit_down(code: str, state: State) -> RedirectResponse:
    """Where a table's printed QR code leads."""
    admitted = admission(state.store.tournaments.load(with_results=False), code)
    if admitted is None:
        return RedirectResponse("/where#/old-code", 303)
    if admitted.ended:
        return RedirectResponse("/where#/ended", 303)
    response = RedirectResponse(f"/?table={admitted.table}", 303)
    leave_cookie(response, CODE_COOKIE, "".join(filter(str.isalnum, code)))
    return response


@router.post("/api/reports", dependencies=[Depends(_same_version)])
@Caller.REPORTER
def report(body: Report, state: State, authorization: Annotated[str, Header()] = "") -> Reply:
    """At the desk: what a table has written, under its code. Safe to repeat."""
    reply = take_report(state.store, authorization.removeprefix("Bearer "), body)
    state.room.health.take_report(reply.table, body.camera)
    return reply


@router.put("/api/reports/photos/{photo_id}", dependencies=[Depends(_same_version)])
@Caller.REPORTER
async def report_photo(
    photo_id: Annotated[str, StringConstraints(pattern=f"^{PHOTO_ID.pattern}$")],
    request: Request,
    state: State,
) -> Nothing:
    """At the desk: the photo of a hand that was reported. It never replaces one."""
    content, album = await request.body(), state.store.album

    def keep() -> None:
        if code := request.state.holder.code:
            check_photo(state.store, code.table, photo_id)
        if not album.find(photo_id):
            album.restore(photo_id, as_jpeg(decode_photo(content).pixels))
            album.trim()

    await state.on_photo_worker(keep)
    return Nothing()


@router.put("/api/desk")
@Caller.OWNER
def join_desk(body: Joining, state: State) -> JoinedDesk:
    """At a table: take pairs and rules from this desk from now on."""
    state.room.link.join(body.address, body.code)
    return JoinedDesk(desk=state.room.link.view())


@router.delete("/api/desk")
@Caller.OWNER
def leave_desk(state: State) -> JoinedDesk:
    state.room.link.leave()
    return JoinedDesk(desk=None)
