import hashlib
import itertools
import logging
import re
import socketserver
import threading
import time
from base64 import b64encode
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from harness.films import write_video
from tests.firmware.videos import encode
from tranque.firmware.cameras import network
from tranque.firmware.cameras.camera import CameraLost
from tranque.firmware.cameras.network import open_network
from tranque.firmware.watchdog import Watchdog

ORANGE = (200, 120, 40)
PASSWORD, WRITTEN = "se@cre:to", "se%40cre%3Ato"


def jpeg(size=(240, 320), mark=0):
    frame = np.full((*size, 3), ORANGE[::-1], np.uint8)
    frame[:32, :32] = mark
    return cv2.imencode(".jpg", frame)[1].tobytes()


def md5(*parts):
    return hashlib.md5(":".join(parts).encode()).hexdigest()


class Handler(BaseHTTPRequestHandler):
    """The top left corner of a picture shows which connection it is."""

    def do_GET(self):
        camera = self.server
        camera.asked.append((self.path, self.headers.get("Authorization", "")))
        if camera.lock and not self.has_password():
            challenge = f'{camera.lock} realm="cam", nonce="n1", qop="auth"'
            return self.answer(401, "text/html", b"", {"WWW-Authenticate": challenge})
        mine = camera.connections = camera.connections + 1
        if self.path in camera.files:
            return self.answer(200, *camera.files[self.path])
        if self.path.startswith("/moved"):
            target = self.path.partition("?")[2] or "/snapshot"
            return self.answer(302, "text/html", b"", {"Location": target})
        if self.path.startswith("/snapshot"):
            return self.answer(200, "image/jpeg", jpeg(camera.size, 40 * mine))
        if self.path != "/video":
            return self.answer(404, "text/html", b"")
        self.answer(200, "multipart/x-mixed-replace; boundary=frame", b"")
        with suppress(OSError):
            while camera.faults.get(mine) != "hang up":
                if mine not in camera.faults:
                    head = b"--frame\r\nContent-Type: image/jpeg\r\n\r\n"
                    self.wfile.write(head + jpeg(camera.size, 40 * mine) + b"\r\n")
                time.sleep(0.04)
        return None

    def has_password(self):
        given = self.headers.get("Authorization", "")
        if self.server.lock == "Basic":
            return given == "Basic " + b64encode(f"ana:{PASSWORD}".encode()).decode()
        said = dict(re.findall(r'(\w+)="?([^",]*)', given))
        secret, asked = md5("ana", "cam", PASSWORD), md5("GET", self.path)
        right = said and md5(secret, "n1", said["nc"], said["cnonce"], "auth", asked)
        return said and said["response"] == right

    def answer(self, status, kind, body, headers=()):
        self.send_response(status)
        for header in {"Content-Type": kind, **dict(headers)}.items():
            self.send_header(*header)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def camera():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.connections, server.faults, server.files, server.asked = 0, {}, {}, []
        server.size, server.lock, server.host = (240, 320), None, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.faults = dict.fromkeys(range(99), "hang up")
        server.shutdown()


@pytest.mark.parametrize("fault", ["hang up", "fall silent"])
def test_a_network_camera_is_reopened(camera, fault, caplog):
    address = f"http://ana:secreto@{camera.host}/video"
    watchdog = Watchdog(lambda: open_network(address, patience=2), threading.Event())
    with closing(watchdog.shots()) as shots:
        first = next(shots).picture
        assert np.abs(first[100, 100].astype(int) - ORANGE).max() < 8
        camera.faults[camera.connections] = fault
        later = next(one.picture for one in shots if one.picture[0, 0, 0] > first[0, 0, 0] + 20)
    assert later.shape == first.shape
    assert "stopped sending" in caplog.text
    assert "secreto" not in caplog.text


def test_a_stream_may_change_its_size(camera):
    with closing(open_network(f"http://{camera.host}/video")) as stream:
        for camera.size in ((240, 320), (640, 360), (120, 160)):
            assert any(stream.read().shape[:2] == camera.size for _ in range(50))
    assert camera.connections == 1


def test_a_snapshot_is_fetched_again_and_again(camera):
    with closing(open_network(f"http://{camera.host}/snapshot")) as stream:
        assert [round(stream.read()[0, 0, 0] / 40) for _ in range(3)] == [1, 2, 3]


@pytest.mark.parametrize("lock", ["Basic", "Digest"])
def test_a_camera_says_that_it_wants_a_password(camera, lock):
    camera.lock = lock
    for user in ("", "ana:wrong@"):
        with pytest.raises(CameraLost, match="wants a password") as refused:
            open_network(f"http://{user}{camera.host}/video")
        assert "wrong" not in str(refused.value)
    for path in ("video", "snapshot"):
        with closing(open_network(f"http://ana:{WRITTEN}@{camera.host}/{path}")) as stream:
            assert [stream.read().shape for _ in range(2)] == [(240, 320, 3)] * 2


