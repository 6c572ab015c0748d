"""USB and built-in cameras, and RTSP or HTTP ones."""

import io
import socket
import time
from collections.abc import Callable, Generator
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit

import cv2
import numpy as np
from PIL import Image

from tranque.arrays import Array, Picture
from tranque.firmware.cameras import attached
from tranque.firmware.cameras.camera import PATIENCE_SECONDS, Camera, CameraLost, Pace
from tranque.firmware.cameras.http_pictures import MOST_PICTURE_BYTES, HttpAddress, jpegs
from tranque.firmware.cameras.recording import (
    MOST_FRAME_PIXELS,
    TOO_LARGE,
    has_ffmpeg,
    quiet_opencv,
)
from tranque.scoring.messages import Message

_RTSP_PORT = 554

_NO_USB_CAMERA = Message(
    "no_usb_camera",
    "Camera {index} is unplugged, or another program is using it.{privacy}",
    "La cámara {index} está desconectada, o la usa otro programa.{privacy}",
)
_PRIVACY = {
    cv2.CAP_AVFOUNDATION: Message(
        "mac_privacy",
        " Or allow Terminal to use it, in System Settings, Privacy & Security, Camera.",
        " O deja que Terminal la use, en Ajustes del Sistema, Privacidad y seguridad, Cámara.",
    ),
    cv2.CAP_DSHOW: Message(
        "windows_privacy",
        " Or allow desktop apps to use it, in Settings, Privacy, Camera.",
        " O deja que la usen las aplicaciones de escritorio, en Configuración, Privacidad, Cámara.",
    ),
}
_NO_STREAM = Message(
    "no_stream",
    "The network camera does not answer. Check that it is on, and its address.",
    "La cámara de red no responde. Revisa que esté encendida, y su dirección.",
)
_WANTS_PASSWORD = Message(
    "camera_password",
    "The network camera wants a password. Put the right one in its address, as in"
    " {scheme}://USER:PASSWORD@CAMERA/PATH.",
    "La cámara de red pide una contraseña. Pon la correcta en su dirección, como en"
    " {scheme}://USUARIO:CONTRASEÑA@CÁMARA/RUTA.",
)
_NO_PICTURES_THERE = Message(
    "not_a_stream",
    "The network camera answers, but that address gives no pictures ({answer}). Its manual has"
    " the address of its stream or snapshot.",
    "La cámara de red responde, pero esa dirección no da imágenes ({answer}). Su manual trae la"
    " dirección del video o de la foto.",
)
_NO_FFMPEG = Message(
    "no_ffmpeg",
    "This computer's OpenCV cannot read that kind of stream. Use the camera's MJPEG or snapshot"
    " address.",
    "El OpenCV de esta computadora no lee ese tipo de video. Usa la dirección MJPEG o de foto de"
    " la cámara.",
)
STALLED = Message(
    "camera_stalled", "The camera has stopped sending pictures.", "La cámara dejó de dar imagen."
)


class StreamCamera:
    """Whatever OpenCV opens. With `queued`, frames wait in line until they are taken."""

    def __init__(self, capture: cv2.VideoCapture, queued: bool = True) -> None:
        self._capture, self._queued, self._pace = capture, queued, Pace()

    def read(self) -> Picture:
        frame = self._capture.retrieve()[1] if self._grab() else None
        if frame is None:
            raise CameraLost(STALLED)
        if frame.size > 3 * MOST_FRAME_PIXELS:
            raise CameraLost(TOO_LARGE)
        return cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, frame)

    def _grab(self) -> bool:
        if not self._queued:
            self._pace.wait()
            return self._capture.grab()
        # Every frame is taken off the queue, or the picture would fall ever further behind.
        while self._capture.grab():
            if self._pace.is_due(time.monotonic()):
                return True
        return False

    def close(self) -> None:
        self._capture.release()


class FfmpegCamera:
    """When a stream's frames grow, OpenCV 4.11 gives the last small one for ever."""

    def __init__(self, connect: Callable[[], StreamCamera], frozen_after: float) -> None:
        self._connect, self._stream, self._frozen_after = connect, connect(), frozen_after
        self._sample, self._changed_at = b"", time.monotonic()

    def read(self) -> Picture:
        # A still table may give the very same frames too, so this is not reported as a fault.
        if time.monotonic() - self._changed_at > self._frozen_after:
            self._stream.close()
            self._stream, self._sample = self._connect(), b""
        frame = self._stream.read()
        if (sample := frame[::8, ::8].tobytes()) != self._sample:
            self._sample, self._changed_at = sample, time.monotonic()
        return frame

    def close(self) -> None:
        self._stream.close()


