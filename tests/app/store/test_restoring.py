"""Whatever the order of two backups, the store ends as the later one was."""

import io
import os
import random
import sqlite3
import time
import zipfile
from contextlib import closing

import numpy as np
import pytest

from tests.app.club_api import Club
from tests.app.desk_api import Desk
from tests.app.store.test_origins import FORMAT_4, stored

NAMES = ["Ana", "Luis", "Eva", "Tito", "Rosa", "Iván", "Nilda", "Cheo"]
VIEWS = "table?table=1 table?table=2 room night players matches ratings rules tournament/all"
SEEDS = int(os.environ.get("TRANQUE_SEEDS", "4"))


def backup(api):
    return api.owner.get("/api/backup").content


def restored(api, *backups):
    for one in backups:
        api.owner.post("/api/restore", content=one).raise_for_status()
    return api


def views(api):
    found = {name: api.owner.get(f"/api/{name}").json() for name in [*VIEWS.split(), "tournament"]}
    found["referee"] = api.owner.get("/api/referee").json()
    return found


def do_something(api, chance):
    """It may be refused, as a person's tap may be."""
    call, table = api.owner.request, chance.choice([1, 2])
    players = [one["id"] for one in api.owner.get("/api/players").json()["players"]] or ["none"]
    matches = [one["id"] for one in api.owner.get("/api/matches").json()["matches"]] or ["none"]
    player, match = (
        f"/api/players/{chance.choice(players)}",
        f"/api/matches/{chance.choice(matches)}",
    )
    seated = dict(zip(("south", "east", "north", "west"), chance.sample(NAMES, 4), strict=True))
    rules = {"name": chance.choice("XY"), "options": {"target": chance.randrange(100, 200)}}
    method, path, body = chance.choice(
        [
            *[("POST", "/api/matches", {"players": seated, "table": table})] * 2,
            *[("POST", f"{match}/hands", {"winner": "us", "points": 110})] * 4,
            ("POST", f"{match}/resume", None),
            ("POST", f"{match}/names", {"players": seated}),
            ("POST", "/api/players", {"name": chance.choice(NAMES) + " B"}),
            ("PATCH", player, {"name": f"{chance.choice(NAMES)} {chance.randrange(9)}"}),
            ("POST", f"{player}/merge", {"into": chance.choice(players)}),
            ("DELETE", f"{player}/merge", None),
            ("DELETE", player, None),
            ("POST", "/api/rules", rules),
            ("DELETE", f"/api/rules?name={rules['name']}", None),
            ("POST", "/api/seasons", {"name": chance.choice(NAMES), "since": "2020-01-01"}),
            ("DELETE", "/api/seasons/season-2020-01-01", None),
            (chance.choice(["PUT", "DELETE"]), "/api/room/tables/2", None),
            ("PUT", "/api/night", {}),
            *[("POST", "/api/night/arrivals", {"names": [chance.choice(NAMES)]})] * 3,
            ("POST", "/api/night/departures", {"players": [chance.choice(players)]}),
            ("POST", "/api/tournament", {"name": chance.choice(NAMES)}),
            ("PUT", "/api/tournament/closed", {"on": True}),
        ]
    )
    assert call(method, path, json=body).status_code < 500


@pytest.mark.parametrize("seed", range(SEEDS))
def test_an_older_and_a_newer_backup_give_the_newer_state_in_either_order(open_api, seed):
    chance, source, backups = random.Random(seed), open_api("source"), []
    for on in (False, True):
        for _ in range(25):
            do_something(source, chance)
        source.owner.put("/api/referee", json={"on": on})
        backups.append(backup(source))
    expected = views(source)
    assert views(restored(open_api("up"), *backups)) == expected
    assert views(restored(open_api("down"), *reversed(backups))) == expected
    assert views(restored(source, *backups)) == expected


def test_what_was_played_between_two_restores_stays_current(open_api):
    source = open_api("source").start(us="A")
    older = backup(source)
    newer = backup(source.start(us="B"))
    api = restored(restored(open_api(), older).start(us="C"), newer)
    assert [one["names"]["us"] for one in views(api)["matches"]["matches"]] == ["C", "B", "A"]


def test_a_round_in_play_comes_back_with_its_clock_and_is_the_desks(open_api):
    desk, api = Desk(open_api("source")).start_a_round(), open_api()
    Desk(api)(name="Vieja")
    Desk(api)("/closed", "PUT", on=True)
    older, desk.api.seconds = backup(desk.api), 300
    desk("/clock", "PUT", on=False)
    desk.result(1, 1, 100, 3)
    assert Desk(restored(api, older, backup(desk.api))).view == desk.view


