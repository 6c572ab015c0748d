"""A network camera's password goes only to the certificate first seen."""

import json
import re
import socketserver
import struct
import threading
from base64 import b64encode
from contextlib import closing, suppress

import pytest
import typer

import tranque
from tests.app.conftest import Api
from tests.app.tournament.test_desk_and_tables import eventually
from tests.firmware.test_network_cameras import PASSWORD, WRITTEN, Handler
from tests.firmware.videos import encode
from tranque.app.camera import following
from tranque.app.commands import doctor as command
from tranque.app.web.security.certificate import kept_context
from tranque.firmware.cameras.camera import CameraLost
from tranque.firmware.cameras.network import open_network

BASIC = "Basic " + b64encode(f"ana:{PASSWORD}".encode()).decode()
SDP = "v=0\r\ns=cam\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:track\r\n"
KINDS = [("https", "/snapshot"), ("https", "/video"), ("https", "/live"), ("rtsps", "/live")]


class Rtsp(socketserver.StreamRequestHandler):
    """H.264 inside the connection, for the right password."""

    def handle(self):
        while request := self.rfile.readline().decode():
            method, address, _ = request.split()
            lines = iter(lambda: self.rfile.readline().decode().strip(), "")
            said = dict(line.split(": ", 1) for line in lines)
            self.server.asked.append((address, said.get("Authorization", "")))
            status, header, body = self.answer(method, address, said)
            head = f"RTSP/1.0 {status}\r\nCSeq: {said['CSeq']}\r\n{header}\r\n"
            for part in (head[:10], f"{head[10:]}Content-Length: {len(body)}\r\n\r\n{body}"):
                self.wfile.write(part.encode())
            if method == "PLAY":
                for n, unit in enumerate(re.split(b"\0?\0\0\1", self.server.h264)[1:]):
                    packet = struct.pack("!BBHII", 0x80, 96, n, 4500 * n, 1) + unit
                    self.wfile.write(b"$\0" + len(packet).to_bytes(2) + packet)

    def answer(self, method, address, said):
        if said.get("Authorization") != BASIC:
            return "401 Unauthorized", 'WWW-Authenticate: Basic realm="cam"', ""
        if "/moved?" in address:
            return "302 Found", "Location: " + address.partition("?")[2], ""
        if method == "DESCRIBE":
            return "200 OK", "Content-Type: application/sdp", SDP
        if method != "SETUP":
            return "200 OK", "Session: 1", ""
        if "interleaved=0-1" not in said["Transport"]:
            return "461 Unsupported Transport", "Session: 1", ""
        return "200 OK", "Session: 1\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1", ""


class Camera(socketserver.ThreadingTCPServer):
    """Each connection takes the next of `shows`, and the last stays. None is no TLS."""

    daemon_threads = True

    def __init__(self, scheme, context, films):
        super().__init__(("127.0.0.1", 0), Rtsp if scheme.startswith("rtsp") else Handler)
        self.shows, self.host = [context], f"127.0.0.1:{self.server_address[1]}"
        self.address, self.bare = f"{scheme}://ana:{WRITTEN}@{self.host}", f"{scheme}://{self.host}"
        self.connections, self.faults, self.asked = 0, {}, []
        self.size, self.lock, self.h264 = (48, 64), "Basic", films["h264"]
        self.files = {"/live": ("video/mp2t", films["ts"])}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def finish_request(self, plain, client):
        context = self.shows.pop(0) if self.shows[1:] else self.shows[0]
        with suppress(OSError), context.wrap_socket(plain, True) if context else plain as link:
            super().finish_request(link, client)


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    return [kept_context(tmp_path_factory.mktemp("camera"), ["camera"]) for _ in range(2)]


@pytest.fixture(scope="module")
def films(tmp_path_factory):
    folder = tmp_path_factory.mktemp("films")
    return {kind: encode(folder / f"film.{kind}").read_bytes() for kind in ("ts", "h264")}


@pytest.fixture
def camera_on(certificates, films):
    cameras = []

    def start(scheme, certificate=0):
        context = certificates[certificate] if scheme.endswith("s") else None
        cameras.append(Camera(scheme, context, films))
        return cameras[-1]

    yield start
    for camera in cameras:
        camera.faults = dict.fromkeys(range(999), "hang up")
        camera.shutdown()
        camera.server_close()


def picture_from(address, seen):
    with closing(open_network(address, first_seen=seen.setdefault)) as stream:
        return stream.read()


@pytest.mark.parametrize(("scheme", "path"), KINDS)
def test_another_certificate_is_sent_nothing(camera_on, certificates, scheme, path):
    camera, seen = camera_on(scheme), {}
    assert picture_from(camera.address + path, seen).shape == (48, 64, 3)
    with pytest.raises(CameraLost, match="wants a password"):
        picture_from(camera.bare + path, seen)
    camera.shows, camera.asked = certificates[1:], []
    with pytest.raises(CameraLost, match="certificate has changed") as refused:
        picture_from(camera.address + path, seen)
    assert camera.asked == []
    message = refused.value.message
    assert message.en.split()[-4:] == message.es.split()[-4:]


