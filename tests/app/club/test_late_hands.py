"""Hands after a match's end cancel no call, and go to no pair but the one on the screen."""

import pytest

from tests.app.club_api import Club
from tests.app.match.writing.test_crossing import answer, hand, send
from tests.app.match.writing.test_rematches import scores

SIX = "A+B C+D E+F"


def type_past_the_end(api):
    api.seconds += 300
    assert send(api, "P", hand("them", 110, 100), hand("us", 12, 200)) == ["written", "asked"]


@pytest.mark.parametrize("by_themselves", [False, True])
def test_no_rematch_takes_the_table_of_a_call(api, by_themselves):
    club = Club(api).open(SIX)
    api.start(options={"target": 100}) if by_themselves else club.start()
    type_past_the_end(api)
    calls = club.calls
    assert answer(api, "next").json()["reason"] == "queue_goes_first"
    assert (club.calls, scores(api)) == (calls, [(0, 110)])
    club("/night/tables/1/start")
    answer(api, "next").raise_for_status()
    assert scores(api) == [(0, 110), (12, 0)]


def test_no_rematch_takes_players_who_are_called_to_another_table(api):
    club = Club(api).open("A+B C+D")
    players = {"south": "A", "north": "B", "east": "C", "west": "D"}
    type_past_the_end(api.start(table=2, players=players, options={"target": 100}))
    assert answer(api, "next").json()["reason"] == "queue_goes_first"
    assert list(club.calls) == [1]


def test_a_rematch_starts_once_the_night_is_closed(api):
    club = Club(api).open(SIX)
    type_past_the_end(club.start())
    club("/night", "DELETE")
    answer(api, "next").raise_for_status()
    assert scores(api) == [(0, 110), (12, 0)]


def test_a_match_that_proves_to_have_ended_earlier_leaves_the_call(api):
    club = Club(api).open(SIX)
    club.start().seconds = 1000
    send(api, "P", hand("us", 60, 100), hand("them", 7, 500))
    send(api, "Q", hand("us", 50, 300))
    answer(api, "both")
    assert (club.calls, scores(api)) == ({1: "A B E F"}, [(110, 0)])


def test_a_hand_does_not_go_to_a_pair_that_has_left_the_screen(api):
    club = Club(api).open(SIX)
    type_past_the_end(club.start())
    first = api.path
    club.start().seconds += 300
    api.hand("them", 100)
    club.start().path = first
    assert answer(api, "next").json()["reason"] == "other_players"
    assert scores(api) == [(0, 110), (0, 100), (0, 0)]
