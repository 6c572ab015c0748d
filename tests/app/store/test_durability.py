import itertools
import os
import resource
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

import httpx2
import pytest

from harness.serving import Server
from tests.forked_server import ForkedServer
from tranque.app.store import database, schema
from tranque.app.store.bus import Bus
from tranque.app.store.database import FILE_NAME
from tranque.app.store.folder import Store
from tranque.scoring.messages import Refusal

FORMAT_1 = Path(__file__).with_name("format-1.sql")
FORMAT_2 = Path(__file__).with_name("format-2")
FORMAT_3 = Path(__file__).with_name("format-3")


def test_every_answered_write_survives_kill_9(tmp_path):
    answered, enough = [], threading.Event()
    with ForkedServer(tmp_path) as server:
        path = f"/api/matches/{server.start_match(options={'target': 100000})['id']}/hands"

        def write():
            with suppress(httpx2.HTTPError):
                for number in itertools.count(1):
                    server.owner.post(
                        path, json={"number": number, "winner": "us", "points": 1}
                    ).raise_for_status()
                    answered.append(number)
                    if number == 30:
                        enough.set()

        writer = threading.Thread(target=write)
        writer.start()
        assert enough.wait(60)
        server.process.kill()
        writer.join()
    with ForkedServer(tmp_path) as server:
        assert server.match["score"]["us"] in (len(answered), len(answered) + 1)
        assert server.owner.get("/api/table").json()["damage"] is None


def fill_up(post):
    answers = (post(number) for number in range(1, 1500))
    return next(
        (number, answer) for number, answer in enumerate(answers) if answer.status_code != 201
    )


def test_a_disk_that_takes_no_more_bytes_loses_nothing(tmp_path):
    with Server(
        tmp_path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))
    ) as server:
        path = f"/api/matches/{server.start_match(options={'target': 100000})['id']}/hands"
        saved, refusal = fill_up(
            lambda number: server.owner.post(
                path, json={"number": number, "winner": "us", "points": 1}
            )
        )
        assert (refusal.status_code, refusal.json()["reason"]) == (507, "disk_full")
        assert server.match["score"]["us"] == saved > 0
    with ForkedServer(tmp_path) as server:
        assert (
            server.write("hands", number=saved + 1, winner="us", points=1)["score"]["us"]
            == saved + 1
        )


def test_on_a_full_disk_photos_give_way_and_writing_resumes(api):
    api.start(options={"target": 100000})
    api.store.album.restore("000000001-0123456789abcdef", b"an old photo")
    with api.store.database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")
    saved, refusal = fill_up(
        lambda number: api.post("hands", id=number, number=number, winner="us", points=1)
    )
    assert (refusal.status_code, api.match["score"]["us"], api.store.album.kept()) == (
        507,
        saved,
        [],
    )
    with api.store.database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 100000")
    assert (
        api.post("hands", id=saved + 1, number=saved + 1, winner="us", points=1).status_code == 201
    )


