"""What the set and the chain settle when the reader miscounts, and what they leave to be asked."""

from dataclasses import replace
from itertools import count

import numpy as np
import pytest

from harness.measures import measure, true_result
from harness.pictures import DOMINO, FELT, scene_of, sorted_tiles, table_scene
from tranque.datasets import groups
from tranque.datasets.games import play_game, shuffled_set
from tranque.datasets.looks import classic_look
from tranque.datasets.pieces import Piece, unit
from tranque.datasets.surfaces import plain_surface
from tranque.datasets.tables import render_table, sample_table
from tranque.models.crops import Pyramid
from tranque.models.layout import READER_CLASSES
from tranque.models.reader import log_softmax
from tranque.scoring.game.position import Position
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.tiles import canonical, full_set, tile_name
from tranque.scoring.messages import Doubt
from tranque.vision.detect.halves import read_halves
from tranque.vision.detect.search import find_boxes
from tranque.vision.photos import Photo
from tranque.vision.table.doubts import UNCLEAR_TILE
from tranque.vision.table.result import score_reading
from tranque.vision.table.seating import seat_tiles
from tranque.vision.table_reader import interpret

NEVER = -12


def miscount(halves, frame, odds):
    half = np.linalg.norm(halves.centres - frame[:, 2], axis=1).argmin()
    logits = [odds.get(pips, NEVER) for pips in range(READER_CLASSES)]
    halves.classes[half] = log_softmax(np.array(logits, float))


@pytest.fixture
def score(table_reader):
    def scored(scene, misread, rules=PRESETS["parejas"]):
        """`misread` gives, for a tile, the log odds that each of its numbers is read with."""
        pyramid = Pyramid(scene.picture)
        boxes = find_boxes(table_reader.detector, pyramid)
        halves = read_halves(table_reader.reader, pyramid, boxes)
        for piece, frames in zip(scene.pieces, scene.frames, strict=True):
            for pips, frame in zip(piece.pips, frames, strict=True):
                if odds := misread.get(canonical(piece.pips), {}).get(pips):
                    miscount(halves, frame, odds)
        reading = interpret(pyramid, boxes, halves, scene.picture.shape[1::-1], rules.set)
        return score_reading(reading, seat_tiles(reading), rules, Position())

    return scored


def reasons(result):
    return {doubt.reason for doubt in result.doubts}


@pytest.mark.parametrize(
    "misread", [{3: {2: 0, 3: -5}}, {3: {1: 0, 3: -2}, 4: {1: 0, 4: -2}}], ids=["half", "both"]
)
def test_a_tile_read_as_another_is_the_one_that_the_set_lacks(score, misread):
    result = score(table_scene(*DOMINO), {canonical((4, 3)): misread})
    assert sorted_tiles(result.position.hands["east"]) == sorted_tiles("6-6 4-3")
    assert (result.verdict, result.sure) == (("domino", "us", 36), True)


def test_a_clear_tile_from_another_set_stays_as_it_lies(score):
    result = score(table_scene(DOMINO[0].replace("4-3", "4-2"), DOMINO[1]), {})
    assert sorted_tiles(result.position.hands["east"]) == sorted_tiles("6-6 4-2")
    assert "tile_twice" in reasons(result)


@pytest.mark.parametrize(
    "misread",
    [
        {(4, 3): {4: {4: 0, 5: -0.5}}, (5, 3): {5: {5: 0, 4: -0.5}}},
        {(4, 3): {4: {5: 0, 4: -5}}, (5, 3): {5: {5: 0, 4: -6.5}}},
    ],
    ids=["both unclear", "read alike"],
)
def test_two_tiles_that_could_trade_names_are_asked_about(score, misread):
    result = score(table_scene(*DOMINO), {canonical(tile): one for tile, one in misread.items()})
    assert [doubt.reason for doubt in result.doubts] == ["unclear_tile"] * 2


def test_in_double_nine_a_misread_tile_may_be_any_that_sleeps(score):
    table = sample_table(9)
    in_play = set(full_set(9)) - set(sorted_tiles(table.game.asleep))
    ((kept, true),) = table.game.hands["west"]
    others = {canonical((kept, pips)): pips for pips in range(10) if pips != true}
    taken = next(pips for tile, pips in others.items() if tile in in_play)
    asleep = next(pips for tile, pips in others.items() if tile not in in_play)
    misread = {canonical((kept, true)): {true: {taken: 0, asleep: -2}}}
    every_hand_counts = replace(PRESETS["parejas"], set=9, count="all")
    assert reasons(score(table.scene, misread, every_hand_counts)) == {"unclear_tile"}


def test_an_illegible_tile_does_not_make_a_double_nine_table_whole(score):
    """It is the winner's partner's, so its pips do not count. That it is there at all does."""
    table, rules = sample_table(9), PRESETS["cubano"]
    one_half, other_half = {5: {5: 0, 8: -1}}, {0: {0: 0, 1: -1}}
    assert score(table.scene, {(5, 0): other_half}, rules).sure
    assert not score(table.scene, {(5, 0): one_half | other_half}, rules).sure


