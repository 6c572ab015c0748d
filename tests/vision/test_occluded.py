"""Rendered rows of double-nine leftovers, frozen, in which one tile has lost pips from sight."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from harness.pictures import row_of, scene_of
from tranque.models.crops import Pyramid
from tranque.models.runtime import WEIGHTS_FOLDER
from tranque.vision.detect.occluded import occluded_places
from tranque.vision.photos import open_photo
from tranque.vision.table_reader import TableReader

FOLDER = Path(__file__).parent / "occluded"
# The doubt, and the true middle of that tile.
DOUBTS = {
    "finger-on-a-lone-pip": ("unclear_tile", (89, 117)),
    "pale-thumb-on-ivory": ("unclear_tile", (135, 118)),
    "glare-on-a-lone-pip": ("unclear_tile", (92, 116)),
    "glare-across-a-six": ("unclear_tile", (221, 112)),
    "finger-over-the-last-tile": ("maybe_a_tile", (231, 111)),
    "glare-over-the-last-tile": ("maybe_a_tile", (62, 114)),
    "two-tiles-smeared": ("maybe_a_tile", (135, 117)),
}


@pytest.mark.parametrize("name", DOUBTS)
def test_hidden_pips_are_one_doubt_at_their_tile(table_reader, name):
    reading = table_reader.read(open_photo(FOLDER / f"{name}.jpg"), 9)
    (doubt,), (reason, place) = reading.doubts, DOUBTS[name]
    assert (reading.sure, doubt.reason) == (False, reason)
    assert np.hypot(*np.subtract(doubt.at, place)) < 25


@pytest.mark.parametrize("width", [22, 40, 90])
def test_blanks_and_lone_pips_in_plain_view_are_not_occluded(table_reader, width):
    scene = scene_of(row_of("1-0 2-0 8-0 1-1 6-2"), (10 * width, 5 * width), width)
    pyramid, no_others = Pyramid(scene.picture), scene.frames[:0, 0]
    assert not len(occluded_places(table_reader.occlusion, pyramid, scene.frames, no_others))


def test_a_folder_with_only_a_detector_and_a_reader_still_doubts(tmp_path):
    for name in ("detector.onnx", "reader.onnx"):
        shutil.copy(WEIGHTS_FOLDER / name, tmp_path)
    assert not TableReader(tmp_path).read(open_photo(FOLDER / "pale-thumb-on-ivory.jpg"), 9).sure
