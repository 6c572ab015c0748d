"""The routes that a camera phone, or a script in its place, uses."""

import io
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image

from harness.phones import ROUTE, Post, jpeg, plain_posts, play, table_in_a_room
from tests.app.tournament.test_desk_and_tables import eventually
from tests.firmware.test_phone import scene
from tranque.firmware.cameras.camera import pixels_of
from tranque.firmware.cameras.phone import check_jpeg
from tranque.firmware.cameras.phone_cut import window
from tranque.firmware.cameras.phone_inbox import MOST_WAITING_FRAMES, Part
from tranque.firmware.cameras.phone_turns import turned
from tranque.firmware.cameras.recording import video_frames
from tranque.scoring.messages import Refusal

FRAME = jpeg(scene())


def blank(width, height, kind="JPEG"):
    Image.new("L", (width, height)).save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.fixture
def camera(api):
    api.owner.patch("/api/camera", json={"source": "phone"}).raise_for_status()
    return api.state.room.table(1).camera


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
        ("time=1&cut=0.2,0.2,0.8", FRAME, "bad_cut"),
        ("time=1&cut=0.8,0.2,0.2,0.8", FRAME, "bad_cut"),
        ("time=1&cut=0,0,nan,1", FRAME, "bad_cut"),
        ("time=1&cut=0,0,1.5,1", FRAME, "bad_cut"),
        ("time=1&cut=0,0,0.1,0.1", blank(1000, 1000), "cut_size"),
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


def test_parts_that_do_not_fit_their_picture_or_their_body_are_refused(api, camera):
    part, large = blank(40, 20), blank(960, 540)
    one = f"{len(part)}"
    for parts, size, body, reason in [
        (f"0,0,{one}", "", part, "bad_parts"),
        (f"0,0,{one}", "960", part, "bad_parts"),
        (f"0,{one}", "960,540", part, "bad_parts"),
        (f"-1,0,{one}", "960,540", part, "bad_parts"),
        (f"0.5,0,{one}", "960,540", part, "bad_parts"),
        (f"921,0,{one}", "960,540", part, "bad_parts"),
        (f"0,521,{one}", "960,540", part, "bad_parts"),
        (f"0,0,{one}", "960,540", part + part, "bad_parts"),
        (",".join([f"0,0,{one}"] * 17), "960,540", 17 * part, "bad_parts"),
        (f"0,0,{one},0,0,{len(large)}", "960,540", part + large, "bad_parts"),
        (f"0,0,{one}", "9600,5400", part, "frame_size"),
        ("0,0,5", "960,540", b"words", "not_a_frame"),
        (f"0,0,{len(FRAME) - 900}", "960,540", FRAME[:-900], "not_a_frame"),
    ]:
        query = {"time": 1, "small": len(FRAME), "parts": parts, "size": size}
        answer = api.owner.post(ROUTE, params=query, content=FRAME + body)
        assert (answer.status_code, answer.json()["reason"]) == (422, reason), (parts, size)


def test_parts_are_laid_on_the_whole_frame_and_a_lost_one_asks_for_another(api, camera):
    def part(time, after):
        post = Post(time, b"", FRAME, (Part(100, 60, blank(40, 20)),), (480, 270), after)
        return post.send(api.owner).json()["needs_whole"]

    assert part(0.2, after=0)
    assert not Post(0.4, FRAME, FRAME).send(api.owner).json()["needs_whole"]
    eventually(lambda: camera.state, "watching")
    assert [part(0.6, after=0.4), part(0.6, after=0.4)] == [False, False]
    eventually(lambda: int(camera.worker.frame[60:80, 100:140].max()), 0)
    assert [part(1, after=0.8), part(1.2, after=1)] == [True, True]


def saved(mode="RGB", **options):
    Image.fromarray(scene()).convert(mode).save(file := io.BytesIO(), "JPEG", **options)
    return file.getvalue()


def corrupted():
    size, tables, codes, scan = (FRAME.index(bytes([255, n])) for n in (0xC0, 0xDB, 0xC4, 0xDA))
    middle = (scan + len(FRAME)) // 2

    def over(at, content):
        return FRAME[:at] + content + FRAME[at + len(content) :]

    return {
        "no start": FRAME[2:],
        "no end": FRAME[:-2],
        "only a start and an end": FRAME[:2] + FRAME[-2:],
        "no scan": FRAME[:scan] + FRAME[-2:],
        "an empty scan": FRAME[: scan + 14] + FRAME[-2:],
        "a scan's marker is damaged": over(scan + 1, b"\xdb"),
        "a scan of unknown components": over(scan + 5, b"\x77"),
        "a header that runs into the scan": over(scan - 1, b"\xff\xff\x00"),
        "a segment longer than the file": over(tables + 2, b"\xff\xff"),
        "a segment of no length": over(tables + 2, bytes(2)),
        "no quantisation table": over(tables + 1, b"\xfe"),
        "impossible Huffman codes": over(codes + 5, b"\xff" * 16),
        "no size": over(size + 1, b"\xfe"),
        "two sizes": FRAME[: size + 19] + FRAME[size:],
        "no height": over(size + 5, bytes(2)),
        "taller than its data": over(size + 5, (540).to_bytes(2)),
        "twelve bits": over(size + 4, b"\x0c"),
        "no sampling": over(size + 11, b"\x00"),
        "an unknown coding": over(size + 1, b"\xc7"),
        "cut off, and ended": FRAME[:middle] + FRAME[-2:],
        "an end in the middle": over(middle, FRAME[-2:]),
        "a part left out": FRAME[:middle] + FRAME[middle + 500 :],
        "a part zeroed": over(middle, bytes(500)),
        "one begun inside another": FRAME[:middle] + FRAME,
        "sent as text": FRAME.replace(b"\n", b"\r\n"),
        "progressive and cut off": saved(progressive=True)[:-300],
        "endless scans": FRAME[:-2] + FRAME[scan:-2] * 31 + FRAME[-2:],
    }


