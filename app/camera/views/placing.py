"""What a camera phone is told of its place. It has no picture and no tile."""

from tranque.app.camera.service import CameraService
from tranque.app.schemas import Schema, Text
from tranque.firmware.cameras import phone_sight
from tranque.firmware.cameras.phone_cut import Box, trimmed
from tranque.firmware.cameras.phone_turns import turned_box, turned_point
from tranque.firmware.shot_gate import window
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
    return SightView(
        outline=[turned_point(corner, back) for corner in sight.outline],
        area=turned_box(area, back),
        south=south and turned_point(south, back),
        tile_width=sight.tile_width,
        sharp=sight.sharp,
        advice=[
            Advice.of(one.message, at=one.at and turned_point(one.at, back)) for one in sight.advice
        ],
        cut=OfferedCut(area=turned_box(cut.area, back), scale=cut.scale) if cut else None,
        outgrown=sight.outgrown,
    )


def _judged(camera: CameraService, area: Box) -> phone_sight.Sight:
    worker, inbox = camera.worker, camera.inbox
    if not (worker and (seen := worker.seen) and (frame := worker.frame) is not None):
        return phone_sight.Sight()
    # A lens that finds its focus changes too little for a new view, so the latest frame is judged.
    latest = frame[window(frame, area)]
    if latest.shape != seen[0].shape or worker.watchdog.status[0] != "watching":
        return phone_sight.Sight()  # what was last read is not of this picture
    return phone_sight.sight_of(latest, seen[1], area, inbox.cut, inbox.full)
