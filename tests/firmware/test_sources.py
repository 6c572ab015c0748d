import struct

import cv2
import numpy as np
import pytest

from harness.films import write_video
from tranque.firmware.cameras.recording import FileCamera, folder_frames, video_frames
from tranque.firmware.cameras.sources import source_named
from tranque.scoring.messages import Refusal

ORANGE = np.full((240, 320, 3), (200, 120, 40), np.uint8)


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


def test_a_phones_video_is_turned_upright(tmp_path):
    picture = ORANGE.copy()
    picture[:40, :40] = 255
    path = write_video(tmp_path / "phone.mp4", [picture] * 2)
    content = bytearray(path.read_bytes())
    matrix = content.rindex(b"tkhd") + 44
    content[matrix : matrix + 20] = struct.pack(">5i", 0, 1 << 16, 0, -1 << 16, 0)
    path.write_bytes(content)
    _, frame = next(video_frames(path))
    assert frame.shape == (320, 240, 3)
    assert frame[10, -10].min() > 240


def index_first(mp4):
    """As an MP4 is saved for the web. One with its index last cannot be opened once it is cut."""
    data, index = mp4.index(b"mdat") - 4, mp4.rindex(b"moov") - 4
    moov = bytearray(mp4[index:])
    table = moov.index(b"stco") + 12
    for at in range(table, table + 4 * int.from_bytes(moov[table - 4 : table]), 4):
        moov[at : at + 4] = (int.from_bytes(moov[at : at + 4]) + len(moov)).to_bytes(4)
    return mp4[:data] + moov + mp4[data:index]


@pytest.mark.parametrize("suffix", [".mp4", ".mkv", ".avi"])
def test_a_video_cut_in_half_gives_its_frames_and_then_says_so(tmp_path, suffix, caplog):
    noise = np.random.default_rng(0).integers(0, 256, (20, 96, 128, 3), np.uint8)
    path = write_video(tmp_path / f"game{suffix}", noise, 20)
    whole = index_first(path.read_bytes()) if suffix == ".mp4" else path.read_bytes()
    path.write_bytes(whole)
    assert len(list(video_frames(path))) in (5, 6)
    path.write_bytes(whole[: len(whole) // 2])
    seen = []
    with pytest.raises(Refusal, match=f"game{suffix} is cut off: it stops at 0:00"):
        seen.extend(video_frames(path))
    assert 0 < len(seen) < 5
    camera = FileCamera(path)
    assert [camera.read() is None for _ in range(len(seen) + 1)] == [False] * len(seen) + [True]
    assert "is cut off" in caplog.text


def test_without_ffmpeg_the_systems_decoder_is_used(tmp_path, monkeypatch):
    path, real = write_video(tmp_path / "game.avi", [ORANGE] * 3), cv2.VideoCapture

    def lacking_ffmpeg(name, backend):
        return real() if backend == cv2.CAP_FFMPEG else real(name, cv2.CAP_OPENCV_MJPEG)

    monkeypatch.setattr(cv2, "VideoCapture", lacking_ffmpeg)
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda _: False)
    assert len(list(video_frames(path))) == 3
    with pytest.raises(Refusal, match="MJPEG or snapshot"):
        source_named("rtsp://127.0.0.1/a").open()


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
