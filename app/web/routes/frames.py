"""Routes for a phone that is a table's camera. None gives out a picture or a tile."""

import asyncio
from itertools import accumulate, pairwise
from typing import Annotated, Self

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field, model_validator
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from tranque.app.camera.service import CameraService
from tranque.app.camera.settings import Spot
from tranque.app.camera.views.placing import SightView, sight_view
from tranque.app.schemas import Body, Schema
from tranque.app.web.errors import Denial
from tranque.app.web.routes.camera_link import check_not_in_use
from tranque.app.web.security.holders import Asking
from tranque.app.web.security.permissions import Caller
from tranque.app.web.state import AtTable
from tranque.firmware.cameras.phone import BAD_PARTS, NOT_A_JPEG, check_frame, is_quick_to_check
from tranque.firmware.cameras.phone_cut import LEAST_SHARE, UNCUT, Box
from tranque.firmware.cameras.phone_inbox import Frame, FrameInbox, Part
from tranque.firmware.cameras.phone_turns import turned_point
from tranque.scoring.messages import Conflict, Message, Refusal

router = APIRouter(prefix="/api/camera", tags=["camera"])

_WAIT_SECONDS, _OWNERS_WAIT_SECONDS, _POLL_SECONDS = 5, 60, 0.1
_JPEG_BODY = {"content": {"image/jpeg": {"schema": {"type": "string", "format": "binary"}}}}

_NOT_A_PHONE = Message(
    "not_a_phone",
    "This table's camera is not set to a phone. Choose one under Camera.",
    "Esta mesa no tiene elegido un teléfono como cámara. Elígelo en Cámara.",
)
_NO_SEATS = Message(
    "no_seats",
    "There are no seats to confirm yet. Tap the table in front of south.",
    "Todavía no hay asientos que confirmar. Toca la mesa delante del sur.",
)
_BEHIND = Message(
    "frames_waiting",
    "Frames are coming faster than they can be read. Send this one again in a moment.",
    "Los cuadros llegan más rápido de lo que se leen. Vuelve a enviar este en un momento.",
)
_BAD_CUT = Message(
    "bad_cut",
    "A cut is left, top, right and bottom, from 0 to 1 and at least {least} apart, as in "
    "0.2,0.1,0.8,0.9.",
    "Un recorte es izquierda, arriba, derecha y abajo, de 0 a 1 y separados al menos {least}, "
    "como en 0.2,0.1,0.8,0.9.",
)


class FrameQuery(BaseModel):
    time: float = Field(ge=-1e15, le=1e15, description="Seconds on the sender's own clock")
    small: int | None = Field(
        None,
        ge=0,
        description="The body starts with a reduced JPEG of this many bytes, and the whole one may "
        "be left out. With 0 and no body, the picture is as it was",
    )
    parts: str | None = Field(
        None,
        max_length=400,
        description="In place of the whole JPEG the body has parts of it, each a JPEG: "
        "`left,top,bytes` for each in turn, with its corner in pixels",
    )
    size: str | None = Field(
        None, max_length=20, description="Of the picture that `parts` are of: `width,height`"
    )
    after: float | None = Field(
        None, ge=-1e15, le=1e15, description="With `parts`: the time of the last sharp frame"
    )
    sender: str | None = Field(None, max_length=64, description="A new one takes over")
    turns: int = Field(0, ge=0, le=3, description="As last answered")
    cut: str | None = Field(
        None,
        max_length=100,
        description="The part of the picture that is sent: `left,top,right,bottom`, in shares",
    )
    full: int | None = Field(
        None, ge=32, le=20_000, description="The long side of the camera's own picture, in pixels"
    )
    battery: float | None = Field(None, ge=0, le=1)
    charging: bool = False


class FrameTaken(Schema):
    """`turns` are the quarter turns anticlockwise that undo the phone's turning of its picture."""

    needs_whole: bool
    turns: int


class Seats(Body):
    """Either `south`, or `confirm` to keep the seats as they are for a new view."""

    south: Spot | None = None
    confirm: bool = False

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if bool(self.south) == self.confirm:
            raise ValueError("give either south or confirm")
        return self


