"""A camera's settings, and advice on its picture."""

from tranque.app.camera.pictures import PictureQuality, quality_and_chairs
from tranque.app.camera.service import CameraService
from tranque.app.camera.settings import Mains
from tranque.app.camera.views.state import CameraState, camera_view
from tranque.app.schemas import Schema
from tranque.firmware.cameras.pi import has_pi_camera
from tranque.firmware.cameras.streams import usb_cameras
from tranque.scoring.game.seats import Seat
from tranque.scoring.messages import Point


class OfferedCamera(Schema):
    source: str
    name: str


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
    if worker and camera.state != "lost" and (seen := worker.ask(quality_and_chairs)):
        area, (sight, chairs) = worker.aim.area, seen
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
