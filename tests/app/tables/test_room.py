"""Several tables on one server, and a tournament at those same tables."""

import numpy as np
import pytest

from harness.pictures import LOCKED_DOMINO
from tests.app.desk_api import Desk
from tests.app.sightings import ended
from tranque.app.camera.learning import personalisation
from tranque.app.camera.results.auto_scorer import COUNTDOWN_SECONDS
from tranque.models.layout import READER_CLASSES, READER_FEATURES

LAN = ("192.168.1.30", "table.test")


def at(api, number=None):
    return api.owner.get("/api/table", params={"table": number} if number else {}).json()


def score(api, number=None):
    return list(at(api, number)["match"]["score"].values())


def camera_sees(api, number, event):
    scorer = api.state.room.table(number).camera.scorer
    api.seconds += 100
    scorer.see(event)
    api.seconds += COUNTDOWN_SECONDS
    scorer.tick()


def test_a_new_match_at_another_table_leaves_the_first_alone(open_api):
    api = open_api()
    api.start().hand("us", 41)
    api.start(table=2, rules="cubano").hand("them", 12)
    api.owner.post("/api/matches?table=4").raise_for_status()
    api = open_api()
    assert (score(api), score(api, 1), score(api, 2)) == ([41, 0], [41, 0], [0, 12])
    room = api.client(*LAN).get("/api/room").json()["room"]
    assert [(one["table"], one["match"]["score"]["them"]) for one in room] == [
        (1, 0),
        (2, 12),
        (4, 0),
    ]
    listed = [
        api.owner.get(path).json()["matches"] for path in ("/api/matches", "/api/matches?table=2")
    ]
    assert [[one["table"] for one in matches] for matches in listed] == [[4, 2, 1], [2]]


@pytest.mark.parametrize("number", [0, -1, 257, "two", 1.5])
def test_a_table_out_of_range_is_refused_by_name(api, number):
    for answer in (
        api.owner.post("/api/matches", json={"table": number}),
        api.owner.get(f"/api/table?table={number}"),
    ):
        assert (answer.status_code, answer.json()["detail"][:5]) == (422, "table")


def test_only_an_owners_write_that_succeeds_creates_a_table(api):
    assert at(api, 3)["match"] is None
    assert api.client(*LAN).post("/api/matches", json={"table": 3}).status_code == 401
    assert api.owner.post("/api/matches", json={"table": 3, "rules": "none"}).status_code == 422
    assert (at(api)["tables"], (api.store.folder / "tables").exists()) == ([1], False)
    api.owner.patch("/api/camera?table=3", json={"south": [0.2, 0.7]}).raise_for_status()
    assert at(api)["tables"] == [1, 3]


def test_each_table_has_its_own_camera_seats_lesson_and_code(open_api):
    api = open_api()
    api.owner.patch("/api/camera?table=2", json={"south": [0.2, 0.7]})
    second = api.state.room.table(2)
    second.lessons.save(np.ones((READER_FEATURES, READER_CLASSES), np.float32), 6, [b"photo"])
    personalisation.recall(second.table_reader, second.lessons)
    assert (
        api.state.room.table(1).table_reader.reader.taught,
        second.table_reader.reader.taught.min(),
    ) == (
        None,
        1,
    )
    assert second.table_reader.detector is api.state.room.table(1).table_reader.detector
    camera_sees(api, 2, ended())
    camera_sees(api, 2, ended(LOCKED_DOMINO, serial=2))
    api = open_api()
    own = [api.owner.get(f"/api/camera?table={number}").json() for number in (1, 2)]
    assert [(one["south"], bool(one["waiting"])) for one in own] == [
        (None, False),
        ([0.2, 0.7], True),
    ]
    assert [api.owner.get(f"/api/teaching?table={n}").json()["taught"] for n in (1, 2)] == [
        False,
        True,
    ]
    assert (at(api)["match"], score(api, 2)) == (None, [36, 0])
    join = api.owner.get("/api/invitation?table=2").json()["join"]["url"]
    assert api.client(*LAN).get(join.split("8000")[1]).headers["location"] == "/?table=2"


