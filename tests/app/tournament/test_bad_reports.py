"""What a table's code may send to the desk, however wrong, harms no other table."""

import json

import numpy as np
import pytest

from tests.app.desk_api import Desk
from tranque.app.store.files.album import as_jpeg

PHOTO = as_jpeg(np.zeros((60, 80, 3), np.uint8))
LAST_ID = "999999999-0000000000000000"


@pytest.fixture
def desk(api):
    return Desk(api).start_a_round()


def report(desk, *entries):
    written = [
        {"number": number, "elapsed": 0, **entry, "body": json.dumps(entry["body"])}
        for number, entry in enumerate(entries, 1)
    ]
    body = {"match": desk.path(1).split("/")[-1], "own_match": "own", "entries": written}
    return desk.pi(1).post("/api/reports", json=body | {"length": len(entries)})


def hand(**evidence):
    return {"kind": "hand", "body": {"hand": {"winner": "us", "pips": 9}, "evidence": evidence}}


def test_a_table_sends_only_its_own_photos_and_their_ids_spoil_no_other(desk):
    path, album = f"/api/reports/photos/{LAST_ID}", desk.api.store.album
    assert desk.pi(1).put(path, content=PHOTO).json()["reason"] == "not_its_photo"
    report(desk, hand(photos=[{"id": LAST_ID, "size": [80, 60]}])).raise_for_status()
    assert [desk.pi(n).put(path, content=PHOTO).status_code for n in (2, 1)] == [404, 200]
    new = album.add_draft(PHOTO)
    album.keep([new])
    assert desk.api.owner.get(f"/api/photos/{new}").status_code == 200
    assert [one.stem for one in album.kept()] == [LAST_ID, new]


@pytest.mark.parametrize("copy_of", [999, -1])
@pytest.mark.parametrize("target", [1, 2, 77])
def test_a_strike_of_a_copy_of_nothing_changes_nothing(desk, copy_of, target):
    strike = {"kind": "strike", "body": {"target": target, "undo": False}}
    assert report(desk, hand() | {"copy_of": copy_of}, strike).json()["counted"] == 2
    assert desk.api.owner.get(desk.path(1)).json()["revision"] == 0


@pytest.mark.parametrize("path", ["/api/backup", "/api/corrections.zip"])
def test_a_download_with_a_range_past_its_end_leaves_nothing_behind(api, path):
    api.start().hand("us", 5)
    before = set(api.store.folder.iterdir())
    assert api.owner.get(path, headers={"Range": "bytes=999999999-"}).status_code < 500
    assert set(api.store.folder.iterdir()) == before


@pytest.mark.parametrize(
    ("version", "older"), [("", "table"), ("0.1.9", "table"), ("10.0", "desk")]
)
def test_a_table_of_another_version_is_told_which_to_upgrade(desk, version, older):
    answer = desk.pi(1, version).post("/api/reports", json={"entries": "of another shape"})
    assert (answer.status_code, answer.json()["reason"]) == (409, "other_version")
    assert f"Upgrade the {older}." in answer.json()["message"]
