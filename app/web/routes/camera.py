"""Routes that set the camera up, and settle what it has seen."""

from datetime import datetime
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from pydantic import StringConstraints
from starlette.concurrency import run_in_threadpool

from tranque.app.camera.learning.samples import write_cases
from tranque.app.camera.preview import discreet
from tranque.app.camera.settings import Mains, Spot, TableArea
from tranque.app.camera.views.state import chairs_view, proposal_view, sight_view
from tranque.app.match.evidence import Body, Pips
from tranque.app.match.views.match import Json
from tranque.app.store.files.album import as_jpeg
from tranque.app.web.routes.records import download
from tranque.app.web.schemas.camera import CameraSetup, CameraState, CameraTally, Proposal
from tranque.app.web.security.permissions import needs_key, needs_own_table
from tranque.app.web.state import AtTable, State
from tranque.firmware.camera_worker import window
from tranque.firmware.cameras.attached import ask_for_camera_permission
from tranque.firmware.cameras.pi import has_pi_camera
from tranque.firmware.cameras.streams import usb_cameras
from tranque.scoring.game.seats import Seat, Side
from tranque.scoring.messages import Message, Missing
from tranque.vision.live.hand_file import SUFFIX

router = APIRouter(prefix="/api/camera", tags=["camera"])

_PREVIEW_SIDE = 960
_SETTINGS_SHOWN = {"bottom", "south", "area", "confirm_each", "mains_hertz"}
_NO_PICTURE = Message("no_picture", "The camera has no picture.", "La cámara no tiene imagen.")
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


@router.get("", response_model=CameraSetup)
@needs_key
def get_camera(table: AtTable) -> Json:
    """Its state and settings, the cameras to choose from, and advice on its picture."""
    camera = table.camera
    source, worker = camera.source, camera.shown_worker
    chosen = source.kind if source.kind in ("network", "file") else source.name
    offered = {"pi": ""} if source.kind == "pi" or has_pi_camera() else {}
    offered |= {str(index): name for index, name in usb_cameras().items()}
    view = camera.view() | camera.settings.model_dump(include=_SETTINGS_SHOWN)
    view |= {
        "chosen": "demo" if camera.demo else chosen,
        "cameras": [{"source": name, "name": label} for name, label in offered.items()],
        "sight": None,
        "chairs": None,
        "last_hand": camera.own_scorer.casebook.last_hand is not None,
    }
    if worker and worker.seen and worker.frame is not None and view["state"] != "lost":
        view |= {"area": worker.aim.area, "sight": sight_view(worker.frame, *worker.seen)}
        view["chairs"] = chairs_view(worker)
    return view


@router.patch("", response_model=CameraSetup)
@needs_key
async def change_camera(body: CameraChanges, state: State, table: AtTable) -> Json:
    """Naming the camera that is on restarts it, which also focuses it."""
    camera = table.camera

    def change() -> Json:
        if changes := body.model_dump(exclude_none=True, exclude={"source", "south", "bottom"}):
            camera.adjust(changes)
        if body.source:
            camera.choose(body.source)
        camera.seat(body.south, body.bottom)
        return get_camera(table)

    if body.source and body.source.isdecimal():
        ask_for_camera_permission()  # here, on the main thread
    await state.open_table(table.number)
    view = await run_in_threadpool(change)
    await table.announce()
    return view


@router.get("/picture", response_class=Response)
@needs_key
def get_picture(table: AtTable) -> Response:
    """What the camera sees, blurred but for played tiles."""
    worker = table.camera.shown_worker
    if not (worker and (played := worker.played) and (frame := worker.frame) is not None):
        raise Missing(_NO_PICTURE)
    picture = discreet(frame, *played, window(frame, worker.aim.area))
    headers = {"Cache-Control": "no-store"}
    return Response(as_jpeg(picture, _PREVIEW_SIDE), media_type="image/jpeg", headers=headers)


@router.get("/last-hand", response_class=Response)
@needs_key
def get_last_hand(table: AtTable) -> Response:
    """What the camera saw of the last hand that is over, without pictures, for `tranque replay`."""
    if not (hand := table.camera.own_scorer.casebook.last_hand):
        raise Missing(_NO_HAND)
    name = f"tranque-hand-{datetime.now():%Y-%m-%d-%H%M}{SUFFIX}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(hand.as_text(), media_type="application/json", headers=headers)


@router.get("/hands", response_model=CameraTally)
@needs_key
def get_tally(table: AtTable) -> Json:
    """How many of the camera's hands went in alone, were asked about, or were corrected."""
    return table.camera.own_scorer.casebook.tally()


@router.get("/hands.zip", response_class=StreamingResponse)
@needs_key
def download_hands(state: State, table: AtTable) -> StreamingResponse:
    """Those that were asked about or corrected, with no picture or name, for `tranque eval`."""
    samples = table.camera.own_scorer.casebook.samples()
    return download(state, "tranque-hands.zip", partial(write_cases, samples))


@router.post("/seats/confirm", response_model=CameraState)
@needs_own_table
async def confirm_seats(state: State, table: AtTable) -> Json:
    """The seats are right as they are, in the camera's new view."""
    await state.open_table(table.number)
    await run_in_threadpool(table.camera.confirm_seats)
    return await _told(state, table)


@router.delete("/remarks/{remark}", response_model=CameraState)
@needs_own_table
async def take_note(remark: Literal["direction", "set"], state: State, table: AtTable) -> Json:
    """It has been read, and is not shown again."""
    await state.open_table(table.number)
    await run_in_threadpool(table.camera.take_note, remark)
    return await _told(state, table)


@router.get("/waiting/{proposal_id}", response_model=Proposal)
@needs_own_table
def get_waiting(proposal_id: str, table: AtTable) -> Json:
    scorer = table.camera.scorer
    with scorer.lock:
        record = scorer.current()
        rules = record.match.rules if record else scorer.starter.last_rules()[1]
        return proposal_view(scorer.find(proposal_id), rules)


@router.post("/waiting/{proposal_id}/stop", response_model=CameraState)
@needs_own_table
async def stop_countdown(proposal_id: str, state: State, table: AtTable) -> Json:
    await run_in_threadpool(table.camera.scorer.stop, proposal_id)
    return await _told(state, table)


@router.post("/waiting/{proposal_id}/enter", response_model=CameraState)
@needs_own_table
async def enter_waiting(
    proposal_id: str, state: State, table: AtTable, body: Answer | None = None
) -> Json:
    """Enter it now. With an answer, it enters if that leaves no doubt.

    `people_moved` only settles the seats: the result then waits or counts down as it did before.
    """
    scorer, facts = table.camera.scorer, body.model_dump(exclude_none=True) if body else {}
    if "people_moved" in facts:
        await run_in_threadpool(scorer.say_who_moved, proposal_id, facts["people_moved"])
    else:
        await run_in_threadpool(scorer.confirm, proposal_id, facts)
    return await _told(state, table)


@router.delete("/waiting/{proposal_id}", response_model=CameraState)
@needs_own_table
async def discard_waiting(proposal_id: str, state: State, table: AtTable) -> Json:
    await run_in_threadpool(table.camera.scorer.discard, proposal_id)
    return await _told(state, table)


async def _told(state: State, table: AtTable) -> Json:
    await state.channels.announce_camera(table)
    return await run_in_threadpool(table.camera.view)
