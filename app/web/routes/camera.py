"""Routes that set the camera up, and settle what it has seen."""

from datetime import datetime
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response
from fastapi.responses import StreamingResponse
from pydantic import StringConstraints
from starlette.concurrency import run_in_threadpool

from tranque.app.camera.learning.casebook import CameraTally
from tranque.app.camera.learning.samples import write_cases
from tranque.app.camera.pictures import preview
from tranque.app.camera.settings import Mains, Spot, TableArea
from tranque.app.camera.views.setup import CameraSetup, setup_view
from tranque.app.camera.views.state import CameraState, camera_view
from tranque.app.camera.views.waiting import ProposalView, proposal_view
from tranque.app.match.evidence import Pips
from tranque.app.schemas import Body
from tranque.app.store.files.album import as_jpeg
from tranque.app.web.routes.camera_link import check_not_in_use, check_not_removed
from tranque.app.web.routes.records import download
from tranque.app.web.security.holders import Asking, Holder
from tranque.app.web.security.permissions import NOT_THIS_TABLE, Caller
from tranque.app.web.state import AppState, AtTable, State
from tranque.firmware.cameras.attached import ask_for_camera_permission
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.messages import Forbidden, Message, Missing
from tranque.vision.live.hand_file import SUFFIX

router = APIRouter(prefix="/api/camera", tags=["camera"])

_PREVIEW_SIDE = 960
_NO_PICTURE = Message("no_picture", "The camera has no picture.", "La cámara no tiene imagen.")
_OWNERS_CAMERA = Message(
    "needs_owner",
    "Only the owner can give a table one of this machine's own cameras.",
    "Solo el dueño puede darle a una mesa una cámara de esta máquina.",
)
_NO_HAND = Message(
    "no_hand_seen",
    "The camera has not seen a hand end since Tranque started.",
    "La cámara no ha visto terminar ninguna mano desde que se inició Tranque.",
)


class CameraChanges(Body):
    """Addresses and files are for the command line: a phone must not send the server to them."""

    source: (
        Annotated[str, StringConstraints(pattern="^(auto|none|pi|phone|demo|[0-9]{1,3})$")] | None
    ) = None
    bottom: Seat | None = None
    south: Spot | None = None
    area: TableArea | None = None
    confirm_each: bool | None = None
    mains_hertz: Mains | None = None


class Answer(Body):
    winner: Side | None = None
    capicua: bool | None = None
    opener: Side | None = None
    last: Seat | None = None
    last_tile: tuple[Pips, Pips] | None = None
    people_moved: bool | None = None


@router.get("")
@Caller.TABLE
def get_camera(table: AtTable) -> CameraSetup:
    """Its state and settings, the cameras to choose from, and advice on its picture."""
    return setup_view(table.camera)


@router.patch("")
@Caller.TABLE
async def change_camera(
    body: CameraChanges, holder: Asking, state: State, table: AtTable
) -> CameraSetup:
    """Naming the camera that is on restarts it, which also focuses it."""

    def change() -> CameraSetup:
        if body.source:
            _before_choosing(state, holder, table.number, body.source)
        camera = state.room.open(table.number).camera
        if changes := body.model_dump(exclude_none=True, exclude={"source", "south", "bottom"}):
            camera.adjust(changes)
        if body.source:
            camera.choose(body.source)
        camera.seat(body.south, body.bottom)
        return setup_view(camera)

    if body.source and body.source.isdecimal():
        ask_for_camera_permission()  # here, on the main thread
    return await run_in_threadpool(change)


def _before_choosing(state: AppState, holder: Holder, number: int, source: str) -> None:
    """The owner's choice binds a tournament's code. A table cannot take another's camera."""
    store, current = state.store, state.room.table(number).camera.source.name
    is_attached = source == "pi" or source.isdecimal()
    if holder.owner and source == "none":
        store.keys.end_cameras(number, bar=store.tournaments.running())
    elif holder.owner:
        store.keys.lift_bar(number)
    elif is_attached and source != current and not state.room.is_a_home:
        raise Forbidden(_OWNERS_CAMERA)


