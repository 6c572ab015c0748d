"""What a player's own phone may do, and what a stranger with the players' link may not."""

from urllib.parse import urlsplit

import pytest

from tests.app.club_api import Club
from tranque.app.club import phones
from tranque.app.club.phones import MOST_PLAYERS_AN_ADDRESS, TAKE_BACK_SECONDS


@pytest.fixture
def club(api):
    return Club(api).open("A B C D E+F G")


def send(phone, path, **body):
    """The reason of a refusal, or else None."""
    answer = phone.post(f"/api/night/{path}", json=body)
    return None if answer.is_success else answer.json()["reason"]


@pytest.mark.parametrize("renewal", ["/night/link", "/invitation"])
def test_the_players_link_checks_in_and_does_nothing_else(club, renewal):
    assert club.api.phone().post("/api/night/arrivals", json={"names": ["H"]}).status_code == 401
    phone = club.phone()
    me = phone.post("/api/night/arrivals", json={"names": ["H"]}).json()
    assert phone.get("/api/me").json()["players"] == me["players"]
    assert phone.get("/api/night").json()["night"]["next"][-1][0]["name"] == "H"
    assert send(phone, "departures", players=me["players"]) is None
    for path in ("/api/night/moves", "/api/night/tables/1/start", "/api/matches", "/api/players"):
        assert phone.post(path, json={}).status_code == 403
    club(renewal)
    assert phone.get("/api/ratings").status_code == 401


@pytest.mark.parametrize("names", [["H"], []], ids=["a player's", "a stranger's"])
def test_a_phone_touches_nobody_else(club, names):
    phone, ids = club.phone(*names), club.ids
    before = club.queue
    refused = [
        send(phone, "departures", players=[ids["E"]]),
        send(phone, "splits", player=ids["E"]),
        send(phone, "returns", player=ids["E"]),
        send(phone, "arrivals", names=["E"]),
        send(phone, "arrivals", names=["E", "G"]),
        send(phone, "arrivals", names=["H", "E"]),
    ]
    taken = "not_this_player" if names else "player_taken"
    assert refused == [*["not_this_player"] * 3, taken, taken, "has_a_partner"]
    assert (club.queue, club.ids) == (before, ids)


def test_a_phone_checks_in_no_second_player_and_nobody_else_brings_its_own_back(club):
    phone, other = club.phone("H"), club.phone("I")
    assert send(phone, "arrivals", names=["J"]) == "not_this_player"
    send(phone, "departures", players=[club.ids["H"]])
    assert send(club.phone(), "arrivals", names=["H"]) == "player_taken"
    assert send(other, "arrivals", names=["I", "H"]) == "has_left"


def test_a_stranger_who_drops_the_cookie_adds_few_names_and_not_for_good(club):
    regulars, phone = set(club.ids), club.phone()
    link, answers = dict(phone.cookies), []
    for number in range(10):
        phone.cookies = link
        answers.append(send(phone, "arrivals", names=[f"Nobody {number}"]))
    assert answers == [None] * MOST_PLAYERS_AN_ADDRESS + ["ask_the_organiser"] * 4
    assert len(club.api.store.roster.all()) == len(regulars) + MOST_PLAYERS_AN_ADDRESS
    club.phone("H", address="192.168.1.31")
    club.played("H A B C")
    club("/night", "DELETE")
    assert set(club.open("").ids) == {*regulars, "H"}


def test_many_addresses_or_many_taps_reach_a_limit_that_spares_the_organiser(club, monkeypatch):
    monkeypatch.setattr(phones, "MOST_NEWCOMERS", 2)
    monkeypatch.setattr(phones, "MOST_STEPS_AN_ADDRESS", 5)
    phone = club.phone("H", address="10.0.0.1")
    club.phone("I", address="10.0.0.2")
    assert send(club.phone(), "arrivals", names=["J"]) == "ask_the_organiser"
    me, answers = club.ids["H"], []
    for _ in range(6):
        assert send(phone, "departures", players=[me]) is None
        answers.append(send(phone, "returns", player=me))
    assert answers == [None] * 4 + ["ask_the_organiser"] * 2
    club("/night/arrivals", names=["H", "J"])
    assert club.line.endswith("I H+J")


