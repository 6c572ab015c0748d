"""Writes that cross, through the API, on a clock that the test moves."""

import json
from pathlib import Path

import pytest

from tranque.app.match.bodies import MOST_IN_A_RUN
from tranque.app.match.writing.pad import MOST_QUESTIONS


def hand(winner, points, made, **facts):
    return {"path": "hands", "body": {"winner": winner, "points": points, "made": made} | facts}


def send(api, author, *writes, seen=0):
    stamped = [one | {"body": {"author": author, "seen": seen} | one["body"]} for one in writes]
    answer = api.post("writes", writes=stamped).raise_for_status().json()
    return [one["outcome"] for one in answer["outcomes"]]


def answer(api, keep):
    return api.post("answers", event=api.match["questions"][0]["event"], keep=keep)


def score(api):
    return tuple(api.match["score"].values())


@pytest.fixture
def late(api):
    api.start()
    api.seconds = 1000
    return api


def test_a_whole_run_that_another_phone_has_entered_counts_once(api):
    api.start(rules="cubano").seconds = 500
    opening = {"path": "bonuses", "body": {"kind": "opening", "side": "us", "made": 200}}
    run = [hand("us", 15, 150), opening, hand("us", 10, 400)]
    assert [send(api, phone, *run) for phone in "AB"] == [["written"] * 3, ["repeated"] * 3]
    assert score(api) == (45, 0)


def test_a_hand_that_only_one_phone_has_goes_in_its_place(late):
    send(late, "A", hand("them", 40, 405))
    assert send(late, "B", hand("us", 30, 200), hand("them", 40, 400)) == ["written", "repeated"]
    assert [one["points"] for one in late.match["hands"]] == [30, 40]


@pytest.mark.parametrize(
    ("seen", "made", "points", "outcome"),
    [
        (1, 101, 18, "repeated"),
        (1, 101, 19, "asked"),
        (1, 160, 18, "asked"),
        (1, 160, 19, "written"),
        (1, 300, 18, "written"),
        (0, 300, 18, "asked"),
        (0, 300, 19, "asked"),
    ],
)
def test_a_second_phones_hand(late, seen, made, points, outcome):
    send(late, "A", hand("us", 18, 100, capicua=True))
    assert send(late, "B", hand("us", points, made, capicua=True), seen=seen) == [outcome]
    assert late.match["provisional"] == (outcome == "asked")


@pytest.mark.parametrize(("keep", "total"), [("pad", 27), ("write", 23), ("both", 50)])
def test_an_answer_counts_once_and_can_be_undone(late, keep, total):
    send(late, "A", hand("us", 27, 100))
    send(late, "B", hand("us", 23, 105))
    (question,) = late.match["questions"]
    assert [question[one]["message"] for one in ("pad", "write")] == [
        "Domino. 27 for Us",
        "Domino. 23 for Us",
    ]
    other = "both" if keep != "both" else "pad"
    sent = [late.post("answers", event=question["event"], keep=one) for one in (keep, keep, other)]
    assert ([one.status_code for one in sent], score(late)) == ([200, 200, 409], (total, 0))
    late.post("undo")
    assert (late.match["questions"], score(late)) == ([question], (27, 0))


def test_removing_the_version_that_was_chosen_does_not_bring_the_other_back(late):
    send(late, "A", hand("us", 27, 100))
    send(late, "B", hand("us", 23, 105))
    (line,) = answer(late, "write").json()["hands"]
    assert late.post("removals", event=line["event"]).json()["hands"] == []
    assert (late.post("undo").json()["score"]["us"], late.match["questions"]) == (23, [])


def test_the_version_that_is_kept_brings_its_own_photo(late):
    for author, size in (("B", 10), ("A", 20)):
        evidence = {"photos": [{"id": None, "size": [size, size]}]}
        send(late, author, hand("us", size, 100, evidence=evidence))
    answer(late, "write")
    kept = late.owner.get(f"{late.path}/hands/1").json()
    assert (kept["points"], kept["evidence"]["photos"][0]["size"]) == (20, [20, 20])


def test_two_corrections_of_one_hand(late):
    late.hand("us", 10)
    edits = [{"path": "hands/1", "body": {"event": 1, "points": points}} for points in (11, 12)]
    assert [send(late, phone, edit, seen=1) for phone, edit in zip("AB", edits, strict=True)] == [
        ["written"],
        ["asked"],
    ]
    answer(late, "write")
    assert score(late) == (12, 0)


def test_a_timed_match_goes_by_when_hands_were_played(api):
    api.start(rules="sfda").hand("us", 10)
    api.seconds = 1800
    send(api, "B", hand("us", 15, 1400), hand("them", 50, 1600), seen=1)
    assert (score(api), api.match["winner"], api.match["won_by"]) == ((25, 50), "them", "time")


