"""A club's night, through the API."""

from datetime import timedelta

import pytest

from tests.app.camera.test_auto_scorer import Watched
from tests.app.camera.test_match_starter import chain
from tests.app.club_api import Club
from tests.app.desk_api import Desk
from tests.app.sightings import ended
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
    undone = [club.undo() for _ in views]
    assert [{**one, "queue": {**one["queue"], "redo": None}} for one in undone] == views[::-1]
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


def test_nobody_is_called_to_a_rounds_tables_from_its_draw_to_its_last_result(api):
    club, desk = Club(api).open("A B C D", tables=2), Desk(api)
    desk(name="Copa")
    desk("/pairs", text="W\nX\nY\nZ")
    assert club.calls == {1: "A B C D"}
    desk("/draw")
    assert club.calls == {}
    desk("/start")
    api.path = desk.path(1)
    api.hand("us", 100)
    assert club.calls == {}
    desk.result(1, 2, 100, 40)
    assert club.calls[1] == "A B C D"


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


def test_the_camera_starts_no_match_in_the_names_of_people_at_another_table(open_api):
    table = Watched(open_api)
    club = Club(table.api).open("A+B C+D", tables=2)
    club.start().hand("them", 100)
    club("/matches", table=2, players={"south": "A", "north": "B", "east": "C", "west": "D"})
    assert club.calls == {}
    table.wait(100)
    chain(table, 21, 0, 1, 2, 3)
    assert (table.state["match"]["winner"], table.state["match"]["names"]) == (None, {})


def test_a_loss_corrected_into_a_second_win_makes_the_winners_rise(api):
    club = Club(api).open("A+B C+D E+F", most_wins=2)
    club.start().hand("us", 100)
    club.start().hand("them", 100)
    club.owner.patch(f"{api.path}/hands/1", json={"winner": "us"}).raise_for_status()
    assert (club.calls, club.line) == ({1: "C D E F"}, "C+D E+F A+B")


def test_a_correction_after_the_next_match_has_begun_is_flagged(club):
    first = club.start().path
    club.api.hand("us", 100)
    club.start().hand("us", 5)
    assert club.queue["floor"][0]["due"] == []
    club.owner.patch(f"{first}/hands/1", json={"winner": "them"}).raise_for_status()
    assert sorted(one["name"] for one in club.queue["floor"][0]["due"]) == ["C", "D"]


def test_undo_names_the_organisers_own_step_and_redo_brings_it_back(club):
    club("/night/departures", players=[club.ids["G"]])
    club.phone("H")
    assert club.get("/night")["undo"]["explanation"]["message"] == "Left: G"
    redo = club.undo()["queue"]["redo"]
    assert (club.line, redo["explanation"]["message"]) == ("A B C D E+F G H", "Left: G")
    club("/night/redo", revision=redo["revision"])
    club("/night/redo", status=409, revision=redo["revision"])
    assert club.line == "A B C D E+F H"
    club.undo()
    assert club("/night/splits", player=club.ids["E"])["queue"]["redo"] is None


def test_undoing_a_departure_keeps_the_order_in_which_two_tables_finished(api):
    club = Club(api).open("A+B C+D E+F G+H I+J K+L M", tables=2)
    first, _ = club.start(1).path, club.start(2)
    club("/night/departures", players=[club.ids["M"]])
    api.hand("us", 100)
    club.get("/night")
    api.path = first
    api.hand("us", 100)
    assert club.calls == {2: "E F I J", 1: "A B K L"}
    club.undo()
    assert (club.calls, club.line) == ({2: "E F I J", 1: "A B K L"}, "I+J K+L M G+H C+D")


@pytest.mark.parametrize(("seconds", "calls"), [(20, ["I J", "K L"]), (300, ["K L", "I J"])])
def test_a_last_hand_keeps_its_turn_if_it_is_retyped_but_not_if_it_is_played(api, seconds, calls):
    club = Club(api).open("A+B C+D E+F G+H I+J K+L", tables=2)
    first, second = club.start(1).path, club.start(2).path
    for api.path in (first, second):
        api.hand("us", 100)
        club.get("/night")
    club.owner.post(f"{first}/undo").raise_for_status()
    club.get("/night")
    api.path, api.seconds = first, seconds
    api.hand("us", 110)
    assert club.calls == {1: f"A B {calls[0]}", 2: f"E F {calls[1]}"}


@pytest.mark.parametrize("hours", [-1, -72, 3])
def test_the_line_moves_after_the_clock_has_jumped(club, hours):
    club.jump(hours)
    club.start().hand("us", 100)
    assert club.calls == {1: "A B E F"}
    club.played("A B E F")
    assert (club.calls, len(club.get("/night/results")["results"])) == ({1: "A B G C"}, 2)


