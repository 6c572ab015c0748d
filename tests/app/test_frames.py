"""The routes that a camera phone, or a script in its place, uses."""

import io

import numpy as np
import pytest
from PIL import Image

from harness.phones import ROUTE, Post, jpeg, plain_posts, play
from tests.app.test_desk_and_tables import eventually
from tests.firmware.test_phone import scene
from tranque.firmware.cameras.phone_inbox import MOST_WAITING_FRAMES
from tranque.firmware.cameras.phone_turns import turned
from tranque.firmware.cameras.recording import video_frames

FRAME = jpeg(scene())


def blank(width, height, kind="JPEG"):
    Image.new("L", (width, height)).save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.fixture
def camera(api):
    api.owner.patch("/api/camera", json={"source": "phone"}).raise_for_status()
    return api.table.room.table(1).camera


def test_frames_are_refused_until_the_source_is_a_phone(api):
    answer = Post(0, FRAME).send(api.owner)
    assert (answer.status_code, answer.json()["reason"]) == (409, "not_a_phone")


def test_what_is_no_frame_is_refused_with_its_cause(api, camera):
    for query, body, reason in [
        ("time=1", b"", "not_a_frame"),
        ("time=1", b"words", "not_a_frame"),
        ("time=1", blank(99, 99, "PNG"), "not_a_frame"),
        ("time=1", FRAME[:-900], "not_a_frame"),
        ("time=1", FRAME[:100], "not_a_frame"),
        (f"time=1&small={len(FRAME) + 1}", FRAME, "not_a_frame"),
        ("time=1", blank(4000, 3000), "frame_size"),
        ("time=1", blank(8, 8), "frame_size"),
        ("time=1", blank(40, 4000), "frame_size"),
        ("time=1", FRAME + bytes(4_000_000), "too_many_bytes"),
        ("time=nan", FRAME, "bad_request"),
        ("time=inf", FRAME, "bad_request"),
        ("", FRAME, "bad_request"),
    ]:
        answer = api.owner.post(f"{ROUTE}?{query}", content=body)
        assert (answer.status_code // 100, answer.json()["reason"]) == (4, reason), (
            query,
            body[:9],
        )
    assert camera.inbox.needs_whole


def test_a_sender_is_held_back_and_then_refused_while_its_frames_wait(api, camera, monkeypatch):
    monkeypatch.setattr("tranque.app.web.frames._OWNERS_WAIT_SECONDS", 0.1)
    camera.worker.stop()
    answers = [Post(n / 5, FRAME).send(api.owner) for n in range(MOST_WAITING_FRAMES + 1)]
    assert [one.status_code for one in answers] == [200] * MOST_WAITING_FRAMES + [429]


def test_the_link_places_a_turned_phone_and_sees_no_picture_or_tile(api, camera):
    phone = api.client("192.168.1.7", "table.test")
    assert phone.get("/api/camera/sight").status_code == 401
    phone.get(api.owner.post("/api/camera/link").json()["path"])
    play(phone, [Post(0, FRAME), Post(0.2, jpeg(turned(scene(), 1)))], battery=0.5)
    eventually(lambda: (camera.inbox.turns, bool(camera.worker.seen)), (3, True))
    sight = phone.post("/api/camera/seat", json={"south": [0.9, 0.5]}).json()
    assert camera.settings.south == pytest.approx((0.5, 0.9))
    assert camera.settings.seated
    assert sight["south"] == pytest.approx([0.9, 0.5])
    assert np.max(sight["outline"], axis=0) == pytest.approx((250 / 270, 420 / 480), abs=0.04)
    assert sight.keys() == {"outline", "area", "south", "tile_width", "advice"}
    assert [one["reason"] for one in sight["advice"]] == ["no_tiles"]
    assert camera.inbox.battery == (0.5, False)
    assert not phone.get("/api/camera/picture").is_success


def test_a_script_that_posts_a_recording_at_once_gets_its_hand_and_leaves_no_frame(
    api, camera, tranque_video
):
    api.owner.patch("/api/camera", json={"south": [0.5, 0.9], "confirm_each": True})
    play(api.owner, plain_posts(video_frames(tranque_video)))
    eventually(lambda: [one.final for one in camera.scorer.proposals], [True])
    (seen,) = camera.scorer.proposals
    assert (seen.hand.ending, seen.hand.winner, seen.doubts) == ("tranque", "us", [])
    api.owner.post(f"/api/camera/waiting/{seen.id}/enter")
    assert api.owner.get("/api/table").json()["match"]["score"] == {"us": 51, "them": 0}
    kept = [path for path in api.store.folder.rglob("*") if path.suffix == ".jpg"]
    assert len(kept) == 1
