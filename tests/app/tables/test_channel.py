"""What the room's television is told, and who is given the players' code."""

from tests.app.club_api import Club
from tests.app.desk_api import Desk


def test_the_players_code_is_a_key_until_the_owner_shows_it(api):
    club, television = Club(api).open(""), api.client("192.168.1.9", "table.test")
    key = club.get("/night/link")["url"].rpartition("/")[2]

    def is_given():
        return key in "".join(television.get(f"/api/channel{to}").text for to in ("", "/links"))

    assert key in club.get("/channel/links")["players"]["url"]
    assert not is_given()
    assert television.patch("/api/channel", json={"shows_players_code": True}).status_code == 401
    club("/channel", "PATCH", shows_players_code=True)
    assert is_given()
    club("/night", "DELETE")
    assert not is_given()


def test_a_change_keeps_the_other_choices_and_a_bad_one_keeps_all(api):
    club = Club(api)
    club("/channel", "PATCH", place="  La  Esquina ", featured=3)
    club("/channel", "PATCH", featured=None)
    for bad in ({"place": "x" * 41}, {"place": None}, {"featured": 0}, {"name": "Otro"}):
        club("/channel", "PATCH", status=422, **bad)
    assert [club.get("/channel")[key] for key in ("place", "featured")] == ["La Esquina", None]


def test_the_leaders_are_of_every_table_and_of_this_evening(api):
    club = Club(api).open("A+B C+D E+F G+H", tables=2)
    for table, winner in ((1, "us"), (2, "them")):
        club.start(table).hand(winner, 100)
    assert [one["name"] for one in club.get("/channel")["leaders"]] == list("ABGH")
    club.jump(hours=7)
    assert club.get("/channel")["leaders"] == []


def test_a_podium_stays_until_other_play_begins(api):
    club, desk = Club(api), Desk(api).start_a_round()
    club.open("")
    assert club.get("/channel")["tournament"]["name"] == "Copa"
    for table in (1, 2):
        desk.result(1, table, 100, table)
    assert club.get("/channel")["tournament"] is None
    club("/night", "DELETE")
    desk("/closed", "PUT", on=True)
    assert club.get("/channel")["tournament"]["podium"]
    api.start()
    assert club.get("/channel")["tournament"] is None
