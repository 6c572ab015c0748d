"""Questions about a camera's pictures. Each is answered where its table is followed.

Workers import this, so it must not import the store or the service.
"""

import numpy as np

from tranque.app.camera.preview import discreet
from tranque.app.schemas import Doubt, Schema, doubt_view
from tranque.arrays import Picture
from tranque.firmware.camera_worker import CameraWorker
from tranque.firmware.cameras.phone_cut import Box, window
from tranque.firmware.cameras.phone_sight import Sight, sight_of
from tranque.firmware.glimpses import Glimpse
from tranque.scoring.messages import Point
from tranque.vision.config.tracking import TRACKING
from tranque.vision.live.frames.view import halved
from tranque.vision.live.tiles.table import TableEstimate
from tranque.vision.reading import Reading
from tranque.vision.table.outline import tiles_in_the_middle
from tranque.vision.tools.advice import assess

_PREVIEW_SHORT_SIDE = 540


class PictureQuality(Schema):
    size: tuple[int, int]
    tile_width: int | None
    brightness: int
    advice: list[Doubt]


def preview(worker: CameraWorker) -> Picture | None:
    if not ((played := worker.played) and (frame := worker.frame) is not None):
        return None
    return halved(discreet(frame, *played, window(frame, worker.aim.area)), _PREVIEW_SHORT_SIDE)


def glimpse(worker: CameraWorker) -> Glimpse | None:
    return worker.glimpses.latest()


def phones_sight(area: Box, sent: Box, full: int | None, worker: CameraWorker) -> Sight | None:
    if not ((seen := worker.seen) and (frame := worker.frame) is not None):
        return None
    # A lens that finds its focus changes too little for a new view, so the latest frame is judged.
    latest = frame[window(frame, area)]
    return sight_of(latest, seen[1], area, sent, full) if latest.shape == seen[0].shape else None


def quality_and_chairs(worker: CameraWorker) -> tuple[PictureQuality, list[Point] | None] | None:
    if not ((seen := worker.seen) and (frame := worker.frame) is not None):
        return None
    return quality_view(frame, *seen), _chairs(worker)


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
