"""Pictures of made-up places, in which only the camera, the people and the light change."""

import cv2
import numpy as np

SIZE = (640, 360)


def room(place, night=0, shift=(0, 0), degrees=0, grain=1):
    """Each `night` has other people, tiles and light. The table is alike in every `place`."""
    width, height = SIZE
    noise = np.random.default_rng(place).normal(0, 1, (height, width)).astype(np.float32)
    picture = np.full((height, width, 3), (90, 70, 50), np.float32)
    cv2.fillConvexPoly(
        picture, np.array([[320, 40], [560, 170], [320, 340], [80, 170]]), (40, 110, 80)
    )
    picture *= 1 + 0.4 * grain * cv2.GaussianBlur(noise, (0, 0), 2)[..., None]
    rng = np.random.default_rng(1000 + night)
    for x, y in rng.uniform((240, 120), (400, 230), (20, 2)):
        box = cv2.boxPoints(((x, y), (20, 10), rng.uniform(0, 180)))
        cv2.fillConvexPoly(picture, box.astype(int), (235, 230, 215))
    for chair in [(140, 290), (500, 290), (190, 50), (450, 50)]:
        at = (chair + rng.integers(-15, 15, 2)).tolist()
        cv2.ellipse(picture, at, (55, 80), 0, 0, 360, rng.uniform(20, 220, 3).tolist(), -1)
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    warp[:, 2] += shift
    picture = cv2.warpAffine(picture, warp, SIZE, borderMode=cv2.BORDER_REPLICATE)
    light = np.linspace(*rng.uniform(0.6, 1.1, 2), width)[:, None] * rng.uniform(0.9, 1, 3)
    return (picture * light + rng.normal(0, 1, picture.shape)).clip(0, 255).astype(np.uint8)
