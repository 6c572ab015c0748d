"""A phone's browser, or any script that posts JPEGs, as a camera."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PIL import JpegImagePlugin

from tranque.arrays import Picture
from tranque.firmware.cameras.camera import CameraLost
from tranque.firmware.cameras.phone_cut import MOST_WHOLE_PIXELS, UNCUT, Box
from tranque.firmware.cameras.phone_decoder import FrameDecoder
from tranque.firmware.cameras.phone_inbox import GONE_SECONDS, STEP, Frame, FrameInbox
from tranque.firmware.watchdog import Shot, State
from tranque.scoring.messages import Message, Refusal

MOST_PIXELS = 9_000_000  # 4K fits
LEAST_SIDE = 32
MOST_ELONGATION = 4
MOST_PARTS = 16
_QUICK_BYTES, _QUICK_SIDE = 40_000, 480
_MOST_SCANS = 30  # a progressive JPEG has about ten, and each is a pass over the whole picture
_START_OF_SCAN, _END = b"\xff\xda", b"\xff\xd9"
_READ_AHEAD = bytes(16)  # padding for the decoder, which reads a little past the last block

NOT_A_JPEG = Message(
    "not_a_frame",
    "A frame must be one whole JPEG, sent as the request's body.",
    "Un cuadro debe ser un JPEG completo, enviado como cuerpo de la petición.",
)
_BAD_SIZE = Message(
    "frame_size",
    "This frame is {width} by {height} pixels. A frame may have {most} megapixels, with sides "
    "of at least {least} pixels and at most {ratio} to 1.",
    "Este cuadro mide {width} por {height} píxeles. Un cuadro puede tener {most} megapíxeles, con "
    "lados de al menos {least} píxeles y como mucho de {ratio} a 1.",
)
_BAD_CUT = Message(
    "cut_size",
    "This frame is too large for its cut: the whole picture may have {most} megapixels.",
    "Este cuadro es demasiado grande para su recorte: la imagen entera puede tener {most} "
    "megapíxeles.",
)
BAD_PARTS = Message(
    "bad_parts",
    "Parts need `small`, `size`, and `left,top,bytes` for each of up to {most} JPEGs. They must "
    "lie inside the picture, and together be no larger than it.",
    "Las partes necesitan `small`, `size` y `left,top,bytes` para cada uno de hasta {most} JPEG. "
    "Deben caber dentro de la imagen y, juntas, no ser más grandes que ella.",
)(most=MOST_PARTS)
_SILENT = Message(
    "phone_silent",
    "The camera phone is sending nothing. Check that it is unlocked, on its camera page and on "
    "this Wi-Fi.",
    "El teléfono que hace de cámara no envía nada. Revisa que esté desbloqueado, en su página de "
    "cámara y en este wifi.",
)


def check_frame(frame: Frame) -> None:
    """Refuses what could not be a frame. Its JPEGs are decoded only at an eighth of their size."""
    for jpeg in filter(None, (frame.small, frame.whole)):
        check_jpeg(jpeg, frame.cut)
    if not frame.parts:
        return
    if not (frame.small and frame.size) or len(frame.parts) > MOST_PARTS:
        raise Refusal(BAD_PARTS)
    _check_frame_size(*frame.size, frame.cut)
    (across, down), pixels = frame.size, 0
    for part in frame.parts:
        with _opened(part.jpeg) as (width, height):
            pixels += width * height
            if part.left + width > across or part.top + height > down or pixels > across * down:
                raise Refusal(BAD_PARTS)


def is_quick_to_check(frame: Frame) -> bool:
    """Whether it has no more than the page's small picture, which takes less than a thread does."""
    if frame.whole or frame.parts or len(frame.small) > _QUICK_BYTES:
        return False
    with suppress(SyntaxError, OSError, ValueError):
        return max(JpegImagePlugin.JpegImageFile(io.BytesIO(frame.small)).size) <= _QUICK_SIDE
    return True


def check_jpeg(data: bytes, cut: Box = UNCUT) -> None:
    with _opened(data) as size:
        _check_frame_size(*size, cut)


@contextmanager
def _opened(data: bytes) -> Iterator[tuple[int, int]]:
    """Gives a JPEG's size, and checks its data unless that is refused."""
    try:
        yield JpegImagePlugin.JpegImageFile(file := io.BytesIO(data)).size
        _check_scans(data, first=file.tell())
    except Refusal:  # which is a ValueError too
        raise
    except (SyntaxError, OSError, ValueError) as error:
        raise Refusal(NOT_A_JPEG) from error


def _check_frame_size(width: int, height: int, cut: Box) -> None:
    short, long = sorted((width, height))
    if short * long > MOST_PIXELS or short < LEAST_SIDE or long > MOST_ELONGATION * short:
        limits = {"most": MOST_PIXELS // 10**6, "least": LEAST_SIDE, "ratio": MOST_ELONGATION}
        raise Refusal(_BAD_SIZE(width=width, height=height, **limits))
    if short * long > MOST_WHOLE_PIXELS * (cut[2] - cut[0]) * (cut[3] - cut[1]):
        raise Refusal(_BAD_CUT(most=MOST_WHOLE_PIXELS // 10**6))


def _check_scans(data: bytes, first: int) -> None:
    """`first` is where the first scan's data starts."""
    end = data.find(_END, first)
    scans = 1 + data.count(_START_OF_SCAN, first, end)
    if end < 0 or scans > _MOST_SCANS:
        raise Refusal(NOT_A_JPEG)
    # At the end marker libjpeg fills missing blocks with grey; without it, they are an error.
    # It needs that marker only where there are several scans.
    picture = JpegImagePlugin.JpegImageFile(
        io.BytesIO(data[:end] + (_READ_AHEAD if scans == 1 else _END))
    )
    picture.draft("L", (1, 1))
    picture.load()


class PhoneCamera:
    def __init__(self, inbox: FrameInbox) -> None:
        self._inbox, self._opened_at = inbox, inbox.now()
        self._decoder, self._has_picture = FrameDecoder(), False

    @property
    def status(self) -> tuple[State, Message | None]:
        if self._inbox.now() - max(self._inbox.heard_at, self._opened_at) > GONE_SECONDS:
            return "lost", _SILENT
        return "watching" if self._has_picture else "starting", None

    def shot(self, patience: float = STEP) -> Shot | None:
        if not (frame := self._inbox.take(patience)):
            return None
        shot = self._decoder.shot(frame)
        self._inbox.note(self._decoder.report)
        self._has_picture = shot is not None
        return shot

    def read(self) -> Picture:
        while self.status[0] != "lost":
            if shot := self.shot():
                return shot.whole
        raise CameraLost(_SILENT)

    def close(self) -> None:
        self._inbox.clear()