def test_a_night_that_a_jump_of_the_date_has_closed_can_be_opened_again(club):
    before = club.queue
    club.jump(72)
    assert club.queue is None
    assert club.undo()["queue"] == before
    club.jump(-200)
    club.api.seconds += LASTS.total_seconds()
    assert [club.get("/night")[key] for key in ("queue", "undo")] == [None, None]


def test_the_players_of_a_table_that_is_removed_go_back_to_the_line(api):
    club = Club(api).open("A+B C+D E+F G+H I+J", tables=2)
    club.start(1), club.start(2).hand("us", 10)
    club("/room/tables/2", "DELETE")
    assert club.line == "E+F G+H I+J"
    club("/room/tables/2", "PUT")
    club("/night", "PUT", options={"target": 100}, tables=1)
    assert (club.line, [one["state"] for one in club.queue["floor"]]) == ("I+J", ["playing"] * 2)
    api.hand("us", 100)
    assert (club.line, len(club.queue["floor"])) == ("I+J G+H E+F", 1)


def test_somebody_alone_among_pairs_is_told_why_they_wait(club):
    assert [one["needs_partner"] for one in club.queue["line"]] == [False] * 5 + [True]


def test_two_nights_within_six_hours_are_shared_apart(club):
    def shared():
        return [one["sides"][0] for one in club.get("/night/results")["results"]]

    club.start().hand("us", 100)
    club("/night", "DELETE")
    assert shared() == [["A", "B"]]
    club.open("E+F C+D").start().hand("us", 100)
    club("/night", "DELETE")
    assert (shared(), sorted(club.records("night"))) == ([["E", "F"]], list("CDEF"))
    club.played("G A B C")
    assert shared() == [["G", "A"]]


def test_an_import_is_never_a_sitting(club, open_api):
    elsewhere = Club(open_api("other")).open("A+B E+F")
    elsewhere.start().hand("us", 10)
    record = elsewhere.owner.get(f"{elsewhere.api.path}/record").raise_for_status().json()
    before = club.queue
    imported = club("/imports", **{**record, "started_at": None})
    assert club.queue == before
    club(f"/matches/{imported['match']['id']}/resume")
    assert club.queue == before


def test_a_backups_older_matches_do_not_join_a_night_in_a_new_folder(open_api):
    old = Club(open_api("old", boot="last week"))
    old.played("A B C D")
    club = Club(open_api()).open("A B C D E+F")
    club.owner.post("/api/restore", content=old.owner.get("/api/backup").content).raise_for_status()
    assert (club.calls, club.get("/night/results")["results"]) == ({1: "A B C D"}, [])


def test_a_match_from_before_the_night_holds_its_table_only_if_it_is_being_played(api):
    club = Club(api)
    api.start(players={"south": "X"}).hand("us", 10)
    assert club.open("A B C D").calls == {}
    club("/night", "DELETE")
    club.jump(2)
    assert club.open("A B C D").calls == {1: "A B C D"}
    api.seconds += 60
    api.hand("us", 10)
    assert club.calls == {}


def test_going_back_to_a_match_that_was_ended_too_soon(club):
    first = club.start().path
    club.api.hand("us", 100)
    club.start()
    club.owner.patch(f"{first}/hands/1", json={"points": 10}).raise_for_status()
    club.owner.post(f"{first}/resume").raise_for_status()
    assert club.queue["floor"][0]["score"] == {"us": 10, "them": 0}
    club.api.path = first
    club.api.hand("them", 100)
    assert club.calls == {1: "E F C D"}


def test_an_old_name_checks_in_the_same_person(club):
    club(f"/players/{club.ids['G']}", "PATCH", name="Gil")
    assert club("/night/arrivals", names=["g"])["players"] == [club.ids["Gil"]]
    assert club.line == "A B C D E+F Gil"


def test_a_match_that_was_called_during_a_wrong_merge_goes_back_to_its_player(club):
    absent, ids = club("/players", name="Absent")["id"], club.ids
    club(f"/players/{ids['A']}/merge", into=absent)
    club.start().hand("us", 100)
    club(f"/players/{ids['A']}/merge", "DELETE")
    assert (club.calls, sorted(club.records())) == ({1: "A B E F"}, list("ABCD"))


def test_a_player_who_is_removed_from_the_roster_leaves_the_queue(club):
    club(f"/players/{club.ids['G']}", "DELETE")
    assert (club.line, club.queue["away"]) == ("A B C D E+F", [])
