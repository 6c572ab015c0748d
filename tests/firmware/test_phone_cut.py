"""The table's outline in a phone's picture, the cut that is made of it, and the advice."""

import numpy as np
import pytest

from harness.phones import table_in_a_room
from harness.pictures import FELT
from tranque.firmware.cameras.phone_cut import UNCUT, put_back, trimmed, window
from tranque.firmware.cameras.phone_sight import sight_of
from tranque.firmware.cameras.phone_turns import turned_box
from tranque.vision.photos import Photo

SIZE = (1920, 1080)


def judged(table_reader, picture, area=UNCUT):
    """As sent by a phone whose own picture is twice as sharp."""
    part = np.ascontiguousarray(picture[window(picture, area)])
    return sight_of(part, table_reader.read(Photo.of(part), 6), area, area, 2 * picture.shape[1])


def holds(area, corners):
    return ((corners > area[:2]) & (corners < area[2:])).all()


@pytest.mark.parametrize("middle", [(0.27, 0.6), (0.72, 0.35)])
def test_a_table_away_from_the_middle_is_outlined_and_cut_out(table_reader, middle):
    picture, corners = table_in_a_room(SIZE, 18, middle)
    sight = judged(table_reader, picture)
    assert np.min(sight.outline, axis=0) == pytest.approx(corners.min(axis=0), abs=0.06)
    assert np.max(sight.outline, axis=0) == pytest.approx(corners.max(axis=0), abs=0.06)
    left, top, right, bottom = sight.cut.area
    assert holds(sight.cut.area, corners)
    assert (right - left) * (bottom - top) < 0.5
    assert sight.cut.scale < 1
    assert (sight.tile_width, sight.advice) == (pytest.approx(28, abs=3), [])


def test_a_table_that_looks_like_its_floor_has_no_outline_and_is_kept_whole(table_reader):
    picture, corners = table_in_a_room(SIZE, 18, (0.3, 0.5), floor=FELT)
    sight = judged(table_reader, picture)
    assert sight.outline == []
    assert holds(sight.cut.area, corners)


def test_a_phone_that_lies_flat_gets_a_cut_that_no_turn_moves(table_reader):
    picture, corners = table_in_a_room(SIZE, 18, (0.42, 0.5), tilt=5)
    area = judged(table_reader, picture).cut.area
    assert holds(area, corners)
    assert turned_box(area, 2) == area


def test_a_low_phone_is_told_to_rise(table_reader):
    sight = judged(table_reader, table_in_a_room((1280, 720), 44, (0.5, 0.5), tilt=69)[0])
    assert "too_low" in [one.reason for one in sight.advice]


def test_a_cut_that_the_table_is_leaving_is_outgrown(table_reader):
    sight = judged(table_reader, table_in_a_room(SIZE, 26, (0.5, 0.5))[0], (0.4, 0.1, 0.9, 0.9))
    assert (sight.outgrown, sight.cut, sight.advice) == (True, None, [])


def test_without_tiles_nothing_is_cut(table_reader):
    sight = judged(table_reader, np.full((360, 640, 3), 90, np.uint8))
    assert (sight.outline, sight.cut, sight.sharp) == ([], None, None)


def test_a_part_that_is_put_back_is_taken_out_again_to_the_pixel():
    rng = np.random.default_rng(0)
    for _ in range(200):
        low = rng.uniform(0, 0.4, 2)
        cut = (*low, *(low + rng.uniform(0.1, 0.6, 2)))
        part = rng.integers(1, 256, (*rng.integers(32, 90, 2), 3), np.uint8)
        whole = put_back(part, cut)
        assert np.array_equal(whole[window(whole, cut)], part)
        area = trimmed((0.2, 0.25, 0.7, 0.8), cut)
        assert np.array_equal(whole[window(whole, area)], part[window(part, area, cut)])


def test_a_trim_holds_within_a_cut_unless_it_misses_it():
    assert trimmed((0.3, 0, 1, 0.7), (0.1, 0.1, 0.6, 0.9)) == (0.3, 0.1, 0.6, 0.7)
    assert trimmed((0.7, 0, 1, 1), (0.1, 0.1, 0.6, 0.9)) == (0.1, 0.1, 0.6, 0.9)