def test_a_corrupt_jpeg_is_refused_and_the_camera_goes_on(api, camera):
    for fault, body in corrupted().items():
        for small, content in (("", body), (f"&small={len(body)}", body + FRAME)):
            answer = api.owner.post(f"{ROUTE}?time=1{small}", content=content)
            assert answer.status_code == 422, fault
    assert camera.inbox.needs_whole
    Post(2, FRAME).send(api.owner).raise_for_status()
    eventually(lambda: camera.state, "watching")


@pytest.mark.parametrize("whole", [FRAME, saved(progressive=True)], ids=["plain", "progressive"])
def test_whatever_byte_is_damaged_a_frame_is_refused_or_can_be_decoded(whole):
    rng, taken = np.random.default_rng(0), []
    for at in [*range(whole.index(b"\xff\xda") + 14), *rng.integers(len(whole), size=50)]:
        damaged = whole[:at] + bytes([rng.choice([0, 255, whole[at] ^ 1])]) + whole[at + 1 :]
        with suppress(Refusal):
            check_jpeg(damaged)
            taken.append(pixels_of(damaged) is not None)
    assert set(taken) == {True}


def test_every_kind_of_sound_jpeg_is_taken(api, camera):
    kinds = [
        *(saved(mode) for mode in ("L", "CMYK")),
        *(saved(subsampling=n, quality=quality) for n in range(3) for quality in (5, 100)),
        *(saved(**{option: 1}) for option in ("progressive", "optimize", "restart_marker_rows")),
        saved(exif=b"Exif\0\0II*\0\x08\0\0\0" + bytes(6) + blank(40, 40)),  # with a thumbnail
        FRAME + b"\r\n",
    ]
    assert {Post(n, one).send(api.owner).status_code for n, one in enumerate(kinds)} == {200}


def test_a_sender_is_held_back_and_then_refused_while_its_frames_wait(api, camera, monkeypatch):
    monkeypatch.setattr("tranque.app.web.routes.frames._OWNERS_WAIT_SECONDS", 0.1)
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
    assert " ".join(sight) == "outline area south tile_width sharp advice cut outgrown"
    assert [one["reason"] for one in sight["advice"]] == ["no_tiles"]
    assert camera.inbox.battery == (0.5, False)
    assert not phone.get("/api/camera/picture").is_success


def sight_once(api, ready):
    eventually(lambda: bool(ready(api.owner.get("/api/camera/sight").json())), True)
    return api.owner.get("/api/camera/sight").json()


def test_a_cut_leaves_the_seats_and_the_outline_where_they_were(api, camera):
    picture, _ = table_in_a_room((1920, 1080), 20, (0.3, 0.55))
    api.owner.post("/api/camera/seat", json={"south": [0.2, 0.65]}).raise_for_status()
    play(api.owner, [Post(0, jpeg(picture))], full=1920)
    before = sight_once(api, lambda sight: sight["cut"])
    area = before["cut"]["area"]
    part = np.ascontiguousarray(picture[window(picture, area)])
    Post(0.2, jpeg(part)).send(api.owner, full=1920, cut=",".join(map(str, area)))
    after = sight_once(api, lambda sight: sight["area"] == area and sight["outline"])
    assert camera.worker.seen[0].shape == part.shape
    assert (after["south"], after["cut"], after["outgrown"]) == ([0.2, 0.65], None, False)
    for end in (np.min, np.max):
        assert end(after["outline"], 0) == pytest.approx(end(before["outline"], 0), abs=0.03)
    camera.tick()
    x, y = camera.worker.aim.south_in_the_area
    assert (x * part.shape[1], y * part.shape[0]) == pytest.approx(
        (1920 * (0.2 - area[0]), 1080 * (0.65 - area[1])), abs=1
    )
    assert api.owner.get("/api/camera/picture").is_success


def test_advice_with_a_place_is_given_in_shares_of_the_picture(api, camera):
    play(api.owner, [Post(0, jpeg(table_in_a_room((1280, 720), 28, (0.5, 0.9))[0]))])
    sight = sight_once(api, lambda sight: sight["advice"])
    assert [one["reason"] for one in sight["advice"]] == ["table_cut_off"]
    assert sight["advice"][0]["at"] == pytest.approx([0.5, 1], abs=0.1)
    assert sight["cut"] is None  # a script cannot cut
    seated = api.owner.post("/api/camera/seat", json={"south": [0.3, 0.9]})
    assert seated.json()["advice"][0]["reason"] == "table_cut_off"


def test_the_link_confirms_the_seats_for_a_new_view(api, camera):
    phone = api.client("192.168.1.7", "table.test")
    phone.get(api.owner.post("/api/camera/link").json()["path"])

    def seat(**body):
        return phone.post("/api/camera/seat", json=body)

    assert [seat().status_code, seat(confirm=True).status_code] == [422, 409]
    seat(south=[0.5, 0.9])
    views = np.random.default_rng(0).integers(0, 255, (2, 27, 48, 3), np.uint8)
    here, there = (jpeg(view.repeat(10, 0).repeat(10, 1)) for view in views)
    play(phone, [Post(0, here), *(Post(seconds, there) for seconds in range(1, 30))])
    eventually(lambda: camera.seats_to_confirm, True)
    assert seat(confirm=True).json()["south"] == [0.5, 0.9]
    assert not camera.seats_to_confirm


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
