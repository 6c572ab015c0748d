import shutil

import numpy as np
import pytest

from harness.pictures import row_of, scene_of
from tranque.models import detector
from tranque.models.crops import Pyramid
from tranque.models.detector import Detector
from tranque.models.layout import DETECTOR_FILE, READER_FILE, SIDES
from tranque.models.reader import Reader
from tranque.models.runtime import WEIGHTS_FOLDER
from tranque.scoring.messages import Refusal


@pytest.fixture(scope="module")
def scene():
    return scene_of(row_of("0-1 2-3 4-5 6-7 8-9 10-11 12-12"), (700, 300), 50)


@pytest.mark.parametrize("views", [1, 4])
def test_the_reader_counts_finds_the_partner_and_mends_the_frame(scene, views):
    true = scene.frames.reshape(-1, 2, 3)
    rough = true.copy()
    rough[:, :, 2] += (5, -4)
    halves = Reader(WEIGHTS_FOLDER).read(Pyramid(scene.picture), rough, views)
    assert halves.classes.argmax(axis=1).tolist() == [
        count for piece in scene.pieces for count in piece.pips
    ]
    assert SIDES[halves.sides.argmax(axis=1), 0].tolist() == [1, -1] * 7
    assert np.abs(halves.centres - true[:, :, 2]).max() < 2.5


def test_strips_give_the_boxes_of_the_whole_picture(monkeypatch):
    scene = scene_of(
        [piece.moved(0, 1j) for piece in row_of("1-2 3-4 5-6 0-2 1-4 3-6 5-5", 1.5)], (200, 480), 23
    )
    network = Detector(WEIGHTS_FOLDER)
    whole = network.detect(scene.picture)
    monkeypatch.setattr(detector, "_STRIP_PIXELS", 1)
    for boxes in (whole, network.detect(scene.picture)):
        found = boxes.frames[boxes.scores > 0.6, :, :, 2].mean(axis=1)
        expected = scene.frames[..., 2].mean(axis=1)
        assert np.abs(found[found[:, 1].argsort()] - expected[expected[:, 1].argsort()]).max() < 2


def test_a_missing_or_wrong_network_is_named(tmp_path):
    with pytest.raises(Refusal, match=DETECTOR_FILE):
        Detector(tmp_path)
    shutil.copy(WEIGHTS_FOLDER / READER_FILE, tmp_path / DETECTOR_FILE)
    with pytest.raises(Refusal, match="not a Tranque network"):
        Detector(tmp_path)


def test_the_reader_in_8_bits_counts_as_the_float_one_does(tmp_path, scene):
    shutil.copy(WEIGHTS_FOLDER / READER_FILE, tmp_path)
    pyramid, frames = Pyramid(scene.picture), scene.frames.reshape(-1, 2, 3)
    fast, exact = (Reader(folder).read(pyramid, frames) for folder in (WEIGHTS_FOLDER, tmp_path))
    assert 0 < np.abs(np.exp(fast.classes) - np.exp(exact.classes)).max() < 0.02
    assert np.abs(fast.frames - exact.frames).max() < 1


@pytest.mark.parametrize("path", sorted(WEIGHTS_FOLDER.glob("*.onnx")), ids=lambda path: path.name)
def test_the_weights_name_no_source_file(path):
    content = path.read_bytes()
    assert b"site-packages" not in content
    assert b"/training/" not in content