@pytest.mark.parametrize(("status", "says"), [(401, "wants a password"), (500, "does not answer")])
def test_an_rtsp_camera_says_so_too(status, says):
    class Refusing(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(4096)
            self.request.sendall(f"RTSP/1.0 {status} No\r\nCSeq: 1\r\n\r\n".encode())

    with socketserver.TCPServer(("127.0.0.1", 0), Refusing) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        with pytest.raises(CameraLost, match=says):
            open_network(f"rtsp://127.0.0.1:{server.server_address[1]}/live")
        server.shutdown()


@pytest.mark.parametrize(
    ("path", "says"),
    [
        ("/", "no pictures .HTML"),
        ("/typo", "no pictures .HTTP 404"),
        ("/huge", "too large"),
        ("/junk", "stopped sending"),
    ],
)
def test_an_address_without_usable_pictures(camera, path, says):
    huge = jpeg().replace(b"\x00\xf0\x01\x40", b"\x13\x88\x13\x88", 1)  # 5000 by 5000
    camera.files = {
        "/": ("text/html", b"<p>Log in"),
        "/huge": ("image/jpeg", huge),
        "/junk": ("multipart/x-mixed-replace", jpeg()[:300] + bytes(999)),
    }
    with (
        pytest.raises(CameraLost, match=says),
        closing(open_network(f"http://{camera.host}{path}")) as stream,
    ):
        stream.read()


def test_other_video_over_http_goes_to_ffmpeg(camera, tmp_path):
    video = write_video(tmp_path / "live.mkv", [np.full((240, 320, 3), ORANGE, np.uint8)] * 9)
    camera.files = {"/live": ("video/x-matroska", video.read_bytes())}
    with closing(open_network(f"http://{camera.host}/live")) as stream:
        assert np.abs(stream.read()[9, 9].astype(int) - ORANGE).max() < 8


def test_such_video_may_grow(camera, tmp_path, monkeypatch):
    monkeypatch.setattr(network.Pace, "is_due", lambda *_: True)  # a file comes all at once
    parts = [encode(tmp_path / "part.ts", size=size).read_bytes() for size in ((48, 64), (96, 128))]
    camera.files = {"/live": ("video/mp2t", b"".join(parts))}
    with closing(open_network(f"http://{camera.host}/live")) as stream:
        assert stream.read().shape == (48, 64, 3)
        assert any(stream.read().shape == (96, 128, 3) for _ in range(99))


def test_a_camera_with_digest_never_gets_the_bare_password(camera):
    camera.lock = "Digest"
    open_network(f"http://ana:{WRITTEN}@{camera.host}/video").close()
    assert {given.partition(" ")[0] for _, given in camera.asked} == {"", "Digest"}


def test_no_address_is_logged(camera, caplog):
    caplog.set_level(logging.INFO)
    with closing(open_network(f"http://{camera.host}/snapshot?password=secreto")) as stream:
        stream.read()
    assert "secreto" not in caplog.text


def test_a_redirect_is_followed(camera):
    with closing(open_network(f"http://{camera.host}/moved")) as stream:
        assert [stream.read().shape for _ in range(2)] == [(240, 320, 3)] * 2


@pytest.mark.parametrize("path", ["/snapshot", "/live"])
def test_the_environments_proxy_is_not_used(camera, tmp_path, monkeypatch, path):
    """The camera is the proxy too, and would then be asked for a whole address."""
    monkeypatch.setenv("http_proxy", f"http://{camera.host}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    camera.files = {"/live": ("video/mp2t", encode(tmp_path / "live.ts").read_bytes())}
    with closing(open_network(f"http://{camera.host}{path}")) as stream:
        stream.read()
    assert {asked for asked, _ in camera.asked} == {path}


def test_nor_is_it_for_rtsp_over_tls(monkeypatch):
    heard = []

    class Listening(socketserver.BaseRequestHandler):
        def handle(self):
            heard.append(self.request.recv(1))

    with socketserver.TCPServer(("127.0.0.1", 0), Listening) as server:
        host = f"127.0.0.1:{server.server_address[1]}"
        monkeypatch.setenv("http_proxy", f"http://{host}")
        monkeypatch.setenv("no_proxy", "")
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        with pytest.raises(CameraLost, match="does not answer"):
            open_network(f"rtsps://{host}/live")
        server.shutdown()
    assert heard == [b"\x16"]  # a TLS handshake, where a proxy would hear CONNECT


def test_a_snapshot_is_read_only_up_to_the_limit(camera, monkeypatch):
    monkeypatch.setattr(network, "MOST_PICTURE_BYTES", 100)
    with (
        closing(open_network(f"http://{camera.host}/snapshot", patience=0.5)) as stream,
        pytest.raises(CameraLost, match="stopped sending"),
    ):
        stream.read()


def test_jpegs_are_found_whatever_lies_between_and_within_them(monkeypatch):
    small = jpeg((8, 8))
    with_thumbnail = small[:2] + b"\xff\xe1" + (len(small) + 2).to_bytes(2) + small + small[2:]
    sent = b"--a\r\nContent-Length: 5\r\n\r\n" + with_thumbnail + b"--b" + small + small
    dripping = (sent[at : at + 7] for at in range(0, len(sent), 7))
    assert list(network.jpegs(dripping, 60)) == [with_thumbnail + b"--b", small, small]
    monkeypatch.setattr(network, "MOST_PICTURE_BYTES", 1000)
    assert list(network.jpegs(itertools.repeat(b"text"), 60)) == []
