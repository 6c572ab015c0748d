"""Who may call each route, and how keys are made and ended."""

import itertools
import json
import re
from pathlib import Path

import pytest
from fastapi.routing import iter_route_contexts

from harness.pictures import LOCKED_DOMINO
from tests.app.camera.test_frames import FRAME
from tests.app.club_api import Club
from tests.app.desk_api import Desk
from tests.app.sightings import ended
from tests.app.tournament.test_desk_and_tables import eventually
from tests.forked_server import run_tranque
from tranque.app.web.security.guard import Guard
from tranque.app.web.security.permissions import Caller, caller_of

# The holders that each declaration lets in, at table 2 and in its match.
LET_IN = {
    Caller.ANYONE: "nobody key other-key code other-code camera other-camera players in-the-clear",
    Caller.PLAYER: "players",
    Caller.MEMBER: "players key other-key",
    Caller.ANY_TABLE: "key other-key",
    Caller.READER: "key other-key code other-code",
    Caller.SCORER: "key code",
    Caller.CALLING: "key code",
    Caller.TABLE: "key",
    Caller.CAMERA: "key camera",
    Caller.REPORTER: "code other-code",
    Caller.FAMILY: "",
    Caller.FAMILY_PI: "",
    Caller.OWNER: "",
}
# Whatever their routes come to declare, no code on a table may do these.
THE_OWNERS = """
    POST /api/invitation; GET /api/owner; POST /api/owner; DELETE /api/night; PUT /api/night;
    POST /api/night/undo; GET /api/night/link; POST /api/restore; POST /api/restore/latest;
    GET /api/backup; GET /api/export.csv; GET /api/corrections.zip; POST /api/imports;
    POST /api/tournament; POST /api/tournament/draw; GET /api/tournament/codes; PUT /api/desk;
    PUT /api/room/tables/2; DELETE /api/room/tables/2; DELETE /api/rules; POST /api/players;
    POST /api/seasons; POST /api/shutdown; POST /api/date
"""


def link(api, path, method="GET"):
    return api.owner.request(method, path).raise_for_status().json()


def with_key(api, table=1):
    return api.phone(link(api, f"/api/invitation?table={table}")["join"]["url"])


def with_camera(api, maker, table=1):
    return api.phone(maker.post(f"/api/camera/link?table={table}").json()["path"])


def films(phone, table=1):
    return phone.get(f"/api/camera/sight?table={table}").is_success


@pytest.fixture
def guard_alone(api):
    """What gets past the guard is answered 204, so that no route changes anything."""

    async def passed(scope, receive, send):
        await send({"type": "http.response.start", "status": 204, "headers": []})
        await send({"type": "http.response.body"})

    def cut():
        layer = api.app.middleware_stack
        while not isinstance(layer, Guard):
            layer = layer.app
        layer._app = passed

    return cut


@pytest.mark.parametrize("at_the_desk", [False, True], ids=["a home match", "a desk's match"])
def test_every_route_against_every_holder(api, guard_alone, at_the_desk):
    match, desk = api.start(table=2).path, Desk(api).start_a_round()
    match = (desk.path(2) if at_the_desk else match).rpartition("/")[2]
    owners = {"Authorization": f"Bearer {link(api, '/api/owner')['key']}"}
    holders = {
        "nobody": api.phone(),
        "key": with_key(api, 2),
        "other-key": with_key(api, 1),
        "code": desk.phone(2),
        "other-code": desk.phone(1),
        "camera": with_camera(api, api.owner, 2),
        "other-camera": with_camera(api, api.owner, 1),
        "players": api.phone(link(api, "/api/night/link")["url"]),
        "in-the-clear": api.client("192.168.1.9", "table.test", **owners),
        "owner": api.client("192.168.1.9", "table.test", "https", **owners),
    }
    guard_alone()
    routes = [one for one in iter_route_contexts(api.app.routes) if one.endpoint]
    assert len(routes) > 120
    for route in routes:
        caller, (method, *_) = caller_of(route.endpoint), sorted(route.methods)
        expected = {"owner", *LET_IN[caller].split()}
        if "{match_id}" in route.path and caller is not Caller.ANYONE:
            expected -= {"other-code"} if at_the_desk else {"code", "other-code"}
            expected -= {"key"} if at_the_desk and caller is Caller.TABLE else set()
        path = re.sub("{.*?}", "2", route.path.replace("{match_id}", match))
        answers = {name: one.request(method, f"{path}?table=2") for name, one in holders.items()}
        assert {name for name, one in answers.items() if one.is_success} == expected, route.path
        for refused in (one for one in answers.values() if not one.is_success):
            assert refused.status_code in (401, 403)
            assert refused.json()["message_es"]


