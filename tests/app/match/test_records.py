import csv
import io
import sqlite3
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from harness.pictures import leftovers_jpeg
from tests.app.web.test_photos import enter_by_photo
from tranque.app.match.views.wins import evening
from tranque.app.store import backups
from tranque.app.store.database import FILE_NAME, copy_database
from tranque.app.store.record import Summary
from tranque.app.store.restoring.archive import restore


def test_a_backup_moves_everything_to_another_table(open_api):
    old, new = open_api("old").start(us="Toño"), open_api("new").start()
    photo = enter_by_photo(old, leftovers_jpeg("6-6"))
    old.owner.post("/api/rules", json={"name": "Casa"})
    backup = old.owner.get("/api/backup").content
    assert [
        new.owner.post("/api/restore", content=backup).json()["restored"] for _ in range(2)
    ] == [1, 0]
    assert new.owner.get(old.path).json() == old.match
    assert new.owner.get(photo).content == old.owner.get(photo).content
    assert list(new.owner.get("/api/rules").json()["saved"]) == ["Casa"]
    assert new.path.endswith(new.owner.get("/api/table").json()["match"]["id"])
    assert old.key().encode() not in backup


def test_restoring_completes_a_match_and_never_takes_hands_away(open_api):
    old, new = open_api("old").start(), open_api("new")
    archives = []
    for _ in range(2):
        old.hand("us", 10)
        archives.append(old.owner.get("/api/backup").content)
    assert [
        new.owner.post("/api/restore", content=archives[n]).json()["restored"] for n in (0, 1, 0)
    ] == [1, 1, 0]
    assert new.owner.get("/api/matches").json()["matches"][0]["score"]["us"] == 20


def zipped(name, content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(name, content)
    return packed.getvalue()


def test_a_bad_backup_changes_nothing(open_api, tmp_path):
    source, api = open_api("source").start(), open_api()
    source.hand("us", 5)
    good = source.owner.get("/api/backup").content
    with closing(
        sqlite3.connect(zipfile.ZipFile(io.BytesIO(good)).extract(FILE_NAME, tmp_path))
    ) as sql:
        sql.executescript("DROP TRIGGER events_are_not_changed; UPDATE events SET body = '{}'")
    tampered = (tmp_path / FILE_NAME).read_bytes()
    for content in (
        b"",
        b"hola",
        good[: len(good) // 2],
        zipped("a.txt", "x"),
        zipped(FILE_NAME, "x" * 999),
        tampered,
    ):
        assert api.owner.post("/api/restore", content=content).json()["reason"] == "not_a_backup"
    assert api.owner.get("/api/matches").json() == {"matches": []}


def test_a_long_match_is_backed_up_as_it_goes(api):
    api.start()
    for seconds in (0, 300, 601):
        api.seconds = seconds
        api.hand("us", 5)
    assert len(list((api.store.folder / "backups").iterdir())) == 2


def test_a_match_that_ends_during_a_copy_gets_its_own(open_api, monkeypatch):
    api, elsewhere = open_api().start(), open_api("elsewhere")
    api.hand("us", 168)
    with ThreadPoolExecutor() as threads:
        endings = []

        def slow_copy(source, copy):
            copy_database(source, copy)
            if not endings:
                endings.append(threads.submit(api.hand, "us", 40))
                while not api.match["winner"]:
                    time.sleep(0.01)
                wait(endings, timeout=0.3)

        monkeypatch.setattr(backups, "copy_database", slow_copy)
        api.store.backups.take()
        endings[0].result()
    restore(elsewhere.store, api.store.backups.latest())
    assert elsewhere.owner.get(api.path).json()["winner"] == "us"


def test_only_the_latest_automatic_backups_are_kept(api):
    for _ in range(7):
        api.start(options={"target": 1}).hand("us", 5)
    assert [path.name[-9] for path in sorted((api.store.folder / "backups").iterdir())] == list(
        "34567"
    )


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "+1", "-1"])
def test_a_name_stays_text_in_a_spreadsheet(api, name):
    api.start(us=name, them='Toño, "el duro"').hand("us", 18, capicua=True)
    api.post("infractions", seat="east", offence="pass-by-mistake")
    rows = list(
        csv.DictReader(io.StringIO(api.owner.get("/api/export.csv").content.decode("utf-8-sig")))
    )
    assert [(row["name"], row["pips"], row["points"]) for row in rows] == [
        (f"'{name}", "18", "43"),
        ('Toño, "el duro"', "", "-25"),
    ]


def test_the_json_export_holds_every_match(api):
    assert api.owner.get("/api/export.json").json() == {"matches": []}
    matches = [api.start().hand("us", points) for points in (5, 6)]
    assert api.owner.get("/api/export.json").json() == {"matches": matches}


def test_an_evening_ends_at_a_long_pause_and_not_at_midnight():
    def played(stamp, winner):
        times = dict.fromkeys(("started_at", "updated_at"), f"2026-03-{stamp}:00+00:00")
        unused = {"id": "", "preset": "", "hand_count": 1, "shutout": False, "winners": [winner]}
        return Summary(**times, **unused, names={}, score={"us": 1, "them": 1}, winner=winner)

    tally = evening(
        [played("08T00:30", "us"), played("07T23:00", "us"), played("07T11:00", "them")]
    )
    assert [(row.side, row.won) for row in tally] == [("us", 2), ("them", 0)]