@pytest.mark.parametrize(
    ("path", "sound"), [("/snapshot", 1), ("/snapshot", 2), ("/live", 2), ("/live", 3)]
)
def test_every_connection_is_checked(camera_on, certificates, path, sound):
    """The certificate changes after the challenge, between pictures, or when FFmpeg takes over."""
    camera = camera_on("https")
    camera.shows = [certificates[0]] * sound + [certificates[1]]
    with (
        pytest.raises(CameraLost, match="certificate has changed"),
        closing(open_network(camera.address + path)) as stream,
    ):
        stream.read(), stream.read()
    assert len(camera.asked) == sound


@pytest.mark.parametrize(
    ("scheme", "target"),
    [
        ("https", "https"),
        ("https", "http"),
        ("http", "https"),
        ("rtsps", "rtsps"),
        ("rtsps", "rtsp"),
    ],
)
def test_a_redirect_elsewhere_is_not_followed(camera_on, scheme, target):
    camera, other = camera_on(scheme), camera_on(target, certificate=1)
    with pytest.raises(CameraLost, match="redirects"):
        picture_from(f"{camera.address}/moved?{other.bare}/live", {})
    assert (camera.asked[-1][1], other.asked) == (BASIC, [])


@pytest.mark.parametrize("path", ["/snapshot", "/live"])
def test_a_redirect_within_the_camera_is_followed(camera_on, path):
    assert picture_from(f"{camera_on('https').address}/moved?{path}", {}).shape == (48, 64, 3)


def fingerprint_in(message):
    return re.search(r"--accept-certificate (\S+)", message)[1]


def test_a_server_remembers_until_its_owner_accepts_another(camera_on, certificates, tmp_path):
    camera, file = camera_on("https"), tmp_path / "camera.json"
    before = {"format": 1, "source": camera.address + "/snapshot", "bottom": "west"}
    file.write_text(json.dumps(before))

    def serve():
        api = Api(tmp_path)
        api.camera.choose("auto")
        return api

    with closing((api := serve()).state):
        eventually(lambda: api.camera.state, "watching")
    camera.shows = certificates[1:]
    with closing((api := serve()).state):
        eventually(lambda: api.camera.state, "lost")
        camera.asked = []
        api.owner.patch("/api/camera", json={"source": "auto"}).raise_for_status()
        eventually(lambda: api.camera.state, "lost")
        problem = api.owner.get("/api/camera").json()["problem"]
        assert (problem["reason"], camera.asked) == ("camera_certificate", [])
        with pytest.raises(typer.Exit) as ended:
            command.doctor(data=tmp_path, accept_certificate=fingerprint_in(problem["message"]))
        assert ended.value.exit_code == 0
        api.owner.patch("/api/camera", json={"confirm_each": True}).raise_for_status()
        eventually(lambda: api.camera.state, "watching")
    kept = json.loads(file.read_text())
    assert kept["certificates"] == {camera.host: fingerprint_in(problem["message"])}
    assert kept.items() >= before.items()


def test_the_doctor_remembers_and_follow_heeds_it(
    camera_on, certificates, tmp_path, capsys, monkeypatch, table_reader
):
    camera = camera_on("https")
    address = camera.address + "/snapshot"
    monkeypatch.setattr(command, "_FRAMES_TO_SETTLE", 1)
    monkeypatch.setattr(command, "TableReader", lambda: table_reader)
    monkeypatch.setattr(command.checks, "check_speed", lambda _: command.Finding("speed", "ok", ""))
    monkeypatch.setattr(following, "default_folder", lambda: tmp_path)

    def doctor(**options):
        with pytest.raises(typer.Exit):
            command.doctor(address, tmp_path, rehearsal=False, **options)
        return capsys.readouterr().out

    assert "network, 64 x 48" in doctor()
    assert json.loads((tmp_path / "camera.json").read_text())["new"]  # it still has no seats
    camera.shows, camera.asked = certificates[1:], []
    with pytest.raises(CameraLost, match="certificate has changed"):
        next(tranque.follow(address))
    shown = fingerprint_in(doctor())
    doctor(accept_certificate="-".join(["0" * 8] * 4))
    assert (fingerprint_in(doctor()), camera.asked) == (shown, [])
    doctor(accept_certificate=shown.upper())
    assert "network, 64 x 48" in doctor()


def test_follow_remembers_while_its_program_runs(camera_on, certificates, tmp_path, monkeypatch):
    monkeypatch.setattr(following, "default_folder", lambda: tmp_path)
    monkeypatch.setattr(following, "_seen_in_this_process", {})
    camera = camera_on("https")
    with pytest.raises(CameraLost, match="wants a password"):
        next(tranque.follow(camera.bare + "/snapshot"))
    camera.shows = certificates[1:]
    with pytest.raises(CameraLost, match="certificate has changed"):
        next(tranque.follow(camera.address + "/snapshot"))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("source", "given"),
    [("https://127.0.0.1/", "yes"), ("none", "-".join(["0" * 8] * 4))],
)
def test_only_a_fingerprint_for_a_camera_with_tls_is_accepted(tmp_path, source, given):
    with pytest.raises(typer.BadParameter):
        command.doctor(source, tmp_path, accept_certificate=given)
    assert list(tmp_path.iterdir()) == []
