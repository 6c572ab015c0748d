import struct
import subprocess
import sys

import av
import cv2
import numpy as np
import pytest

from harness.films import write_video
from tests.firmware.videos import encode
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


@pytest.mark.parametrize(
    ("suffix", "how"),
    [
        *((suffix, {"sound": 4}) for suffix in (".mp4", ".mkv", ".avi")),
        (".mp4", {"first": -10}),
        (".mkv", {"first": 100}),
        (".mkv", {"live": "1"}),
        (".mp4", {"movflags": "empty_moov", "frag_duration": "500000"}),
        *((suffix, {}) for suffix in (".mov", ".ts", ".h264", ".flv")),
    ],
    ids=str,
)
def test_a_whole_video_is_not_taken_for_a_cut_one(tmp_path, suffix, how):
    """Its sound may go on, it may be trimmed or start late, and it may state no length or times."""
    times = [seconds for seconds, _ in video_frames(encode(tmp_path / f"game{suffix}", **how))]
    assert times[0] < 0.2
    assert times[-1] == pytest.approx(1.4 if how.get("first") == -10 else 1.9, abs=0.2)


def test_a_video_cut_between_two_frames_says_so(tmp_path):
    path = encode(tmp_path / "game.mp4", movflags="faststart")
    with av.open(path) as whole:
        places = [packet.pos for packet in whole.demux()]
    path.write_bytes(path.read_bytes()[: places[20]])
    with pytest.raises(Refusal, match="cut off: it stops at 0:01"):
        list(video_frames(path))


def test_damage_in_a_video_loses_only_those_frames(tmp_path):
    path = encode(tmp_path / "game.mp4")
    with av.open(path) as whole:
        place = [packet.pos for packet in whole.demux()][10]
    with path.open("r+b") as file:
        file.seek(place)
        file.write(b"\xff" * 16)
    assert [seconds for seconds, _ in video_frames(path)][-1] > 1.7


def test_a_title_that_is_not_utf_8_does_no_harm(tmp_path):
    path = encode(tmp_path / "game.avi")
    path.write_bytes(path.read_bytes().replace(b"Lavf", "Peña".encode("cp1252")))
    assert list(video_frames(path))


def test_a_playlist_is_not_followed(tmp_path):
    encode(tmp_path / "other.ts")
    (tmp_path / "game.mp4").write_text("ffconcat version 1.0\nfile other.ts\n")
    with pytest.raises(Refusal, match="not a video"):
        next(video_frames(tmp_path / "game.mp4"))


def test_a_video_with_huge_frames_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("tranque.firmware.cameras.camera.MOST_FRAME_PIXELS", 48 * 64 - 1)
    with pytest.raises(Refusal, match="too large"):
        next(video_frames(encode(tmp_path / "game.mp4")))


def test_pyav_is_loaded_only_for_a_video():
    program = (
        "import sys, tranque.api, tranque.app.commands.cli, tranque.firmware.cameras.sources;"
        " sys.exit('av' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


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
