"""What a phone is told of its place: whether it will do, and which part of the picture to send."""

from dataclasses import dataclass, field

from tranque.arrays import Picture
from tranque.firmware.cameras.phone_cut import UNCUT, Box, Cut, cut_to, outside
from tranque.scoring.messages import Doubt, Point
from tranque.vision.reading import Reading
from tranque.vision.table.outline import table_top
from tranque.vision.tools.advice import AT_THE_EDGE, TABLE_CUT_OFF, assess

_AT_THE_RIM = 0.04  # the share of the picture, from each edge, that counts as its rim


@dataclass(frozen=True)
class Sight:
    """Places are shares of the whole picture. `tile_width` is as it will be in the `cut`.

    A `cut` is offered while the picture is uncut. One is `outgrown` if the table is leaving it.
    """

    outline: list[Point] = field(default_factory=list)
    tile_width: int | None = None
    sharp: bool | None = None
    advice: list[Doubt] = field(default_factory=list)
    cut: Cut | None = None
    outgrown: bool = False


def sight_of(picture: Picture, reading: Reading, area: Box, sent: Box, full: int | None) -> Sight:
    """`picture` is the `area` of the whole one, of which the phone has `sent` that part.

    `full` is the long side of the camera's own picture, if the sender can cut it.
    """
    table, (width, height) = table_top(picture, reading), reading.size
    cut, gain = None, 1.0
    if table and full and sent == UNCUT:
        across, down = width / (area[2] - area[0]), height / (area[3] - area[1])
        finer = full / max(across, down)
        cut = cut_to(table, area, (finer * across, finer * down), finer * table.tile_width)
        gain = finer * cut.scale
    quality = assess(picture, reading, gain)
    advice = [
        Doubt(one.message, one.at and outside((one.at[0] / width, one.at[1] / height), area))
        for one in quality.advice
    ]
    edge = table and table.cut_off and outside(table.cut_off, area)
    outgrown = bool(edge and sent != UNCUT and not _at_the_rim(edge))
    if edge and not outgrown:
        advice = [one for one in advice if one.reason != AT_THE_EDGE.code]
        advice.append(Doubt(TABLE_CUT_OFF, edge))
    outline = [outside(corner, area) for corner in table.outline] if table else []
    tile_width = round(quality.width) if quality.width else None
    return Sight(outline, tile_width, quality.sharp, advice, cut, outgrown)


def _at_the_rim(point: Point) -> bool:
    return any(min(share, 1 - share) < _AT_THE_RIM for share in point)
