"""What a picture's clear tiles tell about the rest: the set's divider, paint, shape and number."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from harness.pictures import (
    DOMINO,
    NO_DIVIDER,
    SPLIT_TRANQUE,
    row_of,
    scene_of,
    sorted_tiles,
    table_scene,
)
from tranque.datasets import groups
from tranque.datasets.looks import classic_look
from tranque.datasets.pieces import Pose
from tranque.models.crops import Pyramid
from tranque.scoring.game.position import Position
from tranque.scoring.game.rules import PRESETS
from tranque.vision.detect.search import find_boxes
from tranque.vision.photos import Photo
from tranque.vision.refine.pip_colour import recounted
from tranque.vision.refine.squaring import squared
from tranque.vision.table.result import score_reading
from tranque.vision.table.seating import seat_tiles

SOME_TILES = "6-5 4-3 5-5 6-4 3-6 1-2 0-2"


@pytest.fixture
def score(table_reader):
    def scored(pieces, look=None):
        reading = table_reader.read(Photo.of(scene_of(pieces, (1200, 1100), 36, look).picture), 6)
        return score_reading(reading, seat_tiles(reading), PRESETS["parejas"], Position())

    return scored


def reasons(result):
    return {doubt.reason for doubt in result.doubts}


def with_the_double_blank_down(position):
    pieces = table_scene(*position).pieces
    return [one if any(one.pips) else replace(one, pose=Pose.FACE_DOWN) for one in pieces]


def test_a_double_blank_with_no_divider_is_found_in_a_hand(score):
    result = score(table_scene(*SPLIT_TRANQUE).pieces, NO_DIVIDER)
    assert sorted_tiles(result.position.hands["east"]) == sorted_tiles("0-2 0-0")
    assert result.verdict == ("tranque", "us", 18)


def test_a_back_is_no_double_blank_where_the_game_calls_for_none(table_reader):
    back = groups.face_down(groups.moved(row_of("0-0"), 4j))
    scene = scene_of([*row_of("6-4 1-0 3-0"), *back], look=NO_DIVIDER)
    reading = table_reader.read(Photo.of(scene.picture), 6)
    assert sorted_tiles(tile.pips for tile in reading.tiles) == sorted_tiles("6-4 1-0 3-0")


@pytest.mark.parametrize("position", [DOMINO, SPLIT_TRANQUE], ids=["in the chain", "in a hand"])
def test_a_back_is_no_double_blank_in_a_set_that_has_dividers(score, position):
    result = score(with_the_double_blank_down(position))
    assert ((0, 0) in result.position.tiles, "tiles_missing" in reasons(result)) == (False, True)


def test_a_clear_tile_too_many_is_not_explained_away(score):
    result = score([*table_scene(*DOMINO).pieces, *groups.moved(row_of("6-6"), 13j)])
    assert (len(result.position.tiles), result.sure) == (29, False)


def test_glints_are_not_counted_among_pips_of_another_colour(table_reader):
    red = np.array([220, 15, 15], np.float32)
    scene = scene_of(
        row_of(SOME_TILES), look=replace(NO_DIVIDER, pip_colours=[red] * 13, pip_gloss=0)
    )
    frames = scene.frames.reshape(-1, 2, 3).astype(float)
    truth = [count for piece in scene.pieces for count in piece.pips]
    for corner in (-0.26, 0.26):
        x, y = (frames[truth.index(1)] @ [corner, corner, 1]).round().astype(int)
        cv2.circle(scene.picture, (x, y), 4, (130, 130, 130), -1)
    pyramid = Pyramid(scene.picture)
    halves = table_reader.reader.read(pyramid, frames)
    assert halves.classes[truth.index(1), :-1].argmax() == 3
    assert (
        recounted(table_reader.reader, pyramid, halves).classes[:, :-1].argmax(axis=1).tolist()
        == truth
    )


def test_pips_of_many_colours_are_left_as_they_were_read(table_reader):
    colours = list(np.array([[200, 0, 0], [0, 150, 0], [0, 0, 220]] * 5, np.float32))
    scene = scene_of(row_of(SOME_TILES), look=replace(classic_look(), pip_colours=colours))
    pyramid = Pyramid(scene.picture)
    halves = table_reader.reader.read(pyramid, scene.frames.reshape(-1, 2, 3).astype(float))
    assert recounted(table_reader.reader, pyramid, halves) is halves


@pytest.mark.parametrize("tilt", [0, 0.6])
def test_a_frame_that_drifted_is_squared_like_the_others(table_reader, tilt):
    scene = scene_of(row_of(SOME_TILES), tilt=tilt)
    pyramid, true = Pyramid(scene.picture), scene.frames.reshape(-1, 2, 3).astype(float)
    drifted = true.copy()
    drifted[0] = true[0] @ [[1.4, 0.3, 0.3], [0, 0.8, 0.2], [0, 0, 1]]
    halves = replace(table_reader.reader.read(pyramid, true), frames=drifted)
    mended = squared(
        table_reader.reader, pyramid, find_boxes(table_reader.detector, pyramid), halves, true[2:]
    )
    misses = np.linalg.norm(mended.centres[:, None] - true[:, :, 2], axis=2).min(axis=0)
    assert (len(mended), misses.max() < 3) == (len(true), True)