@router.get("/picture", response_class=Response)
@Caller.TABLE
def get_picture(table: AtTable) -> Response:
    """What the camera sees, blurred but for played tiles."""
    worker = table.camera.shown_worker
    if not worker or (picture := worker.ask(preview)) is None:
        raise Missing(_NO_PICTURE)
    headers = {"Cache-Control": "no-store"}
    return Response(as_jpeg(picture, _PREVIEW_SIDE), media_type="image/jpeg", headers=headers)


@router.get("/last-hand", response_class=Response)
@Caller.TABLE
def get_last_hand(table: AtTable) -> Response:
    """What the camera saw of the last hand that is over, without pictures, for `tranque replay`."""
    if not (hand := table.camera.own_scorer.casebook.last_hand):
        raise Missing(_NO_HAND)
    name = f"tranque-hand-{datetime.now():%Y-%m-%d-%H%M}{SUFFIX}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(hand.as_text(), media_type="application/json", headers=headers)


@router.get("/hands")
@Caller.TABLE
def get_tally(table: AtTable) -> CameraTally:
    """How many of the camera's hands went in alone, were asked about, or were corrected."""
    return table.camera.own_scorer.casebook.tally()


@router.get("/hands.zip", response_class=StreamingResponse)
@Caller.TABLE
def download_hands(state: State, table: AtTable) -> StreamingResponse:
    """Those that were asked about or corrected, with no picture or name, for `tranque eval`."""
    samples = table.camera.own_scorer.casebook.samples()
    return download(state, "tranque-hands.zip", partial(write_cases, samples))


@router.post("/seats/confirm")
@Caller.SCORER
def confirm_seats(holder: Asking, state: State, table: AtTable) -> CameraState:
    """The seats are right as they are, in the camera's new view."""
    check_not_removed(state, holder, table.number)
    check_not_in_use(holder, table)
    camera = state.room.open(table.number).camera
    camera.confirm_seats()
    return camera_view(camera)


@router.delete("/remarks/{remark}")
@Caller.SCORER
def take_note(
    remark: Literal["direction", "set"], holder: Asking, state: State, table: AtTable
) -> CameraState:
    """It has been read, and is not shown again."""
    check_not_removed(state, holder, table.number)
    check_not_in_use(holder, table)
    camera = state.room.open(table.number).camera
    camera.take_note(remark)
    return camera_view(camera)


def _own_proposal(proposal_id: str, holder: Asking, table: AtTable) -> str:
    """A tournament's code cannot see or settle a result of the table's own match."""
    with (scorer := table.camera.scorer).lock:
        if not (holder.has_key_of(table.number) or scorer.find(proposal_id).in_tournament):
            raise Forbidden(NOT_THIS_TABLE)
    return proposal_id


ProposalId = Annotated[str, Depends(_own_proposal)]


@router.get("/waiting/{proposal_id}")
@Caller.SCORER
def get_waiting(proposal_id: ProposalId, table: AtTable) -> ProposalView:
    scorer = table.camera.scorer
    with scorer.lock:
        record = scorer.current()
        rules = record.match.rules if record else scorer.starter.last_rules()[1]
        return proposal_view(scorer.find(proposal_id), rules)


@router.post("/waiting/{proposal_id}/stop")
@Caller.SCORER
def stop_countdown(proposal_id: ProposalId, table: AtTable) -> CameraState:
    with table.camera.answering() as scorer:
        scorer.stop(proposal_id)
    return camera_view(table.camera)


@router.post("/waiting/{proposal_id}/enter")
@Caller.SCORER
def enter_waiting(
    proposal_id: ProposalId, table: AtTable, body: Answer | None = None
) -> CameraState:
    """Enter it now. With an answer, it enters if that leaves no doubt.

    `people_moved` only settles the seats: the result then waits or counts down as it did before.
    """
    facts = body.model_dump(exclude_none=True) if body else {}
    with table.camera.answering() as scorer:
        if "people_moved" in facts:
            scorer.say_who_moved(proposal_id, facts["people_moved"])
        else:
            scorer.confirm(proposal_id, facts)
    return camera_view(table.camera)


@router.delete("/waiting/{proposal_id}")
@Caller.SCORER
def discard_waiting(proposal_id: ProposalId, table: AtTable) -> CameraState:
    with table.camera.answering() as scorer:
        scorer.discard(proposal_id)
    return camera_view(table.camera)
