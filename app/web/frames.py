"""Routes for a phone that is a table's camera. None gives out a picture or a tile."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from tranque.app.camera.service import CameraService
from tranque.app.camera.settings import Spot
from tranque.app.store.evidence import Body
from tranque.app.views.match import Json
from tranque.app.web.errors import Denial
from tranque.app.web.permissions import needs_camera_link
from tranque.app.web.schemas.phone import FrameTaken, Sight
from tranque.app.web.state import AtTable
from tranque.firmware.camera_worker import window
from tranque.firmware.cameras.phone import NOT_A_JPEG, PhoneCamera, check_jpeg
from tranque.firmware.cameras.phone_inbox import Frame, FrameInbox
from tranque.firmware.cameras.phone_turns import turned_point
from tranque.scoring.messages import Conflict, Message, Refusal
from tranque.vision.tools.advice import assess

router = APIRouter(prefix="/api/camera", tags=["camera"])

_WAIT_SECONDS, _OWNERS_WAIT_SECONDS, _POLL_SECONDS = 5, 60, 0.02
_JPEG_BODY = {"content": {"image/jpeg": {"schema": {"type": "string", "format": "binary"}}}}

_NOT_A_PHONE = Message(
    "not_a_phone",
    "This table's camera is not set to a phone. Choose one under Camera.",
    "Esta mesa no tiene elegido un teléfono como cámara. Elígelo en Cámara.",
)
_BEHIND = Message(
    "frames_waiting",
    "Frames are coming faster than they can be read. Send this one again in a moment.",
    "Los cuadros llegan más rápido de lo que se leen. Vuelve a enviar este en un momento.",
)


class FrameQuery(BaseModel):
    time: float = Field(ge=-1e15, le=1e15, description="Seconds on the sender's own clock")
    small: int | None = Field(
        None,
        ge=0,
        description="The body starts with a reduced JPEG of this many bytes, and the whole one may "
        "be left out. With 0 and no body, the picture is as it was",
    )
    sender: str | None = Field(None, max_length=64, description="A new one takes over")
    turns: int = Field(0, ge=0, le=3, description="As last answered")
    battery: float | None = Field(None, ge=0, le=1)
    charging: bool = False


class SouthPoint(Body):
    south: Spot


async def _phone_at(table: AtTable) -> CameraService:
    if table.camera.source.kind != "phone":
        raise Conflict(_NOT_A_PHONE)
    return table.camera


Phone = Annotated[CameraService, Depends(_phone_at)]


@router.post("/frames", response_model=FrameTaken, openapi_extra={"requestBody": _JPEG_BODY})
@needs_camera_link
async def take_frame(request: Request, camera: Phone, sent: Annotated[FrameQuery, Query()]) -> Json:
    """One JPEG as the body. The answer waits while earlier frames do, which paces a fast sender."""
    inbox = camera.inbox
    await _room_in(inbox, _OWNERS_WAIT_SECONDS if request.state.has_key else _WAIT_SECONDS)
    try:
        body = await request.body()
    except ClientDisconnect as error:  # lost Wi-Fi is no fault to log
        raise Refusal(NOT_A_JPEG) from error
    frame = Frame(sent.time, body[sent.small or 0 :], body[: sent.small or 0], sent.turns)
    if len(frame.small) != (sent.small or 0) or not (body or sent.small == 0):
        raise Refusal(NOT_A_JPEG)
    for jpeg in filter(None, (frame.small, frame.whole)):
        check_jpeg(jpeg)
    if not inbox.has_room:  # several were on their way at once
        raise Denial(429, _BEHIND)
    inbox.put(frame, sent.sender or (request.client.host if request.client else ""))
    if sent.battery is not None:
        inbox.battery = (sent.battery, sent.charging)
    return {"needs_whole": inbox.needs_whole, "turns": inbox.turns}


@router.get("/sight", response_model=Sight)
@needs_camera_link
def get_sight(camera: Phone) -> Json:
    """For placing the phone: where the table is, and whether its tiles can be read."""
    worker, settings, back = camera.worker, camera.settings, -camera.inbox.turns
    phone = worker and worker.watchdog.camera
    outline = phone.outline() if isinstance(phone, PhoneCamera) else []
    left, top, right, bottom = settings.area
    xs, ys = zip(turned_point((left, top), back), turned_point((right, bottom), back), strict=True)
    view = {
        "outline": [turned_point(corner, back) for corner in outline],
        "area": (min(xs), min(ys), max(xs), max(ys)),
        "south": settings.south and turned_point(settings.south, back),
        "tile_width": None,
        "advice": [],
    }
    if not (worker and (seen := worker.seen) and (frame := worker.frame) is not None):
        return view
    # A lens that finds its focus changes too little for a new view, so the latest frame is judged.
    latest, (height, width) = frame[window(frame, settings.area)], frame.shape[:2]
    quality = assess(latest if latest.shape == seen[0].shape else seen[0], seen[1])
    advice = [
        one.as_json()
        | {
            "at": one.at
            and turned_point((left + one.at[0] / width, top + one.at[1] / height), back)
        }
        for one in quality.advice
    ]
    return view | {"tile_width": quality.width and round(quality.width), "advice": advice}


@router.post("/seat", response_model=Sight)
@needs_camera_link
async def seat_south(body: SouthPoint, camera: Phone, table: AtTable) -> Json:
    """`south` is a point in front of that chair, in shares of the picture as the phone has it."""
    await run_in_threadpool(camera.seat, turned_point(body.south, camera.inbox.turns))
    await table.announce()
    return await run_in_threadpool(get_sight, camera)


async def _room_in(inbox: FrameInbox, patience: float) -> None:
    """Awaited before the body is read, so that waiting requests hold no frames."""
    for _ in range(round(patience / _POLL_SECONDS)):
        if inbox.has_room:
            return
        await asyncio.sleep(_POLL_SECONDS)
    raise Denial(429, _BEHIND)
