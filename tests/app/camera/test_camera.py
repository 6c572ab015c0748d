import json
import re
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest

from harness.films import SHORT_DOMINO, plain_hand
from harness.phones import Post, jpeg
from harness.pictures import row_of, scene_of
from tests.app.sightings import ended
from tranque.app.camera.preview import discreet
from tranque.datasets import groups
from tranque.vision.live.events import ChainChanged
from tranque.vision.photos import Photo

FORMAT_1 = {"format": 1, "source": "2", "bottom": "west", "area": [0.1, 0, 0.9, 1]}


def test_settings_are_kept_and_a_camera_password_stays_private(open_api, tmp_path):
    (tmp_path / "data").mkdir()
    stored = FORMAT_1 | {"source": "rtsp://ana:secreto@127.0.0.1:9/a"}
    (tmp_path / "data" / "camera.json").write_text(json.dumps(stored))
    open_api().owner.patch("/api/camera", json={"confirm_each": True}).raise_for_status()
    answer = open_api().owner.get("/api/camera")
    assert [answer.json()[key] for key in ("bottom", "confirm_each")] == ["west", True]
    assert "secreto" not in answer.text


@pytest.mark.parametrize("content", ["{", json.dumps(FORMAT_1 | {"format": 2})])
def test_a_file_that_is_not_understood_is_kept(open_api, tmp_path, content):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "camera.json").write_text(content)
    assert open_api().owner.get("/api/camera").json()["bottom"] == "south"
    assert (tmp_path / "data" / "camera.unread-1.json").read_text() == content


@pytest.mark.parametrize(
    "body",
    [
        {"source": "http://127.0.0.1:9/"},
        {"source": "game.mp4"},
        {"area": [0.5, 0, 0.55, 1]},
        {"area": [0, 0, 2, 1]},
        {"mains_hertz": 55},
        {"south": [1.5, 0.5]},
    ],
)
def test_settings_that_are_refused(api, body):
    answer = api.owner.patch("/api/camera", json=body)
    assert (answer.status_code, re.split("[:.]", answer.json()["detail"])[0]) == (422, *body)


def test_the_set_up_picture_shows_published_tiles_and_no_others(table_reader):
    """The rack lies in the middle of the picture, and its tiles match as a chain's do."""
    rack, played = row_of("6-4 4-3 3-2 2-1 1-0"), groups.moved(row_of("5-5 5-6"), 7j)
    frame = scene_of(rack + played).picture
    tiles = table_reader.read(Photo.of(frame), 6).tiles
    shown = discreet(frame, frame, [one.corners for one in tiles if 5 in one.pips])
    assert len(tiles) == 7
    assert sorted(sum(one.pips) for one in table_reader.read(Photo.of(shown), 6).tiles) == [10, 11]
    assert np.abs(np.diff(shown[:500].astype(int), axis=1)).max() < 12


def test_no_rack_shows_before_the_first_tile():
    frame = next(plain_hand(SHORT_DOMINO).frames())[1]
    assert np.abs(np.diff(discreet(frame, frame, ()).astype(int), axis=1)).max() < 12


def test_only_an_installed_pi_shuts_down_and_takes_the_date(api, tmp_path):
    date = {"seconds": 4e9}
    assert api.owner.post("/api/shutdown").status_code == 409
    assert api.owner.post("/api/date", json=date).status_code == 409
    api.state.control, api.state.room.appliance = tmp_path, True
    assert api.client("192.168.1.9", "table.test").post("/api/shutdown").status_code == 401
    assert not (tmp_path / "shutdown").exists()
    api.owner.post("/api/date", json=date)
    api.owner.post("/api/shutdown")
    assert api.start().match["started_at"].startswith("2096")
    assert (tmp_path / "shutdown").exists()


def test_the_card_holds_the_wifi_and_the_key(api):
    (api.store.folder / "hotspot.txt").write_text("Mesa <1>\nclave;larga\n")
    words = list(ElementTree.fromstring(api.owner.get("/api/card.svg").text).itertext())
    assert {"Mesa <1>", "clave;larga", "10.42.0.1:8000"} <= set(words)
    assert words[-1].replace(" ", "") == api.key()
    assert api.owner.get("/api/invitation").json()["wifi"]["name"] == "Mesa <1>"


def test_one_tap_seats_the_table_and_the_newer_word_counts(open_api):
    api = open_api()
    tapped = api.owner.patch("/api/camera", json={"south": [0.2, 0.8]}).json()
    assert (tapped["south"], tapped["seated"]) == ([0.2, 0.8], True)
    api.owner.patch("/api/camera", json={"confirm_each": True})
    restarted = open_api()
    assert restarted.owner.get("/api/camera").json()["south"] == [0.2, 0.8]
    said = restarted.owner.patch("/api/camera", json={"bottom": "east"}).json()
    assert (said["south"], said["bottom"]) == (None, "east")


def test_there_is_no_hand_to_save_before_one_has_ended(api):
    answer = api.owner.get("/api/camera/last-hand")
    assert (answer.status_code, api.owner.get("/api/camera").json()["last_hand"]) == (404, False)
    assert "has not seen a hand end" in answer.json()["detail"]
    assert api.client("192.168.1.9", "table.test").get(answer.url.path).status_code == 401


def test_the_demo_leaves_the_tables_camera_on_and_scoring(api):
    camera = api.start().camera
    api.owner.patch("/api/camera", json={"source": "phone", "bottom": "south"})
    worker = camera.worker
    camera.scorer.see(ChainChanged(1, ((6, 6), (6, 1))))
    shown = api.owner.patch("/api/camera", json={"source": "demo"}).json()
    assert (shown["source"], shown["chosen"], bool(shown["demo"])) == ("demo", "demo", True)
    assert Post(0, jpeg(np.zeros((90, 160, 3), np.uint8))).send(api.owner).status_code == 200
    camera.own_scorer.see(ended())
    api.seconds += 10
    camera.tick()
    back = api.owner.patch("/api/camera", json={"source": "auto"}).json()
    assert (back["source"], back["demo"], camera.worker) == ("phone", None, worker)
    assert (len(back["chain"]["tiles"]), api.match["score"]["us"]) == (2, 36)
