import cv2
import numpy as np
import pytest

from harness.pictures import row_of, scene_of
from tranque.vision.photos import Photo
from tranque.vision.tools.advice import assess


def glaring(picture):
    return cv2.circle(picture.copy(), (700, 120), 70, (255, 255, 255), -1)


@pytest.mark.parametrize(
    ("width", "spoil", "reasons"),
    [
        (24, np.copy, []),
        (60, np.copy, []),
        (16, np.copy, []),
        (13, np.copy, ["too_far"]),
        (34, lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.4), ["out_of_focus"]),
        (34, lambda picture: picture // 6, ["too_dark"]),
        (34, glaring, ["glare"]),
        (34, lambda picture: picture * 0 + 90, ["no_tiles"]),
    ],
)
def test_advice(table_reader, width, spoil, reasons):
    picture = spoil(scene_of(row_of("6-4 3-2 5-5 1-4"), width=width).picture)
    advice = assess(picture, table_reader.read(Photo.of(picture), 6)).advice
    assert [one.reason for one in advice] == reasons
    if reasons == ["glare"]:
        assert advice[0].at == pytest.approx((700, 120), abs=10)
    if reasons == ["too_far"]:
        assert "tiles are 13 px wide" in advice[0].message.en
