"""What a table may not change in a tournament, by any way in."""

import pytest

from tests.app.desk_api import Desk
from tranque.app.store.codec import encode
from tranque.app.tournament.remote import link
from tranque.app.tournament.remote.reports import take_report
from tranque.scoring.game.hand import Hand
from tranque.scoring.match import events

FORFEIT = {"seat": "south", "offence": "pass-on-purpose"}


@pytest.fixture
def desk(api):
    return Desk(api).start_a_round()


@pytest.fixture
def pi(desk, open_api, monkeypatch):
    """Its reports go straight to the desk, when the test says."""
    store = desk.api.store
    monkeypatch.setattr(link, "send_report", lambda to, one: take_report(store, to.code, one))
    return join(open_api("pi"), desk, 1)


def join(pi, desk, table):
    pi.owner.put("/api/desk", json={"address": "desk", "code": desk.code(table)}).raise_for_status()
    pi.path = "/api/matches/" + pi.owner.get("/api/table").json()["match"]["id"]
    return pi


def sync(pi):
    for _ in range(3):
        pi.state.room.link.exchange()


def finish_the_round(desk, pi):
    pi.hand("us", 120)
    sync(pi)
    desk.result(1, 2, 100, 3)
    return desk("/closed", "PUT", on=True)["standings"]


@pytest.mark.parametrize("offence", ["pass-on-purpose", "pass-by-mistake"])
def test_a_correction_cannot_take_a_penalty_out_of_the_count(desk, offence):
    phone, path = desk.phone(1), desk.path(1)
    phone.post(f"{path}/hands", json={"winner": "us", "points": 20})
    before = desk.api.owner.post(f"{path}/infractions", json=FORFEIT | {"offence": offence}).json()
    late = {"winner": "us", "points": 100, "author": "B", "made": 0, "seen": 1}
    assert phone.patch(f"{path}/hands/1", json={"points": 100}).status_code == 403
    desk.api.seconds = 100
    phone.post(f"{path}/hands", json=late)
    after = phone.get(path).json()
    assert [line["counted"] for line in after["extras"]] == [True]
    assert offence != "pass-on-purpose" or after["winner"] == before["winner"] == "them"


def test_a_hand_that_the_judge_entered_changes_only_at_the_desk(desk):
    phone, path = desk.phone(1), desk.path(1)
    desk.api.owner.post(f"{path}/hands", json={"winner": "us", "points": 20})
    own = {"winner": "us", "points": 21, "author": "B", "seen": 0}
    question = phone.post(f"{path}/hands", json=own).json()["questions"][0]["event"]
    refused = [
        phone.post(f"{path}/undo", json={"event": 1}),
        phone.patch(f"{path}/hands/1", json={"points": 2}),
        phone.post(f"{path}/answers", json={"event": question, "keep": "write"}),
    ]
    assert [one.status_code for one in refused] == [403] * 3
    fine = {"path": "infractions", "body": FORFEIT}
    sent = phone.post(f"{path}/writes", json={"writes": [fine]}).json()
    assert sent["outcomes"][0]["problem"]["reason"] == "judge_only"
    desk(f"/disputes/{path.rsplit('/')[-1]}", keep="table")
    assert phone.get(path).json()["score"] == {"us": 21, "them": 0}


@pytest.mark.parametrize(("keep", "points"), [("desk", 120), ("table", 0)])
def test_a_pis_undo_in_a_finished_round_is_the_desks_decision(desk, pi, keep, points):
    standings = finish_the_round(desk, pi)
    pi.post("undo").raise_for_status()
    sync(pi)
    assert (desk.view["standings"], desk.view["disputed_rounds"]) == (standings, [1])
    dispute = f"/disputes/{desk.view['round']['tables'][0]['match']}"
    assert desk(dispute, "GET")["table"]["message"] == "Taken off the pad (0 : 0)"
    desk(dispute, status=409, keep=keep)
    desk("/closed", "PUT", on=False)
    desk(dispute, keep=keep)
    sync(pi)
    assert [desk.view["round"]["tables"][0]["score"][0], pi.match["score"]["us"]] == [points] * 2
    assert desk.view["disputed_rounds"] == []
    assert "taken back" in desk("/audit", "GET")["trail"][-4]["message"]


def report(desk, table, *written, length=None):
    entries = [
        dict(zip(("kind", "body"), encode(event), strict=True), number=number, elapsed=0)
        for number, event in written
    ]
    body = {"match": desk.path(table).rsplit("/")[-1], "own_match": "own", "entries": entries}
    body["length"] = length or written[-1][0]
    return desk.pi(table).post("/api/reports", json=body).raise_for_status().json()


