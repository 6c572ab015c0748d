"""What a camera phone is told: its link, and what the server makes of its picture."""

from tranque.app.web.schemas.common import QrLink, Schema, Text
from tranque.firmware.cameras.phone_cut import Box
from tranque.scoring.messages import Point


class CameraLink(QrLink):
    """`path` is for the device that asked. It is not `reachable` if there is no network."""

    path: str
    reachable: bool


class SecureLink(Schema):
    url: str | None
    own_certificate: bool


class FrameTaken(Schema):
    """`turns` are the quarter turns anticlockwise that undo the phone's turning of its picture."""

    needs_whole: bool
    turns: int


class Advice(Text):
    at: Point | None


class OfferedCut(Schema):
    """`scale` is the share of the camera's own sharpness to send the `area` at."""

    area: Box
    scale: float


class Sight(Schema):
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
