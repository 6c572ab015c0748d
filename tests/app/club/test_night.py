"""A club's night, through the API."""

from datetime import timedelta

import pytest

from tests.app.camera.test_auto_scorer import Watched
from tests.app.camera.test_match_starter import chain
from tests.app.club_api import Club
from tests.app.desk_api import Desk
from tests.app.sightings import ended
from tests.app.web.test_guard import LAN
from tranque.app.store.nights import LASTS


@pytest.fixture
def club(api):
    return Club(api).open("A B C D E+F G")


def test_a_family_sees_no_night(api):
    assert api.start().owner.get("/api/table").json()["night"] is None
    assert api.owner.post("/api/night/arrivals", json={"names": ["A"]}).status_code == 409


def test_the_next_four_are_called_and_follow_a_correction(club):
    match = club.start()
    assert (match.match["names"]["north"], match.match["rules"]["target"], club.calls) == (
        "B",
        100,
        {},
    )
    match.hand("us", 100)
    assert club.calls == {1: "A B E F"}
    club.owner.patch(f"{match.path}/hands/1", json={"winner": "them"}).raise_for_status()
    assert club.calls == {1: "E F C D"}
    match.post("removals", event=1).raise_for_status()
    assert club.calls == {}


def test_two_phones_start_one_match_and_an_old_call_starts_none(club):
    seen = {
        seat: one["id"] for seat, one in club.get("/table")["night"]["calls"][0]["seats"].items()
    }
    club("/night/departures", players=[club.ids["A"]])
    club("/night/tables/1/start", status=409, seats=seen)
    club.undo()
    assert len({club("/night/tables/1/start", seats=seen)["id"] for _ in range(2)}) == 1


def test_every_step_is_undone_once_but_not_a_match_that_has_begun(club):
    ids, views = club.ids, []
    for path, body in [
        ("/night/moves", {"player": ids["E"], "before": ids["A"]}),
        ("/night/splits", {"player": ids["F"]}),
        ("/night/departures", {"players": [ids["B"]]}),
        ("/night/arrivals", {"players": [ids["B"], ids["G"]]}),
        ("/night/tables/1/start", {}),
    ]:
        views.append(club.get("/night"))
        club(path, **body)
    assert len({str(view["queue"]) for view in views}) == len(views)
    assert [club.undo() for _ in views] == views[::-1]
    assert club.get("/matches")["matches"] == []
    club("/night/undo", status=409, revision=views[-1]["undo"]["revision"])
    club.start().hand("us", 10)
    assert club.undo()["queue"]["floor"][0]["score"] == {"us": 10, "them": 0}


def test_a_table_is_cleared_in_mid_match_and_a_match_by_hand_is_respected(club):
    club.start().hand("us", 10)
    club("/night/tables/1/clear", match=club.api.match["id"])
    assert club.calls == {1: "A G E F"}
    club.played("G A B Visitor")
    assert club.calls == {1: "G A E F"}


def test_a_restart_and_a_backup_lose_nothing(club, open_api):
    club("/night", "PUT", tables=2, most_wins=3)
    club.start().hand("us", 160), club.api.hand("us", 60)
    club("/night/departures", players=[club.ids["G"]])
    club(f"/players/{club.ids['A']}", "PATCH", name="Ana")
    club(f"/players/{club.ids['G']}/merge", into=club.ids["D"])
    club("/seasons", name="Invierno", since="2001-01-01")

    def everything(club):
        return [club.get("/night")["queue"], *map(club.get, ("/players", "/ratings"))]

    restored = Club(open_api("other"))
    restored.owner.post("/api/restore", content=club.owner.get("/api/backup").content)
    assert everything(club) == everything(Club(open_api(boot="second"))) == everything(restored)
    assert restored.calls == {1: "Ana B E F"}


@pytest.mark.parametrize("into", ["G", "Absent"])
def test_a_winner_who_is_merged_and_parted_again_keeps_the_chair(club, into):
    club("/players", name="Absent")
    ids = club.ids
    club.start()
    club(f"/players/{ids['A']}/merge", into=ids[into])
    club.api.hand("us", 100)
    assert club.calls == {1: f"{into} B E F"}
    club(f"/players/{ids['A']}/merge", "DELETE")
    here = [one["name"] for party in club.get("/night")["queue"]["parties"] for one in party]
    assert (club.calls, sorted(here)) == ({1: "A B E F"}, list("ABCDEFG"))


def test_somebody_whose_partner_is_playing_is_still_in_the_line(club):
    club.api.start(players={"south": "E"})
    assert [one["players"][0]["name"] for one in club.get("/night")["queue"]["line"]] == list(
        "ABCDFG"
    )


def test_a_night_that_is_closed_or_forgotten_calls_nobody(club):
    assert club("/night", "DELETE")["queue"] is None
    assert club.undo()["queue"]
    calendar = club.api.store.calendar
    later = calendar.now() + LASTS + timedelta(minutes=1)
    calendar.now = lambda: later
    assert club.get("/table")["night"] is None
    assert club.open("").get("/night")["queue"]["parties"] == []


def test_a_tournament_keeps_its_tables(api):
    Desk(api).start_a_round("W\nX")
    assert Club(api).open("A B C D", tables=2).calls == {2: "A B C D"}


def test_the_players_link_checks_in_and_does_nothing_else(club):
    phone = club.api.client(*LAN)
    assert phone.post("/api/night/arrivals", json={"names": ["H"]}).status_code == 401
    phone.get("/p/" + club.get("/night/link")["url"].rpartition("/")[2])
    me = phone.post("/api/night/arrivals", json={"names": ["H"]}).json()
    assert phone.get("/api/night").json()["night"]["next"][-1][0]["name"] == "H"
    assert phone.post("/api/night/departures", json=me).is_success
    for path in ("/api/night/moves", "/api/night/tables/1/start", "/api/matches", "/api/players"):
        assert phone.post(path, json={}).status_code == 403
    club("/invitation")
    assert phone.get("/api/ratings").status_code == 401


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({}, 422),
        ({"names": ["\u200b"]}, 422),
        ({"names": ["Z", "z"]}, 422),
        ({"players": ["?"]}, 404),
    ],
)
def test_a_bad_arrival_changes_nothing(club, body, status):
    before = club.get("/night"), club.ids
    assert club.owner.post("/api/night/arrivals", json=body).status_code == status
    assert (club.get("/night"), club.ids) == before


def test_the_camera_starts_the_match_of_those_called(open_api):
    table = Watched(open_api)
    club = Club(table.api).open("A+B C+D E+F")
    chain(table, 0, 1, 2, 3)
    table.api.path = f"/api/matches/{table.state['match']['id']}"
    table.api.hand("them", 100)
    table.wait(100)
    chain(table, 21, 0, 1, 2, 3)
    assert (table.state["match"]["names"]["south"], club.calls) == ("E", {})
    assert table.owner.post(f"/api/matches/{table.state['match']['id']}/undo").is_success
    assert club.calls == {1: "E F C D"}
    chain(table, 21, 0, 1, 2, 3)
    table.scorer.see(ended(at=table.api.seconds))
    table.wait()
    assert (table.state["match"]["names"]["south"], table.points) == ("E", [36])