def test_a_report_cannot_change_a_finished_round(desk, pi):
    standings = finish_the_round(desk, pi)
    reply = report(desk, 1, (1, events.HandPlayed(Hand("them", 150))))
    assert (reply["disputed"], reply["counted"], desk.view["standings"]) == (True, 0, standings)


def test_a_table_gets_the_question_and_the_judges_answer(desk):
    desk.api.owner.post(f"{desk.path(1)}/hands", json={"winner": "us", "points": 21})
    asked = report(desk, 1, (1, events.HandPlayed(Hand("us", 12))))
    assert [one["kind"] for one in asked["entries"]] == ["hand", "question"]
    desk(f"/disputes/{desk.path(1).rsplit('/')[-1]}", keep="table")
    *_, last = report(desk, 1, length=1)["entries"]
    assert (last["kind"], last["body"]) == encode(events.Answered(3, "write"))


def test_a_pi_that_comes_back_to_its_table_plays_there(desk, pi):
    join(join(pi, desk, 2), desk, 1).hand("us", 9)
    sync(pi)
    assert [one["score"] for one in desk.view["round"]["tables"]] == [[9, 0], [0, 0]]


def test_a_pi_is_told_of_a_typed_result_and_of_a_new_name(desk, pi):
    desk(f"/pairs/{desk.view['round']['tables'][0]['pairs'][0]}", "PATCH", name="Los Primos")
    desk.result(1, 1, 100, 3, reason="En papel")
    sync(pi)
    assert pi.owner.get("/api/table").json()["desk"]["settled"]
    assert pi.match["names"]["us"] == "Los Primos"
    assert desk("/rounds/1/tables/1/result", "GET") == {"reason": "En papel"}


def test_a_hand_is_corrected_after_the_end_only_once_the_tournament_is_reopened(desk, pi):
    standings, hand = finish_the_round(desk, pi), f"{desk.path(1)}/hands/1"
    refused = desk.api.owner.patch(hand, json={"winner": "them"})
    assert (refused.status_code, "Reopen it first" in refused.json()["message"]) == (409, True)
    assert desk.view["standings"] == standings
    desk("/closed", "PUT", on=False)
    desk.api.owner.patch(hand, json={"winner": "them"}).raise_for_status()
    assert desk.view["standings"] != standings


@pytest.mark.parametrize(
    ("typed", "won_by"),
    [({}, "target"), ({"status": "forfeit", "winner": 1}, "forfeit")],
    ids=["overruled", "forfeit"],
)
def test_the_desks_result_is_the_one_on_every_screen(desk, pi, typed, won_by):
    def shown():
        sync(pi)
        stranger, path = desk.api.phone(), desk.path(1)
        views = [
            stranger.get(path).json(),
            stranger.get("/api/table?table=1").json()["match"],
            stranger.get("/api/room").json()["room"][0]["match"],
            pi.owner.get("/api/table").json()["match"],
            pi.owner.get("/api/matches").json()["matches"][0],
        ]
        return {(one["winner"], *one["score"].values()) for one in views}

    pi.hand("us", 120)
    assert shown() == {("us", 120, 0)}
    result = "/api/tournament/rounds/1/tables/1/result"
    desk.api.owner.put(result, json={"points": [40, 100], **typed}).raise_for_status()
    assert (shown(), pi.match["won_by"]) == ({("them", 40, 100)}, won_by)
    desk("/rounds/1/tables/1/result", "DELETE")
    assert shown() == {("us", 120, 0)}


def test_a_corrected_result_flags_the_round_that_was_drawn_from_it(desk):
    for table in (1, 2):
        desk.result(1, table, 100, 3)
    assert not desk("/draw")["round"]["stale"]
    assert desk.result(1, 1, 3, 100)["round"]["stale"]
    desk("/start", status=409)
    assert not desk("/draw")["round"]["stale"]


@pytest.mark.parametrize(
    ("side", "points", "score", "winner"),
    [("them", 5, [110, 95], "us"), ("them", 30, [110, 120], "them"), ("us", -25, [85, 90], None)],
)
def test_a_ruling_on_a_finished_match_changes_its_final_score(desk, side, points, score, winner):
    for hand in ({"winner": "them", "points": 90}, {"winner": "us", "points": 110}):
        desk.api.owner.post(f"{desk.path(1)}/hands", json=hand)
    ruling = {"reason": "Señas", "side": side, "points": points}
    match = desk.api.owner.post(f"{desk.path(1)}/rulings", json=ruling).json()
    assert (list(match["score"].values()), match["winner"]) == (score, winner)