def test_an_unclear_pip_is_asked_about_only_where_it_changes_the_pay(score):
    table = sample_table(9)
    in_play = set(full_set(9)) - set(sorted_tiles(table.game.asleep))
    ((kept, true),) = table.game.hands["west"]
    asleep = next(pips for pips in range(10) if canonical((kept, pips)) not in in_play)
    misread = {canonical((kept, true)): {true: {true: 0, asleep: -1}}}
    by_pips = replace(PRESETS["venezolano"], set=9, count="all")
    assert reasons(score(table.scene, misread, by_pips)) == {"unclear_tile"}
    assert score(table.scene, misread, replace(by_pips, worth="one")).sure


def test_loose_rows_that_match_by_chance_are_no_chain(table_reader):
    for seed in range(3):
        rng = np.random.default_rng(seed)
        scene = scene_of(groups.rows(rng, shuffled_set(rng, 12), 13, 0.4), (900, 700), 28)
        reading = table_reader.read(Photo.of(scene.picture))
        assert sorted_tiles(tile.pips for tile in reading.tiles) == sorted_tiles(full_set(12))
        assert (reading.chain, reading.doubts) == ([], ())


@pytest.mark.parametrize("seed", [10697, 10963])
def test_a_false_back_takes_no_clear_half_away(table_reader, seed):
    assert measure(table_reader, [seed])["right"] == 1


@pytest.mark.parametrize("seed", [10490, 10607, 10943], ids=["flecks", "glint", "pale pips"])
def test_a_hard_tile_in_a_double_nine_hand_is_right_or_asked_about(table_reader, seed):
    assert measure(table_reader, [seed])["wrong_while_sure"] == 0


def test_a_crooked_joint_in_a_short_line_vouches_for_nothing(table_reader):
    def pips_read(bend):
        heading = unit(np.radians(bend))
        start = [Piece((6, 4), -2.05, 1), Piece((4, 3), 0, 1)]
        scene = scene_of([*start, Piece((3, 1), 1.2 + heading, heading)])
        pyramid = Pyramid(scene.picture)
        boxes = find_boxes(table_reader.detector, pyramid)
        halves = read_halves(table_reader.reader, pyramid, boxes)
        miscount(halves, scene.frames[2, 0], {0: 0, 3: -1})
        return sorted_tiles(
            one.pips for one in interpret(pyramid, boxes, halves, (900, 700), 6).tiles
        )

    assert pips_read(0) == sorted_tiles("6-4 4-3 3-1")
    assert pips_read(35) == sorted_tiles("6-4 4-3 0-1")


def test_specks_on_a_sleeping_tile_do_not_make_it_the_double_blank(table_reader):
    assert measure(table_reader, [11186])["right"] == 1


def blocked_double_nine():
    games = (play_game(np.random.default_rng(seed), 9) for seed in count())
    game = next(one for one in games if all(one.hands.values()))
    rng = np.random.default_rng(0)
    return game, render_table(rng, game, classic_look(), plain_surface(rng, FELT)).scene


@pytest.mark.parametrize(("odds", "ending"), [(-3, "tranque"), (NEVER, None)])
def test_where_nobody_is_out_an_unclear_half_is_one_that_cannot_be_played(score, odds, ending):
    game, scene = blocked_double_nine()
    rules, end, asleep = PRESETS["cubano"], game.chain[0][0], sorted_tiles(game.asleep)
    true, kept = next(
        tile
        for hand in game.hands.values()
        for tile in hand
        if tile[0] != tile[1] and canonical((end, tile[1])) in asleep
    )
    result = score(scene, {canonical((true, kept)): {true: {end: 0, true: odds}}}, rules)
    assert result.verdict == (true_result(game, rules).verdict if ending else None)
    assert ("unclear_tile" if ending else "not_over") in reasons(result)


@pytest.mark.parametrize("seed", [15070, 20748], ids=["on white", "on stripes"])
def test_the_double_blank_goes_where_it_leaves_one_player_out(table_reader, seed):
    assert measure(table_reader, [seed])["right"] == 1


@pytest.mark.parametrize("seed", [18, 20803])
def test_the_cloth_beside_a_joint_of_blanks_is_not_the_double_blank(table_reader, seed):
    assert measure(table_reader, [seed])["right"] == 1


def test_faint_pips_are_not_wiped_off_a_tile_that_looks_like_a_back(table_reader):
    assert measure(table_reader, [13408])["right"] == 1


@pytest.mark.parametrize(
    ("faint", "sure"), [((3, 3), False), ((1, 1), False), ((6, 2), False), ((3, 2), True)]
)
def test_a_faint_tile_that_the_chain_can_do_without_is_asked_about(table_reader, faint, sure):
    """The true one may be hidden in a hand."""
    reading = table_reader.read(Photo.of(table_scene(*DOMINO).picture), 6)
    tile = next(one for one in reading.tiles if canonical(one.pips) == canonical(faint))
    tiles = tuple(replace(one, confidence=0.3) if one is tile else one for one in reading.tiles)
    doubt = Doubt(UNCLEAR_TILE(tile=tile_name(faint)), tile.centre)
    reading = replace(reading, tiles=tiles, doubts=(doubt,))
    assert score_reading(reading, seat_tiles(reading), PRESETS["parejas"], Position()).sure == sure
