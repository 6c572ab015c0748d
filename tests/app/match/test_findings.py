"""What the referee finds in a match, and the penalties that people give for it."""

import cProfile
from copy import deepcopy
from dataclasses import replace

import pytest

from tests.app.desk_api import Desk
from tests.app.match.writing.test_authority import join, sync
from tests.followed_hands import FALSE_PASS, HONEST, body_of
from tranque.app.match.views import findings as views
from tranque.app.match.writing.findings import cases_in
from tranque.app.tournament.remote import link
from tranque.app.tournament.remote.reports import take_report
from tranque.scoring.match import events
from tranque.scoring.match.origin import Origin
from tranque.scoring.match.state import Match

ANY_OPENER = {"first_opener": "draw"}


def findings_of(api):
    return api.owner.get(f"{api.path}/findings").raise_for_status().json()["findings"]


def moves_of(api):
    return api.owner.get(f"{api.path}/hands/1/replay").json()["moves"]


def kinds(api):
    return [(one["number"], one["kind"], one["seat"]) for one in findings_of(api)]


def penalty(finding, **stamp):
    return {
        "seat": finding["seat"],
        "offence": finding["offence"],
        "finding": finding["id"],
        **stamp,
    }


@pytest.fixture
def finding(api):
    api.start(options=ANY_OPENER).hand(**body_of(FALSE_PASS))
    (found,) = findings_of(api)
    return found


def test_a_false_pass_is_fined_once_from_any_number_of_phones(api, finding):
    assert (finding["move"], finding["seat"], finding["tiles"]) == (22, "west", [[6, 0]])
    assert finding["offer"]["score"] == {"us": 79, "them": -25}
    assert api.match["score"] == {"us": 79, "them": 0}
    for phone, status in (("a", 201), ("b", 200)):
        given = api.post("infractions", **penalty(finding, id=phone, author=phone, seen=1))
        assert (given.status_code, given.json()["score"]["them"]) == (status, -25)
    assert api.post("dismissals", finding=finding["id"]).json()["reason"] == "dealt_with"
    assert findings_of(api)[0]["settled"]["penalty"]["reason"] == "fine"
    assert api.post("undo").json()["score"] == {"us": 79, "them": 0}
    assert findings_of(api) == [finding]


def test_a_dismissed_finding_stays_away_and_writes_no_line(api, finding):
    assert api.post("infractions", **penalty(finding) | {"seat": "east"}).status_code == 422
    match = api.post("dismissals", finding=finding["id"]).json()
    assert (match["extras"], match["undo"]["event"]) == ([], 1)
    # This adds a pass earlier in the hand, so the finding's move has another number.
    swap = [{"tile": [0, 3], "seat": "south"}, {"tile": [0, 5], "seat": "west"}]
    api.post("seats", event=1, tiles=swap).raise_for_status()
    (same,) = (one for one in findings_of(api) if one["id"] == finding["id"])
    assert (same["move"] > 22, same["settled"]) == (True, {"event": 2, "penalty": None})
    assert api.post("infractions", **penalty(finding)).status_code == 409
    api.post("removals", event=2)
    assert api.post("infractions", **penalty(finding)).status_code == 201


def test_a_fine_given_by_hand_settles_its_finding(api, finding):
    api.post("infractions", seat="west", offence="pass-by-mistake")
    assert api.post("infractions", **penalty(finding)).json()["score"]["them"] == -25


def test_nobody_is_accused_by_a_tile_that_was_misread(api, open_api):
    body = body_of(FALSE_PASS)
    twice = deepcopy(body)
    twice["evidence"]["tiles"][-1]["pips"] = [6, 3]
    # Here the photo's tile was put right, and the move still has the camera's reading.
    body["evidence"]["moves"][4]["tile"], body["evidence"]["corrected"] = [3, 7], True
    for one in (body, twice):
        api.start(options=ANY_OPENER).hand(**one)
        assert findings_of(api) == []
        assert [6, 3] in [sorted(move["tile"] or [])[::-1] for move in moves_of(api)]
    file = api.owner.get(f"{api.path}/record").content
    assert open_api("other").owner.post("/api/imports", content=file).status_code == 201


def test_a_fine_for_the_last_hand_can_take_the_match_back(api):
    api.start(options=ANY_OPENER | {"target": 70})
    api.hand("them", 60)
    assert (
        api.hand(**body_of(FALSE_PASS, turn=1) | {"winner": "us", "leader": None})["winner"] == "us"
    )
    (finding,) = (one for one in findings_of(api) if one["kind"] == "false-pass")
    assert (finding["seat"], finding["offer"]["winner"]) == ("south", None)
    match = api.post("infractions", **penalty(finding)).json()
    assert (match["score"], match["winner"]) == ({"us": 54, "them": 60}, None)


def test_the_opening_is_judged_by_the_match_before_that_hand(api):
    api.start()
    for turn in (0, 0, 1):
        api.hand(**body_of(HONEST, turn))
    assert kinds(api) == [(1, "wrong-opening", "north"), (3, "wrong-opening", "west")]
    match = api.post("infractions", **penalty(findings_of(api)[1])).json()
    # The tile that counts as touched was of that hand, not of the next.
    assert (match["warned"], match["touched"]) == (["west"], [])


