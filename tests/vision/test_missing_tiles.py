"""A table that lacks a tile is searched again."""

import numpy as np
import pytest

from benchmarks.tables import measure
from tests.pictures import row_of, scene_of
from tranque.datasets.pieces import Piece, unit
from tranque.models.crops import Pyramid
from tranque.vision.refine.silhouettes import silhouettes


@pytest.mark.parametrize(
    "seed", [11370, 11553, 11527, 20290], ids=["checked", "netted", "undivided", "0-0"]
)
def test_the_tiles_that_the_set_lacks_are_searched_for(eyes, seed):
    assert measure(eyes, [seed])["right"] == 1


def test_a_tile_that_the_detector_lost_in_a_plaid_is_found_by_its_shape(eyes):
    assert measure(eyes, [20394])["right"] == 1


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


@pytest.mark.parametrize(
    "seed",
    [30384, 30993, 13058, 30798],
    ids=["0-0 on dots", "flecked on stone", "in place of a sleeper", "in a gap of the chain"],
)
def test_a_tile_that_neither_network_saw_is_found_by_its_shape(eyes, seed):
    assert measure(eyes, [seed])["right"] == 1
