"""`tranque.advise` and `tranque coach`."""

import json

import pytest

import tranque
from tests.followed_hands import HONEST, hand_of
from tests.forked_server import run_tranque

HAND = hand_of(HONEST)
MOVES = [{"seat": move.seat, "tile": move.tile} for move in HAND.moves]
OPENING = [{"seat": "south", "tile": [6, 6]}]
TILES = [(6, 4), (3, 6), (3, 3), (0, 0), (1, 2), (4, 4), (5, 1)]


def test_the_command_gives_the_advice_that_each_player_could_have_had(tmp_path):
    (tmp_path / "hand.json").write_text(json.dumps({"moves": MOVES, "hands": HAND.hands}))
    run = run_tranque("coach", tmp_path / "hand.json", "--rules", "sfda", "--json")
    decisions = json.loads(run.stdout)["decisions"]
    assert len(decisions) > 5
    for one in decisions:
        (made,) = (choice for choice in one["choices"] if choice.get("played"))
        assert sorted(made["tile"]) == sorted(MOVES[one["move"] - 1]["tile"])
        assert one["loss"] == pytest.approx(one["choices"][0]["value"] - made["value"])
        assert bool(one["reasons"]) == bool(one["verdict"])
    move, seat = decisions[2]["move"], decisions[2]["seat"]
    later = [one["tile"] for one in MOVES[move - 1 :] if one["seat"] == seat and one["tile"]]
    choices = tranque.advise(MOVES[: move - 1], seat, [*later, *HAND.hands[seat]], rules="sfda")
    assert [one.value for one in choices] == [one["value"] for one in decisions[2]["choices"]]


def test_a_position_may_be_written_in_any_way():
    choices = tranque.advise(OPENING, "east", TILES)
    assert {(one.tile, one.end) for one in choices} == {((6, 4), 6), ((6, 3), 6)}
    assert choices[0].value >= choices[1].value
    typed = [tranque.Move(seat="south", tile=(6, 6))]
    assert tranque.advise(typed, "East", [tile[::-1] for tile in reversed(TILES)]) == choices
    passed = [*OPENING, {"seat": "east", "tile": None}]
    assert tranque.advise(OPENING, "north", TILES) == tranque.advise(passed, "north", TILES)
    assert [one.end for one in tranque.advise([], "west", TILES)] == [None] * 7
    assert tranque.advise(OPENING, "east", [(5, 5), (5, 4), *TILES[2:]]) == []


@pytest.mark.parametrize(
    ("moves", "tiles", "cause"),
    [
        (OPENING, TILES[1:], "holds 7, not 6"),
        (OPENING, [(6, 6), *TILES[1:]], "6-6"),
        (OPENING, [(7, 6), *TILES[1:]], "7-6"),
        (OPENING, "tiles", "tiles"),
        ([{"seat": "sur", "tile": [6, 6]}], TILES, "Move 1"),
        ([{"seat": "west", "tile": [5, 5]}, *OPENING], TILES, "Move 2: the 6-6 fits neither"),
        (MOVES, HAND.hands["east"], "The hand is over"),
    ],
)
def test_an_impossible_position_is_refused(moves, tiles, cause):
    with pytest.raises(tranque.Refusal, match=cause):
        tranque.advise(moves, "east", tiles)
