"""RTSP and HTTP cameras. No error of a library is passed on, as its text may hold the password."""

import io
import logging
import os
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import chain
from urllib.parse import urlsplit

import av
import cv2
import httpx2
import numpy as np
from PIL import Image

from tranque.arrays import Array, Picture
from tranque.firmware.cameras.camera import (
    PATIENCE_SECONDS,
    STALLED,
    TOO_LARGE,
    Camera,
    CameraLost,
    Pace,
    check_size,
)
from tranque.firmware.cameras.decoding import Video
from tranque.scoring.messages import Message

MOST_PICTURE_BYTES = 20_000_000
# A camera's certificate is its own, and cannot be checked. A proxy that is no address overrules
# the one in the environment.
_FFMPEG_OPTIONS = {"tls_verify": "0", "http_proxy": "none", "rtsp_flags": "prefer_tcp"}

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

# httpx2 logs each request's address, and some cameras take their password in its query.
logging.getLogger("httpx2").setLevel(logging.WARNING)


def open_network(address: str, patience: float = PATIENCE_SECONDS) -> Camera:
    if address.lower().startswith("http") and (camera := _open_http(address, patience)):
        return camera
    return VideoCamera(address, patience)


class VideoCamera:
    """RTSP, and video over HTTP other than Motion JPEG."""

    def __init__(self, address: str, patience: float) -> None:
        try:
            _exempt_from_proxy(address)
            self._video = Video(address, (2 * patience, patience), **_FFMPEG_OPTIONS)
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise CameraLost(_WANTS_PASSWORD(scheme=urlsplit(address).scheme)) from None
        except (av.FFmpegError, ValueError):
            raise CameraLost(_NO_STREAM) from None
        self._packets, self._patience, self._pace = self._video.packets(), patience, Pace()

    def read(self) -> Picture:
        deadline = time.monotonic() + self._patience
        for frames in self._packets:
            if frames and self._pace.is_due(time.monotonic()):
                return self._video.picture(frames[-1])
            if time.monotonic() > deadline:
                break
        raise CameraLost(STALLED)

    def close(self) -> None:
        self._packets.close()
        self._video.close()


def _exempt_from_proxy(address: str) -> None:
    """FFmpeg's RTSP over TLS ignores the option `http_proxy`, and heeds only the environment."""
    parts, exempt = urlsplit(address), os.environ.get("no_proxy", "")
    if parts.scheme == "rtsps" and parts.hostname not in exempt.split(","):
        os.environ["no_proxy"] = f"{exempt},{parts.hostname}"


class HttpCamera:
    """Motion JPEG or snapshots. `status` and `kind`, a media type, are of its first answer."""

    def __init__(self, address: str, patience: float) -> None:
        self._patience, self._pace, self._pictures = patience, Pace(), self._due_pictures()
        self._client = httpx2.Client(
            headers={"Accept-Encoding": "identity", "Connection": "close"},
            timeout=patience,
            follow_redirects=True,
            verify=False,
            trust_env=False,
        )
        try:
            self._answer = self._sign_in(httpx2.URL(address))
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError):
            self.close()
            raise CameraLost(_NO_STREAM) from None
        self.status = self._answer.status_code
        self.kind = self._answer.headers.get("Content-Type", "").lower()

    def _sign_in(self, url: httpx2.URL) -> httpx2.Response:
        """The first request has no password, so that a camera with Digest never gets it bare."""
        self._url = url.copy_with(userinfo=b"")
        answer = self._get()
        if answer.status_code != httpx2.codes.UNAUTHORIZED or not url.username:
            return answer
        answer.close()
        digest = "digest " in answer.headers.get("WWW-Authenticate", "").lower()
        scheme = httpx2.DigestAuth if digest else httpx2.BasicAuth
        self._client.auth = scheme(url.username, url.password)
        return self._get()

    def _get(self) -> httpx2.Response:
        return self._client.send(self._client.build_request("GET", self._url), stream=True)

    def read(self) -> Picture:
        deadline = time.monotonic() + self._patience
        with suppress(httpx2.HTTPError):
            for content in self._pictures:
                if (frame := _decoded(content)) is not None:
                    return frame
                if time.monotonic() > deadline:
                    break
        raise CameraLost(STALLED)

    def _due_pictures(self) -> Iterator[bytes]:
        while self.kind.startswith("image/"):
            self._pace.is_due(time.monotonic())
            with closing(self._answer):
                snapshot = next(self._answer.iter_raw(MOST_PICTURE_BYTES), b"")
            yield snapshot
            self._pace.wait()
            self._answer = self._get().raise_for_status()
        for jpeg in jpegs(self._answer.iter_raw(), self._patience):
            if self._pace.is_due(time.monotonic()):
                yield jpeg

    def close(self) -> None:
        self._client.close()


def _open_http(address: str, patience: float) -> HttpCamera | None:
    """None for other kinds of video, which are left to FFmpeg."""
    camera = HttpCamera(address, patience)
    answered = httpx2.codes.is_success(camera.status)
    if answered and camera.kind.startswith(("multipart/", "image/")):
        return camera
    camera.close()
    if camera.status in (httpx2.codes.UNAUTHORIZED, httpx2.codes.FORBIDDEN):
        raise CameraLost(_WANTS_PASSWORD(scheme=urlsplit(address).scheme))
    if not answered or camera.kind.startswith("text/html"):
        raise CameraLost(_NO_PICTURES_THERE(answer="HTML" if answered else f"HTTP {camera.status}"))
    return None


def jpegs(chunks: Iterable[bytes], patience: float) -> Iterator[bytes]:
    """FFmpeg finds each by its own markers, as cameras get the boundaries and lengths wrong."""
    parser = av.CodecContext.create("mjpeg", "r")
    held, deadline = 0, time.monotonic() + patience
    for chunk in chain(chunks, [b""]):  # an empty one has the parser give up the last picture
        held += len(chunk)
        for packet in parser.parse(chunk):
            content = bytes(packet)
            yield content[content.find(b"\xff\xd8") :]  # the first has a part's headers before it
            held, deadline = 0, time.monotonic() + patience
        if held > MOST_PICTURE_BYTES or time.monotonic() > deadline:
            return


def _decoded(content: bytes) -> Picture | None:
    """None for a damaged picture, which counts as a lost frame."""
    try:
        width, height = Image.open(io.BytesIO(content), formats=("JPEG", "PNG", "BMP")).size
    except Image.DecompressionBombError as error:
        raise CameraLost(TOO_LARGE) from error
    except OSError:
        return None
    check_size(width, height)
    frame: Array | None = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR)
    return None if frame is None else cv2.cvtColor(frame, cv2.COLOR_BGR2RGB, frame)