def test_nobody_wins_while_a_question_is_open(late):
    send(late, "A", hand("us", 100, 100), hand("us", 100, 300))
    assert late.match["winner"] == "us"
    send(late, "B", hand("us", 10, 100))
    assert (late.match["winner"], late.match["provisional"]) == (None, True)
    late.hand("them", 7)
    answer(late, "pad")
    now = late.owner.get("/api/table").json()["match"]
    assert (late.match["winner"], score(late), now["score"]) == (
        "us",
        (200, 0),
        {"us": 0, "them": 7},
    )


@pytest.mark.parametrize(("keep", "old", "new"), [("next", 0, 44), ("both", 44, 0), ("pad", 0, 0)])
def test_a_hand_for_a_match_that_has_been_left_is_asked_about(late, keep, old, new):
    late.owner.post("/api/matches")
    assert send(late, "B", hand("us", 44, 900)) == ["asked"]
    (earlier,) = late.owner.get("/api/table").json()["earlier"]
    assert earlier["questions"][0]["cause"] == "other_match"
    answer(late, keep).raise_for_status()
    state = late.owner.get("/api/table").json()
    assert (score(late)[0], state["match"]["score"]["us"], state["earlier"]) == (old, new, [])


def test_a_hand_after_the_end_can_start_the_next_match(late):
    assert send(late, "B", *(hand("us", 100, made) for made in (1, 300, 600)))[-1] == "asked"
    assert late.match["winner"] == "us"
    answer(late, "next")
    assert late.owner.get("/api/table").json()["match"]["score"] == {"us": 100, "them": 0}


@pytest.mark.parametrize("first", ["write", "undo"])
def test_a_write_that_was_taken_back_never_counts(late, first):
    both = {
        "write": hand("us", 5, 1, id="slip"),
        "undo": {"path": "undo", "body": {"write": "slip"}},
    }
    for one in (both.pop(first), *both.values()):
        send(late, "A", one)
    assert late.match["hands"] == []


def test_a_bad_write_does_not_hold_up_its_run(late):
    bad = [hand("us", 999, 1), hand("us", "x", 2), {"path": "nowhere", "body": {}}]
    assert send(late, "A", *bad, hand("us", 5, 3)) == ["refused"] * 3 + ["written"]
    assert late.post("writes", writes=bad[:1] * (MOST_IN_A_RUN + 1)).status_code == 422


def test_open_questions_have_a_limit(late):
    send(late, "A", hand("us", 1, 1))
    outcomes = [send(late, f"phone {n}", hand("them", n, 1))[0] for n in range(MOST_QUESTIONS + 1)]
    assert outcomes == ["asked"] * MOST_QUESTIONS + ["refused"]


def test_a_backup_holds_an_open_question(late, open_api):
    send(late, "A", hand("us", 27, 100, id="a"))
    send(late, "B", hand("us", 23, 90))
    other = open_api("other")
    other.owner.post("/api/restore", content=late.owner.get("/api/backup").content)
    assert other.owner.get(late.path).json()["questions"] == late.match["questions"] != []


def test_de_caballeros_is_for_the_opener_of_the_hand_just_played(api):
    api.start(rules="cubano").post("opener", opener="them")
    api.hand("us", 30)
    assert api.post("adjustments").json()["score"] == {"us": 30, "them": -20}


@pytest.mark.parametrize("gives_its_age", [True, False])
def test_time_runs_on_while_the_clock_is_stopped(api, gives_its_age):
    def types(author, seconds):
        api.seconds = seconds
        before = api.match
        age = {"age": before["clock"]["elapsed"] + before["stopped_for"]} if gives_its_age else {}
        return send(api, author, hand("us", 30, 60, **age), seen=before["revision"])

    api.start(rules="sfda").seconds = 60
    api.post("clock", action="pause")
    outcomes = [types("A", 200), types("B", 201), types("B", 400)]
    assert (outcomes, score(api)) == ([["written"], ["repeated"], ["written"]], (60, 0))
    assert (api.match["clock"]["elapsed"], api.match["stopped_for"]) == (60, 340)


def test_a_phone_that_missed_a_pause_does_not_end_the_match_on_time(api):
    api.start(rules="sfda")
    for api.seconds, action in ((60, "pause"), (1400, "resume")):
        api.post("clock", action=action)
    api.seconds = 3000
    send(api, "B", hand("us", 30, 1600, age=1600))
    assert (score(api), api.match["winner"]) == ((30, 0), None)


