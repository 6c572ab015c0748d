"""A video file, or a folder of pictures, as timed RGB frames."""

import logging
import os
import re
import time
from collections.abc import Generator, Iterator
from pathlib import Path

import cv2

from tranque.arrays import Picture
from tranque.firmware.cameras.camera import FRAMES_A_SECOND, Pace
from tranque.firmware.cameras.containers import is_cut_off
from tranque.scoring.messages import Message, Refusal
from tranque.vision.photos import open_photo

MOST_FRAME_PIXELS = 17_000_000
_PICTURES = {".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".tif", ".tiff", ".bmp", ".gif"}
# FFmpeg also opens playlists, which would send it to other files and hosts.
_SIGNATURES = re.compile(
    rb"....(ftyp|moov|mdat|wide|free)|\x1aE\xdf\xa3|RIFF....AVI |FLV|OggS|\xff\xd8\xff"
    rb"|\x00{2,3}\x01|0&\xb2u|(....)?G.{187}(....)?G",
    re.DOTALL,
)

_NOT_A_VIDEO = Message(
    "not_a_video",
    "{file} is not a video that Tranque reads, or is cut off. Use MP4, MOV, MKV, WebM or AVI.",
    "{file} no es un video que Tranque lea, o está incompleto. Usa MP4, MOV, MKV, WebM o AVI.",
)
_CUT_OFF = Message(
    "video_cut_off",
    "{file} is cut off: it stops at {reached}. Copy it again to get the rest.",
    "{file} está incompleto: se corta en {reached}. Cópialo de nuevo para ver el resto.",
)
_NO_PICTURES = Message("no_pictures", "{file} holds no pictures.", "{file} no contiene fotos.")
_BAD_PICTURE = Message("bad_picture", "{file}: {cause}", "{file}: {cause}")
TOO_LARGE = Message(
    "frame_too_large",
    "The video's frames are too large: the limit is {most} megapixels.",
    "Los cuadros del video son demasiado grandes: el límite es de {most} megapíxeles.",
)(most=MOST_FRAME_PIXELS // 10**6)

_log = logging.getLogger(__name__)


class VideoCutOff(Refusal):
    """Raised after the last frame that there is."""


def has_ffmpeg() -> bool:
    """OpenCV's wheels for Intel Macs and for Windows on Arm may have only the system's decoder."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


def quiet_opencv() -> None:
    """Its warnings repeat what is reported anyway, and may hold a camera's password."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    (getattr(cv2, "setLogLevel", None) or cv2.utils.logging.setLogLevel)(0)


def video_frames(path: Path) -> Generator[tuple[float, Picture], None, None]:
    """About five upright frames of each second."""
    with path.open("rb") as file:
        if not _SIGNATURES.match(file.read(256)):
            raise Refusal(_NOT_A_VIDEO(file=path.name))
    quiet_opencv()
    video = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG if has_ffmpeg() else cv2.CAP_ANY)
    try:
        video.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # a phone's rotation, which 4.11 ignores
        width, height = video.get(cv2.CAP_PROP_FRAME_WIDTH), video.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if width * height > MOST_FRAME_PIXELS:
            raise Refusal(TOO_LARGE)
        step, seconds, pace = 1 / max(video.get(cv2.CAP_PROP_FPS), FRAMES_A_SECOND), -1.0, Pace()
        while video.grab():
            # A bare stream of frames has no times of its own.
            stated = video.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stated if stated > seconds else seconds + step
            if pace.is_due(seconds) and (frame := video.retrieve()[1]) is not None:
                yield seconds, cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, frame)
        if seconds < 0:
            raise Refusal(_NOT_A_VIDEO(file=path.name))
        if is_cut_off(path):
            reached = "{}:{:02}".format(*divmod(round(seconds), 60))
            raise VideoCutOff(_CUT_OFF(file=path.name, reached=reached))
    finally:
        video.release()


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
        except VideoCutOff as cut:  # a lost camera is opened again, and its hands would count twice
            _log.warning("%s", cut)
        return None

    def close(self) -> None:
        self._frames.close()
