"""A table that plays the other way round, or with another set, than its rules say."""

from dataclasses import replace
from itertools import pairwise

import pytest

from harness.pictures import DOMINO
from tests.app.camera.test_auto_scorer import Watched
from tests.followed_hands import FALSE_PASS, HONEST, body_of, hand_of
from tranque.app.camera.views.events import event_view
from tranque.app.commands.replay import _remarks
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.seats import seat_after
from tranque.scoring.game.tiles import parse_tiles
from tranque.scoring.match.direction import direction_of
from tranque.scoring.review.checks import review
from tranque.vision.live.events import ChainChanged

CHAIN = ChainChanged(1, tuple(parse_tiles(DOMINO[1])))
ROTATING = {"next_opener": "rotate", "first_opener": "draw"}


def mirrored(truth):
    """The same hand, with east and west in each other's chairs."""
    south, east, north, west = truth["hands"].split("|")
    moves = truth["moves"].replace("east", "?").replace("west", "east").replace("?", "west")
    return truth | {"moves": moves, "hands": "|".join([south, west, north, east])}


@pytest.fixture
def table(open_api):
    return Watched(open_api)


def remarks(table):
    return table.state["camera"]["remarks"]


@pytest.mark.parametrize(
    ("seats", "direction"),
    [
        ("south east north west", "right"),
        ("south west north east south", "left"),
        ("south east south east north east", None),
        ("south west", None),
    ],
)
def test_the_direction_needs_several_turns(seats, direction):
    assert direction_of(seats.split()) == direction


@pytest.mark.parametrize(("truth", "found"), [(HONEST, []), (FALSE_PASS, ["east"])])
def test_the_referee_goes_round_as_the_moves_do(truth, found):
    hand = hand_of(mirrored(truth))
    findings = review(hand.moves, hand.hands, PRESETS["parejas"])
    assert [one.seat for one in findings] == found


def test_the_salida_goes_round_as_the_table_plays(api):
    api.start(options=ROTATING).post("opener", opener="north")
    match = api.hand(**body_of(mirrored(HONEST)))
    assert (match["direction"], match["opener"]) == ("left", "east")
    assert api.hand("them", 5)["opener"] == "south"
    api.post("undo")
    assert api.post("undo").json()["direction"] == "right"


def test_a_salida_that_the_pad_passed_the_wrong_way_accuses_nobody(api):
    api.start(options=ROTATING).post("opener", opener="west")
    assert api.hand("them", 5)["opener"] == "south"
    assert api.hand(**body_of(mirrored(HONEST)))["opener"] == "east"
    assert api.owner.get(f"{api.path}/findings").json()["findings"] == []


def test_correcting_a_seat_adds_no_passes_the_wrong_way_round(api):
    api.start().hand(**body_of(mirrored(HONEST)))
    before = api.owner.get(f"{api.path}/hands/1/replay").json()["moves"]
    tiles = [{"tile": [2, 2], "seat": "south"}, {"tile": [5, 6], "seat": "east"}]
    api.post("seats", event=1, tiles=tiles).raise_for_status()
    after = api.owner.get(f"{api.path}/hands/1/replay").json()["moves"]
    assert after != before
    turns = pairwise(one["seat"] for one in after)
    assert all(seat == seat_after(earlier, "left") for earlier, seat in turns)


def test_the_direction_is_said_once_for_all_phones(table):
    table.scorer.see(replace(CHAIN, direction="left"))
    table.scorer.see(ChainChanged(2, ()))
    assert remarks(table) == {"direction": "left", "set": None}
    table.owner.delete("/api/camera/remarks/direction").raise_for_status()
    table.restart()
    table.api.start()
    table.scorer.see(replace(CHAIN, direction="left"))
    assert remarks(table)["direction"] is None


def test_the_larger_set_is_offered_once_in_a_match(table):
    table.scorer.see(replace(CHAIN, highest=9))
    assert remarks(table)["set"] == 9
    table.owner.delete("/api/camera/remarks/set").raise_for_status()
    table.scorer.see(replace(CHAIN, highest=9))
    assert remarks(table)["set"] is None
    table.api.start()
    assert remarks(table)["set"] == 9
    table.api.start(rules="cubano")
    assert remarks(table)["set"] is None


def test_replay_names_both_only_while_they_differ():
    rules, otherwise = PRESETS["parejas"], replace(CHAIN, direction="left", highest=9)
    assert event_view(otherwise, rules).model_dump() == event_view(CHAIN, rules).model_dump() | {
        "direction": "left",
        "set": 9,
    }
    assert [len(list(_remarks(one, rules))) for one in (CHAIN, otherwise)] == [0, 2]