@pytest.mark.parametrize(("author", "left"), [("B", 40), ("C", 40), ("A", 45)])
def test_undo_in_a_question_takes_back_ones_own_version(late, author, left):
    send(late, "A", hand("us", 40, 100))
    send(late, "B", hand("us", 45, 102))
    shown = late.match["own_undo"].get(author, late.match["undo"])
    assert shown["explanation"]["message"] == f"Domino. {85 - left} for Us"
    late.post("undo", author=author)
    if author == "A":  # what is left crossed with a line that is gone
        answer(late, "both")
    assert (score(late), late.match["questions"]) == ((left, 0), [])


@pytest.mark.parametrize("order", ["AB", "BA"])
def test_a_hand_that_two_entered_goes_when_both_take_it_back(late, order):
    for author in "AB":
        send(late, author, hand("us", 20, 100, id=author))
    totals = []
    for author in order:
        send(late, author, {"path": "undo", "body": {"write": author}})
        totals.append(score(late))
    assert totals == [(20, 0), (0, 0)]


def test_a_repeat_that_is_taken_back_and_typed_again_counts_once(late):
    send(late, "A", hand("us", 20, 100))
    send(late, "B", hand("us", 20, 101, id="first"))
    again = [{"path": "undo", "body": {"write": "first"}}, hand("us", 20, 110)]
    assert (send(late, "B", *again)[-1], score(late)) == ("repeated", (20, 0))


@pytest.mark.parametrize("seconds_a_hand", [200, 5])
def test_passes_in_different_hands_both_count(api, seconds_a_hand):
    def run(paid_in):
        hands = [hand("them", 1 + n, (n + 1) * seconds_a_hand) for n in range(4)]
        body = {"kind": "opening", "side": "us", "made": (paid_in - 0.5) * seconds_a_hand}
        return [*hands[: paid_in - 1], {"path": "bonuses", "body": body}, *hands[paid_in - 1 :]]

    api.start(rules="cubano").seconds = 1000
    send(api, "A", *run(paid_in=4))
    send(api, "B", *run(paid_in=2))
    assert (score(api), api.match["questions"]) == ((40, 10), [])
    assert [one["number"] for one in api.match["extras"]] == [2, 4]


def test_a_late_repeat_is_set_against_its_own_hand_and_not_a_later_one_alike(late):
    send(late, "A", hand("them", 20, 237), hand("them", 20, 459))
    send(late, "B", hand("us", 10, 81), hand("them", 20, 282))
    assert [one["about"] for one in late.match["questions"] if one["alike"]] == [1]


def test_two_versions_stay_in_question_when_a_third_between_them_is_taken_back(late):
    for author, points, made in (("A", 21, 100), ("B", 99, 103), ("C", 20, 110)):
        send(late, author, hand("us", points, made, id=author))
    send(late, "B", {"path": "undo", "body": {"write": "B"}})
    (question,) = late.match["questions"]
    answer(late, "write")
    assert (question["pad"]["message"], score(late)) == ("Domino. 21 for Us", (20, 0))


def test_hands_on_either_side_of_a_shared_one_are_two_hands(late):
    send(late, "A", hand("them", 40, 400), hand("us", 12, 600))
    assert send(late, "B", hand("us", 30, 200), hand("them", 40, 402)) == ["written", "repeated"]


@pytest.mark.parametrize(("points", "alike"), [(20, True), (21, False)])
def test_a_question_says_whether_its_versions_are_alike(late, points, alike):
    send(late, "A", hand("us", 20, 100))
    send(late, "B", hand("us", points, 145))
    assert [one["alike"] for one in late.match["questions"]] == [alike]


def test_a_log_from_before_ages_were_kept_reads_the_same_and_goes_on(api):
    """Its rows are as 0.2.0 stored them, with a hand in a pause and an open question."""
    match_id = api.start(rules="sfda", options={"target": 200}).match["id"]
    rows = json.loads((Path(__file__).parent / "log-0.2.json").read_text())
    with api.store.transaction(write=True) as sql:
        query = "INSERT INTO events VALUES (?, ?, ?, ?, ?, '2026-12-01T20:00:00', 'first', ?, ?)"
        sql.executemany(query, [(match_id, *row) for row in rows])
    api.seconds = 1010
    assert [one["points"] for one in api.match["hands"]] == [10, 30, 20, 40]
    assert api.match["clock"]["elapsed"] == 520
    assert send(api, "C", hand("them", 30, 401), hand("us", 40, 507)) == ["repeated"] * 2
    answer(api, "write")
    api.seconds = 1200
    send(api, "C", hand("them", 5, 710, age=710), seen=api.match["revision"])
    assert [one["points"] for one in api.match["hands"]] == [10, 30, 20, 45, 5]