DAMAGE = {
    "overwritten": lambda content: b"\x55" * len(content),
    "a bad page": lambda content: content[:4096] + b"\xff" * 8192 + content[12288:],
    "cut short": lambda content: content[:6000],
    "emptied": lambda content: b"",
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_file_is_kept_and_the_last_backup_offered(open_api, how):
    before = open_api().start(options={"target": 50})
    before.hand("us", 60)
    before.state.close()
    file = before.store.database.path
    damaged = DAMAGE[how](file.read_bytes())
    file.write_bytes(damaged)

    api = open_api()
    notice = api.owner.get("/api/table").json()["damage"]
    assert (notice["has_backup"], "tranque.damaged-1.sqlite3" in notice["message"]) == (True, True)
    assert file.with_name("tranque.damaged-1.sqlite3").read_bytes() == damaged
    api.start(options={"target": 50}).hand("them", 70)
    assert api.owner.post("/api/restore/latest").json() == {"restored": 1}
    assert [match["winner"] for match in api.owner.get("/api/matches").json()["matches"]] == [
        "them",
        "us",
    ]
    assert api.owner.get("/api/table").json()["damage"] is None


def test_damage_while_running_is_dealt_with_too(api):
    api.start().hand("us", 5)
    with api.store.database.transaction() as sql:
        connection = sql
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    file = api.store.database.path
    with file.open("r+b") as content:
        content.seek(4096)
        content.write(b"\xff" * 40960)
    connection.execute("PRAGMA shrink_memory")
    assert api.post("hands", winner="us", points=1).json()["reason"] == "damaged_database"
    assert api.start().hand("us", 2)["score"]["us"] == 2


def test_a_backup_that_fails_says_why(api):
    api.start().hand("us", 5)
    api.store.database.path = api.store.folder / "table.key"
    assert api.owner.get("/api/backup").json()["reason"] == "no_copy"


def test_the_log_cannot_be_rewritten(api):
    api.start().hand("us", 5)
    with closing(sqlite3.connect(api.store.database.path)) as sql:
        for statement in ("DELETE FROM events", "UPDATE events SET body = ''"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                sql.execute(statement)


def store_format_1(folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql:
        sql.executescript(FORMAT_1.read_text())


def test_format_1_opens_whole(tmp_path, open_api):
    """The file holds every kind of event. It must open like this in every later release."""
    store_format_1(tmp_path / "data")
    api = open_api()
    match = api.owner.get("/api/table").json()["match"]
    assert (match["score"], match["winner"], match["won_by"]) == (
        {"us": 85, "them": -45},
        "us",
        "time",
    )
    assert api.owner.get("/api/matches").json()["matches"][0]["score"] == match["score"]
    assert (match["names"], match["revision"]) == ({"us": "Los Primos", "east": "Toño"}, 12)
    assert api.owner.get(f"/api/matches/{match['id']}/hands/1").json()["evidence"]["tiles"][0][
        "pips"
    ] == [6, 4]
    assert api.owner.get("/api/rules").json()["saved"]["Casa"]["target"] == 150


def test_format_2_opens_whole(tmp_path, open_api):
    """A tournament with a hand in dispute, and a home match with a hand that was stopped."""
    folder = shutil.copytree(FORMAT_2, tmp_path / "data")
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql:
        sql.executescript((folder / "scores.sql").read_text())
    api = open_api()

    def tables():
        return api.owner.get("/api/tournament").json()["tournament"]["round"]["tables"]

    first, second = tables()
    assert (first["score"], first["disputed"]) == ([31, -25], True)
    assert second["outcome"]["points"] == [100, 40]
    dispute = f"/api/tournament/disputes/{first['match']}"
    assert api.owner.get(dispute).json()["hand"] == 2
    api.owner.post(dispute, json={"keep": "table"}).raise_for_status()
    assert (tables()[0]["score"], tables()[0]["disputed"]) == ([22, -25], False)
    again = {"id": "desk-10", "winner": "us", "points": 10}
    assert api.owner.post(f"/api/matches/{first['match']}/hands", json=again).status_code == 200

    assert (api.camera.settings.mains_hertz, api.camera.settings.new) == (50, False)
    waiting = api.owner.get("/api/table").json()["camera"]["waiting"]
    api.owner.post(f"/api/camera/waiting/{waiting['id']}/enter").raise_for_status()
    assert api.owner.get("/api/table").json()["match"]["score"] == {"us": 36, "them": 12}


def test_format_3_opens_whole_as_the_first_tables(tmp_path, open_api):
    """A round in play, and a home match with two crossed hands and a camera's question."""
    folder = shutil.copytree(FORMAT_3, tmp_path / "data")
    with closing(sqlite3.connect(folder / FILE_NAME)) as sql:
        sql.executescript((folder / "scores.sql").read_text())
    api = open_api()
    home = api.owner.get("/api/table").json()
    match = home["match"]
    assert (home["tables"], match["names"], match["score"]) == (
        [1],
        {"us": "Los Primos"},
        {"us": 36, "them": 0},
    )
    assert [one["cause"] for one in match["questions"]] == ["two_versions"] * 2 + ["camera"]
    evidence = api.owner.get(f"/api/matches/{match['id']}/hands/1").json()["evidence"]
    assert [move["seat"] for move in evidence["moves"]] == ["east", "north", "west"]
    assert api.owner.get("/api/table?table=2").json()["match"]["score"] == {"us": 0, "them": 40}
    assert api.owner.get("/api/camera").json()["south"] == [0.3, 0.8]
    waiting = home["camera"]["waiting"]
    api.owner.post(f"/api/camera/waiting/{waiting['id']}/enter", json={"last_tile": [1, 1]})
    assert api.owner.get("/api/table").json()["match"]["score"] == {"us": 36 + 54, "them": 0}


def test_a_renamed_file_has_its_folder_synced(tmp_path, monkeypatch):
    synced, fsync = [], os.fsync
    monkeypatch.setattr(
        os, "fsync", lambda file: synced.append(os.fstat(file).st_ino) or fsync(file)
    )
    store = Store(tmp_path)
    store.backups.take()
    with store.database.transaction() as sql:
        assert sql.execute("PRAGMA fullfsync").fetchone()[0] == 1
    store.close()
    assert {tmp_path.stat().st_ino, (tmp_path / "backups").stat().st_ino} <= set(synced)


def test_a_migration_copies_the_file_first_and_is_all_or_nothing(tmp_path, monkeypatch):
    store_format_1(tmp_path / "data")

    def open_with(step):
        monkeypatch.setattr(schema, "MIGRATIONS", (schema.MIGRATIONS[0], step))
        database.Database(tmp_path / "data", Bus()).close()

    def state(name=FILE_NAME):
        with closing(sqlite3.connect(tmp_path / "data" / name)) as sql:
            return schema.format_of(sql), sql.execute(
                "SELECT count(*) FROM sqlite_master WHERE name = 'extra'"
            ).fetchone()[0]

    with pytest.raises(Refusal):
        open_with("CREATE TABLE extra (x); SELECT * FROM nowhere")
    assert state() == (1, 0)
    open_with("CREATE TABLE extra (x)")
    assert (state(), state("tranque.format-1.sqlite3")) == ((2, 1), (1, 0))
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
    with pytest.raises(Refusal, match="newer Tranque"):
        database.Database(tmp_path / "data", Bus())
