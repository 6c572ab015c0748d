"""RTSP and HTTP cameras. No error of a library is passed on, as its text may hold the password."""

import io
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import chain
from urllib.parse import urlsplit

import av
import httpx2
from PIL import Image

from tranque.arrays import Picture
from tranque.firmware.cameras.camera import (
    PATIENCE_SECONDS,
    STALLED,
    TOO_LARGE,
    CameraLost,
    Pace,
    check_size,
    pixels_of,
)
from tranque.firmware.cameras.decoding import Video
from tranque.firmware.cameras.pinning import FirstSeen, PinnedContext, endpoint_of
from tranque.firmware.cameras.relay import REDIRECTED, Relay
from tranque.scoring.messages import Message

Pictures = Iterator[Picture | None]

MOST_PICTURE_BYTES = 20_000_000
_HEADERS = {"Accept-Encoding": "identity", "Connection": "close"}
# FFmpeg's own TLS is used only where a camera leads it elsewhere. A proxy that is no address
# overrules the one in the environment.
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


class NetworkCamera:
    """`pictures` has None for whatever came and gave no picture, so that `read` can give up."""

    def __init__(self, pictures: Pictures, opened: ExitStack, patience: float) -> None:
        self._pictures, self._opened, self._patience = pictures, opened, patience

    def read(self) -> Picture:
        deadline = time.monotonic() + self._patience
        with suppress(httpx2.HTTPError):
            for picture in self._pictures:
                if picture is not None:
                    return picture
                if time.monotonic() > deadline:
                    break
        raise CameraLost(STALLED)

    def close(self) -> None:
        self._opened.close()


def open_network(
    address: str, patience: float = PATIENCE_SECONDS, first_seen: FirstSeen | None = None
) -> NetworkCamera:
    """Without `first_seen`, a certificate is remembered only until the camera is closed."""
    seen_here: dict[str, str] = {}
    with ExitStack() as opened:
        try:
            endpoint = endpoint_of(address)
            tls = endpoint and PinnedContext(endpoint, first_seen or seen_here.setdefault)
            over_http = address.lower().startswith("http")
            found = _over_http(address, tls, patience, opened) if over_http else address
            pictures = _as_video(found, tls, patience, opened) if isinstance(found, str) else found
        except CameraLost:  # which is a ValueError too
            raise
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            raise CameraLost(_WANTS_PASSWORD(scheme=urlsplit(address).scheme)) from None
        except (av.FFmpegError, httpx2.HTTPError, httpx2.InvalidURL, ValueError):
            raise CameraLost(_NO_STREAM) from None
        return NetworkCamera(pictures, opened.pop_all(), patience)


def _as_video(
    address: str, tls: PinnedContext | None, patience: float, opened: ExitStack
) -> Pictures:
    timeout, pace = (2 * patience, patience), Pace()
    if tls:
        relay = opened.enter_context(closing(Relay(partial(tls.connect, patience))))
        video = _through(relay, address, timeout)
    else:
        video = Video(address, timeout, **_FFMPEG_OPTIONS)
    opened.callback(video.close)
    return (
        video.picture(frames[-1]) if frames and pace.is_due(time.monotonic()) else None
        for frames in opened.enter_context(closing(video.packets()))
    )


def _through(relay: Relay, address: str, timeout: tuple[float, float]) -> Video:
    parts = urlsplit(address)
    user, at, host = parts.netloc.rpartition("@")
    near = parts._replace(scheme=parts.scheme[:-1], netloc=f"{user}{at}127.0.0.1:{relay.port}")
    options = (
        {"rtsp_transport": "tcp"} if near.scheme == "rtsp" else {"headers": f"Host: {host}\r\n"}
    )
    try:
        return Video(near.geturl(), timeout, **_FFMPEG_OPTIONS, **options)
    except av.FFmpegError:
        if relay.problem:
            raise CameraLost(relay.problem) from None
        raise


def _over_http(
    address: str, tls: PinnedContext | None, patience: float, opened: ExitStack
) -> Pictures | str:
    """Motion JPEG or snapshots. For any other video, the address to give FFmpeg."""
    url = httpx2.URL(address)

    def check_redirect(request: httpx2.Request) -> None:
        if (tls or url.username) and _origin(request.url) != _origin(url):
            raise CameraLost(REDIRECTED)

    client = httpx2.Client(
        timeout=patience,
        follow_redirects=True,
        verify=tls or False,
        trust_env=False,
        event_hooks={"request": [check_redirect]},
    )
    opened.callback(client.close)

    def get() -> httpx2.Response:
        request = client.build_request("GET", url.copy_with(userinfo=b""), headers=_HEADERS)
        return client.send(request, stream=True)

    # The first request has no password, so that a camera with Digest never gets it bare.
    if (answer := get()).status_code == httpx2.codes.UNAUTHORIZED and url.username:
        answer.close()
        digest = "digest " in answer.headers.get("WWW-Authenticate", "").lower()
        auth = httpx2.DigestAuth if digest else httpx2.BasicAuth
        client.auth = auth(url.username, url.password)
        answer = get()
    kind, pace = answer.headers.get("Content-Type", "").lower(), Pace()
    if answer.status_code in (httpx2.codes.UNAUTHORIZED, httpx2.codes.FORBIDDEN):
        raise CameraLost(_WANTS_PASSWORD(scheme=url.scheme))
    if not answer.is_success or kind.startswith("text/html"):
        given = "HTML" if answer.is_success else f"HTTP {answer.status_code}"
        raise CameraLost(_NO_PICTURES_THERE(answer=given))
    if kind.startswith("image/"):
        return _snapshots(answer, get, pace)
    if kind.startswith("multipart/"):
        found = jpegs(answer.iter_raw(), patience)
        return (_decoded(jpeg) for jpeg in found if pace.is_due(time.monotonic()))
    answer.close()
    return str(answer.url.copy_with(userinfo=url.userinfo)) if tls else address


def _origin(url: httpx2.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


def _snapshots(answer: httpx2.Response, get: Callable[[], httpx2.Response], pace: Pace) -> Pictures:
    pace.is_due(time.monotonic())  # counts the first answer, which has come already
    while True:
        with closing(answer):
            snapshot = next(answer.iter_raw(MOST_PICTURE_BYTES), b"")
        yield _decoded(snapshot)
        pace.wait()
        answer = get().raise_for_status()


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
    return pixels_of(content)
