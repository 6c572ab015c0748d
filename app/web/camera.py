"""Routes that set the camera up, and settle what it has seen."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import StringConstraints
from starlette.concurrency import run_in_threadpool

from tranque.app.camera.preview import discreet
from tranque.app.camera.settings import Mains, Spot, TableArea
from tranque.app.camera.views import proposal_view, sight_view
from tranque.app.evidence import Body, Pips
from tranque.app.store.album import as_jpeg
from tranque.app.views import Json
from tranque.app.web.table import TheTable
from tranque.firmware.cameras.pi import has_pi_camera
from tranque.firmware.cameras.sources import source_named
from tranque.firmware.cameras.streams import usb_cameras
from tranque.firmware.lookout import window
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

    source: Annotated[str, StringConstraints(pattern="^(auto|none|pi|demo|[0-9]{1,3})$")] | None = (
        None
    )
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


@router.get("")
def get_camera(table: TheTable) -> Json:
    """Its state and settings, the cameras to choose from, and advice on its picture."""
    station = table.station
    source, lookout = station.source, station.lookout
    offered = {"pi": ""} if source.kind == "pi" or has_pi_camera() else {}
    offered |= {str(index): name for index, name in usb_cameras().items()}
    view = station.view() | station.settings.model_dump(exclude={"format", "source"})
    view |= {
        "chosen": source.kind if source.kind in ("network", "file") else source.name,
        "cameras": [{"source": name, "name": label} for name, label in offered.items()],
        "sight": None,
        "last_hand": station.last_hand is not None,
    }
    if lookout and lookout.seen and lookout.frame is not None and view["state"] != "lost":
        view |= {"area": lookout.aim.area, "sight": sight_view(lookout.frame, *lookout.seen)}
    return view


@router.patch("")
async def change_camera(body: CameraChanges, table: TheTable) -> Json:
    """Naming the camera that is on restarts it, which also focuses it."""
    station = table.station

    def change() -> Json:
        if changes := body.model_dump(exclude_none=True, exclude={"source", "south", "bottom"}):
            station.adjust(changes)
        station.seat(body.south, body.bottom)
        if body.source:
            source = source_named(body.source, station.settings.source)
            station.switch(source, remember=body.source not in ("auto", "demo"))
        return get_camera(table)

    view = await run_in_threadpool(change)
    await table.live.announce()
    return view


@router.get("/picture", response_class=Response)
def get_picture(table: TheTable) -> Response:
    """What the camera sees, blurred but for played tiles."""
    lookout = table.station.lookout
    if not (lookout and lookout.seen and (frame := lookout.frame) is not None):
        raise Missing(_NO_PICTURE)
    picture = discreet(frame, window(frame, lookout.aim.area), *lookout.seen)
    headers = {"Cache-Control": "no-store"}
    return Response(as_jpeg(picture, _PREVIEW_SIDE), media_type="image/jpeg", headers=headers)


@router.get("/last-hand", response_class=Response)
def get_last_hand(table: TheTable) -> Response:
    """What the camera saw of the last hand that is over, without pictures, for `tranque replay`."""
    if not (hand := table.station.last_hand):
        raise Missing(_NO_HAND)
    name = f"tranque-hand-{datetime.now():%Y-%m-%d-%H%M}{SUFFIX}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(hand.as_text(), media_type="application/json", headers=headers)


@router.get("/waiting/{proposal_id}")
def get_waiting(proposal_id: str, table: TheTable) -> Json:
    return proposal_view(table.station.keeper.find(proposal_id))


@router.post("/waiting/{proposal_id}/stop")
async def stop_countdown(proposal_id: str, table: TheTable) -> Json:
    await run_in_threadpool(table.station.keeper.stop, proposal_id)
    return await _told(table)


@router.post("/waiting/{proposal_id}/enter")
async def enter_waiting(proposal_id: str, table: TheTable, body: Answer | None = None) -> Json:
    """Enter it now. With an answer, it enters if that leaves no doubt."""
    facts = body.model_dump(exclude_none=True) if body else {}
    await run_in_threadpool(table.station.keeper.confirm, proposal_id, facts)
    return await _told(table)


@router.delete("/waiting/{proposal_id}")
async def discard_waiting(proposal_id: str, table: TheTable) -> Json:
    await run_in_threadpool(table.station.keeper.discard, proposal_id)
    return await _told(table)


async def _told(table: TheTable) -> Json:
    await table.live.announce()
    return await run_in_threadpool(table.station.view)