def test_one_wrong_opener_does_not_put_the_later_ones_in_the_wrong(api):
    api.start(rules="sfda", options=ANY_OPENER | {"target": 500})
    api.post("opener", opener="north")
    for turn in (0, 2, 3, 0):
        api.hand(**body_of(HONEST, turn))
    assert kinds(api) == [(2, "wrong-opening", "south")]


def test_the_work_of_a_matchs_findings_grows_in_step_with_its_hands(api, finding, monkeypatch):
    """Work is counted in calls. Each hand is corrected, and every other one has a fine by hand."""
    monkeypatch.setattr(views, "MOST_OFFERS", 1)
    record = api.store.ledger.current()
    played, fine = record.match.log[0].event, events.Infraction("west", "pass-by-mistake")

    def work(hands):
        log = []
        for n in range(hands):
            edit = events.HandEdited(len(log) + 1, played.hand, played.evidence)
            for event in (played, edit, fine)[: 2 + n % 2]:
                log.append(events.Entry(len(log) + 1, event))
        match = Match(record.match.rules, {}, log)
        with cProfile.Profile() as profile:
            found = views.case_views(
                match, cases_in(replace(record, match=match, origin=Origin.DESK))
            )
        assert len(found) >= hands
        return sum(one.callcount for one in profile.getstats())

    few, more, most = work(20), work(60), work(100)
    assert most - more == pytest.approx(more - few, rel=0.005)


def test_an_early_finding_of_very_many_has_its_offer_under_its_hand(api, finding, monkeypatch):
    monkeypatch.setattr(views, "MOST_OFFERS", 1)
    api.hand(**body_of(FALSE_PASS))
    assert [bool(one["offer"]) for one in findings_of(api)] == [False, True]
    (first,) = api.owner.get(f"{api.path}/findings?hand=1").json()["findings"]
    assert first["offer"]["score"] == {"us": 158, "them": -25}


def test_the_referee_is_off_until_it_is_switched_on(api, open_api):
    assert api.owner.get("/api/referee").json() == {"on": False}
    assert api.owner.put("/api/referee", json={"on": True}).json() == {"on": True}
    api.owner.post("/api/matches", json={"table": 2}).raise_for_status()
    assert api.owner.get("/api/referee?table=2").json() == {"on": False}
    api.state.close()
    assert open_api().owner.get("/api/referee").json() == {"on": True}


def test_in_a_tournament_findings_are_the_judges(api):
    desk = Desk(api).start_a_round()
    path, phone = desk.path(2), desk.phone(2)
    phone.post(f"{path}/hands", json=body_of(FALSE_PASS)).raise_for_status()

    def waiting():
        tables = desk("/findings", "GET")["tables"]
        return {(one["table"], found["kind"]): found for one in tables for found in one["findings"]}

    finding = waiting()[2, "false-pass"]
    assert phone.get(f"{path}/hands/1/replay").status_code == 200
    assert phone.get(f"{path}/findings").status_code == 403
    assert phone.post(f"{path}/infractions", json=penalty(finding)).status_code == 403
    writes = [
        {"path": "infractions", "body": penalty(finding)},
        {"path": "dismissals", "body": {"finding": finding["id"]}},
    ]
    outcomes = phone.post(f"{path}/writes", json={"writes": writes}).json()["outcomes"]
    assert [one["problem"]["reason"] for one in outcomes] == ["judge_only"] * 2

    away = [{"tile": [6, 0], "seat": "east"}, {"tile": [1, 1], "seat": "west"}]
    phone.post(f"{path}/seats", json={"event": 1, "tiles": away}).raise_for_status()
    assert waiting()[2, "false-pass"]["before_correction"] is True
    api.owner.post(f"{path}/infractions", json=penalty(finding)).raise_for_status()
    api.owner.post(f"{path}/dismissals", json={"finding": waiting()[2, "wrong-opening"]["id"]})
    assert (waiting(), desk.view["round"]["tables"][1]["score"]) == ({}, [54, -25])
    assert phone.post(f"{path}/removals", json={"event": 4}).status_code == 403


def test_a_joined_table_and_the_desk_tell_each_other(api, open_api, monkeypatch):
    desk = Desk(api).start_a_round()
    monkeypatch.setattr(link, "send_report", lambda to, one: take_report(api.store, to.code, one))
    pi, api.path = join(open_api("pi"), desk, 1), desk.path(1)
    # An entry of the desk's own gives the two logs different numbers for the hand.
    api.post("judge", waiting=True)
    pi.hand(**body_of(HONEST))
    swap = [{"tile": [6, 0], "seat": "west"}, {"tile": [1, 1], "seat": "east"}]
    pi.post("seats", event=1, tiles=swap).raise_for_status()
    sync(pi)
    opening, false_pass = findings_of(api)
    assert (false_pass["event"], false_pass["kind"]) == (2, "false-pass")
    assert pi.post("infractions", **penalty(findings_of(pi)[1])).status_code == 403
    api.post("infractions", **penalty(false_pass)).raise_for_status()
    api.post("dismissals", finding=opening["id"]).raise_for_status()
    sync(pi)
    assert pi.match["score"] == api.match["score"] == {"us": 54, "them": -25}
    assert [bool(one["settled"]) for one in findings_of(pi)] == [True, True]
    assert "finding is dismissed" in api.owner.get("/api/tournament/audit").text
