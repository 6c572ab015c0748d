"""What a camera phone is told: its link, and what the server makes of its picture."""

from tranque.app.web.schemas.common import QrLink, Schema, Text
from tranque.scoring.messages import Point

Box = tuple[float, float, float, float]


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


class Sight(Schema):
    """Places are shares of the whole picture, as the phone now has it. `outline` may be empty."""

    outline: list[Point]
    area: Box
    south: Point | None
    tile_width: int | None
    advice: list[Advice]
