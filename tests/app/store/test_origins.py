"""Each match has its origin, also those that were stored before origins were."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.app.club_api import Club
from tests.app.desk_api import Desk
from tranque.app.tournament.remote import link
from tranque.app.tournament.remote.reports import take_report

FORMAT_4 = Path(__file__).with_name("format-4")
FORMAT_5 = Path(__file__).with_name("format-5.sql")


def stored(folder, script):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "tranque.sqlite3")) as sql:
        sql.executescript(script.read_text(encoding="utf-8"))
    shutil.copy(FORMAT_4 / "desk.json", folder)


def origins(api):
    rows = api.store.database.read("SELECT id FROM matches ORDER BY position")
    records = (api.store.ledger.get(row["id"]) for row in rows)
    return [(one.origin, one.table, one.by_camera) for one in records]


@pytest.mark.parametrize("script", [FORMAT_4 / "origins.sql", FORMAT_5], ids=["4", "5"])
def test_a_joined_table_goes_on_with_its_match_after_an_upgrade(
    tmp_path, open_api, monkeypatch, script
):
    """The desk had joined its own tournament as table 2, and had one hand yet to report."""
    stored(tmp_path / "data", script)
    api = open_api()
    monkeypatch.setattr(link, "send_report", lambda to, one: take_report(api.store, to.code, one))
    api.state.room.link.exchange()
    assert [one["score"] for one in Desk(api).view["round"]["tables"]] == [[0, 0], [20, 7]]
    assert origins(api) == [
        ("import", 1, None),
        ("casual", 1, None),
        ("casual", 3, "first"),
        ("casual", 3, "next"),
        ("casual", 4, "first"),
        ("desk", 1, None),
        ("desk", 2, None),
        ("joined", 1, None),
    ]


def test_a_called_match_has_that_origin_before_and_after_an_upgrade(tmp_path, open_api):
    stored(tmp_path / "old", FORMAT_4 / "club.sql")
    assert [origin for origin, *_ in origins(open_api("old"))] == ["desk", "call"]
    assert origins(Club(open_api()).open("A B C D").start()) == [("call", 1, None)]


@pytest.mark.parametrize("name", ["camera-rematch-1", "import-1"])
def test_a_requests_name_says_nothing_of_its_match(api, name):
    assert origins(api.start(id=name)) == [("casual", 1, None)]
    assert not api.owner.get("/api/table").json()["may_be_withdrawn"]
