"""Hands by tens and for one point, through the API, the camera's entries and the files."""

import csv
import json

import pytest

from harness.pictures import DOMINO, TRANQUE
from tests.app.sightings import ended
from tranque.app.camera.results.auto_scorer import COUNTDOWN_SECONDS
from tranque.app.match.files.export import as_csv
from tranque.app.match.files.game_import import parse_record
from tranque.app.match.files.game_record import as_text, hand_record, match_record
from tranque.app.match.writing.findings import opening_of
from tranque.app.store.codec import decode
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.scoring.match.events import PassBonus
from tranque.vision.live.events import Passed

MIXED = {"rules": "dominicano", "options": {"opening_pass_mixed": 50}}


def win(api, winners):
    for winner in winners.split():
        api.post("hands", winner=winner).raise_for_status()
    return api.match


def camera_of(api):
    return api.owner.get("/api/table").json()["camera"]


def count_down(api):
    api.seconds += COUNTDOWN_SECONDS
    api.camera.scorer.tick()


def test_points_are_pips_and_may_be_left_out_only_for_one_point(api):
    (hand,) = api.start(rules="oriental").hand("us", 21)["hands"]
    assert (hand["points"], hand["pips"]) == (3, 21)
    assert api.post("hands", winner="us").json()["reason"] == "needs_points"
    match = win(api.start(rules="jamaicano"), "us them " + "them " * 6)
    assert [hand["points"] for hand in match["hands"]] == [1, 0, 1, 1, 1, 1, 1, 1]
    assert (match["winner"], match["six_love"], match["shutout"]) == ("them", True, False)
    assert not any(row["shutouts"] for row in api.owner.get("/api/stats").json()["pairs"])


@pytest.mark.parametrize(
    ("rules", "pips", "asked"), [("jamaicano", 0, 0), ("oriental", 40, 0), ("oriental", 41, 1)]
)
def test_two_phones_are_asked_only_if_the_hand_would_pay_otherwise(api, rules, pips, asked):
    api.start(rules=rules)
    api.hand("us", 36, author="ana", seen=0, made=0, capicua=True)
    match = api.hand("us", pips, author="luis", seen=0, made=0)
    assert (len(match["hands"]), len(match["questions"])) == (1, asked)


def test_the_camera_and_a_photo_say_beforehand_that_a_hand_ends_the_streak(api):
    match = win(api.start(rules="jamaicano"), "them them")
    api.seconds += 300
    scored = api.owner.post(
        "/api/score", json={"match": match["id"], "hands": {"south": []}}
    ).json()
    assert (scored["points"], scored["resets"], scored["sure"]) == (0, True, True)
    api.camera.scorer.see(ended(TRANQUE, at=api.seconds + 10))
    camera = camera_of(api)
    assert camera["waiting"]["explanation"]["reason"] == "streak_broken"
    assert (camera["count"]["points"], len(camera["count"]["groups"])) == (0, 4)
    count_down(api)
    assert api.match["score"] == {"us": 0, "them": 0}


def test_nobody_wins_six_love_over_an_open_line(api):
    win(api.start(rules="jamaicano"), "them them them")
    api.seconds += 300
    scorer = api.camera.scorer
    scorer.confirm_each = True
    scorer.see(ended(DOMINO, at=api.seconds + 10))
    assert camera_of(api)["count"] is None
    for _ in range(3):
        api.seconds += 300
        api.hand("them", 0, author="ana", made=api.seconds, seen=api.match["revision"])
    assert (api.match["score"]["them"], api.match["winner"]) == (6, None)
    scorer.confirm(camera_of(api)["waiting"]["id"], {})
    assert (api.match["score"], api.match["provisional"]) == ({"us": 0, "them": 3}, False)


def test_the_cameras_pass_after_a_mixed_tile_outlasts_a_restart(open_api):
    api = open_api().start(**MIXED)
    api.camera.scorer.see(Passed(10, "opening", "east", False, 5, after_double=False))
    again = open_api()
    waiting = camera_of(again)["waiting"]
    assert waiting["explanation"]["message"] == "Opening pass. 50 for Them"
    again.camera.scorer.confirm(waiting["id"], {})
    assert api.match["score"]["them"] == 50


def test_a_pass_that_an_earlier_release_stored_was_after_a_double():
    assert decode("pass", '{"side": "us", "kind": "opening"}') == PassBonus("us", "opening", True)


def test_records_and_exports_keep_what_each_line_paid(api):
    api.start(**MIXED).post("bonuses", kind="opening", side="us", after_double=False)
    with_a_pass = api.store.ledger.current()
    api.start(rules="jamaicano").post("hands", winner=None)
    win(api, "them")
    api.seconds += 300
    api.camera.scorer.see(ended(DOMINO, at=api.seconds + 10))
    count_down(api)
    record = api.store.ledger.current()
    for one in (with_a_pass, record):
        imported = parse_record(as_text(match_record(one)).encode()).match
        assert [line.message for line in imported.lines] == [
            line.message for line in one.match.lines
        ]
    rows = csv.DictReader("".join(as_csv([with_a_pass, record])).splitlines())
    paid = [(row["pips"], row["points"], row["total"]) for row in rows]
    assert paid == [("", "50", "50"), ("", "0", ""), ("", "1", "1"), ("36", "0", "0")]
    rules = [opening_of(record.match, line).rule for line in record.match.hands]
    assert rules == ["double-six", "double-six", "draw"]


def test_the_record_of_a_hand_that_ended_a_streak_imports_alone(api):
    win(api.start(rules="jamaicano"), "us")
    played = {"photos": [], "tiles": [], "links": [], "moves": [{"seat": "east", "tile": [6, 6]}]}
    assert api.hand("them", 0, evidence=played)["hands"][1]["resets"]
    record = api.store.ledger.current()
    content = hand_record(record, record.match.hands[1])
    assert parse_record(as_text(content).encode()).match.score == {"us": 0, "them": 1}


def test_house_rules_keep_a_name_that_a_preset_has_since_taken(api):
    own = dict(list(Rules(target=150).as_options().items())[:20])  # as format 1 stored them
    with api.store.database.transaction(write=True) as sql:
        sql.execute("INSERT INTO house_rules VALUES ('jamaicano', ?)", [json.dumps(own)])
    assert api.start(rules="jamaicano").hand("us", 30)["score"]["us"] == 30
    exported = as_text(match_record(api.store.ledger.current()))
    for text in (exported, json.dumps(json.loads(exported) | {"options": own})):
        assert parse_record(text.encode()).match.rules == Rules(target=150)

    def save(name):
        return api.owner.post("/api/rules", json={"name": name, "options": {"target": 101}})

    assert (save("jamaicano").json()["saved"]["jamaicano"]["target"]) == 101
    assert save("oriental").json()["reason"] == "name_taken"
    api.owner.delete("/api/rules", params={"name": "jamaicano"})
    assert api.start(rules="jamaicano").match["rules"] == PRESETS["jamaicano"].as_options()
