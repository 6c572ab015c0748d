import cv2
import numpy as np
import pytest

from tests.rooms import room
from tranque.vision.config.viewpoint import RECOGNITION
from tranque.vision.live.frames.viewpoint import Viewpoint, landmarks_of

SOUTH = (0.35, 0.7)


def known(**how):
    return Viewpoint.of([landmarks_of(room(1, **how))], SOUTH)


@pytest.mark.parametrize("knock", [{}, {"shift": (14, -9), "degrees": 3}])
def test_a_view_survives_people_tiles_light_and_a_knock(knock):
    assert known().recognises(landmarks_of(room(1, night=1, **knock)))


@pytest.mark.parametrize(
    "picture",
    [
        lambda: room(2),
        lambda: room(1, shift=(60, 0)),
        lambda: room(1, degrees=15),
        lambda: room(1, degrees=180),
        lambda: np.rot90(room(1)).copy(),
    ],
    ids=["next corner", "panned", "askew", "upside down", "upright"],
)
def test_another_shelf_or_a_turned_camera_is_another_view(picture):
    assert not known(night=1).recognises(landmarks_of(picture()), expected=True)


def test_small_knocks_add_up():
    view = known()
    found = [view.recognises(landmarks_of(room(1, n, (10 * n, 0))), True) for n in range(1, 5)]
    assert found == [True, True, False, False]


def test_the_tables_part_at_more_sharpness_is_the_same_view_and_is_learned():
    def cut(night):
        sharper = cv2.resize(room(1, night), None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
        return landmarks_of(sharper, (0.2, 0.1, 0.8, 0.95))

    view = known()
    assert view.recognises(cut(0))
    next_night = Viewpoint(view.looks, SOUTH)
    assert [next_night.recognises(one) for one in (landmarks_of(room(1, 2)), cut(2))] == [True] * 2
    assert 2 <= len(next_night.looks) <= RECOGNITION.kept


def test_a_bare_cloth_passes_on_its_colour_only_where_the_view_is_expected():
    def bare(night, colour=(40, 110, 80)):
        picture = np.full((360, 640, 3), colour, np.uint8)
        picture[120:230, 240:400] = room(1, night, grain=0)[120:230, 240:400]
        return landmarks_of(picture)

    view = Viewpoint.of([bare(0)], SOUTH)
    assert [view.recognises(bare(1), expected) for expected in (False, True)] == [False, True]
    assert not view.recognises(bare(2, (120, 60, 40)), expected=True)


@pytest.mark.parametrize("grey", [2, 128])
def test_a_covered_lens_has_no_landmarks(grey):
    assert landmarks_of(np.full((360, 640, 3), grey, np.uint8)) is None
