from itertools import islice

import cv2
import numpy as np
import pytest

from harness.films import room_hand
from harness.pictures import DOMINO, table_scene
from tranque.vision.live.frames.gate import MotionGate
from tranque.vision.live.frames.steady import NO_SHIFT, Stabiliser
from tranque.vision.live.frames.view import halved


def shifted(right, down, degrees=0):
    picture = table_scene(*DOMINO).picture
    warp = cv2.getRotationMatrix2D((600, 550), degrees, 1)
    warp[:, 2] += (right, down)
    return cv2.warpAffine(picture, warp, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(("right", "down"), [(3, -2), (40, 24)], ids=["sway", "knock"])
def test_a_shift_is_measured_to_a_pixel(right, down):
    stabiliser = Stabiliser()
    assert stabiliser.shift(halved(shifted(0, 0), 200)) is NO_SHIFT
    found = stabiliser.shift(halved(shifted(right, down), 200))
    assert 4 * found[:2, 2] == pytest.approx([right, down], abs=1)


@pytest.mark.parametrize("seed", [12041, 12042])
def test_a_fixed_camera_does_not_follow_people_who_sway(seed):
    stabiliser, corner = Stabiliser(), np.array([480, 270, 1])
    for _, frame in islice(room_hand(seed).frames(), 40):
        assert stabiliser.shift(halved(frame, 200)) @ corner == pytest.approx(corner, abs=0.5)


def test_a_picture_smaller_than_a_block_is_left_as_it_is():
    stabiliser, picture = Stabiliser(), shifted(0, 0)[500:516, 500:564]
    assert [stabiliser.shift(picture) is NO_SHIFT for _ in range(2)] == [True, True]


def test_a_camera_that_sways_in_flickering_light_gives_little_to_read():
    gate = MotionGate()
    assert gate.see(0, shifted(0, 0))
    changed = 0
    for count in range(1, 15):
        frame = shifted(4 * np.sin(count / 2), 3 * np.sin(count / 3), 0.2 * np.sin(count / 4))
        light = 1 - 0.15 * (count % 2)
        view = gate.see(count / 5, cv2.convertScaleAbs(frame, alpha=light))
        changed += view.changed.mean() if view else 0
    assert changed < 0.02
