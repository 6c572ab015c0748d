"""What the observer makes of settled views: which tiles are new, and when they came."""

from dataclasses import replace

import numpy as np
import pytest

from harness.pictures import scene_of
from tranque.datasets.pieces import Piece
from tranque.scoring.game.tiles import parse_tiles
from tranque.vision.live.frames.gate import MotionGate
from tranque.vision.live.frames.reread import IncrementalReader
from tranque.vision.live.frames.view import View
from tranque.vision.live.tiles.arrivals import look_back
from tranque.vision.live.tiles.observe import Observer
from tranque.vision.reading import Reading, SeenTile

PATCH = tuple(np.mgrid[19:22, 17:23].reshape(2, -1))
TILE = SeenTile((0, 0), np.array([[[30.0, 0, x], [0, 30, 205]] for x in (185, 215)]), 1)


def test_tiles_that_slide_into_each_others_places_are_new_there(table_reader):
    tiles = parse_tiles("1-6 6-4 4-3 3-5 5-2")
    observer = Observer()

    def observed(time, start):
        pieces = [Piece(tile, 2.05 * (n - start), 1) for n, tile in enumerate(tiles)]
        view = MotionGate().see(time, scene_of(pieces).picture)
        return observer.observe(view, IncrementalReader(table_reader).read(view, 6))

    before, after = observed(0, 2), observed(2, 3)
    assert len(after.looks) == len(tiles)
    assert {look.spot for look in after.looks}.isdisjoint(look.spot for look in before.looks)


def arrival_of(levels):
    """`levels` are those of the tile's patch, a second apart, on a cloth of level 100."""
    frames = np.full((len(levels), 40, 40, 3), 100, np.uint8)
    for frame, level in zip(frames, levels, strict=True):
        frame[PATCH] = level
    cells, recent = frames[-1].astype(np.float32), tuple(enumerate(frames))
    picture, changed = np.zeros((400, 400, 3), np.uint8), np.ones((40, 40), bool)
    arrival, _ = look_back(
        View(len(levels) - 1, picture, cells, changed, recent=recent), TILE, PATCH
    )
    return arrival.since, arrival.time


@pytest.mark.parametrize("level", [106, 220])
def test_a_tile_is_dated_even_if_it_is_nearly_the_cloths_colour(level):
    assert arrival_of([100] * 7 + [level] * 2) == (6, 7)


def test_an_arm_that_left_long_ago_does_not_date_a_faint_tile():
    since, time = arrival_of([200] * 3 + [100] * 6 + [106])
    assert time == 9
    assert since is None or since >= 3


@pytest.mark.parametrize(("lay_for", "is_new"), [(1, True), (10, False)])
def test_a_tile_that_is_played_where_one_was_tried_is_another(lay_for, is_new):
    """They share a half. On a tile that has lain for long, such a change is a finger's."""
    cells, observer = np.full((40, 40, 3), 100, np.float32), Observer()
    cells[PATCH] = 220

    def spots(time, *tiles):
        picture, recent = np.zeros((400, 400, 3), np.uint8), ((time, cells.astype(np.uint8)),)
        view = View(time, picture, cells, np.ones((40, 40), bool), recent=recent)
        read = tuple(replace(TILE, pips=pips) for pips in tiles)
        return [look.spot for look in observer.observe(view, Reading((400, 400), read)).looks]

    first = spots(0, (2, 2))
    spots(lay_for, (2, 2))
    spots(lay_for + 1)
    assert (spots(lay_for + 3, (2, 0)) != first) == is_new
