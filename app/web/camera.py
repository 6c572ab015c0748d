"""Routes that set the camera up, and settle what it has seen."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import StringConstraints
from starlette.concurrency import run_in_threadpool

from tranque.app.camera.preview import discreet
from tranque.app.camera.settings import Mains, Spot, TableArea
from tranque.app.camera.views import proposal_view, sight_view
from tranque.app.store.album import as_jpeg
from tranque.app.store.evidence import Body, Pips
from tranque.app.views.match import Json
from tranque.app.web.permissions import needs_key, needs_own_table
from tranque.app.web.schemas.camera import CameraSetup, CameraState, Proposal
from tranque.app.web.state import AtTable, State
from tranque.firmware.camera_worker import window
from tranque.firmware.cameras.attached import ask_for_camera_permission
from tranque.firmware.cameras.pi import has_pi_camera
from tranque.firmware.cameras.streams import usb_cameras
from tranque.scoring.messages import Message, Missing
from tranque.scoring.seats import Seat, Side
from tranque.vision.live.hand_file import SUFFIX

router = APIRouter(prefix="/api/camera", tags=["camera"])

_PREVIEW_SIDE = 960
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


@router.get("", response_model=CameraSetup)
@needs_key
def get_camera(table: AtTable) -> Json:
    """Its state and settings, the cameras to choose from, and advice on its picture."""
    camera = table.camera
    source, worker = camera.source, camera.worker
    offered = {"pi": ""} if source.kind == "pi" or has_pi_camera() else {}
    offered |= {str(index): name for index, name in usb_cameras().items()}
    view = camera.view() | camera.settings.model_dump(exclude={"format", "source", "new"})
    view |= {
        "chosen": source.kind if source.kind in ("network", "file") else source.name,
        "cameras": [{"source": name, "name": label} for name, label in offered.items()],
        "sight": None,
        "last_hand": camera.last_hand is not None,
    }
    if worker and worker.seen and worker.frame is not None and view["state"] != "lost":
        view |= {"area": worker.aim.area, "sight": sight_view(worker.frame, *worker.seen)}
    return view


@router.patch("", response_model=CameraSetup)
@needs_key
async def change_camera(body: CameraChanges, state: State, table: AtTable) -> Json:
    """Naming the camera that is on restarts it, which also focuses it."""
    camera = table.camera

    def change() -> Json:
        if changes := body.model_dump(exclude_none=True, exclude={"source", "south", "bottom"}):
            camera.adjust(changes)
        camera.seat(body.south, body.bottom)
        if body.source:
            source = camera.source_called(body.source)
            camera.switch(source, remember=body.source not in ("auto", "demo"))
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
    worker = table.camera.worker
    if not (worker and worker.seen and (frame := worker.frame) is not None):
        raise Missing(_NO_PICTURE)
    picture = discreet(frame, window(frame, worker.aim.area), *worker.seen)
    headers = {"Cache-Control": "no-store"}
    return Response(as_jpeg(picture, _PREVIEW_SIDE), media_type="image/jpeg", headers=headers)


@router.get("/last-hand", response_class=Response)
@needs_key
def get_last_hand(table: AtTable) -> Response:
    """What the camera saw of the last hand that is over, without pictures, for `tranque replay`."""
    if not (hand := table.camera.last_hand):
        raise Missing(_NO_HAND)
    name = f"tranque-hand-{datetime.now():%Y-%m-%d-%H%M}{SUFFIX}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(hand.as_text(), media_type="application/json", headers=headers)


@router.get("/waiting/{proposal_id}", response_model=Proposal)
@needs_own_table
def get_waiting(proposal_id: str, table: AtTable) -> Json:
    return proposal_view(table.camera.scorer.find(proposal_id))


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
    """Enter it now. With an answer, it enters if that leaves no doubt."""
    facts = body.model_dump(exclude_none=True) if body else {}
    await run_in_threadpool(table.camera.scorer.confirm, proposal_id, facts)
    return await _told(state, table)


@router.delete("/waiting/{proposal_id}", response_model=CameraState)
@needs_own_table
async def discard_waiting(proposal_id: str, state: State, table: AtTable) -> Json:
    await run_in_threadpool(table.camera.scorer.discard, proposal_id)
    return await _told(state, table)


async def _told(state: State, table: AtTable) -> Json:
    await state.channels.announce_camera(table)
    return await run_in_threadpool(table.camera.view)