@pytest.mark.parametrize("table", [1, 3])
def test_a_code_on_a_table_can_harm_nothing_else(api, table):
    phone = with_key(api.start(table=table), table)
    for method, path in map(str.split, THE_OWNERS.split(";")):
        answer = phone.request(method, f"{path}?table={table}")
        assert (answer.status_code, answer.json()["reason"]) == (403, "needs_owner"), path
    for body, query in [({"table": 2}, table), ({}, 2)]:
        assert phone.post(f"/api/matches?table={query}", json=body).status_code == 403
    assert phone.post(f"/api/matches?table={table}").status_code == 201
    assert api.store.tables.numbers() == sorted({1, table})


def test_a_familys_one_code_saves_rules_and_runs_its_pi_until_it_is_a_club(api, tmp_path):
    api.state.control, api.state.room.appliance = tmp_path, True
    phone, rules = with_key(api), {"name": "Casa", "options": {"target": 150}}
    assert phone.get("/api/me").json() == {"has_key": True, "family": True, "tables": [1]}
    assert phone.post("/api/rules", json=rules).status_code == 201
    assert phone.post("/api/rules", json=rules | {"options": {}}).status_code == 409
    assert phone.post("/api/shutdown").status_code == 202
    Club(api).open("")
    assert [phone.post(path).status_code for path in ("/api/rules", "/api/shutdown")] == [403] * 2
    assert phone.patch("/api/camera", json={"source": "0"}).json()["reason"] == "needs_owner"


def test_the_owners_key_never_travels_in_the_clear(api):
    key = link(api, "/api/owner")["key"]
    assert "set-cookie" not in api.phone().get(f"/owner/{key}").headers
    assert "set-cookie" not in api.phone(scheme="https").get(f"/join/{key}").headers
    plain = api.client("192.168.1.9", "table.test", Authorization=f"Bearer {key}")
    assert "only over https" in plain.get("/api/owner").json()["message"]
    phone, judge = api.phone(scheme="https"), api.phone(f"/owner/{key}", scheme="https")
    assert "Secure" in phone.get(f"/owner/{key}").headers["set-cookie"]
    assert phone.get("http://table.test:8000/api/me").json() == {"has_key": False}
    camera = with_camera(api, judge)
    assert phone.post("/api/owner").json()["key"] != key
    assert [one.get("/api/owner").status_code for one in (phone, judge)] == [200, 401]
    assert not films(camera)


def test_the_command_prints_the_running_servers_link(server):
    printed = json.loads(run_tranque("key", "--data", server.folder, "--json").stdout)
    assert printed == server.owner.get("/api/owner").json()
    assert printed["url"].startswith("https://127.0.0.1:")
    assert printed["key"] in run_tranque("key", "--data", server.folder).stdout


def test_renewing_one_tables_key_ends_it_and_its_camera_and_no_other(api):
    api.start(table=2)
    phones = [with_key(api, n) for n in (1, 2)]
    cameras = [with_camera(api, phone, n) for n, phone in enumerate(phones, 1)]
    api.owner.post("/api/invitation?table=2").raise_for_status()
    assert [films(one, n) for n, one in enumerate(cameras, 1)] == [True, False]
    assert phones[0].get("/api/me").json()["has_key"]
    assert phones[1].get("/api/me?table=2").json()["locked_out"]["reason"] == "ended_key"


def test_a_phone_keeps_the_keys_of_two_tables_and_one_does_not_open_the_other(api):
    api.start(table=2)
    phone = with_key(api)
    assert phone.get(f"/join/{api.key()}?table=2").headers["location"] == "/?table=2#/old-key"
    assert phone.get(f"/join/{api.key(2)}").headers["location"] == "/?table=2"
    assert phone.get("/api/me").json()["tables"] == [1, 2]


def test_a_cameras_links_can_be_ended_and_the_next_is_another(api):
    phone = with_key(api)
    first = phone.post("/api/camera/link").json()["path"]
    cameras = [api.phone(first), with_camera(api, api.owner)]
    assert [films(one) for one in cameras] == [True, True]
    phone.delete("/api/camera/link").raise_for_status()
    assert [films(one) for one in cameras] == [False, False]
    assert phone.post("/api/camera/link").json()["path"] != first


def test_a_code_calls_the_judge_in_its_match_after_the_next_draw_and_scores_no_more(api):
    desk = Desk(api).start_a_round()
    phone, own, other = desk.phone(1), desk.path(1), desk.path(2)
    for table in (1, 2):
        desk.result(1, table, 100, 0)
    desk("/draw")
    assert phone.post(f"{own}/judge", json={}).json()["calls_judge"]
    assert "calls_judge" in [flag["reason"] for flag in desk.view["flags"]]
    assert phone.post(f"{other}/judge", json={}).status_code == 403
    assert phone.post(f"{own}/hands", json={"winner": "us", "points": 5}).status_code == 403


def test_a_guests_camera_link_ends_with_the_tournament(open_api):
    desk = Desk(api := open_api()).start_a_round()
    guest, own = with_camera(api, desk.phone(1)), with_camera(api, api.owner)
    assert films(guest)
    for table in (1, 2):
        desk.result(1, table, 100, 0)
    desk("/closed", "PUT", on=True)
    assert [films(one) for one in (guest, own)] == [False, True]
    assert "tournament has ended" in guest.post("/api/camera/frames?time=1").json()["message"]
    desk(name="Otra")
    assert not films(guest)


