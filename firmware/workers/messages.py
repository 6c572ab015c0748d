"""What the server and a worker tell each other. Both run the same build, so values are pickled.

They hold pictures and held tiles, and so go only through a pipe or mutual TLS.
"""

import io
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from tranque.arrays import Array, Correction
from tranque.firmware.camera_worker import Aim, CameraWorker
from tranque.firmware.cameras.camera import jpeg_of, pixels_of
from tranque.firmware.cameras.phone_inbox import Frame
from tranque.firmware.cameras.phone_inbox import Report as Decoding
from tranque.firmware.glimpses import Glimpse
from tranque.firmware.workers.resuming import Told
from tranque.vision.live.events import Event
from tranque.vision.live.hand_file import HandFile

Question = Callable[[CameraWorker], object]

_LEAST_PICTURE_BYTES = 100_000  # a smaller picture travels as it is


class Kept(NamedTuple):
    """An observation, packed: the server only holds it for another worker."""

    time: float
    packed: bytes


class Checkpoint(NamedTuple):
    """The decoder after the frame of this time, packed. Later frames may need its picture."""

    time: float
    packed: bytes


class StartedOver:
    """The tracker failed, and a new one counts its hands from 1."""


News = Event | Glimpse | HandFile | Kept | Checkpoint | StartedOver


@dataclass(frozen=True)
class Start:
    """All that a worker needs to go on from `time`, but for the frames since the checkpoint."""

    time: float
    turns: int
    checkpoint: Checkpoint | None
    observations: list[Kept]
    told: Told


@dataclass(frozen=True)
class Setup:
    aim: Aim
    lesson: Correction | None


@dataclass(frozen=True)
class Order:
    """For one table. `start` comes with the first, and `setup` with that and each change."""

    frames: list[Frame]
    start: Start | None = None
    setup: Setup | None = None
    between_looks: float | None = None
    ended: bool = False
    questions: list[Question] = field(default_factory=list)


@dataclass(frozen=True)
class Report:
    """`waiting` counts frames. Observations before `open_since` are of hands that are over."""

    news: list[News]
    answers: list[object]
    followed_to: float
    open_since: float
    waiting: int
    decoding: Decoding | None
    has_picture: bool
    sees_tiles: bool
    overloaded: bool
    stuck_for: float


def pack(value: object) -> bytes:
    _Pickler(packed := io.BytesIO(), protocol=5).dump(value)
    return packed.getvalue()


def unpack(packed: bytes) -> Any:
    return pickle.loads(packed)


class _Pickler(pickle.Pickler):
    """Pictures go as JPEGs, and other arrays in a form that every release of NumPy reads."""

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, np.generic):
            return type(value.item()), (value.item(),)
        if not isinstance(value, np.ndarray):
            return NotImplemented
        is_picture = value.dtype == np.uint8 and value.shape[2:] == (3,)
        if is_picture and value.size >= _LEAST_PICTURE_BYTES:
            return pixels_of, (jpeg_of(value),)
        return _array, (bytearray(value.tobytes()), value.dtype.str, value.shape)


def _array(content: bytearray, kind: str, shape: tuple[int, ...]) -> Array:
    return np.frombuffer(content, kind).reshape(shape)
