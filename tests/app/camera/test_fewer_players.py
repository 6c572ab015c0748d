"""The camera's results in matches of two or three, and in games that it does not follow."""

import json
from dataclasses import replace

import pytest

from tests.app.camera.test_auto_scorer import Watched
from tests.app.sightings import ended
from tests.vision.test_drawing import AT_A_CORNER, THREE, followed, hand_of
from tranque.app.camera.views.events import event_view
from tranque.app.match.files.hand_record import parse_records
from tranque.firmware.camera_worker import Aim
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.messages import Refusal
from tranque.vision.live.events import ChainChanged, HandEnded


@pytest.fixture
def table(open_api):
    return Watched(open_api)


@pytest.fixture(scope="module")
def events():
    return {seed: followed(hand_of(seed), tells_progress=True) for seed in (AT_A_CORNER, THREE)}


def result_in(events):
    return next(one for one in events if isinstance(one, HandEnded) and one.final)


@pytest.mark.parametrize("seed", [AT_A_CORNER, THREE])
def test_a_hand_goes_to_the_pad_its_replay_and_its_record(table, events, seed):
    scene = hand_of(seed).scene
    table.api.start(rules="robando", options={"players": scene.rules.players})
    seen = []
    for event in events[seed]:
        table.scorer.see(event)
        seen.append(table.state["camera"]["play"] or {})
    table.wait()
    assert table.state["match"]["score"][scene.truth.hand.winner] == scene.truth.points
    replay = table.owner.get(table.api.path + "/hands/1/replay").json()
    assert [one["drew"] for one in replay["moves"]] == [len(one.drawn) for one in scene.game.moves]
    assert {one["seat"]: one["chair"] for one in replay["moves"]} in [
        one.get("chairs") for one in seen
    ]
    findings = table.owner.get(table.api.path + "/findings").json()["findings"]
    assert {one["kind"] for one in findings} <= {"wrong-opening"}  # these games open with any tile
    record = table.owner.get(table.api.path + "/hands/1/record").json()
    imported = table.owner.post(
        "/api/imports", json=record | {"started_at": "2020-01-01T00:00:00Z"}
    )
    again = table.owner.get(f"/api/matches/{imported.json()['match']['id']}/hands/1/replay").json()
    assert again["moves"] == replay["moves"]


def test_names_that_were_the_wrong_way_round_are_put_right_in_their_chairs(table, events):
    table.api.start(rules="robando")
    table.scorer.see(result_in(events[AT_A_CORNER]))
    table.wait()
    match = table.state["match"]
    table.api.post("seats", event=match["hands"][0]["event"], turn=1, score="change")
    score = table.state["match"]["score"]
    assert (score["south"], score["north"]) == (match["score"]["north"], match["score"]["south"])
    moves = table.owner.get(table.api.path + "/hands/1/replay").json()["moves"]
    assert {one["seat"]: one["chair"] for one in moves} == {"north": "south", "south": "west"}


@pytest.mark.parametrize(("bottom", "is_taken"), [("east", True), ("north", False)])
def test_a_waiting_result_follows_south_to_another_chair(table, events, bottom, is_taken):
    """The two sit at the picture's bottom and left."""
    table.api.start(rules="robando")
    seen, rules = result_in(events[AT_A_CORNER]), PRESETS["robando"]
    table.scorer.see(seen)
    table.scorer.reseat(Aim(rules), Aim(rules, bottom), for_the_first_time=True)
    table.wait()
    other = rules.seat_after(seen.result.hand.winner)
    expected = dict.fromkeys(rules.seats, 0) | {other: seen.result.points * is_taken}
    assert table.state["match"]["score"] == expected


def test_a_record_with_draws_needs_rules_that_draw(events):
    line = event_view(result_in(events[AT_A_CORNER]), PRESETS["robando"]).model_dump(mode="json")
    (record,) = parse_records(json.dumps(line).encode())
    assert any(move.drew for move in record.followed(PRESETS["robando"]).moves)
    with pytest.raises(Refusal, match="these rules leave 0 to draw"):
        record.followed(replace(PRESETS["robando"], draw=False))


@pytest.mark.parametrize("rules", ["all-fives", "mexican-train"])
def test_nothing_goes_into_a_game_whose_line_branches(table, rules):
    table.scorer.confirm_each = True
    table.scorer.see(ended(final=False))
    table.scorer.see(ChainChanged(1, ended().result.position.chain))
    table.api.start(rules=rules)
    table.scorer.confirm_each = False
    table.scorer.see(ended(serial=2))
    table.scorer.start_over()
    table.wait(600)
    state = table.state
    assert "branches" in state["camera"]["not_offered"]["message"]
    assert state["camera"]["chain"] is None
    assert (state["match"]["hands"], state["match"]["questions"]) == ([], [])
    assert table.tap("enter").json()["reason"] == "not_offered"
    assert table.api.camera._aim().rules == PRESETS["parejas"]
