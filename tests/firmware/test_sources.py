import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from harness.films import write_video
from tranque.firmware.cameras.recording import folder_frames, video_frames
from tranque.firmware.cameras.sources import source_named
from tranque.firmware.cameras.streams import open_network, usb_cameras
from tranque.firmware.watchdog import Watchdog
from tranque.scoring.messages import Refusal

ORANGE = np.full((240, 320, 3), (200, 120, 40), np.uint8)


@pytest.fixture
def network_camera():
    """Motion JPEG at 25 frames a second. The top left corner shows which connection it is."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.connections += 1
            mine, frame = server.connections, ORANGE[..., ::-1].copy()
            frame[:32, :32] = 40 * mine
            jpeg = cv2.imencode(".jpg", frame)[1].tobytes()
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
            with suppress(OSError):
                while server.faults.get(mine) != "hang up":
                    if mine not in server.faults:
                        self.wfile.write(head.encode() + jpeg + b"\r\n")
                    time.sleep(0.04)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.connections, server.faults = 0, {}
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.faults = dict.fromkeys(range(99), "hang up")
        server.shutdown()


@pytest.mark.parametrize("fault", ["hang up", "fall silent"])
def test_a_network_camera_is_reopened(network_camera, fault, caplog):
    address = f"http://ana:secreto@127.0.0.1:{network_camera.server_port}/video"
    watchdog = Watchdog(lambda: open_network(address, patience=2), threading.Event())
    with closing(watchdog.frames()) as frames:
        first = next(frames)[1]
        assert np.abs(first[100, 100].astype(int) - ORANGE[0, 0]).max() < 8
        network_camera.faults[network_camera.connections] = fault
        later = next(frame for _, frame in frames if frame[0, 0, 0] > first[0, 0, 0] + 20)
    assert later.shape == ORANGE.shape
    assert "stopped sending" in caplog.text
    assert "secreto" not in caplog.text


@pytest.mark.parametrize(("rate", "suffix"), [(30, ".mp4"), (5, ".mp4"), (12, ".avi")])
def test_a_video_gives_five_frames_a_second(tmp_path, rate, suffix):
    path = write_video(tmp_path / f"día 100%d{suffix}", [ORANGE] * 4 * rate, rate)
    times = [seconds for seconds, _ in video_frames(path)]
    assert len(times) in (20, 21)
    assert 3.7 < times[-1] < 4


@pytest.mark.parametrize(
    "content",
    [b"", b"notes", b"#EXTM3U\n#EXTINF:1,\nother.ts\n", b"\0\0\0\x18ftypmp42" + bytes(99)],
)
def test_what_is_no_video_is_refused(tmp_path, content):
    (tmp_path / "game.mp4").write_bytes(content)
    with pytest.raises(Refusal, match=r"game\.mp4 is not a video"):
        source_named(str(tmp_path / "game.mp4"))


def test_a_folder_is_read_in_the_order_that_people_mean(tmp_path):
    with pytest.raises(Refusal, match="no pictures"):
        next(folder_frames(tmp_path))
    for number in (10, 2, 1):
        cv2.imwrite(str(tmp_path / f"move {number}.PNG"), ORANGE * 0 + number)
    (tmp_path / "._move 1.PNG").write_text("what a Mac leaves")
    (tmp_path / "labels.json").write_text("{}")
    assert [(n, frame[0, 0, 0]) for n, frame in folder_frames(tmp_path)] == [
        (0, 1),
        (1, 2),
        (2, 10),
    ]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("0", "usb"), ("/dev/video2", "usb"), ("Demo", "demo"), ("rtsp://127.0.0.1/a", "network")],
)
def test_names_of_sources(name, kind):
    assert source_named(name).kind == kind


def test_an_unknown_source_is_refused_without_its_password():
    with pytest.raises(Refusal, match="'ftp://camera' is not auto, pi"):
        source_named("ftp://ana:secreto@camera")


def test_only_a_usb_cameras_picture_device_is_listed(tmp_path):
    for number, index, on_usb in ((0, 0, True), (1, 1, True), (10, 0, False)):
        device = tmp_path / f"video{number}"
        (device / "device").mkdir(parents=True)
        (device / "index").write_text(f"{index}\n")
        (device / "name").write_text("HD Webcam\n")
        if on_usb:
            (device / "device" / "bInterfaceClass").write_text("0e\n")
    assert usb_cameras(tmp_path) == {0: "HD Webcam"}