async def _phone_at(holder: Asking, table: AtTable) -> CameraService:
    if table.camera.source.kind != "phone":
        raise Conflict(_NOT_A_PHONE)
    if holder.is_a_guest_at(table.number) and table.camera.in_own_use:
        await run_in_threadpool(check_not_in_use, holder, table)
    return table.camera


Phone = Annotated[CameraService, Depends(_phone_at)]


@router.post("/frames", openapi_extra={"requestBody": _JPEG_BODY})
@Caller.CAMERA
async def take_frame(
    request: Request,
    holder: Asking,
    table: AtTable,
    camera: Phone,
    sent: Annotated[FrameQuery, Query()],
) -> FrameTaken:
    """One JPEG as the body. The answer waits while earlier frames do, which paces a fast sender."""
    inbox = camera.inbox
    trusted = holder.has_key_of(table.number)
    await _space_in(inbox, _OWNERS_WAIT_SECONDS if trusted else _WAIT_SECONDS)
    try:
        body = await request.body()
    except ClientDisconnect as error:  # lost Wi-Fi is no fault to log
        raise Refusal(NOT_A_JPEG) from error
    frame = _frame_of(body, sent)
    if is_quick_to_check(frame):
        check_frame(frame)
    else:
        await run_in_threadpool(check_frame, frame)
    if not inbox.has_space:  # several were on their way at once
        raise Denial(429, _BEHIND)
    camera.filmed_by_a_guest = holder.is_a_guest_at(table.number)
    inbox.put(frame, sent.sender or (request.client.host if request.client else ""))
    inbox.full = sent.full
    if sent.battery is not None:
        inbox.battery = (sent.battery, sent.charging)
    return FrameTaken(needs_whole=inbox.needs_whole, turns=inbox.turns)


@router.get("/sight")
@Caller.CAMERA
def get_sight(camera: Phone) -> SightView:
    """For placing the phone: where the table is, and whether its tiles can be read."""
    return sight_view(camera)


@router.post("/seat")
@Caller.CAMERA
def seat_south(body: Seats, camera: Phone) -> SightView:
    """`south` is a point in front of that chair, in shares of the picture as the phone has it."""
    if body.south:
        camera.seat(turned_point(body.south, camera.inbox.turns))
    elif camera.settings.seated:
        camera.confirm_seats()
    else:
        raise Conflict(_NO_SEATS)
    return sight_view(camera)


def _frame_of(body: bytes, sent: FrameQuery) -> Frame:
    small, rest = body[: sent.small or 0], body[sent.small or 0 :]
    if len(small) != (sent.small or 0) or not (body or sent.small == 0):
        raise Refusal(NOT_A_JPEG)
    cut = _box(sent.cut) if sent.cut else UNCUT
    if sent.parts is None:
        return Frame(sent.time, rest, small, sent.turns, cut=cut)
    size, numbers = _numbers(sent.size or ""), _numbers(sent.parts)
    if len(size) != 2 or len(numbers) % 3 or sum(numbers[2::3]) != len(rest):
        raise Refusal(BAD_PARTS)
    ends = pairwise(accumulate(numbers[2::3], initial=0))
    parts = tuple(map(Part, numbers[::3], numbers[1::3], (rest[start:end] for start, end in ends)))
    return Frame(
        sent.time, b"", small, sent.turns, False, cut, parts, (size[0], size[1]), sent.after
    )


def _numbers(text: str) -> list[int]:
    if not all(one.isdecimal() for one in text.split(",")):
        raise Refusal(BAD_PARTS)
    return [int(one) for one in text.split(",")]


def _box(text: str) -> Box:
    try:
        left, top, right, bottom = (round(float(share), 6) for share in text.split(","))
    except ValueError as error:
        raise Refusal(_BAD_CUT(least=LEAST_SHARE)) from error
    sides = ((left, right), (top, bottom))
    if not all(
        start >= 0 and end <= 1 and round(end - start, 6) >= LEAST_SHARE for start, end in sides
    ):
        raise Refusal(_BAD_CUT(least=LEAST_SHARE))
    return left, top, right, bottom


async def _space_in(inbox: FrameInbox, patience: float) -> None:
    """Awaited before the body is read, so that waiting requests hold no frames."""
    for _ in range(round(patience / _POLL_SECONDS)):
        if inbox.has_space:
            return
        await asyncio.sleep(_POLL_SECONDS)
    raise Denial(429, _BEHIND)
