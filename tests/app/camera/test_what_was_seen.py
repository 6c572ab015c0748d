"""No held tile is given away, and no tile that was worked out passes for a seen one."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from harness.pictures import DOMINO, TRANQUE
from tests.app.camera.test_auto_scorer import Watched
from tests.app.sightings import doubted, ended, lost
from tests.followed_hands import FALSE_PASS, body_of
from tranque.app.camera.views.events import event_view
from tranque.app.commands.replay import _print_event
from tranque.scoring.game import doubts
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.tiles import parse_tiles
from tranque.vision.live.events import ChainChanged

WESTS = [[5, 4], [5, 3]]


@pytest.fixture
def table(open_api):
    return Watched(open_api)


def details(table):
    return table.owner.get(f"/api/camera/waiting/{table.waiting['id']}").json()


@pytest.mark.parametrize("restart", [False, True])
def test_an_early_result_from_two_racks_gives_nothing_away(table, restart):
    early = ended(final=False, hidden=["north"])
    table.scorer.see(doubted(early, doubts.NOT_SHOWN(seat="North")))
    if restart:
        table.restart()
    seen = details(table)
    assert seen.keys().isdisjoint(["tiles", "photos", "moves"])
    assert (table.waiting["explanation"], set(seen["said"].values())) == (None, {None})
    assert table.tap("enter", winner="us").status_code == 200
    assert (table.tap("enter").status_code, table.points) == (409, [])
    assert list(table.api.store.folder.rglob("*.jpg")) == []


def test_an_early_result_can_be_reviewed_once_three_have_shown(table):
    table.scorer.see(doubted(ended(final=False), doubts.NEED_CAPICUA))
    assert (len(details(table)["tiles"]), table.waiting["ends"]) == (28, [])


def test_a_lost_hand_keeps_only_its_chain_and_a_blurred_picture(table):
    sharp = np.random.default_rng(0).integers(0, 255, (240, 320, 3), np.uint8)
    seen = replace(doubted(ended(), lost().result.doubts[0].message), picture=sharp)
    table.scorer.see(seen)
    kept = details(table)
    assert {tile["place"] for tile in kept["tiles"]} == {"chain"}
    photo = table.owner.get(f"/api/photos/{kept['photos'][0]['id']}").content
    assert np.asarray(Image.open(io.BytesIO(photo)))[64:].std() < 12


@pytest.mark.parametrize("then", ["typed", "discarded"])
def test_a_lost_hand_leaves_a_line_to_fill_in_or_dismiss(table, then):
    table.scorer.see(lost())
    table.scorer.see(ended(serial=2))
    path = table.api.path
    table.restart()
    table.api.path = path
    (line,) = table.state["match"]["questions"]
    assert (table.waiting["lost"], table.waiting["doubt"]["reason"]) == (True, "lost")
    assert (line["number"], table.points) == (1, [36])
    if then == "typed":
        table.api.hand("them", 12, fills=line["event"], number=1, author="phone")
    else:
        table.owner.delete(f"/api/camera/waiting/{table.waiting['id']}")
    table.wait()
    assert table.points == ([12, 36] if then == "typed" else [36])
    assert (table.waiting, table.state["match"]["provisional"]) == (None, False)


@pytest.mark.parametrize("goes_on", [True, False])
def test_a_lost_hand_that_is_found_again_takes_its_line_back(table, goes_on):
    table.scorer.see(lost(12 if goes_on else 23))
    if goes_on:
        table.scorer.see(ChainChanged(110, tuple(parse_tiles(DOMINO[1]))[:13]))
        assert (table.waiting, table.state["match"]["questions"]) == (None, [])
    table.scorer.see(ended())
    table.wait()
    assert (table.points, table.state["match"]["questions"]) == ([36], [])


def test_another_hands_chain_leaves_a_lost_hands_line_open(table):
    table.scorer.see(lost())
    table.scorer.see(ChainChanged(200, tuple(parse_tiles(TRANQUE[1]))))
    assert table.waiting["lost"]


def test_a_lost_hand_prints_and_is_an_event(capsys):
    _print_event(lost(2), PRESETS["parejas"], stills=False)
    printed = capsys.readouterr().out
    assert ("No result" in printed, "lost from sight" in printed) == (True, True)
    assert "moves" not in printed
    event = event_view(replace(lost(), chance=0.25), PRESETS["parejas"])
    assert (event.winner, event.points, event.sure, event.chance) == (None, None, False, 0.25)


def test_the_review_is_given_the_cameras_own_doubt_and_what_it_never_saw(table):
    table.scorer.see(doubted(ended(hidden=["west"]), doubts.NOT_SHOWN(seat="West")))
    seen = details(table)
    assert [one["reason"] for one in seen["own_doubts"]] == ["not_shown"]
    assert [one["pips"] for one in seen["tiles"] if one.get("unseen")] == WESTS


def test_unseen_tiles_stay_marked_on_the_television_and_in_the_event(table):
    table.scorer.see(seen := ended(hidden=["west"]))
    table.wait()
    groups = table.state["camera"]["count"]["groups"]
    assert {one["seat"]: one["unseen"] for one in groups} == {
        "east": [],
        "north": [],
        "west": WESTS,
    }
    assert event_view(seen, PRESETS["parejas"]).unseen == [(5, 3), (5, 4)]


@pytest.mark.parametrize("unseen", [[[6, 0]], [[5, 4], [5, 5], [6, 0]]], ids=["tile", "hand"])
def test_an_unseen_tile_accuses_nobody_and_stays_marked_through_a_record(api, open_api, unseen):
    body = body_of(FALSE_PASS)
    api.start().hand(**body)
    assert "false-pass" in api.owner.get(f"{api.path}/findings").text
    for tile in body["evidence"]["tiles"]:
        tile["unseen"] = sorted(tile["pips"], reverse=True) in unseen
    api.start().hand(**body)
    api.post("seats", event=1, turn=2).raise_for_status()
    other = open_api("other")
    record = api.owner.get(f"{api.path}/hands/1/record")
    assert json.loads(record.content)["unseen"] == unseen
    other.owner.post("/api/imports", content=record.content).raise_for_status()
    other.path = f"/api/matches/{other.owner.get('/api/matches').json()['matches'][0]['id']}"
    for one in (api, other):
        assert one.owner.get(f"{one.path}/hands/1/replay").json()["unseen"] == unseen
        assert "false-pass" not in one.owner.get(f"{one.path}/findings").text
