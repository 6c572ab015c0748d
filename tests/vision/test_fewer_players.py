"""Photos of a finished hand for two or three, and of one player's leftovers."""

import json

import pytest

from harness.pictures import row_of, scene_of, table_scene
from tranque.scoring.game.position import Position
from tranque.scoring.game.rules import PRESETS
from tranque.vision.photos import Photo, open_photo
from tranque.vision.table.result import score_reading, seating_for

CHAIN = "6-6 6-5 5-5 5-4 4-4 4-3 3-3 3-2 2-2 2-1 1-1 1-0 0-0 0-6 6-1 1-3 3-0 0-2 2-4 4-0 0-5"
TRAIN = PRESETS["mexican-train"]


def scored(reading, rules, bottom="south", **said):
    return score_reading(reading, seating_for(reading, rules, bottom), rules, Position(**said))


def reasons(result):
    return {doubt.reason for doubt in result.doubts}


@pytest.mark.parametrize(
    ("chairs", "players", "bottom", "held", "doubts"),
    [
        # The chairs are at the bottom, the right, the top and the left.
        (" | | 6-4 5-3 | ", 2, "south", {"north": 18}, set()),
        (" | 6-4 5-3 | | ", 2, "south", {"north": 18}, set()),
        (" | | | 6-4 5-3", 2, "north", {"south": 18}, set()),
        ("6-4 5-3 | | | ", 2, "north", {"north": 18}, set()),
        (" | 6-4 | | 5-3", 2, "south", {"north": 18}, {"between_seats"}),
        (" | 6-4 | | 5-3", 3, "south", {"east": 10, "north": 8}, set()),
        (" | | 6-4 | 5-3", 3, "east", {"north": 10, "south": 8}, set()),
        ("6-4 | | | 5-3", 3, "south", {"south": 10, "north": 8}, set()),
        ("6-4 | | 5-3 | ", 3, "south", {"south": 10, "east": 8}, {"between_seats"}),
    ],
)
def test_wherever_they_sit(table_reader, chairs, players, bottom, held, doubts):
    rules = PRESETS["robando"].with_options({"players": players})
    reading = table_reader.read(Photo.of(table_scene(chairs, CHAIN, 5).picture), rules.set)
    result = scored(reading, rules, bottom)
    pips = {seat: sum(map(sum, tiles)) for seat, tiles in result.position.hands.items()}
    assert (pips, reasons(result)) == (held, {"need_winner", *doubts})
    (winner,) = set(rules.seats) - set(held)
    answered = scored(reading, rules, bottom, winner=winner)
    assert (answered.verdict, reasons(answered)) == (("domino", winner, 18), doubts)


def test_with_drawing_a_back_too_many_is_no_doubt(table_reader):
    reading = table_reader.read(Photo.of(table_scene(" | | 6-4 5-3 | ", CHAIN, 6).picture), 6)
    result = scored(reading, PRESETS["robando"], winner="south")
    assert (reading.face_down, result.points, reasons(result)) == (6, 18, set())


@pytest.mark.parametrize("face_down", [0, 5])
def test_with_drawing_a_leftover_that_is_hidden_is_asked_about(table_reader, face_down):
    """The 5-3 is out of sight, and the tiles to draw are in view or not."""
    scene = table_scene(" | | 6-4 | ", CHAIN, face_down)
    result = scored(
        table_reader.read(Photo.of(scene.picture), 6), PRESETS["robando"], winner="south"
    )
    assert (result.points, reasons(result)) == (10, {"pool_not_seen"})


def test_without_drawing_the_deal_says_that_all_are_in_view(table_reader):
    rules = PRESETS["venezolano"].with_options({"players": 2})
    scene = table_scene(" | 6-4 5-3 | | ", " ".join(CHAIN.split()[:12]))
    result = scored(table_reader.read(Photo.of(scene.picture), 6), rules)
    assert (result.verdict, result.doubts) == (("domino", "south", 18), ())


@pytest.mark.parametrize(
    ("chairs", "chain", "doubts"),
    [
        ("1-0 2-0 3-1 4-2 | | 5-0 5-1 5-2 4-0 3-0 | ", "6-6 6-5 5-4 4-3 3-6", set()),
        ("1-0 2-0 3-1 4-2 1-1 2-2 | | 5-0 5-1 5-2 4-0 3-0 4-4 3-3 | ", "6-6", {"whose_tiles"}),
    ],
)
def test_two_who_are_blocked_early(table_reader, chairs, chain, doubts):
    rules = PRESETS["venezolano"].with_options({"players": 2})
    reading = table_reader.read(Photo.of(table_scene(chairs, chain).picture), rules.set)
    result = scored(reading, rules, winner="south")
    assert reasons(result) == doubts
    assert doubts or result.verdict == ("tranque", "south", 25)


def test_the_branches_of_all_fives_are_no_leftovers(table_reader, shared):
    reading = table_reader.read(open_photo(shared / "photos" / "colour-pips-02.jpg"))
    result = scored(reading, PRESETS["all-fives"])
    assert (result.position.hands, "by_the_chain" in reasons(result)) == ({}, True)


def test_a_tile_twice_in_ones_leftovers_is_asked_about(table_reader):
    reading = table_reader.read(Photo.of(scene_of(row_of("9-4 12-3 9-4"), (900, 500), 70).picture))
    assert "tile_twice" in reasons(scored(reading, TRAIN))


def test_each_real_double_twelve_photo_gives_its_total_or_asks(table_reader, shared):
    labels = json.loads((shared / "photos" / "labels.json").read_text())
    photos = sorted((shared / "photos").glob("double-twelve-*.jpg"))
    results = {one.name: scored(table_reader.read(open_photo(one)), TRAIN) for one in photos}
    sure = {name: result.points for name, result in results.items() if result.sure}
    totals = {name: sum(sum(tile["pips"]) for tile in labels[name]["tiles"]) for name in sure}
    assert (sure, len(sure) >= len(photos) / 2) == (totals, True)
