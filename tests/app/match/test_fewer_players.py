"""Two and three players, drawing and All Fives, through the API."""

from random import Random

import pytest

from harness.any_table import counted_match
from tests.app.club_api import Club

NAMES = {"south": "Ana", "east": "Luis", "north": "Eva", "west": "Rey"}


@pytest.mark.parametrize(
    ("preset", "players"), [("robando", 2), ("all-fives", 3), ("all-fives", 4), ("dominicano", 3)]
)
def test_a_whole_match_and_its_record(api, open_api, preset, players):
    count = counted_match(Random(1), preset, players)
    match_id = api.start(rules=preset, options={"players": players}, players=NAMES).match["id"]
    for what, totals in count.steps:
        if "hands" in what:
            hand = api.owner.post("/api/score", json=what | {"match": match_id}).json()["hand"]
            match = api.hand(hand.pop("winner"), hand.pop("pips"), **hand)
        else:
            match = api.post("bonuses", **what).raise_for_status().json()
        assert match["score"] == totals
    other = open_api("other")
    imported = other.owner.post("/api/imports", json=api.owner.get(f"{api.path}/record").json())
    assert (match["winners"], imported.json()["match"]["score"]) == ([count.winner], totals)
    won = {NAMES[seat]: (int(seat == count.winner), 1) for seat in count.seats}
    assert Club(api).records() == Club(other).records() == won


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("hands", {"winner": "east", "points": 9}, "not_playing"),
        ("hands", {"winner": "fifth", "points": 9}, "not_playing"),
        ("hands", {"points": 9}, "bad_request"),
        ("hands", {"left": {"south": 9}}, "needs_winner"),
        ("infractions", {"seat": "west", "offence": "signal"}, "not_playing"),
        ("redeals", {"seat": "west"}, "not_playing"),
        ("opener", {"opener": "east"}, "not_playing"),
        ("adjustments", {"side": "west", "points": 5}, "not_playing"),
        ("rulings", {"reason": "no", "side": "west", "points": 5}, "not_playing"),
        ("bonuses", {"kind": "ends", "side": "east", "points": 5}, "not_playing"),
        ("bonuses", {"kind": "ends", "points": 5}, "need_side"),
        ("bonuses", {"kind": "ends", "side": "south"}, "not_fives"),
        ("bonuses", {"kind": "ends", "side": "south", "points": 12}, "not_fives"),
        ("bonuses", {"kind": "ends", "side": "south", "points": 40}, "not_fives"),
    ],
)
def test_what_is_refused_changes_nothing(api, path, body, reason):
    refused = api.start(rules="all-fives").post(path, **body).json()
    assert (refused["reason"], api.match["revision"]) == (reason, 0)


def test_a_queue_a_tournament_and_the_coach_say_why_not(api):
    api.start(rules="robando").hand("south", 9)
    said = api.match["not_offered"]
    assert api.owner.get("/api/rules").json()["not_offered"]["robando"] == said
    answers = {
        "queue": api.owner.put("/api/night", json={"rules": "robando"}),
        "tournament": api.owner.post("/api/tournament", json={"name": "Copa", "rules": "robando"}),
        "coach": api.owner.get(f"{api.path}/hands/1/coaching"),
    }
    assert {name: one.json()["message"] for name, one in answers.items()} == {
        name: one["message"] for name, one in said.items()
    }


def tap(api, author, second, points, side="south", seen=None):
    api.seconds = max(api.seconds, second)
    body = {"kind": "ends", "side": side, "points": points, "author": author, "seen": seen}
    return api.post("bonuses", made=second, age=second, id=f"{author}-{second}", **body)


@pytest.mark.parametrize(
    ("taps", "score", "questions"),
    [
        pytest.param([("a", 5, 10), ("a", 7, 10)], (20, 0), 0, id="one phone twice"),
        pytest.param([("a", 5, 10), ("b", 7, 10)], (10, 0), 0, id="two phones at once"),
        pytest.param([("a", 5, 10), ("b", 25, 10, "south", 0)], (10, 0), 0, id="one is offline"),
        pytest.param([("a", 5, 10), ("b", 25, 10)], (10, 0), 1, id="a turn later, and seen"),
        pytest.param([("a", 5, 10), ("b", 50, 10)], (20, 0), 0, id="much later"),
        pytest.param([("a", 5, 10), ("b", 7, 15, "south", 0)], (10, 0), 1, id="two sums"),
        pytest.param([("a", 5, 10), ("b", 20, 15, "south", 0)], (25, 0), 0, id="two plays"),
        pytest.param([("a", 5, 10), ("b", 8, 10, "north", 0)], (10, 10), 0, id="two players"),
        pytest.param(
            [("a", 5, 10), ("a", 14, 10), ("b", 6, 10, "south", 0), ("b", 15, 10, "south", 0)],
            (20, 0),
            0,
            id="both phones have both plays",
        ),
        pytest.param(
            [("a", 5, 10), ("b", 6, 10), ("b", 13, 10), ("a", 14, 10)], (20, 0), 0, id="in turns"
        ),
    ],
)
def test_scores_in_play_from_two_phones(api, taps, score, questions):
    api.start(rules="all-fives")
    for one in taps:
        match = tap(api, *one).raise_for_status().json()
    assert (tuple(match["score"].values()), len(match["questions"])) == (score, questions)


def test_phones_that_give_no_time_are_told_apart_by_the_servers(api):
    api.start(rules="all-fives")
    for author, api.seconds in (("a", 5), ("b", 7), ("c", 200)):
        api.post("bonuses", kind="ends", side="south", points=10, author=author)
    assert (api.match["score"]["south"], api.match["questions"]) == (20, [])


def test_a_score_in_play_wins_and_a_late_one_takes_its_place_in_time(api):
    api.start(rules="all-fives", options={"target": 30})
    api.hand("north", 18, author="a", made=0, age=0)
    tap(api, "a", 60, 25)
    assert tap(api, "a", 100, 5).json()["winner"] == "south"
    match = tap(api, "b", 80, 10, "north", seen=1).json()
    assert (match["winner"], match["score"]) == ("north", {"south": 25, "north": 30})
    assert match["hands"][0]["explanation"]["message"] == "Domino. 20 for North (18 pips)"