def test_two_who_are_here_pair_up_only_when_both_have_asked(club):
    first, second = club.phone("H"), club.phone("I")
    answer = first.post("/api/night/arrivals", json={"names": ["H", "I"]}).json()
    assert answer["players"] == [club.ids["H"]]
    assert [one["partner"]["name"] for one in club.queue["invitations"]] == ["I"]
    assert club.line.endswith("H I")
    send(second, "arrivals", names=["I", "H"])
    assert (club.line[-3:], club.queue["invitations"]) == ("H+I", [])
    assert send(first, "departures", players=[club.ids["I"]]) == "not_this_player"
    send(second, "splits", player=club.ids["I"])
    assert club.line.endswith("H I")


def test_a_couple_with_one_phone_arrives_and_leaves_together(club):
    phone, ids = club.phone("H", "I"), club.ids
    assert (club.line[-3:], phone.get("/api/me").json()["players"]) == ("H+I", [ids["H"]])
    assert send(phone, "departures", players=[ids["H"], ids["I"]]) is None
    assert club.line.endswith("G")


@pytest.mark.parametrize(("seconds", "line"), [(5, "G H+I J"), (TAKE_BACK_SECONDS, "G I J H")])
def test_leaving_can_be_taken_back_for_a_moment(club, seconds, line):
    phone, me = club.phone("H", "I"), club.ids["H"]
    club.phone("J")
    for _ in range(2):
        send(phone, "departures", players=[me])
    club.api.seconds += seconds
    assert [send(phone, "returns", player=me) for _ in range(2)] == [None, None]
    assert club.line.endswith(line)


def test_a_check_in_whose_answer_was_lost_can_be_sent_again(club):
    arrival = {"names": ["H"], "request": "a secret of this phone's"}
    assert send(club.phone(), "arrivals", **arrival) is None
    again = club.phone()
    assert send(again, "arrivals", names=["H"], request="a guess of another's") == "player_taken"
    assert send(again, "arrivals", **arrival) is None
    assert again.get("/api/me").json()["players"] == [club.ids["H"]]


def test_a_wiped_phone_needs_its_own_code(club):
    old, me = club.phone("H"), club.ids["H"]
    assert send(club.phone(), "arrivals", names=["H"]) == "player_taken"
    link = urlsplit(club(f"/players/{me}/link")["url"]).path
    new = club.phone("I")
    new.get(link)
    assert new.get("/api/me").json()["players"] == [me]
    assert [send(one, "splits", player=me) for one in (old, new)] == ["not_this_player", None]
    club(f"/players/{me}/link")
    assert club.api.phone().get(link).headers["location"] == "/night#/old-link"


def test_checking_in_somebody_absent_takes_nothing_from_their_own_phone(club):
    own, me = club.phone("H"), club.ids["H"]
    club("/night", "DELETE")
    other, arrival = club.open("").phone(), {"names": ["H"], "request": "a secret of this phone's"}
    assert other.post("/api/night/arrivals", json=arrival).json()["got_key"] is False
    assert (club.line, send(other, "arrivals", **arrival)) == ("H", "player_taken")
    assert send(other, "departures", players=[me]) == "not_this_player"
    assert [send(own, "departures", players=[me]), send(own, "arrivals", names=["H"])] == [None] * 2


def test_a_phone_that_chose_the_wrong_name_gives_it_back(club):
    phone = club.phone("H")
    assert phone.delete("/api/night/phone").json()["queue"]["away"] == []
    assert send(phone, "arrivals", names=["I"]) is None
    club.phone("H")
    assert club.line.endswith("G I H")


def test_a_phone_keeps_its_player_through_a_merge_a_renaming_and_a_separation(club):
    phone, me = club.phone("Ramon"), club.ids["Ramon"]
    club.phone("I")
    regular = club("/players", name="Ramón")["id"]
    club(f"/players/{me}/merge", into=regular)
    club(f"/players/{regular}", "PATCH", name="Moncho")
    assert (club.queue["merged"], club.line[-10:]) == ({me: regular}, "G Moncho I")
    assert send(club.phone(), "arrivals", names=["Ramón"]) == "player_taken"
    assert send(phone, "departures", players=[regular]) is None
    assert club.line.endswith("G I")
    send(phone, "returns", player=me)
    club(f"/players/{me}/merge", "DELETE")
    assert club.line.endswith("G Ramon I")
    assert send(phone, "departures", players=[regular]) == "not_this_player"


def test_a_tables_key_starts_only_its_own_call_and_sees_the_ranking(api):
    club = Club(api).open("A+B C+D E+F G+H", tables=2)
    phone = api.phone(club.get("/invitation?table=2")["join"]["url"])
    assert [send(phone, f"tables/{n}/start") for n in (1, 2)] == ["not_this_table", None]
    assert (list(club.calls), phone.get("/api/ratings").status_code) == ([1], 200)
