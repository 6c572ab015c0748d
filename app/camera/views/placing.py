"""What a camera phone is told of its place. It has no picture and no tile."""

from functools import partial

from tranque.app.camera.pictures import phones_sight
from tranque.app.camera.service import CameraService
from tranque.app.schemas import Schema, Text
from tranque.firmware.cameras.phone_cut import Box, trimmed
from tranque.firmware.cameras.phone_sight import Sight
from tranque.firmware.cameras.phone_turns import turned_box, turned_point
from tranque.scoring.messages import Point


class Advice(Text):
    at: Point | None


class OfferedCut(Schema):
    """`scale` is the share of the camera's own sharpness to send the `area` at."""

    area: Box
    scale: float


class SightView(Schema):
    """Places are shares of the whole picture, as the phone now has it. `outline` may be empty.

    `area` is the part that is read. A `cut` is offered to a sender that gives `full` and cuts
    nothing yet; `tile_width` is then as it will be in it. A cut is `outgrown` if the table is
    leaving it. `sharp` is null without tiles large enough to tell by.
    """

    outline: list[Point]
    area: Box
    south: Point | None
    tile_width: int | None
    sharp: bool | None
    advice: list[Advice]
    cut: OfferedCut | None
    outgrown: bool


def sight_view(camera: CameraService) -> SightView:
    south, back = camera.settings.south, -camera.inbox.turns
    area = trimmed(camera.settings.area, camera.inbox.cut)
    cut = (sight := _judged(camera, area)).cut
    unfollowed = [Advice.of(why, at=None) for why in filter(None, [camera.not_offered])]
    return SightView(
        outline=[turned_point(corner, back) for corner in sight.outline],
        area=turned_box(area, back),
        south=south and turned_point(south, back),
        tile_width=sight.tile_width,
        sharp=sight.sharp,
        advice=unfollowed
        or [
            Advice.of(one.message, at=one.at and turned_point(one.at, back)) for one in sight.advice
        ],
        cut=OfferedCut(area=turned_box(cut.area, back), scale=cut.scale) if cut else None,
        outgrown=sight.outgrown,
    )


def _judged(camera: CameraService, area: Box) -> Sight:
    worker, inbox = camera.worker, camera.inbox
    if not worker or worker.status[0] != "watching":
        return Sight()
    return worker.ask(partial(phones_sight, area, inbox.cut, inbox.full)) or Sight()
