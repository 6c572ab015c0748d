import io
import threading

import pytest
from PIL import ExifTags, Image

from harness.pictures import DOMINO, encoded, leftovers_jpeg, table_jpeg, table_scene
from tranque.app.store.files.album import as_jpeg
from tranque.vision.photos import decode_photo


def enter_by_photo(api, content):
    reading = api.owner.post("/api/tables", files={"photo": content}).json()
    api.hand("us", 1, evidence={"photos": [{"id": reading["photo"], "size": reading["size"]}]})
    return f"/api/photos/{reading['photo']}"


def test_read_answers_as_the_command_does(api):
    answer = api.owner.post("/api/read", files={"photo": ("mesa.png", table_jpeg(DOMINO))}).json()
    assert (
        answer.items()
        >= {
            "file": "mesa.png",
            "size": [1200, 1100],
            "total": 168,
            "sure": True,
            "doubts": [],
        }.items()
    )
    assert (len(answer["tiles"]), sorted(answer["chain"]["ends"])) == (28, [1, 2])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"photo": ("a.jpg", b"")}, "empty"),
        ({"photo": ("a.jpg", b"hola")}, "not an image"),
        ({"foto": b"x"}, "photo"),
    ],
)
def test_a_bad_upload(api, files, cause):
    answer = api.owner.post("/api/read", files=files)
    assert (answer.status_code, cause in answer.json()["detail"]) == (422, True)


def test_placed_tiles_are_scored_by_the_matchs_rules(api):
    match = api.start(rules="puertorriqueno").match
    reading = api.owner.post(
        "/api/tables", files={"photo": table_jpeg(DOMINO)}, data={"bottom": "east"}
    ).json()
    tiles = [
        {"pips": tile["pips"], "place": place}
        for tile, place in zip(reading["tiles"], reading["places"], strict=True)
    ]
    body = {"match": match["id"], "tiles": tiles, "links": reading["links"]}
    assert (
        api.owner.post("/api/score", json=body).json().items()
        >= {"winner": "them", "points": 139, "sure": True}.items()
    )
    assert (
        api.owner.post("/api/score", json=body | {"tiles": tiles[:3]}).json()["reason"]
        == "bad_links"
    )


def test_impossible_typed_tiles_are_refused(api):
    answer = api.owner.post("/api/score", json={"hands": {"south": [], "east": [[7, 1]]}})
    assert (answer.status_code, answer.json()["reason"]) == (422, "not_in_set")


def test_a_kept_photo_has_no_location(api):
    exif = Image.Exif()
    exif[ExifTags.Base.GPSInfo] = {ExifTags.GPS.GPSLatitude: (18.0, 28.0, 0.0)}
    content = encoded(
        table_scene(*DOMINO).picture, exif=exif, xmp=b"<x>Santurce</x>", comment="Santurce"
    )
    kept = api.owner.get(enter_by_photo(api.start(), content)).content
    assert (dict(Image.open(io.BytesIO(kept)).getexif()), b"Santurce" in kept) == ({}, False)


def test_the_cap_drops_old_photos_and_never_scores(open_api):
    content = leftovers_jpeg("6-6 4-3")
    one_photo = len(as_jpeg(decode_photo(content).pixels))
    api = open_api(photo_cap_mb=2.5 * one_photo / 10**6).start()
    photos = [enter_by_photo(api, content) for _ in range(4)]
    assert [api.owner.get(photo).status_code for photo in photos] == [404, 404, 200, 200]
    assert api.match["score"]["us"] == 4
    assert api.owner.get(f"{api.path}/hands/1").json()["evidence"]["photos"][0]["id"] is None


def test_a_photo_is_found_only_by_its_id(api):
    assert api.owner.get("/api/photos/..%2Ftable.key").status_code == 404
    assert (
        api.start()
        .post("hands", winner="us", points=1, evidence={"photos": [{"id": "../x", "size": [1, 1]}]})
        .status_code
        == 422
    )


def test_reading_a_photo_never_blocks_the_score(api):
    started, release = threading.Event(), threading.Event()
    read = api.state.room.table(1).table_reader.read

    def held_up(*values):
        started.set()
        release.wait(60)
        return read(*values)

    api.state.room.table(1).table_reader.read = held_up
    with api.owner:
        upload = threading.Thread(
            target=api.owner.post,
            args=["/api/read"],
            kwargs={"files": {"photo": leftovers_jpeg("6-6")}},
        )
        upload.start()
        assert started.wait(60)
        assert (api.start().hand("us", 5)["score"]["us"], upload.is_alive()) == (5, True)
        release.set()
        upload.join()
