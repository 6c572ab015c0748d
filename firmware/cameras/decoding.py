"""Video through PyAV. It is slow to load, so import this only once there is a video."""

from collections.abc import Generator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import VideoReformatter

from tranque.arrays import Picture
from tranque.firmware.cameras.camera import FRAMES_A_SECOND, Pace, VideoCutOff, check_size
from tranque.firmware.cameras.phone_turns import turned
from tranque.scoring.messages import Message, Refusal

# No playlists, which would send FFmpeg to other files and hosts.
_FILE_FORMATS = "mov,matroska,avi,flv,ogg,asf,mpeg,mpegts,mpegvideo,m4v,h264,hevc,mjpeg,jpeg_pipe"
_STATE_THEIR_LENGTH = ("mov", "matroska", "avi")
_ROUNDING_SECONDS = 0.1  # by which a whole file may state more than it holds, beyond one frame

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


class Video:
    """The first video stream of a file or an address. `options` are FFmpeg's."""

    def __init__(self, name: str, timeout: tuple[float, float] | None, **options: str) -> None:
        self._container: InputContainer = av.open(
            name, "r", container_options=options, timeout=timeout, metadata_errors="replace"
        )
        streams = self._container.streams.video
        if not (streams and streams[0].codec_context):
            self.close()
            raise av.InvalidDataError(0, "There is no video to decode")
        self._stream, self._colours = streams[0], VideoReformatter()
        self._stream.thread_type = "AUTO"
        self._reached, self._ends_damaged = 0.0, False
        self.start = float((self._stream.start_time or 0) * (self._stream.time_base or 0))
        self.step = 1 / float(self._stream.guessed_rate or FRAMES_A_SECOND)

    def packets(self) -> Generator[list[av.VideoFrame], None, None]:
        """The frames of each packet, until the data ends. Sound and damage give none."""
        stream = self._stream
        check_size(stream.width, stream.height)
        with suppress(av.FFmpegError):
            for packet in self._container.demux():
                if packet.size:
                    self._ends_damaged = packet.is_corrupt
                # Where only the whole file states a length, the sound counts towards it.
                if packet.pts is not None and (packet.stream is stream or not stream.duration):
                    end = (packet.pts + (packet.duration or 0)) * packet.time_base
                    self._reached = max(self._reached, float(end))
                yield self._decoded(packet) if packet.stream is stream else []
        yield self._decoded(None)  # those that the decoder still holds

    def _decoded(self, packet: "av.Packet[av.stream.Stream] | None") -> list[av.VideoFrame]:
        try:
            return self._stream.decode(packet)
        except av.FFmpegError:
            return []

    def picture(self, frame: av.VideoFrame) -> Picture:
        """In RGB, and upright by a phone's note of its rotation."""
        check_size(frame.width, frame.height)
        pixels = self._colours.reformat(frame, format="rgb24").to_ndarray()
        return turned(np.ascontiguousarray(pixels, np.uint8), round(frame.rotation / 90) % 4)

    @property
    def is_cut_off(self) -> bool:
        """Whether its packets, once all are read, stopped inside one or short of its length."""
        if not self._container.format.name.startswith(_STATE_THEIR_LENGTH):
            return False
        own = (self._stream.duration or 0) * (self._stream.time_base or 0)
        stated = float(own) or (self._container.duration or 0) / av.time_base
        return self._ends_damaged or self._reached < stated - self.step - _ROUNDING_SECONDS

    def close(self) -> None:
        self._container.close()


def file_frames(path: Path) -> Generator[tuple[float, Picture], None, None]:
    try:
        video = Video(str(path.absolute()), None, format_whitelist=_FILE_FORMATS)
    except (FileNotFoundError, PermissionError):
        raise
    except av.FFmpegError as error:
        raise Refusal(_NOT_A_VIDEO(file=path.name)) from error
    with closing(video):
        seconds, pace = -1.0, Pace()
        for frame in chain.from_iterable(video.packets()):
            # A bare stream of frames has no times of its own.
            stated = 0 if frame.pts is None else max(frame.time - video.start, 0)
            seconds = stated if stated > seconds else seconds + min(video.step, 1 / FRAMES_A_SECOND)
            if pace.is_due(seconds):
                yield seconds, video.picture(frame)
        if seconds < 0:
            raise Refusal(_NOT_A_VIDEO(file=path.name))
        if video.is_cut_off:
            reached = "{}:{:02}".format(*divmod(round(seconds), 60))
            raise VideoCutOff(_CUT_OFF(file=path.name, reached=reached))
