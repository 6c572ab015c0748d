from dataclasses import replace

import numpy as np
import pytest

from harness.measures import tiles_right
from harness.pictures import row_of, scene_of, whole_set
from tranque.datasets import groups
from tranque.datasets.looks import classic_look, random_look
from tranque.scoring.game.tiles import full_set
from tranque.scoring.messages import Refusal
from tranque.vision.photos import Photo
from tranque.vision.tools.personalisation import teach

CROSSES = replace(random_look(np.random.default_rng(5)), pip_shape="cross")


def photos_of(look, count):
    return [Photo.of(whole_set(look, seed).picture) for seed in range(count)]


def test_a_set_that_training_never_saw_is_read_better(table_reader):
    photos, later = photos_of(CROSSES, 3), [whole_set(CROSSES, n) for n in range(50, 54)]
    untaught = tiles_right(table_reader, later)
    for count, tested in ((1, 14), (3, 28)):
        lesson = teach(table_reader, photos[:count], 6)
        assert lesson.tested == tested
        assert tiles_right(table_reader.taught(lesson.correction), later) > max(untaught, 0.95), (
            count
        )


def test_nothing_is_kept_where_there_is_nothing_to_gain(table_reader):
    lesson = teach(table_reader, photos_of(classic_look(), 2), 6)
    assert (lesson.correction, lesson.before.sure) == (None, 28)


def test_numerals_are_not_learned_in_a_way_that_only_looks_right(table_reader):
    look = replace(classic_look(), pip_shape="numeral")
    with pytest.raises(Refusal, match="numerals in place of pips cannot be learned"):
        teach(table_reader, photos_of(look, 2), 6)


def test_a_set_that_lacks_a_tile_is_told_which(table_reader):
    tiles = [tile for tile in full_set(6) if sorted(tile) != [3, 4]]
    rows = [
        groups.moved(row_of(" ".join(f"{a}-{b}" for a, b in tiles[n::4])), 3j * (n - 1.5))
        for n in range(4)
    ]
    lesson = teach(
        table_reader, [Photo.of(scene_of([one for row in rows for one in row]).picture)], 6
    )
    assert (lesson.correction, [sorted(tile) for tile in lesson.missing]) == (None, [[3, 4]])


def test_part_of_a_set_is_refused(table_reader):
    with pytest.raises(Refusal, match="Photo 1 shows 3 tiles, and this set has 28"):
        teach(table_reader, [Photo.of(scene_of(row_of("6-4 3-2 5-5")).picture)], 6)