def test_hands_after_the_end_stay_at_their_table(api):
    api.start().hand("us", 5)
    api.start(table=2, options={"target": 30}).hand("us", 40)
    api.seconds += 100
    asked = api.post("hands", winner="them", points=9, author="late", id="a", seen=1).json()
    api.post("answers", event=asked["questions"][0]["event"], keep="next").raise_for_status()
    assert (score(api), score(api, 2)) == ([5, 0], [0, 9])


def test_a_removed_table_keeps_its_matches_and_a_backup_brings_the_room_back(api, open_api):
    api.start(table=2).hand("us", 7)
    backup = api.owner.get("/api/backup").content
    assert api.owner.delete("/api/room/tables/1").status_code == 409
    assert api.owner.delete("/api/room/tables/2").json()["tables"] == [1]
    assert api.owner.put("/api/room/tables/2").json()["room"][1]["match"]["score"]["us"] == 7
    other = open_api("other")
    other.owner.post("/api/restore", content=backup).raise_for_status()
    assert (at(other)["tables"], at(other)["match"], score(other, 2)) == ([1, 2], None, [7, 0])


def test_a_tournament_is_played_at_the_rooms_tables(api):
    api.start().hand("them", 41)
    api.start(table=2).hand("them", 3)
    desk = Desk(api).start_a_round()
    for number in (1, 2):
        camera_sees(api, number, ended())
    assert [one["score"] for one in desk.view["round"]["tables"]] == [[36, 0], [36, 0]]
    assert (score(api), score(api, 1), score(api, 2)) == ([0, 41], [36, 0], [36, 0])
    desk.result(1, 1, 100, 0)
    desk.result(1, 2, 100, 0)
    camera_sees(api, 2, ended(serial=2))
    assert (score(api, 2), len(at(api, 2)["match"]["hands"])) == ([100, 0], 1)
    desk("/closed", "PUT", on=True)
    api.state.room.table(2).camera.scorer.tick()
    after = at(api, 2)
    assert (score(api, 2), after["camera"]["waiting"]) == ([0, 3], None)


def test_a_tables_code_sets_up_and_answers_its_own_camera_only(api):
    desk = Desk(api).start_a_round()
    phone = desk.phone(2)
    assert [phone.post(f"/api/camera/link?table={n}").status_code for n in (1, 2)] == [403, 200]
    assert phone.patch("/api/camera?table=2", json={"source": "demo"}).status_code == 403
    camera_sees(api, 2, ended(watched=False))
    path = f"/api/camera/waiting/{at(api, 2)['camera']['waiting']['id']}/enter?table=2"
    assert desk.phone(1).post(path).status_code == 403
    phone.post(path).raise_for_status()
    assert score(api, 2) == [36, 0]
    desk.result(1, 1, 100, 0)
    desk.result(1, 2, 100, 0)
    desk("/closed", "PUT", on=True)
    assert phone.post("/api/camera/link?table=2").status_code == 401


def test_a_cameras_link_opens_its_own_tables_camera_until_its_key_is_renewed(api):
    link = api.owner.post("/api/camera/link?table=2").json()
    assert at(api, 2)["camera"]["source"] == "phone"
    phone = api.client(*LAN)
    assert phone.get(link["path"]).headers["location"] == "/camera?table=2"
    assert phone.get("/api/camera/secure?table=2").status_code == 200
    for query in ("", "?table=1", "?table=", "?table=2&table=1"):
        assert phone.get(f"/api/camera/secure{query}").status_code == 403
    api.owner.post("/api/invitation?table=2")
    assert phone.get("/api/camera/secure?table=2").status_code == 401
    assert phone.get(link["path"]).headers["location"] == "/#/old-key"
