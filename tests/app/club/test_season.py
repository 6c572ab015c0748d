"""The roster and the ranking, through the API."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from tests.app.club_api import Club
from tests.app.desk_api import Desk
from tests.app.store.test_durability import FORMAT_3


@pytest.fixture
def club(api):
    return Club(api)


def test_two_spellings_are_suggested_merged_and_parted_again(club):
    club.played("Ramon B C D"), club.played("B C Ramón d")
    ids, before, stats = club.ids, club.records(), club.get("/stats")
    assert [sorted(group) for group in club.get("/players")["alike"]] == [
        sorted([ids["Ramon"], ids["Ramón"]])
    ]
    assert club(f"/players/{ids['Ramon']}/merge", into=ids["Ramón"])["alike"] == []
    club.played("ramon B C D")
    assert (club.records()["Ramón"], "Ramon" in club.get("/names")["players"]) == ((2, 3), False)
    club(f"/players/{ids['Ramon']}/merge", "DELETE")
    assert (club.records()["Ramón"], club.records()["Ramon"]) == (before["Ramón"], (2, 2))
    assert len(club.get("/stats")["players"]) == len(stats["players"])
    assert club(f"/players/{ids['B']}/merge", status=409, into=ids["C"])["reason"] == "two_people"


def test_names_keep_their_matches_through_a_merge_a_renaming_and_a_separation(club):
    club.played("Ramon B C D"), club.played("B C Ramón D")
    ids, before = club.ids, club.records()
    club(f"/players/{ids['Ramon']}/merge", into=ids["Ramón"])
    roster = club(f"/players/{ids['Ramón']}", "PATCH", name="Ramon")["players"]
    (both,) = [one for one in roster if one["merged"]]
    assert (both["name"], both["former"], club.records()["Ramon"]) == ("Ramon", ["ramón"], (1, 2))
    club(f"/players/{both['merged'][0]['id']}/merge", "DELETE")
    assert (club.records(), club.ids) == (before, ids)


def test_a_renamed_player_keeps_their_matches_when_another_takes_the_name(club):
    club.played("Jose B C D")
    first = club.ids["Jose"]
    club(f"/players/{first}", "PATCH", status=409, name="b")
    club(f"/players/{first}", "PATCH", name="José Pérez")
    club.played("Jose B C D")
    assert club("/players", name="Jose")["id"] != first == club.ids["José Pérez"]
    club.owner.patch(f"{club.api.path}/hands/1", json={"points": 8}).raise_for_status()
    club.played("B C D Jose")
    assert (club.records()["José Pérez"], club.records()["Jose"]) == ((2, 2), (0, 1))


def test_a_mistyped_name_leaves_the_roster(club):
    club.played("Anna B C D")
    club.api.post("names", players={"south": "Ana", "north": "B"}).raise_for_status()
    club(f"/players/{club('/players', name='Z')['id']}", "DELETE")
    club(f"/players/{club.ids['B']}", "DELETE", status=409)
    assert club.records() == dict.fromkeys(club.ids, (1, 1)) == {"Ana": (1, 1), "B": (1, 1)}


def test_stored_names_become_players(tmp_path, open_api):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "tranque.sqlite3")) as sql:
        sql.executescript((FORMAT_3 / "players.sql").read_text(encoding="utf-8"))
    club = Club(open_api())
    expected = {"RAMÓN": (1, 2), "Ramon": (1, 1), "Ana": (3, 3), "Luis": (0, 2), "Eva": (0, 2)}
    assert (club.records(), len(club.get("/players")["alike"])) == (expected, 1)
    assert club.get(f"/ratings/{club.ids['Ana']}")["capicuas"] == 3
    club.played("ramón X Y Z")
    assert club.records()["RAMÓN"] == (2, 3)


def test_format_4_opens_whole(tmp_path, open_api):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / "tranque.sqlite3")) as sql:
        sql.executescript((FORMAT_3.with_name("format-4") / "club.sql").read_text(encoding="utf-8"))
    club = Club(open_api())
    club.api.store.calendar.now = lambda: datetime(2026, 12, 29, 13, tzinfo=UTC)
    club("/players", name="New")  # the night is read again after a write
    queue, ranking = club.get("/night")["queue"], club.get("/ratings")
    assert queue["floor"][0]["state"] == "tournament"  # a match of its round waits for table 1
    assert (club.calls, queue["away"][0]["name"]) == ({2: "Iris Ramón Ana Luis"}, "Tito")
    assert (queue["rules"]["streak"], queue["most_wins"]) == (True, 3)
    assert (ranking["periods"][1]["name"], ranking["matches"]) == ("Invierno", 2)
    assert Desk(club.api).view["plan"]["format"] == "round-robin"


def test_a_players_page_follows_a_correction(club):
    club.played("A B C D", ("us", 20, {"capicua": True}), ("us", 60, {"ending": "tranque"}))
    club.played("A C B D")
    page = club.get(f"/ratings/{club.ids['A']}")
    assert [page[key] for key in ("capicuas", "tranques", "zapatos_given")] == [1, 1, 1]
    assert [(one["name"], one["played"]) for one in page["rivals"]] == [
        ("D", 2),
        ("C", 1),
        ("B", 1),
    ]
    club.owner.patch(f"{club.api.path}/hands/2", json={"winner": "them"}).raise_for_status()
    page = club.get(f"/ratings/{club.ids['A']}")
    assert [(one["name"], one["won"]) for one in page["partners"]] == [("B", 1), ("C", 0)]
    assert page["history"][0]["rating"] > page["history"][1]["rating"]
    assert page["zapatos_taken"] == 1
    assert club.get("/night/results")["results"][1] == {
        "sides": [["B", "D"], ["A", "C"]],
        "winners": 1,
        "points": [109, 0],
        "shutout": True,
    }


def test_each_period_has_its_own_matches(club):
    today = datetime.now().astimezone()
    for days, names in ((400, "A B C D"), (0, "C D A B"), (0, "C A B D")):
        club.api.store.calendar.now = lambda days=days: (today - timedelta(days)).astimezone(UTC)
        club.played(names)
    assert club.get("/ratings")["period"] == "all"
    season = club("/seasons", name="Invierno", since=str(today.date()))["period"]
    for period in (season, "night", f"{today:%Y-%m}", str(today.year)):
        assert club.records(period)["A"] == (1, 2)
    assert (club.records()["A"], len(club.get("/night/results")["results"])) == ((2, 3), 2)
    assert club(f"/seasons/{season}", "DELETE")["period"] == "all"
    assert "night" in club(f"/ratings?period={season}", "GET", status=404)["message"]


def test_a_tournament_counts_with_the_desks_results_but_not_a_pair_that_never_came(club):
    desk = Desk(club.api).start_a_round("P\tA\tB\nC / D\nE/F\nG / H")
    south = club.owner.get(desk.path(1)).json()["names"]["south"]
    desk.result(1, 1, 70, 115)
    no_show = {"points": [0, 0], "status": "no-show", "winner": 0}
    club.owner.put("/api/tournament/rounds/1/tables/2/result", json=no_show).raise_for_status()
    assert (len(club.records()), club.records()[south]) == (4, (0, 1))
    assert club.get("/night/results")["results"][0]["points"] == [115, 70]


def test_a_few_lucky_matches_take_no_place_and_level_players_share_one(club):
    for _ in range(3):
        club.played("A B C D"), club.played("A B C D"), club.played("C D A B")
    club.played("X Y A B", ("us", 100, {}))
    ranking = club.get("/ratings")
    rows = {one["name"]: one for one in ranking["players"]}
    assert {name: (row["rank"], row["provisional"]) for name, row in rows.items()} == {
        **dict.fromkeys("AB", (1, False)),
        **dict.fromkeys("CD", (3, False)),
        **dict.fromkeys("XY", (5, True)),
    }
    assert (rows["X"]["rating"] > rows["A"]["rating"], ranking["matches_for_a_place"]) == (True, 4)


def test_individual_play_has_one_winner(club):
    players = {"south": "A", "east": "B", "north": "C", "west": "D"}
    club.api.start(players=players, options={"sides": "individual", "target": 50}).hand("north", 60)
    assert club.records() == {"C": (1, 1), "A": (0, 1), "B": (0, 1), "D": (0, 1)}
    assert club.get(f"/ratings/{club.ids['C']}")["partners"] == []