class HttpCamera:
    """Motion JPEG or snapshots. OpenCV would freeze or stretch frames whose size changes."""

    def __init__(self, address: HttpAddress, answer: HTTPResponse, patience: float) -> None:
        self._address, self._answer, self._patience = address, answer, patience
        self._pace, self._pictures = Pace(), self._due_pictures()

    def read(self) -> Picture:
        deadline = time.monotonic() + self._patience
        try:
            for content in self._pictures:
                if (frame := _decoded(content)) is not None:
                    return frame
                if time.monotonic() > deadline:
                    break
        except (OSError, HTTPException) as error:
            raise CameraLost(STALLED) from error
        raise CameraLost(STALLED)

    def _due_pictures(self) -> Generator[bytes, None, None]:
        while self._answer.headers.get_content_maintype() == "image":
            self._pace.is_due(time.monotonic())
            with self._answer:
                snapshot = self._answer.read(MOST_PICTURE_BYTES)
            yield snapshot
            self._pace.wait()
            self._answer = self._address.get()
        for jpeg in jpegs(self._answer, self._patience):
            if self._pace.is_due(time.monotonic()):
                yield jpeg

    def close(self) -> None:
        self._answer.close()


def _decoded(content: bytes) -> Picture | None:
    """None for a damaged picture, which counts as a lost frame."""
    try:
        width, height = Image.open(io.BytesIO(content), formats=("JPEG", "PNG", "BMP")).size
    except Image.DecompressionBombError as error:
        raise CameraLost(TOO_LARGE) from error
    except OSError:
        return None
    if width * height > MOST_FRAME_PIXELS:
        raise CameraLost(TOO_LARGE)
    frame: Array | None = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
    return None if frame is None else cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, frame)


def usb_cameras(devices: Path = attached.VIDEO_DEVICES) -> dict[int, str]:
    """Their names by number, with the built-in ones."""
    return {one.number: one.name for one in attached.attached_cameras(devices)}


def open_usb(index: int, chosen: attached.ChosenCamera) -> StreamCamera:
    quiet_opencv()
    number, backend = chosen.number(index, attached.attached_cameras()), attached.BACKEND
    if number is None or not (capture := cv2.VideoCapture(number, backend)).isOpened():
        raise CameraLost(_NO_USB_CAMERA(index=index, privacy=_PRIVACY.get(backend, "")))
    # Uncompressed 1080p does not fit through USB 2. A camera takes the nearest mode that it has.
    wanted = [
        (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
        (cv2.CAP_PROP_FRAME_WIDTH, 1920),
        (cv2.CAP_PROP_FRAME_HEIGHT, 1080),
        (cv2.CAP_PROP_FPS, 10),
    ]
    # DirectShow forgets the format at each other setting, and its grab() does not wait.
    direct_show = backend == cv2.CAP_DSHOW
    for setting, value in reversed(wanted) if direct_show else wanted:
        capture.set(setting, value)
    return StreamCamera(capture, queued=not direct_show)


def open_network(address: str, patience: float = PATIENCE_SECONDS) -> Camera:
    quiet_opencv()
    if address.lower().startswith("http") and (camera := _open_http(address, patience)):
        return camera
    if not has_ffmpeg():
        raise CameraLost(_NO_FFMPEG)
    return FfmpegCamera(lambda: _open_with_ffmpeg(address, patience), frozen_after=3 * patience)


def _open_http(address: str, patience: float) -> HttpCamera | None:
    """None for other kinds of video, which are left to FFmpeg."""
    try:
        source = HttpAddress(address, patience)
        answer = source.get()
    except HTTPError as error:
        error.close()
        if error.code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise CameraLost(_WANTS_PASSWORD(scheme=urlsplit(address).scheme)) from None
        raise CameraLost(_NO_PICTURES_THERE(answer=f"HTTP {error.code}")) from None
    except (OSError, HTTPException, ValueError):  # their text may hold the password
        raise CameraLost(_NO_STREAM) from None
    if answer.headers.get_content_maintype() in ("multipart", "image"):
        return HttpCamera(source, answer, patience)
    answer.close()
    if answer.headers.get_content_type() == "text/html":
        raise CameraLost(_NO_PICTURES_THERE(answer="HTML"))
    return None


def _open_with_ffmpeg(address: str, patience: float) -> StreamCamera:
    wait = round(patience * 1000)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 2 * wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait]
    if (capture := cv2.VideoCapture(address, cv2.CAP_FFMPEG, limits)).isOpened():
        return StreamCamera(capture)
    locked = address.lower().startswith("rtsp:") and _rtsp_wants_password(address, patience)
    raise CameraLost(_WANTS_PASSWORD(scheme="rtsp") if locked else _NO_STREAM)


def _rtsp_wants_password(address: str, patience: float) -> bool:
    """OpenCV does not say why it could not open a stream."""
    try:
        parts = urlsplit(address)
        bare = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        with socket.create_connection((parts.hostname, parts.port or _RTSP_PORT), patience) as link:
            link.sendall(f"DESCRIBE {bare} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
            return link.recv(64).startswith(b"RTSP/1.0 401")
    except (OSError, ValueError):
        return False
