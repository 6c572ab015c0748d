"""The events of a recording or of a camera, for callers that keep no score."""

import queue
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from tranque.app.camera.settings import FILE_NAME, certificates_in
from tranque.app.store.folder import default_folder
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.attached import ask_for_camera_permission
from tranque.firmware.cameras.camera import CameraLost
from tranque.firmware.cameras.recording import folder_frames, video_frames
from tranque.firmware.cameras.sources import Source
from tranque.scoring.game.offers import require
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.game.seats import Seat
from tranque.scoring.messages import Message, Point
from tranque.vision.live.events import Event
from tranque.vision.live.hand_file import SUFFIX, open_hand
from tranque.vision.live.pipeline import follow, follow_observations
from tranque.vision.live.tracker import GameTracker
from tranque.vision.table_reader import TableReader

_CHECK_SECONDS = 0.25
_NO_CAMERA = Message("no_camera", "No camera was found.", "No se encontró ninguna cámara.")

_seen_in_this_process: dict[str, str] = {}


def follow_recording(
    path: Path,
    reader: Callable[[], TableReader],
    rules: Rules | None,
    options: Mapping[str, object],
    bottom: Seat | None,
    south: Point | None,
) -> tuple[Rules, Iterator[Event]]:
    """A video, a folder of pictures or a saved hand, whose rules and seats are the defaults."""
    stills = path.is_dir()
    saved = open_hand(path) if path.suffix.lower() == SUFFIX and not stills else None
    rules = (rules or (saved.rules if saved else PRESETS["parejas"])).with_options(options)
    require(rules, "camera")
    if saved:
        seats = (bottom or "south", south) if bottom or south else (saved.bottom, saved.south)
        return rules, follow_observations(saved.observations, GameTracker(rules, *seats))
    frames = folder_frames(path) if stills else video_frames(path)
    return rules, follow(frames, reader(), rules, bottom or "south", stills, south)


def follow_camera(source: Source, reader: TableReader, aim: Aim) -> Iterator[Event]:
    """A camera that never gave a frame is refused. One that goes away later is opened again."""
    if source.kind == "none":
        raise CameraLost(_NO_CAMERA)
    require(aim.rules, "camera")
    if source.kind == "usb":
        ask_for_camera_permission()
    events: queue.Queue[Event] = queue.Queue()
    worker = CameraWorker(partial(source.open, first_seen=_first_seen), reader, aim, events.put)
    try:
        while True:
            try:
                yield events.get(timeout=_CHECK_SECONDS)
            except queue.Empty:
                _, problem = worker.watchdog.status
                if problem and worker.shot is None:
                    raise CameraLost(problem) from None
    finally:
        worker.stop()


def _first_seen(place: str, fingerprint: str) -> str:
    """It heeds the certificates in the default data folder, and writes nothing there."""
    kept = certificates_in(default_folder() / FILE_NAME)
    return kept.get(place) or _seen_in_this_process.setdefault(place, fingerprint)