def test_house_rules_that_were_saved_here_under_the_same_name_stay(open_api):
    source, api = open_api("source"), open_api()
    for one, target in ((source, 101), (source, 102), (api, 150)):
        one.owner.post("/api/rules", json={"name": "Casa", "options": {"target": target}})
    assert views(restored(api, backup(source)))["rules"]["saved"]["Casa"]["target"] == 150


def test_two_backups_of_the_last_release_give_the_later_state(tmp_path, open_api):
    stored(tmp_path / "old", FORMAT_4 / "club.sql")
    older = (file := tmp_path / "old" / "tranque.sqlite3").read_bytes()
    with closing(sqlite3.connect(file)) as sql, sql:
        sql.execute("UPDATE players SET name = 'Anita' WHERE name = 'Ana'")
        sql.execute("INSERT INTO players VALUES ('new', 'Nuevo', NULL, 1)")
    for name, order in (("up", 1), ("down", -1)):
        api = restored(open_api(name), *[older, file.read_bytes()][::order])
        assert ("Anita" in Club(api).ids, "Ana" in Club(api).ids) == (True, False)


def test_an_empty_folder_gets_all_that_people_set_and_phones_are_told_to_scan(open_api):
    source, seats = open_api("source"), {"south": [0.2, 0.7], "confirm_each": True}
    for table in (1, 2):
        source.owner.patch(f"/api/camera?table={table}", json=seats).raise_for_status()
    source.owner.put("/api/referee?table=2", json={"on": True})
    source.state.room.table(2).lessons.save(np.zeros(1), 6, [b"photo"])
    source.camera.adjust({"source": "rtsp://admin:s3cret@camera.test/live?pwd=s3cret"})
    content, api = backup(source), open_api()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert not any(b"s3cret" in archive.read(name) for name in archive.namelist())
    restored(api, content)
    for table in (1, 2):
        assert api.owner.get(f"/api/camera?table={table}").json().items() >= seats.items()
    assert api.state.room.table(1).camera.settings.source == "rtsp://camera.test/live"
    assert api.owner.get("/api/referee?table=2").json() == {"on": True}
    assert api.owner.get("/api/teaching?table=2").json() == {"taught": True}
    phone = api.phone()
    phone.cookies = source.phone(f"/join/{source.key()}").cookies
    assert "Scan again" in phone.get("/api/me").json()["locked_out"]["message"]
    api.owner.patch("/api/camera", json={"south": [0.5, 0.9]})
    assert restored(api, content).owner.get("/api/camera").json()["south"] == [0.5, 0.9]


def record(started_at):
    hands = [{"type": "hand", "hand": {"winner": "us", "pips": 110}}] * 2
    names = dict(zip(("south", "east", "north", "west"), NAMES, strict=False))
    return {"format": "tranque-match", "started_at": started_at, "names": names, "entries": hands}


@pytest.mark.parametrize("date", ["0001-01-01T00:00:00+05:00", "9999-12-31T23:00:00-05:00"])
def test_an_import_dated_out_of_range_is_refused(api, date):
    answer = api.owner.post("/api/imports", json=record(date))
    assert (answer.status_code, "started_at" in answer.json()["message"]) == (422, True)
    assert api.owner.get("/api/ratings").json()["matches"] == 0


@pytest.fixture
def in_utc(monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    yield
    monkeypatch.undo()
    time.tzset()


def test_an_import_with_an_offset_is_in_the_right_month(api, in_utc):
    sent = record("2025-03-31T22:00:00-04:00")
    assert [api.owner.post("/api/imports", json=sent).status_code for _ in range(2)] == [201, 200]
    assert api.owner.get("/api/ratings?period=2025-04").json()["matches"] == 1


def test_such_dates_that_the_last_release_stored_are_mended(tmp_path, open_api):
    stored(tmp_path / "data", FORMAT_4 / "origins.sql")
    with closing(sqlite3.connect(tmp_path / "data" / "tranque.sqlite3")) as sql, sql:
        sql.execute(
            "UPDATE matches SET started_at = '9999-12-31T23:00:00-05:00' WHERE position < 1"
        )
    assert views(open_api())["matches"]["matches"][-1]["started_at"] == "2200-01-01T00:00:00+00:00"


def test_an_import_with_no_date_leaves_the_night_as_it_is(api):
    club = Club(api).open("A B C D")
    before = club.get("/night")
    unfinished = record(None) | {"entries": record(None)["entries"][:1]}
    api.owner.post("/api/imports", json=unfinished).raise_for_status()
    assert (club.get("/night"), club.get("/table")["match"]) == (before, None)


def test_a_match_that_was_taken_back_stays_out(open_api):
    club = Club(open_api("source")).open("A B C D")
    club.start()
    club.undo()
    assert views(restored(open_api(), backup(club.api))) == views(club.api)
