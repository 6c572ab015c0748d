"""A table that lacks a tile is searched again. The hard ones are rendered pictures, frozen."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from harness.pictures import hands_of, row_of, scene_of, sorted_tiles
from tranque.datasets.pieces import Piece, unit
from tranque.models.crops import Pyramid
from tranque.scoring.game.position import Position
from tranque.scoring.game.result import score_position
from tranque.scoring.game.rules import PRESETS
from tranque.scoring.game.seats import SEATS
from tranque.scoring.game.tiles import parse_tiles
from tranque.vision.photos import Photo, decode_photo
from tranque.vision.refine.silhouettes import silhouettes
from tranque.vision.table.result import score_reading
from tranque.vision.table.seating import seat_tiles

FOLDER = Path(__file__).parent / "tables"
TRUTH = json.loads((FOLDER / "truth.json").read_text())


def scored(table_reader, name):
    """The result from the picture, and the true one."""
    truth = TRUTH[name]
    rules, true = (
        PRESETS[truth["rules"]],
        Position(hands_of(truth["hands"]), parse_tiles(truth["chain"])),
    )
    reading = table_reader.read(decode_photo((FOLDER / f"{name}.jpg").read_bytes()), rules.set)
    return score_reading(reading, seat_tiles(reading), rules, Position()), score_position(
        true, rules
    )


@pytest.mark.parametrize("name", sorted(set(TRUTH) - {"pip-under-glare"}))
def test_the_tiles_that_the_set_lacks_are_searched_for(table_reader, name):
    seen, true = (
        (one.verdict, [sorted_tiles(one.position.hands.get(seat, ())) for seat in SEATS])
        for one in scored(table_reader, name)
    )
    assert seen == true


def test_glare_that_turns_a_tile_into_one_that_sleeps_is_not_scored_wrong_while_sure(table_reader):
    seen, true = scored(table_reader, "pip-under-glare")
    assert seen.verdict == true.verdict or not seen.sure


@pytest.mark.parametrize("tile", [1, 3])
@pytest.mark.parametrize("flaw", ["blur", "glare"])
def test_a_tile_of_a_row_that_cannot_be_made_out_is_a_doubt_at_its_place(table_reader, flaw, tile):
    scene = scene_of(row_of("6-4 9-3 8-5 7-2", gap=0.2))
    picture, (x, y) = scene.picture.copy(), scene.frames[tile, :, :, 2].mean(axis=0).astype(int)
    assert table_reader.read(Photo.of(picture), 9).sure
    if flaw == "blur":
        place = np.s_[y - 60 : y + 60, x - 26 : x + 26]
        picture[place] = cv2.GaussianBlur(picture[place], (0, 0), 14)
    else:
        cv2.ellipse(picture, ((int(x), int(y)), (50, 130), 0), (255, 255, 255), -1)
    reading = table_reader.read(Photo.of(picture), 9)
    assert not reading.sure
    assert any(np.hypot(*np.subtract(one.at, (x, y))) < 40 for one in reading.doubts if one.at)


@pytest.mark.parametrize("degrees", [0, 30, 90, 135])
def test_a_silhouette_lies_on_the_tile_that_was_not_read(degrees):
    scene = scene_of([*row_of("6-4 3-0"), Piece((2, 1), 5j, unit(np.radians(degrees)))])
    boxes = silhouettes(Pyramid(scene.picture), scene.frames[:2].reshape(-1, 2, 3))
    misses = np.linalg.norm(boxes.frames[..., None, :, 2] - scene.frames[2, :, :, 2], axis=-1)
    assert len(boxes)
    assert misses.min(axis=1).max() < 6


def test_a_table_with_every_tile_read_has_no_silhouette():
    scene = scene_of(row_of("6-4 3-0 2-1"))
    assert not len(silhouettes(Pyramid(scene.picture), scene.frames.reshape(-1, 2, 3)))
