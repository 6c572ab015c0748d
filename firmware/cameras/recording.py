"""A video file, or a folder of pictures, as timed RGB frames."""

import logging
import re
import time
from collections.abc import Generator, Iterator
from pathlib import Path

from tranque.arrays import Picture
from tranque.firmware.cameras.camera import VideoCutOff
from tranque.scoring.messages import Message, Refusal
from tranque.vision.photos import open_photo

_PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".tif", ".tiff", ".bmp", ".gif"}

_NO_PICTURES = Message("no_pictures", "{file} holds no pictures.", "{file} no contiene fotos.")
_BAD_PICTURE = Message("bad_picture", "{file}: {cause}", "{file}: {cause}")

_log = logging.getLogger(__name__)


def video_frames(path: Path) -> Generator[tuple[float, Picture], None, None]:
    """About five upright frames of each second."""
    from tranque.firmware.cameras.decoding import file_frames

    return file_frames(path)


def folder_frames(folder: Path) -> Iterator[tuple[float, Picture]]:
    """Each picture's time is its index. Numbers in names count as numbers: 2 comes before 10."""
    pictures = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in _PICTURES and not path.name.startswith(".")
    ]
    if not pictures:
        raise Refusal(_NO_PICTURES(file=folder))
    pictures.sort(key=lambda path: re.sub("[0-9]+", lambda run: run[0].zfill(30), path.name))
    for index, path in enumerate(pictures):
        try:
            yield index, open_photo(path).pixels
        except Refusal as refusal:
            raise Refusal(_BAD_PICTURE(file=path.name, cause=refusal.message)) from refusal


class FileCamera:
    """A video, played once at its own speed."""

    def __init__(self, path: Path) -> None:
        self._frames, self._started = video_frames(path), time.monotonic()

    def read(self) -> Picture | None:
        try:
            for seconds, frame in self._frames:
                time.sleep(max(self._started + seconds - time.monotonic(), 0))
                return frame
        except VideoCutOff as cut:  # not raised: the watchdog would play it again, hands and all
            _log.warning("%s", cut)
        return None

    def close(self) -> None:
        self._frames.close()
