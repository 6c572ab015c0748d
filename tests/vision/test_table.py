import numpy as np
import pytest

from harness.pictures import (
    DOMINO,
    LOCKED_DOMINO,
    SPLIT_TRANQUE,
    TRANQUE,
    hands_of,
    row_of,
    scene_of,
    sorted_tiles,
    table_scene,
)
from tranque.datasets import groups
from tranque.datasets.pieces import unit
from tranque.datasets.tables import sample_table
from tranque.scoring.game.position import Position
from tranque.scoring.game.rules import PRESETS, Rules
from tranque.vision.photos import Photo
from tranque.vision.table.result import score_reading
from tranque.vision.table.seating import seat_tiles

CHAIN_LENGTH = 23


@pytest.fixture
def score(table_reader):
    def scored(picture, rules=PRESETS["parejas"], bottom="south", **said):
        reading = table_reader.read(Photo.of(picture), rules.set)
        return score_reading(reading, seat_tiles(reading, bottom), rules, Position(**said))

    return scored


def reasons(result):
    return {doubt.reason for doubt in result.doubts}


def held(hands):
    return {seat: sorted_tiles(tiles) for seat, tiles in hands.items()}


def table_with(change, **view):
    """The worked domino, with its pieces changed. The chain comes first, then east, north, west."""
    return scene_of(
        change(list(table_scene(*DOMINO).pieces)), **{"size": (1200, 1100), "width": 36} | view
    ).picture


@pytest.mark.parametrize(
    ("position", "verdict"),
    [
        (DOMINO, ("domino", "us", 36)),
        (TRANQUE, ("tranque", "us", 25)),
        (SPLIT_TRANQUE, ("tranque", "us", 18)),
    ],
)
def test_the_worked_examples(score, position, verdict):
    result = score(table_scene(*position).picture)
    assert (result.verdict, result.doubts) == (verdict, ())
    assert held(result.position.hands) == held(hands_of(position[0]))


def test_a_capicua_that_hangs_on_the_last_tile(score):
    picture = table_scene(*LOCKED_DOMINO).picture
    assert reasons(score(picture)) == {"need_last_tile"}
    assert score(picture, last_tile=(1, 0)).verdict == ("domino", "us", 61)


def test_the_photo_of_another_seat(score):
    from_east = np.ascontiguousarray(np.rot90(table_scene(*DOMINO).picture, -1))
    result = score(from_east, bottom="east")
    assert (held(result.position.hands), result.sure) == (held(hands_of(DOMINO[0])), True)


def test_an_oblique_view_that_is_off_centre(score):
    result = score(
        table_with(
            lambda pieces: groups.moved(pieces, 3 - 2j, unit(0.15)),
            size=(1900, 1300),
            width=48,
            tilt=0.85,
        )
    )
    assert (held(result.position.hands), result.sure) == (held(hands_of(DOMINO[0])), True)


def test_a_group_between_two_seats(score):
    def slide_north_to_the_corner(pieces):
        pieces[CHAIN_LENGTH + 2] = groups.moved(row_of("2-1"), 10.5 - 10.5j)[0]
        return pieces

    assert "between_seats" in reasons(score(table_with(slide_north_to_the_corner)))


def test_a_tile_out_of_sight(score):
    assert "tiles_missing" in reasons(score(table_with(lambda pieces: pieces[:-1])))


def test_a_gap_in_the_chain_does_not_turn_its_tail_into_a_hand(score):
    result = score(table_with(lambda pieces: pieces[:15] + pieces[16:]), winner="us", capicua=False)
    assert (result.points, result.sure, len(result.position.played)) == (36, False, 7)


def test_a_hand_in_play_has_no_result(score):
    result = score(table_with(lambda pieces: pieces[:12]))
    assert (result.hand, "not_over" in reasons(result)) == (None, True)


def test_leftovers_alone_need_only_the_winner(score):
    picture = scene_of(row_of("6-6 4-3 5-4 5-3")).picture
    assert reasons(score(picture)) == {"need_winner"}
    result = score(picture, winner="them")
    assert (result.verdict, result.sure) == (("domino", "them", 36), True)


@pytest.mark.parametrize("highest", [6, 9])
def test_the_sample_tables_are_sure(score, highest):
    table = sample_table(highest)
    result = score(table.scene.picture, Rules(set=highest))
    assert (held(result.position.hands), result.doubts) == (held(table.game.hands), ())
