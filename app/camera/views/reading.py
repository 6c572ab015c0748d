"""What was read in a photo, the same for the API, the commands and Python."""

from tranque.app.match.views.result import Chain, chain_view
from tranque.app.schemas import Doubt, Pips, Pixel, Schema, doubt_view, left_out_if_none
from tranque.vision import reading as vision


class Tile(Schema):
    """`halves` are the centres of its halves, in the order of `pips`."""

    pips: Pips
    halves: tuple[Pixel, Pixel]
    corners: list[Pixel]
    confidence: float


class ReadTiles(Schema):
    size: tuple[int, int]
    total: int
    sure: bool
    tiles: list[Tile]
    chain: Chain | None


class Reading(ReadTiles):
    """`sure` says that the list of tiles is right and complete."""

    doubts: list[Doubt]


class FileReading(Reading):
    file: str | None
    drawing: str | None = left_out_if_none()


def reading_view(reading: vision.Reading) -> Reading:
    return Reading(
        size=reading.size,
        total=reading.total,
        sure=reading.sure,
        tiles=list(map(_tile_view, reading.tiles)),
        chain=chain_view(reading.chain),
        doubts=list(map(doubt_view, reading.doubts)),
    )


def _tile_view(tile: vision.SeenTile) -> Tile:
    return Tile(
        pips=tile.pips,
        halves=tile.halves.round().tolist(),
        corners=tile.corners.round().tolist(),
        confidence=round(tile.confidence, 3),
    )
