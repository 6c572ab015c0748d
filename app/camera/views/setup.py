"""A camera's settings, and advice on its picture."""

import numpy as np

from tranque.app.camera.service import CameraService
from tranque.app.camera.settings import Mains
from tranque.app.camera.views.state import CameraState, camera_view
from tranque.app.schemas import Doubt, Schema, doubt_view
from tranque.arrays import Picture
from tranque.firmware.camera_worker import CameraWorker
from tranque.firmware.cameras.pi import has_pi_camera
from tranque.firmware.cameras.streams import usb_cameras
from tranque.scoring.game.seats import Seat
from tranque.scoring.messages import Point
from tranque.vision.config.tracking import TRACKING
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.reading import Reading
from tranque.vision.table.outline import tiles_in_the_middle
from tranque.vision.tools.advice import assess


class OfferedCamera(Schema):
    source: str
    name: str


class PictureQuality(Schema):
    size: tuple[int, int]
    tile_width: int | None
    brightness: int
    advice: list[Doubt]


class CameraSetup(CameraState):
    bottom: Seat
    south: Point | None
    chairs: list[Point] | None  # before south, east, north and west
    area: tuple[float, float, float, float]
    confirm_each: bool
    mains_hertz: Mains
    chosen: str
    cameras: list[OfferedCamera]
    sight: PictureQuality | None
    last_hand: bool


def setup_view(camera: CameraService) -> CameraSetup:
    source, settings, worker = camera.source, camera.settings, camera.shown_worker
    chosen = source.kind if source.kind in ("network", "file") else source.name
    offered = {"pi": ""} if source.kind == "pi" or has_pi_camera() else {}
    offered |= {str(index): name for index, name in usb_cameras().items()}
    area, sight, chairs = settings.area, None, None
    if worker and worker.seen and worker.frame is not None and camera.state != "lost":
        area, sight = worker.aim.area, quality_view(worker.frame, *worker.seen)
        chairs = _chairs(worker)
    return CameraSetup(
        **dict(camera_view(camera)),
        bottom=settings.bottom,
        south=settings.south,
        chairs=chairs,
        area=area,
        confirm_each=settings.confirm_each,
        mains_hertz=settings.mains_hertz,
        chosen="demo" if camera.demo else chosen,
        cameras=[OfferedCamera(source=name, name=label) for name, label in offered.items()],
        sight=sight,
        last_hand=camera.own_scorer.casebook.last_hand is not None,
    )


def quality_view(frame: Picture, picture: Picture, reading: Reading) -> PictureQuality:
    """`picture` is the table's area of the `frame`, and the places of the advice are in it."""
    sight = assess(picture, reading)
    return PictureQuality(
        size=(frame.shape[1], frame.shape[0]),
        tile_width=round(sight.width) if sight.width else None,
        brightness=round(sight.brightness),
        advice=list(map(doubt_view, sight.advice)),
    )


def _chairs(worker: CameraWorker) -> list[Point] | None:
    """A point before each chair, in shares of the whole picture, if the table has been found."""
    south, frame, seen = worker.aim.south, worker.frame, worker.seen
    if south is None or frame is None or not seen:
        return None
    table, size = worker.table, np.array(frame.shape[1::-1])
    if not table and (tiles := tiles_in_the_middle(seen[1])):
        table = TableEstimate(tiles, tiles[len(tiles) // 2], seen[1].size, TRACKING.locating)
    if not table:
        return None
    corner = size * worker.aim.area[:2]
    return [*((table.chairs(size * south - corner) + corner) / size).round(3).tolist()]