def test_the_end_switches_off_the_cameras_that_only_guests_set_up(api):
    desk = Desk(api).start_a_round()
    for table in (1, 2):
        desk.phone(table).post(f"/api/camera/link?table={table}").raise_for_status()
        desk.result(1, table, 100, 0)
    api.owner.post("/api/camera/link")
    desk("/closed", "PUT", on=True)
    sources = [api.owner.get(f"/api/camera?table={n}").json()["source"] for n in (1, 2)]
    assert sources == ["phone", "none"]


def test_before_its_round_a_guest_neither_scores_the_home_match_nor_pushes_its_camera_out(api):
    def sends(phone):
        return phone.post(f"/api/camera/frames?time={next(times)}", content=FRAME).status_code

    api.start()
    desk, times = Desk(api), itertools.count()
    desk(name="Copa")
    desk("/pairs", text="A\nB")
    guest = with_camera(api, desk.phone(1))
    assert sends(guest) == 200
    api.camera._see(ended(watched=False))
    assert api.camera.scorer.proposals == []

    own = with_camera(api, api.owner)
    eventually(lambda: (sends(own), api.camera.state), (200, "watching"))
    assert sends(guest) == 403
    api.camera._see(ended(watched=False))
    waiting = f"/api/camera/waiting/{api.camera.scorer.proposals[0].id}"
    code = desk.phone(1)
    tried = [code.get(waiting), code.post(f"{waiting}/enter"), code.delete(waiting)]
    assert ([one.status_code for one in tried], api.match["hands"]) == ([403] * 3, [])

    desk("/draw")
    desk("/start")
    assert sends(guest) == 200
    api.camera._see(ended(LOCKED_DOMINO, serial=2))
    assert [one.in_tournament for one in api.camera.scorer.proposals] == [False, True]


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("DELETE", "/api/room/tables/2", None),
        ("DELETE", "/api/camera/link?table=2", None),
        ("PATCH", "/api/camera?table=2", {"source": "none"}),
    ],
)
def test_a_code_cannot_bring_back_what_the_desk_removed(open_api, method, path, body):
    desk = Desk(before := open_api()).start_a_round()
    camera = with_camera(before, desk.phone(2), 2)
    before.owner.request(method, path, json=body).raise_for_status()
    assert not films(camera, 2)
    desk = Desk(api := open_api())
    phone, tables = desk.phone(2), api.store.tables.numbers()
    for route in ("link", "seats/confirm"):
        assert phone.post(f"/api/camera/{route}?table=2").json()["reason"] == "camera_removed"
    assert api.store.tables.numbers() == tables
    phone.post(f"{desk.path(2)}/hands", json={"winner": "us", "points": 9}).raise_for_status()
    api.owner.post("/api/camera/link?table=2").raise_for_status()
    assert films(with_camera(api, phone, 2), 2)


def test_a_removed_tables_phone_is_told_and_its_card_works_once_it_is_back(api):
    phone = with_key(api.start(table=2), 2)
    api.owner.delete("/api/room/tables/2")
    assert phone.get("/api/me?table=2").json()["locked_out"]["reason"] == "table_removed"
    refused = [phone.post(path) for path in ("/api/matches?table=2", f"{api.path}/undo")]
    assert [one.status_code for one in refused] == [401, 401]
    assert "Table 2 has been removed" in refused[0].json()["message"]
    assert api.store.tables.numbers() == [1]
    api.owner.put("/api/room/tables/2")
    assert phone.post("/api/matches?table=2").status_code == 201


def test_the_last_releases_key_becomes_table_1s(tmp_path, open_api):
    """The cookies are as that release left them, for this key."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "table.key").write_text("abcdefghjkmnpqrs")
    api = open_api().start(table=2)

    def me(**cookies):
        phone = api.phone()
        phone.cookies.update(cookies)
        return phone

    assert me(tranque_key="abcdefghjkmnpqrs").get("/api/me").json()["tables"] == [1]
    assert me(tranque_player="8rahvkqr3ezyy7zx").get("/api/ratings").is_success
    for table, token, status in [(1, "1-g9btqe5fpk72zqmb", 200), (2, "2-6ztmych36t9wpfqx", 401)]:
        answer = me(tranque_camera=token).get(f"/api/camera/secure?table={table}")
        assert answer.status_code == status


def test_stored_keys_open_and_a_damaged_file_leaves_the_printed_card(tmp_path, open_api):
    (tmp_path / "data").mkdir()
    stored = tmp_path / "data" / "keys.json"
    stored.write_bytes(Path(__file__).with_name("keys-1.json").read_bytes())
    api = open_api()
    assert (api.key(), api.key(2)) == ("tabatabatabataba", "tab2tab2tab2tab2")
    assert api.store.keys.is_barred(2, "5bf79bfeaf88")
    key = api.owner.post("/api/invitation").json()["key"]
    stored.write_text("{")
    assert open_api().key() == key
