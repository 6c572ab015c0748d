"""A phone that comes back after its match has ended, and a match whose end moves."""

import pytest

from tests.app.match.writing.test_crossing import answer, hand, send


def scores(api):
    """Of the table's matches, the first first."""
    listed = api.owner.get("/api/matches").json()["matches"]
    return [tuple(one["score"].values()) for one in reversed(listed)]


def go_on_to_the_current(api):
    api.path = "/api/matches/" + api.owner.get("/api/table").json()["match"]["id"]


@pytest.mark.parametrize("time", ["made", "age"])
@pytest.mark.parametrize("reboot", [False, True])
def test_a_run_is_lined_up_across_a_rematch(api, open_api, time, reboot):
    first = api.start(options={"target": 100}).path
    api.seconds = 100
    send(api, "A", hand("us", 100, 100))
    api.seconds = 120
    api.start(options={"target": 100})
    for api.seconds, points in ((300, 20), (700, 9)):
        send(api, "A", hand("them", points, api.seconds - 120))
    if reboot:
        api.state.close()
        api = open_api(boot="second")
    api.path, api.seconds = first, 800
    played = [("us", 100, 103), ("them", 20, 296), ("us", 33, 500), ("them", 9, 698)]
    run = [{"path": "hands", "body": {"winner": a, "points": b, time: c}} for a, b, c in played]
    assert send(api, "B", *run) == ["repeated", "repeated", "asked", "repeated"]
    answer(api, "next").raise_for_status()
    assert (scores(api), api.match["questions"]) == ([(100, 0), (33, 29)], [])
    go_on_to_the_current(api)
    assert [one["points"] for one in api.match["hands"]] == [20, 33, 9]


def test_another_version_of_the_rematchs_hand_is_asked_about_there(api):
    first = api.start(options={"target": 100}).path
    api.hand("us", 100)
    api.start(options={"target": 100}).seconds = 300
    send(api, "A", hand("them", 20, 300))
    second, api.path = api.path, first
    assert (send(api, "B", hand("them", 21, 302), seen=1), api.match["winner"]) == (["asked"], "us")
    api.path = second
    answer(api, "write")
    assert scores(api) == [(100, 0), (0, 21)]


@pytest.fixture
def ended_early(api):
    """B's late hand ends the match before A's second, which moves to a rematch."""
    api.start(options={"target": 100}).seconds = 1000
    send(api, "A", hand("us", 60, 100), hand("them", 7, 500, id="seven"))
    send(api, "B", hand("us", 50, 300))
    answer(api, "both")
    assert scores(api) == [(110, 0), (0, 7)]
    return api


@pytest.mark.parametrize(
    ("path", "body", "score"),
    [
        ("undo", {"write": "seven"}, (0, 0)),
        ("undo", {"event": 2}, (0, 0)),
        ("hands/2", {"event": 2, "points": 8}, (0, 8)),
    ],
)
def test_a_change_follows_its_line_to_the_rematch(ended_early, path, body, score):
    assert send(ended_early, "A", {"path": path, "body": body}, seen=2) == ["written"]
    assert scores(ended_early) == [(110, 0), score]


def test_lines_come_back_from_a_rematch_that_a_wrong_hand_began(ended_early):
    ended_early.owner.patch(f"{ended_early.path}/hands/2", json={"points": 5}).raise_for_status()
    in_play = ended_early.owner.get("/api/table").json()["match"]
    assert (scores(ended_early), in_play["id"]) == ([(65, 7)], ended_early.match["id"])
